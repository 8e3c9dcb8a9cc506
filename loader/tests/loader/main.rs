//! Specs that are loaded, and not compiled.

mod against_compiled;
mod imports;
mod formulas;
mod loading;
mod support;
