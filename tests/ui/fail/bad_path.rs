opspec::dialect!(op_specs);
opspec::dialect!("./../pass");

fn main() {}
