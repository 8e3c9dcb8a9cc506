//! Tensor ops defined in YAML.

// Generated code names this crate `::opspec`, here as everywhere else.
extern crate self as opspec;

mod error;
pub mod kernels;
#[cfg(feature = "onnx")]
pub mod onnx;
mod tensor;
mod types;

pub use error::{Error, ErrorKind, Result};
pub use tensor::{Element, Tensor, bf16, f16};
pub use types::{DType, Dim, Layout, Shape, TensorType};
