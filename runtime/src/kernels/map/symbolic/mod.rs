//! The lane of symbolic numbers.

mod operations;

use std::array;

use super::scalar::Machine;
use super::term::{Term, significant_bits, stored};
use super::{Formula, Lane, Rounding};
use crate::types::{Condition, Exact, Facts, Ratio};
use crate::{DType, Dim};

/// A condition is presumed only if it holds with every symbol at this size.
const ORDINARY_SIZE: i64 = 16;
/// Nothing is presumed to fit in a type with fewer bits than this.
const ROOMY_BITS: u32 = 32;
/// Arithmetic on sizes does not overflow 64 bits, unless it involves a number this large.
const HUGE: u64 = 1 << 32;
/// With this many bits to spare, a float that is rounded again stays between the same whole numbers.
const SPARE_BITS: u32 = 2;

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
        let term = Term(element.map_dims(|dim| self.facts.resolve(dim))).confined_to(from);
        match from {
            DType::Bool if !term.is_flag() => self.decide(Condition::OPAQUE),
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
                let whole = self.round(Rounding::Trunc, term).with_plain_zero();
                self.fit(whole, to)
            }
        };
        narrowed.0
    }

    fn holds(&self, condition: Condition) -> Option<bool> {
        self.facts.decide(condition).known()
    }

    fn decide(&self, condition: Condition) -> Term {
        Term::whole(self.facts.decide(condition).indicator().dim())
    }

    /// A result that, among floats, may be -0 if that is `possible`.
    fn signed(&self, result: Term, possible: bool) -> Term {
        if possible && self.dtype.is_float() { Term(result.0.or_minus_zero(true)) } else { result }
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
        if term.may_be_minus_zero() {
            return Term(self.fit(term.with_plain_zero(), dtype).0.or_minus_zero(true));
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
        let simple = term.0.near_simple(bits + 1).filter(|_| term.is_unrounded());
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
            !quotient.is_unrounded() && !result.0.is_unknown() && whole.0.as_dim().is_some()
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
        if !a.is_unrounded() || !b.is_unrounded() {
            return Term::UNKNOWN;
        }
        if let (true, Some(a), Some(b)) = (self.dtype.is_float(), a.0.to_f64(), b.0.to_f64()) {
            return stored(machine(&mut Machine::new(), a, b), self.dtype);
        }
        let result = exact(self).unless_wrapped(&[a, b]);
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
    fn blend(&self, flag: Exact, a: Exact, b: Exact) -> Option<Exact> {
        let defined = |arm: Exact| Some(arm.dim()).filter(|&dim| self.facts.is_defined(dim));
        let (a, b) = (defined(a)?, defined(b)?);
        let says = |low, high| {
            [Condition::lt(low, high), Condition::le(low, high)]
                .map(|order| order.indicator().exact())
                .contains(&Some(flag))
        };
        let blended = match (says(a, b), says(b, a)) {
            (true, _) => a.min(b),
            (_, true) => a.max(b),
            _ => b.checked_add(a.checked_sub(b)?.checked_mul(flag.dim())?)?,
        };
        blended.estimate().exact()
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
        let sound = (a.is_unrounded() && b.is_unrounded()) || is_whole(a) || is_whole(b);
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
        let result = match (
            self.compare([a, b], Ratio::le).as_static(),
            self.compare([b, a], Ratio::le).as_static(),
        ) {
            (Some(1), _) => first,
            (_, Some(1)) => second,
            _ => a.on_dims(b, |a, b| Some(f(a, b))),
        };
        self.signed(result, a.may_be_minus_zero() || b.may_be_minus_zero())
    }
}
