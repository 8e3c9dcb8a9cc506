//! Each operation of a formula, on symbolic numbers.

use super::Algebra;
use crate::kernels::map::function::Function;
use crate::kernels::map::scalar::Machine;
use crate::kernels::map::term::{Term, stored};
use crate::kernels::map::{Bits, Lane, Rounding};
use crate::types::{Condition, Ratio};
use crate::{DType, Dim};

/// The highest power that is multiplied out.
const MAX_EXPONENT: i64 = 8;

impl Lane for Algebra<'_> {
    type Number = Term;

    fn int(&mut self, value: i128) -> Term {
        i64::try_from(value).map_or(Term::UNKNOWN, |value| self.fit(Term::whole(value), self.dtype))
    }

    fn float(&mut self, value: f64) -> Term {
        if self.dtype.is_float() { stored(value, self.dtype) } else { self.int(value as i128) }
    }

    fn add(&mut self, a: Term, b: Term) -> Term {
        let sum = self.sum([a, b], Lane::add, Ratio::add);
        self.signed(sum, a.may_be_minus_zero() && b.may_be_minus_zero())
    }

    fn sub(&mut self, a: Term, b: Term) -> Term {
        let difference = self.sum([a, b], Lane::sub, Ratio::sub);
        self.signed(difference, a.may_be_minus_zero())
    }

    fn mul(&mut self, a: Term, b: Term) -> Term {
        let product = self.arithmetic([a, b], Lane::mul, |_| Term(a.0.mul(b.0)));
        self.signed(product, a.may_have_sign() || b.may_have_sign())
    }

    fn div(&mut self, a: Term, b: Term) -> Term {
        let quotient = self.arithmetic([a, b], Lane::div, |lane| match lane.dtype.is_float() {
            true if lane.is_nonzero(b) => Term(a.0.div(b.0)),
            true => Term::UNKNOWN,
            false => lane.truncated_quotient(a, b),
        });
        self.signed(quotient, a.may_have_sign() || b.may_have_sign())
    }

    fn rem(&mut self, a: Term, b: Term) -> Term {
        let rest = self.arithmetic([a, b], Lane::rem, |lane| {
            match (lane.magnitude(a), lane.magnitude(b)) {
                (Some((a, negative)), Some((b, _))) if lane.is_nonzero(b) => {
                    a.on_dims(b, Dim::checked_rem).with_sign(negative)
                }
                _ if lane.dtype.is_float() => Term::UNKNOWN,
                _ => Term(a.0.sub(b.0.mul(lane.truncated_quotient(a, b).0))),
            }
        });
        self.signed(rest, a.may_have_sign())
    }

    fn modulo(&mut self, a: Term, b: Term) -> Term {
        let rest = self.arithmetic([a, b], Lane::modulo, |lane| match lane.is_nonzero(b) {
            true => a.on_dims(b, Dim::checked_rem),
            false => Term::UNKNOWN,
        });
        self.signed(rest, b.may_have_sign())
    }

    fn pow(&mut self, a: Term, b: Term) -> Term {
        let known = [a, b].map(|term| term.0.to_f64().filter(|_| term.is_unrounded()));
        if let ([Some(a), Some(b)], true) = (known, self.dtype.is_float()) {
            return self.float(match self.dtype {
                DType::F32 => Machine::<f32>::new().pow(a as f32, b as f32).into(),
                _ => Machine::<f64>::new().pow(a, b),
            });
        }
        match b.as_static() {
            Some(exponent @ 0..=MAX_EXPONENT) if a.is_unrounded() => {
                let power = (0..exponent).fold(Term::whole(1).0, |power, _| power.mul(a.0));
                let power = self.fit(Term(power).unless_wrapped(&[a]), self.dtype);
                self.signed(power, a.may_be_minus_zero() && exponent % 2 == 1)
            }
            _ => Term::UNKNOWN,
        }
    }

    fn min(&mut self, a: Term, b: Term) -> Term {
        self.extreme([a, b], [a, b], Dim::min)
    }

    fn max(&mut self, a: Term, b: Term) -> Term {
        self.extreme([a, b], [b, a], Dim::max)
    }

    fn neg(&mut self, a: Term) -> Term {
        if self.dtype.is_float() {
            self.signed(a.negated(), true)
        } else {
            self.fit(a.negated(), self.dtype)
        }
    }

    fn abs(&mut self, a: Term) -> Term {
        self.max(a, a.negated()).with_plain_zero()
    }

    fn round(&mut self, how: Rounding, a: Term) -> Term {
        if a.0.is_unknown() || a.0.as_dim().is_some() {
            return a;
        }
        let whole = match (how, self.magnitude(a)) {
            (Rounding::Floor, _) | (Rounding::Trunc, Some((_, false))) => Term::whole(a.0.floor()),
            (Rounding::Ceil, _) | (Rounding::Trunc, Some((_, true))) => Term::whole(a.0.ceil()),
            (Rounding::Trunc, None) => Term::whole(a.0.trunc()),
            (Rounding::Even, _) => match a.0.to_f64() {
                Some(value) if a.is_unrounded() => stored(value.round_ties_even(), self.dtype),
                _ => Term::UNKNOWN,
            },
        };
        self.signed(whole, a.may_have_sign())
    }

    fn bits(&mut self, how: Bits, a: Term, b: Term) -> Term {
        let Some((a, b)) = a.as_static().zip(b.as_static()) else { return Term::UNKNOWN };
        let result = match self.dtype {
            DType::U64 => Machine::<u64>::new().bits(how, a as u64, b as u64).into(),
            _ => Machine::<i64>::new().bits(how, a, b).into(),
        };
        self.int(result)
    }

    fn call<F: Function>(&mut self, a: Term) -> Term {
        match a.0.to_f64().filter(|_| a.is_unrounded()) {
            Some(value) if self.dtype == DType::F32 => self.float(F::f32(value as f32).into()),
            Some(value) => self.float(F::f64(value)),
            None => Term::UNKNOWN,
        }
    }

    fn eq(&mut self, a: Term, b: Term) -> Term {
        self.compare([a, b], Ratio::eq)
    }

    fn lt(&mut self, a: Term, b: Term) -> Term {
        self.compare([a, b], Ratio::lt)
    }

    fn le(&mut self, a: Term, b: Term) -> Term {
        self.compare([a, b], Ratio::le)
    }

    fn is_inf(&mut self, a: Term) -> Term {
        self.is_nan(a)
    }

    fn is_nan(&mut self, a: Term) -> Term {
        let is_finite = !(self.dtype.is_float() && a.0.is_unknown());
        self.decide(if is_finite { Condition::FALSE } else { Condition::OPAQUE })
    }

    fn choose(
        &mut self,
        condition: Term,
        then: impl FnOnce(&mut Self) -> Term,
        otherwise: impl FnOnce(&mut Self) -> Term,
    ) -> Term {
        match condition.as_static() {
            Some(0) => otherwise(self),
            Some(_) => then(self),
            None => {
                let (a, b) = (then(self), otherwise(self));
                let exact = || self.blend(condition.as_exact()?, a.as_exact()?, b.as_exact()?);
                let blended = exact().filter(|_| condition.is_flag());
                let either = blended.map_or(a.join(b), |exact| Term::whole(exact.dim()));
                self.signed(either, a.may_be_minus_zero() || b.may_be_minus_zero())
            }
        }
    }
}
