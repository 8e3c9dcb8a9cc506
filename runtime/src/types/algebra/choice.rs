//! `min`, `max` and `broadcast`.

use super::{
    bounds::{is_at_most, of_dim},
    node::{Choice, Kind, order},
    poly::{Factors, Poly},
};
use crate::types::{Condition, Dim, Facts};

/// The most arguments that a `min` or `max` is spread out to, in search of a shorter form.
const MAX_SPREAD: usize = 6;
/// The most arguments of a `broadcast` that are looked at one by one, which means in pairs.
pub const MAX_PAIRED: usize = 12;

/// Applies the function, without the arguments that cannot change its value.
pub fn choose(which: Choice, arguments: &[Dim], facts: Option<&Facts>) -> Option<Dim> {
    let mut all = Factors::new();
    for &argument in arguments {
        match argument.kind().as_deref() {
            Some(Kind::Choice(inner, nested)) if *inner == which => all.extend_from_slice(nested),
            _ => all.push(argument),
        }
    }
    all.sort_by(order);
    all.dedup();
    if which == Choice::Broadcast
        && let Some(&decisive) = all.iter().rev().find(|&&dim| !of_dim(dim, facts).contains(1))
    {
        return Some(decisive);
    }
    let is_paired = which != Choice::Broadcast || all.len() <= MAX_PAIRED;
    for at in (0..all.len()).rev() {
        let candidate = all[at];
        if !is_paired && candidate != Dim::ONE {
            continue;
        }
        if all.iter().any(|&other| other != candidate && prevails(which, other, candidate, facts)) {
            all.remove(at);
        }
    }
    if let [only] = all[..] {
        return Some(only);
    }
    let plain = Kind::Choice(which, all[..].into()).intern()?;
    let spread = spread(which, &all).and_then(|all| choose(which, &all, facts));
    Some(spread.filter(|spread| spread.size() < plain.size()).unwrap_or(plain))
}

/// Rewrites one argument of a `max`, such as `x - min(a,b)`, as the two `x - a` and `x - b`.
fn spread(which: Choice, arguments: &[Dim]) -> Option<Factors> {
    arguments.iter().enumerate().find_map(|(at, &argument)| {
        let sum = Poly::from(argument);
        let (term, k, cases) = sum.terms.iter().enumerate().find_map(|(term, &(atom, k))| {
            let (inner, cases) = atom.as_extreme().filter(|_| which != Choice::Broadcast)?;
            let is_few = arguments.len() + cases.len() <= MAX_SPREAD;
            ((inner == which) == (k > 0) && is_few).then_some((term, k, cases))
        })?;
        let cases = cases.iter().map(|&case| sum.except(term).plus_dim(case, k)?.to_dim());
        let others = arguments[..at].iter().chain(&arguments[at + 1..]).copied().map(Some);
        others.chain(cases).collect()
    })
}

/// Whether the function of the two is always `winner`.
fn prevails(which: Choice, winner: Dim, loser: Dim, facts: Option<&Facts>) -> bool {
    match which {
        Choice::Min => is_at_most(winner, loser, facts),
        Choice::Max => is_at_most(loser, winner, facts),
        // The loser counts only where the winner is 1, so it is enough that it is then 1 too.
        Choice::Broadcast => {
            let is_one_with = || loser.replace(winner, Dim::ONE) == Some(Dim::ONE);
            let is_assumed = |facts: &Facts| {
                facts.decide(Condition::stretches(loser, winner)) == Condition::TRUE
            };
            loser == Dim::ONE
                || facts.is_some_and(is_assumed)
                || (is_at_most(Dim::ONE, loser, facts) && is_at_most(loser, winner, facts))
                || (winner.as_static().is_none() && is_one_with())
        }
    }
}
