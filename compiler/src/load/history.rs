//! Works out an op's versions from its layers: its templates, and last the op itself.

use std::collections::{BTreeMap, HashSet};

use super::format;
use super::merge::merge;
use super::names::{self, Namespace};
use crate::diagnostic::Diagnostics;
use crate::model::{EnumValue, Version};
use crate::source::{Node, Span, Text, Yaml};

const MAX_VERSIONS: usize = 128;
const MEMBERS: [&str; 3] = ["inputs", "attrs", "outputs"];

/// The merged YAML of an op's first version, and the changes that lead to each later one.
pub(super) struct History<'a> {
    pub first: Node,
    pub since: u32,
    pub until: Option<u32>,
    pub changes: BTreeMap<u32, Vec<&'a Node>>,
}

impl<'a> History<'a> {
    pub fn new(name: &Text, layers: &'a [Node], diagnostics: &mut Diagnostics) -> Option<Self> {
        let last = |key| layers.iter().rfind(|layer| layer.get(key).is_some());
        let is_broken = |key| last(key).and_then(|l| l.get(key)).is_some_and(Node::is_broken);
        if is_broken("since") || is_broken("until") {
            return None;
        }
        let since = last("since").and_then(|l| l.number_of("since")).map_or(1, |since| *since);
        let until = last("until").and_then(|layer| layer.number_of("until"));
        if let Some(until) = until.filter(|until| **until < since) {
            diagnostics.error(until.span, format!("`until` is before `since`, {since}"));
            return None;
        }
        let (first, until) = (Node::new(Yaml::Map(vec![]), name.span), until.map(|until| *until));
        let mut history = Self { first, since, until, changes: BTreeMap::new() };
        for (index, layer) in layers.iter().enumerate() {
            history.add(layer, index + 1 == layers.len(), diagnostics)?;
        }
        history.add_implied_versions();
        if history.changes.len() >= MAX_VERSIONS {
            diagnostics.error(name.span, format!("an op may have at most {MAX_VERSIONS} versions"));
            return None;
        }
        Some(history)
    }

    fn is_later(&self, number: u32) -> bool {
        number > self.since && self.until.is_none_or(|until| number <= until)
    }

    fn add(&mut self, layer: &'a Node, is_op: bool, diagnostics: &mut Diagnostics) -> Option<()> {
        merge(&mut self.first, layer, &format::OP, diagnostics);
        match layer.get("versions").map(|versions| &versions.value) {
            Some(Yaml::Null) => self.changes.clear(),
            Some(Yaml::Invalid) => return None,
            _ => {}
        }
        for (number, (span, change)) in numbered(layer, diagnostics)? {
            if change.value == Yaml::Null {
                if self.changes.remove(&number).is_none() && self.is_later(number) {
                    diagnostics
                        .error(span, format!("version {number} has no value"))
                        .help("write `{}` if nothing changes");
                }
            } else if self.is_later(number) {
                self.changes.entry(number).or_default().push(change);
            } else if is_op {
                let message = match self.until {
                    Some(until) if number > until => format!("is after `until`, {until}"),
                    _ => format!("is not after the op's first version, {}", self.since),
                };
                diagnostics.error(span, format!("version {number} {message}"));
            } else if number <= self.since {
                // A template's history up to the op's first version is part of where it starts.
                merge(&mut self.first, change, &format::VERSION, diagnostics);
                forget_note(&mut self.first);
            }
        }
        Some(())
    }

    fn add_implied_versions(&mut self) {
        for number in implied_versions(&self.first) {
            if self.is_later(number) {
                self.changes.entry(number).or_default();
            }
        }
    }
}

/// A version starts wherever an input, attribute or output comes or goes.
fn implied_versions(definition: &Node) -> impl Iterator<Item = u32> {
    MEMBERS.iter().flat_map(|key| definition.entries_of(key)).flat_map(|(_, member)| {
        let since = member.number_of("since").map(|since| *since);
        since.into_iter().chain(member.number_of("until").map(|until| *until + 1))
    })
}

/// About the size of all the versions of an op, given the op and then its templates.
pub(super) fn foreseen_size(layers: &[&Node]) -> usize {
    let since = layers.iter().find_map(|layer| layer.number_of("since")).map_or(1, |since| *since);
    let (mut later, mut whole, mut changes) = (HashSet::new(), 0, 0);
    for layer in layers {
        let listed = layer.entries_of("versions").iter().filter_map(|(key, _)| key.parse().ok());
        later.extend(listed.chain(implied_versions(layer)).filter(|&number| number > since));
        whole += layer.size();
        changes += layer.get("versions").map_or(0, Node::size);
    }
    // Too many versions are an error of their own.
    let repeats = if later.len() < MAX_VERSIONS { later.len() } else { 0 };
    whole + repeats * (whole - changes)
}

/// The entries of `versions` in order, each with the place of its number.
fn numbered<'a>(
    layer: &'a Node,
    diagnostics: &mut Diagnostics,
) -> Option<BTreeMap<u32, (Span, &'a Node)>> {
    let mut changes = BTreeMap::new();
    for (key, change) in layer.entries_of("versions") {
        let Some(number) = key.parse().ok().filter(|number| *number <= format::MAX_NUMBER) else {
            diagnostics.error(key.span, format!("expected a version number, found `{key}`"));
            return None;
        };
        if let Some((first, _)) = changes.insert(number, (key.span, change)) {
            diagnostics
                .error(key.span, format!("version {number} is given twice"))
                .related(first, "first given here");
        }
    }
    Some(changes)
}

fn forget_note(definition: &mut Node) {
    if let Yaml::Map(entries) = &mut definition.value {
        entries.retain(|(key, _)| key.value != "note");
    }
}

/// Turns one version's definition into the next. Returns whether the changes are allowed.
pub(super) fn advance(
    definition: &mut Node,
    changes: &[&Node],
    diagnostics: &mut Diagnostics,
) -> bool {
    forget_note(definition);
    for change in changes {
        let errors = diagnostics.errors_raised();
        for key in MEMBERS {
            check_members(definition, change, key, diagnostics);
        }
        if diagnostics.errors_raised() > errors {
            return false;
        }
        merge(definition, change, &format::VERSION, diagnostics);
    }
    true
}

/// One struct serves all versions, so they must agree on its fields.
fn check_members(definition: &Node, change: &Node, key: &str, diagnostics: &mut Diagnostics) {
    let declared = definition.entries_of(key);
    if let Some(all) = change.get(key).filter(|all| all.value == Yaml::Null) {
        diagnostics.error(all.span, format!("a version cannot remove `{key}`"));
    }
    for (name, member) in change.entries_of(key) {
        let Some((_, before)) = declared.iter().find(|(known, _)| known == name) else {
            diagnostics
                .error(name.span, format!("a version cannot add `{name}` to `{key}`"))
                .suggest(name, declared.iter().map(|(name, _)| name))
                .help("declare a new one at the top of the op, with `since`");
            continue;
        };
        if member.value == Yaml::Null {
            diagnostics
                .error(name.span, format!("a version cannot remove `{name}` from `{key}`"))
                .help("give it an `until` at the top of the op");
        }
        for (field, value) in member.entries().unwrap_or_default() {
            let is_changed = match (key, field.as_str()) {
                (_, "since" | "until") | ("attrs", "type" | "aliases") => {
                    before.get(field) != Some(value)
                }
                ("inputs", "variadic") => before.is_set(field) != member.is_set(field),
                _ => false,
            };
            if is_changed && !value.is_broken() {
                let message = format!("a version cannot change the `{field}` of `{name}`");
                diagnostics.error(field.span, message);
            }
        }
    }
}

/// Gives each enum the values of all versions, and names them. Returns whether the names differ.
pub(super) fn unite_enums(versions: &mut [Version], diagnostics: &mut Diagnostics) -> bool {
    let mut is_sound = true;
    for at in 0..versions[0].attrs.len() {
        let (mut seen, mut all, mut variants) = (HashSet::new(), vec![], Namespace::default());
        let values = versions.iter().flat_map(|version| &version.attrs[at].values);
        for EnumValue { name, .. } in values.filter(|value| seen.insert(&value.name)) {
            let rust_name = names::variant(name, all.len());
            is_sound &= variants.claim(&rust_name, name, diagnostics);
            all.push((name.clone(), rust_name));
        }
        for attr in versions.iter_mut().map(|version| &mut version.attrs[at]) {
            let own: HashSet<_> = attr.values.iter().map(|value| &value.name).collect();
            let united = all.iter().map(|(name, rust_name)| EnumValue {
                name: name.clone(),
                rust_name: rust_name.clone(),
                present: own.contains(name),
            });
            attr.values = united.collect();
        }
    }
    is_sound
}
