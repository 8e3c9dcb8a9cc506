//! Ops: their definitions, their instances, and inferring and running them.

mod any;
mod apply;
mod ask;
pub mod body;
mod builder;
mod carry;
mod def;
mod execute;
mod expansion;
mod facts;
mod formula;
mod identity;
mod narrowing;
mod pending;
mod registry;
mod retarget;
mod stub;

use std::ops::Deref;

pub use any::AnyOp;
pub(crate) use apply::Effort;
pub use apply::Inference;
pub use builder::{Given, Missing, OpBuilder};
pub use def::{DialectDef, Kernel, OpDef, OpVersion};
pub(crate) use expansion::{Expansion, Sizes, Target};
pub(crate) use formula::briefly;
pub use registry::Registry;
pub(crate) use retarget::Fed;
pub use stub::{Exports, InferCall, KernelCall, Outputs};

use crate::Operands;

/// A generated op struct. It dereferences to [`AnyOp`] for its name, version and attributes.
///
/// Only generated code implements this trait, so a later release may add to it.
pub trait Op: Clone + Deref<Target = AnyOp> + Into<AnyOp> {
    /// The op's inputs struct, with fields of type `V`.
    type Inputs<V>: Into<Operands<V>>;

    /// The op's definition.
    fn definition() -> &'static OpDef;

    /// The typed form of an op, if it is this one.
    fn downcast(op: &AnyOp) -> Option<Self>;
}
