//! Checking one case of a body: its guard, its steps, and that they give the op's outputs.

use quote::ToTokens;

use super::{
    control::note_present,
    form::{Case, Step, all},
    names::{Meaning, Named, Part},
};
use crate::{
    diagnostic::{Diagnostic, one_of},
    load::format::REPLACEMENT,
    model::{AttrType, DType, Op, Version, domain_of},
    rules::{
        library::Library,
        scope::{Evaluated, Scope},
    },
    source::{Text, one_line},
    syntax::span_of,
    typed::{
        self, Ty,
        body::{Argument, Call, Loop, Operand},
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

    /// What can be said of all of `each`, which `combine` makes one operand of.
    pub fn any_of(each: Vec<Self>, combine: impl FnOnce(Vec<Operand>) -> Operand) -> Self {
        let is_possible = |dtype: &DType| each.iter().any(|one| one.domain.contains(dtype));
        let rank = each.first().and_then(|first| first.rank);
        Self {
            domain: DType::ALL.iter().copied().filter(is_possible).collect(),
            rank: rank.filter(|_| each.iter().all(|one| one.rank == rank)),
            is_list: each.iter().any(|one| one.is_list),
            may_be_absent: each.iter().any(|one| one.may_be_absent),
            operand: combine(each.into_iter().map(|one| one.operand).collect()),
        }
    }
}

/// Its methods give `None` once an error has been reported.
pub(super) struct CaseChecker<'c, 'l> {
    pub op: &'c Op,
    pub version: &'c Version,
    /// The dialect that a lowering rule leads to; a kernel has none.
    pub target: Option<&'c Text>,
    pub scope: &'c mut Scope,
    pub library: &'c mut Library<'l>,
    /// The optional inputs and attributes that a guard or an `if` shows to be present.
    pub present: Vec<String>,
    pub named: Vec<Named>,
    pub arguments: Vec<(Option<AttrType>, Part)>,
    pub calls: Vec<Call>,
    pub loops: Vec<Loop>,
}

impl<'c, 'l> CaseChecker<'c, 'l> {
    pub fn new(
        op: &'c Op,
        version: &'c Version,
        target: Option<&'c Text>,
        scope: &'c mut Scope,
        library: &'c mut Library<'l>,
    ) -> Self {
        let (present, named, arguments, calls, loops) = Default::default();
        Self { op, version, target, scope, library, present, named, arguments, calls, loops }
    }

    pub fn check(mut self, case: &Case) -> Option<typed::body::Case> {
        let errors = self.library.diagnostics.errors_raised();
        let when = case.when.as_ref().and_then(|when| self.guard(when));
        case.steps.iter().for_each(|step| self.step(step));
        let results = self.outputs(case)?;
        if self.library.diagnostics.errors_raised() > errors {
            return None;
        }
        for Named { name, .. } in self.named.iter().filter(|named| !named.is_used) {
            self.library.diagnostics.warning(name.span, format!("`{name}` is never used"));
        }

        let argument = |(ty, Part { text, locals, checked })| Argument {
            ty,
            text: one_line(&text),
            locals,
            rule: self.scope.schedule(checked, &mut Evaluated::new(), self.library),
        };
        let arguments = self.arguments.into_iter().map(argument).collect();
        Some(typed::body::Case { when, arguments, calls: self.calls, loops: self.loops, results })
    }

    /// Whether this is the `replace` of a rewrite.
    pub fn is_replacement(&self) -> bool {
        self.target.is_some_and(|target| target.as_str() == REPLACEMENT)
    }

    fn guard(&mut self, when: &Text) -> Option<usize> {
        let tree = self.library.parse(when)?;
        note_present(&tree, true, &mut self.present);
        let rule = self.rule(when, &tree, Some(&Ty::Bool))?;
        Some(self.argument(None, rule))
    }

    fn step(&mut self, step: &Step) {
        let Step { names, value } = step;
        let is_output = |name: &Text| self.version.outputs.iter().any(|each| each.name == *name);
        let meanings = self.library.parse(value).and_then(|tree| match names.as_slice() {
            [name] if !is_output(name) => Some(vec![self.meaning(value, &tree)?]),
            _ => {
                let results = self.results(value, &tree, names.len(), None)?;
                Some(results.into_iter().map(Meaning::Tensors).collect())
            }
        });
        for (index, name) in names.iter().enumerate().filter(|(_, name)| name.as_str() != "_") {
            let is_in_scope = self.scope.find(name).is_some();
            if self.find(name).is_some() || !is_output(name) && is_in_scope {
                (self.library.diagnostics.error(name.span, format!("the name `{name}` is taken")))
                    .help("give the step a name that no input, attribute, dim or other step has");
            }
            self.named.push(Named {
                name: name.clone(),
                meaning: meanings.as_ref().map(|meanings| meanings[index].clone()),
                is_used: is_output(name),
                is_seen_by_rules: !is_in_scope,
            });
        }
    }

    /// What stands for each output. Optional ones at the end may be left out.
    fn outputs(&mut self, case: &Case) -> Option<Vec<Operand>> {
        let may_decline = self.is_replacement();
        let find = |name: &Text| self.named.iter().find(|named| named.name == *name);
        let mut outputs: Vec<_> =
            self.version.outputs.iter().filter(|output| output.present).collect();
        while outputs.len() > 1
            && outputs.pop_if(|o| o.optional && find(&o.name).is_none()).is_some()
        {}
        all(outputs.into_iter().map(|output| {
            let (diagnostics, name) = (&mut *self.library.diagnostics, &output.name);
            let Some(named) = find(name) else {
                let last = self.named.last().map_or(case.span, |named| named.name.span);
                (diagnostics.error(last, format!("no step gives the output `{name}`")))
                    .help("the step that computes an output has its name");
                return None;
            };
            let Some(Meaning::Tensors(tensors)) = &named.meaning else { return None };
            let wanted = domain_of(&output.ty, self.version);
            let problem = if tensors.is_list != output.variadic {
                if output.variadic { "must be a list of tensors" } else { "must be one tensor" }
                    .to_owned()
            } else if tensors.may_be_absent && !output.optional && !may_decline {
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

    pub fn error(
        &mut self,
        text: &Text,
        node: &dyn ToTokens,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        self.library.diagnostics.error(span_of(text, node), message)
    }
}
