//! Reads `traits`, `meta`, `aliases` and `deprecated`.

use std::collections::HashSet;

use serde_json::{Map, Value as Json};

use super::names;
use crate::diagnostic::Diagnostics;
use crate::model::{Dialect, Naming, TRAITS};
use crate::source::{Node, Text, Yaml, one_line};

pub(super) fn naming(node: &Node, diagnostics: &mut Diagnostics) -> Naming {
    let mut aliases = node.texts_of("aliases");
    aliases.retain(|alias| names::check_identifier(alias, diagnostics));
    let deprecated = node.get("deprecated").and_then(|note| match &note.value {
        Yaml::Bool(is_deprecated) => is_deprecated.then(String::new),
        _ => note.text().map(|note| one_line(&note)),
    });
    Naming { aliases, deprecated }
}

pub(super) fn meta(op: &Node) -> Map<String, Json> {
    op.entries_of("meta").iter().map(|(key, node)| (key.value.clone(), node.to_json())).collect()
}

pub(super) fn own_trait((name, meaning): &(Text, Node)) -> (Text, String) {
    (name.clone(), meaning.text().map(|meaning| one_line(&meaning)).unwrap_or_default())
}

/// Checks that each trait exists and can apply.
pub(super) fn check(dialect: &Dialect, diagnostics: &mut Diagnostics) {
    let built_in = TRAITS.map(|(name, _)| name);
    for (name, _) in dialect.traits.iter().filter(|(name, _)| built_in.contains(&name.as_str())) {
        diagnostics.error(name.span, format!("the trait `{name}` is built in"));
    }
    let known = || built_in.into_iter().chain(dialect.traits.iter().map(|own| own.0.as_str()));
    let mut reported = HashSet::new();
    for version in dialect.ops.iter().flat_map(|op| &op.versions) {
        let inputs = version.inputs.iter().filter(|input| input.present);
        let tensors: usize = inputs.map(|input| 1 + usize::from(input.variadic)).sum();
        for name in &version.traits {
            let is_known = known().any(|known| known == name.as_str());
            if !is_known && reported.insert(name.span) {
                (diagnostics.error(name.span, format!("no trait is named `{name}`")))
                    .suggest(name, known())
                    .help("a dialect declares its own under `traits` in `dialect.yaml`");
            } else if name.value == "commutative" && tensors < 2 && reported.insert(name.span) {
                diagnostics.error(name.span, "a `commutative` op needs two inputs to swap");
            }
        }
    }
}
