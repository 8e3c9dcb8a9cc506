//! Pooling. Sums and maxima are separable, so a window is reduced one axis at a time.

use super::{
    float::{Float, build, elements, scratch, with_float},
    window::{Axis, Window},
};
use crate::{Element, Result, Tensor, kernels::around};

/// Reduces the windows over `[n, c, ..]`, merging elements in row-major order. A window that
/// holds only padding gives `empty`.
fn reduce<T: Element>(
    x: &Tensor,
    window: &Window,
    empty: T,
    merge: impl Fn(T, T) -> T,
) -> Result<Tensor> {
    let mut x = x.clone();
    for (index, axis) in window.axes.iter().enumerate().rev() {
        let mut shape = x.shape().to_vec();
        shape[2 + index] = axis.places;
        let [_, _, inner] = around(&shape, 2 + index);
        x = build(T::DTYPE, &shape, |out| {
            reduce_axis(out, &elements(&x)?, axis, inner, empty, &merge)
        })?;
    }
    Ok(x)
}

fn reduce_axis<T: Element>(
    out: &mut [T],
    x: &[T],
    axis: &Axis,
    inner: usize,
    empty: T,
    merge: impl Fn(T, T) -> T,
) -> Result<()> {
    let mut reads = scratch::<[usize; 2]>(&[axis.places])?;
    for (place, read) in reads.iter_mut().enumerate() {
        let taps = axis.taps_inside(place);
        *read = [axis.position(place, taps.start) as usize, taps.len()];
    }
    for (block, out) in out.chunks_mut(axis.places * inner).enumerate() {
        let x = &x[block * axis.size * inner..][..axis.size * inner];
        for (out, &[first, count]) in out.chunks_exact_mut(inner).zip(&reads) {
            let others = (1..count).map(|tap| first + tap * axis.dilation);
            if count == 0 {
                out.fill(empty);
            } else if inner == 1 {
                out[0] = others.fold(x[first], |merged, at| merge(merged, x[at]));
            } else {
                out.copy_from_slice(&x[first * inner..][..inner]);
                for at in others {
                    out.iter_mut().zip(&x[at * inner..]).for_each(|(to, &x)| *to = merge(*to, x));
                }
            }
        }
    }
    Ok(())
}

/// The greatest element of each window. NaN counts only where there is nothing else.
pub(crate) fn max_pool(x: &Tensor, window: &Window) -> Result<Tensor> {
    with_float!(x.dtype(), T => reduce(x, window, T::NEG_INFINITY, T::max))?.cast(x.dtype())
}

/// The mean of each window, in which the taps outside `x` count as zeros or not at all.
pub(crate) fn average_pool(x: &Tensor, window: &Window, counts_padding: bool) -> Result<Tensor> {
    let count = |mut place: usize| {
        let mut count = 1.0;
        for axis in window.axes.iter().rev() {
            let inside = axis.taps_inside(place % axis.places).len();
            count *= if counts_padding { axis.taps } else { inside } as f64;
            place /= axis.places;
        }
        count
    };
    with_float!(x.dtype(), T => {
        let sums = reduce(x, window, T::ZERO, |a, b| a + b)?;
        build::<T>(x.dtype(), sums.shape(), |out| {
            let mut counts = scratch::<T>(&[window.places()])?;
            counts.iter_mut().enumerate().for_each(|(place, to)| *to = T::from_f64(count(place)));
            let means = sums.as_slice::<T>()?.iter().zip(counts.iter().cycle());
            out.iter_mut().zip(means).for_each(|(out, (sum, count))| *out = sum / count);
            Ok(())
        })
    })
}
