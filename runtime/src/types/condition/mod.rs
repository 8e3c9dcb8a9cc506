//! Statements about dims, which may be undecided.

mod compare;
mod connect;

use std::cell::RefCell;

use smallvec::SmallVec;

use self::{
    compare::{compare, non_negative, zero},
    connect::connect,
};
use super::{
    Dim, Estimate,
    algebra::{node::Kind, poly::Poly},
    intern::{Handle, Held, Interner, Memo, Temporaries},
};

/// A statement about dims: true, false, spelled out, or opaque. Each is stored once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Condition(Handle);

type Parts = SmallVec<[Condition; 4]>;

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Claim {
    /// How a dim, whose coefficients have no common factor, compares with 0.
    Compare(Dim, Relation),
    All(Box<[Condition]>),
    Any(Box<[Condition]>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Relation {
    Zero,
    NonZero,
    NonNegative,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    Eq,
    Le,
    Lt,
    Broadcastable,
}

pub(super) static CLAIMS: Interner<Claim> = Interner::new(&TEMPORARIES);

thread_local! {
    static TEMPORARIES: RefCell<Temporaries<Claim>> = const { RefCell::new(Temporaries::new()) };
    static ANSWERS: Memo<(Question, Dim, Dim), Condition> = const { Memo::new() };
    static NEGATIONS: Memo<Condition, Condition> = const { Memo::new() };
}

impl Condition {
    pub const TRUE: Self = Self(Handle::reserved(0));
    pub const FALSE: Self = Self(Handle::reserved(1));
    /// Something that cannot be spelled out. Two opaque conditions have nothing to do with each other.
    pub const OPAQUE: Self = Self(Handle::reserved(2));

    #[inline]
    pub fn eq(a: Dim, b: Dim) -> Self {
        match (a.as_static(), b.as_static()) {
            (Some(a), Some(b)) => (a == b).into(),
            _ if a.is_same_value(b) => Self::TRUE,
            _ => Self::ask(Question::Eq, a, b),
        }
    }

    #[inline]
    pub fn ne(a: Dim, b: Dim) -> Self {
        Self::eq(a, b).not()
    }

    #[inline]
    pub fn le(a: Dim, b: Dim) -> Self {
        match (a.bounds(), b.bounds()) {
            (a, b) if a.1 <= b.0 => Self::TRUE,
            (a, b) if a.0 > b.1 => Self::FALSE,
            _ => Self::ask(Question::Le, a, b),
        }
    }

    #[inline]
    pub fn lt(a: Dim, b: Dim) -> Self {
        match (a.bounds(), b.bounds()) {
            (a, b) if a.1 < b.0 => Self::TRUE,
            (a, b) if a.0 >= b.1 => Self::FALSE,
            _ => Self::ask(Question::Lt, a, b),
        }
    }

    /// That the two are equal, or one of them is 1.
    #[inline]
    pub fn broadcastable(a: Dim, b: Dim) -> Self {
        if a == Dim::ONE || b == Dim::ONE || a.is_same_value(b) {
            return Self::TRUE;
        }
        Self::ask(Question::Broadcastable, a, b)
    }

    /// That `a` is `b` or 1.
    pub(super) fn stretches(a: Dim, b: Dim) -> Self {
        Self::eq(a, b).or(Self::eq(a, Dim::ONE))
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        match (self.known(), other.known()) {
            (Some(true), _) | (_, Some(false)) => other,
            (_, Some(true)) | (Some(false), _) => self,
            _ => Self::all([self, other]),
        }
    }

    #[inline]
    pub fn or(self, other: Self) -> Self {
        match (self.known(), other.known()) {
            (Some(false), _) | (_, Some(true)) => other,
            (_, Some(false)) | (Some(true), _) => self,
            _ => Self::any([self, other]),
        }
    }

    #[inline]
    pub fn not(self) -> Self {
        self.known().map_or_else(|| self.negated(), |holds| (!holds).into())
    }

    #[inline(never)]
    fn negated(self) -> Self {
        let Some(claim) = self.claim() else { return self };
        NEGATIONS.with(|all| all.get_or(self, || claim.negated()))
    }

    /// Whether it holds, if that is decided.
    #[inline]
    pub fn known(self) -> Option<bool> {
        if self == Self::TRUE { Some(true) } else { (self == Self::FALSE).then_some(false) }
    }

    /// Whether any part cannot be spelled out.
    pub fn is_opaque(self) -> bool {
        match self.claim().as_deref() {
            None => self.known().is_none(),
            Some(Claim::Compare(..)) => false,
            Some(Claim::All(parts) | Claim::Any(parts)) => {
                parts.iter().any(|part| part.is_opaque())
            }
        }
    }

    /// Whether it holds for the given sizes of symbols; `None` if that depends on anything else.
    pub fn evaluate(self, size_of: &dyn Fn(&str) -> Option<i64>) -> Option<bool> {
        let Some(claim) = self.claim() else { return self.known() };
        let decisive = match *claim {
            Claim::Compare(dim, relation) => {
                return Some(relation.holds_of(dim.evaluate_wide(size_of)?));
            }
            Claim::All(_) => false,
            Claim::Any(_) => true,
        };
        let mut result = Some(!decisive);
        for part in self.parts() {
            match part.evaluate(size_of) {
                Some(holds) if holds == decisive => return Some(decisive),
                Some(_) => {}
                None => result = None,
            }
        }
        result
    }

    /// An integer that is 1 where the condition holds, and 0 where it does not.
    pub fn indicator(self) -> Estimate {
        self.exact_indicator().map_or(Estimate::Bounds(0, 1), Dim::estimate)
    }

    fn exact_indicator(self) -> Option<Dim> {
        let positive = |dim: Dim| dim.max(Dim::ZERO).min(Dim::ONE);
        // One part may guard a division in another, as in `m == 0 || n/m > 0`.
        let of_parts = |combine: fn(Dim, Dim) -> Dim| {
            let parts = self.parts().into_iter().map(|part| part.exact_indicator()?.made_total());
            parts.reduce(|a, b| Some(combine(a?, b?)))?
        };
        match self.claim().as_deref() {
            None => self.known().map(|holds| i64::from(holds).into()),
            Some(&Claim::Compare(dim, Relation::NonNegative)) => {
                dim.checked_add(Dim::ONE).map(positive)
            }
            Some(&Claim::Compare(dim, Relation::NonZero)) => {
                Dim::ZERO.checked_sub(dim).map(|negated| positive(dim.max(negated)))
            }
            Some(Claim::Compare(_, Relation::Zero)) => {
                Dim::ONE.checked_sub(self.not().exact_indicator()?)
            }
            Some(Claim::All(_)) => of_parts(Dim::min),
            Some(Claim::Any(_)) => of_parts(Dim::max),
        }
    }

    /// Whether a hidden symbol of this scope occurs.
    pub fn mentions_scope(self, scope: u32) -> bool {
        match self.claim().as_deref() {
            Some(Claim::Compare(dim, _)) => dim.mentions_scope(scope),
            _ => self.parts().iter().any(|part| part.mentions_scope(scope)),
        }
    }

    /// Calls `visit` with each occurrence of a symbol.
    pub fn visit_symbols(self, visit: &mut dyn FnMut(Dim)) {
        match self.claim().as_deref() {
            Some(Claim::Compare(dim, _)) => dim.visit_symbols(visit),
            _ => self.parts().iter().for_each(|part| part.visit_symbols(visit)),
        }
    }

    /// The same statement about rewritten dims.
    pub fn map_dims(self, rewrite: &mut dyn FnMut(Dim) -> Dim) -> Self {
        match self.claim().as_deref() {
            None => self,
            Some(&Claim::Compare(dim, relation)) => relation.of(rewrite(dim)),
            Some(Claim::All(parts)) => Self::all(parts.iter().map(|part| part.map_dims(rewrite))),
            Some(Claim::Any(parts)) => Self::any(parts.iter().map(|part| part.map_dims(rewrite))),
        }
    }

    /// The conditions that together say the same.
    pub fn conjuncts(self) -> Parts {
        let is_all = matches!(self.claim().as_deref(), Some(Claim::All(_)));
        if is_all { self.parts() } else { Parts::from_slice(&[self]) }
    }

    /// The conditions of which this one says that at least one holds.
    pub(super) fn disjuncts(self) -> Parts {
        let is_any = matches!(self.claim().as_deref(), Some(Claim::Any(_)));
        if is_any { self.parts() } else { Parts::from_slice(&[self]) }
    }

    /// What is spelled out. A condition whose scope has ended is opaque.
    #[inline]
    pub(super) fn claim(self) -> Option<Held<Claim>> {
        if self.0.is_reserved() { None } else { CLAIMS.get(self.0) }
    }

    fn parts(self) -> Parts {
        match self.claim().as_deref() {
            Some(Claim::All(parts) | Claim::Any(parts)) => Parts::from_slice(parts),
            _ => Parts::new(),
        }
    }

    fn comparisons(self) -> usize {
        self.parts().iter().map(|part| part.comparisons()).sum::<usize>().max(1)
    }

    pub(super) fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        connect(false, &mut parts.into_iter())
    }

    pub(super) fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        connect(true, &mut parts.into_iter())
    }

    #[inline(never)]
    fn ask(question: Question, a: Dim, b: Dim) -> Self {
        let answer = || {
            let gap = || Poly::difference(b, a).filter(|_| !a.is_anonymous() && !b.is_anonymous());
            let spelled_out = match question {
                Question::Eq if a.interval().intersect(b.interval()).is_empty() => {
                    Some(Self::FALSE)
                }
                Question::Eq if a.symbol_name().is_some_and(|a| Some(a) == b.symbol_name()) => {
                    Some(Self::TRUE)
                }
                Question::Eq => gap().and_then(zero),
                Question::Le => gap().and_then(non_negative),
                Question::Lt => gap().and_then(|gap| non_negative(gap.offset(-1))),
                Question::Broadcastable => Some(Self::any(
                    [(a, b), (a, Dim::ONE), (b, Dim::ONE)].map(|(a, b)| Self::eq(a, b)),
                )),
            };
            spelled_out.unwrap_or(Self::OPAQUE)
        };
        ANSWERS.with(|answers| answers.get_or((question, a, b), answer))
    }
}

impl Relation {
    fn holds_of(self, value: i128) -> bool {
        match self {
            Self::Zero => value == 0,
            Self::NonZero => value != 0,
            Self::NonNegative => value >= 0,
        }
    }

    /// The condition that a dim, which need not fit in 64 bits, compares so with 0.
    pub fn of(self, dim: Dim) -> Condition {
        match (self, dim.kind().as_deref()) {
            (Self::NonNegative, Some(Kind::Sum(..))) => {
                non_negative(dim.into()).unwrap_or(Condition::OPAQUE)
            }
            (Self::NonNegative, _) => Condition::le(Dim::ZERO, dim),
            (Self::Zero, _) => Condition::eq(dim, Dim::ZERO),
            (Self::NonZero, _) => Condition::ne(dim, Dim::ZERO),
        }
    }
}

impl Claim {
    fn intern(self) -> Condition {
        let held = CLAIMS.intern(self, |_| Some(()));
        held.map_or(Condition::OPAQUE, |held| Condition(held.entry().handle))
    }

    fn negated(&self) -> Condition {
        match self {
            &Self::Compare(dim, Relation::Zero) => Self::Compare(dim, Relation::NonZero).intern(),
            &Self::Compare(dim, Relation::NonZero) => Self::Compare(dim, Relation::Zero).intern(),
            &Self::Compare(dim, Relation::NonNegative) => {
                let below = Poly::from(dim).negated().offset(-1);
                compare(&below, Relation::NonNegative).unwrap_or(Condition::OPAQUE)
            }
            Self::All(parts) => Condition::any(parts.iter().map(|part| part.not())),
            Self::Any(parts) => Condition::all(parts.iter().map(|part| part.not())),
        }
    }
}

impl From<bool> for Condition {
    #[inline]
    fn from(holds: bool) -> Self {
        if holds { Self::TRUE } else { Self::FALSE }
    }
}
