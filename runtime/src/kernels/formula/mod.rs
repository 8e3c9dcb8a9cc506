//! What `kernel: {formula: ...}` runs on, compiled or interpreted.
//!
//! A formula is a set of tables: outputs and named intermediates. Its program gives a closure for
//! one element of each, and this module calls those in an order that has ready what they read.
//! Sizes and positions are `i64`, integer elements `i128`, and float elements `f64`.

mod array;
mod datum;
mod fill;
pub mod int;
pub mod integer;
pub mod list;
mod place;
pub mod real;
mod run;
mod stop;
mod table;

use std::panic::RefUnwindSafe;

pub use array::Array;
pub use datum::{Datum, FromDatum};
pub use fill::{Definition, Element};
pub use list::{List, Positions};
pub use run::Run;
pub use stop::{Step, Stop, never};
pub use table::{Table, TableDef};

/// Defines the tables of a formula, and has them filled.
pub type Program = &'static (dyn Fn(&Run<'_>) -> Step<()> + Sync + RefUnwindSafe);

/// A formula, for each kind of number that its inputs may hold.
#[derive(Clone, Copy)]
pub struct FormulaKernel {
    pub tables: &'static [TableDef],
    pub program: Program,
    /// The inputs that may hold either floats or integers.
    pub mixed: &'static [usize],
    /// The program for when none of those holds floats.
    pub on_integers: Option<Program>,
    /// The inputs whose elements it only moves.
    pub moved: &'static [usize],
}
