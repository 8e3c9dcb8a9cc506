//! ONNX's arithmetic on the symbolic elements of a shape.

use opspec::dialects::onnx::*;
use opspec::{AnyOp, DType, Dim, Operands, Result, Tensor, TensorType, Value};

fn dims(text: &str) -> Vec<Dim> {
    format!("f32[{text}]").parse::<TensorType>().unwrap().shape().dims().unwrap().to_vec()
}

fn shape(text: &str) -> Result<Value> {
    let dims = dims(text);
    Value::with_elements(format!("i64[{}]", dims.len()).parse()?, &dims)
}

fn int(value: i64) -> Value {
    Tensor::scalar(value).into()
}

fn infer<'a>(op: &AnyOp, inputs: impl Into<Operands<&'a Value>>) -> Result<Value> {
    Ok(op.infer(inputs)?.into_outputs().remove(0))
}

fn cast(value: &Value, to: DType) -> Result<Value> {
    infer(&*Cast::builder().to(to).build()?, [value])
}

#[test]
fn reductions_of_a_shape_are_dims() -> Result<()> {
    let shape = shape("n,m,3")?;
    let ops: [(&AnyOp, _); 4] = [
        (&*ReduceProd::builder().build()?, "3*m*n"),
        (&*ReduceSum::builder().build()?, "m+n+3"),
        (&*ReduceMin::builder().build()?, "min(m,n,3)"),
        (&*ReduceMax::builder().build()?, "max(m,n,3)"),
    ];
    for (op, expected) in ops {
        assert_eq!(infer(op, [&shape])?.elements(), Some(dims(expected)));
    }
    Ok(())
}

#[test]
fn a_product_in_32_bits_is_presumed_to_fit() -> Result<()> {
    let product: &AnyOp = &*ReduceProd::builder().build()?;
    let inference = product.infer([&cast(&shape("n,m")?, DType::I32)?])?;
    assert_eq!(inference.outputs()[0].elements(), Some(dims("m*n")));
    assert!(inference.assumptions().iter().any(|a| a.to_string().contains("2147483647")));

    for input in [cast(&shape("n+65536,65536")?, DType::I32)?, "i32[2]".parse()?] {
        let inference = product.infer([&input])?;
        assert_eq!((inference.outputs()[0].elements(), inference.assumptions()), (None, &[][..]));
    }
    Ok(())
}

#[test]
fn minus_one_in_a_shape_is_replaced() -> Result<()> {
    let target = Value::with_elements("i64[2]".parse()?, &[dims("n")[0], Dim::from(-1)])?;
    let is_open = infer(&*Equal::builder().build()?, [&target, &int(-1)])?;
    let chosen = infer(&*Where::builder().build()?, [&is_open, &int(1), &target])?;
    assert_eq!(chosen.elements(), Some(dims("n,1")));
    Ok(())
}

#[test]
fn a_shape_survives_a_trip_through_floats() -> Result<()> {
    let floats = cast(&shape("h,20")?, DType::F32)?;
    let windows = infer(&*Div::builder().build()?, [&floats, &Tensor::scalar(7_f32).into()])?;
    let rounded = infer(&*Ceil::builder().build()?, [&windows])?;
    assert_eq!(cast(&rounded, DType::I64)?.elements(), Some(dims("(h+6)/7,3")));
    Ok(())
}

#[test]
fn clipping_a_shape_bounds_it() -> Result<()> {
    let clipped = infer(&*Clip::builder().build()?, [&shape("n,9")?, &int(2), &int(5)])?;
    assert_eq!(clipped.elements(), Some(dims("min(max(n,2),5),5")));
    Ok(())
}

#[test]
fn a_product_of_known_numbers_wraps_as_in_a_run() -> Result<()> {
    let numbers = Tensor::vector(vec![1_i64 << 62, 4]).into();
    let product = infer(&*ReduceProd::builder().build()?, [&numbers])?;
    assert_eq!(product.elements(), Some(dims("0")));
    Ok(())
}
