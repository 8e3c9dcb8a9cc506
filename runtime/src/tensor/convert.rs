//! Converting runs of elements from one type to another.

use bytemuck::checked::cast_slice;
use half::slice::HalfFloatSliceExt;

use super::{Element, f16};
use crate::DType;

/// Converts each element as by `as`, which rounds only once.
pub(crate) fn convert<From: Element, To: Element>(from: &[From], to: &mut [To]) {
    if const { matches!((From::DTYPE, To::DTYPE), (DType::F16, DType::F32)) } {
        return in_batches(cast_slice(from), to, <[f16]>::convert_to_f32_slice);
    }
    if const { matches!((From::DTYPE, To::DTYPE), (DType::F32, DType::F16)) } {
        let narrow = |from: &[f32], to: &mut [f16]| to.convert_from_f32_slice(from);
        return in_batches(cast_slice(from), to, narrow);
    }
    for (to, &from) in to.iter_mut().zip(from) {
        *to = if const { From::DTYPE.bits() > 16 && matches!(To::DTYPE, DType::F16 | DType::Bf16) }
        {
            To::from_f64(round_to_odd(from.to_f64()).into())
        } else if const { From::DTYPE.is_float() } {
            To::from_f64(from.to_f64())
        } else {
            To::from_i128(from.to_i128())
        };
    }
}

/// Applies a conversion that uses vector instructions. `Known` is `To` by its own name.
fn in_batches<From, Known: Element, To: Element>(
    from: &[From],
    to: &mut [To],
    convert: impl Fn(&[From], &mut [Known]),
) {
    let mut batch = [Known::default(); 256];
    for (from, to) in from.chunks(batch.len()).zip(to.chunks_mut(batch.len())) {
        let batch = &mut batch[..to.len()];
        convert(from, batch);
        to.copy_from_slice(cast_slice(batch));
    }
}

/// An `f32` that rounds to 16 bits as `value` does: its last bit tells whether any were lost.
#[inline]
fn round_to_odd(value: f64) -> f32 {
    let nearest = value as f32;
    if f64::from(nearest) == value || !nearest.is_finite() {
        return nearest;
    }
    let toward_zero = nearest.to_bits() - u32::from(f64::from(nearest).abs() > value.abs());
    f32::from_bits(toward_zero | 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_just_past_a_tie_rounds_away_from_it() {
        let tie = 1.0 + 2_f64.powi(-11);
        let mut halves = [f16::ZERO; 3];
        convert(&[tie, tie + 1e-12, -tie - 1e-12], &mut halves);
        assert_eq!(halves.map(f16::to_f32), [1.0, 1.0 + 1.0 / 1024.0, -1.0 - 1.0 / 1024.0]);
    }
}
