//! The typed form: what a spec means, once it is checked. Every expression is a tree whose names
//! are resolved and whose nodes have types. The macro, the loader and the tools all read this.
//!
//! It stands beside the [model](crate::model), which keeps the signatures and the docs.

pub mod body;
mod builtins;
mod expr;
mod formula;
mod functions;
mod op;
mod pattern;
mod scheme;
mod ty;

pub use builtins::{BUILTINS, Builtin, FORMULA_BUILTINS};
pub use expr::{Binary, Binding, Cast, Expr, Field, Kind, Local, Rule};
pub use formula::{Axis, Formula, Table};
pub use functions::{ELEMENT_FUNCTIONS, ElementFunction, Form};
pub use op::{
    CheckedDialect, CheckedOp, CheckedVersion, Constraint, Definition, Function, Kernel, Lets, Map,
    Output, Source,
};
pub use pattern::{DimPattern, Element, Pattern};
pub(crate) use scheme::{Bindings, Scheme};
pub use ty::Ty;
