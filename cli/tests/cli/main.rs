//! The `opspec` command, run as a user runs it.

mod authoring;
mod diff;
mod eval;
mod lsp;
mod manual;
mod mathematics;
mod models;
mod outside_crate;
mod reference;
mod rewrites;
mod scratch;
mod testing;
mod tutorial;
