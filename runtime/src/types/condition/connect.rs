//! Joining conditions by `&&` and `||`, without the parts that add nothing.

use std::slice;

use smallvec::SmallVec;

use super::{Claim, Condition, Relation, compare::compare};
use crate::types::algebra::poly::Poly;

/// The most comparisons in one condition. The rest of a longer one is opaque.
const MAX_COMPARISONS: usize = 32;

/// Joins by `||` if one true part decides, and by `&&` if one false part does.
pub fn connect(decisive: bool, parts: &mut dyn Iterator<Item = Condition>) -> Condition {
    let mut kept = SmallVec::<[Condition; 4]>::new();
    for part in parts {
        let claim = part.claim();
        let members = match (part.known(), claim.as_deref()) {
            (Some(holds), _) if holds == decisive => return part,
            (Some(_), _) => continue,
            (_, Some(Claim::Any(members))) if decisive => members,
            (_, Some(Claim::All(members))) if !decisive => members,
            _ => slice::from_ref(&part),
        };
        for &member in members {
            if !include(&mut kept, member, decisive) {
                return decisive.into();
            }
        }
    }
    match kept[..] {
        [] => (!decisive).into(),
        [only] => only,
        _ if decisive => Claim::Any(kept[..].into()).intern(),
        _ => Claim::All(kept[..].into()).intern(),
    }
}

/// Adds a member. False if that decides the whole.
fn include(kept: &mut SmallVec<[Condition; 4]>, mut member: Condition, decisive: bool) -> bool {
    // By De Morgan's laws, what is written here for `&&` serves `||` too.
    let conjunct = |condition: Condition| if decisive { condition.not() } else { condition };
    if kept.iter().any(|&other| other == member || implies(conjunct(other), conjunct(member))) {
        return true;
    }
    if kept.iter().any(|&other| implies(conjunct(other), conjunct(member).not())) {
        return false;
    }
    if let Some(equal) = kept.iter().find_map(|&other| pinned(conjunct(other), conjunct(member))) {
        member = conjunct(equal);
    }
    kept.retain(|other| !implies(conjunct(member), conjunct(*other)));
    let comparisons: usize = kept.iter().chain([&member]).map(|part| part.comparisons()).sum();
    let member = if comparisons <= MAX_COMPARISONS { member } else { Condition::OPAQUE };
    kept.extend((!kept.contains(&member)).then_some(member));
    true
}

/// Two comparisons, and how far the second's dim lies above `sign` times the first's, if that is fixed.
fn aligned(a: Condition, b: Condition) -> Option<(Relation, Relation, i128, i128)> {
    let (&Claim::Compare(x, first), &Claim::Compare(y, second)) = (&*a.claim()?, &*b.claim()?)
    else {
        return None;
    };
    [1, -1].into_iter().filter(|_| x.symbol_bits() == y.symbol_bits()).find_map(|sign| {
        let gap = Poly::from(y).plus_dim(x, -sign)?;
        gap.terms.is_empty().then_some((first, second, sign, gap.constant))
    })
}

/// Whether `a` plainly implies `b`.
fn implies(a: Condition, b: Condition) -> bool {
    if a.is_opaque() {
        return false;
    }
    match (aligned(a, b), a.claim().as_deref(), b.claim().as_deref()) {
        _ if a == b => true,
        (Some((Relation::Zero, relation, _, gap)), ..) => relation.holds_of(gap),
        (Some((Relation::NonNegative, Relation::NonNegative, 1, gap)), ..) => gap >= 0,
        (Some((Relation::NonNegative, Relation::NonZero, sign, gap)), ..) => sign * gap > 0,
        (_, Some(Claim::Any(parts)), _) => parts.iter().all(|&part| implies(part, b)),
        (_, _, Some(Claim::All(parts))) => parts.iter().all(|&part| implies(a, part)),
        (_, _, Some(Claim::Any(parts))) => parts.iter().any(|&part| implies(a, part)),
        (_, Some(Claim::All(parts)), _) => parts.iter().any(|&part| implies(part, b)),
        _ => false,
    }
}

/// `x >= 0 && x <= 0` as `x == 0`.
fn pinned(a: Condition, b: Condition) -> Option<Condition> {
    let (Relation::NonNegative, Relation::NonNegative, -1, 0) = aligned(a, b)? else { return None };
    let Claim::Compare(dim, _) = *a.claim()? else { return None };
    let poly = Poly::from(dim);
    compare(&if poly.leads_negative() { poly.negated() } else { poly }, Relation::Zero)
}
