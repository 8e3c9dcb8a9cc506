//! Running a formula's loop over a whole result, chunk by chunk.

use std::{borrow::Cow, mem::MaybeUninit};

use bytemuck::Pod;
use smallvec::SmallVec;

use super::feed::{CHUNK, Feed};
use super::{Loop, MapKernel};
use crate::kernels::parallel::for_each_block;
use crate::tensor::{Words, convert, element_count};
use crate::{DType, Element, Error, Result, Tensor, with_element};

/// The elements that are worth handing to another thread.
const BLOCK: usize = 32 * CHUNK;

pub(super) fn run(
    kernel: &MapKernel,
    lane: DType,
    operands: &mut [Cow<Tensor>],
    uniforms: &[f64],
    dtype: DType,
    shape: &[usize],
) -> Result<Tensor> {
    let len = element_count(shape)?;
    for tensor in operands.iter_mut().filter(|tensor| tensor.dtype() != lane) {
        if (tensor.dtype(), lane) == (DType::U64, DType::I64)
            && let Some(large) = tensor.as_slice::<u64>()?.iter().find(|&&n| n > i64::MAX as u64)
        {
            return Err(Error::invalid(format!(
                "{large} is too large to mix with signed integers"
            )));
        }
        // What is repeated is converted once.
        if tensor.len() < len {
            *tensor = Cow::Owned(tensor.cast(lane)?);
        }
    }
    let call = Call { operands, uniforms, dtype, shape, len };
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
    operands: &'a [Cow<'a, Tensor>],
    uniforms: &'a [f64],
    dtype: DType,
    shape: &'a [usize],
    len: usize,
}

impl Call<'_> {
    fn run<T: Element + Pod>(&self, each: Loop<T>) -> Result<Tensor> {
        let mut feeds = SmallVec::<[Feed<T>; 4]>::new();
        for tensor in self.operands {
            feeds.push(Feed::new(tensor, self.shape, self.len)?);
        }
        let count = Tensor::word_count(self.dtype, self.shape)?;
        let per_word = 8 / self.dtype.width();
        let mut words = Words::with_capacity(count)?;
        let room = &mut words.0.spare_capacity_mut()[..count];
        for_each_block(room, BLOCK / per_word, &|start, out| {
            self.fill(each, &feeds, start * per_word, out)
        })?;
        #[allow(unsafe_code)]
        // SAFETY: the blocks cover `count` words, and `fill` succeeds only after writing all of its own.
        unsafe {
            words.0.set_len(count);
        }
        Ok(Tensor::from_words(self.dtype, self.shape, words))
    }

    /// Writes every word of `out`, with as many of the elements from `start` on as it holds.
    fn fill<T: Element + Pod>(
        &self,
        each: Loop<T>,
        feeds: &[Feed<T>],
        start: usize,
        out: &mut [MaybeUninit<u64>],
    ) -> Result<()> {
        let width = self.dtype.width();
        let mut buffers: SmallVec<[Vec<T>; 4]> = feeds.iter().map(|_| Vec::new()).collect();
        let mut results = Vec::<T>::new();
        let needs_no_buffer =
            self.dtype == T::DTYPE && feeds.iter().all(|feed| matches!(feed, Feed::Whole(_)));
        let step = if needs_no_buffer { BLOCK } else { CHUNK };
        for (index, out) in out.chunks_mut(step * width / 8).enumerate() {
            let at = start + index * step;
            let len = step.min(self.len - at);
            let mut chunks = SmallVec::<[&[T]; 4]>::new();
            for (feed, buffer) in feeds.iter().zip(&mut buffers) {
                chunks.push(feed.chunk(at, len, buffer)?);
            }
            let by_zero = || Error::invalid("integer division by zero");
            if self.dtype == T::DTYPE {
                let out = lanes(out, len);
                let first = out.as_ptr().cast();
                let written = each(out, &chunks, self.uniforms).ok_or_else(by_zero)?;
                assert!(
                    written.as_ptr() == first && written.len() == len,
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

fn narrow<T: Element>(elements: &[T], dtype: DType, bytes: &mut [u8]) -> Result<()> {
    with_element!(dtype, To => {
        convert::<T, To>(elements, bytemuck::checked::cast_slice_mut(bytes));
        Ok(())
    })
}
