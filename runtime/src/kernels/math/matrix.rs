//! The product of two strided matrices.

use std::{
    cell::Cell,
    ops::{Add, Mul, Range},
};

use bytemuck::Pod;

use super::tiled::{Lines, Part, Right, Spare, WIDTH, ranges};
use crate::{
    Element, Error, Result,
    kernels::parallel::{for_each, thread_count},
};

/// The multiplications that are worth handing to another thread.
pub(crate) const SHARED_WORK: usize = 1 << 20;
/// The most rows of a part, so that the left side stays in a cache.
const TALLEST: usize = 1536;

/// `f32` or `f64`: a type that [`matmul`] multiplies.
pub(crate) trait Real: Element + Pod + Add<Output = Self> + Mul<Output = Self> {
    /// `self * factor + term`, rounded once.
    fn fused(self, factor: Self, term: Self) -> Self;
    fn spare() -> &'static Spare<Self>;
}

macro_rules! real {
    ($($type:ty),*) => {$(
        impl Real for $type {
            #[inline(always)]
            fn fused(self, factor: Self, term: Self) -> Self {
                self.mul_add(factor, term)
            }

            fn spare() -> &'static Spare<Self> {
                thread_local!(static SPARE: Cell<Vec<$type>> = const { Cell::new(Vec::new()) });
                &SPARE
            }
        }
    )*};
}

real!(f32, f64);

/// A matrix that starts at the first element of a slice.
#[derive(Clone, Copy)]
pub(crate) struct Matrix<'a, T> {
    elements: &'a [T],
    shape: [usize; 2],
    strides: [usize; 2],
}

impl<'a, T> Matrix<'a, T> {
    /// A dense matrix in row-major order.
    pub(crate) fn new(elements: &'a [T], rows: usize, columns: usize) -> Self {
        Self::strided(elements, [rows, columns], [columns, 1])
    }

    /// A matrix with the given steps from row to row and from column to column.
    pub(crate) fn strided(elements: &'a [T], shape: [usize; 2], strides: [usize; 2]) -> Self {
        Self { elements, shape, strides }
    }

    pub(crate) fn transposed(mut self) -> Self {
        self.shape.reverse();
        self.strides.reverse();
        self
    }

    /// The numbers of rows and columns.
    pub(super) fn shape(&self) -> [usize; 2] {
        self.shape
    }

    pub(super) fn has_dense_rows(&self) -> bool {
        self.strides[1] == 1 || self.shape[1] == 1
    }

    pub(super) fn row_stride(&self) -> usize {
        self.strides[0]
    }

    /// The elements from this one on.
    #[inline(always)]
    pub(super) fn starting_at(&self, row: usize, column: usize) -> &'a [T] {
        &self.elements[row * self.strides[0] + column * self.strides[1]..]
    }

    pub(super) fn part(self, rows: Range<usize>, columns: Range<usize>) -> Self {
        let elements = self.starting_at(rows.start, columns.start);
        Self { elements, shape: [rows.len(), columns.len()], ..self }
    }

    #[inline(always)]
    pub(super) fn at(&self, row: usize, column: usize) -> T
    where
        T: Copy,
    {
        self.elements[row * self.strides[0] + column * self.strides[1]]
    }
}

/// Whether every element of a matrix lies within `len` elements.
fn fits([rows, columns]: [usize; 2], [down, across]: [usize; 2], len: usize) -> bool {
    let last = || (rows - 1).checked_mul(down)?.checked_add((columns - 1).checked_mul(across)?);
    rows == 0 || columns == 0 || last().is_some_and(|last| last < len)
}

/// Sets `out` to `alpha * a * b + beta * out`. The rows of `out` are `out_stride` apart, and it is
/// not read when `beta` is 0.
pub(crate) fn matmul<T: Real>(
    out: &mut [T],
    out_stride: usize,
    a: Matrix<'_, T>,
    b: Matrix<'_, T>,
    alpha: T,
    beta: T,
) -> Result<()> {
    if a.shape[1] != b.shape[0] || !fits(b.shape, b.strides, b.elements.len()) {
        return Err(misfit(a.shape, b.shape));
    }
    multiply(out, out_stride, a, (Right::Stored(b), b.shape[1]), [alpha, beta])
}

/// Adds `a * b` to a dense `out`, where `b` has this many columns and is never held whole.
pub(crate) fn matmul_lines<T: Real>(
    out: &mut [T],
    a: Matrix<'_, T>,
    columns: usize,
    b: &Lines<'_, T>,
) -> Result<()> {
    multiply(out, columns, a, (Right::Made(b), columns), [T::from_f64(1.0); 2])
}

fn misfit([m, k]: [usize; 2], [rows, n]: [usize; 2]) -> Error {
    Error::invalid(format!("cannot multiply {m}x{k} by {rows}x{n} in the given buffers"))
}

fn multiply<T: Real>(
    out: &mut [T],
    out_stride: usize,
    a: Matrix<'_, T>,
    (b, n): (Right<'_, T>, usize),
    [alpha, beta]: [T; 2],
) -> Result<()> {
    let [m, k] = a.shape;
    let in_bounds =
        fits(a.shape, a.strides, a.elements.len()) && fits([m, n], [out_stride, 1], out.len());
    if out_stride < n || !in_bounds {
        return Err(misfit(a.shape, [k, n]));
    }
    if m == 0 || n == 0 {
        return Ok(());
    }
    let mut rows = out.chunks_mut(out_stride).take(m).map(|row| &mut row[..n]);
    if k == 0 {
        let scaled = |old: T| if beta == T::default() { beta } else { beta * old };
        rows.flatten().for_each(|out| *out = scaled(*out));
        return Ok(());
    }
    let dense: Vec<_> = match a.has_dense_rows() {
        true => Vec::new(),
        false => (0..m).flat_map(|row| (0..k).map(move |column| a.at(row, column))).collect(),
    };
    let a = if dense.is_empty() { a } else { Matrix::new(&dense, m, k) };
    let [height, width] = part_shape([m, n], (m * n).saturating_mul(k));
    let mut parts = Vec::new();
    for down in ranges(m, height) {
        let first = parts.len();
        parts.extend(ranges(n, width).map(|across| {
            let a = a.part(down.clone(), 0..k);
            Part { out: Vec::with_capacity(down.len()), a, b, columns: across, alpha, beta }
        }));
        for row in rows.by_ref().take(down.len()) {
            parts[first..]
                .iter_mut()
                .zip(row.chunks_mut(width))
                .for_each(|(part, row)| part.out.push(row));
        }
    }
    for_each(parts, &|part| {
        compute(part);
        Ok(())
    })
}

/// Each part packs its columns of the right side, so rows are shared out only where columns are few.
fn part_shape([m, n]: [usize; 2], work: usize) -> [usize; 2] {
    let threads = thread_count().min(work / SHARED_WORK).max(1);
    let (mut down, mut across) = (m.div_ceil(TALLEST), 1);
    if m > n || n < threads * WIDTH / 2 {
        down = down.next_multiple_of(threads);
    } else {
        across = threads;
    }
    // Whole tiles, on every path.
    [m.div_ceil(down).next_multiple_of(6), n.div_ceil(across).next_multiple_of(32)]
}

/// Takes the widest vectors that the processor has.
fn compute<T: Real>(part: Part<'_, '_, T>) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::{arch::x86_64::*, is_x86_feature_detected as has};

        use bytemuck::cast;

        macro_rules! with {
            ($name:ident, $features:literal, $bytes:literal, $vectors:literal, $singles:ident, $doubles:ident) => {
                #[target_feature(enable = $features)]
                fn $name<T: Real>(part: Part<'_, '_, T>) {
                    match size_of::<T>() {
                        4 => part.run::<{ $bytes / 4 }, $vectors>(|a, b, c| {
                            cast($singles(cast(a), cast(b), cast(c)))
                        }),
                        _ => part.run::<{ $bytes / 8 }, $vectors>(|a, b, c| {
                            cast($doubles(cast(a), cast(b), cast(c)))
                        }),
                    }
                }
            };
        }
        with!(with_avx512, "avx512f", 64, 4, _mm512_fmadd_ps, _mm512_fmadd_pd);
        with!(with_avx2, "avx2,fma", 32, 2, _mm256_fmadd_ps, _mm256_fmadd_pd);
        #[allow(unsafe_code)]
        if has!("avx512f") {
            // SAFETY: the processor has AVX-512.
            return unsafe { with_avx512(part) };
        } else if has!("avx2") && has!("fma") {
            // SAFETY: the processor has AVX2 and FMA.
            return unsafe { with_avx2(part) };
        }
    }
    part.run::<4, 2>(multiply_add);
}

#[inline(always)]
fn multiply_add<T: Real, const LANES: usize>(
    a: [T; LANES],
    b: [T; LANES],
    c: [T; LANES],
) -> [T; LANES] {
    // Elsewhere, fusing would be a call.
    let fuses = cfg!(target_arch = "aarch64");
    std::array::from_fn(|at| if fuses { a[at].fused(b[at], c[at]) } else { a[at] * b[at] + c[at] })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scales_transposes_and_accumulates() {
        let a = Matrix::new(&[1.0_f32, 2.0, 3.0, 4.0, 5.0, 6.0], 2, 3);
        let mut out = [1.0, 1.0, 7.0, 1.0, 1.0];
        matmul(&mut out, 3, a, a.transposed(), 2.0, 3.0).unwrap();
        assert_eq!(out, [31.0, 67.0, 7.0, 67.0, 157.0]);
    }

    /// The elements are small whole numbers, so every order of summing gives the same.
    fn check_against_sums(multiply: impl Fn(Part<'_, '_, f32>)) {
        let shapes = [
            [1, 300, 37],
            [3, 41, 2],
            [9, 5, 1],
            [23, 400, 131],
            [13, 7, 48],
            [5, 1, 9],
            [10, 35, 90],
        ];
        for ([m, k, n], is_transposed) in
            shapes.into_iter().flat_map(|it| [(it, false), (it, true)])
        {
            let numbers =
                |len, period| Vec::from_iter((0..len).map(|at| (at % period) as f32 - 3.0));
            let (a, b, mut out) = (numbers(m * k, 7), numbers(k * n, 11), numbers(m * n, 5));
            let a = Matrix::new(&a, m, k);
            let b = if is_transposed {
                Matrix::new(&b, n, k).transposed()
            } else {
                Matrix::new(&b, k, n)
            };
            let sum = |at: usize| (0..k).map(|p| a.at(at / n, p) * b.at(p, at % n)).sum::<f32>();
            let expected = Vec::from_iter((0..m * n).map(|at| 2.0 * sum(at) - out[at]));
            let (rows, b) = (out.chunks_mut(n).collect(), Right::Stored(b));
            multiply(Part { out: rows, a, b, columns: 0..n, alpha: 2.0, beta: -1.0 });
            assert_eq!(out, expected, "{m}x{k} by {k}x{n}");
        }
    }

    #[test]
    fn the_tiles_of_each_instruction_set_give_the_sums() {
        check_against_sums(compute);
        check_against_sums(|part| part.run::<16, 4>(multiply_add));
        check_against_sums(|part| part.run::<8, 2>(multiply_add));
        check_against_sums(|part| part.run::<4, 2>(multiply_add));
    }

    #[test]
    fn the_parts_of_a_large_product_cover_it() {
        for [m, k, n] in [[TALLEST + 5, 40, 35], [30, 300, 250]] {
            let numbers = |len| Vec::from_iter((0..len).map(|at| (at % 13) as f64));
            let (a, b, mut out) = (numbers(m * k), numbers(k * n), vec![f64::NAN; m * n]);
            let (a, b) = (Matrix::new(&a, k, m).transposed(), Matrix::new(&b, k, n));
            matmul(&mut out, n, a, b, 1.0, 0.0).unwrap();
            let sum = |at: usize| (0..k).map(|p| a.at(at / n, p) * b.at(p, at % n)).sum();
            assert_eq!(out, Vec::<f64>::from_iter((0..m * n).map(sum)));
        }
    }

    #[test]
    fn an_empty_inner_axis_gives_zeros() {
        let mut out = [f64::NAN; 2];
        matmul(&mut out, 2, Matrix::new(&[], 1, 0), Matrix::new(&[], 0, 2), 1.0, 0.0).unwrap();
        assert_eq!(out, [0.0; 2]);
    }

    #[test]
    fn refuses_a_matrix_that_leaves_its_slice() {
        let a = Matrix::new(&[1.0_f32; 3], 2, 2);
        let error = matmul(&mut [0.0; 4], 2, a, a, 1.0, 0.0).unwrap_err();
        assert_eq!(error.message(), "cannot multiply 2x2 by 2x2 in the given buffers");
    }
}
