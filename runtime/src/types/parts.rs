//! The outermost operation of a dim, for those who compute it with ops.

use super::{
    Dim,
    algebra::node::{Choice, Kind},
};

/// What a dim is made of.
pub(crate) enum Parts {
    /// Terms with their coefficients, and a constant.
    Sum(Vec<(Dim, i64)>, i64),
    Product(Vec<Dim>),
    /// Rounded down.
    Quotient([Dim; 2]),
    Remainder([Dim; 2]),
    Least(Vec<Dim>),
    Greatest(Vec<Dim>),
    Broadcast(Vec<Dim>),
}

impl Dim {
    /// Its parts, unless it is a number, a symbol or a range.
    pub(crate) fn parts(self) -> Option<Parts> {
        let kind = self.kind()?;
        let kind: &Kind = &kind;
        Some(match kind {
            Kind::Range(..) | Kind::Symbol(_) => return None,
            Kind::Sum(terms, constant) => Parts::Sum(terms.to_vec(), *constant),
            Kind::Product(all) => Parts::Product(all.to_vec()),
            Kind::Div(pair) => Parts::Quotient(*pair),
            Kind::Rem(pair) => Parts::Remainder(*pair),
            Kind::Choice(Choice::Min, all) => Parts::Least(all.to_vec()),
            Kind::Choice(Choice::Max, all) => Parts::Greatest(all.to_vec()),
            Kind::Choice(Choice::Broadcast, all) => Parts::Broadcast(all.to_vec()),
        })
    }
}
