//! The runtime and the generated code, as a crate that depends on them sees them.

#[cfg(feature = "onnx")]
mod bodies;
mod builtins;
mod core_ops;
mod defaults;
mod element_types;
mod example_types;
mod formulas;
mod generated;
#[cfg(all(feature = "loco", feature = "mil", feature = "mindspore", feature = "openvino"))]
mod graph;
mod host;
mod language;
mod long_lists;
#[cfg(feature = "onnx")]
mod onnx;
#[cfg(feature = "onnx")]
mod onnx_ops;
mod readme;
mod scopes;
#[cfg(feature = "onnx")]
mod shape_arithmetic;
mod variations;
mod without_kernels;
