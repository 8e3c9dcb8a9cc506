opspec::dialect!("./../specs/stubs");

fn main() {}
