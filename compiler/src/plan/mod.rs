//! Plans: the [typed form](crate::typed) as straight lines of calls on the runtime.
//!
//! The macro writes a plan as Rust and the loader interprets it, so both make the same calls.

mod calls;
mod flatten;
pub mod formula;
mod lanes;
mod version;

pub use calls::{Argument, Atom, Block, Statement, Variable};
pub use lanes::{LaneBlock, LaneStep, LaneValue, MapPlan, Reading};
pub use version::{CasePlan, VersionPlan, function};
