//! Interval arithmetic on unbounded integers.

/// Stands for no bound.
const INFINITE: i128 = 1 << 120;
/// A bound beyond this is weakened, so that finite ones never come near [`INFINITE`].
const LARGEST: i128 = 1 << 100;

/// The integers from `low` to `high`. It is empty if `low > high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ALL: Self = Self { low: -INFINITE, high: INFINITE };

    pub fn new(low: i128, high: i128) -> Self {
        Self {
            low: if low < -LARGEST { -INFINITE } else { low.min(LARGEST) },
            high: if high > LARGEST { INFINITE } else { high.max(-LARGEST) },
        }
    }

    pub fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    pub fn at_least(low: i128) -> Self {
        Self::new(low, INFINITE)
    }

    /// Reads the ends of `i64` as no bound.
    pub fn from_bounds((low, high): (i64, i64)) -> Self {
        Self {
            low: if low == i64::MIN { -INFINITE } else { low.into() },
            high: if high == i64::MAX { INFINITE } else { high.into() },
        }
    }

    /// The part that lies within `i64`, if there is one.
    pub fn to_bounds(self) -> Option<(i64, i64)> {
        let low = self.low.max(i64::MIN.into()).try_into().ok()?;
        let high = self.high.min(i64::MAX.into()).try_into().ok()?;
        (low <= high).then_some((low, high))
    }

    pub fn as_point(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn contains(self, value: i128) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub fn intersect(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn min(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.min(other.high) }
    }

    pub fn max(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.max(other.high) }
    }

    pub fn add(self, other: Self) -> Self {
        Self::new(self.low + other.low, self.high + other.high)
    }

    pub fn neg(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }

    pub fn mul(self, other: Self) -> Self {
        self.corners(other, i128::saturating_mul)
    }

    pub fn scale(self, factor: i128) -> Self {
        self.mul(Self::point(factor))
    }

    /// The integers whose multiple by a positive `factor` lies in this interval.
    pub fn unscale(self, factor: i128) -> Self {
        Self::new(-floor_div(-self.low, factor), floor_div(self.high, factor))
    }

    /// Floor division by the divisors other than 0.
    pub fn div(self, divisor: Self) -> Self {
        let by_positive = |dividend: Self, divisor: Self| {
            let divisor = divisor.intersect(Self::at_least(1));
            (!divisor.is_empty()).then(|| dividend.corners(divisor, floor_div))
        };
        let parts = [by_positive(self, divisor), by_positive(self.neg(), divisor.neg())];
        parts.into_iter().flatten().reduce(Self::hull).unwrap_or(Self::ALL)
    }

    /// The remainder of floor division, which has the divisor's sign.
    pub fn rem(self, divisor: Self) -> Self {
        let any = Self::new((divisor.low + 1).min(0), (divisor.high - 1).max(0));
        if self.low >= 0 && divisor.low >= 0 { any.intersect(Self::new(0, self.high)) } else { any }
    }

    /// The result of broadcasting two dims that can be broadcast.
    pub fn broadcast(self, other: Self) -> Self {
        match (self.contains(1), other.contains(1)) {
            (true, true) => self.hull(other),
            (true, false) => other,
            (false, false) if !self.intersect(other).is_empty() => self.intersect(other),
            (false, _) => self,
        }
    }

    fn corners(self, other: Self, apply: fn(i128, i128) -> i128) -> Self {
        let [a, b] = [other.low, other.high].map(|end| apply(self.low, end));
        let [c, d] = [other.low, other.high].map(|end| apply(self.high, end));
        Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }
}

fn floor_div(bound: i128, positive: i128) -> i128 {
    if bound.abs() == INFINITE { bound } else { bound.div_euclid(positive) }
}
