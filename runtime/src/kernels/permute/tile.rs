//! Cutting a permutation into boxes that fit the cache.

use smallvec::SmallVec;

use super::cache::resident;
use super::plan::{Axes, Axis, Offsets, Plan, offsets};
use crate::kernels::simd::LINE;

/// The size of each axis within a tile.
pub(super) type Extents = SmallVec<[usize; 8]>;

/// Units of this many bytes are long runs by themselves, and are moved in the target's order.
const LONG_UNIT: usize = 1024;

/// Grows a box of about `bytes`, always on the side whose contiguous runs are shorter.
pub(super) fn extents(plan: &Plan, bytes: usize) -> Extents {
    if plan.bytes() <= bytes {
        return plan.axes.iter().map(|axis| axis.len).collect();
    }
    let mut extents = Extents::from_elem(1, plan.axes.len());
    while plan.unit * extents.iter().product::<usize>() * 3 / 2 <= bytes {
        let open = plan.axes.iter().zip(&mut extents).filter(|(axis, n)| **n < axis.len);
        // A short write costs more than a short read, so runs in the target get twice the length.
        let shortest = open.min_by_key(|(axis, n)| match plan.unit {
            LONG_UNIT.. => 0,
            _ => **n * axis.to.min(2 * axis.from),
        });
        let Some((axis, extent)) = shortest else { break };
        *extent = if *extent * 3 >= axis.len { axis.len } else { *extent * 2 };
    }
    // All tiles have one size, so the last on each axis overlaps its neighbour. Keep that small.
    for (axis, extent) in plan.axes.iter().zip(&mut extents) {
        let even = axis.len.div_ceil(axis.len.div_ceil(*extent));
        *extent = if even > 32 { even.next_multiple_of(8).min(axis.len) } else { even };
    }
    extents
}

/// The part of a plan that one tile covers.
pub(super) fn crop(plan: &Plan, extents: &[usize]) -> Plan {
    let axes = plan.axes.iter().zip(extents).map(|(&axis, &len)| Axis { len, ..axis });
    Plan { unit: plan.unit, axes: axes.filter(|axis| axis.len > 1).collect() }
}

/// The source and target offsets at which tiles start, in the source's order if units are short.
pub(super) struct Origins {
    /// Each axis that is cut, with the tile's extent and position on it.
    axes: SmallVec<[(Axis, usize, usize); 8]>,
    next: Option<(usize, usize)>,
}

impl Origins {
    pub fn new(plan: &Plan, extents: &[usize]) -> Self {
        let all = plan.axes.iter().zip(extents).map(|(&axis, &extent)| (axis, extent, 0));
        let mut axes: SmallVec<[_; 8]> = all.filter(|(axis, n, _)| *n < axis.len).collect();
        if plan.unit < LONG_UNIT {
            axes.sort_unstable_by_key(|(axis, ..)| axis.from);
        }
        Self { axes, next: Some((0, 0)) }
    }
}

impl Iterator for Origins {
    type Item = (usize, usize);

    fn next(&mut self) -> Option<Self::Item> {
        let origin = self.next.take()?;
        let (mut from, mut to) = origin;
        for (axis, extent, position) in &mut self.axes {
            let step = (*extent).min(axis.len - *extent - *position);
            if step > 0 {
                *position += step;
                self.next = Some((from + step * axis.from, to + step * axis.to));
                break;
            }
            from -= *position * axis.from;
            to -= *position * axis.to;
            *position = 0;
        }
        Some(origin)
    }
}

/// The length from which the other side of a narrow matrix fills vectors.
const LONG_SIDE: usize = 16;

/// How the units of a layer lie.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Any matrix.
    Matrix,
    /// This many rows of 2, 3 or 4 columns, contiguous in the source. `rows` is not filled in.
    Split(usize),
    /// This many columns of 2, 3 or 4 rows, contiguous in the target. `columns` is not filled in.
    Weave(usize),
}

/// A tile as a stack of matrices to transpose. In each layer, the unit at `rows[r] + c * unit` in
/// the source goes to `columns[c] + r * unit` in the target.
pub(super) struct Tile {
    pub kind: Kind,
    pub unit: usize,
    pub rows: Offsets,
    /// How many rows can be read side by side without evicting each other. At least 1.
    pub resident_rows: usize,
    pub columns: Offsets,
    pub layers_from: Offsets,
    pub layers_to: Offsets,
}

impl Tile {
    pub fn new(tile: &Plan) -> Self {
        let unit = tile.unit;
        let mut layers = tile.axes.clone();
        let (mut rows, mut columns) = (Axes::new(), Axes::new());
        let (mut height, mut width) = (1, 1);
        let mut kind = Kind::Matrix;
        // A side may span several axes, so that many short axes still fill vectors.
        while kind == Kind::Matrix {
            let row = layers.iter().position(|axis| axis.to == height * unit);
            let column = layers.iter().position(|axis| axis.from == width * unit);
            match (row, column) {
                (Some(row), _) if height <= width || column.is_none() => {
                    height *= layers[row].len;
                    rows.push(layers.remove(row));
                }
                (_, Some(column)) => {
                    width *= layers[column].len;
                    columns.push(layers.remove(column));
                }
                _ => break,
            }
            let narrow =
                |few, many| matches!((few, unit), (2..=4, 1 | 2 | 4 | 8)) && many >= LONG_SIDE;
            match (&rows[..], &columns[..]) {
                ([row], _) if narrow(width, height) && row.from == width * unit => {
                    kind = Kind::Split(height);
                    rows.clear();
                }
                (_, [column]) if narrow(height, width) && column.to == height * unit => {
                    kind = Kind::Weave(width);
                    columns.clear();
                }
                _ => {}
            }
        }
        let rows = offsets(&rows, |axis| axis.from);
        Self {
            kind,
            unit,
            resident_rows: resident(&rows),
            rows,
            columns: offsets(&columns, |axis| axis.to),
            layers_from: offsets(&layers, |axis| axis.from),
            layers_to: offsets(&layers, |axis| axis.to),
        }
    }

    /// Whether the rows that fill one line of the target evict each other before they are used up.
    pub fn has_conflicts(&self) -> bool {
        let is_wide = self.unit <= 8 && self.unit * self.columns.len() >= LINE;
        is_wide && self.resident_rows < self.rows.len().min(LINE / self.unit)
    }

    /// Where each layer starts, for a tile that starts at these addresses.
    #[inline(always)]
    pub fn layers(
        &self,
        from: *const u8,
        to: *mut u8,
    ) -> impl Iterator<Item = (*const u8, *mut u8)> {
        let offsets = self.layers_from.iter().zip(self.layers_to.iter());
        offsets.map(move |(&read, &write)| (from.wrapping_add(read), to.wrapping_add(write)))
    }
}
