//! Kernels of classical machine learning. They compute in `f64`, one sample at a time.

mod lookup;
mod scores;
mod svm;
mod trees;

pub(crate) use lookup::{looked_up, positions_in};
pub(crate) use scores::{Transform, best, dot, for_each_sample};
pub(crate) use svm::{Contests, Likeness};
pub(crate) use trees::{Aggregate, Forest, Link, Node, Test};
