//! A dialect and a program written against version 0.1, which every later release must accept.
//!
//! Add files here for what a release adds. Needing to edit one means that a change breaks users.

mod frozen;
mod graphs;
#[cfg(feature = "onnx")]
mod onnx;
mod ops;
mod types;
