//! Tensors that follow a pattern.

use super::{fill, position};
use crate::{DType, Element, Result, Tensor, kernels::around, with_element};

/// A tensor full of the one element of `value`.
pub(crate) fn filled(value: &Tensor, shape: &[usize]) -> Result<Tensor> {
    value.build_like(shape, |out| {
        // Fresh memory is zero already, and costs nothing until it is touched.
        if value.as_bytes().iter().any(|&byte| byte != 0) {
            fill(out, value.as_bytes());
        }
        Ok(())
    })
}

/// `start + i * delta` for each `i` below `len`, given two scalars of one type.
pub(crate) fn range(start: &Tensor, delta: &Tensor, len: usize) -> Result<Tensor> {
    fn typed<T: Element>(start: T, delta: T, len: usize) -> Result<Tensor> {
        Tensor::build(&[len], |out| {
            for (i, out) in out.iter_mut().enumerate() {
                *out = if const { T::DTYPE.is_float() } {
                    T::from_f64(start.to_f64() + i as f64 * delta.to_f64())
                } else {
                    T::from_i128(start.to_i128() + i as i128 * delta.to_i128())
                };
            }
            Ok(())
        })
    }
    with_element!(start.dtype(), T => typed::<T>(start.as_slice()?[0], delta.as_slice()?[0], len))
}

/// A matrix of zeros with ones on the diagonal that lies `k` columns right of the main one.
pub(crate) fn eye(dtype: DType, shape: &[usize], k: i64) -> Result<Tensor> {
    let ones = Tensor::build(shape, |out| {
        for (row, cells) in out.chunks_exact_mut(shape[1].max(1)).enumerate() {
            let column = usize::try_from(k.saturating_add(row as i64)).ok();
            if let Some(cell) = column.and_then(|column| cells.get_mut(column)) {
                *cell = true;
            }
        }
        Ok(())
    });
    ones?.cast(dtype)
}

/// Each matrix of `x` with zeros below diagonal `k` if `upper`, and otherwise above it.
pub(crate) fn triangle(x: &Tensor, k: i64, upper: bool) -> Result<Tensor> {
    if x.is_empty() {
        return Ok(x.clone());
    }
    let [_, rows, columns] = around(x.shape(), x.rank() - 2);
    let width = x.dtype().width();
    x.build_like(x.shape(), |out| {
        let from = x.as_bytes().chunks_exact(columns * width);
        for (n, (to, from)) in out.chunks_exact_mut(columns * width).zip(from).enumerate() {
            let edge = k.saturating_add((n % rows) as i64 + i64::from(!upper));
            let edge = edge.clamp(0, columns as i64) as usize * width;
            let kept = if upper { edge..from.len() } else { 0..edge };
            to[kept.clone()].copy_from_slice(&from[kept]);
        }
        Ok(())
    })
}

/// The second of two `values` at each index's position on the new `axis`, and the first elsewhere.
pub(crate) fn one_hot(
    indices: &Tensor,
    values: &Tensor,
    axis: usize,
    shape: &[usize],
) -> Result<Tensor> {
    let [_, depth, inner] = around(shape, axis);
    let (off, on) = values.as_bytes().split_at(values.dtype().width());
    // Through f64, a huge unsigned index saturates instead of turning negative.
    let indices = indices.cast(DType::F64)?.cast(DType::I64)?;
    values.build_like(shape, |out| {
        fill(out, off);
        for (n, &index) in indices.as_slice()?.iter().enumerate() {
            if let Ok(class) = position(index, depth) {
                let offset = (n / inner * depth + class) * inner + n % inner;
                out[offset * on.len()..][..on.len()].copy_from_slice(on);
            }
        }
        Ok(())
    })
}
