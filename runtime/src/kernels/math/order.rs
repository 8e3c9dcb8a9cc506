//! Finding the greatest or least elements along an axis.

use std::cmp::Reverse;

use super::lines::Lines;
use crate::tensor::zeroed;
use crate::{Element, Result, Tensor, with_element};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extreme {
    Least,
    Greatest,
}

/// The score of NaN.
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
fn scores(x: &Tensor, extreme: Extreme) -> Result<Vec<u64>> {
    let mut scores = zeroed::<u64>(x.len())?;
    with_element!(x.dtype(), T => x.as_slice::<T>().map(|elements| {
        scores.iter_mut().zip(elements).for_each(|(score, &element)| *score = rank(element));
    }))?;
    if extreme == Extreme::Least {
        scores.iter_mut().for_each(|score| *score = !*score);
    }
    Ok(scores)
}

/// The most extreme elements along `axis` in order, and their indices. `shape` says how many.
pub(crate) fn top_k(
    x: &Tensor,
    axis: usize,
    extreme: Extreme,
    shape: &[usize],
) -> Result<[Tensor; 2]> {
    let (scores, lines) = (scores(x, extreme)?, Lines::along(x.shape(), axis));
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
}
