//! Computations on tensors. They know nothing of dialects or graphs.

pub(crate) mod approx;
pub(crate) mod broadcast;
#[cfg(feature = "onnx-infer")]
pub(crate) mod einsum;
#[doc(hidden)]
pub mod formula;
#[cfg(feature = "onnx")]
pub(crate) mod index;
pub(crate) mod join;
#[doc(hidden)]
pub mod map;
#[cfg(feature = "onnx")]
pub(crate) mod math;
#[cfg(feature = "ai_onnx_ml")]
pub(crate) mod ml;
#[cfg(feature = "onnx")]
pub(crate) mod nn;
pub(crate) mod parallel;
mod permute;
pub(crate) mod simd;
#[cfg(feature = "onnx")]
pub(crate) mod text;

pub use permute::*;

/// The number of elements before, along and after an axis.
fn around(shape: &[usize], axis: usize) -> [usize; 3] {
    [shape[..axis].iter().product(), shape[axis], shape[axis + 1..].iter().product()]
}
