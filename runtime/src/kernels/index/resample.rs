//! Copies in which each output axis draws on the same input axis, independently of the others.

use super::{copy_blocks, fill, positions};
use crate::{Result, Tensor};

/// Neighbouring output positions whose sources are evenly spaced, or that are all padding.
#[derive(Clone, Copy)]
struct Run {
    start: Option<usize>,
    step: isize,
    len: usize,
}

impl Run {
    /// Takes in the next position, if it continues the run.
    fn extend(&mut self, next: Option<usize>) -> bool {
        let continues = match (self.start, next) {
            (Some(start), Some(next)) => {
                let distance = next as isize - start as isize;
                if self.len == 1 {
                    self.step = distance;
                }
                self.step.checked_mul(self.len as isize) == Some(distance)
            }
            (start, next) => start == next,
        };
        self.len += usize::from(continues);
        continues
    }
}

struct Axis {
    runs: Vec<Run>,
    /// The bytes from one position to the next.
    input_stride: usize,
    output_stride: usize,
}

fn runs(sources: impl Iterator<Item = Option<usize>>) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for start in sources {
        if !runs.last_mut().is_some_and(|run| run.extend(start)) {
            runs.push(Run { start, step: 1, len: 1 });
        }
    }
    runs
}

/// A tensor whose position `i` on each axis holds position `source(axis, i)` of `x`, or the one
/// element of `padding` (by default zero) where there is no source.
pub(super) fn resample(
    x: &Tensor,
    shape: &[usize],
    padding: Option<&Tensor>,
    source: &dyn Fn(usize, usize) -> Option<usize>,
) -> Result<Tensor> {
    let both = Tensor::comparable(&[x, padding.unwrap_or(x)])?;
    let (x, padding, width) = (&*both[0], padding.map(|_| &*both[1]), x.dtype().width());
    x.build_like(shape, |out| {
        if out.is_empty() {
            return Ok(());
        }
        let (mut input_stride, mut output_stride) = (width, width);
        let mut axes = Vec::new();
        for (axis, (&from, &to)) in x.shape().iter().zip(shape).enumerate().rev() {
            let runs = runs((0..to).map(|i| source(axis, i)));
            let whole = matches!(runs[..], [Run { start: Some(0), step: 1, len }] if len == from);
            // Trailing axes that are kept whole move as one block.
            if !(whole && axes.is_empty()) {
                axes.push(Axis { runs, input_stride, output_stride });
            }
            input_stride = input_stride.saturating_mul(from);
            output_stride *= to;
        }
        copy(out, x.as_bytes(), &axes, padding.map_or(&[0], Tensor::as_bytes));
        Ok(())
    })
}

/// `axes` lists the innermost axis first.
fn copy(mut out: &mut [u8], from: &[u8], axes: &[Axis], padding: &[u8]) {
    let Some((axis, inner)) = axes.split_last() else { return out.copy_from_slice(from) };
    let slice_at = |position: usize| &from[position * axis.input_stride..][..axis.input_stride];
    for run in &axis.runs {
        let part;
        (part, out) = out.split_at_mut(run.len * axis.output_stride);
        let Some(start) = run.start else {
            fill(part, padding);
            continue;
        };
        let source = |i: usize| start.wrapping_add_signed(i as isize * run.step);
        match (inner, run.step) {
            ([], 0) => fill(part, slice_at(start)),
            ([], 1) => part.copy_from_slice(&from[start * axis.input_stride..][..part.len()]),
            ([], _) => copy_blocks(part, from, axis.input_stride, source),
            _ => {
                for (i, slice) in part.chunks_exact_mut(axis.output_stride).enumerate() {
                    copy(slice, slice_at(source(i)), inner, padding);
                }
            }
        }
    }
}

/// The elements from `starts` on, `steps` apart, which must all lie inside `x`.
pub(crate) fn slice(x: &Tensor, shape: &[usize], starts: &[i64], steps: &[i64]) -> Result<Tensor> {
    if shape == x.shape() && steps.iter().all(|&step| step > 0) {
        return Ok(x.clone());
    }
    resample(x, shape, None, &|axis, i| Some((starts[axis] + i as i64 * steps[axis]) as usize))
}

/// Repeats `x` to fill `shape`, whose last dims are multiples of its own.
pub(crate) fn repeat(x: &Tensor, shape: &[usize]) -> Result<Tensor> {
    let dims = [&vec![1; shape.len() - x.rank()], x.shape()].concat();
    let x = x.reshape(&dims)?;
    if dims == shape {
        return Ok(x);
    }
    resample(&x, shape, None, &|axis, i| Some(i % dims[axis]))
}

/// The slices of `x` along `axis` that `indices` names, in the shape given.
pub(crate) fn take(x: &Tensor, axis: usize, indices: &Tensor, shape: &[usize]) -> Result<Tensor> {
    select(x, axis, &positions(indices, |_| x.shape()[axis])?)?.reshape(shape)
}

/// The slices of `x` at some valid positions of an axis.
pub(super) fn select(x: &Tensor, axis: usize, positions: &[usize]) -> Result<Tensor> {
    let mut shape = x.shape().to_vec();
    shape[axis] = positions.len();
    resample(x, &shape, None, &|a, i| Some(if a == axis { positions[i] } else { i }))
}
