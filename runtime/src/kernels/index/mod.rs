//! Kernels that select, move and generate elements.
//!
//! Those that only move elements work on bytes, so one copy of each serves every element type.

mod generate;
mod pad;
mod places;
mod random;
mod resample;
mod scatter;
mod search;

pub(crate) use super::join::{concat, split};
pub(crate) use generate::filled;
pub(crate) use pad::{Border, pad};
pub(crate) use places::Places;
pub(crate) use random::Random;
pub(crate) use resample::{repeat, slice, take};
pub(crate) use scatter::{Reduction, scatter};
pub(crate) use search::{compress, nonzero, unique};

use crate::{DType, Error, Result, Tensor, tensor::zeroed};

/// The position that an index names, counting from the end if it is negative.
fn position(index: i64, size: usize) -> Result<usize> {
    let wrapped = if index < 0 { index + size as i64 } else { index };
    usize::try_from(wrapped).ok().filter(|&position| position < size).ok_or_else(|| {
        Error::invalid(format!("index {index} is out of range for an axis of size {size}"))
    })
}

/// The position of each index, given the size of the axis that the n-th index addresses.
fn positions(indices: &Tensor, size: impl Fn(usize) -> usize) -> Result<Vec<usize>> {
    let indices = indices.cast(DType::I64)?;
    let mut positions = zeroed(indices.len())?;
    for (n, (slot, &index)) in positions.iter_mut().zip(indices.as_slice()?).enumerate() {
        *slot = position(index, size(n))?;
    }
    Ok(positions)
}

/// Fills `out` with copies of `block`.
fn fill(out: &mut [u8], block: &[u8]) {
    let Some(first) = out.get_mut(..block.len()) else { return };
    first.copy_from_slice(block);
    let mut done = block.len();
    while done < out.len() {
        let more = done.min(out.len() - done);
        out.copy_within(..more, done);
        done += more;
    }
}

/// Fills `out` with blocks of `size` bytes, the n-th from block number `source(n)` of `from`.
fn copy_blocks(out: &mut [u8], from: &[u8], size: usize, source: impl Fn(usize) -> usize) {
    // Inlined with a constant size, each copy is one load and one store.
    #[inline(always)]
    fn copy(out: &mut [u8], from: &[u8], size: usize, source: impl Fn(usize) -> usize) {
        for (n, block) in out.chunks_exact_mut(size).enumerate() {
            block.copy_from_slice(&from[source(n) * size..][..size]);
        }
    }
    match size {
        0 => {}
        1 => copy(out, from, 1, source),
        2 => copy(out, from, 2, source),
        4 => copy(out, from, 4, source),
        8 => copy(out, from, 8, source),
        _ => copy(out, from, size, source),
    }
}
