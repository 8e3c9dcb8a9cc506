opspec::dialect!("./../specs/plain");

fn main() {
    let _ = Repeat::builder().gap(1).build();
}
