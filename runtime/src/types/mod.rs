//! Element types, dims, shapes and their notation.

mod algebra;
mod condition;
mod container;
mod dim;
mod dtype;
mod exact;
mod facts;
mod intern;
mod parse;
mod parts;
mod print;
mod ratio;
mod scope;
mod shape;
mod symbols;
#[cfg(test)]
mod tests;
mod threshold;

pub use algebra::node::HUGE;
pub use condition::Condition;
pub use container::ValueKind;
pub(crate) use container::{MAX_HOLDERS, MAX_LISTED};
pub use dim::Dim;
pub(crate) use dim::{Expression, outgrows_limit};
pub use dtype::DType;
pub use exact::{Estimate, Exact};
pub use facts::{Facts, Mark};
pub(crate) use parts::Parts;
pub use ratio::Ratio;
pub use shape::{Layout, MAX_RANK, Shape, TensorType};
