//! Benchmarks of the permute kernel.
fn main() {}
