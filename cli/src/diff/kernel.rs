//! Comparing kernels and lowering rules.

use opspec_compiler::typed::{
    Binding, CheckedVersion, Kernel, Kind, Table,
    body::{Case, ConstantType, Local, Operand, Setting},
};

use super::{changes::Changes, meaning::Meaning, terms::Term};

/// How a version runs, and how it is lowered.
pub(super) struct Kernels<'a> {
    /// The key that a spec has for the kernel, and what stands under it.
    kernel: Option<(&'static str, Vec<Term>)>,
    lowerings: Vec<(&'a str, Vec<Term>)>,
}

impl<'a> Kernels<'a> {
    pub fn new(version: &'a CheckedVersion, meaning: &mut Meaning<'_>) -> Self {
        let kernel = match &version.kernel {
            Kernel::None => None,
            Kernel::View => Some(("view", vec![])),
            Kernel::Values => Some(("values", vec![])),
            Kernel::Rust => Some(("rust", vec![])),
            Kernel::Permute { axes, shape } => {
                Some(("permute", shape.iter().chain([axes]).map(|r| meaning.of(&r.expr)).collect()))
            }
            Kernel::Map(map) => Some(("map", vec![meaning.of(&map.expr)])),
            Kernel::Formula(formula) => {
                Some(("formula", formula.tables.iter().map(|each| table(each, meaning)).collect()))
            }
            Kernel::Body(cases) => Some(("body", body(cases, meaning))),
        };
        let lowerings = version.lowerings.iter();
        let lowerings = lowerings.map(|(to, cases)| (to.as_str(), body(cases, meaning))).collect();
        Self { kernel, lowerings }
    }
}

pub(super) fn compare(old: &Kernels<'_>, new: &Kernels<'_>, changes: &mut Changes) {
    match (&old.kernel, &new.kernel) {
        (was, is) if was == is => {}
        (_, None) => changes.breaking("the kernel is lost"),
        (None, _) => changes.harmless("the op has gained a kernel"),
        (Some(("rust", _)), Some((is, _))) => {
            changes.harmless(format!("the kernel is now `{is}`, in place of Rust"));
        }
        (Some((was, _)), Some((is, _))) if was == is => {
            changes.breaking(format!("the kernel has another `{is}`, which may give other values"));
        }
        (Some((was, _)), Some((is, _))) => {
            changes.breaking(format!(
                "the kernel is now `{is}`, which cannot be compared with `{was}`"
            ));
        }
    }
    for (to, was) in &old.lowerings {
        match new.lowerings.iter().find(|(other, _)| other == to) {
            None => changes.breaking(format!("the lowering to `{to}` is lost")),
            // A case after the old ones applies only where none of those did.
            Some((_, is)) if is.starts_with(was) => {}
            Some(_) => changes.breaking(format!("the lowering to `{to}` may give other ops")),
        }
    }
    for (to, _) in new.lowerings.iter().filter(|is| old.lowerings.iter().all(|was| was.0 != is.0)) {
        changes.harmless(format!("the lowering to `{to}` is new"));
    }
}

/// A table of a formula. Its name means nothing, and its indices are called by their places.
fn table(table: &Table, meaning: &mut Meaning<'_>) -> Term {
    let axes =
        table.axes.iter().map(|axis| (axis.is_rest, matches!(axis.binding, Binding::Ignore)));
    let key = format!("{:?} {:?}", table.output, Vec::from_iter(axes));
    let parts = table.exprs().map(|expr| meaning.of(expr)).collect();
    meaning.terms.node(key, parts)
}

/// The cases that can apply, each with its guard and its results.
fn body(cases: &[Case], meaning: &mut Meaning<'_>) -> Vec<Term> {
    let mut all = Vec::new();
    for case in cases {
        let guard = match case.when {
            Some(guard) => meaning.of(&case.arguments[guard].rule.expr),
            None => meaning.terms.constant(Kind::Bool(true)),
        };
        if !meaning.terms.is(guard, &Kind::Bool(false)) {
            let mut parts = Steps { case, meaning, calls: Vec::new() }.results();
            parts.push(guard);
            all.push(meaning.terms.node("case", parts));
        }
        if meaning.terms.is(guard, &Kind::Bool(true)) {
            break;
        }
    }
    all
}

/// The steps of a case, whose names and order mean nothing.
struct Steps<'a, 'm> {
    case: &'a Case,
    meaning: &'a mut Meaning<'m>,
    calls: Vec<Term>,
}

impl Steps<'_, '_> {
    fn results(mut self) -> Vec<Term> {
        for call in &self.case.calls {
            let mut parts = Vec::new();
            for (at, group) in call.inputs.iter().enumerate() {
                let members = group.iter().map(|member| self.operand(member)).collect();
                parts.extend(self.given(format!("input {at}"), members));
            }
            let mut attrs: Vec<_> = call.attrs.iter().collect();
            attrs.sort_by_key(|(name, _)| name);
            for (name, setting) in attrs {
                let value = match setting {
                    &Setting::Argument(at) => self.argument(at),
                    &Setting::Attr(at) => self.meaning.attr(at),
                    Setting::Constant(at, ty) => self.constant(*at, ty),
                };
                parts.extend(self.given(format!("attribute {name}"), vec![value]));
            }
            let label = format!("{}.{}::<{}>", call.dialect, call.op, call.since);
            self.calls.push(self.meaning.terms.node(label, parts));
        }
        self.case.results.iter().map(|result| self.operand(result)).collect()
    }

    /// What a call is given for a parameter, unless that is absent.
    fn given(&mut self, parameter: String, mut values: Vec<Term>) -> Option<Term> {
        values.retain(|&value| self.meaning.terms.presence(value) != Some(false));
        (!values.is_empty()).then(|| self.meaning.terms.node(parameter, values))
    }

    fn argument(&mut self, at: usize) -> Term {
        let argument = &self.case.arguments[at];
        let mut parts = vec![self.meaning.of(&argument.rule.expr)];
        parts.extend(argument.locals.iter().map(|(_, local)| self.local(local)));
        if parts.len() == 1 { parts[0] } else { self.meaning.terms.node("reading", parts) }
    }

    fn local(&mut self, local: &Local) -> Term {
        match local {
            Local::Tensor(operand) | Local::Tensors(operand) => self.operand(operand),
            &Local::Argument(at) => self.argument(at),
            Local::Item(at) => self.meaning.terms.leaf(format!("item of loop {at}")),
            Local::Member(pair, place) => {
                let pair = self.local(pair);
                self.meaning.terms.node(format!("member {place}"), vec![pair])
            }
        }
    }

    fn all(&mut self, label: &str, first: Option<Term>, operands: &[Operand]) -> Term {
        let parts =
            first.into_iter().chain(operands.iter().map(|each| self.operand(each))).collect();
        self.meaning.terms.node(label.to_owned(), parts)
    }

    fn operand(&mut self, operand: &Operand) -> Term {
        match operand {
            &Operand::Input(at) => self.meaning.input(at),
            &Operand::Attr(at) => self.meaning.attr(at),
            &Operand::Output(call, at) => {
                self.meaning.terms.node(format!("output {at}"), vec![self.calls[call]])
            }
            Operand::Constant(at, ty) => self.constant(*at, ty),
            &Operand::Picked(at) => self.argument(at),
            Operand::Group(members) => self.all("group", None, members),
            Operand::Choice(selector, arms) => {
                let selector = self.argument(*selector);
                self.all("choice", Some(selector), arms)
            }
            &Operand::Loop(at) => {
                let each = &self.case.loops[at];
                let over = self.local(&each.over);
                let operands: Vec<_> = each.start.iter().chain([&each.each]).cloned().collect();
                self.all(&format!("loop {at}"), Some(over), &operands)
            }
            Operand::SoFar(at) => self.meaning.terms.leaf(format!("loop {at} so far")),
        }
    }

    fn constant(&mut self, at: usize, ty: &ConstantType) -> Term {
        let ty = match ty {
            &ConstantType::Fixed(dtype) | &ConstantType::Open(dtype) => {
                self.meaning.terms.constant(Kind::DType(dtype))
            }
            &ConstantType::Argument(at) => self.argument(at),
            ConstantType::Like(other) => self.operand(other),
        };
        let value = self.argument(at);
        self.meaning.terms.node("constant", vec![value, ty])
    }
}
