//! Exact fractions of dims, for shape arithmetic that passes through floats.

use super::{
    Condition, Dim,
    algebra::{divide::lowest_terms, gcd, poly::Poly},
};

/// The greatest denominator of a fraction that a float is taken to stand for.
const MAX_SIMPLE: i128 = 1024;

/// A fraction in lowest terms whose denominator is positive, or an unknown number.
///
/// `==` says that the same is known of two numbers. Whether they are equal is [`eq`](Self::eq).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ratio {
    numerator: Dim,
    denominator: Dim,
    /// Whether this is a float that may be -0, which no fraction tells from 0.
    may_be_minus_zero: bool,
}

/// A range of dims is cut off at the ends of `i64`, and may so become one number. A fraction goes on.
fn unclipped(a: Dim, combine: fn(Dim, Dim) -> Option<Dim>, b: Dim) -> Option<Dim> {
    let is_end = |result: &Dim| matches!(result.as_static(), Some(i64::MIN | i64::MAX));
    combine(a, b).filter(|result| !is_end(result) || a.as_static().and(b.as_static()).is_some())
}

impl Ratio {
    /// Any number, whole or not, finite or not.
    pub const UNKNOWN: Self = Self::of(Dim::any(), Dim::ZERO);

    const fn of(numerator: Dim, denominator: Dim) -> Self {
        Self { numerator, denominator, may_be_minus_zero: false }
    }

    /// The exact value of a float, if both its parts fit in 64 bits.
    pub fn from_f64(number: f64) -> Self {
        const LIMIT: f64 = i64::MAX as f64;
        let (mut numerator, mut denominator) = (number, 1_i64);
        while numerator.fract() != 0.0 && denominator < 1 << 62 {
            (numerator, denominator) = (numerator * 2.0, denominator * 2);
        }
        if numerator.fract() != 0.0 || !(-LIMIT..LIMIT).contains(&numerator) {
            return Self::UNKNOWN;
        }
        Self::of((numerator as i64).into(), denominator.into())
            .or_minus_zero(number.is_sign_negative())
    }

    /// The nearest float, if the fraction is static and its sign is known.
    pub fn to_f64(self) -> Option<f64> {
        let denominator = self.denominator.as_static().filter(|&denominator| denominator != 0)?;
        let numerator = self.numerator.as_static().filter(|_| !self.may_be_minus_zero)?;
        Some(numerator as f64 / denominator as f64)
    }

    /// The same number, where a zero may or may not be -0.
    pub fn or_minus_zero(self, possible: bool) -> Self {
        let may_be_zero = !self.is_unknown() && self.numerator.interval().contains(0);
        Self { may_be_minus_zero: possible && may_be_zero, ..self }
    }

    pub fn may_be_minus_zero(self) -> bool {
        self.may_be_minus_zero
    }

    pub fn numerator(self) -> Dim {
        self.numerator
    }

    pub fn denominator(self) -> Dim {
        self.denominator
    }

    #[inline]
    pub fn is_unknown(self) -> bool {
        self.denominator == Dim::ZERO
    }

    /// The value, if it is known to be whole.
    #[inline]
    pub fn as_dim(self) -> Option<Dim> {
        (self.denominator == Dim::ONE).then_some(self.numerator)
    }

    /// A symbolic denominator is taken not to be 0.
    fn new(numerator: Option<Dim>, denominator: Option<Dim>) -> Self {
        let reduced = || {
            let (mut a, mut b) = (numerator?, denominator.filter(|b| !b.is_anonymous())?);
            if b != Dim::ONE && b != Dim::ZERO && !a.is_anonymous() {
                let (x, y) = lowest_terms(a.into(), b.into())?;
                let (x, y) =
                    x.exact_quotient(&y).map_or((x, y), |whole| (whole, Poly::constant(1)));
                (a, b) = (x.to_dim()?, y.to_dim()?);
            }
            if b.bounds().1 <= 0 {
                (a, b) = (Dim::ZERO.checked_sub(a)?, Dim::ZERO.checked_sub(b)?);
            }
            (b.bounds().0 >= 0 && b != Dim::ZERO).then_some(Self::of(a, b))
        };
        reduced().unwrap_or(Self::UNKNOWN)
    }

    /// The two numerators over the product of the denominators.
    fn crossed(self, other: Self) -> Option<(Dim, Dim)> {
        if self.is_unknown() || other.is_unknown() {
            return None;
        }
        self.numerator
            .checked_mul(other.denominator)
            .zip(other.numerator.checked_mul(self.denominator))
    }

    pub fn add(self, other: Self) -> Self {
        let sum = self.crossed(other).and_then(|(a, b)| unclipped(a, Dim::checked_add, b));
        Self::new(sum, self.denominator.checked_mul(other.denominator))
    }

    pub fn sub(self, other: Self) -> Self {
        let difference = self.crossed(other).and_then(|(a, b)| unclipped(a, Dim::checked_sub, b));
        Self::new(difference, self.denominator.checked_mul(other.denominator))
    }

    pub fn mul(self, other: Self) -> Self {
        Self::new(
            self.numerator.checked_mul(other.numerator),
            self.denominator.checked_mul(other.denominator),
        )
    }

    pub fn div(self, other: Self) -> Self {
        let (numerator, denominator) = self.crossed(other).unzip();
        Self::new(numerator, denominator)
    }

    pub fn eq(self, other: Self) -> Condition {
        self.crossed(other).map_or(Condition::OPAQUE, |(a, b)| Condition::eq(a, b))
    }

    pub fn lt(self, other: Self) -> Condition {
        self.crossed(other).map_or(Condition::OPAQUE, |(a, b)| Condition::lt(a, b))
    }

    pub fn le(self, other: Self) -> Condition {
        self.crossed(other).map_or(Condition::OPAQUE, |(a, b)| Condition::le(a, b))
    }

    pub fn floor(self) -> Dim {
        self.numerator.checked_div(self.denominator).unwrap_or(Dim::any())
    }

    pub fn ceil(self) -> Dim {
        let negated = |dim| Dim::ZERO.checked_sub(dim);
        let ceiling = || negated(negated(self.numerator)?.checked_div(self.denominator)?);
        self.as_dim().or_else(ceiling).unwrap_or(Dim::any())
    }

    /// Rounds toward zero.
    pub fn trunc(self) -> Dim {
        match self.numerator.bounds() {
            (0.., _) => self.floor(),
            (_, ..=0) => self.ceil(),
            _ => self.floor().max(self.ceil().min(Dim::ZERO)),
        }
    }

    /// A fraction with a small denominator that differs from this one by at most one part in
    /// `2^bits`, and whether this one is the nearer to 0. It is `None` if this one is simple or static.
    pub fn near_simple(self, bits: u32) -> Option<(Self, bool)> {
        let denominator = i128::from(self.denominator.as_static()?);
        let is_expression = self.numerator.as_static().is_none() && !self.numerator.is_anonymous();
        if denominator <= MAX_SIMPLE || !is_expression {
            return None;
        }
        let poly = Poly::from(self.numerator);
        let factor = gcd(poly.content(), poly.constant);
        let (p, q, excess) = (1..=MAX_SIMPLE).find_map(|q| {
            let p = (factor * q + denominator / 2) / denominator;
            let excess = factor * q - p * denominator;
            (p > 0 && excess.abs() <= (p * denominator) >> bits).then_some((p, q, excess))
        })?;
        let numerator = poly.reduced(factor).scaled(p)?.to_dim()?;
        Some((Self::of(numerator, (q as i64).into()), excess < 0))
    }

    /// The fraction of the rewritten parts.
    pub fn map_dims(self, mut rewrite: impl FnMut(Dim) -> Dim) -> Self {
        if self.is_unknown() {
            return self;
        }
        let parts = (rewrite(self.numerator), rewrite(self.denominator));
        if parts == (self.numerator, self.denominator) {
            self
        } else {
            Self::new(Some(parts.0), Some(parts.1)).or_minus_zero(self.may_be_minus_zero)
        }
    }
}

impl From<Dim> for Ratio {
    #[inline]
    fn from(numerator: Dim) -> Self {
        Self::of(numerator, Dim::ONE)
    }
}
