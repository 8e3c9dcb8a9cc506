//! Running a plan, tile by tile.

use super::dispatch::Path;
use super::plan::Plan;
use super::stage::Stage;
use super::tile::{Origins, Tile, crop, extents};

/// From this size a tensor is taken not to fit the cache.
const STREAMING_BYTES: usize = 8 << 20;
/// The least work that repays waking another thread, as `--threads` of the layout benchmark shows.
#[cfg(feature = "parallel")]
const THREAD_BYTES: usize = 1536 << 10;
/// A tile fits the second-level cache, and its runs are long enough for main memory.
const TILE_BYTES: usize = 128 << 10;

/// How a plan is run. Every strategy gives the same result.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strategy {
    pub path: Path,
    pub tile_bytes: usize,
    /// Whether the target is written past the cache.
    pub streaming: bool,
    /// How many times the work is halved between threads.
    #[cfg(feature = "parallel")]
    pub splits: u32,
}

impl Strategy {
    pub fn for_size(bytes: usize) -> Self {
        Self {
            path: Path::best(),
            tile_bytes: TILE_BYTES,
            streaming: bytes >= STREAMING_BYTES,
            #[cfg(feature = "parallel")]
            splits: match bytes / THREAD_BYTES {
                0 | 1 => 0,
                // With a few parts to a thread, one that is held up delays little.
                parts => parts.min(4 * rayon::current_num_threads() - 3).ilog2(),
            },
        }
    }
}

/// Moves the bytes of `source` to their places in `target`. Both have the size of the plan.
pub(super) fn run(plan: &Plan, strategy: Strategy, source: &[u8], target: &mut [u8]) {
    if plan.is_identity() {
        return target.copy_from_slice(source);
    }
    assert!(source.len() == plan.bytes() && target.len() == plan.bytes());
    // SAFETY: the plan of a whole tensor visits exactly the bytes of both buffers.
    unsafe { in_parts(plan, strategy, Buffers(source.as_ptr(), target.as_mut_ptr())) }
}

/// Where a plan starts in the source and the target.
#[derive(Clone, Copy)]
struct Buffers(*const u8, *mut u8);

// SAFETY: the source is only read, and each thread writes the units of its own part.
unsafe impl Sync for Buffers {}

impl Buffers {
    fn at(self, (from, to): (usize, usize)) -> Self {
        Self(self.0.wrapping_add(from), self.1.wrapping_add(to))
    }
}

/// Every unit of the plan must lie within the buffers, and no one else may use those of the target.
unsafe fn in_parts(plan: &Plan, strategy: Strategy, buffers: Buffers) {
    #[cfg(feature = "parallel")]
    if strategy.splits > 0
        && let Some((first, second, origin)) = plan.halve()
    {
        let strategy = Strategy { splits: strategy.splits - 1, ..strategy };
        // SAFETY: the halves share no unit, and together they are the plan.
        let half = |plan, origin| unsafe { in_parts(plan, strategy, buffers.at(origin)) };
        rayon::join(|| half(&first, (0, 0)), || half(&second, origin));
        return;
    }
    // SAFETY: the same contract.
    unsafe { in_tiles(plan, strategy, buffers) }
}

/// As [`in_parts`], on one thread.
unsafe fn in_tiles(plan: &Plan, strategy: Strategy, buffers: Buffers) {
    let Strategy { path, tile_bytes, streaming, .. } = strategy;
    let mut sizes = extents(plan, tile_bytes);
    let mut tile = Tile::new(&crop(plan, &sizes));
    let mut stage = None;
    let worth_staging = if streaming { plan.unit <= tile_bytes } else { tile.has_conflicts() };
    if worth_staging {
        if !streaming {
            // A stage that only avoids conflicts is best kept in the first-level cache.
            sizes = extents(plan, tile_bytes / 4);
        }
        let mut part = crop(plan, &sizes);
        stage = Some(Stage::new(&mut part, streaming));
        tile = Tile::new(&part);
    }
    let kernel = path.kernel(&tile, stage.is_some(), streaming);
    let mut tiles = Origins::new(plan, &sizes).map(|origin| buffers.at(origin)).peekable();
    while let Some(Buffers(from, to)) = tiles.next() {
        // SAFETY: each tile lies within the plan, and the stage was made to hold one.
        unsafe {
            match &mut stage {
                None => kernel(&tile, from, to),
                Some(stage) => {
                    kernel(&tile, from, stage.start());
                    stage.flush(to, tiles.peek().map_or(from, |next| next.0));
                }
            }
        }
    }
}
