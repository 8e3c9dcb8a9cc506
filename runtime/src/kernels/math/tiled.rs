//! The loops of a matrix product: the right side is packed into panels, and each small tile of the
//! result is summed in vector registers.

use std::{array::from_fn, cell::Cell, ops::Range, thread::LocalKey};

use super::matrix::{Matrix, Real};
use crate::kernels::simd::{LINE, Level, prefetch};

/// The depth and the columns of a packed block, which fits a core's second cache.
const DEPTH: usize = 384;
pub(super) const WIDTH: usize = 128;
/// The rows of a tile. Its sums take three quarters of the vector registers.
const ROWS: usize = 6;
/// The steps between two rounds of prefetches, and the lines of the next block that a round fetches.
const STEPS: usize = 16;
const LINES_AHEAD: usize = 4;
/// Up to this many rows or columns, packing costs more than it gains.
const THIN: usize = 4;

/// Room for a packed block, which a thread keeps from one product to the next.
pub(crate) type Spare<T> = LocalKey<Cell<Vec<T>>>;

/// Writes a piece of a row, given the row and the first column.
pub(crate) type Lines<'a, T> = dyn Fn(usize, usize, &mut [T]) + Sync + 'a;

/// One row of a tile or of a panel.
type Row<T, const LANES: usize, const VECTORS: usize> = [[T; LANES]; VECTORS];

/// `a * b + c` in each lane of a vector.
pub(super) trait MultiplyAdd<V>: Fn(V, V, V) -> V + Copy {}
impl<V, F: Fn(V, V, V) -> V + Copy> MultiplyAdd<V> for F {}

#[derive(Clone, Copy)]
pub(super) enum Right<'a, T> {
    Stored(Matrix<'a, T>),
    Made(&'a Lines<'a, T>),
}

/// A part of `out = alpha * a * b + beta * out`.
pub(super) struct Part<'a, 'o, T> {
    /// The part's share of each of its rows.
    pub out: Vec<&'o mut [T]>,
    /// Its rows of the left side, each with its elements side by side.
    pub a: Matrix<'a, T>,
    /// The whole right side, and the part's columns of it.
    pub b: Right<'a, T>,
    pub columns: Range<usize>,
    pub alpha: T,
    pub beta: T,
}

struct Block<'a, T, const LANES: usize, const VECTORS: usize> {
    panels: &'a [Row<T, LANES, VECTORS>],
    down: Range<usize>,
    across: Range<usize>,
    beta: T,
    next: Upcoming,
}

/// What is still to be fetched of the block that is packed next. Weights come from main memory,
/// in pieces too short for the processor to follow by itself.
#[derive(Clone, Copy)]
struct Upcoming {
    row: *const u8,
    rows: usize,
    stride: usize,
    bytes: usize,
    fetched: usize,
}

impl Upcoming {
    const NOTHING: Self = Self { row: std::ptr::null(), rows: 0, stride: 0, bytes: 0, fetched: 0 };

    fn of<T>(block: Matrix<'_, T>) -> Self {
        let block = if block.has_dense_rows() { block } else { block.transposed() };
        let [rows, columns] = block.shape();
        let (row, width) = (block.starting_at(0, 0).as_ptr().cast(), size_of::<T>());
        Self { row, rows, stride: block.row_stride() * width, bytes: columns * width, fetched: 0 }
    }

    #[inline(always)]
    fn fetch_some(&mut self) {
        if self.rows == 0 {
            return;
        }
        for line in 0..LINES_AHEAD {
            prefetch(self.row.wrapping_add(self.fetched + line * LINE), Level::Second);
        }
        self.fetched += LINES_AHEAD * LINE;
        if self.fetched >= self.bytes {
            prefetch(self.row.wrapping_add(self.bytes - 1), Level::Second);
            (self.row, self.rows, self.fetched) =
                (self.row.wrapping_add(self.stride), self.rows - 1, 0);
        }
    }
}

impl<T: Real> Part<'_, '_, T> {
    /// Sums tiles that are `VECTORS` vectors wide.
    #[inline(always)]
    pub fn run<const LANES: usize, const VECTORS: usize>(
        mut self,
        add: impl MultiplyAdd<[T; LANES]>,
    ) {
        let ([rows, depth], Range { start, end }) = (self.a.shape(), self.columns.clone());
        if let Right::Stored(b) = self.b {
            let b = b.part(0..depth, start..end);
            if b.transposed().has_dense_rows() && rows.min(end - start) <= THIN {
                return self.by_columns(b, add);
            } else if b.has_dense_rows() && rows == 1 {
                return self.by_rows(b);
            }
        }
        let mut spare = T::spare().take();
        spare.resize(DEPTH * WIDTH + LINE, T::default());
        let unaligned = spare.as_ptr().align_offset(LINE).min(LINE);
        let panels = spare[unaligned..].as_chunks_mut().0.as_chunks_mut::<VECTORS>().0;
        let step = depth.div_ceil(depth.div_ceil(DEPTH));
        let blocks = ranges(end - start, WIDTH)
            .flat_map(|across| ranges(depth, step).map(move |down| (down, across.clone())));
        let (mut blocks, whole) =
            (blocks.peekable(), |it: &Range<_>| start + it.start..start + it.end);
        while let Some((down, across)) = blocks.next() {
            pack(panels, self.b, down.clone(), whole(&across));
            let beta = if down.start == 0 { self.beta } else { T::from_f64(1.0) };
            let next = match (self.b, blocks.peek()) {
                (Right::Stored(b), Some((down, across))) => {
                    Upcoming::of(b.part(down.clone(), whole(across)))
                }
                _ => Upcoming::NOTHING,
            };
            let block = &mut Block { panels, down, across, beta, next };
            let mut row = 0;
            while row < rows {
                row += match rows - row {
                    5.. => self.strip::<ROWS, LANES, VECTORS>(row, block, add),
                    _ => self.strip::<2, LANES, VECTORS>(row, block, add),
                };
            }
        }
        T::spare().set(spare);
    }

    /// Adds a block's products to `HEIGHT` rows, or to as many as are left, and returns `HEIGHT`.
    #[inline(always)]
    fn strip<const HEIGHT: usize, const LANES: usize, const VECTORS: usize>(
        &mut self,
        first: usize,
        Block { panels, down, across, beta, next }: &mut Block<'_, T, LANES, VECTORS>,
        add: impl MultiplyAdd<[T; LANES]>,
    ) -> usize {
        let (depth, last) = (down.len(), self.out.len() - 1);
        let rows: [_; HEIGHT] =
            from_fn(|row| &self.a.starting_at(last.min(first + row), down.start)[..depth]);
        let mut left = Left { rows, ahead: HEIGHT * self.a.row_stride() };
        let (factors, out) = ([self.alpha, *beta], &mut self.out[first..]);
        let starts = across.clone().step_by(VECTORS * LANES);
        for (start, panel) in starts.zip(panels.chunks_exact(depth)) {
            match (across.end - start).div_ceil(LANES) {
                1 => {
                    put(out, start, left.times::<LANES, VECTORS, 1>(panel, next, add), factors, add)
                }
                2 if VECTORS > 2 => {
                    put(out, start, left.times::<LANES, VECTORS, 2>(panel, next, add), factors, add)
                }
                _ => put(
                    out,
                    start,
                    left.times::<LANES, VECTORS, VECTORS>(panel, next, add),
                    factors,
                    add,
                ),
            }
            left.ahead = 0;
        }
        HEIGHT
    }

    /// Multiplies each row by each column, whose elements are side by side.
    #[inline(always)]
    fn by_columns<const LANES: usize>(
        mut self,
        b: Matrix<'_, T>,
        add: impl MultiplyAdd<[T; LANES]>,
    ) {
        let [depth, columns] = b.shape();
        let paired = depth - depth % (2 * LANES);
        for column in 0..columns {
            let (right, right_rest) = b.starting_at(0, column)[..depth].split_at(paired);
            for (row, out) in self.out.iter_mut().enumerate() {
                let (left, left_rest) = self.a.starting_at(row, 0)[..depth].split_at(paired);
                let mut sums = [[T::default(); LANES]; 2];
                for (left, right) in
                    rows_in::<T, LANES, 2>(left).iter().zip(rows_in::<T, LANES, 2>(right))
                {
                    sums = [add(left[0], right[0], sums[0]), add(left[1], right[1], sums[1])];
                }
                let rest = left_rest.iter().zip(right_rest).map(|(&left, &right)| left * right);
                let sum = rest.chain(sums.into_iter().flatten()).fold(T::default(), T::add);
                store(&mut out[column..], &[sum], self.alpha, self.beta);
            }
        }
    }

    /// Adds up the right side's rows, each times an element of the only row on the left.
    #[inline(always)]
    fn by_rows(mut self, b: Matrix<'_, T>) {
        let [depth, columns] = b.shape();
        let mut sums = vec![T::default(); columns];
        for step in 0..depth {
            let factor = self.a.at(0, step);
            for (sum, &right) in sums.iter_mut().zip(b.starting_at(step, 0)) {
                *sum = *sum + factor * right;
            }
        }
        store(self.out[0], &sums, self.alpha, self.beta);
    }
}

/// A block's share of some rows of the left side.
struct Left<'a, T, const HEIGHT: usize> {
    rows: [&'a [T]; HEIGHT],
    /// How many elements further on the next strip's rows are, while those are to be fetched.
    ahead: usize,
}

impl<T: Real, const HEIGHT: usize> Left<'_, T, HEIGHT> {
    /// The product with the first `USED` vectors of a panel.
    #[inline(always)]
    fn times<const LANES: usize, const VECTORS: usize, const USED: usize>(
        &self,
        panel: &[Row<T, LANES, VECTORS>],
        next: &mut Upcoming,
        add: impl MultiplyAdd<[T; LANES]>,
    ) -> [Row<T, LANES, USED>; HEIGHT] {
        let mut sums = [[[T::default(); LANES]; USED]; HEIGHT];
        let rows: [_; HEIGHT] = from_fn(|row| &self.rows[row][..panel.len()]);
        let mut step = 0;
        while step < panel.len() {
            next.fetch_some();
            if self.ahead > 0 {
                for row in rows {
                    prefetch(row.as_ptr().wrapping_add(self.ahead + step).cast(), Level::Second);
                }
            }
            let end = panel.len().min(step + STEPS);
            while step < end {
                for row in 0..HEIGHT {
                    let factor = [rows[row][step]; LANES];
                    for vector in 0..USED {
                        sums[row][vector] = add(factor, panel[step][vector], sums[row][vector]);
                    }
                }
                step += 1;
            }
        }
        sums
    }
}

/// Merges a tile into the rows from their column `start` on, as far as they reach.
#[inline(always)]
fn put<T: Real, const LANES: usize, const USED: usize, const HEIGHT: usize>(
    out: &mut [&mut [T]],
    start: usize,
    tile: [Row<T, LANES, USED>; HEIGHT],
    [alpha, beta]: [T; 2],
    add: impl MultiplyAdd<[T; LANES]>,
) {
    let zeros = [T::default(); LANES];
    for (out, sums) in out.iter_mut().zip(tile) {
        let Some(whole) = out[start..].as_chunks_mut().0.first_chunk_mut::<USED>() else {
            store(&mut out[start..], sums.as_flattened(), alpha, beta);
            continue;
        };
        for (out, sums) in whole.iter_mut().zip(sums) {
            let old = if beta == T::default() { zeros } else { add([beta; LANES], *out, zeros) };
            *out = add([alpha; LANES], sums, old);
        }
    }
}

pub(super) fn ranges(count: usize, len: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count).step_by(len).map(move |start| start..count.min(start + len))
}

#[inline(always)]
fn rows_in<T, const LANES: usize, const VECTORS: usize>(
    elements: &[T],
) -> &[Row<T, LANES, VECTORS>] {
    elements.as_chunks().0.as_chunks().0
}

fn store<T: Real>(out: &mut [T], sums: &[T], alpha: T, beta: T) {
    for (out, &sum) in out.iter_mut().zip(sums) {
        *out = if beta == T::default() { alpha * sum } else { alpha * sum + beta * *out };
    }
}

/// Lays a block out as panels, each as wide as a tile.
#[inline(always)]
fn pack<T: Real, const LANES: usize, const VECTORS: usize>(
    panels: &mut [Row<T, LANES, VECTORS>],
    b: Right<'_, T>,
    down: Range<usize>,
    across: Range<usize>,
) {
    let (depth, whole, rest) =
        (down.len(), across.len() / (VECTORS * LANES), across.len() % (VECTORS * LANES));
    if rest > 0 {
        // What lies past the last column is never stored, but it would be slow if subnormal.
        panels[whole * depth..][..depth].fill([[T::default(); LANES]; VECTORS]);
    }
    let mut made = [T::default(); WIDTH];
    for (step, row) in down.clone().enumerate() {
        let line = match b {
            Right::Made(lines) => {
                lines(row, across.start, &mut made[..across.len()]);
                &made[..across.len()]
            }
            Right::Stored(b) if b.has_dense_rows() => {
                &b.starting_at(row, across.start)[..across.len()]
            }
            Right::Stored(b) => return pack_columns(panels, b, down, across),
        };
        for (panel, &row) in rows_in(line).iter().enumerate() {
            panels[panel * depth + step] = row;
        }
        if rest > 0 {
            let last = panels[whole * depth + step].as_flattened_mut();
            last[..rest].copy_from_slice(&line[line.len() - rest..]);
        }
    }
}

fn pack_columns<T: Real, const LANES: usize, const VECTORS: usize>(
    panels: &mut [Row<T, LANES, VECTORS>],
    b: Matrix<'_, T>,
    down: Range<usize>,
    across: Range<usize>,
) {
    for (place, column) in across.enumerate() {
        let lines = &mut panels[place / (VECTORS * LANES) * down.len()..];
        for (line, row) in lines.iter_mut().zip(down.clone()) {
            line.as_flattened_mut()[place % (VECTORS * LANES)] = b.at(row, column);
        }
    }
}
