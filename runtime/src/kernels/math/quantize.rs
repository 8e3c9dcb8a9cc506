//! Linear quantization: a number is `(code - zero_point) * scale`.

use super::lines::Lines;
use super::{Reduction, product, reduce};
use crate::kernels::map::{MapKernel, Rounding, binary_kernel};
use crate::{DType, Result, Tensor, tensor::Narrowing};

binary_kernel!(SUBTRACT, [f32, f64], |lane, a, b| lane.sub(a, b));
binary_kernel!(MULTIPLY, [f32, f64], |lane, a, b| lane.mul(a, b));
binary_kernel!(DIVIDE, [f32, f64], |lane, a, b| lane.div(a, b));
binary_kernel!(OFFSET, [f32, f64], |lane, a, b| lane.add(a, b));
// The conversion to the type of the codes then saturates.
binary_kernel!(ROUND_AND_ADD, [f32, f64], |lane, a, b| {
    let whole = lane.round(Rounding::Even, a);
    lane.add(whole, b)
});

/// Applies a kernel in the precision of `a`, and converts the result to `dtype`.
fn apply(kernel: &MapKernel, a: &Tensor, b: &Tensor, dtype: DType) -> Result<Tensor> {
    let b = b.cast(if a.dtype() == DType::F64 { DType::F64 } else { DType::F32 })?;
    kernel.run(&[&[a], &[&b]], &[], dtype, a.shape())
}

/// A scale and zero point for a whole tensor, each index along an axis, or each block of indices.
pub(crate) struct Quantization<'a> {
    pub(crate) scale: &'a Tensor,
    pub(crate) zero_point: Option<&'a Tensor>,
    /// May be negative, and means nothing if there is one scale.
    pub(crate) axis: i64,
    /// 0 if there are no blocks.
    pub(crate) block: usize,
}

impl<'a> Quantization<'a> {
    fn uniform(scale: &'a Tensor, zero_point: &'a Tensor) -> Self {
        Self { scale, zero_point: Some(zero_point), axis: 0, block: 0 }
    }

    /// The codes of type `to` for `x`, which is divided in the given precision.
    pub(crate) fn quantize(
        &self,
        x: &Tensor,
        precision: DType,
        to: DType,
        saturate: bool,
    ) -> Result<Tensor> {
        let precision = match precision {
            DType::F8E8M0 => DType::F32,
            float if float.is_float() => float,
            _ => DType::F64,
        };
        let scale = self.spread(self.scale, x.shape())?.cast(precision)?;
        let steps = apply(&DIVIDE, &x.cast(precision)?, &scale, precision)?;
        let zero = self.spread(self.zero_point.unwrap_or(&Tensor::scalar(0_u8)), x.shape())?;
        match to.integer_range() {
            _ if to.is_runnable() => apply(&ROUND_AND_ADD, &steps, &zero, to),
            Some((least, most)) => {
                let codes = apply(&ROUND_AND_ADD, &steps, &zero, DType::I8)?;
                let limited =
                    codes.as_slice()?.iter().map(|&n: &i8| n.clamp(least as i8, most as i8));
                Tensor::new(x.shape(), limited.collect())?.cast(to)
            }
            None => apply(&OFFSET, &steps, &zero, DType::F64)?
                .narrowed(to, Narrowing { saturate, ..Narrowing::default() }),
        }
    }

    /// The numbers of type `to` that `codes` stand for.
    pub(crate) fn dequantize(&self, codes: &Tensor, to: DType) -> Result<Tensor> {
        let mut steps = codes.cast(DType::F32)?;
        if let Some(zero) = self.zero_point {
            steps = apply(&SUBTRACT, &steps, &self.spread(zero, codes.shape())?, DType::F32)?;
        }
        apply(&MULTIPLY, &steps, &self.spread(self.scale, codes.shape())?, to)
    }

    /// The scale or zero point in a form that broadcasts to `shape`.
    fn spread(&self, numbers: &Tensor, shape: &[usize]) -> Result<Tensor> {
        if numbers.len() == 1 {
            return numbers.reshape(&[]);
        }
        let axis = self.axis.rem_euclid(shape.len() as i64) as usize;
        if self.block == 0 {
            let mut column = vec![1; shape.len() - axis];
            column[0] = shape[axis];
            return numbers.reshape(&column);
        }
        let (lines, blocks) = (Lines::along(shape, axis), numbers.shape()[axis]);
        let size = lines.inner * numbers.dtype().width();
        Tensor::build_bytes(numbers.dtype(), shape, |out| {
            for (at, out) in out.chunks_mut(size.max(1)).enumerate() {
                let source = at / lines.len * blocks + at % lines.len / self.block;
                out.copy_from_slice(&numbers.as_bytes()[source * size..][..size]);
            }
            Ok(())
        })
    }
}

/// The `u8` codes for an `f32` tensor, and the scale and zero point that span it and 0.
pub(crate) fn quantize_to_fit(x: &Tensor) -> Result<[Tensor; 3]> {
    let axes: Vec<_> = (0..x.rank()).collect();
    let extreme = |how| reduce(x, &axes, how).and_then(|found| Ok(found.as_slice::<f32>()?[0]));
    let (low, high) = (extreme(Reduction::Min)?.min(0.0), extreme(Reduction::Max)?.max(0.0));
    let step = if low == high { 1.0 } else { (high - low) / f32::from(u8::MAX) };
    let scale = Tensor::scalar(step);
    let zero_point = Tensor::scalar((-low / step).round_ties_even() as u8);
    let codes =
        Quantization::uniform(&scale, &zero_point).quantize(x, DType::F32, DType::U8, true)?;
    Ok([codes, scale, zero_point])
}

/// A scale or zero point of one side of a product, in a form that broadcasts to that side.
fn per_line(numbers: &Tensor, is_left: bool) -> Result<Tensor> {
    match numbers.shape() {
        [1] => numbers.reshape(&[]),
        &[rows] if is_left => numbers.reshape(&[rows, 1]),
        _ => Ok(numbers.clone()),
    }
}

/// One side of a product less its zero point, in `f64`, where sums of products stay exact.
fn centered(codes: &Tensor, zero_point: Option<&Tensor>, is_left: bool) -> Result<Tensor> {
    let Some(zero_point) = zero_point else { return codes.cast(DType::F64) };
    let zero_point = per_line(zero_point, is_left)?.cast(DType::F64)?;
    SUBTRACT.run(&[&[codes], &[&zero_point]], &[], DType::F64, codes.shape())
}

/// The product of two tensors of codes, each less its zero point, wrapped to `i32`.
pub(crate) fn integer_product(
    (a, a_zero): (&Tensor, Option<&Tensor>),
    (b, b_zero): (&Tensor, Option<&Tensor>),
    shape: &[usize],
) -> Result<Tensor> {
    let sums = product(&centered(a, a_zero, true)?, &centered(b, b_zero, false)?, shape)?;
    sums.cast(DType::I64)?.cast(DType::I32)
}

/// The quantized product of two sides, each given as codes, scale and zero point.
pub(crate) fn quantized_product(
    [a, a_scale, a_zero]: [&Tensor; 3],
    [b, b_scale, b_zero]: [&Tensor; 3],
    [scale, zero_point]: [&Tensor; 2],
    shape: &[usize],
) -> Result<Tensor> {
    let side = |codes, scale, zero, is_left| {
        let steps = centered(codes, Some(zero), is_left)?;
        apply(&MULTIPLY, &steps, &per_line(scale, is_left)?, DType::F64)
    };
    let sums = product(&side(a, a_scale, a_zero, true)?, &side(b, b_scale, b_zero, false)?, shape)?;
    Quantization::uniform(scale, zero_point).quantize(&sums, DType::F64, zero_point.dtype(), true)
}
