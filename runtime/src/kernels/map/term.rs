//! The numbers of the symbolic lane.
//!
//! A fraction whose denominator is a power of two is exactly the float that a run computes. Any
//! other stands for a rounded quotient. That lies between the same whole numbers, so it can be
//! rounded, compared with one or shifted by one. Other arithmetic on it is unknown.

use crate::types::Ratio;
use crate::{DType, Dim, Element, Result, with_element};

/// A symbolic element.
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

    /// The dim, if it is known to be 0 or 1.
    pub(super) fn as_flag(self) -> Option<Dim> {
        let dim = self.0.as_dim().filter(|_| !self.0.is_unknown())?;
        matches!(dim.bounds(), (0..=1, 0..=1)).then_some(dim)
    }

    pub(super) fn is_exact(self) -> bool {
        let denominator = self.0.denominator().as_static();
        !self.0.is_unknown() && denominator.is_some_and(|d| d.count_ones() == 1)
    }

    pub(super) fn negated(self) -> Self {
        Self(Self::zero().0.sub(self.0))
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
