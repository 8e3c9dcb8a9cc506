//! Maps that compare strings, or choose among them.

use super::MapKernel;
use crate::{DType, Error, Result, Tensor};

/// The low bits of a [`sealed`] place.
const SEAL_BITS: u32 = 24;

/// A number that keeps the order of places, and that arithmetic on them will hardly produce.
fn sealed(place: u64) -> i64 {
    let seal = place.wrapping_mul(place).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SEAL_BITS);
    (place << SEAL_BITS | seal) as i64
}

impl MapKernel {
    /// Runs the formula on an integer for each string, and looks up those of the result.
    pub(super) fn run_on_strings(
        &self,
        inputs: &[&[&Tensor]],
        params: &[f64],
        dtype: DType,
        shape: &[usize],
    ) -> Result<Tensor> {
        let refusal = || Error::unsupported("a map can only compare strings and choose among them");
        let all = Tensor::comparable(&inputs.concat())?;
        let like = all.iter().find(|tensor| tensor.dtype() == DType::String).ok_or_else(refusal)?;
        let (mut numbers, mut last) = (Vec::new(), 0);
        for tensor in &all {
            numbers.push(match tensor.dtype() {
                DType::Bool => tensor.as_ref().clone(),
                DType::String => {
                    let places = tensor.places();
                    let places = places.as_slice::<u64>()?;
                    last = places.iter().copied().fold(last, u64::max);
                    Tensor::new(tensor.shape(), places.iter().copied().map(sealed).collect())?
                }
                _ => return Err(refusal()),
            });
        }
        let mut numbers = numbers.iter();
        let groups: Vec<Vec<_>> =
            inputs.iter().map(|group| numbers.by_ref().take(group.len()).collect()).collect();
        let groups: Vec<_> = groups.iter().map(Vec::as_slice).collect();
        match dtype {
            DType::Bool if !self.fractional => self.run(&groups, params, dtype, shape),
            DType::String if !self.fractional => like.build_like(shape, |out| {
                let chosen = self.run(&groups, params, DType::I64, shape)?;
                for (out, &number) in out.chunks_exact_mut(8).zip(chosen.as_slice::<i64>()?) {
                    let place = number as u64 >> SEAL_BITS;
                    if place > last || sealed(place) != number {
                        return Err(refusal());
                    }
                    out.copy_from_slice(&place.to_ne_bytes());
                }
                Ok(())
            }),
            _ => Err(refusal()),
        }
    }
}
