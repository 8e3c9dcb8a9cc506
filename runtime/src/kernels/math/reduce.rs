//! Combining the elements along any set of axes, in one pass and in 64 bits.

use super::number::{Wide, fold_in_lanes, log_add_exp};
use crate::kernels::broadcast::Broadcast;
use crate::tensor::{element_count, zeroed};
use crate::{DType, Result, Tensor};

/// The elements that are widened at a time.
const CHUNK: usize = 2048;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reduction {
    Sum,
    Product,
    Min,
    Max,
    Mean,
    L1,
    L2,
    SumSquare,
    LogSum,
    LogSumExp,
}

/// Reduces the given distinct axes to size 1.
pub(crate) fn reduce(data: &Tensor, axes: &[usize], how: Reduction) -> Result<Tensor> {
    let mut kept = data.shape().to_vec();
    let size = axes.iter().map(|&axis| std::mem::replace(&mut kept[axis], 1)).product();
    let groups = Groups { data, kept: &kept, size };
    let is_fractional = matches!(how, Reduction::L2 | Reduction::LogSum | Reduction::LogSumExp);
    let totals = match data.dtype() {
        dtype if dtype.is_float() || is_fractional => groups.reduce::<f64>(how),
        DType::U64 => groups.reduce::<u64>(how),
        _ => groups.reduce::<i64>(how),
    };
    totals?.cast(data.dtype())
}

/// A tensor whose elements fall into one group for each element of the shape `kept`.
struct Groups<'a> {
    data: &'a Tensor,
    kept: &'a [usize],
    /// The elements in a group.
    size: usize,
}

impl Groups<'_> {
    fn reduce<T: Wide>(&self, how: Reduction) -> Result<Tensor> {
        use Reduction::*;
        let [least, greatest] = match self.data.dtype().integer_range() {
            Some(range) => <[i128; 2]>::from(range).map(T::from_i128),
            None => [f64::NEG_INFINITY, f64::INFINITY].map(T::from_f64),
        };
        let prepare: fn(&mut [T]) = match how {
            L1 => |chunk| chunk.iter_mut().for_each(|x| *x = x.magnitude()),
            L2 | SumSquare => |chunk| chunk.iter_mut().for_each(|x| *x = x.times(*x)),
            _ => |_| {},
        };
        let is_nan = |x: T| x.partial_cmp(&x).is_none();
        let mut totals = match how {
            Product => self.fold(T::from_i128(1), prepare, T::times),
            Min => self.fold(greatest, prepare, |a, b| if (a < b) | is_nan(a) { a } else { b }),
            Max => self.fold(least, prepare, |a, b| if (a > b) | is_nan(a) { a } else { b }),
            LogSumExp if T::DTYPE.is_float() => {
                let combine = |a: T, b: T| T::from_f64(log_add_exp(a.to_f64(), b.to_f64()));
                self.fold(T::from_f64(f64::NEG_INFINITY), prepare, combine)
            }
            _ => self.fold(T::default(), prepare, T::plus),
        }?;
        for total in &mut totals {
            *total = match how {
                L2 => T::from_f64(total.to_f64().sqrt()),
                LogSum => T::from_f64(total.to_f64().ln()),
                Mean if T::DTYPE.is_float() => T::from_f64(total.to_f64() / self.size as f64),
                Mean => T::from_i128(total.to_i128() / self.size.max(1) as i128),
                _ => break,
            };
        }
        Tensor::new(self.kept, totals)
    }

    fn fold<T: Wide>(
        &self,
        neutral: T,
        prepare: fn(&mut [T]),
        combine: impl Fn(T, T) -> T + Copy,
    ) -> Result<Vec<T>> {
        self.accumulate(neutral, prepare, &|totals, elements| match totals {
            [total] => *total = combine(*total, fold_in_lanes(elements, neutral, combine)),
            _ => totals.iter_mut().zip(elements).for_each(|(t, &x)| *t = combine(*t, x)),
        })
    }

    /// Hands `add` runs of elements, with their one total or with a total for each.
    fn accumulate<T: Wide>(
        &self,
        neutral: T,
        prepare: fn(&mut [T]),
        add: &dyn Fn(&mut [T], &[T]),
    ) -> Result<Vec<T>> {
        let mut totals = zeroed(element_count(self.kept)?)?;
        totals.fill(neutral);
        let (groups, len) = (Broadcast::new(self.kept, self.data.shape())?, self.data.len());
        let mut buffer = vec![neutral; len.min(CHUNK)];
        for start in (0..len).step_by(CHUNK) {
            let chunk = &mut buffer[..CHUNK.min(len - start)];
            self.data.read_into(start, chunk)?;
            prepare(chunk);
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
        let data = Tensor::new(&shape, (0..3 * 41 * 37).map(|n| n * 7 % 101).collect()).unwrap();
        for set in 0..16 {
            let axes: Vec<_> = (0..4).filter(|axis| set >> axis & 1 == 1).collect();
            let sums = reduce(&data, &axes, Reduction::Sum).unwrap();
            let mut expected = vec![0; sums.len()];
            for (at, element) in data.as_slice::<i32>().unwrap().iter().enumerate() {
                let index = [at / (41 * 37), 0, at / 37 % 41, at % 37];
                let places = index.iter().zip(sums.shape());
                expected[places.fold(0, |group, (i, size)| group * size + i % size)] += element;
            }
            assert_eq!(sums.as_slice::<i32>().unwrap(), expected, "axes {axes:?}");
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
