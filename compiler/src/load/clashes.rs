//! Finds names that clash within one version of an op.

use super::names::{self, Namespace};
use crate::diagnostic::Diagnostics;
use crate::model::Version;
use crate::source::Text;

/// Whether each name means one thing, in rules and in Rust.
pub(super) fn check_names(version: &Version, diagnostics: &mut Diagnostics) -> bool {
    let errors = diagnostics.errors_raised();
    let is_stand_in = |at, name: &Text| {
        version.inputs.iter().any(|input| input.or_attr == Some(at) && input.name == *name)
    };
    let attrs = version.attrs.iter().enumerate().filter(|(at, a)| !is_stand_in(*at, &a.name));
    let aliases = version.attrs.iter().flat_map(|attr| &attr.naming.aliases);
    let values: Vec<_> = (version.inputs.iter().map(|input| (&input.name, "an input")))
        .chain(attrs.map(|(_, attr)| (&attr.name, "an attribute")))
        .chain(version.lets.iter().map(|named| (&named.name, "a `let`")))
        .chain(aliases.map(|alias| (alias, "an alias")))
        .collect();
    for (index, (name, _)) in values.iter().enumerate() {
        if let Some((first, what)) = values[..index].iter().find(|(first, _)| first == name) {
            diagnostics
                .error(name.span, format!("`{name}` is already the name of {what}"))
                .related(first.span, "declared here");
        }
    }
    let [mut inputs, mut methods, mut outputs, mut lets] = <[Namespace; 4]>::default();
    for input in &version.inputs {
        inputs.claim(&input.rust_name, &input.name, diagnostics);
    }
    for (getter, name) in version.attrs.iter().flat_map(names::getters) {
        if methods.claim(&getter, name, diagnostics) {
            methods.claim(&format!("set_{}", getter.trim_start_matches("r#")), name, diagnostics);
        }
    }
    for output in &version.outputs {
        outputs.claim(&output.rust_name, &output.name, diagnostics);
    }
    for named in &version.lets {
        lets.claim(&named.rust_name, &named.name, diagnostics);
    }
    diagnostics.errors_raised() == errors
}
