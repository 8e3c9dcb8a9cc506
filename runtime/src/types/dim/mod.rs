//! The size of an axis, or any integer in a shape computation.

mod stored;

use std::cell::Cell;

use self::stored::{ANY, UNKNOWN};
use super::{
    algebra::{
        choice::choose,
        divide,
        node::{Choice, Kind, Node},
        poly::Poly,
    },
    intern::{Handle, Memo},
};

/// The most nodes that an expression has. A larger one gives way to its bounds.
pub(super) const MAX_NODES: u32 = 96;

/// An integer that is static, an expression over symbols, or known only by its bounds.
///
/// Expressions are simplified as they are built. `==` compares what is written, so two `?` are
/// equal as dims although their values may differ. Each distinct expression is stored once, for the
/// life of the process or of a call of [`Dim::scoped`].
///
/// ```
/// use opspec::Dim;
///
/// let halved: Dim = "(h - 1)/2 + 1".parse()?;
/// let twice = halved.checked_div(2.into()).expect("no overflow");
/// assert_eq!(twice.to_string(), "(h+1)/4");
/// assert_eq!(twice.evaluate(&|_| Some(15)), Some(4));
/// # Ok::<(), opspec::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Dim(Repr);

#[derive(Clone, Copy)]
enum Repr {
    Static(i64),
    Node(&'static Node),
    Temporary(Handle),
}

/// A dim that is not static, in one word.
#[derive(Clone, Copy, PartialEq)]
pub struct Expression(Handle);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operation {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Choose(Choice),
}

thread_local! {
    static RESULTS: Memo<(Operation, Dim, Dim), Option<Dim>> = const { Memo::new() };
    static OUTGREW: Cell<bool> = const { Cell::new(false) };
}

/// Whether an expression that `work` builds is so large that it gives way to its bounds.
pub(crate) fn outgrows_limit(work: impl FnOnce()) -> bool {
    OUTGREW.set(false);
    work();
    OUTGREW.get()
}

impl Dim {
    pub(super) const ZERO: Self = Self(Repr::Static(0));
    pub(super) const ONE: Self = Self(Repr::Static(1));

    /// A size of which nothing is known, written `?`.
    #[inline]
    pub const fn unknown() -> Self {
        Self(Repr::Node(&UNKNOWN))
    }

    /// An integer of which nothing is known, not even its sign.
    #[inline]
    pub const fn any() -> Self {
        Self(Repr::Node(&ANY))
    }

    /// Some value from `low` to `high`, both included; `i64::MAX` is no upper bound. If `high` is
    /// less than `low`, this is `low`.
    pub fn range(low: i64, high: i64) -> Self {
        match (low, high) {
            _ if low >= high => low.into(),
            (0, i64::MAX) => Self::unknown(),
            (i64::MIN, i64::MAX) => Self::any(),
            _ => Kind::Range(low, high).intern().unwrap_or(Self::any()),
        }
    }

    /// The value, if it is a known number.
    #[inline]
    pub fn as_static(self) -> Option<i64> {
        if let Repr::Static(value) = self.0 { Some(value) } else { None }
    }

    /// The value, or else what stands in its place.
    #[inline]
    pub(crate) fn split(self) -> Result<i64, Expression> {
        match self.0 {
            Repr::Static(value) => Ok(value),
            Repr::Node(node) => Err(Expression(node.handle)),
            Repr::Temporary(handle) => Err(Expression(handle)),
        }
    }

    /// The least and greatest value that this may have.
    #[inline]
    pub fn bounds(self) -> (i64, i64) {
        self.read(|value| (value, value), |node| node.summary.bounds)
    }

    /// The sum, or `None` if it is certain to overflow.
    #[inline]
    pub fn checked_add(self, other: Self) -> Option<Self> {
        match (self.0, other.0) {
            (Repr::Static(a), Repr::Static(b)) => a.checked_add(b).map(Self::from),
            (Repr::Static(0), _) => Some(other),
            (_, Repr::Static(0)) => Some(self),
            _ => self.apply(Operation::Add, other),
        }
    }

    /// The difference, or `None` if it is certain to overflow.
    #[inline]
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        match (self.0, other.0) {
            (Repr::Static(a), Repr::Static(b)) => a.checked_sub(b).map(Self::from),
            (_, Repr::Static(0)) => Some(self),
            _ => self.apply(Operation::Sub, other),
        }
    }

    /// The product, or `None` if it is certain to overflow.
    #[inline]
    pub fn checked_mul(self, other: Self) -> Option<Self> {
        match (self.0, other.0) {
            (Repr::Static(a), Repr::Static(b)) => a.checked_mul(b).map(Self::from),
            (Repr::Static(1), _) => Some(other),
            (_, Repr::Static(1)) => Some(self),
            _ => self.apply(Operation::Mul, other),
        }
    }

    /// The quotient rounded down, or `None` if the divisor is 0 or the result overflows. A symbolic
    /// divisor is taken not to be 0.
    #[inline]
    pub fn checked_div(self, divisor: Self) -> Option<Self> {
        match (self.0, divisor.0) {
            (_, Repr::Static(0)) => None,
            (_, Repr::Static(1)) => Some(self),
            (Repr::Static(a), Repr::Static(b)) => {
                let truncated = a.checked_div(b)?;
                Some((truncated - i64::from(a % b != 0 && (a < 0) != (b < 0))).into())
            }
            _ => self.apply(Operation::Div, divisor),
        }
    }

    /// The remainder of [`checked_div`](Self::checked_div), which has the divisor's sign.
    #[inline]
    pub fn checked_rem(self, divisor: Self) -> Option<Self> {
        match (self.0, divisor.0) {
            (_, Repr::Static(0)) => None,
            (Repr::Static(a), Repr::Static(b)) => {
                let rest = a.wrapping_rem(b);
                Some(if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest }.into())
            }
            _ => self.apply(Operation::Rem, divisor),
        }
    }

    /// The lesser of the two.
    #[inline]
    pub fn min(self, other: Self) -> Self {
        match (self.bounds(), other.bounds()) {
            (a, b) if a.1 <= b.0 => self,
            (a, b) if b.1 <= a.0 => other,
            _ => self.choose(Choice::Min, other),
        }
    }

    /// The greater of the two.
    #[inline]
    pub fn max(self, other: Self) -> Self {
        match (self.bounds(), other.bounds()) {
            (a, b) if b.1 <= a.0 => self,
            (a, b) if a.1 <= b.0 => other,
            _ => self.choose(Choice::Max, other),
        }
    }

    /// The size that the two broadcast to, given that they are equal or one of them is 1.
    #[inline]
    pub fn broadcast(self, other: Self) -> Self {
        match (self.0, other.0) {
            (Repr::Static(1), _) => other,
            (Repr::Static(_), _) | (_, Repr::Static(1)) => self,
            (_, Repr::Static(_)) => other,
            _ if self == other => self,
            _ => self.choose(Choice::Broadcast, other),
        }
    }

    /// A dim that covers both.
    pub fn join(self, other: Self) -> Self {
        let (a, b) = (self.bounds(), other.bounds());
        if self == other { self } else { Self::range(a.0.min(b.0), a.1.max(b.1)) }
    }

    /// Whether this is a `?` or a range. Two of those are never known to be equal.
    #[inline]
    pub(crate) fn is_anonymous(self) -> bool {
        self.read(|_| false, |node| matches!(node.key, Kind::Range(..)))
    }

    /// The same dim, known to be a size: a range loses its negative part.
    #[inline]
    pub(crate) fn as_size(self) -> Self {
        let (low, high) = self.bounds();
        if low < 0 && self.is_anonymous() { Self::range(0, high) } else { self }
    }

    fn choose(self, which: Choice, other: Self) -> Self {
        self.apply(Operation::Choose(which), other).unwrap_or_else(|| self.join(other))
    }

    #[inline(never)]
    fn apply(self, operation: Operation, other: Self) -> Option<Self> {
        let compute = || {
            let exact = self.exactly(operation, other).filter(|dim| dim.size() <= MAX_NODES);
            exact.or_else(|| self.roughly(operation, other))
        };
        let result = RESULTS.with(|results| results.get_or((operation, self, other), compute));
        if result.is_some_and(Self::is_anonymous) && !self.is_anonymous() && !other.is_anonymous() {
            OUTGREW.set(true);
        }
        result
    }

    fn exactly(self, operation: Operation, other: Self) -> Option<Self> {
        if self.is_anonymous() || other.is_anonymous() {
            let decides = |dim: &Self| !dim.is_anonymous() && !dim.interval().contains(1);
            let is_broadcast = operation == Operation::Choose(Choice::Broadcast);
            return [self, other].into_iter().find(decides).filter(|_| is_broadcast);
        }
        match operation {
            Operation::Add => Poly::from(self).plus_dim(other, 1)?.to_dim(),
            Operation::Sub => Poly::difference(self, other)?.to_dim(),
            Operation::Mul => Poly::from(self).times(&other.into())?.to_dim(),
            Operation::Div => divide::quotient(self, other),
            Operation::Rem => divide::remainder(self, other),
            Operation::Choose(which) => choose(which, &[self, other], None),
        }
    }

    fn roughly(self, operation: Operation, other: Self) -> Option<Self> {
        let (a, b) = (self.interval(), other.interval());
        let bounds = match operation {
            Operation::Add => a.add(b),
            Operation::Sub => a.add(b.neg()),
            Operation::Mul => a.mul(b),
            Operation::Div => a.div(b),
            Operation::Rem => a.rem(b),
            Operation::Choose(Choice::Min) => a.min(b),
            Operation::Choose(Choice::Max) => a.max(b),
            Operation::Choose(Choice::Broadcast) => a.broadcast(b),
        };
        bounds.to_bounds().map(|(low, high)| Self::range(low, high))
    }
}

impl From<i64> for Dim {
    #[inline]
    fn from(value: i64) -> Self {
        Self(Repr::Static(value))
    }
}
