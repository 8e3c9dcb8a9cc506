//! Floor division and its remainder. A divisor is taken not to be 0.

use super::{
    bounds::is_at_most,
    choice::choose,
    gcd,
    node::Kind,
    poly::{Factors, Poly, shared},
};
use crate::types::Dim;

pub fn quotient(dividend: Dim, divisor: Dim) -> Option<Dim> {
    let (a, b) = lowest_terms(dividend.into(), divisor.into())?;
    if b.terms.is_empty() {
        return by_constant(a, b.constant)?.to_dim();
    }
    if let Some(exact) = a.exact_quotient(&b) {
        return exact.to_dim();
    }
    // `(6*p) / (4*p)` is `3/2`, for any polynomial `p`.
    let content = gcd(b.content(), b.constant);
    if let Some(multiple) = a.exact_quotient(&b.clone().reduced(content)) {
        return by_constant(multiple, content)?.to_dim();
    }
    let (a, b) = (a.to_dim()?, b.to_dim()?);
    match b.as_static() {
        Some(constant) => by_constant(a.into(), constant.into())?.to_dim(),
        None if is_below(a, b) => Some(Dim::ZERO),
        None => Kind::Div([a, b]).intern(),
    }
}

pub fn remainder(dividend: Dim, divisor: Dim) -> Option<Dim> {
    let (a, b) = (Poly::from(dividend), Poly::from(divisor));
    if b.terms.is_empty() {
        return a.clone().plus(&by_constant(a, b.constant)?, -b.constant)?.to_dim();
    }
    let whole = quotient(dividend, divisor)?;
    match whole.kind().as_deref() {
        Some(Kind::Div(_)) if whole.as_quotient().is_none() => {
            Kind::Rem([dividend, divisor]).intern()
        }
        _ => a.plus(&b.times(&whole.into())?, -1)?.to_dim(),
    }
}

/// Cancels the number and the atoms that divide both.
pub fn lowest_terms(a: Poly, b: Poly) -> Option<(Poly, Poly)> {
    let (a, b) = if b.leads_negative() { (a.negated(), b.negated()) } else { (a, b) };
    let number = gcd(gcd(a.content(), a.constant), gcd(b.content(), b.constant)).max(1);
    let atoms = shared(&a.common_factors(), &b.common_factors());
    Some((a.reduced(number).cancelled(&atoms)?, b.reduced(number).cancelled(&atoms)?))
}

fn is_below(a: Dim, b: Dim) -> bool {
    let next = Poly::from(a).offset(1).to_dim();
    a.bounds().0 >= 0 && next.is_some_and(|next| is_at_most(next, b, None))
}

/// Division by a number. What stays under the bar has a positive first coefficient, no factor in
/// common with the divisor, a constant below the divisor, and no quotient that could merge.
pub fn by_constant(dividend: Poly, divisor: i128) -> Option<Poly> {
    match divisor {
        0 => return None,
        1 => return Some(dividend),
        ..0 => return by_constant(dividend.negated(), -divisor),
        _ => {}
    }
    let mut whole = Poly::constant(dividend.constant.div_euclid(divisor));
    let mut rest = Poly::constant(dividend.constant.rem_euclid(divisor));
    for &(monomial, k) in &dividend.terms {
        match k % divisor {
            0 => whole.terms.push((monomial, k / divisor)),
            _ => rest.terms.push((monomial, k)),
        }
    }
    if rest.terms.is_empty() {
        return Some(whole);
    }
    let common = gcd(rest.content(), divisor);
    if common > 1 {
        return whole.plus(&by_constant(rest.reduced(common), divisor / common)?, 1);
    }
    if rest.leads_negative() {
        return whole.plus(&by_constant(rest.negated().offset(divisor - 1), divisor)?, -1);
    }
    if let Some(merged) = merged(&rest, divisor) {
        return whole.plus(&merged, 1);
    }
    let atom = Kind::Div([rest.to_plain_dim()?, i64::try_from(divisor).ok()?.into()]).intern()?;
    whole.plus_dim(atom, 1)
}

/// Rewrites `(x/a + p)/c` as `(x + a*p)/(a*c)`, and `min(x,y)/c` as `min(x/c,y/c)`.
fn merged(dividend: &Poly, divisor: i128) -> Option<Poly> {
    if let [(atom, 1)] = dividend.terms[..]
        && let Some((which, arguments)) = atom.as_extreme()
    {
        let divide = |&argument: &Dim| {
            by_constant(Poly::from(argument).offset(dividend.constant), divisor)?.to_dim()
        };
        return choose(which, &arguments.iter().map(divide).collect::<Option<Factors>>()?, None)
            .map(Poly::from);
    }
    let mut terms = dividend.terms.iter().enumerate().filter(|(_, term)| term.1.abs() == 1);
    let (at, sign, (inner, by)) =
        terms.find_map(|(at, term)| Some((at, term.1, term.0.as_quotient()?)))?;
    let rounding = if sign < 0 { by - 1 } else { 0 };
    let combined = dividend.except(at).scaled(by)?.plus_dim(inner, sign)?.offset(rounding);
    by_constant(combined, by.checked_mul(divisor).filter(|&both| both <= i64::MAX.into())?)
}

/// Uses `x/2 + (x+1)/2 == x` where that leaves fewer terms, as in `h + h%2`.
pub fn other_half(poly: &Poly) -> Option<Poly> {
    poly.terms.iter().enumerate().filter(|_| poly.terms.len() > 1).find_map(|(at, &(atom, k))| {
        let (dividend, divisor) = atom.as_quotient().filter(|(_, divisor)| divisor % 2 == 0)?;
        let whole = by_constant(dividend.into(), divisor / 2)?;
        let other = by_constant(whole.clone().offset(1), 2)?;
        let rewritten = poly.except(at).plus(&whole, k)?.plus(&other, -k)?;
        (rewritten.terms.len() < poly.terms.len()).then_some(rewritten)
    })
}
