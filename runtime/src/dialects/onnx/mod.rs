//! ONNX's default domain, in the versions of opsets 7 to 29.

mod attention;
mod convolution;
mod generator;
mod image;
mod indexing;
mod layout;
mod linear_algebra;
mod normalization;
mod pooling;
mod quantization;
mod recurrent;
mod reduction;
mod signal;
mod text;

crate::dialect!("op-specs/onnx", derive(Eq, Hash), non_exhaustive);
