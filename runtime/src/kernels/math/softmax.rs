//! Normalizing groups of scores.

use std::ops::{Add, Mul, RangeInclusive, Sub};

use super::lines::Lines;
use super::number::fold_in_lanes;
use crate::kernels::{approx, parallel::for_each_block, simd::widest};
use crate::{DType, Element, Result, Tensor};

/// The elements that are worth handing to another thread.
const BLOCK: usize = 32 * 1024;
/// The elements that are added up before their sum moves to 64 bits.
const SUMMED: usize = 4096;

trait Score: Element + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    fn exp(self) -> Self;
}

impl Score for f32 {
    #[inline(always)]
    fn exp(self) -> Self {
        approx::exp(self)
    }
}

impl Score for f64 {
    fn exp(self) -> Self {
        self.exp()
    }
}

/// The softmax of each group that spans `axes`.
pub(crate) fn softmax(x: &Tensor, axes: RangeInclusive<usize>) -> Result<Tensor> {
    normalize(x, axes, false)
}

/// Its logarithm.
pub(crate) fn log_softmax(x: &Tensor, axes: RangeInclusive<usize>) -> Result<Tensor> {
    normalize(x, axes, true)
}

fn normalize(x: &Tensor, axes: RangeInclusive<usize>, log: bool) -> Result<Tensor> {
    let lines = Lines::across(x.shape(), axes);
    match x.dtype() {
        _ if x.is_empty() => Ok(x.clone()),
        DType::F64 => normalize_as::<f64>(x, lines, log),
        dtype => normalize_as::<f32>(&x.cast(DType::F32)?, lines, log)?.cast(dtype),
    }
}

fn normalize_as<T: Score>(x: &Tensor, lines: Lines, log: bool) -> Result<Tensor> {
    let (scores, slab) = (x.as_slice::<T>()?, lines.len * lines.inner);
    let fill = |start: usize, out: &mut [T]| {
        let scores = &scores[start..][..out.len()];
        if lines.inner == 1 {
            let rows = scores.chunks(lines.len).zip(out.chunks_mut(lines.len));
            rows.for_each(|(row, out)| normalize_row(row, out, log));
            return Ok(());
        }
        let (mut row, mut results) = (Vec::new(), vec![T::default(); lines.len]);
        for line in 0..out.len() / lines.len {
            row.clear();
            row.extend(lines.places(line).map(|place| scores[place]));
            normalize_row(&row, &mut results, log);
            lines.places(line).zip(&results).for_each(|(place, &result)| out[place] = result);
        }
        Ok(())
    };
    Tensor::build(x.shape(), |out| for_each_block(out, BLOCK.next_multiple_of(slab), &fill))
}

fn normalize_row<T: Score>(row: &[T], out: &mut [T], log: bool) {
    widest(
        #[inline(always)]
        || {
            // A NaN is passed over here, and spoils the sum.
            let lowest = T::from_f64(f64::NEG_INFINITY);
            let peak = fold_in_lanes(row, lowest, |a, b| if b > a { b } else { a });
            for (out, &score) in out.iter_mut().zip(row) {
                *out = (score - peak).exp();
            }
            let mut sum = 0.0;
            for part in out.chunks(SUMMED) {
                sum += fold_in_lanes(part, T::default(), T::add).to_f64();
            }
            if log {
                let log_sum = T::from_f64(sum.ln());
                out.iter_mut().zip(row).for_each(|(out, &score)| *out = score - peak - log_sum);
            } else {
                let share = T::from_f64(sum.recip());
                out.iter_mut().for_each(|out| *out = *out * share);
            }
        },
    );
}
