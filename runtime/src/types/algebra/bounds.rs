//! The bounds of expressions, which see that `h/2 <= h` and that `min(a,b) <= a`.

use std::cell::Cell;

use super::{
    factor::factorize,
    interval::Interval,
    node::{Choice, HUGE, Kind, is_large},
    poly::Poly,
};
use crate::types::{Dim, Facts};

/// How many polynomials one question may be split into.
const EFFORT: u32 = 48;

struct Search<'a> {
    facts: Option<&'a Facts>,
    effort: Cell<u32>,
}

impl<'a> Search<'a> {
    fn new(facts: Option<&'a Facts>) -> Self {
        Self { facts, effort: Cell::new(EFFORT) }
    }
}

pub fn of_kind(kind: &Kind) -> Interval {
    Search::new(None).kind(kind)
}

pub fn of_dim(dim: Dim, facts: Option<&Facts>) -> Interval {
    Search::new(facts).dim(dim)
}

/// The bounds of a difference, for comparing its two sides.
///
/// Sizes are taken to stay below [`HUGE`], so that a slice to `i64::MAX` or `-i64::MAX` ends where
/// its axis does.
pub fn of_difference(poly: &Poly, facts: Option<&Facts>) -> Interval {
    let bounds = Search::new(facts).poly(poly);
    let is_ordinary = |&(monomial, k): &(Dim, i128)| !monomial.has_large_number() && !is_large(k);
    if poly.constant.abs() < HUGE || !poly.terms.iter().all(is_ordinary) {
        return bounds;
    }
    let near = bounds.intersect(Interval::new(poly.constant - HUGE + 1, poly.constant + HUGE - 1));
    if near.is_empty() { bounds } else { near }
}

/// Whether `a <= b` is certain.
pub fn is_at_most(a: Dim, b: Dim, facts: Option<&Facts>) -> bool {
    if let (Some((Choice::Max, cases)), Some(_)) = (a.as_extreme(), b.as_extreme()) {
        // Each case may be covered by another argument of `b`.
        return cases.iter().all(|&case| is_at_most(case, b, facts));
    }
    a.bounds().1 <= b.bounds().0
        || Poly::difference(b, a).is_some_and(|gap| of_difference(&gap, facts).low >= 0)
}

impl Search<'_> {
    fn dim(&self, dim: Dim) -> Interval {
        let (Some(facts), Some(kind)) = (self.facts.filter(|facts| facts.concern(dim)), dim.kind())
        else {
            return dim.interval();
        };
        dim.interval().intersect(self.kind(&kind)).intersect(facts.learned_bounds(&[(dim, 1)]))
    }

    fn kind(&self, kind: &Kind) -> Interval {
        let fold = |combine| kind.children().map(|child| self.dim(child)).reduce(combine);
        let combine: fn(Interval, Interval) -> Interval = match kind {
            &Kind::Range(low, high) => return Interval::from_bounds((low, high)),
            Kind::Symbol(symbol) => return Interval::from_bounds(symbol.bounds),
            Kind::Sum(terms, constant) => {
                let terms = terms.iter().map(|&(monomial, k)| (monomial, k.into())).collect();
                return self.poly(&Poly { terms, constant: (*constant).into() });
            }
            Kind::Product(_) => Interval::mul,
            Kind::Div(_) => Interval::div,
            Kind::Rem(_) => Interval::rem,
            Kind::Choice(Choice::Min, _) => Interval::min,
            Kind::Choice(Choice::Max, _) => Interval::max,
            Kind::Choice(Choice::Broadcast, _) => Interval::broadcast,
        };
        fold(combine).unwrap_or(Interval::ALL)
    }

    fn poly(&self, poly: &Poly) -> Interval {
        let constant = Interval::point(poly.constant);
        let mut bounds = poly
            .terms
            .iter()
            .fold(constant, |sum, &(monomial, k)| sum.add(self.dim(monomial).scale(k)));
        if poly.terms.len() < 2 {
            return bounds;
        }
        if let Some(facts) = self.facts {
            let (form, factor) = poly.primitive();
            bounds = bounds.intersect(facts.learned_bounds(&form).scale(factor).add(constant));
        }
        if self.effort.get() == 0 || !terms_are_related(poly) {
            return bounds;
        }
        self.effort.set(self.effort.get() - 1);
        let closer = self.factored(poly).or_else(|| self.unfolded(poly));
        closer.map_or(bounds, |closer| bounds.intersect(closer))
    }

    /// Bounds `b*s - b` as `b * (s - 1)`.
    fn factored(&self, poly: &Poly) -> Option<Interval> {
        let product = |constant: i128| {
            let (number, parts) = factorize(&poly.clone().offset(-constant))?;
            let product =
                parts.iter().fold(Interval::point(number), |all, part| all.mul(self.poly(part)));
            Some(product.add(Interval::point(constant)))
        };
        let mut constants = [0, poly.constant].into_iter().chain(cross_constant(poly));
        constants.find_map(product)
    }

    /// Replaces the largest quotient or choice by its arguments, which may then cancel.
    fn unfolded(&self, poly: &Poly) -> Option<Interval> {
        let can_unfold = |dim: Dim| {
            dim.as_quotient().is_some() || matches!(dim.kind().as_deref(), Some(Kind::Choice(..)))
        };
        let candidates = poly.terms.iter().enumerate().filter(|(_, term)| can_unfold(term.0));
        let (at, &(atom, k)) = candidates.max_by_key(|(_, term)| term.0.size())?;
        let rest = poly.except(at);
        if let Some((dividend, divisor)) = atom.as_quotient() {
            // `divisor * atom` is the dividend less a remainder.
            let scaled = self.poly(&rest.scaled(divisor)?.plus_dim(dividend, k)?);
            return Some(scaled.add(Interval::new(0, divisor - 1).scale(-k)).unscale(divisor));
        }
        let kind = atom.kind()?;
        let Kind::Choice(which, arguments) = &*kind else { return None };
        let combine = match (which, k > 0) {
            (Choice::Broadcast, _) => Interval::hull,
            (Choice::Min, true) | (Choice::Max, false) => Interval::min,
            _ => Interval::max,
        };
        let case = |&argument: &Dim| {
            rest.clone().plus_dim(argument, k).map_or(Interval::ALL, |case| self.poly(&case))
        };
        arguments.iter().map(case).reduce(combine)
    }
}

/// Whether two terms may share a symbol. If none do, adding their bounds loses nothing.
fn terms_are_related(poly: &Poly) -> bool {
    let mut seen = 0;
    poly.terms.iter().any(|(monomial, _)| {
        let symbols = monomial.symbol_bits();
        let is_shared = seen & symbols != 0;
        seen |= symbols;
        is_shared
    })
}

/// The `k` for which `a*x*y + b*x + c*y + d` is a product plus `k`.
fn cross_constant(poly: &Poly) -> Option<i128> {
    let [(_, a), (_, b), (_, c)] = poly.terms[..] else { return None };
    Some(poly.constant - b.checked_mul(c).filter(|&product| !is_large(product))? / a)
}
