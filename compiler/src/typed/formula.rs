//! Formulas: each element of a tensor from its position.

use super::{
    expr::{Binding, Expr, Kind},
    ty::Ty,
};
use crate::source::Text;

/// A `formula` kernel.
#[derive(Clone, Debug)]
pub struct Formula {
    /// The outputs and the named intermediates, as they are written.
    pub tables: Vec<Table>,
    /// The inputs that it reads which may hold either floats or integers. In `tables` they hold floats.
    pub mixed: Vec<usize>,
    /// The tables for when none of those holds floats.
    pub on_integers: Option<Vec<Table>>,
    /// The inputs whose elements it only moves.
    pub moved: Vec<usize>,
    /// The definitions that it reads, which are the last of the version's exports.
    pub names: Vec<usize>,
}

/// A tensor that a formula defines.
#[derive(Clone, Debug)]
pub struct Table {
    /// The name.
    pub name: Text,
    /// Its place among the outputs that the version has, if it is one.
    pub output: Option<usize>,
    /// For a variadic output, what takes the number of the member.
    pub member: Option<Binding>,
    /// What takes the position. These are the first locals of `element`.
    pub axes: Vec<Axis>,
    /// The shape, as a [list](Kind::List) with a part for each axis, if the key gives it.
    pub extents: Option<Expr>,
    /// The element at the position.
    pub element: Expr,
}

/// A part of a position.
#[derive(Clone, Debug)]
pub struct Axis {
    /// Its name.
    pub binding: Binding,
    /// Whether it is a list of all the indices that the other parts leave.
    pub is_rest: bool,
}

impl Table {
    /// The element, and the extents.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.extents.iter().chain([&self.element])
    }

    /// Whether it holds floats. Otherwise it holds integers, bools or elements that are moved.
    pub fn is_real(&self) -> bool {
        self.element.ty == Ty::Real
    }
}

impl Formula {
    /// Whether the table at this index reads itself, perhaps through others.
    pub fn is_recurrent(&self, index: usize) -> bool {
        let read_by = |table: usize| {
            self.tables[table].exprs().flat_map(Expr::walk).filter_map(|expr| match expr.kind {
                Kind::Table(read) => Some(read),
                _ => None,
            })
        };
        let (mut pending, mut reached) = (vec![index], vec![false; self.tables.len()]);
        while let Some(next) = pending.pop() {
            pending
                .extend(read_by(next).filter(|&read| !std::mem::replace(&mut reached[read], true)));
        }
        reached[index]
    }
}
