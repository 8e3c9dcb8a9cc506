//! Checking one case of a body: its guard, its steps, and that they give the op's outputs.

use quote::ToTokens;
use syn::{BinOp, Expr};

use super::form::{Case, Step, all};
use crate::{
    diagnostic::{Diagnostic, one_of},
    model::{AttrType, DType, Op, Version, domain_of},
    rules::{
        checker::Checker,
        library::Library,
        progress::Checked,
        scope::{Evaluated, Scope},
    },
    source::{Text, one_line},
    syntax::{extent, name_of, span_of},
    typed::{
        self, Ty,
        body::{Argument, Call, Operand},
    },
};

/// An operand, and what can be said of it before it exists.
#[derive(Clone, Debug)]
pub(super) struct Tensors {
    pub operand: Operand,
    pub domain: Vec<DType>,
    pub rank: Option<usize>,
    pub is_list: bool,
    pub may_be_absent: bool,
}

impl Tensors {
    pub fn one(operand: Operand, domain: Vec<DType>) -> Self {
        Self { operand, domain, rank: None, is_list: false, may_be_absent: false }
    }
}

/// A result of a step.
pub(super) struct Named {
    pub name: Text,
    /// `None` if the step has an error.
    pub tensors: Option<Tensors>,
    pub is_used: bool,
}

/// Its methods give `None` once an error has been reported.
pub(super) struct CaseChecker<'c, 'l> {
    pub op: &'c Op,
    pub version: &'c Version,
    /// The dialect that a lowering rule leads to; a kernel has none.
    pub target: Option<&'c Text>,
    pub scope: &'c mut Scope,
    pub library: &'c mut Library<'l>,
    /// The optional inputs and attributes that the guard shows to be present.
    pub present: Vec<String>,
    pub named: Vec<Named>,
    pub arguments: Vec<(AttrType, Text, Checked)>,
    pub calls: Vec<Call>,
}

impl<'c, 'l> CaseChecker<'c, 'l> {
    pub fn new(
        op: &'c Op,
        version: &'c Version,
        target: Option<&'c Text>,
        scope: &'c mut Scope,
        library: &'c mut Library<'l>,
    ) -> Self {
        let (present, named, arguments, calls) = Default::default();
        Self { op, version, target, scope, library, present, named, arguments, calls }
    }

    pub fn check(mut self, case: &Case) -> Option<typed::body::Case> {
        let errors = self.library.diagnostics.errors_raised();
        let guard = case.when.as_ref().and_then(|when| self.guard(when));
        case.steps.iter().for_each(|step| self.step(step));
        let results = self.results(case)?;
        if self.library.diagnostics.errors_raised() > errors {
            return None;
        }
        for Named { name, .. } in self.named.iter().filter(|named| !named.is_used) {
            self.library.diagnostics.warning(name.span, format!("`{name}` is never used"));
        }

        let mut evaluated = Evaluated::new();
        let mut schedule = |checked| self.scope.schedule(checked, &mut evaluated, self.library);
        let when = guard.map(&mut schedule).zip(case.when.as_ref().map(|when| one_line(when)));
        let argument = |(ty, text, checked): (_, Text, _)| Argument {
            ty,
            text: one_line(&text),
            rule: schedule(checked),
        };
        let arguments = self.arguments.into_iter().map(argument).collect();
        Some(typed::body::Case { when, arguments, calls: self.calls, results })
    }

    fn guard(&mut self, when: &Text) -> Option<Checked> {
        let tree = self.library.parse(when)?;
        note_present(&tree, &mut self.present);
        Checker::new(self.library, self.scope, when).check(Some(&Ty::Bool))
    }

    fn step(&mut self, step: &Step) {
        let Step { names, value } = step;
        let results = self.library.parse(value).and_then(|tree| {
            match (self.as_call(&tree), names.as_slice()) {
                (Some(call), _) => self.call(value, call, names.len()),
                (None, [_]) => self.tensors(value, &tree, None).map(|tensors| vec![tensors]),
                (None, _) => {
                    self.error(value, &tree, "only a call of an op has several results");
                    None
                }
            }
        });
        for (index, name) in names.iter().enumerate().filter(|(_, name)| name.as_str() != "_") {
            let is_output = self.version.outputs.iter().any(|output| output.name == *name);
            if self.named.iter().any(|named| named.name == *name)
                || !is_output && self.scope.find(name).is_some()
            {
                (self.library.diagnostics.error(name.span, format!("the name `{name}` is taken")))
                    .help("give the step a name that no input, attribute, dim or other step has");
            }
            let tensors = results.as_ref().map(|results| results[index].clone());
            self.named.push(Named { name: name.clone(), tensors, is_used: is_output });
        }
    }

    /// What stands for each output. Optional ones at the end may be left out.
    fn results(&mut self, case: &Case) -> Option<Vec<Operand>> {
        let find = |name: &Text| self.named.iter().find(|named| named.name == *name);
        let mut outputs: Vec<_> =
            self.version.outputs.iter().filter(|output| output.present).collect();
        while outputs.len() > 1
            && outputs.pop_if(|o| o.optional && find(&o.name).is_none()).is_some()
        {}
        all(outputs.into_iter().map(|output| {
            let (diagnostics, name) = (&mut *self.library.diagnostics, &output.name);
            if output.variadic {
                diagnostics
                    .error(case.span, format!("a body cannot give the variadic output `{name}`"));
                return None;
            }
            let Some(named) = find(name) else {
                let last = self.named.last().map_or(case.span, |named| named.name.span);
                (diagnostics.error(last, format!("no step gives the output `{name}`")))
                    .help("the step that computes an output has its name");
                return None;
            };
            let (tensors, wanted) = (named.tensors.as_ref()?, domain_of(&output.ty, self.version));
            let problem = if tensors.is_list || tensors.may_be_absent {
                "must be one tensor that is always present".to_owned()
            } else if !tensors.domain.iter().any(|dtype| wanted.contains(dtype)) {
                let [wanted, found] =
                    [&wanted, &tensors.domain].map(|all| one_of(all.iter().map(|d| d.name())));
                format!("must be {wanted}, and this step gives {found}")
            } else {
                return Some(tensors.operand.clone());
            };
            diagnostics.error(named.name.span, format!("the output `{name}` {problem}"));
            None
        }))
    }

    /// Checks a part of a step as a rule.
    pub fn rule(
        &mut self,
        text: &Text,
        expr: &Expr,
        wanted: Option<&Ty>,
    ) -> Option<(Text, Checked)> {
        let is_step = |word: &str| {
            self.scope.find(word).is_none() && self.named.iter().any(|named| *named.name == word)
        };
        if let Some(name) = name_of(subject(expr)).filter(|name| is_step(name)) {
            self.error(text, subject(expr), format!("a rule cannot read the step `{name}`"))
                .label("rules see the op's own inputs, attributes and dims");
            return None;
        }
        let part = text.slice(extent(expr));
        let rule = Checker::new(self.library, self.scope, &part).check(wanted)?;
        Some((part, rule))
    }

    /// Makes a rule's value an argument of the case, and returns its index.
    pub fn argument(&mut self, ty: AttrType, (text, rule): (Text, Checked)) -> usize {
        self.arguments.push((ty, text, rule));
        self.arguments.len() - 1
    }

    /// Whether a rule may be absent, for all that the guard says.
    pub fn may_be_absent(&self, expr: &Expr, rule: &Checked) -> bool {
        matches!(rule.expr.ty, Ty::Optional(_))
            && name_of(expr).is_none_or(|name| !self.present.contains(&name))
    }

    pub fn error(
        &mut self,
        text: &Text,
        node: &dyn ToTokens,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        self.library.diagnostics.error(span_of(text, node), message)
    }
}

/// The `x` of `x.shape[0] + 1`.
fn subject(expr: &Expr) -> &Expr {
    match expr {
        Expr::Field(field) => subject(&field.base),
        Expr::Index(index) => subject(&index.expr),
        Expr::MethodCall(call) => subject(&call.receiver),
        Expr::Binary(binary) => subject(&binary.left),
        _ => expr,
    }
}

/// Collects each `x` for which a guard is, in part, `x.is_some()`.
fn note_present(guard: &Expr, present: &mut Vec<String>) {
    match guard {
        Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
            note_present(&both.left, present);
            note_present(&both.right, present);
        }
        Expr::MethodCall(call) if call.method == "is_some" => {
            present.extend(name_of(&call.receiver))
        }
        _ => {}
    }
}
