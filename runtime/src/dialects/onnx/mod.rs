//! ONNX's default domain, in the versions of opsets 9 to 29.

mod attention;
mod convolution;
mod image;
mod loss;
mod normalization;
mod pooling;
mod recurrent;
mod signal;

crate::dialect!("op-specs/onnx");

mod control;
mod linear_algebra;
mod quantization;
mod reduction;
