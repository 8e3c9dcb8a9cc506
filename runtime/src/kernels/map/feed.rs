//! Reading an operand as contiguous chunks of the type that a formula computes in.

use bytemuck::Pod;
use smallvec::SmallVec;

use super::Loop;
use crate::kernels::broadcast::Broadcast;
use crate::{Element, Error, Result, Tensor};

/// The elements in a chunk: enough to repay a call, and few enough to stay in the first-level cache.
pub(super) const CHUNK: usize = 2048;
/// The longest operand that is laid out once for all the chunks that repeat it.
const MAX_PERIOD: usize = 2 * CHUNK;

pub(super) enum Feed<'a, T: 'static> {
    /// One element for each of the result's.
    Whole(&'a [T]),
    /// The same, of another type.
    Converted(&'a Tensor),
    /// A few elements again and again. `cycles` has enough of them to hold any chunk.
    Periodic { period: usize, cycles: Vec<T> },
    /// Any other broadcast.
    Spread(&'a [T], Broadcast),
    /// What another formula gives, with its operands and uniforms.
    Computed(Loop<T>, Vec<Self>, &'a [f64]),
}

pub(super) fn by_zero() -> Error {
    Error::invalid("integer division by zero")
}

/// A chunk of each feed. `buffers` has one for each.
#[inline(always)]
pub(super) fn chunks<'b, T: Element + Pod>(
    feeds: &'b [Feed<T>],
    at: usize,
    len: usize,
    buffers: &'b mut [Vec<T>],
) -> Result<SmallVec<[&'b [T]; 4]>> {
    let mut chunks = SmallVec::new();
    for (feed, buffer) in feeds.iter().zip(buffers) {
        chunks.push(feed.chunk(at, len, buffer)?);
    }
    Ok(chunks)
}

#[inline(never)]
fn compute<'b, T: Element + Pod>(
    (each, feeds, uniforms): (Loop<T>, &[Feed<T>], &[f64]),
    at: usize,
    len: usize,
    buffer: &'b mut Vec<T>,
) -> Result<&'b [T]> {
    let mut buffers: SmallVec<[Vec<T>; 4]> = feeds.iter().map(|_| Vec::new()).collect();
    buffer.reserve(len);
    let out = &mut buffer.spare_capacity_mut()[..len];
    each(out, &chunks(feeds, at, len, &mut buffers)?, uniforms).ok_or_else(by_zero)
}

impl<'a, T: Element + Pod> Feed<'a, T> {
    /// For a result of `len` elements. A tensor that has fewer must hold `T`.
    pub(super) fn new(tensor: &'a Tensor, shape: &[usize], len: usize) -> Result<Self> {
        let broadcast =
            (tensor.shape() != shape).then(|| Broadcast::new(tensor.shape(), shape)).transpose()?;
        if tensor.dtype() != T::DTYPE {
            return Ok(Self::Converted(tensor));
        }
        let elements = tensor.as_slice()?;
        let Some(broadcast) = broadcast.filter(|_| elements.len() < len) else {
            return Ok(Self::Whole(elements));
        };
        Ok(match broadcast.period() {
            Some(period @ ..=MAX_PERIOD) => {
                let longest = len.min(period - 1 + CHUNK);
                Self::Periodic { period, cycles: elements.repeat(longest.div_ceil(period)) }
            }
            _ => Self::Spread(elements, broadcast),
        })
    }

    /// `len` elements from `at` on: at most a [`CHUNK`], unless the feed is whole.
    #[inline(always)]
    fn chunk<'b>(&'b self, at: usize, len: usize, buffer: &'b mut Vec<T>) -> Result<&'b [T]> {
        match self {
            Self::Whole(elements) => Ok(&elements[at..][..len]),
            Self::Periodic { period, cycles } => Ok(&cycles[at % period..][..len]),
            Self::Computed(each, feeds, uniforms) => {
                compute((*each, feeds, uniforms), at, len, buffer)
            }
            Self::Converted(tensor) => {
                buffer.resize(len, T::default());
                tensor.read_into(at, buffer)?;
                Ok(buffer)
            }
            Self::Spread(elements, broadcast) => {
                let run = broadcast.run(at);
                if run.len >= len && !run.repeats {
                    return Ok(&elements[run.source..][..len]);
                }
                buffer.resize(len, T::default());
                broadcast.gather(elements, at, buffer);
                Ok(buffer)
            }
        }
    }
}
