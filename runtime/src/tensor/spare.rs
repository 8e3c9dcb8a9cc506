//! The buffers of tensors that kernels build, and their reuse during a run.
//!
//! An allocator returns large freed blocks to the system, and each of their pages then faults
//! again. A run frees and allocates the same few sizes over and over, so it keeps a few.

use std::cell::RefCell;

use super::storage::{out_of_memory, zeroed};
use crate::Result;

/// The sizes that are kept, in words: 64 KiB to 8 MiB. An allocator keeps smaller ones itself.
const KEPT_SIZES: std::ops::RangeInclusive<usize> = 1 << 13..=1 << 20;
const MAX_KEPT: usize = 16;
const LINE_WORDS: usize = 8;

thread_local! {
    /// Oldest first. It is `None` outside [`reusing_buffers`].
    static SPARE: RefCell<Option<Vec<Vec<u64>>>> = const { RefCell::new(None) };
}

/// Runs `work`, during which the buffers that this thread drops serve its later tensors.
pub(crate) fn reusing_buffers<R>(work: impl FnOnce() -> R) -> R {
    reusing(&mut Vec::new(), work)
}

/// Likewise, starting from the buffers that earlier work left in `kept`.
pub(crate) fn reusing<R>(kept: &mut Vec<Vec<u64>>, work: impl FnOnce() -> R) -> R {
    struct Restore<'a>(Option<Vec<Vec<u64>>>, &'a mut Vec<Vec<u64>>);
    impl Drop for Restore<'_> {
        fn drop(&mut self) {
            *self.1 = SPARE.replace(self.0.take()).unwrap_or_default();
        }
    }
    let _outer = Restore(SPARE.replace(Some(std::mem::take(kept))), kept);
    work()
}

/// A buffer that is aligned for every element type. A large one starts a cache line, so that no
/// vector straddles two.
pub(crate) struct Words {
    /// The words before `start` are padding.
    pub padded: Vec<u64>,
    start: usize,
}

impl Words {
    /// An empty buffer with room for `len` words.
    pub fn with_capacity(len: usize) -> Result<Self> {
        let room = len.saturating_add(most_padding(len));
        let mut padded = take_spare(room).unwrap_or_default();
        padded.try_reserve_exact(room).map_err(|_| out_of_memory::<u64>(len))?;
        Ok(Self::aligned(padded, most_padding(len), 0))
    }

    pub fn zeroed(len: usize) -> Result<Self> {
        let room = len.saturating_add(most_padding(len));
        let padded = take_spare(room).map_or_else(|| zeroed(room), Ok);
        Ok(Self::aligned(padded.map_err(|_| out_of_memory::<u64>(len))?, most_padding(len), len))
    }

    fn aligned(mut padded: Vec<u64>, most_padding: usize, len: usize) -> Self {
        let start = padded.as_ptr().align_offset(size_of::<[u64; LINE_WORDS]>()).min(most_padding);
        padded.resize(start + len, 0);
        Self { padded, start }
    }

    pub fn as_mut_slice(&mut self) -> &mut [u64] {
        &mut self.padded[self.start..]
    }
}

fn most_padding(len: usize) -> usize {
    if len < 64 * LINE_WORDS { 0 } else { LINE_WORDS - 1 }
}

fn take_spare(len: usize) -> Option<Vec<u64>> {
    SPARE.with_borrow_mut(|spare| {
        let spare = spare.as_mut()?;
        Some(spare.remove(spare.iter().rposition(|words| words.capacity() == len)?))
    })
}

impl AsRef<[u8]> for Words {
    fn as_ref(&self) -> &[u8] {
        bytemuck::cast_slice(&self.padded[self.start..])
    }
}

impl Drop for Words {
    fn drop(&mut self) {
        if !KEPT_SIZES.contains(&self.padded.capacity()) {
            return;
        }
        // A thread that is ending has no list any more.
        _ = SPARE.try_with(|spare| {
            if let Some(spare) = &mut *spare.borrow_mut() {
                spare.drain(..spare.len().saturating_sub(MAX_KEPT - 1));
                self.padded.clear();
                spare.push(std::mem::take(&mut self.padded));
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEN: usize = *KEPT_SIZES.start();

    fn kept() -> Option<usize> {
        SPARE.with_borrow(|spare| spare.as_ref().map(Vec::len))
    }

    #[test]
    fn a_reused_buffer_holds_zeros_again() {
        reusing_buffers(|| {
            Words::zeroed(LEN).unwrap().as_mut_slice().fill(7);
            assert_eq!(kept(), Some(1));
            let mut reused = Words::zeroed(LEN).unwrap();
            assert_eq!((kept(), &*reused.as_mut_slice()), (Some(0), &[0; LEN][..]));
            assert_eq!(reused.as_ref().as_ptr().addr() % 64, 0);
        });
    }

    #[test]
    fn few_buffers_are_kept_and_none_after_the_work() {
        reusing_buffers(|| {
            (0..2 * MAX_KEPT).for_each(|more| drop(Words::zeroed(LEN + more)));
            assert_eq!(kept(), Some(MAX_KEPT));
        });
        drop(Words::zeroed(LEN));
        assert_eq!(kept(), None);
    }
}
