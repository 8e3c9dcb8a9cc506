//! `import`: taking type sets, functions and templates from other dialects.
//!
//! A dialect gets a copy of each definition that it names and does not have, and of those that the
//! copy names in turn. Later stages see no difference between these and its own.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::built_in::BuiltIn;
use super::shared::{Kind, Shared};
use crate::diagnostic::Diagnostics;
use crate::source::{Node, Sources, Text, Yaml};

/// A definition: the dialect that has it, and its name and content.
type Found<'a> = (&'a str, &'a (Text, Node));

/// The shared definitions of each dialect that some dialect imports, by its name.
pub(super) struct Exporters(HashMap<String, Shared>);

impl Exporters {
    /// Follows the imports of the dialects that are compiled together, which hide built-in ones.
    pub fn new(
        own: &[&Shared],
        built_in: &[BuiltIn],
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut all = HashMap::new();
        let mut wanted: Vec<_> = own.iter().flat_map(|shared| shared.imports()).collect();
        while let Some(name) = wanted.pop() {
            if all.contains_key(name.as_str()) {
                continue;
            }
            if let Some(&sibling) = own.iter().find(|shared| shared.name() == Some(name.clone())) {
                all.insert(name.value, sibling.clone());
            } else if let Some(dialect) = built_in.iter().find(|each| each.name() == name.value) {
                let shared = dialect.shared(sources);
                wanted.extend(shared.imports());
                all.insert(name.value, shared);
            } else {
                let own = own.iter().filter_map(|shared| Some(shared.name()?.value));
                let known = own.chain(built_in.iter().map(|each| each.name().to_owned()));
                BuiltIn::report_unknown(&name, known, diagnostics);
            }
        }
        Self(all)
    }

    /// Adds to `shared` what it and the dialect's `ops` name.
    pub fn serve<'n>(
        &self,
        shared: &mut Shared,
        ops: impl Iterator<Item = &'n Node>,
        diagnostics: &mut Diagnostics,
    ) {
        let (imports, errors) = (shared.imports(), diagnostics.errors_raised());
        if imports.is_empty() {
            return;
        }
        let mut names = BTreeSet::new();
        ops.for_each(|node| mentions(node, &mut names));
        for (_, node) in Kind::ALL.iter().flat_map(|&kind| shared.of(kind)) {
            mentions(node, &mut names);
        }
        let mut waiting = Vec::new();
        for (name, kind) in names.iter().flat_map(|name| Kind::ALL.map(|kind| (name, kind))) {
            if shared.find(kind, name).is_none() {
                let offers = imports.iter().filter_map(|from| self.in_dialect(from, kind, name));
                waiting.extend(offers.map(|found| (kind, found)));
            }
        }
        let mut seen = HashSet::new();
        while let Some((kind, (home, definition))) = waiting.pop() {
            if !seen.insert(definition.0.span) {
                continue;
            }
            take(shared, kind, (home, definition), diagnostics);
            let mut names = BTreeSet::new();
            mentions(&definition.1, &mut names);
            for (name, wanted) in names.iter().flat_map(|name| Kind::ALL.map(|kind| (name, kind))) {
                let Some(found) = self.seen_from(home, wanted, name) else { continue };
                // A word may be the name of a definition by chance, which is no clash.
                if shared.find(wanted, name).is_none()
                    || relies_on(kind, &definition.1, wanted, name)
                {
                    waiting.push((wanted, found));
                }
            }
        }
        let is_sound = |name: &Text| self.0.get(name.as_str()).is_some_and(|from| !from.has_gaps);
        shared.has_gaps |= diagnostics.errors_raised() > errors || !imports.iter().all(is_sound);
    }

    fn in_dialect(&self, dialect: &str, kind: Kind, name: &str) -> Option<Found<'_>> {
        let (home, shared) = self.0.get_key_value(dialect)?;
        Some((home, shared.find(kind, name)?))
    }

    /// What a name means in a definition of the dialect `home`.
    fn seen_from(&self, home: &str, kind: Kind, name: &str) -> Option<Found<'_>> {
        self.in_dialect(home, kind, name).or_else(|| {
            let imports = self.0.get(home)?.imports();
            imports.iter().find_map(|from| self.in_dialect(from, kind, name))
        })
    }
}

fn take(shared: &mut Shared, kind: Kind, (home, new): Found<'_>, diagnostics: &mut Diagnostics) {
    let (name, node) = new;
    match shared.find(kind, name) {
        // Dialects may import one another, which leads back to the importer's own.
        Some((known, _)) if known.span == name.span => {}
        Some((known, _)) => {
            let what = kind.noun();
            diagnostics
                .error(known.span, format!("another {what} `{name}` is imported from `{home}`"))
                .related(name.span, "this is the other")
                .help("the dialect needs both, so give one of them another name");
        }
        None => {
            diagnostics.excuse(name.span);
            excuse_keys(node, diagnostics);
            shared.of_mut(kind).push(new.clone());
        }
    }
}

/// What one of two dialects leaves unused, the other may use.
fn excuse_keys(node: &Node, diagnostics: &mut Diagnostics) {
    for (key, inner) in node.entries().unwrap_or_default() {
        diagnostics.excuse(key.span);
        excuse_keys(inner, diagnostics);
    }
}

/// Visits each text with the key that it stands under, prose aside.
fn visit_texts(node: &Node, key: &str, visit: &mut dyn FnMut(&str, &str)) {
    match &node.value {
        _ if matches!(key, "doc" | "summary" | "note" | "category" | "examples")
            && node.entries().is_none() => {}
        Yaml::Str(text) => visit(key, text.trim()),
        Yaml::List(items) => items.iter().for_each(|item| visit_texts(item, key, visit)),
        Yaml::Map(entries) => {
            for (inner, node) in entries {
                visit_texts(
                    node,
                    if matches!(key, "types" | "template") { key } else { inner },
                    visit,
                );
            }
        }
        _ => {}
    }
}

/// The names that a rule calls as functions.
fn calls(rule: &str) -> impl Iterator<Item = &str> {
    rule.match_indices('(').filter_map(|(at, _)| {
        let before = rule[..at].trim_end();
        let rest = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        (!rest.ends_with('.') || rest.ends_with("..")).then_some(&before[rest.len()..])
    })
}

/// Collects all that may name a definition. A template's argument may name one of any kind.
fn mentions(node: &Node, names: &mut BTreeSet<String>) {
    visit_texts(node, "", &mut |_, text| names.extend(calls(text).chain([text]).map(String::from)));
}

/// Whether a definition of this `kind` surely names the `wanted` one.
fn relies_on(kind: Kind, definition: &Node, wanted: Kind, name: &str) -> bool {
    let (top, mut is_named) = (if kind == Kind::TypeSet { "types" } else { "" }, false);
    visit_texts(definition, top, &mut |key, text| {
        is_named |= match wanted {
            Kind::TypeSet => key == "types" && text == name,
            Kind::Template => key == "template" && text == name,
            Kind::Function => calls(text).any(|called| called == name),
        }
    });
    is_named
}
