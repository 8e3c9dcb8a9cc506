//! Feeding a formula's loop with contiguous chunks of one type.

use std::mem::MaybeUninit;

use bytemuck::Pod;
use smallvec::SmallVec;

use super::{Loop, MapKernel};
use crate::kernels::broadcast::Broadcast;
use crate::kernels::parallel::for_each_block;
use crate::tensor::{Words, convert, element_count};
use crate::{DType, Element, Error, Result, Tensor, with_element};

/// The elements in a chunk. Those of all operands fit in the first-level cache together.
const CHUNK: usize = 1024;
/// The elements that are worth handing to another thread.
const BLOCK: usize = 64 * CHUNK;
/// The longest operand that is laid out once for all the chunks that repeat it.
const MAX_PERIOD: usize = 4 * CHUNK;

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
        let count = Tensor::word_count(self.dtype, self.shape)?;
        let per_word = 8 / self.dtype.width();
        let mut words = Words::with_capacity(count)?;
        let room = &mut words.0.spare_capacity_mut()[..count];
        for_each_block(room, BLOCK / per_word, &|start, out| {
            self.fill(each, &feeds, start * per_word..len, out)
        })?;
        #[allow(unsafe_code)]
        // SAFETY: the blocks cover `count` words, and `fill` succeeds only after writing all of its own.
        unsafe {
            words.0.set_len(count);
        }
        Ok(Tensor::from_words(self.dtype, self.shape, words))
    }

    /// Writes every word of `out`, with as many of the elements at `places` as it holds.
    fn fill<T: Element + Pod>(
        &self,
        each: Loop<T>,
        feeds: &[Feed],
        places: std::ops::Range<usize>,
        out: &mut [MaybeUninit<u64>],
    ) -> Result<()> {
        let width = self.dtype.width();
        let mut buffers: SmallVec<[Vec<T>; 4]> = feeds.iter().map(|_| Vec::new()).collect();
        let mut results = Vec::<T>::new();
        for (index, out) in out.chunks_mut(CHUNK * width / 8).enumerate() {
            let at = places.start + index * CHUNK;
            let len = CHUNK.min(places.end - at);
            let mut chunks = SmallVec::<[&[T]; 4]>::new();
            for (feed, buffer) in feeds.iter().zip(&mut buffers) {
                chunks.push(feed.chunk(at, len, buffer)?);
            }
            let by_zero = || Error::invalid("integer division by zero");
            if self.dtype == T::DTYPE {
                let out = lanes(out, len);
                let start = out.as_ptr().cast();
                let written = each(out, &chunks, self.uniforms).ok_or_else(by_zero)?;
                assert!(
                    written.as_ptr() == start && written.len() == len,
                    "a loop fills its chunk"
                );
            } else {
                results.reserve(len);
                let written =
                    each(&mut results.spare_capacity_mut()[..len], &chunks, self.uniforms);
                let out = &mut bytemuck::cast_slice_mut(cleared(out))[..len * width];
                narrow(written.ok_or_else(by_zero)?, self.dtype, out)?;
            }
        }
        Ok(())
    }
}

/// The `len` elements that end in the last of the words. What is left of that word is cleared.
fn lanes<T: Element + Pod>(words: &mut [MaybeUninit<u64>], len: usize) -> &mut [MaybeUninit<T>] {
    if !(len * size_of::<T>()).is_multiple_of(8) {
        cleared(&mut words[len * size_of::<T>() / 8..]);
    }
    #[allow(unsafe_code)]
    // SAFETY: any bytes are a valid `MaybeUninit`. Words are aligned for every element type.
    let (_, lanes, _) = unsafe { words.align_to_mut() };
    &mut lanes[..len]
}

fn cleared(words: &mut [MaybeUninit<u64>]) -> &mut [u64] {
    words.fill(MaybeUninit::new(0));
    #[allow(unsafe_code)]
    // SAFETY: every word was just written.
    unsafe {
        words.assume_init_mut()
    }
}

/// An operand. It has the lane's type, or else as many elements as the result.
struct Feed {
    tensor: Tensor,
    broadcast: Broadcast,
    /// The elements of the result.
    len: usize,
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
        Ok(Self { tensor, broadcast, len })
    }

    /// `len` elements from `at` on. `buffer` is as the call for the chunk before left it.
    #[inline]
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
        if elements.len() == self.len {
            return Ok(&elements[at..][..len]);
        }
        if let Some(period) = self.broadcast.period().filter(|&period| period <= MAX_PERIOD) {
            // The first chunk is the longest, so this holds every later one at some offset.
            if buffer.is_empty() {
                buffer.resize(period - 1 + len, T::default());
                self.broadcast.gather(elements, 0, buffer);
            }
            return Ok(&buffer[at % period..][..len]);
        }
        let run = self.broadcast.run(at);
        if run.len >= len && !run.repeats {
            return Ok(&elements[run.source..][..len]);
        }
        buffer.resize(len, T::default());
        self.broadcast.gather(elements, at, buffer);
        Ok(buffer)
    }
}

fn narrow<T: Element>(elements: &[T], dtype: DType, bytes: &mut [u8]) -> Result<()> {
    with_element!(dtype, To => {
        convert::<T, To>(elements, bytemuck::checked::cast_slice_mut(bytes));
        Ok(())
    })
}
