//! The `opspec` command line.
