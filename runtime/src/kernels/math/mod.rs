//! Reductions, orderings, matrix products and quantization.

mod determinant;
mod lines;
mod matrix;
mod number;
mod order;
mod product;
mod quantize;
mod reduce;
mod softmax;
mod tiled;

pub(crate) use determinant::determinant;
pub(crate) use matrix::{Matrix, Real, SHARED_WORK, matmul, matmul_lines};
pub(crate) use number::fold_in_lanes;
pub(crate) use order::{Extreme, top_k};
pub(crate) use product::{Affine, product, working_type};
pub(crate) use quantize::{Quantization, integer_product};
pub(crate) use reduce::{Reduction, reduce};
pub(crate) use softmax::{log_softmax, softmax};
