//! Feeding a formula's loop with contiguous chunks of one type.

use bytemuck::Pod;
use smallvec::SmallVec;

use super::{Loop, MapKernel};
use crate::kernels::broadcast::Broadcast;
use crate::kernels::parallel::for_each_block;
use crate::tensor::{convert, element_count};
use crate::{DType, Element, Error, Result, Tensor, with_element};

/// The elements in a chunk. Those of all operands fit in the first-level cache together.
const CHUNK: usize = 1024;
/// The elements that are worth handing to another thread.
const BLOCK: usize = 64 * CHUNK;

pub(super) fn run(
    kernel: &MapKernel,
    lane: DType,
    operands: &[Tensor],
    uniforms: &[f64],
    dtype: DType,
    shape: &[usize],
) -> Result<Tensor> {
    let call = Call { operands, uniforms, dtype, shape };
    let result = match lane {
        DType::F32 => kernel.f32.map(|each| call.run(each)),
        DType::F64 => kernel.f64.map(|each| call.run(each)),
        DType::U64 => kernel.u64.map(|each| call.run(each)),
        _ => kernel.i64.map(|each| call.run(each)),
    };
    result.unwrap_or_else(|| {
        Err(Error::unsupported(format!("this kernel does not compute in {lane}")))
    })
}

struct Call<'a> {
    operands: &'a [Tensor],
    uniforms: &'a [f64],
    dtype: DType,
    shape: &'a [usize],
}

impl Call<'_> {
    fn run<T: Element + Pod>(&self, each: Loop<T>) -> Result<Tensor> {
        let len = element_count(self.shape)?;
        let feeds = self.operands.iter().map(|tensor| Feed::new(tensor, T::DTYPE, self.shape, len));
        let feeds = feeds.collect::<Result<SmallVec<[_; 4]>>>()?;
        let width = self.dtype.width();
        Tensor::build_bytes(self.dtype, self.shape, |out| {
            for_each_block(out, BLOCK * width, &|start, out| {
                self.fill(each, &feeds, start / width, out)
            })
        })
    }

    /// Computes the elements from `start` on into `out`.
    fn fill<T: Element + Pod>(
        &self,
        each: Loop<T>,
        feeds: &[Feed],
        start: usize,
        out: &mut [u8],
    ) -> Result<()> {
        let width = self.dtype.width();
        let mut buffers: SmallVec<[Vec<T>; 4]> = feeds.iter().map(|_| Vec::new()).collect();
        let mut results = Vec::new();
        for (index, out) in out.chunks_mut(CHUNK * width).enumerate() {
            let (at, len) = (start + index * CHUNK, out.len() / width);
            let mut chunks = SmallVec::<[&[T]; 4]>::new();
            for (feed, buffer) in feeds.iter().zip(&mut buffers) {
                chunks.push(feed.chunk(at, len, buffer)?);
            }
            let succeeded = if self.dtype == T::DTYPE {
                each(bytemuck::cast_slice_mut(out), &chunks, self.uniforms)
            } else {
                results.resize(len, T::default());
                let succeeded = each(&mut results, &chunks, self.uniforms);
                narrow(&results, self.dtype, out)?;
                succeeded
            };
            if !succeeded {
                return Err(Error::invalid("integer division by zero"));
            }
        }
        Ok(())
    }
}

/// An operand. It has the lane's type, or else as many elements as the result.
struct Feed {
    tensor: Tensor,
    broadcast: Broadcast,
}

impl Feed {
    fn new(tensor: &Tensor, lane: DType, shape: &[usize], len: usize) -> Result<Self> {
        let broadcast = Broadcast::new(tensor.shape(), shape)?;
        if (tensor.dtype(), lane) == (DType::U64, DType::I64)
            && let Some(large) = tensor.as_slice::<u64>()?.iter().find(|&&n| n > i64::MAX as u64)
        {
            return Err(Error::invalid(format!(
                "{large} is too large to mix with signed integers"
            )));
        }
        // What is repeated is converted once.
        let tensor = if tensor.len() < len { tensor.cast(lane)? } else { tensor.clone() };
        Ok(Self { tensor, broadcast })
    }

    /// `len` elements from `at` on. `buffer` is as the call for the chunk before left it.
    fn chunk<'a, T: Element + Pod>(
        &'a self,
        at: usize,
        len: usize,
        buffer: &'a mut Vec<T>,
    ) -> Result<&'a [T]> {
        if self.tensor.dtype() != T::DTYPE {
            buffer.resize(len, T::default());
            self.tensor.read_into(at, buffer)?;
            return Ok(buffer);
        }
        let elements: &[T] = bytemuck::cast_slice(self.tensor.as_bytes());
        let run = self.broadcast.run(at);
        if let [only] = elements {
            buffer.resize(len, *only);
        } else if run.len >= len && !run.repeats {
            return Ok(&elements[run.source..][..len]);
        } else {
            buffer.resize(len, T::default());
            self.broadcast.gather(elements, at, buffer);
        }
        Ok(buffer)
    }
}

fn narrow<T: Element>(elements: &[T], dtype: DType, bytes: &mut [u8]) -> Result<()> {
    with_element!(dtype, To => {
        convert::<T, To>(elements, bytemuck::checked::cast_slice_mut(bytes));
        Ok(())
    })
}
