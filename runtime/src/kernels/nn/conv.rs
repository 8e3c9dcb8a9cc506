//! Convolutions, as matrix products with unfolded windows.

use super::{
    float::{Float, build, elements, optional, scratch, with_float},
    window::{Run, Window, tiles},
};
use crate::{
    Result, Tensor,
    kernels::{
        math::{Matrix, matmul, matmul_lines},
        parallel::for_each_block,
    },
};

/// The elements of a depthwise convolution that are worth handing to another thread.
const DEPTHWISE_BLOCK: usize = 1 << 14;

/// How many places to unfold at once, when each takes `depth` elements.
pub(super) fn tile_len(depth: usize, places: usize) -> usize {
    const BUDGET: usize = 1 << 18;
    const NARROWEST: usize = 256;
    let most = (BUDGET / depth.max(1)).max(NARROWEST);
    places.div_ceil(places.div_ceil(most).max(1)).max(1)
}

/// Starts each plane of a result at the bias of its channel.
pub(super) fn fill_bias<T: Float>(
    out: &mut [T],
    plane: usize,
    bias: Option<&Tensor>,
) -> Result<()> {
    if let Some(bias) = optional::<T>(bias)? {
        out.chunks_mut(plane).zip(bias.iter().cycle()).for_each(|(out, &bias)| out.fill(bias));
    }
    Ok(())
}

/// Correlates `x` of shape `[n, c, ..]` with filters `w` of shape `[m, c / groups, ..]`.
pub(crate) fn conv(
    x: &Tensor,
    w: &Tensor,
    bias: Option<&Tensor>,
    groups: usize,
    window: &Window,
    shape: &[usize],
) -> Result<Tensor> {
    with_float!(x.dtype(), T => build::<T>(x.dtype(), shape, |out| {
        fill_bias(out, window.places(), bias)?;
        if x.is_empty() {
            return Ok(());
        }
        let channels = [w.shape()[1], w.shape()[0] / groups];
        correlate(out, &elements(x)?, &elements(w)?, channels, window)
    }))
}

/// Adds the products to `out`. A group has `inputs` channels in `x` and `outputs` in `out`.
fn correlate<T: Float>(
    out: &mut [T],
    x: &[T],
    w: &[T],
    [inputs, outputs]: [usize; 2],
    window: &Window,
) -> Result<()> {
    let (positions, places, taps) = (window.positions(), window.places(), window.taps());
    let (depth, step) = (inputs * taps, window.step());
    let runs = if window.is_pointwise() { Vec::new() } else { window.runs(0..places) };
    let group = |index: usize| {
        let filters = &w[index * outputs * depth % w.len()..];
        (&x[index * inputs * positions..][..inputs * positions], filters)
    };
    // This way skips the padding, which only a finite weight turns into 0.
    let is_finite = |weight: &T| weight.to_f64().is_finite();
    if inputs == 1 && outputs == 1 && !window.is_pointwise() && w.iter().all(is_finite) {
        return for_each_block(out, DEPTHWISE_BLOCK.next_multiple_of(places), &|start, out| {
            for (out, (x, w)) in out.chunks_mut(places).zip((start / places..).map(group)) {
                for run in &runs {
                    let weight = w[run.tap];
                    read(&mut out[run.place..], x, run, step, |to, x| *to += weight * x);
                }
            }
            Ok(())
        });
    }
    let first_of = |tap| runs.partition_point(|run| run.tap < tap);
    let readings: Vec<_> =
        (0..taps).map(|tap| Reading::new(&runs[first_of(tap)..first_of(tap + 1)], step)).collect();
    for (out, (x, w)) in out.chunks_mut(outputs * places).zip((0..).map(group)) {
        let filters = Matrix::new(w, outputs, depth);
        if window.is_pointwise() {
            matmul(out, places, filters, Matrix::new(x, depth, places), T::ONE, T::ONE)?;
            continue;
        }
        matmul_lines(out, filters, places, &|row, first, line| {
            readings[row % taps].unfold(line, first, &x[row / taps * positions..]);
        })?;
    }
    Ok(())
}

/// What one tap reads of a plane.
struct Reading {
    runs: Vec<Run>,
    /// The places within those runs at which it reads padding after all.
    holes: Vec<usize>,
    step: usize,
}

impl Reading {
    /// Where the result is as wide as the input, the runs of all rows join into one long copy.
    fn new(runs: &[Run], step: usize) -> Self {
        const WIDEST_HOLE: usize = 4;
        let (mut joined, mut holes) = (Vec::<Run>::new(), Vec::new());
        for run in runs {
            match joined.last_mut() {
                Some(last)
                    if run.place - last.place <= last.len + WIDEST_HOLE
                        && run.position == last.position + (run.place - last.place) * step =>
                {
                    holes.extend(last.place + last.len..run.place);
                    last.len = run.place + run.len - last.place;
                }
                _ => joined.push(Run { ..*run }),
            }
        }
        Self { runs: joined, holes, step }
    }

    /// Writes what is read at the places from `first` on.
    fn unfold<T: Float>(&self, line: &mut [T], first: usize, plane: &[T]) {
        let Self { runs, holes, step } = self;
        let (end, mut written) = (first + line.len(), 0);
        let runs = &runs[runs.partition_point(|run| run.place + run.len <= first)..];
        for run in runs.iter().take_while(|run| run.place < end) {
            let place = run.place.max(first);
            let position = run.position + (place - run.place) * step;
            let part = Run { place, position, len: end.min(run.place + run.len) - place, ..*run };
            clear(&mut line[written..place - first]);
            read(&mut line[place - first..], plane, &part, *step, |to, x| *to = x);
            written = place - first + part.len;
        }
        clear(&mut line[written..]);
        let holes = &holes[holes.partition_point(|&hole| hole < first)..];
        holes.iter().take_while(|&&hole| hole < end).for_each(|hole| line[hole - first] = T::ZERO);
    }
}

/// Most gaps are too short to repay the call that `fill` makes.
#[inline]
fn clear<T: Float>(gap: &mut [T]) {
    match gap {
        [] => {}
        [only] => *only = T::ZERO,
        _ => gap.fill(T::ZERO),
    }
}

/// Merges the elements that a run reads from a plane into the start of `to`.
#[inline]
fn read<T: Copy>(to: &mut [T], plane: &[T], run: &Run, step: usize, merge: impl Fn(&mut T, T)) {
    let (to, from) = (to[..run.len].iter_mut(), &plane[run.position..]);
    if step == 1 {
        to.zip(from).for_each(|(to, &x)| merge(to, x));
    } else if step == 2 {
        // The last element may have no partner.
        let (pairs, last) = from[..from.len().min(2 * run.len)].as_chunks::<2>();
        let (paired, rest) = to.into_slice().split_at_mut(pairs.len());
        paired.iter_mut().zip(pairs).for_each(|(to, &[x, _])| merge(to, x));
        rest.iter_mut().zip(last).for_each(|(to, &x)| merge(to, x));
    } else {
        to.zip(from.iter().step_by(step)).for_each(|(to, &x)| merge(to, x));
    }
}

/// Adds a row for each tap, `width` long, to the positions of a plane that the taps read.
#[inline]
fn fold<T: Copy>(
    plane: &mut [T],
    (rows, width): (&[T], usize),
    runs: &[Run],
    step: usize,
    add: impl Fn(T, T) -> T,
) {
    for run in runs {
        let from = &rows[run.tap * width + run.place..][..run.len];
        let to = plane[run.position..].iter_mut().step_by(step);
        to.zip(from).for_each(|(to, &x)| *to = add(*to, x));
    }
}

/// The transpose of [`conv`], for filters `w` of shape `[c, m / groups, ..]`. The window slides
/// over the result, and has a place for each position of `x`.
pub(crate) fn conv_transpose(
    x: &Tensor,
    w: &Tensor,
    bias: Option<&Tensor>,
    groups: usize,
    window: &Window,
    shape: &[usize],
) -> Result<Tensor> {
    with_float!(x.dtype(), T => build::<T>(x.dtype(), shape, |out| {
        fill_bias(out, window.positions(), bias)?;
        if x.is_empty() {
            return Ok(());
        }
        let channels = [w.shape()[0] / groups, w.shape()[1]];
        spread(out, &elements(x)?, &elements(w)?, channels, window)
    }))
}

fn spread<T: Float>(
    out: &mut [T],
    x: &[T],
    w: &[T],
    [inputs, outputs]: [usize; 2],
    window: &Window,
) -> Result<()> {
    let (positions, places, taps) = (window.positions(), window.places(), window.taps());
    let depth = outputs * taps;
    for tile in tiles(places, tile_len(depth, places)) {
        let (runs, width) = (window.runs(tile.clone()), tile.len());
        let mut columns = scratch::<T>(&[depth, width])?;
        let groups = x.chunks(inputs * places).zip(w.chunks(inputs * depth).cycle());
        for (out, (x, w)) in out.chunks_mut(outputs * positions).zip(groups) {
            let filters = Matrix::new(w, inputs, depth).transposed();
            let x = Matrix::strided(&x[tile.start..], [inputs, width], [places, 1]);
            matmul(&mut columns, width, filters, x, T::ONE, T::ZERO)?;
            for (plane, rows) in out.chunks_mut(positions).zip(columns.chunks(taps * width)) {
                fold(plane, (rows, width), &runs, window.step(), |a, b| a + b);
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// More places than a tile holds, so that a tile ends inside a row.
    const SIDE: usize = 131;

    fn ramp(shape: &[usize], period: usize) -> Tensor {
        let count: usize = shape.iter().product();
        Tensor::new(shape, (0..count).map(|i| (i % period) as f64 - 2.0).collect()).unwrap()
    }

    fn dot(a: &Tensor, b: &Tensor) -> f64 {
        a.as_slice::<f64>()
            .unwrap()
            .iter()
            .zip(b.as_slice::<f64>().unwrap())
            .map(|(a, b)| a * b)
            .sum()
    }

    fn padded_window() -> Window {
        assert!(tile_len(18, SIDE * SIDE) < SIDE * SIDE);
        Window::new([&[SIDE as i64; 2], &[SIDE as i64; 2], &[3; 2], &[1; 2], &[1; 2], &[1; 2]])
    }

    #[test]
    fn tiles_add_up_to_the_direct_sum() {
        let (x, w) = (ramp(&[1, 2, SIDE, SIDE], 7), ramp(&[1, 2, 3, 3], 5));
        let y = conv(&x, &w, None, 1, &padded_window(), &[1, 1, SIDE, SIDE]).unwrap();
        let (x, w) = (x.as_slice::<f64>().unwrap(), w.as_slice::<f64>().unwrap());
        for (at, &got) in y.as_slice::<f64>().unwrap().iter().enumerate() {
            let term = |tap: usize| {
                let row = (at / SIDE + tap / 3 % 3).checked_sub(1).filter(|&i| i < SIDE)?;
                let column = (at % SIDE + tap % 3).checked_sub(1).filter(|&i| i < SIDE)?;
                Some(w[tap] * x[(tap / 9 * SIDE + row) * SIDE + column])
            };
            assert_eq!(got, (0..18).filter_map(term).sum::<f64>(), "at {at}");
        }
    }

    #[test]
    fn the_transpose_is_the_adjoint() {
        let (x, w) = (ramp(&[1, 2, SIDE, SIDE], 7), ramp(&[3, 2, 3, 3], 5));
        let y = ramp(&[1, 3, SIDE, SIDE], 11);
        let forward = conv(&x, &w, None, 1, &padded_window(), y.shape()).unwrap();
        let backward = conv_transpose(&y, &w, None, 1, &padded_window(), x.shape()).unwrap();
        assert_eq!(dot(&forward, &y), dot(&x, &backward));
    }
}
