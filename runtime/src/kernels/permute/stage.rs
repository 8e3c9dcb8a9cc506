//! A buffer in the cache where a tile is put together, so that the target is written in runs.

use std::ptr::copy_nonoverlapping;

use super::cache::stream_line;
use super::plan::{Axes, Axis, Offsets, Plan, offsets};
use crate::kernels::simd::{LINE, Level, prefetch};

/// How many runs ahead the partly written lines of the target are fetched.
const RUNS_AHEAD: usize = 4;

/// The contiguous stretches that a tile covers in the source or the target.
struct Runs {
    bytes: usize,
    starts: Offsets,
}

impl Runs {
    fn new(tile: &Plan, stride: fn(&Axis) -> usize) -> Self {
        let mut rest: Axes = tile.axes.clone();
        let mut bytes = tile.unit;
        while let Some(next) = rest.iter().position(|axis| stride(axis) == bytes) {
            bytes *= rest.remove(next).len;
        }
        Self { bytes, starts: offsets(&rest, stride) }
    }
}

/// Holds the target's runs for one tile, `pitch` bytes apart.
pub(super) struct Stage {
    /// Only the capacity is used.
    buffer: Vec<u8>,
    pitch: usize,
    writes: Runs,
    /// When streaming, an offset in each line that a tile reads.
    reads: Option<Vec<usize>>,
}

impl Stage {
    /// A stage for the tile, whose target strides are changed to point into it.
    pub fn new(tile: &mut Plan, streaming: bool) -> Self {
        let writes = Runs::new(tile, |axis| axis.to);
        // An odd number of lines spreads the runs over all the sets of the cache.
        let pitch = writes.bytes.next_multiple_of(LINE) | LINE;
        let mut size = pitch;
        for axis in tile.axes.iter_mut().filter(|axis| axis.to >= writes.bytes) {
            axis.to = size;
            size *= axis.len;
        }
        let reads = streaming.then(|| {
            let Runs { bytes, starts } = Runs::new(tile, |axis| axis.from);
            let mut lines = Vec::new();
            for start in starts {
                lines.extend((0..=bytes.div_ceil(LINE)).map(|i| start + (i * LINE).min(bytes - 1)));
            }
            lines
        });
        Self { buffer: Vec::with_capacity(size + LINE), pitch, writes, reads }
    }

    /// Where a kernel is to write the tile.
    pub fn start(&mut self) -> *mut u8 {
        let buffer = self.buffer.as_mut_ptr();
        buffer.wrapping_add(to_next_line(buffer))
    }

    /// Copies the tile to the target. When streaming, it fetches the tile at `next` meanwhile, so
    /// that memory is read and written at once.
    ///
    /// # Safety
    /// The stage must have been filled, and a tile at `to` must lie within the target.
    pub unsafe fn flush(&mut self, to: *mut u8, next: *const u8) {
        let stage = self.start();
        let Runs { bytes, ref starts } = self.writes;
        let fetch = |line| prefetch(next.wrapping_add(line), Level::Second);
        let mut upcoming = self.reads.as_deref().unwrap_or_default().iter();
        for (index, &start) in starts.iter().enumerate() {
            let (from, run) = (stage.wrapping_add(index * self.pitch), to.wrapping_add(start));
            if self.reads.is_none() {
                // SAFETY: the run lies within the stage and the target.
                unsafe { copy_nonoverlapping(from, run, bytes) };
                continue;
            }
            // Only whole lines bypass the cache. Waiting for the others would stall the stream.
            if let Some(&later) = starts.get(index + RUNS_AHEAD) {
                let edges = [to.wrapping_add(later), to.wrapping_add(later + bytes)];
                edges
                    .into_iter()
                    .filter(|&edge| to_next_line(edge) > 0)
                    .for_each(|edge| prefetch(edge, Level::Second));
            }
            let head = to_next_line(run).min(bytes);
            let lines = (bytes - head) / LINE;
            let tail = head + lines * LINE;
            // SAFETY: the head, the aligned lines and the tail make up the run.
            unsafe {
                copy_nonoverlapping(from, run, head);
                for offset in (0..lines).map(|line| head + line * LINE) {
                    upcoming.next().inspect(|&&line| fetch(line));
                    stream_line(from.add(offset), run.add(offset));
                }
                copy_nonoverlapping(from.add(tail), run.add(tail), bytes - tail);
            }
        }
        upcoming.for_each(|&line| fetch(line));
        // Streamed stores must be fenced before anything else touches their lines.
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has SSE.
        unsafe {
            std::arch::x86_64::_mm_sfence()
        };
    }
}

fn to_next_line(address: *const u8) -> usize {
    address.addr().wrapping_neg() % LINE
}
