//! ONNX's default domain, in the versions of opsets 7 to 29.

#[cfg(feature = "onnx")]
mod attention;
#[cfg(feature = "onnx")]
mod convolution;
mod einsum;
#[cfg(feature = "onnx")]
mod generator;
#[cfg(feature = "onnx")]
mod image;
#[cfg(feature = "onnx")]
mod indexing;
#[cfg(feature = "onnx")]
mod layout;
#[cfg(feature = "onnx")]
mod linear_algebra;
#[cfg(feature = "onnx")]
mod normalization;
#[cfg(feature = "onnx")]
mod pooling;
#[cfg(feature = "onnx")]
mod quantization;
#[cfg(feature = "onnx")]
mod recurrent;
#[cfg(feature = "onnx")]
mod reduction;
#[cfg(feature = "onnx")]
mod signal;
#[cfg(feature = "onnx")]
mod text;

#[cfg(feature = "onnx")]
crate::dialect!("op-specs/onnx", derive(Eq, Hash), non_exhaustive);
#[cfg(not(feature = "onnx"))]
crate::dialect!("op-specs/onnx", derive(Eq, Hash), non_exhaustive, without_kernels);
