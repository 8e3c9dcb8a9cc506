//! Specs that are loaded, and not compiled.

mod loading;
mod support;
