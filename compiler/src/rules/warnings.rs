//! What is allowed, but likely a slip.

use std::collections::HashSet;

use super::library::Library;
use crate::{
    diagnostic::Diagnostics,
    model::{Op, Version},
    typed::{CheckedVersion, Kind, Source},
};

/// Warns of a rule that reads an attribute only in versions after its last. A rule that older
/// versions share is expected to find it absent.
pub(super) fn warn_of_ended(op: &Op, checked: &[CheckedVersion], diagnostics: &mut Diagnostics) {
    let has_ended = |(before, after): (&Version, &Version)| {
        before.attrs.iter().zip(&after.attrs).any(|(old, new)| old.present && !new.present)
    };
    if !op.versions.iter().zip(&op.versions[1..]).any(has_ended) {
        return;
    }
    let mut seen = HashSet::new();
    for (place, (version, checked)) in op.versions.iter().zip(checked).enumerate() {
        for name in checked.exprs().flat_map(|expr| expr.walk()) {
            if let Kind::Name(entry) = name.kind
                && let Source::Attr(index) = checked.definitions[entry].source
                && seen.insert(name.span)
                && !version.attrs[index].present
                && op.versions[..place].iter().any(|earlier| earlier.attrs[index].present)
            {
                let attr = &version.attrs[index];
                let value = if attr.default.is_some() { "its default" } else { "absent" };
                let message = format!("version {} no longer has `{}`", version.since, attr.name);
                diagnostics.warning(name.span, message).label(format!("here it is always {value}"));
            }
        }
    }
}

pub(super) fn warn_of_unused(library: &mut Library<'_>) {
    let dialect = library.dialect;
    let versions = || dialect.ops.iter().flat_map(|op| &op.versions);
    let declared = (dialect.functions.iter().map(|function| ("function", &function.name)))
        .chain(versions().flat_map(|v| &v.types).map(|variable| ("type variable", &variable.name)))
        .chain(versions().flat_map(|v| &v.lets).map(|binding| ("`let`", &binding.name)));
    for (kind, name) in declared.filter(|(_, name)| !library.used.contains(&name.span)) {
        library.diagnostics.warning(name.span, format!("{kind} `{name}` is never used"));
    }
}
