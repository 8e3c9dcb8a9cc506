//! What a rule means to a user of the old version, as a [term](super::terms).
//!
//! `let`s and functions are written out, and dims are called by their places. A parameter that the
//! old version lacks has its default, since no old user gives it, and what that decides is decided.

use std::collections::HashMap;

use opspec_compiler::typed::{Binding, Element, Expr, Kind, Source};

use super::{
    patterns,
    side::{Side, succeeds},
    terms::{Term, Terms},
};

/// Functions that call one another can be exponentially long once they are written out.
const MAX_STEPS: usize = 1 << 20;

/// The value of each local name, by its number.
pub(super) type Locals = HashMap<usize, Term>;

pub(super) struct Meaning<'a> {
    pub side: &'a Side<'a>,
    pub terms: &'a mut Terms,
    old: &'a Side<'a>,
    /// How many parameters of closures are in scope. Each is called by its place among them.
    depth: usize,
    definitions: HashMap<(usize, usize), Term>,
    calls: HashMap<(usize, usize, Vec<Term>), Term>,
    steps: usize,
}

impl<'a> Meaning<'a> {
    pub fn new(side: &'a Side<'a>, old: &'a Side<'a>, terms: &'a mut Terms) -> Self {
        let (depth, definitions, calls, steps) = Default::default();
        Self { side, terms, old, depth, definitions, calls, steps }
    }

    pub fn of(&mut self, expr: &Expr) -> Term {
        self.expr(expr, &mut Locals::new())
    }

    pub fn definition(&mut self, index: usize) -> Term {
        if let Some(&known) = self.definitions.get(&(index, self.depth)) {
            return known;
        }
        let term = match &self.side.checked.definitions[index].source {
            Source::Let(expr) => self.of(expr),
            &Source::TypeVariable(variable) => self.type_variable(variable),
            &Source::Attr(attr) => self.attr(attr),
            &Source::Input(input) => self.input(input),
            &Source::Dim(name) => self.dim(name),
        };
        self.definitions.insert((index, self.depth), term);
        term
    }

    pub fn attr(&mut self, index: usize) -> Term {
        let attr = &self.side.model.attrs[index];
        let Some(old) = self.old.attrs().find(|old| attr.present && succeeds(attr, old)) else {
            return match &attr.default {
                Some(default) => self.terms.literal(default),
                None => self.terms.constant(Kind::Absent),
            };
        };
        let stands_in = self.old.inputs().any(|(_, input)| self.old.stand_in(input) == Some(old));
        let term = self.terms.leaf(format!("attribute {}", old.name));
        if old.optional || stands_in { term } else { self.terms.mark_present(term) }
    }

    pub fn input(&mut self, index: usize) -> Term {
        let input = &self.side.model.inputs[index];
        let term = self.terms.leaf(format!("input {}", input.name));
        match self.old.input(&input.name) {
            Some((_, old)) if old.optional => term,
            Some(_) => self.terms.mark_present(term),
            None if input.or_attr.is_some() || input.default.is_some() => term,
            None => self.terms.constant(if input.variadic { Kind::List } else { Kind::Absent }),
        }
    }

    fn dim(&mut self, name: usize) -> Term {
        let inputs = &self.side.model.inputs;
        let is_given = |at: usize| self.old.input(&inputs[at].name).is_some();
        let mut places: Vec<_> =
            patterns::places(self.side, name).filter(|p| is_given(p.0)).collect();
        // All places hold one value, so none matters after an input that is always there.
        let is_sure =
            |at: usize| !inputs[at].optional && self.side.checked.patterns[at].shapes.len() == 1;
        if let Some(sure) = places.iter().position(|place| is_sure(place.0)) {
            places.truncate(sure + 1);
        }
        let has_stand_in = inputs.iter().any(|input| !input.present && input.or_attr.is_some());
        match places.is_empty() {
            true if has_stand_in => self.terms.leaf(&self.side.checked.pattern_names[name]),
            true => self.terms.constant(Kind::Absent),
            false => self.terms.leaf(Vec::from_iter(places.into_iter().map(|p| p.1)).join(" or ")),
        }
    }

    /// A type variable is called by the first thing that sets it.
    fn type_variable(&mut self, variable: usize) -> Term {
        let (side, old) = (self.side, self.old);
        let has_it = |at: usize| side.checked.patterns[at].element == Element::Variable(variable);
        let input =
            side.inputs().filter(|input| has_it(input.0)).find_map(|(_, i)| old.input(&i.name));
        let domain = input.map_or(side.model.types[variable].domain.clone(), |i| old.domain(i.0));
        if let [only] = domain[..] {
            return self.terms.constant(Kind::DType(only));
        }
        let attrs = side.model.attrs.iter().enumerate();
        let binders =
            attrs.filter(|(_, attr)| attr.present && side.bound_by(attr) == Some(variable));
        let mut binders: Vec<_> = binders.map(|(at, _)| self.attr(at)).collect();
        binders.retain(|&attr| self.terms.presence(attr) != Some(false));
        self.terms.node(format!("type of {}", input.map_or("", |(_, input)| &input.name)), binders)
    }

    pub fn expr(&mut self, expr: &Expr, locals: &mut Locals) -> Term {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return self.terms.unique();
        }
        let last = expr.args.len().saturating_sub(1);
        match &expr.kind {
            Kind::Widen | Kind::Some => self.expr(&expr.args[0], locals),
            &Kind::Name(index) => self.definition(index),
            &Kind::TypeVariable(variable) => self.type_variable(variable),
            Kind::Local(local) => match locals.get(&local.id) {
                Some(&value) => value,
                None => self.terms.leaf(format!("item {}", local.id)),
            },
            Kind::Closure(bindings) => self.under(bindings, &expr.args[0], locals),
            Kind::Block(bindings) => {
                let mut parts = Vec::new();
                for (binding, value) in bindings.iter().zip(&expr.args) {
                    let value = self.expr(value, locals);
                    self.bind(binding, value, locals);
                    parts.push(value);
                }
                // A value that nothing reads can still fail.
                let result = self.expr(&expr.args[last], locals);
                let read = self.terms.within(vec![result]);
                parts.retain(|value| !read.contains(value));
                if parts.is_empty() {
                    result
                } else {
                    self.terms.node("after", [parts, vec![result]].concat())
                }
            }
            Kind::IfPresent(binding) => {
                let optional = self.expr(&expr.args[0], locals);
                self.bind(binding, optional, locals);
                let arms = self.all(&expr.args[1..], locals);
                match self.terms.presence(optional) {
                    Some(is_present) => arms[usize::from(!is_present)],
                    None => self.terms.node("if present", [vec![optional], arms].concat()),
                }
            }
            &Kind::Function(index) => {
                let args = self.all(&expr.args, locals);
                self.call(index, args)
            }
            Kind::Builtin(builtin) => {
                let args = self.all(&expr.args, locals);
                let decided = self.of_optional(builtin.name, expr, &args, locals);
                decided.unwrap_or_else(|| self.terms.node(builtin.name, args))
            }
            kind => {
                let args = self.all(&expr.args, locals);
                // `n * 1.0` is no longer an integer, so it is not `n`.
                let converts = matches!(kind, Kind::Binary(operator) if !operator.compares())
                    && expr.args.iter().any(|arg| arg.written().ty != expr.ty);
                let decided = if converts { None } else { self.terms.decided(kind, &args) };
                decided.unwrap_or_else(|| self.terms.of_kind(kind, args))
            }
        }
    }

    fn all(&mut self, exprs: &[Expr], locals: &mut Locals) -> Vec<Term> {
        exprs.iter().map(|expr| self.expr(expr, locals)).collect()
    }

    /// An expression that has parameters.
    pub fn under(&mut self, bindings: &[Binding], body: &Expr, locals: &mut Locals) -> Term {
        let (outer, mut parts) = (self.depth, Vec::new());
        for binding in bindings {
            let parameter = self.terms.leaf(format!("parameter {}", self.depth));
            self.bind(binding, parameter, locals);
            parts.push(parameter);
            self.depth += 1;
        }
        let body = self.expr(body, locals);
        self.depth = outer;
        if parts.is_empty() {
            body
        } else {
            self.terms.node("closure", [parts, vec![body]].concat())
        }
    }

    fn bind(&mut self, binding: &Binding, value: Term, locals: &mut Locals) {
        match binding {
            Binding::Ignore => {}
            Binding::Name(local) => _ = locals.insert(local.id, value),
            Binding::Pair(parts) => {
                for (at, part) in parts.iter().enumerate() {
                    let member = self.terms.of_kind(&Kind::Member(at), vec![value]);
                    self.bind(part, member, locals);
                }
            }
        }
    }

    fn call(&mut self, index: usize, args: Vec<Term>) -> Term {
        let key = (index, self.depth, args);
        if let Some(&known) = self.calls.get(&key) {
            return known;
        }
        let term = match &self.side.functions[index] {
            Some(function) => {
                self.expr(&function.body, &mut key.2.iter().copied().enumerate().collect())
            }
            None => self.terms.unique(),
        };
        self.calls.insert(key, term);
        term
    }

    /// The result of a method of an optional that is known to be present, or absent.
    fn of_optional(
        &mut self,
        name: &str,
        call: &Expr,
        args: &[Term],
        locals: &mut Locals,
    ) -> Option<Term> {
        let is_present = self.terms.presence(*args.first()?)?;
        let flag = match (name, is_present) {
            ("unwrap" | "unwrap_or", true) => return Some(args[0]),
            ("unwrap_or" | "map_or", false) => return Some(args[1]),
            ("map", false) => return Some(args[0]),
            ("map_or" | "is_none_or" | "is_some_and", true) => {
                let closure = call.args.last()?;
                let Kind::Closure(bindings) = &closure.kind else { return None };
                self.bind(bindings.first()?, args[0], locals);
                return Some(self.expr(&closure.args[0], locals));
            }
            ("is_some" | "is_some_and", _) => is_present,
            ("is_none" | "is_none_or", _) => !is_present,
            _ => return None,
        };
        Some(self.terms.constant(Kind::Bool(flag)))
    }
}
