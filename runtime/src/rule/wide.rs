//! Fractions whose parts overflow 64 bits, as the distance between two `i64` may.

use crate::types::Ratio;

/// A numerator and a positive denominator.
#[derive(Clone, Copy)]
pub(super) struct Wide(i128, i128);

impl Wide {
    pub fn of(ratio: Ratio) -> Option<Self> {
        Self::new(ratio.numerator().as_static()?.into(), ratio.denominator().as_static()?.into())
    }

    fn new(numerator: i128, denominator: i128) -> Option<Self> {
        let sign = Some(denominator.signum()).filter(|&sign| sign != 0)?;
        Some(Self(numerator.checked_mul(sign)?, denominator.checked_mul(sign)?))
    }

    pub fn add(self, other: Self) -> Option<Self> {
        let sum = self.0.checked_mul(other.1)?.checked_add(other.0.checked_mul(self.1)?)?;
        Self::new(sum, self.1.checked_mul(other.1)?)
    }

    pub fn sub(self, other: Self) -> Option<Self> {
        self.add(Self(other.0.checked_neg()?, other.1))
    }

    pub fn mul(self, other: Self) -> Option<Self> {
        Self::new(self.0.checked_mul(other.0)?, self.1.checked_mul(other.1)?)
    }

    pub fn div(self, other: Self) -> Option<Self> {
        self.mul(Self::new(other.1, other.0)?)
    }

    /// Rounds as `rounded` does, which is down, up or toward zero.
    pub fn whole(self, rounded: fn(f64) -> f64) -> i128 {
        let sample = if self.0 < 0 { -0.5 } else { 0.5 };
        self.0.div_euclid(self.1) + i128::from(self.0 % self.1 != 0 && rounded(sample) > sample)
    }
}
