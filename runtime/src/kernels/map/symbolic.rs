//! The lane of symbolic numbers.

use std::array;

use super::function::Function;
use super::scalar::Machine;
use super::term::{Term, significant_bits, stored};
use super::{Bits, Formula, Lane, Rounding};
use crate::types::{Condition, Facts, Ratio};
use crate::{DType, Dim};

/// A condition is presumed only if it holds with every symbol at this size.
const ORDINARY_SIZE: i64 = 16;
/// Nothing is presumed to fit in a type with fewer bits than this.
const ROOMY_BITS: u32 = 32;
/// Arithmetic on sizes does not overflow 64 bits, unless it involves a number this large.
const HUGE: u64 = 1 << 32;
/// With this many bits to spare, a float that is rounded again stays between the same whole numbers.
const SPARE_BITS: u32 = 2;
/// The highest power that is multiplied out.
const MAX_EXPONENT: i64 = 8;

/// Computes one element from the operands and uniforms.
pub(super) type Once = fn(&mut Algebra, &[Term], &[Term]) -> Term;

/// Applies a formula to one symbolic element.
pub fn once<F: Formula<N, M>, const N: usize, const M: usize>(
    lane: &mut Algebra,
    operands: &[Term],
    uniforms: &[Term],
) -> Term {
    F::apply(lane, array::from_fn(|index| operands[index]), array::from_fn(|index| uniforms[index]))
}

/// Computes on expressions what the lane for `dtype` computes on numbers.
pub struct Algebra<'a> {
    dtype: DType,
    facts: &'a Facts,
    presumed: &'a mut Vec<Condition>,
}

impl<'a> Algebra<'a> {
    pub(super) fn new(dtype: DType, facts: &'a Facts, presumed: &'a mut Vec<Condition>) -> Self {
        Self { dtype, facts, presumed }
    }

    /// An element of type `from` in this lane.
    pub(super) fn widen(&mut self, element: Ratio, from: DType) -> Term {
        let term = Term(element.map_dims(|dim| self.facts.resolve(dim)));
        match from {
            DType::Bool if term.as_flag().is_none() => self.decide(Condition::OPAQUE),
            DType::Bool => term,
            _ if from.is_float() || from == self.dtype => term,
            _ => self.fit(term, self.dtype),
        }
    }

    /// A result as an element of type `to`.
    pub(super) fn narrow(&mut self, term: Term, to: DType) -> Ratio {
        let narrowed = match to {
            DType::Bool => {
                let is_zero = self.not(term);
                self.not(is_zero)
            }
            _ if to == self.dtype => term,
            _ if to.is_float() => self.fit(term, to),
            _ => {
                let whole = self.round(Rounding::Trunc, term);
                self.fit(whole, to)
            }
        };
        narrowed.0
    }

    fn holds(&self, condition: Condition) -> Option<bool> {
        self.facts.decide(condition).known()
    }

    fn decide(&self, condition: Condition) -> Term {
        Term::whole(self.facts.decide(condition).indicator())
    }

    /// Whether `dim` is known to be within the limits, or is from now on presumed to be.
    fn within(&mut self, dim: Dim, (least, greatest): (i64, i64), dtype: DType) -> bool {
        let limits = [Condition::le(least.into(), dim), Condition::le(dim, greatest.into())];
        let limits = limits.map(|limit| self.facts.decide(limit));
        let open = || limits.into_iter().filter(|limit| limit.known() != Some(true));
        let is_likely = |limit: Condition| {
            !limit.is_opaque() && limit.evaluate(&|_| Some(ORDINARY_SIZE)) == Some(true)
        };
        if !open().all(|limit| dtype.bits() >= ROOMY_BITS && is_likely(limit)) {
            return false;
        }
        for limit in open() {
            if !self.presumed.contains(&limit) {
                self.presumed.push(limit);
            }
        }
        true
    }

    /// Whether a divisor can be taken not to be 0. With integers, the run would fail otherwise.
    fn is_nonzero(&mut self, divisor: Term) -> bool {
        let Some((size, _)) = self.magnitude(divisor) else { return !self.dtype.is_float() };
        !self.dtype.is_float() || self.within(size.0.numerator(), (1, i64::MAX), self.dtype)
    }

    /// A number once it is stored in `dtype`. For an integer type, it is whole already.
    fn fit(&mut self, term: Term, dtype: DType) -> Term {
        if dtype == DType::I64 || term.0.is_unknown() {
            return term;
        }
        if let Some((least, greatest)) = dtype.integer_range() {
            let limits = (least as i64, i64::try_from(greatest).unwrap_or(i64::MAX));
            return match term.0.as_dim() {
                Some(dim) if self.within(dim, limits, dtype) => term,
                _ if dtype == DType::U64 => Term::UNKNOWN,
                _ => Term::whole(Dim::range(limits.0, limits.1)),
            };
        }
        match (term.as_static(), term.0.to_f64()) {
            (Some(whole), _) => return stored(whole, dtype),
            (_, Some(value)) => return stored(value, dtype),
            _ => {}
        }
        let bits = significant_bits(dtype);
        if self.has_at_most(bits, term, dtype) {
            return term;
        }
        // So small an error, as that of a constant for 0.2, rounds away where the result is whole.
        let simple = term.0.near_simple(bits + 1).filter(|_| term.is_exact());
        (simple.map(|(simple, _)| Term(simple)))
            .filter(|&simple| self.has_at_most(bits - SPARE_BITS, simple, dtype))
            .unwrap_or(Term::UNKNOWN)
    }

    /// Whether both parts of a fraction take no more than `bits`, or are now presumed to.
    fn has_at_most(&mut self, bits: u32, term: Term, dtype: DType) -> bool {
        let parts = [term.0.numerator(), term.0.denominator()];
        let presumed = self.presumed.len();
        let fits = parts.into_iter().all(|part| self.within(part, (-1 << bits, 1 << bits), dtype));
        if !fits {
            self.presumed.truncate(presumed);
        }
        fits
    }

    /// A sum or difference. A whole number may be added to a rounded quotient, if both are so small
    /// that rounding again cannot reach a whole number.
    fn sum(
        &mut self,
        [a, b]: [Term; 2],
        machine: fn(&mut Machine<f64>, f64, f64) -> f64,
        exact: fn(Ratio, Ratio) -> Ratio,
    ) -> Term {
        let result = Term(exact(a.0, b.0));
        let is_shift = |quotient: Term, whole: Term| {
            !quotient.is_exact() && !result.0.is_unknown() && whole.0.as_dim().is_some()
        };
        if !is_shift(a, b) && !is_shift(b, a) {
            return self.arithmetic([a, b], machine, |_| result);
        }
        let bits = significant_bits(self.dtype) - SPARE_BITS;
        let is_small = [a, b, result].iter().all(|&term| self.has_at_most(bits, term, self.dtype));
        if is_small && result.0.to_f64().is_none() { result } else { Term::UNKNOWN }
    }

    /// Applies an operation that floats would round. `machine` does it on known floats.
    fn arithmetic(
        &mut self,
        [a, b]: [Term; 2],
        machine: fn(&mut Machine<f64>, f64, f64) -> f64,
        exact: impl FnOnce(&mut Self) -> Term,
    ) -> Term {
        if !a.is_exact() || !b.is_exact() {
            return Term::UNKNOWN;
        }
        if let (true, Some(a), Some(b)) = (self.dtype.is_float(), a.0.to_f64(), b.0.to_f64()) {
            return stored(machine(&mut Machine::new(), a, b), self.dtype);
        }
        let result = exact(self);
        let is_huge = |term: Term| term.as_static().is_some_and(|n| n.unsigned_abs() >= HUGE);
        let (low, high) = result.0.numerator().bounds();
        if (is_huge(a) || is_huge(b)) && (low == i64::MIN || high == i64::MAX) {
            return Term::UNKNOWN;
        }
        self.fit(result, self.dtype)
    }

    /// A number without its sign, and whether it had one, if that is known.
    fn magnitude(&self, term: Term) -> Option<(Term, bool)> {
        let zero = Term::zero().0;
        match (self.holds(zero.le(term.0)), self.holds(term.0.le(zero))) {
            (Some(true), _) => Some((term, false)),
            (_, Some(true)) => Some((term.negated(), true)),
            _ => None,
        }
    }

    /// One expression that is `a` where the flag is 1, and `b` where it is 0.
    fn blend(&self, flag: Term, a: Term, b: Term) -> Option<Dim> {
        let whole = |term: Term| term.0.as_dim().filter(|&dim| self.facts.is_defined(dim));
        let (flag, a, b) = (flag.as_flag()?, whole(a)?, whole(b)?);
        let says = |low, high| {
            [Condition::lt(low, high), Condition::le(low, high)]
                .map(Condition::indicator)
                .contains(&flag)
        };
        let blended = match (says(a, b), says(b, a)) {
            (true, _) => a.min(b),
            (_, true) => a.max(b),
            _ => b.checked_add(a.checked_sub(b)?.checked_mul(flag)?)?,
        };
        Some(blended).filter(|dim| !dim.is_anonymous())
    }

    fn truncated_quotient(&self, a: Term, b: Term) -> Term {
        match (self.magnitude(a), self.magnitude(b)) {
            (Some((a, a_negative)), Some((b, b_negative))) => {
                a.on_dims(b, Dim::checked_div).with_sign(a_negative != b_negative)
            }
            (None, Some((b, negative))) => {
                let toward_zero = |a: Dim, b| {
                    let up = Dim::from(0).checked_sub(Dim::from(0).checked_sub(a)?.checked_div(b)?);
                    Some(a.checked_div(b)?.max(up?.min(0.into())))
                };
                a.on_dims(b, toward_zero).with_sign(negative)
            }
            _ => Term::UNKNOWN,
        }
    }

    fn compare(&self, [a, b]: [Term; 2], test: fn(Ratio, Ratio) -> Condition) -> Term {
        let is_whole = |term: Term| term.0.as_dim().is_some();
        let sound = (a.is_exact() && b.is_exact()) || is_whole(a) || is_whole(b);
        let known = sound && !a.0.is_unknown() && !b.0.is_unknown();
        self.decide(if known { test(a.0, b.0) } else { Condition::OPAQUE })
    }

    /// `first` if `a <= b` and `second` if `b <= a`, or else an expression for both cases.
    fn extreme(
        &self,
        [a, b]: [Term; 2],
        [first, second]: [Term; 2],
        f: fn(Dim, Dim) -> Dim,
    ) -> Term {
        match (
            self.compare([a, b], Ratio::le).as_static(),
            self.compare([b, a], Ratio::le).as_static(),
        ) {
            (Some(1), _) => first,
            (_, Some(1)) => second,
            _ => a.on_dims(b, |a, b| Some(f(a, b))),
        }
    }
}

impl Lane for Algebra<'_> {
    type Number = Term;

    fn int(&mut self, value: i128) -> Term {
        i64::try_from(value).map_or(Term::UNKNOWN, |value| self.fit(Term::whole(value), self.dtype))
    }

    fn float(&mut self, value: f64) -> Term {
        if self.dtype.is_float() { stored(value, self.dtype) } else { self.int(value as i128) }
    }

    fn add(&mut self, a: Term, b: Term) -> Term {
        self.sum([a, b], Lane::add, Ratio::add)
    }

    fn sub(&mut self, a: Term, b: Term) -> Term {
        self.sum([a, b], Lane::sub, Ratio::sub)
    }

    fn mul(&mut self, a: Term, b: Term) -> Term {
        self.arithmetic([a, b], Lane::mul, |_| Term(a.0.mul(b.0)))
    }

    fn div(&mut self, a: Term, b: Term) -> Term {
        self.arithmetic([a, b], Lane::div, |lane| match lane.dtype.is_float() {
            true if lane.is_nonzero(b) => Term(a.0.div(b.0)),
            true => Term::UNKNOWN,
            false => lane.truncated_quotient(a, b),
        })
    }

    fn rem(&mut self, a: Term, b: Term) -> Term {
        self.arithmetic([a, b], Lane::rem, |lane| match (lane.magnitude(a), lane.magnitude(b)) {
            (Some((a, negative)), Some((b, _))) if lane.is_nonzero(b) => {
                a.on_dims(b, Dim::checked_rem).with_sign(negative)
            }
            _ if lane.dtype.is_float() => Term::UNKNOWN,
            _ => Term(a.0.sub(b.0.mul(lane.truncated_quotient(a, b).0))),
        })
    }

    fn modulo(&mut self, a: Term, b: Term) -> Term {
        self.arithmetic([a, b], Lane::modulo, |lane| match lane.is_nonzero(b) {
            true => a.on_dims(b, Dim::checked_rem),
            false => Term::UNKNOWN,
        })
    }

    fn pow(&mut self, a: Term, b: Term) -> Term {
        let known = [a, b].map(|term| term.0.to_f64().filter(|_| term.is_exact()));
        if let ([Some(a), Some(b)], true) = (known, self.dtype.is_float()) {
            return self.float(match self.dtype {
                DType::F32 => Machine::<f32>::new().pow(a as f32, b as f32).into(),
                _ => Machine::<f64>::new().pow(a, b),
            });
        }
        match b.as_static() {
            Some(exponent @ 0..=MAX_EXPONENT) if a.is_exact() => {
                let power = (0..exponent).fold(Term::whole(1).0, |power, _| power.mul(a.0));
                self.fit(Term(power), self.dtype)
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
        if self.dtype.is_float() { a.negated() } else { self.fit(a.negated(), self.dtype) }
    }

    fn abs(&mut self, a: Term) -> Term {
        self.max(a, a.negated())
    }

    fn round(&mut self, how: Rounding, a: Term) -> Term {
        if a.0.is_unknown() || a.0.as_dim().is_some() {
            return a;
        }
        match (how, self.magnitude(a)) {
            (Rounding::Floor, _) | (Rounding::Trunc, Some((_, false))) => Term::whole(a.0.floor()),
            (Rounding::Ceil, _) | (Rounding::Trunc, Some((_, true))) => Term::whole(a.0.ceil()),
            (Rounding::Trunc, None) => Term::whole(a.0.trunc()),
            (Rounding::Even, _) => match a.0.to_f64() {
                Some(value) if a.is_exact() => stored(value.round_ties_even(), self.dtype),
                _ => Term::UNKNOWN,
            },
        }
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
        match a.0.to_f64().filter(|_| a.is_exact()) {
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
                self.blend(condition, a, b).map_or(a.join(b), Term::whole)
            }
        }
    }
}
