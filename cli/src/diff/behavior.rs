//! Comparing what two versions reject, infer and compute.

use opspec_compiler::{
    model::Infer,
    typed::{Binary, Kind, Rule},
};

use super::{
    changes::Changes,
    kernel::{self, Kernels},
    meaning::Meaning,
    side::Side,
    terms::{Term, Terms},
};

/// The rules of a version, as terms.
struct Behavior<'a> {
    /// Each constraint's text, and the parts of it that must all hold.
    constraints: Vec<(&'a str, Vec<Term>)>,
    /// The `let`s that reject an axis, though nothing may read them.
    axis_checks: Vec<(&'a str, Term)>,
    /// Each output's name, type and values.
    outputs: Vec<(&'a str, Term, Option<Term>)>,
    kernels: Kernels<'a>,
}

impl<'a> Behavior<'a> {
    fn new(side: &Side<'a>, old: &Side<'a>, terms: &mut Terms) -> Self {
        let (checked, meaning) = (side.checked, &mut Meaning::new(side, old, terms));
        let constraints = checked.constraints.iter().map(|constraint| {
            let whole = meaning.of(&constraint.check.expr);
            (constraint.text.as_str(), conjuncts(whole, meaning.terms))
        });
        let constraints = constraints.collect();
        let axis_checks = checked.axis_checks.iter();
        let axis_checks =
            axis_checks.map(|&at| (checked.definitions[at].name.as_str(), meaning.definition(at)));
        let axis_checks = axis_checks.collect();
        let outputs = checked.outputs.iter().map(|output| {
            let mut of = |rule: &Rule| meaning.of(&rule.expr);
            let ty = output.each.iter().chain([&output.ty]).map(&mut of).collect();
            let values = output.values.as_ref().map(of);
            (side.model.outputs[output.index].name.as_str(), meaning.terms.node("type", ty), values)
        });
        let outputs = outputs.collect();
        Self { constraints, axis_checks, outputs, kernels: Kernels::new(checked, meaning) }
    }

    fn requires(&self, part: &Term) -> bool {
        self.constraints.iter().any(|(_, parts)| parts.contains(part))
    }
}

fn conjuncts(whole: Term, terms: &Terms) -> Vec<Term> {
    let (mut pending, mut parts) = (vec![whole], Vec::new());
    let mut seen = std::collections::HashSet::new();
    while let Some(next) = pending.pop() {
        if !seen.insert(next) || terms.is(next, &Kind::Bool(true)) {
            continue;
        }
        match terms.is(next, &Kind::Binary(Binary::And)) {
            true => pending.extend(terms.args(next)),
            false => parts.push(next),
        }
    }
    parts
}

pub(super) fn compare<'a>(old: &Side<'a>, new: &Side<'a>, changes: &mut Changes) {
    let terms = &mut Terms::default();
    let (was, is) = (Behavior::new(old, old, terms), Behavior::new(new, old, terms));
    for (text, _) in is.constraints.iter().filter(|each| !each.1.iter().all(|p| was.requires(p))) {
        changes.breaking(format!("a constraint is new or changed: `{text}`"));
    }
    let is_kept = |text| is.constraints.iter().any(|(other, _)| *other == text);
    for ((text, parts), constraint) in was.constraints.iter().zip(&old.checked.constraints) {
        let has_id = |id| new.checked.constraints.iter().any(|other| other.id.as_ref() == Some(id));
        if parts.iter().all(|part| is.requires(part)) {
            if let Some(id) = constraint.id.as_ref().filter(|id| !has_id(id)) {
                changes.breaking(format!("errors no longer name the constraint `{id}`"));
            }
        } else if !is_kept(*text) {
            changes.harmless(format!("a constraint is gone: `{text}`"));
        }
    }
    let evaluated = (was.constraints.iter().flat_map(|(_, parts)| parts.clone()))
        .chain(was.axis_checks.iter().map(|check| check.1))
        .chain(was.outputs.iter().map(|output| output.1));
    let evaluated = terms.within(evaluated.collect());
    for (name, _) in is.axis_checks.iter().filter(|(_, term)| !evaluated.contains(term)) {
        changes.breaking(format!("the `let` `{name}` may reject an axis that was accepted"));
    }
    match (old.model.infer, new.model.infer) {
        (Infer::Rust, Infer::Rust) => {}
        (Infer::Rust, _) => changes.harmless("the output types now come from the spec"),
        (_, Infer::Rust) => {
            changes.breaking("the output types now come from Rust, which cannot be compared")
        }
        (before, after) if before == after => {}
        // A body's outputs are held against the rules whenever it runs.
        _ if was.kernels.kernel == is.kernels.kernel => changes.harmless("`infer` has changed"),
        _ => changes.breaking("the types of a body cannot be compared with those of rules"),
    }
    for &(name, ty, values) in &was.outputs {
        let Some(&(_, new_ty, new_values)) = is.outputs.iter().find(|is| is.0 == name) else {
            continue;
        };
        if ty != new_ty {
            changes.breaking(format!(
                "the type of `{name}` has another rule, which may give other shapes"
            ));
        }
        match (values, new_values) {
            (None, Some(_)) => changes.harmless(format!("`{name}` has a rule for its values")),
            (Some(_), None) => {
                changes.breaking(format!("`{name}` has lost the rule for its values"))
            }
            _ if values == new_values => {}
            _ => changes.breaking(format!("the values of `{name}` have another rule")),
        }
    }
    kernel::compare(&was.kernels, &is.kernels, changes);
}
