//! Bodies: straight lines of other ops, which are an op's `body` kernel or its lowering rules.
//!
//! A body is read into steps, and each call in them is checked against its op's spec.

mod call;
mod case;
mod catalog;
mod cycles;
mod emit;
mod form;
mod operand;

pub use catalog::BuiltIn;
pub(crate) use catalog::Catalog;
pub(crate) use cycles::check_cycles;
pub use form::{Body, Case, Step};

use self::case::{CaseChecker, CheckedCase};
use crate::{
    model::{Kernel, Op, Version},
    rules::{Library, Scope},
    source::{Node, Text, Yaml},
};

/// The bodies of one version of an op, checked.
#[derive(Default)]
pub(crate) struct Bodies {
    kernel: Option<Vec<CheckedCase>>,
    /// By the dialect that they lead to.
    lowerings: Vec<(Text, Vec<CheckedCase>)>,
}

/// Checks a version's `body` kernel and its op's lowering rules, whose rules see `scope`.
pub(crate) fn check(
    op: &Op,
    version: &Version,
    scope: &mut Scope,
    library: &mut Library<'_>,
) -> Bodies {
    let mut cases = |node: &Node, target: Option<&Text>, library: &mut Library<'_>| {
        let body = Body::read(node, library.diagnostics)?;
        let check = |case| CaseChecker::new(op, version, target, scope, library).check(case);
        body.cases.iter().map(check).collect::<Vec<_>>().into_iter().collect::<Option<Vec<_>>>()
    };
    let mut bodies = Bodies::default();
    if let Some(Kernel::Body(node)) = version.kernel.as_deref() {
        bodies.kernel = cases(node, None, library);
    }
    let Some(lower) = &op.lower else { return bodies };
    let Yaml::Map(rules) = &lower.value else {
        let message = format!("expected a map from dialects to bodies, found {}", lower.describe());
        (library.diagnostics.error(lower.span, message))
            .help("write `lower: {DIALECT: {OUTPUT: CALL}}`, with a line for each level");
        return bodies;
    };
    for (dialect, node) in rules {
        if *dialect == library.dialect.name {
            (library.diagnostics.error(dialect.span, format!("the op is in `{dialect}` already")))
                .help("to run it as other ops of its dialect, write `kernel: {body: ...}`");
        } else if library.catalog.dialect(dialect, library.diagnostics).is_some() {
            let checked = cases(node, Some(dialect), library);
            bodies.lowerings.extend(checked.map(|cases| (dialect.clone(), cases)));
        }
    }
    bodies
}
