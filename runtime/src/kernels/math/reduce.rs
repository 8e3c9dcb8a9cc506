//! Combining the elements along any set of axes, in one pass and in `f64`.

use super::number::fold_in_lanes;
use crate::kernels::broadcast::Broadcast;
use crate::tensor::{element_count, zeroed};
use crate::{Error, Result, Tensor};

/// The elements that are widened at a time.
const CHUNK: usize = 2048;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reduction {
    Sum,
    Min,
    Max,
    Mean,
}

/// Reduces the given distinct axes to size 1.
pub(crate) fn reduce(data: &Tensor, axes: &[usize], how: Reduction) -> Result<Tensor> {
    let mut kept = data.shape().to_vec();
    let size = axes.iter().map(|&axis| std::mem::replace(&mut kept[axis], 1)).product();
    let groups = Groups { data, kept: &kept, size };
    if !data.dtype().is_float() {
        return Err(Error::unsupported("only floats are tuned"));
    }
    groups.reduce(how)?.cast(data.dtype())
}

/// A tensor whose elements fall into one group for each element of the shape `kept`.
struct Groups<'a> {
    data: &'a Tensor,
    kept: &'a [usize],
    /// The elements in a group.
    size: usize,
}

impl Groups<'_> {
    fn reduce(&self, how: Reduction) -> Result<Tensor> {
        let mut totals = match how {
            Reduction::Min => {
                self.fold(f64::INFINITY, |a, b| if (a < b) | a.is_nan() { a } else { b })
            }
            Reduction::Max => {
                self.fold(f64::NEG_INFINITY, |a, b| if (a > b) | a.is_nan() { a } else { b })
            }
            Reduction::Sum | Reduction::Mean => self.fold(0.0, |a, b| a + b),
        }?;
        if how == Reduction::Mean {
            totals.iter_mut().for_each(|total| *total /= self.size as f64);
        }
        Tensor::new(self.kept, totals)
    }

    fn fold(&self, neutral: f64, combine: impl Fn(f64, f64) -> f64 + Copy) -> Result<Vec<f64>> {
        self.accumulate(neutral, &|totals, elements| match totals {
            [total] => *total = combine(*total, fold_in_lanes(elements, neutral, combine)),
            _ => totals.iter_mut().zip(elements).for_each(|(t, &x)| *t = combine(*t, x)),
        })
    }

    /// Hands `add` runs of elements, with their one total or with a total for each.
    fn accumulate(&self, neutral: f64, add: &dyn Fn(&mut [f64], &[f64])) -> Result<Vec<f64>> {
        let mut totals = zeroed(element_count(self.kept)?)?;
        totals.fill(neutral);
        let (groups, len) = (Broadcast::new(self.kept, self.data.shape())?, self.data.len());
        let mut buffer = vec![neutral; len.min(CHUNK)];
        for start in (0..len).step_by(CHUNK) {
            let chunk = &mut buffer[..CHUNK.min(len - start)];
            self.data.read_into(start, chunk)?;
            let mut done = 0;
            while done < chunk.len() {
                let run = groups.run(start + done);
                let elements = &chunk[done..chunk.len().min(done + run.len)];
                let count = if run.repeats { 1 } else { elements.len() };
                add(&mut totals[run.source..][..count], elements);
                done += elements.len();
            }
        }
        Ok(totals)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_set_of_axes_agrees_with_a_plain_loop() {
        let shape = [3, 1, 41, 37];
        let data =
            Tensor::new(&shape, (0..3 * 41 * 37).map(|n| (n * 7 % 101) as f32).collect()).unwrap();
        for set in 0..16 {
            let axes: Vec<_> = (0..4).filter(|axis| set >> axis & 1 == 1).collect();
            let sums = reduce(&data, &axes, Reduction::Sum).unwrap();
            let mut expected = vec![0.0; sums.len()];
            for (at, element) in data.as_slice::<f32>().unwrap().iter().enumerate() {
                let index = [at / (41 * 37), 0, at / 37 % 41, at % 37];
                let places = index.iter().zip(sums.shape());
                expected[places.fold(0, |group, (i, size)| group * size + i % size)] += element;
            }
            assert_eq!(sums.as_slice::<f32>().unwrap(), expected, "axes {axes:?}");
        }
    }

    #[test]
    fn a_long_sum_loses_nothing_to_rounding() {
        let mut elements = vec![1.0_f32; 1001];
        elements[0] = 16_777_216.0;
        let sum = reduce(&Tensor::vector(elements), &[0], Reduction::Sum).unwrap();
        assert_eq!(sum, Tensor::vector(vec![16_778_216.0_f32]));
    }
}
