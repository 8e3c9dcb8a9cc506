//! Tensor ops defined in YAML. [`dialect!`] turns a folder of specs into a struct for each op, with
//! a builder, a validator, shape inference, a kernel or a stub for one, and tests.
//!
//! Given `op-specs/loco`, with a `dialect.yaml` and this spec:
//!
//! ```yaml
#![doc = include_str!("../../op-specs/loco/tensor_transpose.yaml")]
//! ```
//!
//! a crate gets `TensorTranspose`, which infers on symbolic shapes, runs, and joins graphs:
//!
//! ```
//! use opspec::{ErrorKind, Graph, Tensor, Value};
//!
//! # #[cfg(feature = "tfl")]
//! opspec::dialect!("op-specs/loco");
//!
//! # #[cfg(not(feature = "tfl"))] fn main() {}
//! # #[cfg(feature = "tfl")]
//! fn main() -> opspec::Result<()> {
//!     let op = TensorTranspose::builder().perm([1, 0]).build()?;
//!
//!     let rows: Value = "i32[n,3]".parse()?;
//!     let inference = op.infer(TensorTransposeInputs::new(&rows))?;
//!     assert_eq!(inference.outputs()[0].to_string(), "i32[3,n]");
//!
//!     let error = op.infer(TensorTransposeInputs::new(&"i32[3]".parse()?)).unwrap_err();
//!     assert_eq!(error.kind(), ErrorKind::Constraint);
//!     assert_eq!(error.message(), "perm must have 1 axes, got 2");
//!
//!     let mut graph = Graph::new();
//!     let x = graph.input("x", rows)?;
//!     let y = graph.add(op, TensorTransposeInputs::new(x))?;
//!     graph.output(y)?;
//!     let outputs = graph.run(&[Tensor::new(&[2, 3], vec![1, 2, 3, 4, 5, 6])?])?;
//!     assert_eq!(outputs[0].as_slice::<i32>()?, [1, 4, 2, 5, 3, 6]);
//!     Ok(())
//! }
//! ```
//!
//! | for | see |
//! |---|---|
//! | types and symbolic sizes | [`TensorType`], [`Dim`], [`DType`] |
//! | what ops infer from, and run on | [`Value`], [`Tensor`] |
//! | ops chosen by name and version | [`Registry`], [`AnyOp`] |
//! | inferring, folding, lowering and running many ops | [`Graph`] |
//! | ops inside your own runtime, with its tensors and kernels | [`hosting`] |
//! | the built-in ops | [`dialects`] |
//!
//! # Features
//!
//! With `default-features = false`, a crate gets the generator and compiles no built-in op.
//!
//! | feature | default | adds |
//! |---|---|---|
//! | `onnx` | yes | the ONNX dialect, and the `onnx` module for model and tensor files |
//! | `loco`, `mil`, `mindspore`, `mslite`, `openvino`, `tfl` | yes | that dialect, and any that it lowers to |
//! | `ai_onnx_ml`, `com_microsoft` | no | the ops of that ONNX domain |
//! | `parallel` | yes | large kernels on rayon's threads |
//! | `onnx-infer` | with `onnx` | ONNX's ops and files, with only the kernels that shapes may pass through |
//! | `mil_all` | no | all of Core ML's MIL, of which `mil` has three ops |
//! | `ndarray` | no | conversions between [`Tensor`] and `ndarray`'s arrays, and borrowing its views |
//! | `serde` | no | saving and loading ops |
//! | `tracing` | no | spans around inference and runs |
//!
//! Items that these pages do not show serve generated code, and may change in any release.

// Generated code names this crate `::opspec`, here as everywhere else.
extern crate self as opspec;

pub mod dialects;
mod error;
mod eval;
mod graph;
pub mod hosting;
pub mod kernels;
#[cfg(feature = "onnx-infer")]
pub mod onnx;
mod op;
mod rule;
mod signature;
mod tensor;
mod types;
mod value;

pub use error::{Error, ErrorKind, Result};
pub use graph::{
    Folding, Graph, Lowering, NewNode, Node, NodeAssumption, NodeId, Prepared, Progress,
    RemovedNode, Source, ValueId, Why,
};
pub use op::{
    AnyOp, DialectDef, Given, Inference, Missing, Op, OpBuilder, OpDef, OpVersion, Outputs,
    Registry,
};
pub use rule::Assumption;
pub use signature::{
    Attr, AttrDef, AttrKind, InputDef, Operands, OutputDef, Signature, Subgraph, TypeVariable,
};
pub use tensor::{Element, Tensor, bf16, f16};
pub use types::{DType, Dim, Layout, Shape, TensorType, ValueKind};
pub use value::Value;

/// Generates the ops of a folder of specs: a dialect, or a folder of dialects, each in a module.
///
/// The path is relative to `Cargo.toml`, or to the calling file if it starts with `./`. Bodies and
/// lowering rules may call the ops of that folder, and those of the built-in dialects that are on.
///
/// | after the path | does |
/// |---|---|
/// | `derive(Eq, Hash)` | implements those for each op's struct; the enum `host::Op` always has them |
/// | `without_kernels` | leaves out the tests, the kernels in Rust, and the formulas that give no integers, for a crate that only infers |
/// | `non_exhaustive` | lets a published dialect gain ops without breaking a `match` on `host::Op` |
///
/// The macro may stand in any module or function. Within a function, Rust runs no tests, so the
/// examples of the specs go untested.
#[macro_export]
macro_rules! dialect {
    ($($path:tt)*) => {
        $crate::__private::with_built_ins! { $($path)* }
    };
}

/// What generated code and the `opspec` command call. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::{
        AttrDef, AttrKind, InputDef, OutputDef, TypeVariable,
        eval::{Request, Trial, Verdict, answer, check_example, check_listing},
        hosting::support::*,
        op::{Exports, InferCall, Kernel, KernelCall, body},
        rule::{Context, FromVal, Val},
        signature::{AttrLiteral, DimPattern, ElementType, FromAttr, Naming},
    };
    pub use opspec_macros::generate;

    /// Stands in for the dialect in generated tests that can never run.
    pub static NO_DIALECT: crate::DialectDef =
        crate::DialectDef { name: "", summary: "", ops: &[], files: &[] };

    include!(concat!(env!("OUT_DIR"), "/with_built_ins.rs"));
}

#[cfg(all(doctest, feature = "default"))]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(all(doctest, feature = "loco", feature = "mil", feature = "openvino"))]
#[doc = include_str!("../../docs/graphs.md")]
struct Graphs;

#[cfg(all(doctest, feature = "onnx"))]
#[doc = include_str!("../../docs/onnx.md")]
struct Onnx;

#[cfg(all(doctest, feature = "onnx"))]
#[doc = include_str!("../../docs/control-flow.md")]
struct ControlFlow;

#[cfg(doctest)]
#[doc = include_str!("../../docs/types.md")]
struct Types;
