//! Turns indices into checked places in a tensor, for a scatter to write.

use super::positions;
use crate::{Result, Tensor, kernels::around, tensor::zeroed};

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

    /// The slices of `shape` that the tuples along the last axis of `indices` name.
    pub(crate) fn tuples(shape: &[usize], indices: &Tensor) -> Result<Self> {
        let [count, tuple_len, _] = around(indices.shape(), indices.rank() - 1);
        let (indexed, rest) = shape.split_at(tuple_len);
        let positions = positions(indices, |n| indexed[n % tuple_len])?;
        Self::from_fn(count, rest.iter().product(), |n| {
            let tuple = positions[n * tuple_len..].iter().zip(indexed);
            tuple.fold(0, |block, (position, size)| block * size + position)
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

    /// The offset of every element, in order.
    pub(super) fn offsets(&self) -> impl Iterator<Item = usize> {
        self.blocks.iter().flat_map(|block| block * self.block_len..(block + 1) * self.block_len)
    }
}
