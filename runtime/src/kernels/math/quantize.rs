//! The common cases of linear quantization, in which a number is `(code - zero_point) * scale`.

use super::product;
use crate::kernels::map::{MapKernel, Rounding, binary_kernel};
use crate::{DType, Error, Result, Tensor};

binary_kernel!(SUBTRACT, [f32, f64], |lane, a, b| lane.sub(a, b));
binary_kernel!(MULTIPLY, [f32, f64], |lane, a, b| lane.mul(a, b));
binary_kernel!(DIVIDE, [f32, f64], |lane, a, b| lane.div(a, b));
// The conversion to the type of the codes then saturates.
binary_kernel!(ROUND_AND_ADD, [f32, f64], |lane, a, b| {
    let whole = lane.round(Rounding::Even, a);
    lane.add(whole, b)
});

/// An `f32` scale and a zero point for a whole tensor, or for each index along an axis.
pub(crate) struct Quantization<'a> {
    pub(crate) scale: &'a Tensor,
    pub(crate) zero_point: Option<&'a Tensor>,
    /// May be negative, and means nothing if there is one scale.
    pub(crate) axis: i64,
    pub(crate) has_blocks: bool,
}

impl Quantization<'_> {
    /// The codes of type `to` for `x`.
    pub(crate) fn quantize(&self, x: &Tensor, to: DType) -> Result<Tensor> {
        if !to.is_runnable() {
            return Err(Error::unsupported("the codes are of a narrow type"));
        }
        let steps = self.apply(&DIVIDE, x, Some(self.scale), DType::F32)?;
        self.apply(&ROUND_AND_ADD, &steps, self.zero_point, to)
    }

    /// The numbers of type `to` that `codes` stand for.
    pub(crate) fn dequantize(&self, codes: &Tensor, to: DType) -> Result<Tensor> {
        let steps = self.apply(&SUBTRACT, codes, self.zero_point, DType::F32)?;
        self.apply(&MULTIPLY, &steps, Some(self.scale), to)
    }

    /// Combines `x` in `f32` with the scale or the zero point, which is 0 if it is absent.
    fn apply(
        &self,
        kernel: &MapKernel,
        x: &Tensor,
        numbers: Option<&Tensor>,
        to: DType,
    ) -> Result<Tensor> {
        if self.has_blocks || self.scale.dtype() != DType::F32 {
            return Err(Error::unsupported("the scale is for blocks, or is no f32"));
        }
        let numbers = numbers.map_or(Ok(Tensor::scalar(0.0_f32)), |all| all.cast(DType::F32))?;
        let mut column = Vec::new();
        if numbers.len() != 1 {
            column.resize(x.rank() - self.axis.rem_euclid(x.rank() as i64) as usize, 1);
            column[0] = numbers.len();
        }
        kernel.run(&[&[&x.cast(DType::F32)?], &[&numbers.reshape(&column)?]], &[], to, x.shape())
    }
}

/// One side of a product less its zero point, in `f64`, where sums of products stay exact.
fn centered(codes: &Tensor, zero_point: Option<&Tensor>, is_left: bool) -> Result<Tensor> {
    let Some(zero_point) = zero_point else { return codes.cast(DType::F64) };
    let zero_point = match zero_point.shape() {
        [1] => zero_point.reshape(&[])?,
        &[rows] if is_left => zero_point.reshape(&[rows, 1])?,
        _ => zero_point.clone(),
    };
    SUBTRACT.run(&[&[codes], &[&zero_point.cast(DType::F64)?]], &[], DType::F64, codes.shape())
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
