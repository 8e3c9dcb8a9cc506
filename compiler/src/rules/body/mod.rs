//! Bodies: other ops, which are an op's `body` kernel or its lowering rules.
//!
//! A body is read into steps, and each call in them is checked against its op's spec.

mod call;
mod case;
mod control;
mod cycles;
mod form;
mod names;
mod operand;
mod pattern;

pub(crate) use cycles::check_cycles;
pub use form::{Body, Case, Step};

use self::case::CaseChecker;
pub use super::catalog::BuiltIn;
use super::{library::Library, scope::Scope};
use crate::{
    load::format::REPLACEMENT,
    model::{Op, Version},
    source::{Node, Text, Yaml},
    typed,
};

/// Checks a body, whose rules see `scope`. A lowering rule has the dialect that it leads to.
pub(super) fn cases(
    node: &Node,
    op: &Op,
    version: &Version,
    target: Option<&Text>,
    scope: &mut Scope,
    library: &mut Library<'_>,
) -> Option<Vec<typed::body::Case>> {
    let body = Body::read(node, library.diagnostics)?;
    if let (None, Some(Case { when: Some(guard), .. })) = (target, body.cases.last()) {
        (library.diagnostics.warning(guard.span, "the op cannot run where this does not hold"))
            .help("leave `when` out of the last case, or make this a constraint");
    }
    let check = |case| CaseChecker::new(op, version, target, scope, library).check(case);
    let cases = form::all(body.cases.iter().map(check))?;
    if target.is_none() && op.lower.as_ref().is_some_and(|rules| rules.get(REPLACEMENT).is_some()) {
        let last = body.cases.last().and_then(|case| case.steps.last());
        let span = last.map_or(node.span, |step| step.value.span);
        pattern::check(&cases, version, span, library.diagnostics);
    }
    Some(cases)
}

/// Checks an op's lowering rules against one of its versions.
pub(super) fn lowerings(
    op: &Op,
    version: &Version,
    scope: &mut Scope,
    library: &mut Library<'_>,
) -> Vec<(Text, Vec<typed::body::Case>)> {
    let mut lowerings = Vec::new();
    let Some(lower) = &op.lower else { return lowerings };
    let Yaml::Map(rules) = &lower.value else {
        let message = format!("expected a map from dialects to bodies, found {}", lower.describe());
        (library.diagnostics.error(lower.span, message))
            .help("write `lower: {DIALECT: {OUTPUT: CALL}}`, with a line for each level");
        return lowerings;
    };
    for (dialect, node) in rules {
        if *dialect == library.dialect.name {
            (library.diagnostics.error(dialect.span, format!("the op is in `{dialect}` already")))
                .help("to run it as other ops of its dialect, write `kernel: {body: ...}`");
        } else if dialect.as_str() == REPLACEMENT
            || library.catalog.dialect(dialect, library.diagnostics).is_some()
        {
            let checked = cases(node, op, version, Some(dialect), scope, library);
            lowerings.extend(checked.map(|cases| (dialect.clone(), cases)));
        }
    }
    lowerings
}
