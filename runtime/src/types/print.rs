//! Writing dims, conditions and types in the notation.

use std::fmt::{self, Display, Formatter};

use super::{
    Condition, Dim, Layout, Shape, TensorType,
    algebra::{
        divide::by_constant,
        factor::factorize,
        node::{Choice, Kind},
        poly::{Poly, factors},
    },
    condition::{Claim, Relation},
};

/// How loosely a text binds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Atom,
    Product,
    Quotient,
    Sum,
}

struct Text(String, Binding);

impl Text {
    /// In parentheses, if it binds more loosely than `loosest`.
    fn within(self, loosest: Binding) -> String {
        if self.1 > loosest { format!("({})", self.0) } else { self.0 }
    }

    fn number(value: i128) -> Self {
        Self(value.to_string(), if value < 0 { Binding::Sum } else { Binding::Atom })
    }

    fn divided(self, operator: &str, divisor: Self) -> Self {
        Self(
            format!("{}{operator}{}", self.within(Binding::Product), divisor.within(Binding::Atom)),
            Binding::Quotient,
        )
    }

    fn product(factors: impl IntoIterator<Item = Self>) -> Self {
        let mut factors: Vec<_> = factors.into_iter().collect();
        if factors.len() < 2 {
            return factors.pop().unwrap_or(Self::number(1));
        }
        let factors: Vec<_> =
            factors.into_iter().map(|factor| factor.within(Binding::Product)).collect();
        Self(factors.join("*"), Binding::Product)
    }

    fn times(self, factor: i128) -> Self {
        Self::product((factor != 1).then(|| Self::number(factor)).into_iter().chain([self]))
    }
}

pub(super) fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !matches!(name, "min" | "max" | "broadcast")
}

fn quoted(name: &str) -> String {
    let escape = |c: char| match c {
        '\'' | '\\' => format!("\\{c}"),
        _ if c.is_control() => c.escape_unicode().to_string(),
        _ => c.to_string(),
    };
    format!("'{}'", name.chars().map(escape).collect::<String>())
}

fn range((low, high): (i64, i64)) -> String {
    if high == i64::MAX { format!("{low}..") } else { format!("{low}..={high}") }
}

fn expression(dim: Dim) -> Text {
    let atom = |text| Text(text, Binding::Atom);
    match dim.kind().as_deref() {
        None | Some(Kind::Sum(..)) => polynomial(&dim.into()),
        Some(Kind::Range(0, i64::MAX)) => atom("?".into()),
        Some(Kind::Range(..)) => atom(range(dim.bounds())),
        Some(Kind::Symbol(symbol)) if symbol.scope.is_some() || is_identifier(&symbol.name) => {
            atom(symbol.name.to_string())
        }
        Some(Kind::Symbol(symbol)) => atom(quoted(&symbol.name)),
        Some(Kind::Product(atoms)) => Text::product(atoms.iter().copied().map(expression)),
        Some(&Kind::Div([a, b])) => expression(a).divided("/", expression(b)),
        Some(&Kind::Rem([a, b])) => expression(a).divided("%", expression(b)),
        Some(Kind::Choice(which, arguments)) => {
            let name = match which {
                Choice::Min => "min",
                Choice::Max => "max",
                Choice::Broadcast => "broadcast",
            };
            let arguments: Vec<_> =
                arguments.iter().map(|&argument| expression(argument).0).collect();
            atom(format!("{name}({})", arguments.join(",")))
        }
    }
}

/// Finds `k * (x % c)` among the terms, and returns `k`, the remainder and the other terms.
fn split_remainder(poly: &Poly) -> Option<(i128, Text, Poly)> {
    poly.terms.iter().find_map(|&(atom, coefficient)| {
        let (dividend, divisor) = atom.as_quotient()?;
        // The dividend may itself be a quotient that has merged with this one.
        let inner = poly.terms.iter().filter_map(|&(other, _)| {
            let (_, by) =
                other.as_quotient().filter(|&(_, by)| by < divisor && divisor % by == 0)?;
            Some((other, divisor / by))
        });
        [(dividend, divisor)].into_iter().chain(inner).find_map(|(x, c)| {
            let k = -Some(coefficient).filter(|coefficient| coefficient % c == 0)? / c;
            let remainder = Poly::from(x).plus(&by_constant(x.into(), c)?, -c)?;
            let rest = poly.clone().plus(&remainder, -k)?;
            let text = || expression(x).divided("%", Text::number(c));
            // A longer number would not parse back.
            let fits = rest.all_terms().all(|(_, number)| i64::try_from(number).is_ok());
            (fits && rest.terms.len() + 2 <= poly.terms.len()).then(|| (k, text(), rest))
        })
    })
}

/// The terms other than the constant, each with its coefficient; and the constant.
fn summands(poly: &Poly) -> (Vec<(i128, Text)>, i128) {
    if let Some((k, remainder, rest)) = split_remainder(poly) {
        let (mut terms, constant) = summands(&rest);
        terms.push((k, remainder));
        return (terms, constant);
    }
    let term = |&(monomial, k): &(Dim, i128)| {
        (k, Text::product(factors(&monomial).iter().copied().map(expression)))
    };
    (poly.terms.iter().map(term).collect(), poly.constant)
}

/// Whether a number is subtracted, and what is. `i64::MIN` is added, since its opposite is no `i64`.
fn signed(number: i128) -> (bool, i128) {
    if number == i128::from(i64::MIN) { (false, number) } else { (number < 0, number.abs()) }
}

fn sum(terms: Vec<(i128, Text)>, constant: i128) -> Text {
    let term = |(k, text): (i128, Text)| (signed(k).0, text.times(signed(k).1));
    let mut terms: Vec<_> = terms.into_iter().map(term).collect();
    if constant != 0 || terms.is_empty() {
        let (is_subtracted, number) = signed(constant);
        terms.push((is_subtracted, Text::number(number)));
    }
    if let Some(first) = terms.iter().position(|(negative, _)| !negative) {
        terms[..=first].rotate_right(1);
    }
    if let [(false, _)] = terms[..] {
        return terms.remove(0).1;
    }
    let mut text = String::new();
    for (negative, term) in terms {
        // A leading minus binds more tightly than a division.
        let loosest =
            if negative && text.is_empty() { Binding::Product } else { Binding::Quotient };
        text.extend(if negative { Some('-') } else { (!text.is_empty()).then_some('+') });
        text += &term.within(loosest);
    }
    Text(text, Binding::Sum)
}

fn polynomial(poly: &Poly) -> Text {
    // `(h+1)/2-1` reads better as `(h-1)/2`.
    if let [(atom, 1)] = poly.terms[..]
        && let Some((dividend, divisor)) = atom.as_quotient()
        && let dividend = Poly::from(dividend)
        && dividend.constant != 0
        && i64::try_from(dividend.constant + poly.constant * divisor).is_ok()
    {
        return polynomial(&dividend.offset(poly.constant * divisor))
            .divided("/", Text::number(divisor));
    }
    let (terms, constant) = summands(poly);
    let expanded = sum(terms, constant);
    let factored = factorize(poly).filter(|(number, _)| *number > 0 && poly.terms.len() > 1);
    let factored =
        factored.map(|(number, parts)| Text::product(parts.iter().map(polynomial)).times(number));
    factored.filter(|factored| factored.0.len() <= expanded.0.len() + 2).unwrap_or(expanded)
}

impl Display for Dim {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let text = expression(*self).0;
        match self.symbol_name() {
            Some(_) if self.bounds() != (0, i64::MAX) => {
                f.pad(&format!("{text}:{}", range(self.bounds())))
            }
            _ => f.pad(&text),
        }
    }
}

/// Writes `dim >= 0` and its like with no negative terms.
fn comparison(dim: Dim, relation: Relation) -> String {
    let (terms, constant) = summands(&dim.into());
    let (mut left, mut right): (Vec<_>, Vec<_>) = terms.into_iter().partition(|term| term.0 > 0);
    right.iter_mut().for_each(|term| term.0 = -term.0);
    let is_flipped = left.is_empty()
        || (relation != Relation::NonNegative && right.len() == 1 && left.len() > 1);
    let constant = if is_flipped { -constant } else { constant };
    if is_flipped {
        (left, right) = (right, left);
    }
    let operator = match relation {
        Relation::Zero => "==",
        Relation::NonZero => "!=",
        Relation::NonNegative if is_flipped => "<=",
        Relation::NonNegative => ">=",
    };
    let stays_left = if constant > 0 && !right.is_empty() { constant } else { 0 };
    let side = |terms, constant| match sum(terms, constant) {
        Text(text, Binding::Quotient) if !text.contains('\'') => text.replace('%', " % "),
        Text(text, _) => text,
    };
    format!("{} {operator} {}", side(left, stays_left), side(right, stays_left - constant))
}

impl Display for Condition {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let claim = self.claim();
        let (parts, connective) = match (claim.as_deref(), self.known()) {
            (None, Some(holds)) => return holds.fmt(f),
            (None, None) => return f.write_str("?"),
            (Some(&Claim::Compare(dim, relation)), _) => {
                return f.write_str(&comparison(dim, relation));
            }
            (Some(Claim::All(parts)), _) => (parts, " && "),
            (Some(Claim::Any(parts)), _) => (parts, " || "),
        };
        let part = |part: &Self| match part.claim().as_deref() {
            Some(Claim::All(_) | Claim::Any(_)) => format!("({part})"),
            _ => part.to_string(),
        };
        f.write_str(&parts.iter().map(part).collect::<Vec<_>>().join(connective))
    }
}

impl Display for Shape {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(dims) = self.dims() else { return f.pad("[*]") };
        f.pad(&format!("[{}]", dims.iter().map(Dim::to_string).collect::<Vec<_>>().join(",")))
    }
}

impl Display for Layout {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Display for TensorType {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(container) = self.container() {
            return f.pad(&container.to_string());
        }
        let layout = self.layout().map(|layout| format!("@{layout}")).unwrap_or_default();
        f.pad(&format!(
            "{}{}{layout}",
            self.dtype().map_or("?", |dtype| dtype.name()),
            self.shape()
        ))
    }
}

macro_rules! debug_as_display {
    ($($type:ty),*) => {$(
        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                Display::fmt(self, f)
            }
        }
    )*};
}

debug_as_display!(Dim, Condition, Shape, Layout, TensorType);
