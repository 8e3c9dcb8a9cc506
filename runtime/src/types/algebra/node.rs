//! The interned expressions that dims point to.

use std::{cell::RefCell, cmp::Ordering};

use super::{bounds, interval::Interval};
use crate::types::{
    Dim,
    intern::{Entry, Interner, Temporaries, hash_of},
};

/// A number of this magnitude is no size, but a way to say "to the end".
pub const HUGE: i128 = 1 << 62;

pub(in crate::types) static NODES: Interner<Kind, Summary> = Interner::new(&TEMPORARIES);

thread_local! {
    static TEMPORARIES: RefCell<Temporaries<Kind, Summary>> = const { RefCell::new(Temporaries::new()) };
}

/// A function whose value is that of one of its arguments.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Choice {
    Min,
    Max,
    Broadcast,
}

#[derive(PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol {
    /// The scope of a hidden symbol.
    pub scope: Option<u32>,
    pub name: Box<str>,
    pub bounds: (i64, i64),
}

#[derive(PartialEq, Eq, Hash)]
pub enum Kind {
    /// Some value within bounds. It is never part of another expression.
    Range(i64, i64),
    Symbol(Symbol),
    /// Monomials in order, with their coefficients, and a constant.
    Sum(Box<[(Dim, i64)]>, i64),
    /// Two or more atoms, in order.
    Product(Box<[Dim]>),
    /// Floor division. A static divisor is at least 2.
    Div([Dim; 2]),
    /// The remainder by a symbolic divisor. That by a static one is written `a - c*(a/c)`.
    Rem([Dim; 2]),
    Choice(Choice, Box<[Dim]>),
}

pub type Node = Entry<Kind, Summary>;

/// What is asked of an expression too often to work it out each time.
#[derive(Clone, Copy)]
pub struct Summary {
    pub bounds: (i64, i64),
    /// The number of nodes in the tree.
    pub size: u32,
    /// One bit for each symbol below, by its hash.
    pub symbols: u64,
    /// The least scope of the hidden symbols below, or `u32::MAX`.
    pub least_scope: u32,
    /// Whether a number or a bound below is so large that the value may reach [`HUGE`].
    pub has_large_number: bool,
}

impl Kind {
    pub fn children(&self) -> impl Iterator<Item = Dim> {
        let (terms, plain): (&[(Dim, i64)], &[Dim]) = match self {
            Self::Range(..) | Self::Symbol(_) => (&[], &[]),
            Self::Sum(terms, _) => (terms, &[]),
            Self::Product(all) | Self::Choice(_, all) => (&[], all),
            Self::Div(pair) | Self::Rem(pair) => (&[], pair),
        };
        terms.iter().map(|term| term.0).chain(plain.iter().copied())
    }

    /// The dim for an expression in canonical form: a static one, if its bounds leave one value.
    pub fn intern(self) -> Option<Dim> {
        let node = NODES.intern(self, Summary::new)?;
        let value = Interval::from_bounds(node.entry().summary.bounds).as_point();
        Some(value.map_or(Dim::from_node(&node), |value| Dim::from(value as i64)))
    }

    /// The name of a symbol that is not hidden.
    pub fn name(&self) -> Option<&str> {
        if let Self::Symbol(Symbol { scope: None, name, .. }) = self { Some(name) } else { None }
    }

    fn rank(&self) -> u8 {
        match self {
            Self::Symbol(_) => 0,
            Self::Div(_) => 1,
            Self::Rem(_) => 2,
            Self::Choice(..) => 3,
            Self::Product(_) => 4,
            Self::Sum(..) => 5,
            Self::Range(..) => 6,
        }
    }
}

pub fn is_large(number: i128) -> bool {
    number.unsigned_abs() > 1 << 32
}

impl Summary {
    fn new(kind: &Kind) -> Option<Self> {
        let bounds = bounds::of_kind(kind).to_bounds()?;
        let (mut size, mut symbols, mut least_scope, mut large) = (1_u32, 0, u32::MAX, false);
        match kind {
            Kind::Symbol(symbol) => {
                symbols = 1 << (hash_of(&symbol.name) % 64);
                least_scope = symbol.scope.unwrap_or(u32::MAX);
                large = is_large(bounds.0.into())
                    || (bounds.1 != i64::MAX && is_large(bounds.1.into()));
            }
            Kind::Sum(terms, constant) => {
                large =
                    terms.iter().map(|term| term.1).chain([*constant]).any(|n| is_large(n.into()));
            }
            _ => {}
        }
        for child in kind.children() {
            size = size.saturating_add(child.size());
            large |= child.has_large_number();
            symbols |= child.symbol_bits();
            least_scope = least_scope.min(child.least_scope());
        }
        Some(Self { bounds, size, symbols, least_scope, has_large_number: large })
    }
}

/// A total order by structure, so that forms do not depend on what was interned first.
pub fn order(a: &Dim, b: &Dim) -> Ordering {
    if a == b {
        return Ordering::Equal;
    }
    let (x, y) = match (a.kind(), b.kind()) {
        (Some(x), Some(y)) => (x, y),
        (None, None) => return a.as_static().cmp(&b.as_static()),
        (x, y) => return x.is_none().cmp(&y.is_none()),
    };
    let children = || {
        let mut pairs = x.children().zip(y.children()).map(|(a, b)| order(&a, &b));
        let first_difference = pairs.find(|order| order.is_ne());
        first_difference.unwrap_or_else(|| x.children().count().cmp(&y.children().count()))
    };
    match (&*x, &*y) {
        (Kind::Symbol(x), Kind::Symbol(y)) => x.cmp(y),
        (Kind::Range(..), Kind::Range(..)) => a.bounds().cmp(&b.bounds()),
        (Kind::Choice(x, _), Kind::Choice(y, _)) => x.cmp(y).then_with(children),
        (Kind::Sum(x, c), Kind::Sum(y, d)) => children()
            .then_with(|| x.iter().map(|term| term.1).cmp(y.iter().map(|term| term.1)))
            .then(c.cmp(d)),
        _ => x.rank().cmp(&y.rank()).then_with(children),
    }
}
