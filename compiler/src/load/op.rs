//! Builds an op from its layers.

use std::path::Path;

use super::domain::TypeSets;
use super::example::example;
use super::facts;
use super::history::{self, History};
use super::version::VersionReader;
use super::{docs, names};
use crate::budget::Budget;
use crate::diagnostic::Diagnostics;
use crate::model::Op;
use crate::source::{Node, Text, Yaml, one_line};

/// `layers` are the op's templates and then the op, and `file` is below the dialect's `dir`.
pub(super) fn build(
    name: &Text,
    layers: &[Node],
    (dir, file): (&Path, &Path),
    sets: &mut TypeSets<'_>,
    budget: &mut Budget,
    diagnostics: &mut Diagnostics,
) -> Option<Op> {
    budget.spend(layers.iter().map(Node::size).sum(), name.span, diagnostics)?;
    let History { first, since, until, changes } = History::new(name, layers, diagnostics)?;
    let summary = first.prose_of("summary");
    if summary.is_empty() && !first.is_broken() {
        diagnostics
            .error(name.span, format!("`{name}` needs `summary`"))
            .help("say in one line what the op does");
    }

    let mut definition = first.clone();
    let (mut versions, mut prose) = (Vec::new(), Vec::new());
    for (since, changes) in std::iter::once((since, vec![])).chain(changes) {
        history::advance(&mut definition, &changes, diagnostics).then_some(())?;
        let definition = &definition;
        if !versions.is_empty() {
            budget.spend(definition.size(), name.span, diagnostics)?;
        }
        versions.push(VersionReader { op: name, since, definition, sets, diagnostics }.read()?);
        prose.push(docs::shown(definition, since));
    }
    history::unite_enums(&mut versions, diagnostics).then_some(())?;
    docs::check(&versions, &prose, diagnostics);

    let mut traits = versions.iter().flat_map(|version| &version.traits);
    let is_pure = traits.all(|name| name.value != "side_effects");
    let mut op = Op {
        name: name.clone(),
        rust_name: names::op_struct(name),
        snake_name: names::snake(name),
        file: file.to_owned(),
        summary: one_line(&summary),
        doc: versions.last()?.doc.clone(),
        category: first.text_of("category").map_or_else(|| folder(dir, file), |t| one_line(&t)),
        templates: layers.last()?.texts_of("template"),
        until,
        naming: facts::naming(&first, diagnostics),
        meta: facts::meta(&first),
        deterministic: is_pure
            && first.get("deterministic").is_none_or(|n| n.value != Yaml::Bool(false)),
        versions,
        examples: vec![],
        lower: first.get("lower").filter(|lower| !lower.is_broken()).cloned(),
    };
    let examples = first.items_of("examples").iter();
    op.examples = examples.filter_map(|node| example(node, &op, diagnostics)).collect();
    // An unknown key may hold declarations that the rules need.
    let has_unknown_key =
        first.entries()?.iter().any(|(key, _)| super::format::OP.key(key).is_none());
    (!has_unknown_key).then_some(op)
}

fn folder(dir: &Path, file: &Path) -> String {
    let below = file.parent().and_then(|folder| folder.strip_prefix(dir).ok());
    let parts = below.into_iter().flatten().map(|part| part.to_string_lossy());
    parts.collect::<Vec<_>>().join("/")
}
