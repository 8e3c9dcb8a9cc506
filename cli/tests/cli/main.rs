//! The `opspec` command, run as a user runs it.

mod eval;
