//! A dialect that is compiled only to infer.

use opspec::{Tensor, Value};

opspec::dialect!("./specs/lean", without_kernels);

#[test]
fn a_body_infers_although_its_steps_cannot_run() {
    let (op, x) = (BlurTwice::builder().build().unwrap(), Tensor::vector(vec![1.0_f32; 5]));
    let inferred = op.infer(BlurTwiceInputs::new(&x.clone().into())).unwrap();
    assert_eq!(inferred.outputs()[0].to_string(), "f32[3]");
    let error = op.run(BlurTwiceInputs::new(&x)).unwrap_err().to_string();
    assert!(error.contains("has no kernel"), "{error}");
}

#[test]
fn a_formula_that_may_give_a_size_is_kept() {
    let sizes = Value::from(Tensor::vector(vec![2_i64, 3]));
    let inferred = Total::builder().build().unwrap().infer(TotalInputs::new(&sizes)).unwrap();
    assert_eq!(inferred.outputs()[0].tensor().unwrap(), Some(&Tensor::scalar(5_i64)));
}
