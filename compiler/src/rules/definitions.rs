//! Checking a `let` or a function when it is first named.

use std::rc::Rc;

use super::{
    checker::Checker,
    library::Library,
    place::{Place, Setting},
    progress::{Checked, Progress},
    scope::Scope,
};
use crate::{
    source::{Span, Text},
    typed::{Function, Ty},
};

/// The most functions that may call one another in a row.
const MAX_CALL_DEPTH: usize = 32;

/// The type of an entry of the scope, which is named at `place`.
pub(super) fn entry_type(
    index: usize,
    place: Span,
    scope: &mut Scope,
    library: &mut Library<'_>,
) -> Option<Ty> {
    if let Some(text) = scope.start(index, place, library) {
        let checked = Checker::new(library, scope, &text).check(None);
        scope.finish(checked);
    }
    scope.ty(index).cloned()
}

/// The body of a function, which `caller` names.
pub(super) fn function_body(
    index: usize,
    caller: Span,
    library: &mut Library<'_>,
) -> Option<Rc<Checked>> {
    let function = &library.dialect.functions[index];
    match &library.functions[index] {
        Progress::Done(body) => return body.clone(),
        Progress::Running => {
            (library.diagnostics)
                .error(caller, format!("function `{}` ends up calling itself", function.name))
                .related(function.name.span, "it is defined here")
                .help("functions cannot recurse; `fold` and `map` repeat a step");
            return None;
        }
        Progress::Waiting => library.functions[index] = Progress::Running,
    }
    let (mut scope, setting) = (Scope::default(), Setting::default());
    let place = if function.is_formula { Place::Formula(&setting) } else { Place::Rule };
    let mut checker = Checker::new(library, &mut scope, &function.body).at(place);
    for (name, ty) in &function.params {
        checker.bind_local(name.clone(), Ty::of_param(*ty));
    }
    let body = checker.check(None).filter(|body| is_shallow(body, &function.name, library));
    let body = body.map(Rc::new);
    library.functions[index] = Progress::Done(body.clone());
    body
}

fn is_shallow(body: &Checked, name: &Text, library: &mut Library<'_>) -> bool {
    if body.uses.call_depth >= MAX_CALL_DEPTH {
        let message = format!("calls from `{name}` go over {MAX_CALL_DEPTH} functions deep");
        library.diagnostics.error(name.span, message);
    }
    body.uses.call_depth < MAX_CALL_DEPTH
}

/// Checks every function of the dialect.
pub(super) fn functions(library: &mut Library<'_>) -> Vec<Option<Function>> {
    let checked = library.dialect.functions.iter().enumerate().map(|(index, function)| {
        let body = function_body(index, function.name.span, library)?.expr.clone();
        let params = function.params.iter().map(|(_, ty)| Ty::of_param(*ty)).collect();
        Some(Function {
            name: function.name.clone(),
            params,
            body,
            is_formula: function.is_formula,
        })
    });
    checked.collect()
}
