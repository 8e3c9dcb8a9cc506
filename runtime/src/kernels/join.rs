//! Joining tensors along an axis, and cutting them apart.

use crate::{Result, Tensor, kernels::around};

/// Joins one or more tensors that differ only along `axis`.
pub(crate) fn concat(parts: &[&Tensor], axis: usize, shape: &[usize]) -> Result<Tensor> {
    let [rows, ..] = around(shape, axis);
    let parts = Tensor::comparable(parts)?;
    parts[0].build_like(shape, |out| {
        let mut column = 0;
        for part in parts.iter().filter(|part| !part.is_empty()) {
            let width = part.as_bytes().len() / rows;
            let targets = out.chunks_exact_mut(out.len() / rows);
            for (target, row) in targets.zip(part.as_bytes().chunks_exact(width)) {
                target[column..][..width].copy_from_slice(row);
            }
            column += width;
        }
        Ok(())
    })
}

/// Cuts `x` along `axis` into parts whose sizes add up to that axis.
pub(crate) fn split(x: &Tensor, axis: usize, sizes: &[i64]) -> Result<Vec<Tensor>> {
    let (mut shape, mut column) = (x.shape().to_vec(), 0);
    let [rows, ..] = around(&shape, axis);
    let next_part = |&size: &i64| {
        shape[axis] = size as usize;
        x.build_like(&shape, |out| {
            if !out.is_empty() {
                let (width, from) = (out.len() / rows, x.as_bytes());
                for (to, row) in
                    out.chunks_exact_mut(width).zip(from.chunks_exact(from.len() / rows))
                {
                    to.copy_from_slice(&row[column..][..width]);
                }
                column += width;
            }
            Ok(())
        })
    };
    sizes.iter().map(next_part).collect()
}
