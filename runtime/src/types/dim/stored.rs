//! Reading the expression that a dim points to.

use std::{
    hash::{Hash, Hasher},
    ptr,
};

use super::{Dim, Expression, Repr};
use crate::types::{
    algebra::{
        interval::Interval,
        node::{Choice, Kind, NODES, Node, Summary, is_large},
        poly::Factors,
    },
    intern::{Handle, Held},
};

pub(super) static UNKNOWN: Node = unbounded_above(0, 0);
pub(super) static ANY: Node = unbounded_above(1, i64::MIN);

const fn unbounded_above(handle: u8, low: i64) -> Node {
    let (bounds, least_scope) = ((low, i64::MAX), u32::MAX);
    Node {
        handle: Handle::reserved(handle),
        key: Kind::Range(low, i64::MAX),
        summary: Summary { bounds, size: 1, symbols: 0, least_scope, has_large_number: false },
    }
}

/// Nothing is known of a dim whose scope has ended.
#[cold]
fn temporary(handle: Handle) -> Held<Kind, Summary> {
    NODES.get(handle).unwrap_or(Held::Kept(&ANY))
}

#[cold]
#[inline(never)]
fn read_temporary<R>(handle: Handle, read: impl FnOnce(&Node) -> R) -> R {
    read(temporary(handle).entry())
}

/// What the algebra sees of a dim.
impl Dim {
    pub(in crate::types) fn from_node(node: &Held<Kind, Summary>) -> Self {
        Self(match node {
            Held::Kept(node) => Repr::Node(node),
            Held::Temporary(node) => Repr::Temporary(node.handle),
        })
    }

    /// What `of_node` reads from an expression, or `of_number` from a static dim.
    #[inline(always)]
    pub(super) fn read<R>(
        self,
        of_number: impl FnOnce(i64) -> R,
        of_node: impl FnOnce(&Node) -> R,
    ) -> R {
        match self.0 {
            Repr::Static(value) => of_number(value),
            Repr::Node(node) => of_node(node),
            Repr::Temporary(handle) => read_temporary(handle, of_node),
        }
    }

    #[inline]
    pub(in crate::types) fn kind(self) -> Option<Held<Kind, Summary>> {
        match self.0 {
            Repr::Static(_) => None,
            Repr::Node(node) => Some(Held::Kept(node)),
            Repr::Temporary(handle) => Some(temporary(handle)),
        }
    }

    pub(in crate::types) fn interval(self) -> Interval {
        self.read(|n| Interval::point(n.into()), |node| Interval::from_bounds(node.summary.bounds))
    }

    pub(in crate::types) fn size(self) -> u32 {
        self.read(|_| 1, |node| node.summary.size)
    }

    #[inline]
    pub(in crate::types) fn symbol_bits(self) -> u64 {
        self.read(|_| 0, |node| node.summary.symbols)
    }

    /// The least scope of the hidden symbols in this dim, or `u32::MAX` if there are none.
    #[inline]
    pub(in crate::types) fn least_scope(self) -> u32 {
        self.read(|_| u32::MAX, |node| node.summary.least_scope)
    }

    pub(in crate::types) fn has_large_number(self) -> bool {
        self.read(|value| is_large(value.into()), |node| node.summary.has_large_number)
    }

    /// The dividend and the divisor, if this is a division by a number.
    pub(in crate::types) fn as_quotient(self) -> Option<(Self, i128)> {
        let Kind::Div([dividend, divisor]) = *self.kind()? else { return None };
        Some((dividend, divisor.as_static()?.into()))
    }

    /// The function and its arguments, if this is a `min` or a `max`.
    pub(in crate::types) fn as_extreme(self) -> Option<(Choice, Factors)> {
        match &*self.kind()? {
            Kind::Choice(which @ (Choice::Min | Choice::Max), arguments) => {
                Some((*which, Factors::from_slice(arguments)))
            }
            _ => None,
        }
    }
}

impl Expression {
    #[inline]
    pub(crate) fn dim(self) -> Dim {
        match NODES.kept(self.0) {
            Some(node) => Dim(Repr::Node(node)),
            None if self.0 == UNKNOWN.handle => Dim::unknown(),
            None if self.0 == ANY.handle => Dim::any(),
            None => Dim(Repr::Temporary(self.0)),
        }
    }
}

impl PartialEq for Dim {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self.0, other.0) {
            (Repr::Static(a), Repr::Static(b)) => a == b,
            (Repr::Node(a), Repr::Node(b)) => ptr::eq(a, b),
            (Repr::Temporary(a), Repr::Temporary(b)) => a == b,
            _ => false,
        }
    }
}

impl Eq for Dim {}

impl Hash for Dim {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.0 {
            Repr::Static(value) => state.write_u64(value as u64),
            Repr::Node(node) => state.write_usize(ptr::from_ref(node).addr()),
            Repr::Temporary(handle) => handle.hash(state),
        }
    }
}
