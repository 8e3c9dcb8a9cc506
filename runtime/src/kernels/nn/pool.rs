//! Pooling. Sums and maxima are separable, so a window is reduced one axis at a time.

use super::{
    float::{Float, build, checked_index, elements, scratch, sum_of, with_float},
    window::{Axis, Window},
};
use crate::{DType, Element, Result, Tensor, kernels::around};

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

/// Where in all of `x` the first greatest element of each window is, or -1. With `column_major`
/// the spatial axes are numbered in reverse.
pub(crate) fn max_pool_indices(x: &Tensor, window: &Window, column_major: bool) -> Result<Tensor> {
    let values = &*elements::<f64>(x)?;
    let indices = build::<i64>(DType::I64, x.shape(), |out| {
        out.iter_mut().zip(0..).for_each(|(out, index)| *out = index);
        Ok(())
    })?;
    let rank = |index: i64| values.get(index as usize).map(|&x| (!x.is_nan()).then_some(x));
    let best = reduce(&indices, window, -1_i64, |a, b| if rank(b) > rank(a) { b } else { a })?;
    if !column_major {
        return Ok(best);
    }
    build::<i64>(DType::I64, best.shape(), |out| {
        out.copy_from_slice(best.as_slice()?);
        for index in out.iter_mut().filter(|index| **index >= 0) {
            let (mut rest, mut reversed) = (*index as usize, 0);
            for axis in window.axes.iter().rev() {
                (rest, reversed) = (rest / axis.size, reversed * axis.size + rest % axis.size);
            }
            *index = (rest * window.positions() + reversed) as i64;
        }
        Ok(())
    })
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

fn mapped(x: &Tensor, dtype: DType, map: &dyn Fn(f64) -> f64) -> Result<Tensor> {
    build::<f64>(dtype, x.shape(), |out| {
        out.iter_mut().zip(elements(x)?.iter()).for_each(|(out, &x)| *out = map(x));
        Ok(())
    })
}

/// The `p`-norm of each window.
pub(crate) fn lp_pool(x: &Tensor, window: &Window, p: f64) -> Result<Tensor> {
    let powers = mapped(x, DType::F64, &|x| x.abs().powf(p))?;
    mapped(&reduce(&powers, window, 0.0_f64, |a, b| a + b)?, x.dtype(), &|sum| sum.powf(p.recip()))
}

/// What a whole plane is reduced to.
#[derive(Clone, Copy)]
pub(crate) enum Summary {
    Max,
    Mean,
    Norm(f64),
}

/// Reduces each plane of `[n, c, ..]` to one element.
pub(crate) fn global_pool(x: &Tensor, summary: Summary, shape: &[usize]) -> Result<Tensor> {
    let len: usize = x.shape()[2..].iter().product();
    with_float!(x.dtype(), T => build::<f64>(x.dtype(), shape, |out| {
        let x = &*elements::<T>(x)?;
        for (index, out) in out.iter_mut().enumerate() {
            let plane = &x[index * len..][..len];
            *out = match summary {
                Summary::Max => plane.iter().copied().reduce(T::max).unwrap_or(T::NEG_INFINITY).to_f64(),
                Summary::Mean => sum_of(plane, |x| x) / len as f64,
                Summary::Norm(p) => sum_of(plane, |x| x.abs().powf(p)).powf(p.recip()),
            };
        }
        Ok(())
    }))
}

/// Puts each element of `x` at its flat index in a tensor of zeros.
pub(crate) fn max_unpool(x: &Tensor, indices: &Tensor, shape: &[usize]) -> Result<Tensor> {
    let width = x.dtype().width();
    Tensor::build_bytes(x.dtype(), shape, |out| {
        for (element, &index) in x.as_bytes().chunks(width).zip(indices.as_slice()?) {
            let at = checked_index(index, out.len() / width, "index")?;
            out[at * width..][..width].copy_from_slice(element);
        }
        Ok(())
    })
}
