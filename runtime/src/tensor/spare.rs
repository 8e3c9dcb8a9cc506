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

/// A buffer that is aligned for every element type.
pub(crate) struct Words(pub Vec<u64>);

impl Words {
    /// An empty buffer with room for `len` words.
    pub fn with_capacity(len: usize) -> Result<Self> {
        let mut words = take_spare(len).unwrap_or_default();
        words.try_reserve_exact(len).map_err(|_| out_of_memory::<u64>(len))?;
        Ok(Self(words))
    }

    pub fn zeroed(len: usize) -> Result<Self> {
        let Some(mut words) = take_spare(len) else { return zeroed(len).map(Self) };
        words.resize(len, 0);
        Ok(Self(words))
    }
}

fn take_spare(len: usize) -> Option<Vec<u64>> {
    SPARE.with_borrow_mut(|spare| {
        let spare = spare.as_mut()?;
        Some(spare.remove(spare.iter().rposition(|words| words.capacity() == len)?))
    })
}

impl AsRef<[u8]> for Words {
    fn as_ref(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }
}

impl Drop for Words {
    fn drop(&mut self) {
        if !KEPT_SIZES.contains(&self.0.capacity()) {
            return;
        }
        // A thread that is ending has no list any more.
        _ = SPARE.try_with(|spare| {
            if let Some(spare) = &mut *spare.borrow_mut() {
                spare.drain(..spare.len().saturating_sub(MAX_KEPT - 1));
                self.0.clear();
                spare.push(std::mem::take(&mut self.0));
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
            drop(Words(vec![7; LEN]));
            assert_eq!(kept(), Some(1));
            let reused = Words::zeroed(LEN).unwrap();
            assert_eq!((kept(), &reused.0), (Some(0), &vec![0; LEN]));
        });
    }

    #[test]
    fn few_buffers_are_kept_and_none_after_the_work() {
        reusing_buffers(|| {
            (0..2 * MAX_KEPT).for_each(|more| drop(Words(vec![0; LEN + more])));
            assert_eq!(kept(), Some(MAX_KEPT));
        });
        drop(Words(vec![0; LEN]));
        assert_eq!(kept(), None);
    }
}
