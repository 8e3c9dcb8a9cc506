//! Writing a polynomial as a product again.

use super::{
    gcd,
    poly::{Poly, factors, monomial, without},
};
use crate::types::Dim;

/// A number and polynomials whose product is `poly`, if there are at least two of the latter. It
/// finds the factors of products of sizes, which seldom have a symbol in common, but not all factors.
pub fn factorize(poly: &Poly) -> Option<(i128, Vec<Poly>)> {
    poly.terms.first().filter(|term| factors(&term.0).len() > 1)?;
    let (number, atoms, mut rest) = pull_out(poly)?;
    let mut found: Vec<Poly> = atoms.into_iter().map(Poly::from).collect();
    while let Some((factor, quotient)) = split(&rest) {
        found.push(quotient);
        rest = factor;
    }
    found.extend((!rest.terms.is_empty()).then_some(rest));
    (found.len() > 1).then_some((number, found))
}

/// The number and the atoms that divide every term, and what is left.
fn pull_out(poly: &Poly) -> Option<(i128, Vec<Dim>, Poly)> {
    let (content, atoms) = (gcd(poly.content(), poly.constant).max(1), poly.common_factors());
    let rest = poly.clone().reduced(content).cancelled(&atoms)?;
    let is_negative = rest.all_terms().next()?.1 < 0;
    Some(if is_negative {
        (-content, atoms.to_vec(), rest.negated())
    } else {
        (content, atoms.to_vec(), rest)
    })
}

/// In `(x + p) * q`, the terms that have `x` spell out `q`. Returns `q` and `x + p`.
fn split(poly: &Poly) -> Option<(Poly, Poly)> {
    let atoms = Some(factors(&poly.terms.first()?.0)).filter(|atoms| atoms.len() > 1)?;
    atoms.iter().find_map(|&atom| {
        let mut with_atom = Poly::default();
        for (term, k) in &poly.terms {
            if let Some(others) = without(&factors(term), &[atom]) {
                with_atom = with_atom.plus_dim(monomial(others)?, *k)?;
            }
        }
        let factor = Some(pull_out(&with_atom)?.2).filter(|factor| !factor.terms.is_empty())?;
        let quotient = poly.exact_quotient(&factor)?;
        Some((factor, quotient))
    })
}
