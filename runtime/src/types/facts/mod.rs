//! What follows from the conditions that were assumed so far.

mod learn;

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

/// Assumed conditions, in a form that simplifies dims and decides other conditions.
///
/// Each query costs time by the size of what is asked, however much is known.
#[derive(Clone, Default)]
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
    /// For a condition, the last `||` that was assumed with it as a part.
    clauses: Map<Condition, Condition>,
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

#[derive(Clone)]
enum Undo {
    Clause(Condition, Option<Condition>),
    Solution(Dim),
    Chain(Dim, Option<u32>),
    Bounds(Terms, Option<Interval>),
    Residue(Terms, Option<(i128, i128)>),
    Truth(Condition, Option<bool>),
}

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
            Some(Undo::Clause(part, earlier)) => restore(&mut self.clauses, part, earlier),
            None => {}
        }
    }

    /// The simplest form of a dim.
    #[inline]
    pub fn resolve(&self, dim: Dim) -> Dim {
        if self.concern(dim) { self.resolve_symbols(dim) } else { dim }
    }

    #[inline(never)]
    fn resolve_symbols(&self, dim: Dim) -> Dim {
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
    #[inline(never)]
    pub fn decide(&self, condition: Condition) -> Condition {
        match condition.claim() {
            Some(claim) if self.state.id != 0 => DECIDED.with(|all| {
                all.get_or((self.state.id, condition), || self.weigh(condition, &claim))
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

    /// Whether no divisor in the dim can be 0.
    pub fn is_defined(&self, dim: Dim) -> bool {
        match dim.kind().as_deref() {
            Some(&(Kind::Div([_, by]) | Kind::Rem([_, by])))
                if of_dim(by, Some(self)).contains(0) =>
            {
                false
            }
            Some(kind) => kind.children().all(|child| self.is_defined(child)),
            None => true,
        }
    }

    /// Whether anything may be known of the dim's symbols.
    #[inline]
    pub fn concern(&self, dim: Dim) -> bool {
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
        match dim.kind().as_deref() {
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
        match self.look_up(open) {
            open if self.follows_from_clause(open) => Condition::TRUE,
            open => open,
        }
    }

    /// Whether an assumed `||` leaves no way but one of the condition's alternatives.
    fn follows_from_clause(&self, condition: Condition) -> bool {
        let alternatives = condition.disjuncts();
        alternatives.iter().filter_map(|part| self.clauses.get(part)).any(|clause| {
            let mut ways = clause.disjuncts().into_iter();
            ways.all(|way| alternatives.contains(&way) || self.look_up(way) == Condition::FALSE)
        })
    }

    /// Decides what the known bounds and truths settle, with no rewriting.
    fn look_up(&self, condition: Condition) -> Condition {
        if let Some(&holds) = self.truths.get(&condition) {
            return holds.into();
        }
        let (dim, relation) = match condition.claim().as_deref() {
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
}
