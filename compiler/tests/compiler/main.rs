//! Tests of the compiler, through its public entry points.

mod diagnostics;
mod limits;
mod loading;
mod support;
