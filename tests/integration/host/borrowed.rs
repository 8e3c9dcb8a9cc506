//! Running on memory that the host owns.

use opspec::{DType, Result};

use super::kit::{
    self, Address, AddressInputs, Reshape, Scale,
    host::{TensorMut, TensorRef},
};

#[test]
fn a_kernel_in_rust_reads_the_hosts_very_memory() -> Result<()> {
    let (x, mut address) = ([1.0_f32, 2.0, 3.0], [0_u64]);
    let inputs = AddressInputs::new(TensorRef::new(&[2], &x[1..])?);
    Address::builder().build()?.run_into(inputs, &mut [TensorMut::new(&[], &mut address)?])?;
    assert_eq!(address, [x[1..].as_ptr().addr() as u64]);
    Ok(())
}

#[test]
fn each_kind_of_kernel_fills_just_its_buffer() -> Result<()> {
    let x = [1.0_f32, 2.0, 3.0, 4.0, 5.0, 6.0];
    let cases = [
        (Scale::builder().build()?.into(), [2, 3], [2.0, 4.0, 6.0, 8.0, 10.0, 12.0]),
        (Reshape::builder().to([6, 1]).build()?.into(), [6, 1], x),
        (opspec::AnyOp::from(kit::Op::builder().build()?), [3, 2], [1.0, 4.0, 2.0, 5.0, 3.0, 6.0]),
    ];
    for (op, shape, expected) in cases {
        let mut room = [-1.0_f32; 8];
        let output = TensorMut::new(&shape, &mut room[1..7])?;
        op.run_into([TensorRef::new(&[2, 3], &x)?], &mut [output])?;
        assert_eq!((room[0], &room[1..7], room[7]), (-1.0, &expected[..], -1.0), "{op}");
    }
    Ok(())
}

#[test]
fn bytes_serve_if_they_are_aligned() -> Result<()> {
    let (x, mut y) = ([3_i32, 4], [0_i32; 2]);
    let bytes: &[u8] = bytemuck::cast_slice(&x);
    let output = TensorMut::from_bytes(DType::I32, &[2], bytemuck::cast_slice_mut(&mut y))?;
    let input = TensorRef::from_bytes(DType::I32, &[2], bytes)?;
    Scale::builder().build()?.run_into([input], &mut [output])?;
    assert_eq!(y, [6, 8]);
    let error = TensorRef::from_bytes(DType::I32, &[1], &bytes[1..5]).unwrap_err();
    assert_eq!(error.message(), "the bytes are not whole, aligned and valid i32 elements");
    Ok(())
}

#[test]
fn a_buffer_that_does_not_fit_is_an_error() -> Result<()> {
    let (op, x) = (Scale::builder().build()?, TensorRef::new(&[2], &[1.0_f32, 2.0])?);
    let refusal = |outputs: &mut [TensorMut]| op.run_into([x.clone()], outputs).unwrap_err();
    let error = refusal(&mut [TensorMut::new(&[1, 2], &mut [0.0_f32; 2])?]);
    assert_eq!(error.message(), "output 0 is f32[2], but its buffer is f32[1, 2]");
    assert_eq!(refusal(&mut []).message(), "the op gives 1 outputs, but there are buffers for 0");
    let error = TensorMut::new(&[3], &mut [0_u8; 2]).unwrap_err();
    assert_eq!(error.message(), "2 elements do not fill shape [3]");
    Ok(())
}

#[cfg(feature = "ndarray")]
#[test]
fn arrays_are_borrowed_or_else_rearranged() -> Result<()> {
    use ndarray::{Array, arr0, array};
    let (x, mut address) = (array![[1.0_f32, 2.0], [3.0, 4.0]], arr0(0_u64));
    let op = Address::builder().build()?;
    op.run_into([TensorRef::try_from(x.row(1))?], &mut [address.view_mut().into()])?;
    assert_eq!(address[()], x.row(1).as_ptr().addr() as u64);

    let (op, mut y) = (Scale::builder().build()?, Array::<f32, _>::zeros((2, 2)));
    op.run_into([TensorRef::try_from(x.column(0))?], &mut [y.column_mut(1).into()])?;
    assert_eq!(y, array![[0.0, 2.0], [0.0, 6.0]]);
    Ok(())
}
