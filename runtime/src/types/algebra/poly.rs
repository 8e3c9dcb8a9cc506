//! Polynomials over atoms: the form in which expressions are worked on.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::{
    choice, divide, gcd,
    node::{Choice, Kind, order},
};
use crate::types::Dim;

/// The most terms that a product is multiplied out to.
const MAX_TERMS: usize = 256;
/// The highest degree of a monomial.
const MAX_DEGREE: usize = 64;
/// Keeps sums and negations of coefficients clear of overflow.
const MAX_COEFFICIENT: u128 = 1 << 100;

pub type Terms = SmallVec<[(Dim, i128); 4]>;
pub type Factors = SmallVec<[Dim; 4]>;

/// Monomials, of highest degree first, with coefficients other than 0; and a constant.
#[derive(Clone, Default, PartialEq)]
pub struct Poly {
    pub terms: Terms,
    pub constant: i128,
}

/// The atoms of a monomial. That of a constant is 1, and has none.
pub fn factors(monomial: &Dim) -> Factors {
    match monomial.kind().as_deref() {
        Some(Kind::Product(atoms)) => Factors::from_slice(atoms),
        Some(_) => Factors::from_slice(&[*monomial]),
        None => Factors::new(),
    }
}

pub fn monomial(mut atoms: Factors) -> Option<Dim> {
    match atoms[..] {
        [] => Some(Dim::ONE),
        [atom] => Some(atom),
        _ if atoms.len() > MAX_DEGREE => None,
        _ => {
            atoms.sort_by(order);
            Kind::Product(atoms[..].into()).intern()
        }
    }
}

/// What is left of `atoms` without `divisor`, if they include it.
pub fn without(atoms: &[Dim], divisor: &[Dim]) -> Option<Factors> {
    let mut left = Factors::from_slice(atoms);
    for atom in divisor {
        left.remove(left.iter().position(|other| other == atom)?);
    }
    Some(left)
}

/// The atoms that two monomials share.
pub fn shared(a: &[Dim], b: &[Dim]) -> Factors {
    let mut left = Factors::from_slice(b);
    let mut take =
        |atom: &Dim| left.iter().position(|other| other == atom).map(|at| left.remove(at));
    a.iter().filter_map(&mut take).collect()
}

fn graded(a: &Dim, b: &Dim) -> Ordering {
    let (a, b) = (factors(a), factors(b));
    let first_difference =
        || a.iter().zip(&b).map(|(a, b)| order(a, b)).find(|order| order.is_ne());
    b.len().cmp(&a.len()).then_with(|| first_difference().unwrap_or(Ordering::Equal))
}

fn limited(coefficient: Option<i128>) -> Option<i128> {
    coefficient.filter(|value| value.unsigned_abs() <= MAX_COEFFICIENT)
}

impl From<Dim> for Poly {
    fn from(dim: Dim) -> Self {
        match (dim.kind().as_deref(), dim.as_static()) {
            (_, Some(value)) => Self::constant(value.into()),
            (Some(Kind::Sum(terms, constant)), _) => Self {
                terms: terms.iter().map(|&(monomial, k)| (monomial, k.into())).collect(),
                constant: (*constant).into(),
            },
            _ => Self { terms: Terms::from_slice(&[(dim, 1)]), constant: 0 },
        }
    }
}

impl Poly {
    pub fn constant(constant: i128) -> Self {
        Self { terms: Terms::new(), constant }
    }

    pub fn difference(a: Dim, b: Dim) -> Option<Self> {
        Self::from(a).plus_dim(b, -1)
    }

    /// The terms, and then the constant as a term unless it is 0.
    pub fn all_terms(&self) -> impl Iterator<Item = (Dim, i128)> {
        self.terms.iter().copied().chain((self.constant != 0).then_some((Dim::ONE, self.constant)))
    }

    fn add_term(&mut self, monomial: Dim, coefficient: i128) -> Option<()> {
        if let Some(value) = monomial.as_static() {
            let addend = limited(coefficient.checked_mul(value.into()))?;
            self.constant = limited(self.constant.checked_add(addend))?;
            return Some(());
        }
        match self.terms.binary_search_by(|term| graded(&term.0, &monomial)) {
            Ok(at) if self.terms[at].1 == -coefficient => drop(self.terms.remove(at)),
            Ok(at) => self.terms[at].1 = limited(self.terms[at].1.checked_add(coefficient))?,
            Err(_) if coefficient == 0 => {}
            Err(at) => self.terms.insert(at, (monomial, coefficient)),
        }
        Some(())
    }

    /// `self + factor * other`
    pub fn plus(mut self, other: &Self, factor: i128) -> Option<Self> {
        for (monomial, coefficient) in other.all_terms() {
            self.add_term(monomial, limited(coefficient.checked_mul(factor))?)?;
        }
        Some(self)
    }

    /// `self + factor * dim`
    pub fn plus_dim(self, dim: Dim, factor: i128) -> Option<Self> {
        self.plus(&dim.into(), factor)
    }

    pub fn offset(mut self, constant: i128) -> Self {
        self.constant += constant;
        self
    }

    pub fn scaled(&self, factor: i128) -> Option<Self> {
        Self::default().plus(self, factor)
    }

    pub fn negated(mut self) -> Self {
        self.terms.iter_mut().for_each(|term| term.1 = -term.1);
        self.constant = -self.constant;
        self
    }

    /// Divides by a positive number that divides every coefficient. The constant is rounded down.
    pub fn reduced(mut self, divisor: i128) -> Self {
        self.terms.iter_mut().for_each(|term| term.1 /= divisor);
        self.constant = self.constant.div_euclid(divisor);
        self
    }

    pub fn times(&self, other: &Self) -> Option<Self> {
        if self.terms.len() * other.terms.len() > MAX_TERMS {
            return None;
        }
        let mut product = Self::default();
        for (a, j) in self.all_terms() {
            for (b, k) in other.all_terms() {
                let atoms = factors(&a).into_iter().chain(factors(&b)).collect();
                product.add_term(monomial(atoms)?, limited(j.checked_mul(k))?)?;
            }
        }
        Some(product)
    }

    /// All but the term at `index`.
    pub fn except(&self, index: usize) -> Self {
        let mut rest = self.clone();
        rest.terms.remove(index);
        rest
    }

    /// The greatest common divisor of the coefficients, the constant apart. It is 0 if there are none.
    pub fn content(&self) -> i128 {
        self.terms.iter().fold(0, |content, term| gcd(content, term.1))
    }

    pub fn leads_negative(&self) -> bool {
        self.terms.first().is_some_and(|term| term.1 < 0)
    }

    /// The terms as a multiple of their primitive form, whose first coefficient is positive.
    pub fn primitive(&self) -> (Terms, i128) {
        let factor = if self.leads_negative() { -self.content() } else { self.content() };
        (self.terms.iter().map(|&(monomial, k)| (monomial, k / factor)).collect(), factor)
    }

    /// The atoms that divide every term, the constant included.
    pub fn common_factors(&self) -> Factors {
        let each = self.all_terms().map(|(monomial, _)| factors(&monomial));
        each.reduce(|a, b| shared(&a, &b)).unwrap_or_default()
    }

    /// Divides by atoms that every term has.
    pub fn cancelled(&self, atoms: &[Dim]) -> Option<Self> {
        let mut quotient = Self::default();
        for (term, coefficient) in self.all_terms() {
            quotient.add_term(monomial(without(&factors(&term), atoms)?)?, coefficient)?;
        }
        Some(quotient)
    }

    /// The polynomial that gives this one when it is multiplied by `divisor`, if there is one.
    pub fn exact_quotient(&self, divisor: &Self) -> Option<Self> {
        let (lead, k) = divisor.all_terms().next()?;
        let (mut quotient, mut left) = (Self::default(), self.clone());
        for _ in 0..MAX_TERMS {
            let Some((first, j)) = left.all_terms().next() else { return Some(quotient) };
            let part =
                monomial(without(&factors(&first), &factors(&lead)).filter(|_| j % k == 0)?)?;
            quotient.add_term(part, j / k)?;
            left = left.plus(&divisor.times(&part.into())?, -(j / k))?;
        }
        None
    }

    /// The canonical dim.
    pub fn to_dim(&self) -> Option<Dim> {
        if let Some(shorter) = divide::other_half(self) {
            return shorter.to_dim();
        }
        let plain = self.to_plain_dim();
        // A constant moves into a lone `min` or `max`, and anything else does if that is shorter.
        let is_shorter = |merged: &Dim| {
            self.terms.len() == 1 || plain.is_none_or(|plain| merged.size() < plain.size())
        };
        self.merged_into_choice().filter(is_shorter).or(plain)
    }

    /// The dim with exactly these terms.
    pub fn to_plain_dim(&self) -> Option<Dim> {
        let constant = i64::try_from(self.constant).ok()?;
        match self.terms[..] {
            [] => Some(constant.into()),
            [(monomial, 1)] if constant == 0 => Some(monomial),
            _ => {
                let terms =
                    self.terms.iter().map(|&(monomial, k)| Some((monomial, k.try_into().ok()?)));
                Kind::Sum(terms.collect::<Option<_>>()?, constant).intern()
            }
        }
    }

    /// The place, function and arguments of the one term that is a `min` or a `max`.
    pub fn lone_extreme(&self) -> Option<(usize, Choice, Factors)> {
        let terms = self.terms.iter().enumerate();
        let mut extremes = terms.filter_map(|(at, term)| Some((at, term.0.as_extreme()?)));
        let (at, (which, arguments)) = extremes.next().filter(|_| extremes.next().is_none())?;
        Some((at, which, arguments))
    }

    fn merged_into_choice(&self) -> Option<Dim> {
        let (at, which, arguments) = self.lone_extreme()?;
        let (sign, rest) = (self.terms[at].1, self.except(at));
        let which = match (sign, which) {
            (1, _) if rest == Self::default() => return None,
            (1, _) => which,
            (-1, Choice::Min) => Choice::Max,
            (-1, _) => Choice::Min,
            _ => return None,
        };
        let moved =
            arguments.iter().map(|&argument| rest.clone().plus_dim(argument, sign)?.to_dim());
        choice::choose(which, &moved.collect::<Option<Factors>>()?, None)
    }
}
