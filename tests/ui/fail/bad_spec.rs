opspec::dialect!("./../specs/bad");

fn main() {
    // The mistakes bring no further errors where the ops are used.
    let _ = Halve::builder().build();
    let _ = Sound::builder().build();
}
