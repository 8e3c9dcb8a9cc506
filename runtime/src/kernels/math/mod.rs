//! Reductions, orderings and matrix products.

mod matrix;

pub(crate) use matrix::{Matrix, Real, matmul};
