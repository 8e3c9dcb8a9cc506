//! Tensor ops defined in YAML.

// Generated code names this crate `::opspec`, here as everywhere else.
extern crate self as opspec;

pub mod dialects;
mod error;
mod eval;
mod graph;
pub mod kernels;
#[cfg(feature = "onnx")]
pub mod onnx;
mod op;
mod rule;
mod signature;
mod tensor;
mod types;
mod value;

pub use error::{Error, ErrorKind, Result};
pub use graph::{
    Folding, Graph, Lowering, NewNode, Node, NodeAssumption, NodeId, Progress, RemovedNode, Source,
    ValueId, Why,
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
pub use types::{DType, Dim, Layout, Shape, TensorType};
pub use value::Value;

/// Generates the ops of a folder of specs: a dialect, or a folder of dialects, each in a module.
///
/// The path is relative to `Cargo.toml`, or to the calling file if it starts with `./`. Bodies and
/// lowering rules may call the ops of that folder, and those of the built-in dialects that are on.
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
        eval::{Request, answer, check_example, check_listing},
        op::{InferCall, Kernel, KernelCall, body},
        rule::{Context, FromVal, Val},
        signature::{AttrLiteral, DimPattern, ElementType, FromAttr},
    };
    pub use opspec_macros::generate;

    include!(concat!(env!("OUT_DIR"), "/with_built_ins.rs"));
}

#[cfg(all(doctest, feature = "default"))]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(all(doctest, feature = "loco", feature = "mil", feature = "openvino"))]
#[doc = include_str!("../../docs/graphs.md")]
struct Graphs;
