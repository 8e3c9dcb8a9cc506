//! `min`, `max` and `broadcast`.

use super::{
    bounds::{is_at_most, of_dim},
    node::{Choice, Kind, order},
    poly::Factors,
};
use crate::types::{Condition, Dim, Facts};

/// Applies the function, without the arguments that cannot change its value.
pub fn choose(which: Choice, arguments: &[Dim], facts: Option<&Facts>) -> Option<Dim> {
    let mut all = Factors::new();
    for &argument in arguments {
        match argument.kind() {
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
    for at in (0..all.len()).rev() {
        let candidate = all[at];
        if all.iter().any(|&other| other != candidate && prevails(which, other, candidate, facts)) {
            all.remove(at);
        }
    }
    match all[..] {
        [only] => Some(only),
        _ => Kind::Choice(which, all[..].into()).intern(),
    }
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
