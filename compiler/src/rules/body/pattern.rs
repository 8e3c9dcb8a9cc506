//! What the `match` of a rewrite must be, so that it can be laid over the nodes of a graph.

use crate::{
    diagnostic::Diagnostics,
    model::Version,
    source::Span,
    typed::body::{Case, Operand, Setting},
};

pub(super) fn check(cases: &[Case], version: &Version, span: Span, diagnostics: &mut Diagnostics) {
    let [Case { when: None, arguments, calls, results, .. }] = cases else {
        (diagnostics.error(span, "a `match` has no cases"))
            .help("write a rewrite for each, or put the cases in `replace`");
        return;
    };
    let last = calls.len().wrapping_sub(1);
    let is_last = |(place, result): (usize, &Operand)| *result == Operand::Output(last, place);
    if calls.last().is_none_or(|call| call.outputs != results.len())
        || !results.iter().enumerate().all(is_last)
    {
        let message = "the last step of a `match` is a call, and names all its results";
        diagnostics.error(span, message);
        return;
    }
    let is_plain = |&argument: &usize| arguments[argument].locals.is_empty();
    for call in calls {
        let has_plain_inputs = call.inputs.iter().flatten().all(|operand| match operand {
            Operand::Input(_) | Operand::Output(..) => true,
            Operand::Constant(argument, _) => is_plain(argument),
            _ => false,
        });
        let has_plain_attrs = call.attrs.iter().all(|(_, setting)| match setting {
            Setting::Argument(argument) => is_plain(argument),
            Setting::Attr(_) => true,
            Setting::Constant(..) => false,
        });
        if !(has_plain_inputs && has_plain_attrs) {
            (diagnostics.error(call.span, "a `match` cannot choose, repeat or compute with steps"))
                .help("its calls take inputs, attributes, earlier steps and constants");
            return;
        }
    }
    for (index, input) in version.inputs.iter().enumerate() {
        let mut operands = calls.iter().flat_map(|call| call.inputs.iter().flatten());
        if !operands.any(|operand| *operand == Operand::Input(index)) {
            let message = format!("no call in the `match` takes `{}`", input.name);
            diagnostics.error(input.name.span, message);
        }
    }
    for (index, attr) in version.attrs.iter().enumerate() {
        let binds = |(_, setting): &(_, Setting)| match *setting {
            Setting::Argument(at) => arguments[at].text.trim_start_matches("r#") == *attr.name,
            Setting::Attr(own) => own == index,
            Setting::Constant(..) => false,
        };
        if !calls.iter().flat_map(|call| &call.attrs).any(binds) {
            let name = &attr.name;
            (diagnostics
                .error(name.span, format!("no call in the `match` gives `{name}` a value")))
            .help(format!("write it alone for an attribute, as in `axis = {name}`"));
        }
    }
}
