//! Element types, dims, shapes and their notation.

mod dtype;

pub use dtype::DType;
