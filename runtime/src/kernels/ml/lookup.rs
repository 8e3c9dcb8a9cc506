//! Finding elements of any type among keys.

use std::collections::HashMap;

use crate::{DType, Result, Tensor};

/// An integer for each element, the same for equal ones and for all NaNs.
fn identities(tensor: &Tensor) -> Result<Vec<i64>> {
    if !tensor.dtype().is_float() {
        return Ok(tensor.places().cast(DType::I64)?.as_slice()?.to_vec());
    }
    // Adding zero turns a negative zero into the positive one.
    let identity = |x: &f64| if x.is_nan() { -1 } else { (x + 0.0).to_bits() as i64 };
    Ok(tensor.cast(DType::F64)?.as_slice()?.iter().map(identity).collect())
}

/// For each element of `x` the position of the last key that equals it, or else the number of keys.
pub(crate) fn positions_in(keys: &Tensor, x: &Tensor) -> Result<Vec<i64>> {
    let both = Tensor::comparable(&[keys, x])?;
    let positions: HashMap<_, _> = identities(&both[0])?.into_iter().zip(0..).collect();
    let position = |element| positions.get(element).copied().unwrap_or(keys.len() as i64);
    Ok(identities(&both[1])?.iter().map(position).collect())
}

/// The value that is paired with each element of `x`, or else the one element of `default`.
pub(crate) fn looked_up(x: &Tensor, [keys, values, default]: [&Tensor; 3]) -> Result<Tensor> {
    Tensor::gather(values.dtype(), &[values, default], &positions_in(keys, x)?, x.shape())
}
