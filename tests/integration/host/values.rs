//! Ops as values to match on, compare and resolve.

use std::collections::HashSet;

use opspec::{AnyOp, ErrorKind, Result, Tensor, Value};

use super::kit::{self, host::Op, host::Resolve, *};

#[test]
fn an_op_goes_into_the_enum_and_back() -> Result<()> {
    let scale = Scale::builder().factor(3.0).build()?;
    let op = Op::try_from(AnyOp::from(scale.clone()))?;
    assert!(matches!(&op, Op::Scale(inner) if inner.factor() == 3.0));
    assert_eq!((op.name(), &op), ("kit.scale", &Op::from(scale.clone())));
    assert_eq!(Scale::try_from(op.clone())?, scale);
    let error = Reshape::try_from(op).unwrap_err();
    assert_eq!(error.message(), "expected kit.reshape, got kit.scale");
    Ok(())
}

#[test]
fn the_enum_takes_no_op_of_another_dialect() -> Result<()> {
    let other = super::with_names_of_its_own::registry().builder("base.pick")?.build()?;
    assert_eq!(Op::try_from(other).unwrap_err().message(), "expected an op of kit, got base.pick");
    Ok(())
}

#[test]
#[expect(clippy::mutable_key_type, reason = "what an op caches is no part of its hash")]
fn floats_are_equal_by_their_bits() -> Result<()> {
    let with = |factor| Scale::builder().factor(factor).build();
    let mut ops = HashSet::new();
    for factor in [0.0, -0.0, f64::NAN, f64::NAN, 1.0, 1.0] {
        ops.insert(with(factor)?);
    }
    ops.insert(Scale::builder().factor(1.0).version(1).build()?);
    assert_eq!(ops.len(), 5);
    assert_eq!(ops.into_iter().map(Op::from).collect::<HashSet<_>>().len(), 5);
    Ok(())
}

#[test]
fn resolve_checks_and_needs_only_the_elements_that_rules_read() -> Result<()> {
    let (op, x): (_, Value) = (Reshape::builder().build()?, "f32[6]".parse()?);
    let to = |dims: Vec<i64>| Value::from(Tensor::vector(dims));
    let resolve = |x: &Value, shape: &Value| op.resolve(ReshapeInputs::new(x).with_shape(shape));
    let resolved = resolve(&x, &to(vec![2, 3]))?;
    assert_eq!((resolved.outputs.shape(0)?, resolved.lets.dims), (&[2, 3][..], vec![2, 3]));

    let message = |x: &Value, shape: &Value| resolve(x, shape).unwrap_err().message().to_owned();
    assert_eq!(message(&x, &to(vec![4])), "`dims.product() == x.size` does not hold");
    assert!(message(&x, &"i64[2]".parse()?).contains("`dims`, which is not known"));
    assert_eq!(
        message(&"f32[n]".parse()?, &to(vec![6])),
        "`resolve` takes concrete types, got f32[n]"
    );
    Ok(())
}

#[test]
fn a_let_that_no_rule_needs_does_not_make_the_arguments_wrong() -> Result<()> {
    let op: Log = Op::try_from(kit::registry().builder("kit.log")?.build()?)?.try_into()?;
    let error = op.resolve(LogInputs::new(&"f32[2]".parse()?)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported, "{error}");
    assert_eq!(op.resolve(LogInputs::new(&"f32[2,3,4]".parse()?))?.lets.third, 4);
    Ok(())
}

#[cfg(feature = "onnx")]
#[test]
fn a_convolution_gets_its_padding_worked_out() -> Result<()> {
    use opspec::dialects::onnx::{Conv, ConvAutoPad, ConvInputs};
    let op = Conv::builder().auto_pad(ConvAutoPad::SameLower).strides([2, 1]).build()?;
    let (x, w) = ("f32[1,3,8,8]".parse()?, "f32[4,3,3,4]".parse()?);
    let resolved = op.resolve(ConvInputs::new(&x, &w))?;
    assert_eq!(resolved.outputs.shape(0)?, [1, 4, 4, 8]);
    assert_eq!((resolved.lets.before, resolved.lets.steps), (vec![1, 2], vec![2, 1]));
    assert_eq!(op.cost(ConvInputs::new(&x, &w))?, Some((4 * 4 * 8 * 3 * 3 * 4).into()));
    Ok(())
}
