//! ONNX's default domain, in the versions of opsets 9 to 29.

crate::dialect!("op-specs/onnx");

mod control;
mod linear_algebra;
mod quantization;
mod reduction;
