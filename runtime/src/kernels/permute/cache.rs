//! What the kernels assume of the processor's caches, and ask of them.

use crate::kernels::simd::LINE;

/// The sets of the first-level cache. Lines that are this many apart compete for one.
const SETS: usize = 64;
/// Half the ways of a set, which leaves room for prefetches and writes.
const WAYS: u8 = 4;

/// How many of these offsets, from the first, stay in the first-level cache together.
pub(super) fn resident(offsets: &[usize]) -> usize {
    let mut used = [0; SETS];
    let mut previous = None;
    let fits = |offset: &&usize| {
        let line = *offset / LINE;
        used[line % SETS] += u8::from(previous.replace(line) != Some(line));
        used[line % SETS] <= WAYS
    };
    offsets.iter().take_while(fits).count()
}

/// Writes an aligned line without first reading it into the cache, where the processor can.
#[inline(always)]
pub(super) unsafe fn stream_line(from: *const u8, to: *mut u8) {
    cfg_select! {
        target_arch = "x86_64" => {
            use std::arch::x86_64::{_mm_loadu_si128, _mm_stream_si128};
            for offset in [0, 16, 32, 48] {
                // SAFETY: the caller gives a line on each side, and the target's is aligned.
                unsafe { _mm_stream_si128(to.add(offset).cast(), _mm_loadu_si128(from.add(offset).cast())) };
            }
        }
        _ => {
            // SAFETY: the caller gives a line on each side.
            unsafe { std::ptr::copy_nonoverlapping(from, to, LINE) }
        }
    }
}
