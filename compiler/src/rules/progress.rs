//! What checking an expression gives, and how far the check of a named one has come.

use std::{collections::BTreeSet, rc::Rc};

use crate::typed::Expr;

#[derive(Clone, Debug)]
pub(super) struct Checked {
    pub expr: Expr,
    pub uses: Uses,
}

/// What an expression depends on.
#[derive(Clone, Debug, Default)]
pub(super) struct Uses {
    /// Entries of the scope.
    pub names: BTreeSet<usize>,
    /// The longest chain of function calls.
    pub call_depth: usize,
    /// Whether it is unknown until the kernel has run.
    pub data: bool,
    /// Whether it wraps an axis, which rejects one that is out of range.
    pub axis: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Progress {
    Waiting,
    Running,
    /// `None` if an error has been reported.
    Done(Option<Rc<Checked>>),
}
