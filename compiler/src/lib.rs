//! The compiler of op specs.
