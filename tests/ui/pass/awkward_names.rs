//! Names and text that generated code could trip over. `main.rs` includes this file, which
//! brings it before clippy.
#![deny(warnings, missing_docs)]

/// Public, as in a library.
pub mod ops {
    opspec::dialect!("./../specs/awkward");

    impl SelfOpKernel for SelfOp {
        fn compute(
            &self,
            inputs: SelfOpInputs<&opspec::Tensor>,
            lets: SelfOpLets,
            _: &opspec::Outputs,
        ) -> opspec::Result<std::vec::Vec<opspec::Tensor>> {
            assert_eq!(lets.r#loop, lets.n + 1);
            Ok(vec![inputs.self_.clone()])
        }
    }
}

/// Private and unused, as in a program that needs only some of its ops.
mod unused {
    opspec::dialect!("./../specs/plain");
}

#[cfg_attr(test, test)]
fn main() -> opspec::Result<()> {
    let op = ops::SelfOp::builder().r#type(1).mode(ops::SelfOpMode::V2d).build()?;
    assert_eq!((op.r#type(), op.build_(), op.builder_()), (1, 7, i64::MIN));
    let x = opspec::Tensor::vector(vec![1.0_f32, 2.0]);
    assert_eq!(op.run(ops::SelfOpInputs::new(&x))?, [x]);
    Ok(())
}
