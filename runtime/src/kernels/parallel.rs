//! Sharing out the filling of a buffer among threads.

use crate::Result;

/// Fills a block, given where it starts.
type Fill<'a, T> = dyn Fn(usize, &mut [T]) -> Result<()> + Sync + 'a;

/// Calls `fill` on each run of `block` elements of `out`, on several threads if there are several.
pub(crate) fn for_each_block<T: Send>(out: &mut [T], block: usize, fill: &Fill<T>) -> Result<()> {
    let block = block.max(1);
    #[cfg(feature = "parallel")]
    if out.len() > block && rayon::current_num_threads() > 1 {
        use rayon::prelude::*;
        let blocks = out.par_chunks_mut(block).enumerate();
        return blocks.try_for_each(|(index, out)| fill(index * block, out));
    }
    out.chunks_mut(block).enumerate().try_for_each(|(index, out)| fill(index * block, out))
}
