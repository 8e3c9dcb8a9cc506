#![deny(warnings)]

opspec::dialect!("./../specs/plain");

fn main() -> opspec::Result<()> {
    let op = Repeat::builder().gap(1).times(3).build()?;
    let x = "f32[4]".parse()?;
    assert_eq!(op.infer(RepeatInputs::new(&x))?.outputs()[0].to_string(), "f32[15]");
    Ok(())
}
