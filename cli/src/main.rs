//! The `opspec` binary.
fn main() {}
