//! Reading an operand as contiguous chunks of the type that a formula computes in.

use bytemuck::Pod;

use crate::kernels::broadcast::Broadcast;
use crate::{Element, Result, Tensor};

/// The elements in a chunk: enough to repay a call, and few enough to stay in the first-level cache.
pub(super) const CHUNK: usize = 2048;
/// The longest operand that is laid out once for all the chunks that repeat it.
const MAX_PERIOD: usize = 2 * CHUNK;

pub(super) enum Feed<'a, T> {
    /// One element for each of the result's.
    Whole(&'a [T]),
    /// The same, of another type.
    Converted(&'a Tensor),
    /// A few elements again and again. `cycles` has enough of them to hold any chunk.
    Periodic { period: usize, cycles: Vec<T> },
    /// Any other broadcast.
    Spread(&'a [T], Broadcast),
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
    pub(super) fn chunk<'b>(
        &'b self,
        at: usize,
        len: usize,
        buffer: &'b mut Vec<T>,
    ) -> Result<&'b [T]> {
        match self {
            Self::Whole(elements) => Ok(&elements[at..][..len]),
            Self::Periodic { period, cycles } => Ok(&cycles[at % period..][..len]),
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
