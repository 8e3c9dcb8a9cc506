//! Finding the greatest or least elements along an axis.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::lines::Lines;
use crate::tensor::zeroed;
use crate::{Element, Result, Tensor, with_element};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extreme {
    Least,
    Greatest,
}

/// The score of NaN, unless it is to count as greatest among the least.
const BEST: u64 = u64::MAX;

/// A number that orders as `element` does, with NaN above all.
fn rank<T: Element>(element: T) -> u64 {
    const SIGN: u64 = 1 << 63;
    if let Some((least, _)) = T::DTYPE.integer_range() {
        return (element.to_i128() - least) as u64;
    }
    // Adding 0 turns a negative zero into a positive one.
    match element.to_f64() + 0.0 {
        number if number.is_nan() => BEST,
        number if number < 0.0 => !number.to_bits(),
        number => number.to_bits() | SIGN,
    }
}

/// For each element, a number that is the higher the more extreme the element is.
fn scores(x: &Tensor, extreme: Extreme, nan_wins: bool) -> Result<Vec<u64>> {
    let mut scores = zeroed::<u64>(x.len())?;
    with_element!(x.dtype(), T => x.as_slice::<T>().map(|elements| {
        scores.iter_mut().zip(elements).for_each(|(score, &element)| *score = rank(element));
    }))?;
    if extreme == Extreme::Least {
        let keeps_nan = nan_wins && x.dtype().is_float();
        scores.iter_mut().filter(|s| !(keeps_nan && **s == BEST)).for_each(|s| *s = !*s);
    }
    Ok(scores)
}

/// The index of the first or last best score in a line.
fn winner(scores: &[u64], lines: Lines, line: usize, last: bool) -> usize {
    let candidates = lines.places(line).map(|place| scores[place]).enumerate();
    let best = match last {
        true => candidates.max_by_key(|&(_, score)| score),
        false => candidates.min_by_key(|&(_, score)| Reverse(score)),
    };
    best.map_or(0, |(index, _)| index)
}

/// The index of the most extreme element of each line along `axis`, in the given shape.
pub(crate) fn arg_extreme(
    x: &Tensor,
    axis: usize,
    extreme: Extreme,
    last: bool,
    shape: &[usize],
) -> Result<Tensor> {
    let (scores, lines) = (scores(x, extreme, true)?, Lines::along(x.shape(), axis));
    Tensor::build(shape, |out: &mut [i64]| {
        for (line, index) in out.iter_mut().enumerate() {
            *index = winner(&scores, lines, line, last) as i64;
        }
        Ok(())
    })
}

/// 1 for the first greatest element of each group that spans `axes`, and 0 for the others.
pub(crate) fn hardmax(x: &Tensor, axes: RangeInclusive<usize>) -> Result<Tensor> {
    let (scores, lines) = (scores(x, Extreme::Greatest, true)?, Lines::across(x.shape(), axes));
    let marks = Tensor::build(x.shape(), |out| {
        for line in 0..lines.count() {
            out[lines.place(line, winner(&scores, lines, line, false))] = true;
        }
        Ok(())
    });
    marks?.cast(x.dtype())
}

/// The most extreme elements along `axis` in order, and their indices. `shape` says how many.
pub(crate) fn top_k(
    x: &Tensor,
    axis: usize,
    extreme: Extreme,
    shape: &[usize],
) -> Result<[Tensor; 2]> {
    let (scores, lines) = (scores(x, extreme, false)?, Lines::along(x.shape(), axis));
    let (picked, width) = (lines.resized(shape[axis]), x.dtype().width());
    let mut indices = zeroed::<i64>(picked.count() * picked.len)?;
    let values = Tensor::build_bytes(x.dtype(), shape, |values| {
        let mut order = Vec::new();
        for line in 0..picked.count() {
            order.clear();
            order.extend(lines.places(line).map(|place| Reverse(scores[place])).zip(0..));
            order.select_nth_unstable(picked.len - 1);
            order[..picked.len].sort_unstable();
            for (to, &(_, index)) in picked.places(line).zip(&order) {
                let element = &x.as_bytes()[lines.place(line, index) * width..][..width];
                values[to * width..][..width].copy_from_slice(element);
                indices[to] = index as i64;
            }
        }
        Ok(())
    })?;
    Ok([values, Tensor::new(shape, indices)?])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_order_as_their_elements_do() {
        let floats = [f32::NEG_INFINITY, -2.0, -1e-40, 0.0, 1e-40, 2.0, f32::INFINITY, -f32::NAN];
        assert!(floats.map(rank).is_sorted_by(|a, b| a < b));
        assert!([i64::MIN, -1, 0, i64::MAX].map(rank).is_sorted_by(|a, b| a < b));
        assert_eq!(rank(-0.0_f64), rank(0.0_f64));
    }

    #[test]
    fn the_greatest_integer_is_not_taken_for_nan() {
        let x = Tensor::vector(vec![u64::MAX, 5]);
        assert_eq!(arg_extreme(&x, 0, Extreme::Least, false, &[]), Ok(Tensor::scalar(1_i64)));
    }
}
