//! The `opspec` command, run as a user runs it.

mod authoring;
mod eval;
mod outside_crate;
mod scratch;
mod tutorial;
