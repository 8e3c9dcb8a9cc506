//! Turns indices into checked places in a tensor, for a gather to read or a scatter to write.

use super::{copy_blocks, positions};
use crate::{Error, Result, Tensor, kernels::around, tensor::zeroed};

/// A sequence of equally long blocks of a tensor's elements.
#[derive(Default)]
pub(crate) struct Places {
    /// Each block's number; it starts at that many times `block_len` elements.
    pub(super) blocks: Vec<usize>,
    pub(super) block_len: usize,
}

impl Places {
    /// For each index, the element of `shape` with the same coordinates, except that the index
    /// gives the one on `axis`. On other axes, `indices` is no larger than `shape`.
    pub(crate) fn elements(shape: &[usize], indices: &Tensor, axis: usize) -> Result<Self> {
        let mut blocks = positions(indices, |_| shape[axis])?;
        let mut strides: Vec<_> = (0..shape.len()).map(|a| around(shape, a)[2]).collect();
        let axis_stride = std::mem::take(&mut strides[axis]);
        let (mut coordinates, mut offset) = (vec![0; shape.len()], 0);
        for block in &mut blocks {
            *block = offset + *block * axis_stride;
            for (a, coordinate) in coordinates.iter_mut().enumerate().rev() {
                *coordinate += 1;
                offset += strides[a];
                if *coordinate < indices.shape()[a] {
                    break;
                }
                offset -= std::mem::take(coordinate) * strides[a];
            }
        }
        Ok(Self { blocks, block_len: 1 })
    }

    /// The slices of `shape` that the tuples along the last axis of `indices` name. The first
    /// `batch_rank` axes of both are walked together.
    pub(crate) fn tuples(shape: &[usize], indices: &Tensor, batch_rank: usize) -> Result<Self> {
        let [count, tuple_len, _] = around(indices.shape(), indices.rank() - 1);
        let (indexed, rest) = shape[batch_rank..].split_at(tuple_len);
        let positions = positions(indices, |n| indexed[n % tuple_len])?;
        let per_batch: usize = indices.shape()[batch_rank..indices.rank() - 1].iter().product();
        Self::from_fn(count, rest.iter().product(), |n| {
            let tuple = positions[n * tuple_len..].iter().zip(indexed);
            tuple.fold(n / per_batch, |block, (position, size)| block * size + position)
        })
    }

    /// All of `shape`, with the first `lengths[b]` steps of each sequence `b` in reverse. One of
    /// the first two axes is time, and the other the batch.
    pub(crate) fn reversed(shape: &[usize], lengths: &[i64], time_axis: usize) -> Result<Self> {
        let steps = shape[time_axis];
        if let Some(length) = lengths.iter().find(|length| !(0..=steps as i64).contains(length)) {
            return Err(Error::invalid(format!("sequence length {length} is not in 0..={steps}")));
        }
        Self::from_fn(shape[0] * shape[1], shape[2..].iter().product(), |n| {
            let mut at = [n / shape[1], n % shape[1]];
            let length = lengths[at[1 - time_axis]] as usize;
            if at[time_axis] < length {
                at[time_axis] = length - 1 - at[time_axis];
            }
            at[0] * shape[1] + at[1]
        })
    }

    /// `len` positions of `axis`, from `starts[b]` (by default 0) on for each `b` of the first
    /// axis. With `circular`, positions past the end continue at the start.
    pub(crate) fn windows(
        shape: &[usize],
        axis: usize,
        starts: Option<&[i64]>,
        len: usize,
        circular: bool,
    ) -> Result<Self> {
        let [rows, size, block_len] = around(shape, axis);
        let fits = |start: &&i64| circular || (0..=(size - len) as i64).contains(start);
        if let Some(start) = starts.into_iter().flatten().find(|start| !fits(start)) {
            let message = format!("{len} entries at index {start} do not fit an axis of {size}");
            return Err(Error::invalid(message));
        }
        Self::from_fn(rows * len, block_len, |n| {
            let row = n / len;
            let start = starts.map_or(0, |starts| starts[row / (rows / shape[0])]);
            row * size + (start.rem_euclid(size as i64) as usize + n % len) % size
        })
    }

    fn from_fn(count: usize, block_len: usize, block: impl Fn(usize) -> usize) -> Result<Self> {
        if block_len == 0 {
            return Ok(Self::default());
        }
        let mut blocks = zeroed(count)?;
        blocks.iter_mut().enumerate().for_each(|(n, slot)| *slot = block(n));
        Ok(Self { blocks, block_len })
    }

    /// The elements of `x` at these places, in the shape given.
    pub(crate) fn gather(&self, x: &Tensor, shape: &[usize]) -> Result<Tensor> {
        x.build_like(shape, |out| {
            let size = self.block_len.saturating_mul(x.dtype().width());
            copy_blocks(out, x.as_bytes(), size, |n| self.blocks[n]);
            Ok(())
        })
    }

    /// The offset of every element, in order.
    pub(super) fn offsets(&self) -> impl Iterator<Item = usize> {
        self.blocks.iter().flat_map(|block| block * self.block_len..(block + 1) * self.block_len)
    }
}
