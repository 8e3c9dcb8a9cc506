//! The geometry of a window that slides over the spatial axes of a tensor.

use std::ops::Range;

/// How a window slides along one axis.
#[derive(Clone, Copy)]
pub(crate) struct Axis {
    /// The size of the axis, without padding.
    pub(super) size: usize,
    /// How many places the window takes.
    pub(super) places: usize,
    /// How many elements the window reads.
    pub(super) taps: usize,
    pub(super) stride: usize,
    pub(super) dilation: usize,
    /// The padding at the start.
    pub(super) before: usize,
}

/// Those `i` below `count` for which `first + i * step` lies in `0..size`.
fn within(first: i128, step: usize, count: usize, size: i128) -> Range<usize> {
    let reaching = |limit: i128| {
        let distance = (limit - first).max(0).unsigned_abs();
        distance.div_ceil(step as u128).min(count as u128) as usize
    };
    reaching(0)..reaching(size)
}

impl Axis {
    /// The position that a tap reads at a place, which is outside the axis in the padding.
    pub(super) fn position(&self, place: usize, tap: usize) -> i128 {
        place as i128 * self.stride as i128 + tap as i128 * self.dilation as i128
            - self.before as i128
    }

    /// The taps that read an element, not padding, at a place.
    pub(super) fn taps_inside(&self, place: usize) -> Range<usize> {
        within(self.position(place, 0), self.dilation, self.taps, self.size as i128)
    }

    /// The places at which a tap reads an element.
    fn places_inside(&self, tap: usize) -> Range<usize> {
        within(self.position(0, tap), self.stride, self.places, self.size as i128)
    }
}

/// A window over one or more axes. Its places, its taps and the positions that it reads are each
/// numbered in row-major order.
pub(crate) struct Window {
    pub(super) axes: Vec<Axis>,
}

/// Consecutive places along the last axis at which one tap reads elements.
pub(super) struct Run {
    pub(super) tap: usize,
    /// The first place, counted from the start of the tile.
    pub(super) place: usize,
    /// The first position. The others follow at the stride of the last axis.
    pub(super) position: usize,
    pub(super) len: usize,
}

impl Window {
    /// Takes one entry for each axis, as the fields of [`Axis`] describe them. None is negative.
    pub(crate) fn new([sizes, places, taps, strides, dilations, before]: [&[i64]; 6]) -> Self {
        let axis = |i: usize| Axis {
            size: sizes[i] as usize,
            places: places[i] as usize,
            taps: taps[i] as usize,
            stride: strides[i] as usize,
            dilation: dilations[i] as usize,
            before: before[i] as usize,
        };
        Self { axes: (0..sizes.len()).map(axis).collect() }
    }

    pub(super) fn positions(&self) -> usize {
        self.axes.iter().map(|axis| axis.size).product()
    }

    pub(super) fn places(&self) -> usize {
        self.axes.iter().map(|axis| axis.places).product()
    }

    pub(super) fn taps(&self) -> usize {
        self.axes.iter().map(|axis| axis.taps).product()
    }

    /// The step between the positions of a [`Run`].
    pub(super) fn step(&self) -> usize {
        self.axes.last().map_or(1, |axis| axis.stride)
    }

    /// Whether each place reads just the position of the same number.
    pub(super) fn is_pointwise(&self) -> bool {
        self.axes.iter().all(|a| (a.taps, a.stride, a.before, a.size) == (1, 1, 0, a.places))
    }

    /// Everything that is read at a range of places, tap by tap.
    pub(super) fn runs(&self, tile: Range<usize>) -> Vec<Run> {
        let mut runs = Vec::new();
        let Some((last, outer)) = self.axes.split_last() else { return runs };
        for tap in 0..self.taps() {
            let inside = last.places_inside(tap % last.taps);
            for row in tile.start / last.places..tile.end.div_ceil(last.places) {
                let origin = row * last.places;
                let start = tile.start.max(origin + inside.start);
                let end = tile.end.min(origin + inside.end);
                if start < end
                    && let Some(line) = flat_position(outer, row, tap / last.taps)
                {
                    let column = last.position(start - origin, tap % last.taps) as usize;
                    let position = line * last.size + column;
                    runs.push(Run { tap, place: start - tile.start, position, len: end - start });
                }
            }
        }
        runs
    }
}

/// The position that a tap reads at a place, unless it reads padding.
fn flat_position(axes: &[Axis], mut place: usize, mut tap: usize) -> Option<usize> {
    let (mut position, mut step) = (0, 1);
    for axis in axes.iter().rev() {
        let along = usize::try_from(axis.position(place % axis.places, tap % axis.taps)).ok();
        position += step * along.filter(|&along| along < axis.size)?;
        (place, tap, step) = (place / axis.places, tap / axis.taps, step * axis.size);
    }
    Some(position)
}

/// Cuts `0..count` into ranges of at most `len`.
pub(super) fn tiles(count: usize, len: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count).step_by(len).map(move |start| start..count.min(start + len))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_runs_of_any_tiling_read_what_each_tap_reads() {
        let window = Window::new([&[4, 7], &[3, 4], &[2, 3], &[2, 2], &[1, 2], &[1, 3]]);
        let pairs = (0..window.places()).flat_map(|p| (0..window.taps()).map(move |t| (p, t)));
        let expected: Vec<_> =
            pairs.filter_map(|(p, t)| Some((p, t, flat_position(&window.axes, p, t)?))).collect();
        assert_eq!(expected.len(), 4 * 8);
        for len in 1..=window.places() {
            let mut read = Vec::new();
            for tile in tiles(window.places(), len) {
                for Run { tap, place, position, len } in window.runs(tile.clone()) {
                    read.extend((0..len).map(|i| (tile.start + place + i, tap, position + 2 * i)));
                }
            }
            read.sort_unstable();
            assert_eq!(read, expected, "tiles of {len}");
        }
    }
}
