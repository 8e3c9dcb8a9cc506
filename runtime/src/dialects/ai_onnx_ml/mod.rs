//! ONNX's domain `ai.onnx.ml`: classical machine learning.

mod attributes;
mod features;
mod models;
mod trees;

crate::dialect!("op-specs/ai_onnx_ml", derive(Eq, Hash), non_exhaustive);
