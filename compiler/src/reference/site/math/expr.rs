//! Expressions as mathematics: names, operators, lists and choices.

use std::collections::{HashMap, HashSet};

use super::layout::{Level, Math};
use crate::reference::site::links::Links;
use crate::typed::{Binary, Binding, Cast, Definition, Expr, Field, Function, Kind, Table, Ty};

/// What has up to this many characters may be written more than once.
pub(super) const MAX_REPEATED: usize = 24;

/// Sets one rule. Each method gives `None` for what it has no notation for, and the rule is then
/// shown as code.
pub(super) struct Setter<'a> {
    pub definitions: &'a [Definition],
    pub functions: &'a [Option<Function>],
    pub tables: &'a [Table],
    pub links: &'a Links,
    /// Whether this is a `map`, in which no quotient rounds down.
    pub is_map: bool,
    /// What stands for a local in place of its name.
    pub locals: HashMap<usize, Math>,
    /// The `let`s within the rule, which follow it as equations.
    pub asides: Vec<Math>,
    /// The names that those define.
    pub taken: HashSet<String>,
}

impl Setter<'_> {
    pub fn set(&mut self, expr: &Expr) -> Option<Math> {
        Some(match (&expr.kind, expr.args.as_slice()) {
            (Kind::Int(int), _) if *int == i64::MAX.into() => Math::upright("i64::MAX", None),
            (Kind::Int(int), _) if *int == i64::MIN.into() => Math::upright("i64::MIN", None),
            (Kind::Int(int), _) => Math::number(&int.to_string()),
            (Kind::Float(float), _) => real(*float),
            (Kind::Bool(flag), _) => Math::upright(&flag.to_string(), None),
            (Kind::Text(text), _) => Math::upright(&format!("“{}”", text.escape_debug()), None),
            (Kind::DType(dtype), _) => Math::upright(dtype.name(), None),
            (Kind::Absent, _) => Math::upright("absent", None),
            (Kind::Unknown, _) => Math::sign(if let Ty::List(_) = expr.ty { "∗" } else { "?" }),
            (Kind::Name(at) | Kind::TypeVariable(at), _) => self.name(&self.definitions[*at].name),
            (Kind::Local(local), _) => {
                self.locals.get(&local.id).cloned().unwrap_or_else(|| Math::name(&local.name, None))
            }
            (Kind::Table(at), _) => self.name(&self.tables.get(*at)?.name),
            (Kind::Read { .. }, [tensor]) => self.set(tensor)?,
            (Kind::Read { .. }, [tensor, position @ ..]) => {
                self.set(tensor)?.subscript(Math::series(self.all(position)?))
            }
            (Kind::OutputCount, _) => Math::words("the number of outputs").at(Level::Sum),
            (Kind::Some | Kind::Widen, [value]) => self.set(value)?,
            (Kind::Cast(cast), [value]) => self.cast(*cast, value)?,
            (Kind::Neg, [value]) => {
                Math::row(Level::Prefix, [Math::sign("−"), self.operand(value)?])
            }
            (Kind::Not, [value]) => {
                let not = if expr.ty == Ty::Bool { Math::words("not ") } else { Math::sign("~") };
                let level = if expr.ty == Ty::Bool { Level::Comparison } else { Level::Prefix };
                Math::row(level, [not, self.set(value)?.within(Level::Atom)])
            }
            (Kind::Binary(op), [left, right]) => self.binary(*op, left, right, &expr.ty)?,
            (Kind::Field(Field::Value | Field::Values), [tensor]) => self.set(tensor)?,
            (Kind::Field(field), [tensor]) => {
                Math::upright(field.text(), None).call([self.set(tensor)?])
            }
            (Kind::List, items) => Math::series(self.all(items)?).fenced("[", "]"),
            (Kind::Splice, [list]) => self.splice(list)?,
            (Kind::Repeat, [item, count]) => {
                let (count, item) =
                    (self.at(count, Level::Product)?, self.at(item, Level::Product)?);
                Math::row(Level::Words, [count, Math::words(" copies of "), item]).fenced("[", "]")
            }
            (Kind::Range { closed }, [start, end]) => {
                Math::series([self.set(start)?, Math::sign("…"), self.last(end, *closed)?])
                    .fenced("[", "]")
            }
            (Kind::Between { closed }, [start, end]) => {
                let end = if let Kind::Absent = end.kind {
                    real(f64::INFINITY)
                } else {
                    self.last(end, *closed)?
                };
                Math::row(
                    Level::Words,
                    [Math::words("from "), self.set(start)?, Math::words(" to "), end],
                )
            }
            (Kind::Index, [list, position]) => self.set(list)?.subscript(self.set(position)?),
            (Kind::Slice, [list, start, end]) => {
                let ends = [self.end(start)?, Math::sign(":"), self.end(end)?];
                self.set(list)?.subscript(Math::row(Level::Words, ends))
            }
            (Kind::Pair, pair) => Math::series(self.all(pair)?).fenced("(", ")"),
            (Kind::Member(at), [pair]) => self.set(pair)?.subscript(Math::number(&at.to_string())),
            (Kind::Closure(bindings), [body]) => {
                let names = Math::series(bindings.iter().map(pattern)).within(Level::Atom);
                names.infix("↦", self.set(body)?, Level::Or)
            }
            (Kind::Block(bindings), [values @ .., result]) => {
                bindings
                    .iter()
                    .zip(values)
                    .try_for_each(|(name, value)| self.set_aside(name, value))?;
                self.set(result)?
            }
            (Kind::If | Kind::IfPresent(_) | Kind::Match, _) => self.choice(expr, Self::set)?,
            _ => self.call(expr)?,
        })
    }

    pub fn name(&self, name: &str) -> Math {
        Math::name(name, self.links.of_value(name))
    }

    pub fn at(&mut self, expr: &Expr, level: Level) -> Option<Math> {
        Some(self.set(expr)?.within(level))
    }

    pub fn all(&mut self, exprs: &[Expr]) -> Option<Vec<Math>> {
        exprs.iter().map(|expr| self.set(expr)).collect()
    }

    /// What follows a sign, with brackets if it starts with one of its own.
    fn operand(&mut self, expr: &Expr) -> Option<Math> {
        let is_signed = matches!(expr.kind, Kind::Neg | Kind::Int(..0));
        self.at(expr, if is_signed { Level::Atom } else { Level::Product })
    }

    fn splice(&mut self, list: &Expr) -> Option<Math> {
        let dots = Math::sign(if let Kind::Unknown = list.kind { "" } else { "…" });
        Some(Math::row(Level::Atom, [self.at(list, Level::Atom)?, dots]))
    }

    fn end(&mut self, end: &Expr) -> Option<Math> {
        if let Kind::Absent = end.kind { Some(Math::row(Level::Atom, [])) } else { self.set(end) }
    }

    /// The last number of a range with this end.
    pub fn last(&mut self, end: &Expr, closed: bool) -> Option<Math> {
        match (&end.kind, end.args.as_slice()) {
            _ if closed => self.set(end),
            (Kind::Int(int), _) => Some(Math::number(&(int - 1).to_string())),
            (Kind::Binary(Binary::Add), [rest, Expr { kind: Kind::Int(1), .. }]) => self.set(rest),
            _ => Some(self.at(end, Level::Sum)?.infix("−", Math::number("1"), Level::Sum)),
        }
    }

    fn cast(&mut self, cast: Cast, value: &Expr) -> Option<Math> {
        let shown = self.set(value)?;
        Some(match (cast, &value.ty) {
            (_, Ty::Bool) => {
                let parts = [
                    Math::number("1"),
                    Math::words(" if "),
                    shown,
                    Math::words(", else "),
                    Math::number("0"),
                ];
                Math::row(Level::Words, parts)
            }
            (Cast::Single, _) => Math::upright("f32", None).call([shown]),
            (Cast::Int, Ty::Float | Ty::Number | Ty::Real) => {
                Math::upright("trunc", None).call([shown])
            }
            _ => shown,
        })
    }

    fn binary(&mut self, op: Binary, left: &Expr, right: &Expr, ty: &Ty) -> Option<Math> {
        use Level::{And, Bits, Comparison, Or, Prefix, Product, Sum};
        let rounds_down = *ty == Ty::Int && !self.is_map;
        // The sign, the level of the result, and those that the operands need.
        let (sign, level, operands) = match op {
            Binary::Div => {
                let quotient = self.set(left)?.over(self.set(right)?);
                return Some(if rounds_down { quotient.fenced("⌊", "⌋") } else { quotient });
            }
            Binary::Sub | Binary::Mul => {
                let (sign, level) = if op == Binary::Sub { ("−", Sum) } else { ("⋅", Product) };
                return Some(self.at(left, level)?.infix(sign, self.operand(right)?, level));
            }
            Binary::And | Binary::Or => {
                let (word, level) = if op == Binary::And { (" and ", And) } else { (" or ", Or) };
                // Few readers know by heart which of the two binds more tightly.
                let [left, right] = [left, right].map(|side| {
                    let side = self.set(side)?;
                    Some(if side.level == level { side } else { side.within(Comparison) })
                });
                return Some(Math::row(level, [left?, Math::words(word), right?]));
            }
            Binary::Add => ("+", Sum, Sum),
            Binary::Rem => (if rounds_down { "mod" } else { "rem" }, Bits, Prefix),
            Binary::Eq => ("=", Comparison, Bits),
            Binary::Ne => ("≠", Comparison, Bits),
            Binary::Le => ("≤", Comparison, Bits),
            Binary::Ge => ("≥", Comparison, Bits),
            Binary::Lt | Binary::Gt => (op.text(), Comparison, Bits),
            Binary::BitXor => ("xor", Bits, Prefix),
            Binary::BitAnd | Binary::BitOr | Binary::Shl | Binary::Shr => (op.text(), Bits, Prefix),
        };
        Some(self.at(left, operands)?.infix(sign, self.at(right, operands)?, level))
    }

    /// A chain of `if`s or a `match` as cases, whose values `arm` sets.
    pub fn choice(
        &mut self,
        mut expr: &Expr,
        mut arm: impl FnMut(&mut Self, &Expr) -> Option<Math>,
    ) -> Option<Math> {
        let when = |condition| Math::row(Level::Words, [Math::words("if "), condition]);
        let mut rows = Vec::new();
        loop {
            match (&expr.kind, expr.args.as_slice()) {
                (Kind::If, [condition, then, otherwise]) => {
                    rows.push((arm(self, then)?, when(self.set(condition)?)));
                    expr = otherwise;
                }
                (Kind::IfPresent(binding), [optional, then, otherwise]) => {
                    let optional = self.unwrapped(optional, binding)?;
                    rows.push((arm(self, then)?, when(is_given(optional))));
                    expr = otherwise;
                }
                (Kind::Match, [subject, arms @ ..]) => {
                    let subject = self.brief(subject, "choice")?.within(Level::Bits);
                    for (result, values) in arms.iter().filter_map(|arm| arm.args.split_last()) {
                        let condition = match self.all(values)?.as_slice() {
                            [] => Math::words("otherwise"),
                            [one] => {
                                when(subject.clone().infix("=", one.clone(), Level::Comparison))
                            }
                            many => {
                                let set = Math::series(many.to_vec()).fenced("{", "}");
                                when(subject.clone().infix("∈", set, Level::Comparison))
                            }
                        };
                        rows.push((arm(self, result)?, condition));
                    }
                    return Some(Math::cases(rows));
                }
                _ => {
                    rows.push((arm(self, expr)?, Math::words("otherwise")));
                    return Some(Math::cases(rows));
                }
            }
        }
    }

    /// Lets `value` stand for the names of a binding.
    pub fn bind(&mut self, binding: &Binding, value: Math) {
        match binding {
            Binding::Ignore => {}
            Binding::Name(local) => _ = self.locals.insert(local.id, value),
            Binding::Pair(pair) => {
                for (member, at) in pair.iter().zip(["0", "1"]) {
                    self.bind(member, value.clone().subscript(Math::number(at)));
                }
            }
        }
    }

    /// Notes a `let` as an equation.
    fn set_aside(&mut self, binding: &Binding, value: &Expr) -> Option<()> {
        if let (Binding::Pair(names), Kind::Pair) = (binding, &value.kind) {
            return names
                .iter()
                .zip(&value.args)
                .try_for_each(|(name, value)| self.set_aside(name, value));
        }
        let (at, name) = (self.asides.len(), self.introduce(binding));
        self.asides.push(name.clone());
        self.asides[at] = self.equation(name, value)?;
        Some(())
    }

    /// Gives the names of a binding primes until they differ from all others.
    fn introduce(&mut self, binding: &Binding) -> Math {
        match binding {
            Binding::Ignore => pattern(binding),
            Binding::Pair(pair) => {
                Math::series(pair.iter().map(|each| self.introduce(each))).fenced("(", ")")
            }
            Binding::Name(local) => {
                let shown = self.fresh(&local.name);
                self.locals.insert(local.id, shown.clone());
                shown
            }
        }
    }

    fn fresh(&mut self, name: &str) -> Math {
        let mut name = name.to_owned();
        while self.links.of_value(&name).is_some() || !self.taken.insert(name.clone()) {
            name.push('′');
        }
        Math::name(&name, None)
    }

    /// A value that is about to be repeated. If it is long, it is set aside under this name.
    fn brief(&mut self, value: &Expr, name: &str) -> Option<Math> {
        let shown = self.set(value)?;
        if shown.width() <= MAX_REPEATED || value.args.is_empty() {
            return Some(shown);
        }
        let name = self.fresh(name);
        self.asides.push(name.clone().infix("=", shown, Level::Words));
        Some(name)
    }

    /// An optional, which from now on also stands for the binding of its value.
    pub fn unwrapped(&mut self, optional: &Expr, binding: &Binding) -> Option<Math> {
        let name = if let Binding::Name(local) = binding { &local.name } else { "value" };
        let shown = self.brief(optional, name)?;
        self.bind(binding, shown.clone());
        Some(shown)
    }
}

pub(super) fn pattern(binding: &Binding) -> Math {
    match binding {
        Binding::Ignore => Math::name("_", None),
        Binding::Name(local) => Math::name(&local.name, None),
        Binding::Pair(pair) => Math::series(pair.iter().map(pattern)).fenced("(", ")"),
    }
}

pub(super) fn is_given(optional: Math) -> Math {
    Math::row(Level::Comparison, [optional.within(Level::Sum), Math::words(" is given")])
}

fn real(value: f64) -> Math {
    match value {
        std::f64::consts::PI => Math::name("π", None),
        f64::INFINITY => Math::number("∞"),
        f64::NEG_INFINITY => Math::number("-∞"),
        _ => Math::number(format!("{value:?}").trim_end_matches(".0")),
    }
}
