//! Telling "the same value" from "the same bounds".
//!
//! Two dims that are both written `0..=1` are equal as dims, and may still have different values.
//! Code that reasons about values asks for an [`Estimate`], and can compare only what is [`Exact`].

use super::{Dim, intern::Memo};

/// A number, or an expression over symbols. Two that are equal have the same value in every run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Exact(Dim);

/// What is known of an integer. It has no `==`, since equal bounds say nothing of the values.
#[derive(Clone, Copy)]
pub enum Estimate {
    Exact(Exact),
    /// The least and greatest value.
    Bounds(i64, i64),
}

impl Exact {
    #[inline]
    pub fn dim(self) -> Dim {
        self.0
    }
}

impl Estimate {
    #[inline]
    pub fn exact(self) -> Option<Exact> {
        if let Self::Exact(exact) = self { Some(exact) } else { None }
    }

    /// The dim that says as much.
    pub fn dim(self) -> Dim {
        match self {
            Self::Exact(exact) => exact.0,
            Self::Bounds(low, high) => Dim::range(low, high),
        }
    }
}

impl Dim {
    #[inline]
    pub(crate) fn estimate(self) -> Estimate {
        let (low, high) = self.bounds();
        if self.is_anonymous() { Estimate::Bounds(low, high) } else { Estimate::Exact(Exact(self)) }
    }

    /// Whether the two are written alike, and that shows their values to be equal.
    #[inline]
    pub(crate) fn is_same_value(self, other: Self) -> bool {
        self == other && !self.is_anonymous()
    }

    /// Whether 64-bit arithmetic that is meant to give this may have wrapped around.
    ///
    /// What is known only by its bounds may be data, which reaches them. Sizes stay far from the
    /// limits, unless they are multiplied by a large number or by themselves again and again.
    pub(crate) fn may_have_wrapped(self) -> bool {
        thread_local! {
            static ANSWERS: Memo<Dim, bool> = const { Memo::new() };
        }
        let (low, high) = self.bounds();
        if self.as_static().is_some() || (low > i64::MIN && high < i64::MAX) {
            return false;
        }
        self.is_anonymous()
            || self.has_large_number()
            || ANSWERS.with(|all| all.get_or(self, || self.overflows_on_a_long_axis()))
    }

    fn overflows_on_a_long_axis(self) -> bool {
        const LONG_AXIS: i64 = 1 << 16;
        const SHORT_AXIS: i64 = 17;
        let mut overflows = false;
        self.visit_symbols(&mut |long| {
            let value = self.evaluate_wide(&|name| {
                Some(if long.is_called(name) { LONG_AXIS } else { SHORT_AXIS })
            });
            // No value may also be a division by zero, which is no matter of size.
            overflows |= value.map_or_else(|| self.has_no_divisor(), |v| i64::try_from(v).is_err());
        });
        overflows
    }
}
