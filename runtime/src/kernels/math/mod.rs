//! Reductions, orderings, matrix products and quantization.

mod determinant;
mod einsum;
mod lines;
mod matrix;
mod number;
mod order;
mod product;
mod quantize;
mod reduce;
mod softmax;

pub(crate) use determinant::determinant;
pub(crate) use einsum::Equation;
pub(crate) use matrix::{Matrix, Real, matmul};
pub(crate) use order::{Extreme, top_k};
pub(crate) use product::{Affine, product};
pub(crate) use quantize::{Quantization, integer_product};
pub(crate) use reduce::{Reduction, reduce};
pub(crate) use softmax::{log_softmax, softmax};
