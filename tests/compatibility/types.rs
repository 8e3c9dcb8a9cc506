//! Types, dims, values and tensors.

use opspec::{DType, Dim, Result, Shape, Tensor, TensorType, Value, f16, kernels};

#[test]
fn the_notation_prints_as_it_is_written() -> Result<()> {
    for text in [
        "f32[2,3]",
        "f32[]",
        "?[*]",
        "bf16[batch,?,1..=8,4..]",
        "i64[4*c,(h+1)/2,min(seq,512)]",
        "u8[n:1..=8,'past + 1']@NC",
    ] {
        assert_eq!(text.parse::<TensorType>()?.to_string(), text);
    }
    Ok(())
}

#[test]
fn a_type_is_built_from_dims() -> Result<()> {
    let n = Dim::symbol("n");
    let twice = n.checked_mul(2.into()).expect("symbols do not overflow");
    assert_eq!(twice.evaluate(&|_| Some(4)), Some(8));
    assert_eq!(twice.min(Dim::from(6)).bounds(), (0, 6));
    assert_eq!((n.as_symbol(), n.as_static()), (Some("n"), None));

    let ty = TensorType::new(Some(DType::F16), Shape::new([twice, Dim::range(1, 8)]));
    assert_eq!((ty.dtype(), ty.shape().rank(), ty.layout()), (Some(DType::F16), Some(2), None));
    assert!(ty.admits(&"f16[4,8]".parse()?) && !ty.admits(&"f16[4,9]".parse()?));
    Ok(())
}

#[test]
fn a_value_may_know_its_elements() -> Result<()> {
    let dims = [Dim::symbol("batch"), 12.into()];
    let shape = Value::with_elements("i64[2]".parse()?, &dims)?;
    assert_eq!(shape.to_string(), "i64[2] = [batch, 12]");
    assert_eq!(shape.elements(), Some(dims.to_vec()));

    let stored = Value::deferred("u8[]".parse()?, || Ok(Tensor::scalar(7_u8)));
    assert!(stored.is_constant() && !shape.is_constant());
    assert_eq!(stored.tensor()?, Some(&Tensor::scalar(7_u8)));
    Ok(())
}

#[test]
fn a_tensor_is_reshaped_cast_and_permuted() -> Result<()> {
    let matrix = Tensor::new(&[2, 3], vec![1_u8, 2, 3, 4, 5, 6])?;
    assert_eq!((matrix.dtype(), matrix.rank(), matrix.len()), (DType::U8, 2, 6));
    assert!(matrix.reshape(&[6])?.shares_buffer(&matrix));
    assert_eq!(matrix.cast(DType::F16)?.as_slice::<f16>()?[1], f16::from_f32(2.0));

    let mut columns = [0_u8; 6];
    kernels::permute_into(&matrix, &[1, 0], &mut columns)?;
    assert_eq!(columns, [1, 4, 2, 5, 3, 6]);
    assert_eq!(kernels::permute(&matrix, &[1, 0])?.as_bytes(), columns);
    Ok(())
}
