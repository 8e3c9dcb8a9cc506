//! The loops of a matrix product: the right side is packed into panels, and each small tile of the
//! result is summed in vector registers.

use std::{cell::Cell, ops::Range, thread::LocalKey};

use super::matrix::{Matrix, Real};

/// The depth and the columns of a packed block, which fits a core's second cache.
const DEPTH: usize = 384;
pub(super) const WIDTH: usize = 128;
/// The rows of a tile. With two vectors in each, its sums take 12 of the 16 registers.
const ROWS: usize = 6;
/// The bytes of a cache line, which a vector should not straddle.
const LINE: usize = 64;
/// Up to this many rows or columns, packing costs more than it gains.
const THIN: usize = 4;

/// Room for a packed block, which a thread keeps from one product to the next.
pub(crate) type Spare<T> = LocalKey<Cell<Vec<T>>>;

/// Writes a piece of a row, given the row and the first column.
pub(crate) type Lines<'a, T> = dyn Fn(usize, usize, &mut [T]) + Sync + 'a;

/// One row of a tile or of a panel.
type Pair<T, const LANES: usize> = [[T; LANES]; 2];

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

struct Block<'a, T, const LANES: usize> {
    panels: &'a [Pair<T, LANES>],
    /// Room for some rows of the left side. At a fixed distance, they need no address arithmetic.
    left: &'a mut [[T; DEPTH]],
    down: Range<usize>,
    across: Range<usize>,
    beta: T,
}

impl<T: Real> Part<'_, '_, T> {
    #[inline(always)]
    pub fn run<const LANES: usize>(mut self, add: impl MultiplyAdd<[T; LANES]>) {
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
        spare.resize(DEPTH * (WIDTH + ROWS) + LINE, T::default());
        let unaligned = spare.as_ptr().align_offset(LINE).min(LINE);
        let (panels, left) = spare[unaligned..].split_at_mut(DEPTH * WIDTH);
        let (panels, left) = (panels.as_chunks_mut().0.as_chunks_mut().0, left.as_chunks_mut().0);
        for across in ranges(end - start, WIDTH) {
            for down in ranges(depth, depth.div_ceil(depth.div_ceil(DEPTH))) {
                pack(panels, self.b, down.clone(), start + across.start..start + across.end);
                let beta = if down.start == 0 { self.beta } else { T::from_f64(1.0) };
                let block = &mut Block { panels, left, down, across: across.clone(), beta };
                let mut row = 0;
                while row < rows {
                    row += match rows - row {
                        ROWS.. => self.strip::<ROWS, LANES>(row, block, add),
                        4.. => self.strip::<4, LANES>(row, block, add),
                        2.. => self.strip::<2, LANES>(row, block, add),
                        _ => self.strip::<1, LANES>(row, block, add),
                    };
                }
            }
        }
        T::spare().set(spare);
    }

    /// Adds a block's products to `HEIGHT` rows, and returns that number.
    #[inline(always)]
    fn strip<const HEIGHT: usize, const LANES: usize>(
        &mut self,
        first: usize,
        Block { panels, left, down, across, beta }: &mut Block<'_, T, LANES>,
        add: impl MultiplyAdd<[T; LANES]>,
    ) -> usize {
        let (depth, alpha, beta, zeros) = (down.len(), self.alpha, *beta, [T::default(); LANES]);
        let left: &mut [_; HEIGHT] = left.first_chunk_mut().expect("no strip is higher");
        let out: &mut [_; HEIGHT] = self.out[first..].first_chunk_mut().expect("the rows exist");
        for (row, left) in left.iter_mut().enumerate() {
            left[..depth].copy_from_slice(&self.a.starting_at(first + row, down.start)[..depth]);
        }
        for (start, panel) in across.clone().step_by(2 * LANES).zip(panels.chunks_exact(depth)) {
            let mut sums = [[zeros; 2]; HEIGHT];
            for (step, &right) in (0..DEPTH).zip(panel) {
                for row in 0..HEIGHT {
                    let factor = [left[row][step]; LANES];
                    sums[row] =
                        [add(factor, right[0], sums[row][0]), add(factor, right[1], sums[row][1])];
                }
            }
            for (out, sums) in out.iter_mut().zip(sums) {
                let Some(whole) = out[start..].as_chunks_mut().0.first_chunk_mut::<2>() else {
                    store(&mut out[start..], sums.as_flattened(), alpha, beta);
                    continue;
                };
                for (out, sums) in whole.iter_mut().zip(sums) {
                    let old =
                        if beta == T::default() { zeros } else { add([beta; LANES], *out, zeros) };
                    *out = add([alpha; LANES], sums, old);
                }
            }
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
                for (left, right) in pairs(left).iter().zip(pairs(right)) {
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

pub(super) fn ranges(count: usize, len: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count).step_by(len).map(move |start| start..count.min(start + len))
}

#[inline(always)]
fn pairs<T, const LANES: usize>(elements: &[T]) -> &[Pair<T, LANES>] {
    elements.as_chunks().0.as_chunks().0
}

fn store<T: Real>(out: &mut [T], sums: &[T], alpha: T, beta: T) {
    for (out, &sum) in out.iter_mut().zip(sums) {
        *out = if beta == T::default() { alpha * sum } else { alpha * sum + beta * *out };
    }
}

/// Lays a block out as panels, each two vectors wide.
#[inline(always)]
fn pack<T: Real, const LANES: usize>(
    panels: &mut [Pair<T, LANES>],
    b: Right<'_, T>,
    down: Range<usize>,
    across: Range<usize>,
) {
    let (depth, whole, rest) = (down.len(), across.len() / (2 * LANES), across.len() % (2 * LANES));
    if rest > 0 {
        // What lies past the last column is never stored, but it would be slow if subnormal.
        panels[whole * depth..][..depth].fill([[T::default(); LANES]; 2]);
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
        for (panel, &pair) in pairs(line).iter().enumerate() {
            panels[panel * depth + step] = pair;
        }
        if rest > 0 {
            let last = panels[whole * depth + step].as_flattened_mut();
            last[..rest].copy_from_slice(&line[line.len() - rest..]);
        }
    }
}

fn pack_columns<T: Real, const LANES: usize>(
    panels: &mut [Pair<T, LANES>],
    b: Matrix<'_, T>,
    down: Range<usize>,
    across: Range<usize>,
) {
    for (place, column) in across.enumerate() {
        let lines = &mut panels[place / (2 * LANES) * down.len()..];
        for (line, row) in lines.iter_mut().zip(down.clone()) {
            line.as_flattened_mut()[place % (2 * LANES)] = b.at(row, column);
        }
    }
}
