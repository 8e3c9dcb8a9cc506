//! Specs that are loaded, and not compiled.

mod against_compiled;
mod formulas;
mod imports;
mod loading;
mod support;
