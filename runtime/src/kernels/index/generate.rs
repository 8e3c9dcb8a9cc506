//! Tensors that follow a pattern.

use super::fill;
use crate::{Result, Tensor};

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
