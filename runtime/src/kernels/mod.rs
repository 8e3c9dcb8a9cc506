//! Computations on tensors. They know nothing of dialects or graphs.

#[cfg(feature = "onnx")]
pub(crate) mod index;
#[doc(hidden)]
pub mod map;
#[cfg(feature = "onnx")]
pub(crate) mod math;
#[cfg(feature = "onnx")]
pub(crate) mod nn;
mod permute;

pub use permute::*;
