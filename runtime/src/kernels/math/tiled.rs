//! The loops of a matrix product: the right side is packed into panels, and each small tile of the
//! result is summed in vector registers.

use std::{ops::Range, thread::LocalKey};

use super::matrix::{Matrix, Real};

/// The depth and the columns of a packed block, which with a few rows of the left side fits a
/// core's second cache.
const DEPTH: usize = 256;
pub(super) const WIDTH: usize = 128;
/// Up to this many rows or columns, packing costs more than it gains.
const THIN: usize = 4;

/// Room for packed blocks, which a thread keeps from one product to the next.
pub(crate) type Spare<T> = LocalKey<std::cell::Cell<Vec<T>>>;

/// Writes a piece of a row, given the row and the first column.
pub(crate) type Lines<'a, T> = dyn Fn(usize, usize, &mut [T]) + Sync + 'a;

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

impl<T: Real> Part<'_, '_, T> {
    /// Computes it in tiles of `ROWS` by `COLUMNS`, with or without fused multiply-adds.
    #[inline(always)]
    pub fn run<const ROWS: usize, const COLUMNS: usize, const FUSED: bool>(mut self) {
        let ([rows, depth], Range { start, end }) = (self.a.shape(), self.columns.clone());
        if let Right::Stored(b) = self.b {
            let b = b.part(0..depth, start..end);
            if b.transposed().has_dense_rows() && rows.min(end - start) <= THIN {
                return self.by_columns::<COLUMNS, FUSED>(b);
            } else if b.has_dense_rows() && rows == 1 {
                return self.by_rows::<FUSED>(b);
            }
        }
        let mut packed = T::spare().take();
        packed.resize(DEPTH * WIDTH, T::default());
        let (panels, _) = packed.as_chunks_mut::<COLUMNS>();
        for across in ranges(end - start, WIDTH) {
            for down in ranges(depth, depth.div_ceil(depth.div_ceil(DEPTH))) {
                pack(panels, self.b, down.clone(), start + across.start..start + across.end);
                let beta = if down.start == 0 { self.beta } else { T::from_f64(1.0) };
                let block = Block { panels, down, across: across.clone(), beta };
                let mut row = 0;
                while row < rows {
                    row += match rows - row {
                        left if left >= ROWS => self.strip::<ROWS, COLUMNS, FUSED>(row, &block),
                        4.. => self.strip::<4, COLUMNS, FUSED>(row, &block),
                        2.. => self.strip::<2, COLUMNS, FUSED>(row, &block),
                        _ => self.strip::<1, COLUMNS, FUSED>(row, &block),
                    };
                }
            }
        }
        T::spare().set(packed);
    }

    /// Multiplies each row by each column, whose elements are side by side.
    #[inline(always)]
    fn by_columns<const LANES: usize, const FUSED: bool>(self, b: Matrix<'_, T>) {
        let [depth, columns] = b.shape();
        let mut out = self.out;
        for column in 0..columns {
            let (right, right_rest) = b.starting_at(0, column)[..depth].as_chunks::<LANES>();
            for (row, out) in out.iter_mut().enumerate() {
                let (left, left_rest) = self.a.starting_at(row, 0)[..depth].as_chunks::<LANES>();
                let mut sums = [T::default(); LANES];
                for (left, right) in left.iter().zip(right) {
                    for lane in 0..LANES {
                        sums[lane] = add_product::<T, FUSED>(sums[lane], left[lane], right[lane]);
                    }
                }
                let rest = left_rest.iter().zip(right_rest).map(|(&left, &right)| left * right);
                let sum = rest.chain(sums).fold(T::default(), T::add);
                store(&mut out[column..], &[sum], self.alpha, self.beta);
            }
        }
    }

    /// Adds up the right side's rows, each times an element of the only row on the left.
    #[inline(always)]
    fn by_rows<const FUSED: bool>(mut self, b: Matrix<'_, T>) {
        let [depth, columns] = b.shape();
        let mut sums = vec![T::default(); columns];
        for step in 0..depth {
            let factor = self.a.at(0, step);
            for (sum, &right) in sums.iter_mut().zip(b.starting_at(step, 0)) {
                *sum = add_product::<T, FUSED>(*sum, factor, right);
            }
        }
        store(self.out[0], &sums, self.alpha, self.beta);
    }

    /// Adds a block's products to `ROWS` rows, and returns that number.
    #[inline(always)]
    fn strip<const ROWS: usize, const COLUMNS: usize, const FUSED: bool>(
        &mut self,
        first: usize,
        block: &Block<'_, T, COLUMNS>,
    ) -> usize {
        let (depth, alpha, beta) = (block.down.len(), self.alpha, block.beta);
        let mut left = [&[][..]; ROWS];
        for (row, left) in left.iter_mut().enumerate() {
            *left = &self.a.starting_at(first + row, block.down.start)[..depth];
        }
        let starts = block.across.clone().step_by(COLUMNS);
        for (start, panel) in starts.zip(block.panels.chunks_exact(depth)) {
            let sums = tile::<T, ROWS, COLUMNS, FUSED>(left, panel);
            for (out, sums) in self.out[first..].iter_mut().zip(sums) {
                match out[start..].first_chunk_mut::<COLUMNS>() {
                    Some(whole) => store(whole, &sums, alpha, beta),
                    None => store(&mut out[start..], &sums, alpha, beta),
                }
            }
        }
        ROWS
    }
}

struct Block<'a, T, const COLUMNS: usize> {
    panels: &'a [[T; COLUMNS]],
    down: Range<usize>,
    across: Range<usize>,
    beta: T,
}

pub(super) fn ranges(count: usize, len: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    (0..count).step_by(len).map(move |start| start..count.min(start + len))
}

#[inline(always)]
fn tile<T: Real, const ROWS: usize, const COLUMNS: usize, const FUSED: bool>(
    mut left: [&[T]; ROWS],
    panel: &[[T; COLUMNS]],
) -> [[T; COLUMNS]; ROWS] {
    for row in &mut left {
        *row = &row[..panel.len()];
    }
    let mut sums = [[T::default(); COLUMNS]; ROWS];
    for step in 0..panel.len() {
        let right = panel[step];
        for row in 0..ROWS {
            let factor = left[row][step];
            for column in 0..COLUMNS {
                sums[row][column] =
                    add_product::<T, FUSED>(sums[row][column], factor, right[column]);
            }
        }
    }
    sums
}

#[inline(always)]
fn add_product<T: Real, const FUSED: bool>(sum: T, a: T, b: T) -> T {
    if FUSED { a.fused(b, sum) } else { a * b + sum }
}

#[inline(always)]
fn store<T: Real>(out: &mut [T], sums: &[T], alpha: T, beta: T) {
    if beta == T::default() {
        out.iter_mut().zip(sums).for_each(|(out, &sum)| *out = alpha * sum);
    } else {
        out.iter_mut().zip(sums).for_each(|(out, &sum)| *out = alpha * sum + beta * *out);
    }
}

/// Lays a block out as panels of `COLUMNS` columns. What lies past the last column is never stored.
#[inline(always)]
fn pack<T: Real, const COLUMNS: usize>(
    panels: &mut [[T; COLUMNS]],
    b: Right<'_, T>,
    down: Range<usize>,
    across: Range<usize>,
) {
    let depth = down.len();
    if !across.len().is_multiple_of(COLUMNS) {
        // Stale numbers could be subnormal, which is slow.
        panels[across.len() / COLUMNS * depth..][..depth].fill([T::default(); COLUMNS]);
    }
    let mut made = [T::default(); WIDTH];
    for (step, row) in down.clone().enumerate() {
        let line = match b {
            Right::Made(lines) => {
                lines(row, across.start, &mut made[..across.len()]);
                &made[..]
            }
            Right::Stored(b) if b.has_dense_rows() => b.starting_at(row, across.start),
            Right::Stored(b) => return pack_columns(panels, b, down, across),
        };
        let (whole, rest) = line[..across.len()].as_chunks();
        for (panel, &columns) in whole.iter().enumerate() {
            panels[panel * depth + step] = columns;
        }
        if !rest.is_empty() {
            panels[whole.len() * depth + step][..rest.len()].copy_from_slice(rest);
        }
    }
}

#[inline(always)]
fn pack_columns<T: Real, const COLUMNS: usize>(
    panels: &mut [[T; COLUMNS]],
    b: Matrix<'_, T>,
    down: Range<usize>,
    across: Range<usize>,
) {
    for (place, column) in across.enumerate() {
        let lines = &mut panels[place / COLUMNS * down.len()..];
        for (line, row) in lines.iter_mut().zip(down.clone()) {
            line[place % COLUMNS] = b.at(row, column);
        }
    }
}
