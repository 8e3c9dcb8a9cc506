//! Turning a comparison into statements about its simplest parts.

use super::{Claim, Condition, Relation};
use crate::types::{
    Dim,
    algebra::{
        bounds::of_difference,
        choice::MAX_PAIRED,
        divide::by_constant,
        factor::factorize,
        node::{Choice, Kind},
        poly::Poly,
    },
};

/// `poly >= 0`
pub fn non_negative(poly: Poly) -> Option<Condition> {
    let bounds = of_difference(&poly, None);
    if bounds.low >= 0 || bounds.high < 0 {
        return Some((bounds.low >= 0).into());
    }
    let content = poly.content().max(1);
    let poly = poly.reduced(content);
    if let [(atom, sign)] = poly.terms[..]
        && let Some((dividend, divisor)) = atom.as_quotient()
    {
        let slack = if sign < 0 { divisor - 1 } else { 0 };
        return non_negative(
            poly.except(0).scaled(divisor)?.offset(slack).plus_dim(dividend, sign)?,
        );
    }
    if let Some(by_factors) = all_positive(&poly.clone().offset(1)) {
        return Some(by_factors);
    }
    if let Some(by_factors) = all_positive(&poly.clone().negated()) {
        return Some(by_factors.not());
    }
    let Some((at, which, arguments)) = poly.lone_extreme() else {
        return compare(&poly, Relation::NonNegative);
    };
    let (k, rest) = (poly.terms[at].1, poly.except(at));
    let cases = arguments.iter().map(|&argument| non_negative(rest.clone().plus_dim(argument, k)?));
    let cases = cases.map(|case| case.unwrap_or(Condition::OPAQUE));
    Some(if (which == Choice::Min) == (k > 0) {
        Condition::all(cases)
    } else {
        Condition::any(cases)
    })
}

/// `product > 0`, if it is a product of sizes.
fn all_positive(product: &Poly) -> Option<Condition> {
    let (_, factors) = factorize(product).filter(|(number, _)| *number > 0)?;
    let positive = |factor: Poly| {
        let is_size = of_difference(&factor, None).low >= 0;
        is_size.then(|| non_negative(factor.offset(-1)))?
    };
    factors.into_iter().map(positive).collect::<Option<Vec<_>>>().map(Condition::all)
}

/// `poly == 0`
pub fn zero(poly: Poly) -> Option<Condition> {
    let (bounds, content) = (of_difference(&poly, None), poly.content().max(1));
    if !bounds.contains(0) || poly.constant % content != 0 {
        return Some(Condition::FALSE);
    }
    if bounds.as_point().is_some() {
        return Some(Condition::TRUE);
    }
    let poly = if poly.leads_negative() { poly.negated() } else { poly }.reduced(content);
    if let Some((_, factors)) = factorize(&poly) {
        return factors.into_iter().map(zero).collect::<Option<Vec<_>>>().map(Condition::any);
    }
    if let Some(residue) = as_residue(&poly) {
        return zero(residue);
    }
    if let Some(stretches) = broadcast_to_argument(&poly) {
        return Some(stretches);
    }
    let is_lone_quotient = matches!(poly.terms[..], [(atom, _)] if atom.as_quotient().is_some());
    if is_lone_quotient || poly.lone_extreme().is_some() {
        let sides = non_negative(poly.clone())?.and(non_negative(poly.clone().negated())?);
        if is_lone_quotient || sides.comparisons() == 1 {
            return Some(sides);
        }
    }
    compare(&poly, Relation::Zero)
}

/// Restates `x == 4*((x+3)/4)` as `x % 4 == 0`, and `x/2 == (x+1)/2` as `x % 2 == 0`.
fn as_residue(poly: &Poly) -> Option<Poly> {
    poly.terms.iter().enumerate().find_map(|(at, &(atom, k))| {
        let (dividend, modulus) = atom.as_quotient()?;
        let shift = Some(Poly::from(dividend).constant).filter(|&shift| shift != 0)?;
        let (x, rest) = (Poly::from(dividend).offset(-shift), poly.except(at));
        let quotient = by_constant(x.clone(), modulus)?;
        // The two sides of the equation differ by a constant, or it says something else.
        let offset = |form: &Poly| {
            let gap = rest.scaled(-k.signum())?.plus(form, -1)?;
            gap.terms.is_empty().then_some(gap.constant)
        };
        let residue = match k.abs() {
            1 if modulus == 2 => offset(&quotient)?,
            k if k == modulus => {
                let offset =
                    offset(&x).filter(|offset| (0..modulus).contains(&(shift - offset)))?;
                (-offset).rem_euclid(modulus)
            }
            _ => return None,
        };
        Some(x.plus(&quotient, -modulus)?.offset(-residue))
    })
}

/// `broadcast(a, b) == b` says that `a` is `b` or 1.
fn broadcast_to_argument(poly: &Poly) -> Option<Condition> {
    poly.terms.iter().enumerate().find_map(|(at, &(atom, k))| {
        let kind = atom.kind().filter(|_| k.abs() == 1)?;
        let Kind::Choice(Choice::Broadcast, arguments) = &*kind else { return None };
        let value = poly.except(at).scaled(-k)?.to_dim()?;
        let stretched = arguments.iter().map(|&argument| Condition::stretches(argument, value));
        let is_argument = value == Dim::ONE || arguments.contains(&value);
        (is_argument && arguments.len() <= MAX_PAIRED).then(|| Condition::all(stretched))
    })
}

/// The comparison as it stands.
pub fn compare(poly: &Poly, relation: Relation) -> Option<Condition> {
    let dim = poly.to_plain_dim()?;
    Some(match dim.as_static() {
        Some(value) => relation.holds_of(value.into()).into(),
        None => Claim::Compare(dim, relation).intern(),
    })
}
