//! The numbers of the symbolic lane.
//!
//! A fraction whose denominator is a power of two is exactly the float that a run computes. Any
//! other stands for a rounded quotient. That lies between the same whole numbers, so it can be
//! rounded, compared with one or shifted by one. Other arithmetic on it is unknown.

use crate::types::{Estimate, Exact, Ratio};
use crate::{DType, Dim, Element, Result, with_element};

/// A symbolic element. It has no `==`: only what is [`Exact`] can be known to be the same value.
#[derive(Clone, Copy)]
pub struct Term(pub(super) Ratio);

impl Term {
    pub(super) fn zero() -> Self {
        Self::whole(0)
    }

    pub(super) const UNKNOWN: Self = Self(Ratio::UNKNOWN);

    pub(super) fn whole(value: impl Into<Dim>) -> Self {
        Self(Ratio::from(value.into()))
    }

    pub(super) fn as_static(self) -> Option<i64> {
        self.0.as_dim()?.as_static()
    }

    /// Whether it is known to be 0 or 1.
    pub(super) fn is_flag(self) -> bool {
        self.0.as_dim().is_some_and(|dim| matches!(dim.bounds(), (0..=1, 0..=1)))
    }

    /// The whole number that this is, if more than its bounds are known.
    pub(super) fn as_exact(self) -> Option<Exact> {
        self.0.as_dim()?.estimate().exact()
    }

    /// What is known only by its bounds lies within those of its type too.
    pub(super) fn confined_to(self, dtype: DType) -> Self {
        match (self.0.as_dim().map(Dim::estimate), dtype.integer_range()) {
            (Some(Estimate::Bounds(low, high)), Some((least, most))) => {
                let confined = |bound: i64| i128::from(bound).clamp(least, most) as i64;
                Self::whole(Dim::range(confined(low), confined(high)))
            }
            _ => self,
        }
    }

    /// A result of 64-bit arithmetic on `operands`, which is unknown if it may have wrapped around.
    pub(super) fn unless_wrapped(self, operands: &[Self]) -> Self {
        let may_have_wrapped = match self.as_static() {
            // Bounds that reach past a limit are cut off there, which may leave the limit alone.
            Some(i64::MIN | i64::MAX) => operands.iter().any(|term| term.as_static().is_none()),
            _ => self.0.as_dim().is_some_and(Dim::may_have_wrapped),
        };
        if may_have_wrapped { Self::UNKNOWN } else { self }
    }

    pub(super) fn may_be_minus_zero(self) -> bool {
        self.0.may_be_minus_zero()
    }

    /// Whether the sign bit of a float may be set.
    pub(super) fn may_have_sign(self) -> bool {
        self.may_be_minus_zero() || self.0.numerator().bounds().0 < 0
    }

    /// The same number, where a zero is not -0.
    pub(super) fn with_plain_zero(self) -> Self {
        Self(self.0.or_minus_zero(false))
    }

    pub(super) fn is_unrounded(self) -> bool {
        let denominator = self.0.denominator().as_static();
        !self.0.is_unknown() && denominator.is_some_and(|d| d.count_ones() == 1)
    }

    pub(super) fn negated(self) -> Self {
        Self(Self::zero().0.sub(self.0)).unless_wrapped(&[self])
    }

    pub(super) fn with_sign(self, negative: bool) -> Self {
        if negative { self.negated() } else { self }
    }

    /// What is true of both.
    pub(super) fn join(self, other: Self) -> Self {
        self.on_dims(other, |a, b| Some(a.join(b)))
    }

    pub(super) fn on_dims(
        self,
        other: Self,
        operation: impl FnOnce(Dim, Dim) -> Option<Dim>,
    ) -> Self {
        let both = self.0.as_dim().zip(other.0.as_dim());
        let known = both.filter(|_| !self.0.is_unknown() && !other.0.is_unknown());
        known.and_then(|(a, b)| operation(a, b)).map_or(Self::UNKNOWN, Self::whole)
    }
}

/// A known number, rounded to a float type.
pub(super) fn stored<T: Element>(value: T, dtype: DType) -> Term {
    let rounded: Result<f64> = with_element!(dtype, To => {
        let mut rounded = [To::default()];
        crate::tensor::convert(&[value], &mut rounded);
        Ok(Element::to_f64(rounded[0]))
    });
    rounded.map_or(Term::UNKNOWN, |value| Term(Ratio::from_f64(value)))
}

pub(super) fn significant_bits(float: DType) -> u32 {
    match float {
        DType::Bf16 => crate::bf16::MANTISSA_DIGITS,
        DType::F16 => crate::f16::MANTISSA_DIGITS,
        DType::F32 => f32::MANTISSA_DIGITS,
        _ => f64::MANTISSA_DIGITS,
    }
}
