//! Convolutions of 8-bit integers. They sum in `f64`, which holds every such sum exactly.

use super::{
    conv::conv,
    float::{build, elements, optional},
    window::Window,
};
use crate::{DType, Result, Tensor};

/// Integers and the one among them that stands for zero: one in all, or one for each row.
pub(crate) type Quantized<'a> = (&'a Tensor, Option<&'a Tensor>);

fn centered((codes, zero_point): Quantized<'_>) -> Result<Tensor> {
    build::<f64>(DType::F64, codes.shape(), |out| {
        out.copy_from_slice(&elements(codes)?);
        if let Some(zeros) = optional::<f64>(zero_point)? {
            for (row, zero) in out.chunks_mut(codes.len() / zeros.len()).zip(zeros.iter()) {
                row.iter_mut().for_each(|code| *code -= zero);
            }
        }
        Ok(())
    })
}

/// A [`conv`] of integers less their zero points, which wraps to `i32`.
pub(crate) fn conv_integer(
    x: Quantized<'_>,
    w: Quantized<'_>,
    bias: Option<&Tensor>,
    groups: usize,
    window: &Window,
    shape: &[usize],
) -> Result<Tensor> {
    let sums = conv(&centered(x)?, &centered(w)?, bias, groups, window, shape)?;
    sums.cast(DType::I64)?.cast(DType::I32)
}

/// Scales sums of shape `[n, channels, ..]` by one factor, or one for each channel, and rounds and
/// saturates them to the type of `zero_point`.
pub(crate) fn requantize(sums: &Tensor, factors: &[f32], zero_point: &Tensor) -> Result<Tensor> {
    build::<f32>(zero_point.dtype(), sums.shape(), |out| {
        let (plane, zero) = (sums.shape()[2..].iter().product(), elements::<f32>(zero_point)?[0]);
        out.copy_from_slice(&elements(sums)?);
        for (out, factor) in out.chunks_mut(plane).zip(factors.iter().cycle()) {
            out.iter_mut().for_each(|sum| *sum = (*sum * factor).round_ties_even() + zero);
        }
        Ok(())
    })
}
