//! Drawing bounds, substitutions and divisibility from an assumed condition.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{Facts, State, Undo};
use crate::types::{
    Condition, Dim,
    algebra::{
        bounds::{of_difference, of_dim},
        gcd,
        interval::Interval,
        node::Kind,
        poly::Poly,
    },
    condition::{Claim, Relation},
};

/// The longest chain of symbols that stand for each other.
const MAX_CHAIN: u32 = 16;

static NEXT_STATE: AtomicU64 = AtomicU64::new(1);

impl Facts {
    fn changed(&mut self, undo: Undo, symbols: u64) {
        self.trail.push(undo);
        self.state = State {
            id: NEXT_STATE.fetch_add(1, Ordering::Relaxed),
            symbols: self.state.symbols | symbols,
        };
    }

    /// False if the condition cannot hold.
    pub(super) fn learn(&mut self, condition: Condition) -> bool {
        let open = self.decide(condition);
        let is_possible = match open.claim().as_deref() {
            None => return open != Condition::FALSE,
            Some(Claim::All(parts)) => return parts.iter().all(|&part| self.learn(part)),
            Some(Claim::Any(parts)) => {
                let mut symbols = 0;
                open.visit_symbols(&mut |symbol| symbols |= symbol.symbol_bits());
                for &part in parts.iter().filter(|_| !open.is_opaque()) {
                    let earlier = self.clauses.insert(part, open);
                    self.changed(Undo::Clause(part, earlier), symbols);
                }
                true
            }
            Some(&Claim::Compare(dim, Relation::NonNegative)) => {
                self.confine(&dim.into(), Interval::at_least(0))
            }
            Some(&Claim::Compare(dim, Relation::Zero)) => {
                self.confine(&dim.into(), Interval::point(0))
            }
            Some(&Claim::Compare(dim, Relation::NonZero)) => match of_dim(dim, Some(self)) {
                Interval { low: 0, .. } => self.learn_bound(Condition::lt(Dim::ZERO, dim)),
                Interval { high: 0, .. } => self.learn_bound(Condition::lt(dim, Dim::ZERO)),
                _ => true,
            },
        };
        for (statement, holds) in [(open, true), (open.not(), false)] {
            if statement.claim().is_some() && !statement.is_opaque() {
                let earlier = self.truths.insert(statement, holds);
                self.changed(Undo::Truth(statement, earlier), 0);
            }
        }
        is_possible
    }

    /// Learns the inequalities of a condition as they stand, which never leads to further learning.
    fn learn_bound(&mut self, condition: Condition) -> bool {
        condition.conjuncts().iter().all(|part| match part.claim().as_deref() {
            Some(&Claim::Compare(dim, Relation::NonNegative)) => {
                self.narrow(&dim.into(), Interval::at_least(0)).is_some()
            }
            _ => *part != Condition::FALSE,
        })
    }

    /// Records bounds, and returns all that is now known of them unless that is a contradiction.
    fn narrow(&mut self, poly: &Poly, within: Interval) -> Option<Interval> {
        let within = within.intersect(of_difference(poly, Some(self)));
        if within.is_empty() || poly.terms.is_empty() {
            return Some(within).filter(|within| !within.is_empty());
        }
        let (form, factor) = poly.primitive();
        let of_terms = within.add(Interval::point(-poly.constant));
        let of_form = if factor < 0 { of_terms.neg() } else { of_terms }.unscale(factor.abs());
        let symbols = form.iter().fold(0, |all, term| all | term.0.symbol_bits());
        let earlier = self.bounds.insert(form.clone(), of_form);
        self.changed(Undo::Bounds(form, earlier), symbols);
        Some(within).filter(|_| !of_form.is_empty())
    }

    fn confine(&mut self, poly: &Poly, within: Interval) -> bool {
        let Some(bounds) = self.narrow(poly, within) else { return false };
        if let Some(value) = bounds.as_point() {
            return self.solve(&poly.clone().offset(-value));
        }
        self.narrow_terms(poly, bounds)
    }

    /// `past + seq <= 512` bounds each of the two as well.
    fn narrow_terms(&mut self, poly: &Poly, bounds: Interval) -> bool {
        poly.terms.len() < 2
            || poly.terms.iter().enumerate().all(|(at, &(monomial, k))| {
                let room = bounds.add(of_difference(&poly.except(at), Some(self)).neg());
                let current = of_dim(monomial, Some(self)).scale(k);
                let Some(term) = Poly::from(monomial).scaled(k) else { return true };
                current.intersect(room) == current || self.narrow(&term, room).is_some()
            })
    }

    /// Draws a substitution or a divisibility from `poly == 0`.
    fn solve(&mut self, poly: &Poly) -> bool {
        let candidates = (0..poly.terms.len()).filter_map(|at| self.solution(poly, at));
        let preference = |&(symbol, value): &(Dim, Dim)| {
            let subtracts = Poly::from(value).all_terms().any(|term| term.1 < 0);
            let is_bounded = symbol.bounds() != Dim::unknown().bounds();
            (symbol.least_scope(), subtracts, is_bounded, self.chain(symbol))
        };
        // Of two plain symbols, the name that sorts first stays.
        let Some((symbol, value)) = candidates.rev().min_by_key(preference) else {
            self.note_residue(poly);
            return self.narrow_terms(poly, Interval::point(0));
        };
        let (bounds, chain) = (of_dim(symbol, Some(self)), self.chain(symbol) + 1);
        value.visit_symbols(&mut |inner| {
            if self.chain(inner) < chain {
                let earlier = self.chains.insert(inner, chain);
                self.changed(Undo::Chain(inner, earlier), 0);
            }
        });
        self.solutions.insert(symbol, value);
        self.changed(Undo::Solution(symbol), symbol.symbol_bits());
        self.narrow(&value.into(), bounds).is_some()
    }

    fn chain(&self, symbol: Dim) -> u32 {
        self.chains.get(&symbol).copied().unwrap_or(0)
    }

    /// The symbol that is the term at `index` of `poly == 0`, with its value, if that can replace it.
    fn solution(&self, poly: &Poly, index: usize) -> Option<(Dim, Dim)> {
        let (symbol, k) = poly.terms[index];
        if !matches!(symbol.kind().as_deref(), Some(Kind::Symbol(_)))
            || k.abs() != 1
            || self.solutions.contains_key(&symbol)
        {
            return None;
        }
        let value = poly.except(index).scaled(-k)?.to_dim()?;
        let mut is_circular = false;
        value.visit_symbols(&mut |inner| {
            is_circular |= inner == symbol || self.solutions.contains_key(&inner)
        });
        let outlives = value.least_scope() >= symbol.least_scope();
        (!is_circular && outlives && self.chain(symbol) < MAX_CHAIN).then_some((symbol, value))
    }

    /// From `x + m*y + c == 0`, where `y` is a quotient, learns `x` modulo `m`.
    fn note_residue(&mut self, poly: &Poly) {
        let is_multiple = |term: &(Dim, i128)| term.0.as_quotient().is_some() && term.1.abs() > 1;
        let Some(at) = poly.terms.iter().position(is_multiple) else { return };
        let (mut modulus, mut rest) = (poly.terms[at].1.abs(), poly.except(at));
        if rest.leads_negative() {
            rest = rest.negated();
        }
        let mut residue = (-rest.constant).rem_euclid(modulus);
        if let Some(&(earlier, its_residue)) = self.residues.get(&rest.terms) {
            let both = (earlier / gcd(earlier, modulus)).saturating_mul(modulus);
            match (residue, its_residue) {
                (0, 0) if both <= i64::MAX.into() => modulus = both,
                _ if earlier >= modulus => (modulus, residue) = (earlier, its_residue),
                _ => {}
            }
        }
        let earlier = self.residues.insert(rest.terms.clone(), (modulus, residue));
        self.changed(Undo::Residue(rest.terms, earlier), 0);
    }
}
