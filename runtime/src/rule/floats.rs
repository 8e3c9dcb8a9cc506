//! Float arithmetic. It is exact on ints and symbols, and in `f64` once a float is involved.

use super::{Context, Val, presume::USUAL_SIZE, wide::Wide};
use crate::{
    Dim, ErrorKind,
    types::{Condition, Ratio},
};

/// Every integer up to this one is an `f32`.
const EXACT_IN_F32: i64 = 1 << f32::MANTISSA_DIGITS;

impl Context<'_> {
    pub(super) fn ratio(&self, value: Val) -> Ratio {
        match value {
            Val::Static(_) | Val::Symbolic(_) => self.resolve(value.dim()).into(),
            Val::Float(bits) => Ratio::from_f64(f64::from_bits(bits)),
            Val::Bool(flag) => self.resolve(self.decide(flag).indicator().dim()).into(),
            Val::Fraction(at) => {
                let part = |offset: usize| Ratio::from(self.resolve(self.arena[at + offset].dim()));
                part(0).div(part(1))
            }
            _ => Ratio::UNKNOWN,
        }
    }

    pub(super) fn number(&self, value: Val) -> Option<f64> {
        value.as_float().or_else(|| self.ratio(value).to_f64())
    }

    pub(super) fn fraction(&mut self, ratio: Ratio) -> Val {
        if ratio.is_unknown() {
            return Val::Unknown;
        }
        ratio.as_dim().map(Val::from).unwrap_or_else(|| {
            self.arena.extend([ratio.numerator(), ratio.denominator()].map(Val::from));
            Val::Fraction(self.arena.len() - 2)
        })
    }

    fn arithmetic(
        &mut self,
        (a, b): (Val, Val),
        exact: fn(Ratio, Ratio) -> Ratio,
        wide: fn(Wide, Wide) -> Option<Wide>,
        rounded: fn(f64, f64) -> f64,
    ) -> Val {
        let has_float = matches!(a, Val::Float(_)) || matches!(b, Val::Float(_));
        let result = exact(self.ratio(a), self.ratio(b));
        match (self.number(a), self.number(b)) {
            (Some(x), Some(y)) if has_float || result.is_unknown() => {
                let float = Val::float(rounded(x, y));
                if let Some(exact) =
                    self.as_wide(a).zip(self.as_wide(b)).and_then(|(a, b)| wide(a, b))
                {
                    self.wide = Some(Box::new((float, exact)));
                }
                float
            }
            _ => self.fraction(result),
        }
    }

    fn as_wide(&self, value: Val) -> Option<Wide> {
        match value {
            Val::Float(_) => self.wide.as_ref().filter(|last| last.0 == value).map(|last| last.1),
            _ => Wide::of(self.ratio(value)),
        }
    }

    pub fn float_add(&mut self, a: Val, b: Val) -> Val {
        self.arithmetic((a, b), Ratio::add, Wide::add, |a, b| a + b)
    }

    pub fn float_sub(&mut self, a: Val, b: Val) -> Val {
        self.arithmetic((a, b), Ratio::sub, Wide::sub, |a, b| a - b)
    }

    pub fn float_mul(&mut self, a: Val, b: Val) -> Val {
        self.arithmetic((a, b), Ratio::mul, Wide::mul, |a, b| a * b)
    }

    pub fn float_div(&mut self, a: Val, b: Val) -> Val {
        self.arithmetic((a, b), Ratio::div, Wide::div, |a, b| a / b)
    }

    pub fn float_neg(&mut self, a: Val) -> Val {
        a.as_float().map_or_else(|| self.float_sub(Val::int(0), a), |a| Val::float(-a))
    }

    /// Compares exactly where it can, so that large ints are not rounded.
    pub(super) fn compare_floats(
        &self,
        (a, b): (Val, Val),
        exact: fn(Ratio, Ratio) -> Condition,
        rounded: fn(&f64, &f64) -> bool,
    ) -> Condition {
        let (x, y) = (self.ratio(a), self.ratio(b));
        let result = if x.is_unknown() || y.is_unknown() { Condition::OPAQUE } else { exact(x, y) };
        match (result.known(), self.number(a), self.number(b)) {
            (None, Some(a), Some(b)) => rounded(&a, &b).into(),
            _ => self.decide(result),
        }
    }

    pub fn float_lt(&mut self, a: Val, b: Val) -> Val {
        Val::Bool(self.compare_floats((a, b), Ratio::lt, f64::lt))
    }

    pub fn float_le(&mut self, a: Val, b: Val) -> Val {
        Val::Bool(self.compare_floats((a, b), Ratio::le, f64::le))
    }

    pub fn float_min(&mut self, a: Val, b: Val) -> Val {
        let first = self.float_le(a, b);
        self.branch(first, &mut |_| a, &mut |_| b)
    }

    pub fn float_max(&mut self, a: Val, b: Val) -> Val {
        let first = self.float_le(b, a);
        self.branch(first, &mut |_| a, &mut |_| b)
    }

    pub fn float_abs(&mut self, x: Val) -> Val {
        if let Some(x) = x.as_float() {
            return Val::float(x.abs());
        }
        let negated = self.float_neg(x);
        self.float_max(x, negated)
    }

    pub fn sqrt(&mut self, x: Val) -> Val {
        self.number(x).map_or(Val::Unknown, |x| Val::float(x.sqrt()))
    }

    fn whole(&mut self, x: Val, exact: fn(Ratio) -> Dim, rounded: fn(f64) -> f64) -> Val {
        let Some(number) = x.as_float() else {
            let ratio = self.ratio(x);
            return if ratio.is_unknown() { Val::Unknown } else { Val::from(exact(ratio)) };
        };
        let exact = self.as_wide(x).map(|wide| wide.whole(rounded));
        match i64::try_from(exact.unwrap_or(rounded(number) as i128)) {
            Ok(whole) if !number.is_nan() => Val::int(whole),
            _ => self.fail(ErrorKind::Overflow, format!("{number} is no 64-bit integer")),
        }
    }

    pub fn floor(&mut self, x: Val) -> Val {
        match self.floor_of_scaled(x) {
            Some(dim) => dim.into(),
            None => self.whole(x, Ratio::floor, f64::floor),
        }
    }

    /// A size times the `f32` nearest to 0.3, rounded down, as `3*n/10` and not `5033165*n/16777216`.
    fn floor_of_scaled(&mut self, x: Val) -> Option<Dim> {
        let scaled = matches!(x, Val::Fraction(_)).then(|| self.ratio(x))?;
        let (simple, is_below) = scaled.near_simple(f32::MANTISSA_DIGITS)?;
        let numerator = Some(simple.numerator()).filter(|numerator| numerator.bounds().0 >= 0)?;
        // Up to this limit the scale's error shows only where the simple fraction is whole.
        self.presume_within(numerator, EXACT_IN_F32 / 2).then_some(())?;
        let numerator = numerator.checked_sub(i64::from(is_below).into())?;
        Some(self.resolve(numerator.checked_div(simple.denominator())?.max(0.into())))
    }

    /// Presumes a limit on a dim's magnitude, if that is worth it: if usual sizes meet it.
    fn presume_within(&mut self, dim: Dim, limit: i64) -> bool {
        let fits = Condition::le(dim, limit.into()).and(Condition::le((-limit).into(), dim));
        dim.evaluate(&|_| Some(USUAL_SIZE)).is_some_and(|size| (-limit..=limit).contains(&size))
            && self.presume(Val::Bool(fits)) == Val::bool(true)
    }

    pub fn ceil(&mut self, x: Val) -> Val {
        self.whole(x, Ratio::ceil, f64::ceil)
    }

    /// `x as int`, for a float or a bool.
    pub fn trunc(&mut self, x: Val) -> Val {
        match x.condition().known() {
            Some(holds) => Val::int(holds.into()),
            None => self.whole(x, Ratio::trunc, f64::trunc),
        }
    }

    pub fn round(&mut self, x: Val) -> Val {
        let half = self.float_div(Val::int(1), Val::int(2));
        let raised = self.float_add(x, half);
        self.floor(raised)
    }

    /// `x as f32`. A symbolic value is presumed small enough to need no rounding.
    pub fn single(&mut self, x: Val) -> Val {
        if let Some(number) = self.number(x) {
            return Val::float(f64::from(number as f32));
        }
        let ratio = self.ratio(x);
        let dyadic = ratio.denominator().as_static().is_some_and(|d| d.count_ones() == 1);
        if dyadic && self.presume_within(ratio.numerator(), EXACT_IN_F32) {
            x
        } else {
            Val::Unknown
        }
    }
}
