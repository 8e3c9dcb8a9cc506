//! Running a formula's loop over a whole result, chunk by chunk.

use std::{borrow::Cow, mem::MaybeUninit};

use bytemuck::Pod;
use smallvec::SmallVec;

use super::feed::{CHUNK, Feed, by_zero, chunks};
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
    written(dtype, shape, &mut |out| run_into(kernel, lane, operands, uniforms, dtype, shape, out))
}

/// As [`run`], on operands that are feeds already.
pub(super) fn run_fed(
    each: Loop<f32>,
    feeds: &[Feed<f32>],
    uniforms: &[f64],
    shape: &[usize],
) -> Result<Tensor> {
    let call =
        Call { operands: &[], uniforms, dtype: DType::F32, shape, len: element_count(shape)? };
    written(DType::F32, shape, &mut |out| call.run_fed(each, feeds, out))
}

type Write<'a> = dyn FnMut(&mut [MaybeUninit<u8>]) -> Result<()> + 'a;

/// A new tensor. `write` must end in [`Call::run_fed`], which writes every byte.
fn written(dtype: DType, shape: &[usize], write: &mut Write<'_>) -> Result<Tensor> {
    let count = Tensor::word_count(dtype, shape)?;
    let mut words = Words::with_capacity(count)?;
    let room = &mut words.padded.spare_capacity_mut()[..count];
    // The elements may end within the last word.
    room.iter_mut().rev().take(1).for_each(|last| _ = last.write(0));
    let out = &mut cast(room)[..shape.iter().product::<usize>() * dtype.width()];
    write(out)?;
    #[allow(unsafe_code)]
    // SAFETY: `write` succeeds only after writing all of `out`, which ends in the last word.
    unsafe {
        words.padded.set_len(words.padded.len() + count);
    }
    Ok(Tensor::from_words(dtype, shape, words))
}

/// Writes every byte of `out`, which is aligned for the result's elements and holds just those.
pub(super) fn run_into(
    kernel: &MapKernel,
    lane: DType,
    operands: &mut [Cow<Tensor>],
    uniforms: &[f64],
    dtype: DType,
    shape: &[usize],
    out: &mut [MaybeUninit<u8>],
) -> Result<()> {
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
        DType::F32 => kernel.f32.map(|each| call.run(each, out)),
        DType::F64 => kernel.f64.map(|each| call.run(each, out)),
        DType::U64 => kernel.u64.map(|each| call.run(each, out)),
        _ => kernel.i64.map(|each| call.run(each, out)),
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
    fn run<T: Element + Pod>(&self, each: Loop<T>, out: &mut [MaybeUninit<u8>]) -> Result<()> {
        let mut feeds = SmallVec::<[Feed<T>; 4]>::new();
        for tensor in self.operands {
            feeds.push(Feed::new(tensor, self.shape, self.len)?);
        }
        self.run_fed(each, &feeds, out)
    }

    fn run_fed<T: Element + Pod>(
        &self,
        each: Loop<T>,
        feeds: &[Feed<T>],
        out: &mut [MaybeUninit<u8>],
    ) -> Result<()> {
        let width = self.dtype.width();
        for_each_block(out, BLOCK * width, &|start, out| self.fill(each, feeds, start / width, out))
    }

    /// Writes every byte of `out`, with as many of the elements from `start` on as it holds.
    fn fill<T: Element + Pod>(
        &self,
        each: Loop<T>,
        feeds: &[Feed<T>],
        start: usize,
        out: &mut [MaybeUninit<u8>],
    ) -> Result<()> {
        let width = self.dtype.width();
        let mut buffers: SmallVec<[Vec<T>; 4]> = feeds.iter().map(|_| Vec::new()).collect();
        let mut results = Vec::<T>::new();
        let needs_no_buffer =
            self.dtype == T::DTYPE && feeds.iter().all(|feed| matches!(feed, Feed::Whole(_)));
        let step = if needs_no_buffer { BLOCK } else { CHUNK };
        for (index, out) in out.chunks_mut(step * width).enumerate() {
            let at = start + index * step;
            let len = step.min(self.len - at);
            let chunks = chunks(feeds, at, len, &mut buffers)?;
            if self.dtype == T::DTYPE {
                let out = &mut cast(out)[..len];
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
                narrow(written.ok_or_else(by_zero)?, self.dtype, cleared(out))?;
            }
        }
        Ok(())
    }
}

/// The same memory in other units. It must be aligned for them.
fn cast<From, To>(room: &mut [MaybeUninit<From>]) -> &mut [MaybeUninit<To>] {
    #[allow(unsafe_code)]
    // SAFETY: any bytes are a valid `MaybeUninit`.
    let (before, units, _) = unsafe { room.align_to_mut() };
    assert!(before.is_empty(), "a buffer is aligned for its elements");
    units
}

fn cleared(bytes: &mut [MaybeUninit<u8>]) -> &mut [u8] {
    bytes.fill(MaybeUninit::new(0));
    #[allow(unsafe_code)]
    // SAFETY: every byte was just written.
    unsafe {
        bytes.assume_init_mut()
    }
}

fn narrow<T: Element>(elements: &[T], dtype: DType, bytes: &mut [u8]) -> Result<()> {
    with_element!(dtype, To => {
        convert::<T, To>(elements, bytemuck::checked::cast_slice_mut(bytes));
        Ok(())
    })
}
