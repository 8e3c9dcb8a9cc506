//! What follows from the conditions that were assumed so far.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{
    Condition, Dim,
    algebra::{
        bounds::{of_difference, of_dim},
        choice::choose,
        divide::by_constant,
        gcd,
        interval::Interval,
        node::Kind,
        poly::{Poly, Terms},
    },
    condition::{Claim, Relation},
    intern::{Map, Memo},
};

/// The longest chain of symbols that stand for each other.
const MAX_CHAIN: u32 = 16;

/// Assumed conditions, in a form that simplifies dims and decides other conditions.
///
/// Each query costs time by the size of what is asked, however much is known.
#[derive(Default)]
pub struct Facts {
    state: State,
    /// Symbols that were solved for.
    solutions: Map<Dim, Dim>,
    /// The length of the longest chain of solutions that leads to a symbol.
    chains: Map<Dim, u32>,
    /// The bounds of primitive sums, and of single monomials.
    bounds: Map<Terms, Interval>,
    /// Sums that are `modulus * k + residue`, as (modulus, residue).
    residues: Map<Terms, (i128, i128)>,
    truths: Map<Condition, bool>,
    trail: Vec<Undo>,
}

#[derive(Clone, Copy, Default)]
struct State {
    /// Unique in the process, so that answers can be remembered through a rollback.
    id: u64,
    /// The bits of the symbols of which anything is known.
    symbols: u64,
}

/// A point to which [`Facts`] can be rolled back.
#[derive(Clone, Copy)]
pub struct Mark {
    state: State,
    changes: usize,
}

enum Undo {
    Solution(Dim),
    Chain(Dim, Option<u32>),
    Bounds(Terms, Option<Interval>),
    Residue(Terms, Option<(i128, i128)>),
    Truth(Condition, Option<bool>),
}

static NEXT_STATE: AtomicU64 = AtomicU64::new(1);

thread_local! {
    static RESOLVED: Memo<(u64, Dim), Dim> = const { Memo::new() };
    static DECIDED: Memo<(u64, Condition), Condition> = const { Memo::new() };
}

fn restore<K: Eq + std::hash::Hash, V>(map: &mut Map<K, V>, key: K, earlier: Option<V>) {
    match earlier {
        Some(value) => map.insert(key, value),
        None => map.remove(&key),
    };
}

impl Facts {
    #[inline]
    pub fn mark(&self) -> Mark {
        Mark { state: self.state, changes: self.trail.len() }
    }

    /// Forgets what was assumed since the mark.
    #[inline]
    pub fn rollback(&mut self, mark: Mark) {
        while self.trail.len() > mark.changes {
            self.undo();
        }
        self.state = mark.state;
    }

    fn undo(&mut self) {
        match self.trail.pop() {
            Some(Undo::Solution(symbol)) => restore(&mut self.solutions, symbol, None),
            Some(Undo::Chain(symbol, earlier)) => restore(&mut self.chains, symbol, earlier),
            Some(Undo::Bounds(form, earlier)) => restore(&mut self.bounds, form, earlier),
            Some(Undo::Residue(form, earlier)) => restore(&mut self.residues, form, earlier),
            Some(Undo::Truth(condition, earlier)) => restore(&mut self.truths, condition, earlier),
            None => {}
        }
    }

    /// The simplest form of a dim.
    #[inline]
    pub fn resolve(&self, dim: Dim) -> Dim {
        if !self.concern(dim) {
            return dim;
        }
        RESOLVED.with(|all| {
            all.get_or((self.state.id, dim), || {
                self.simplified(dim).filter(|dim| !dim.is_anonymous()).unwrap_or(dim)
            })
        })
    }

    /// The least and greatest value that a dim may have.
    pub fn bounds(&self, dim: Dim) -> (i64, i64) {
        of_dim(self.resolve(dim), Some(self))
            .intersect(dim.interval())
            .to_bounds()
            .unwrap_or(dim.bounds())
    }

    /// The condition as true or false if the facts settle it, or else what is left open of it.
    #[inline]
    pub fn decide(&self, condition: Condition) -> Condition {
        match condition.claim() {
            Some(claim) if self.state.id != 0 => DECIDED.with(|all| {
                all.get_or((self.state.id, condition), || self.weigh(condition, claim))
            }),
            _ => condition,
        }
    }

    /// Takes a condition to hold from here on. If it is found that it cannot, nothing changes and
    /// the result is false.
    pub fn assume(&mut self, condition: Condition) -> bool {
        let mark = self.mark();
        let is_possible = self.learn(condition);
        if !is_possible {
            self.rollback(mark);
        }
        is_possible
    }

    /// Whether anything may be known of the dim's symbols.
    #[inline]
    pub(super) fn concern(&self, dim: Dim) -> bool {
        self.state.symbols & dim.symbol_bits() != 0
    }

    pub(super) fn learned_bounds(&self, form: &[(Dim, i128)]) -> Interval {
        self.bounds.get(form).copied().unwrap_or(Interval::ALL)
    }

    fn simplified(&self, dim: Dim) -> Option<Dim> {
        if let Some(&solution) = self.solutions.get(&dim) {
            return Some(self.resolve(solution));
        }
        if let Some(value) = of_dim(dim, Some(self)).as_point() {
            return i64::try_from(value).ok().map(Dim::from);
        }
        let dim = dim.map_children(&mut |child| Some(self.resolve(child)))?;
        match dim.kind() {
            Some(Kind::Choice(which, arguments)) => choose(*which, arguments, Some(self)),
            Some(Kind::Div(_) | Kind::Sum(..)) if !self.residues.is_empty() => {
                self.without_rounding(dim)
            }
            _ => Some(dim),
        }
    }

    /// Where `h` is even, rewrites `(h+1)/2` as `h/2`, and `2*(h/2)` as `h`.
    fn without_rounding(&self, dim: Dim) -> Option<Dim> {
        let poly = Poly::from(dim);
        let mut result = Poly::constant(poly.constant);
        for &(monomial, k) in &poly.terms {
            let known = monomial.as_quotient().and_then(|(dividend, divisor)| {
                let dividend = Poly::from(dividend);
                let &(modulus, residue) = self.residues.get(&dividend.terms)?;
                let step = gcd(modulus, divisor);
                let excess = (residue + dividend.constant).rem_euclid(step);
                Some((dividend.offset(-excess), divisor, step))
            });
            result = match known {
                Some((dividend, divisor, step)) => {
                    let common = if step == divisor { gcd(k, divisor) } else { 1 };
                    result.plus(&by_constant(dividend, divisor / common)?, k / common)?
                }
                None => result.plus_dim(monomial, k)?,
            };
        }
        result.to_dim()
    }

    fn weigh(&self, condition: Condition, claim: &Claim) -> Condition {
        if let Some(&holds) = self.truths.get(&condition) {
            return holds.into();
        }
        let open = match claim {
            Claim::All(parts) => Condition::all(parts.iter().map(|&part| self.decide(part))),
            Claim::Any(parts) => Condition::any(parts.iter().map(|&part| self.decide(part))),
            &Claim::Compare(dim, relation) => match self.resolve(dim) {
                resolved if resolved == dim => condition,
                resolved => {
                    Some(relation.of(resolved)).filter(|new| !new.is_opaque()).unwrap_or(condition)
                }
            },
        };
        self.look_up(open)
    }

    /// Decides what the known bounds and truths settle, with no rewriting.
    fn look_up(&self, condition: Condition) -> Condition {
        if let Some(&holds) = self.truths.get(&condition) {
            return holds.into();
        }
        let (dim, relation) = match condition.claim() {
            None => return condition,
            Some(Claim::All(parts)) => {
                return Condition::all(parts.iter().map(|&part| self.look_up(part)));
            }
            Some(Claim::Any(parts)) => {
                return Condition::any(parts.iter().map(|&part| self.look_up(part)));
            }
            Some(&Claim::Compare(dim, _)) if !self.concern(dim) => return condition,
            Some(&Claim::Compare(dim, relation)) => (dim, relation),
        };
        let bounds = of_difference(&dim.into(), Some(self));
        match relation {
            Relation::NonNegative if bounds.low >= 0 || bounds.high < 0 => (bounds.low >= 0).into(),
            Relation::NonNegative => condition,
            _ if !bounds.contains(0) => (relation == Relation::NonZero).into(),
            _ if bounds.as_point().is_some() => (relation == Relation::Zero).into(),
            _ => condition,
        }
    }

    fn changed(&mut self, undo: Undo, symbols: u64) {
        self.trail.push(undo);
        self.state = State {
            id: NEXT_STATE.fetch_add(1, Ordering::Relaxed),
            symbols: self.state.symbols | symbols,
        };
    }

    fn learn(&mut self, condition: Condition) -> bool {
        let open = self.decide(condition);
        let is_possible = match open.claim() {
            None => return open != Condition::FALSE,
            Some(Claim::All(parts)) => return parts.iter().all(|&part| self.learn(part)),
            Some(Claim::Any(_)) => true,
            Some(&Claim::Compare(dim, Relation::NonNegative)) => {
                self.confine(&dim.into(), Interval::at_least(0))
            }
            Some(&Claim::Compare(dim, Relation::Zero)) => self.equate(&dim.into()),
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
        condition.conjuncts().iter().all(|part| match part.claim() {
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
        // `past + seq <= 512` bounds each of the two as well.
        poly.terms.len() < 2
            || poly.terms.iter().enumerate().all(|(at, &(monomial, k))| {
                let room = bounds.add(of_difference(&poly.except(at), Some(self)).neg());
                let current = of_dim(monomial, Some(self)).scale(k);
                let Some(term) = Poly::from(monomial).scaled(k) else { return true };
                current.intersect(room) == current || self.narrow(&term, room).is_some()
            })
    }

    fn equate(&mut self, poly: &Poly) -> bool {
        self.confine(poly, Interval::point(0))
    }

    /// Draws a substitution or a divisibility from `poly == 0`.
    fn solve(&mut self, poly: &Poly) -> bool {
        let candidates = (0..poly.terms.len()).filter_map(|at| self.solution(poly, at));
        let preference = |&(symbol, value): &(Dim, Dim)| {
            let subtracts = Poly::from(value).all_terms().any(|term| term.1 < 0);
            (symbol.least_scope(), subtracts, self.chain(symbol))
        };
        // Of two plain symbols, the name that sorts first stays.
        let Some((symbol, value)) = candidates.rev().min_by_key(preference) else {
            self.note_residue(poly);
            return true;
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
        if !matches!(symbol.kind(), Some(Kind::Symbol(_)))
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
