//! Calls as mathematics: roots and powers, sums, lists that are made item by item, and the
//! dialect's own functions.

use std::mem;

use super::expr::{MAX_REPEATED, Setter, is_given, pattern};
use super::layout::{Level, Math};
use crate::typed::{Binding, Expr, Kind};

/// A function of up to this many terms and operators is written out where it is called.
const MAX_WRITTEN_OUT: usize = 16;

impl Setter<'_> {
    pub fn call(&mut self, expr: &Expr) -> Option<Math> {
        let (name, link) = match &expr.kind {
            Kind::Function(at) => return self.function(*at, &expr.args),
            Kind::ElementFunction(function) => (function.name, None),
            Kind::Builtin(builtin) => {
                (builtin.name, self.links.of_built_in(builtin.name, builtin.is_method()))
            }
            _ => return None,
        };
        let is_of_elements = matches!(expr.kind, Kind::ElementFunction(_));
        Some(match (name, expr.args.as_slice()) {
            ("abs", [value]) => self.set(value)?.fenced("|", "|"),
            ("floor", [value]) => self.set(value)?.fenced("⌊", "⌋"),
            ("ceil", [value]) => self.set(value)?.fenced("⌈", "⌉"),
            ("ceil_div", [a, b]) => self.set(a)?.over(self.set(b)?).fenced("⌈", "⌉"),
            ("sqrt", [value]) => self.set(value)?.root(),
            ("pow", [base, exponent]) => self.set(base)?.power(self.set(exponent)?),
            ("modulo", [a, b]) if is_of_elements => {
                self.at(a, Level::Prefix)?.infix("mod", self.at(b, Level::Prefix)?, Level::Bits)
            }
            ("presume_unless", [a, b]) => {
                let (a, b) = (self.at(a, Level::Comparison)?, self.at(b, Level::Comparison)?);
                Math::row(Level::Or, [a, Math::words(" or "), b])
            }
            ("contains", [list, item]) => {
                self.at(item, Level::Sum)?.infix("∈", self.at(list, Level::Sum)?, Level::Comparison)
            }
            ("is_some", [optional]) => is_given(self.set(optional)?),
            ("is_none", [optional]) => Math::row(
                Level::Comparison,
                [self.at(optional, Level::Sum)?, Math::words(" is absent")],
            ),
            ("unwrap_or", [optional, otherwise]) => {
                let (optional, otherwise) =
                    (self.at(optional, Level::Sum)?, self.at(otherwise, Level::Sum)?);
                Math::row(Level::Words, [optional, Math::words(" or else "), otherwise])
            }
            ("is_some_and" | "is_none_or", [optional, closure]) => {
                let (binding, body) = parts(closure)?;
                let optional = self.unwrapped(optional, binding)?.within(Level::Sum);
                let (level, words) = match name {
                    "is_some_and" => (Level::And, " is given and "),
                    _ => (Level::Or, " is absent or "),
                };
                Math::row(level, [optional, Math::words(words), self.at(body, Level::Comparison)?])
            }
            ("map_or", [optional, otherwise, closure]) => {
                let (binding, body) = parts(closure)?;
                let optional = self.unwrapped(optional, binding)?;
                let when = Math::row(Level::Words, [Math::words("if "), is_given(optional)]);
                Math::cases(vec![
                    (self.set(body)?, when),
                    (self.set(otherwise)?, Math::words("otherwise")),
                ])
            }
            ("sum" | "product" | "min" | "max" | "argmin" | "argmax", [list])
                if mapping(list).is_some() =>
            {
                self.reduction(name, list)?
            }
            ("map", _) if mapping(expr).is_some() => {
                let (list, binding, body) = mapping(expr)?;
                let (item, domain) = (self.at(body, Level::Or)?, self.domain(binding, list)?);
                Math::row(Level::Words, [item, Math::words(" for "), domain]).fenced("[", "]")
            }
            ("find", [list, test]) => {
                let (binding, condition) = parts(test)?;
                let (domain, condition) = (self.domain(binding, list)?, self.set(condition)?);
                Math::row(
                    Level::Words,
                    [Math::words("the first "), domain, Math::words(" with "), condition],
                )
            }
            ("all" | "any", [list, closure]) => {
                let (binding, body) = parts(closure)?;
                let words = Math::words(if name == "all" { " for all " } else { " for some " });
                Math::row(
                    Level::Words,
                    [self.at(body, Level::Comparison)?, words, self.domain(binding, list)?],
                )
            }
            (_, args) => Math::upright(name, link.as_deref()).call(self.all(args)?),
        })
    }

    /// `name = value`, item by item if the value is a list with a rule for each position.
    pub fn equation(&mut self, name: Math, value: &Expr) -> Option<Math> {
        let arms = arms(value);
        let domains = arms.iter().map(|arm| match mapping(arm)? {
            (list @ Expr { kind: Kind::Range { .. }, args, .. }, binding @ Binding::Name(_), _)
                if matches!(args[0].kind, Kind::Int(0))
                    && list.walk().count() <= MAX_WRITTEN_OUT =>
            {
                Some((pattern(binding), self.domain(binding, list)?))
            }
            _ => None,
        });
        let domains = domains.collect::<Option<Vec<_>>>().unwrap_or_default();
        let Some((index, domain)) = domains.first().filter(|one| domains.iter().all(|d| d == *one))
        else {
            return Some(name.infix("=", self.set(value)?, Level::Words));
        };
        let item = |setter: &mut Self, arm: &Expr| setter.set(mapping(arm)?.2);
        let item = if arms.len() == 1 { item(self, value)? } else { self.choice(value, item)? };
        let equation = name.subscript(index.clone()).infix("=", item, Level::Words);
        Some(Math::row(Level::Words, [equation, Math::remark("for ", domain.clone())]))
    }

    /// `0 ≤ i < n` or `x ∈ list`, with any condition after it.
    fn domain(&mut self, binding: &Binding, list: &Expr) -> Option<Math> {
        Some(match (&list.kind, list.args.as_slice()) {
            (Kind::Range { closed }, [start, end]) => {
                let from = self.set(start)?.infix("≤", pattern(binding), Level::Comparison);
                from.infix(if *closed { "≤" } else { "<" }, self.set(end)?, Level::Comparison)
            }
            (Kind::Builtin(builtin), [shape]) if builtin.name == "positions" => {
                let from = Math::number("0").infix("≤", pattern(binding), Level::Comparison);
                from.infix("<", self.at(shape, Level::Sum)?, Level::Comparison)
            }
            (Kind::Builtin(builtin), [list, test]) if builtin.name == "filter" => {
                let (tested, condition) = parts(test)?;
                self.bind(tested, pattern(binding));
                Math::series([self.domain(binding, list)?, self.set(condition)?]).at(Level::Or)
            }
            _ => pattern(binding).infix("∈", self.at(list, Level::Sum)?, Level::Comparison),
        })
    }

    fn reduction(&mut self, name: &str, terms: &Expr) -> Option<Math> {
        let (list, binding, body) = mapping(terms)?;
        let sign = match name {
            "sum" => "∑",
            "product" => "∏",
            other => other,
        };
        let (below, above) = match (&list.kind, list.args.as_slice()) {
            (Kind::Range { closed }, [start, end]) if sign != name => (
                pattern(binding).infix("=", self.set(start)?, Level::Words),
                Some(self.last(end, *closed)?),
            ),
            _ => (self.domain(binding, list)?, None),
        };
        Some(Math::ranging(sign, &below, above.as_ref(), self.set(body)?))
    }

    fn function(&mut self, at: usize, args: &[Expr]) -> Option<Math> {
        let (function, args) = (self.functions.get(at)?.as_ref()?, self.all(args)?);
        let is_arithmetic = |expr: &Expr| match expr.kind {
            Kind::Builtin(builtin) => !builtin.is_method(),
            Kind::Binary(op) => !op.compares(),
            Kind::Int(_)
            | Kind::Float(_)
            | Kind::Local(_)
            | Kind::Neg
            | Kind::Cast(_)
            | Kind::Widen => true,
            _ => false,
        };
        let body = &function.body;
        let uses =
            |id| body.walk().filter(|e| matches!(&e.kind, Kind::Local(l) if l.id == id)).count();
        if body.walk().count() > MAX_WRITTEN_OUT
            || !body.walk().all(is_arithmetic)
            || args.iter().enumerate().any(|(id, arg)| uses(id) > 1 && arg.width() > MAX_REPEATED)
        {
            return Some(
                Math::upright(&function.name, self.links.of_function(&function.name)).call(args),
            );
        }
        let outer = mem::replace(&mut self.locals, args.into_iter().enumerate().collect());
        let shown = self.set(body);
        self.locals = outer;
        shown
    }
}

/// The parameter and the body of a closure.
fn parts(closure: &Expr) -> Option<(&Binding, &Expr)> {
    match &closure.kind {
        Kind::Closure(bindings) => Some((bindings.first()?, closure.args.first()?)),
        _ => None,
    }
}

/// The list, the parameter and the body of `list.map(|x| body)`.
fn mapping(expr: &Expr) -> Option<(&Expr, &Binding, &Expr)> {
    match (&expr.kind, expr.args.as_slice()) {
        (Kind::Builtin(builtin), [list, closure]) if builtin.runtime == "map" => {
            parts(closure).map(|(binding, body)| (list, binding, body))
        }
        _ => None,
    }
}

/// What a chain of `if`s chooses from, or else the expression alone.
fn arms(expr: &Expr) -> Vec<&Expr> {
    match (&expr.kind, expr.args.as_slice()) {
        (Kind::If, [_, then, otherwise]) => [vec![then], arms(otherwise)].concat(),
        _ => vec![expr],
    }
}
