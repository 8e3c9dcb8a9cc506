//! Sharing out the filling of a buffer among threads.

use crate::Result;

/// Fills a block, given where it starts.
type Fill<'a, T> = dyn Fn(usize, &mut [T]) -> Result<()> + Sync + 'a;

/// Calls `fill` on each run of `block` elements of `out`, on several threads if there are several.
pub(crate) fn for_each_block<T: Send>(out: &mut [T], block: usize, fill: &Fill<T>) -> Result<()> {
    let block = block.max(1);
    #[cfg(feature = "parallel")]
    if out.len() > block && thread_count() > 1 {
        use rayon::prelude::*;
        let blocks = out.par_chunks_mut(block).enumerate();
        return blocks.try_for_each(|(index, out)| fill(index * block, out));
    }
    out.chunks_mut(block).enumerate().try_for_each(|(index, out)| fill(index * block, out))
}

/// Does the work for each item, on several threads if there are several.
#[cfg(feature = "onnx")]
pub(crate) fn for_each<T: Send>(
    items: Vec<T>,
    work: &(dyn Fn(T) -> Result<()> + Sync),
) -> Result<()> {
    #[cfg(feature = "parallel")]
    if items.len() > 1 && thread_count() > 1 {
        use rayon::prelude::*;
        return items.into_par_iter().try_for_each(work);
    }
    items.into_iter().try_for_each(work)
}

/// Does the work on one of the threads that kernels share, if there are several.
pub(crate) fn in_pool<R: Send>(work: impl FnOnce() -> R + Send) -> R {
    #[cfg(feature = "parallel")]
    if thread_count() > 1 {
        return rayon::scope(|_| work());
    }
    work()
}

#[cfg(any(feature = "parallel", feature = "onnx"))]
pub(crate) fn thread_count() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    1
}
