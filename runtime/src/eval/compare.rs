//! Whether two tensors have the same elements, as far as a test should care.

use crate::{DType, Result, Tensor};

/// Where `got` first differs from `wanted`.
pub(super) fn difference(got: &Tensor, wanted: &Tensor) -> Option<String> {
    let texts = |tensor: &Tensor| tensor.element_texts(usize::MAX);
    let at = match got.dtype() {
        _ if got == wanted => return None,
        dtype if (dtype, got.shape()) != (wanted.dtype(), wanted.shape()) => {
            return Some(format!("it is {got:?}, not {wanted:?}"));
        }
        dtype if dtype.is_float() => first_far(got, wanted).unwrap_or(Some(0))?,
        _ => texts(got).iter().zip(texts(wanted)).position(|(a, b)| *a != b)?,
    };
    Some(format!("element {at} is {}, not {}", texts(got).get(at)?, texts(wanted).get(at)?))
}

/// Examples are typed by hand, to about four digits.
pub(super) fn first_far(got: &Tensor, wanted: &Tensor) -> Result<Option<usize>> {
    let tolerance = if matches!(got.dtype(), DType::F16 | DType::Bf16) { 1e-2 } else { 1e-4 };
    let is_close = |(a, b): (&f64, &f64)| {
        a == b
            || (a.is_nan() && b.is_nan())
            || (b.is_finite() && (a - b).abs() <= tolerance * b.abs().max(1.0))
    };
    let (got, wanted) = (got.cast(DType::F64)?, wanted.cast(DType::F64)?);
    Ok(got.as_slice::<f64>()?.iter().zip(wanted.as_slice()?).position(|pair| !is_close(pair)))
}
