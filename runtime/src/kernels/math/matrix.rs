//! The product of two strided matrices.

use crate::{Element, Error, Result};

/// `f32` or `f64`: a type that [`matmul`] multiplies.
pub(crate) trait Real: Element {}
impl Real for f32 {}
impl Real for f64 {}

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
    let ([m, k], [b_rows, n]) = (a.shape, b.shape);
    let in_bounds = fits(a.shape, a.strides, a.elements.len())
        && fits(b.shape, b.strides, b.elements.len())
        && fits([m, n], [out_stride, 1], out.len());
    if k != b_rows || out_stride < n || !in_bounds {
        let message = format!("cannot multiply {m}x{k} by {b_rows}x{n} in the given buffers");
        return Err(Error::invalid(message));
    }
    if m == 0 || n == 0 {
        return Ok(());
    }
    #[cfg(feature = "parallel")]
    let parallelism = match rayon::current_num_threads() {
        1 => gemm::Parallelism::None,
        threads => gemm::Parallelism::Rayon(threads),
    };
    #[cfg(not(feature = "parallel"))]
    let parallelism = gemm::Parallelism::None;

    #[allow(unsafe_code)]
    // SAFETY: all three matrices lie within their slices, the rows of `out` do not overlap, and
    // `out` is borrowed exclusively. `T` is `f32` or `f64`, both of which `gemm` supports.
    unsafe {
        gemm::gemm(
            m,
            n,
            k,
            out.as_mut_ptr(),
            1,
            out_stride as isize,
            beta != T::default(),
            a.elements.as_ptr(),
            a.strides[1] as isize,
            a.strides[0] as isize,
            b.elements.as_ptr(),
            b.strides[1] as isize,
            b.strides[0] as isize,
            beta,
            alpha,
            false,
            false,
            false,
            parallelism,
        );
    }
    Ok(())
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
