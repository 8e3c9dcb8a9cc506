//! Docs whose parts belong to ranges of versions, and the check that a version's docs name only
//! what it has.

use std::collections::HashSet;

use crate::diagnostic::Diagnostics;
use crate::model::Version;
use crate::source::{Node, Text};

/// Whether the `since` and `until` of this map take in a version.
fn covers(node: &Node, version: u32) -> bool {
    node.number_of("since").is_none_or(|since| *since <= version)
        && node.number_of("until").is_none_or(|until| version <= *until)
}

/// The parts of the `doc` of this map that belong to a version.
fn parts(owner: &Node, version: u32) -> Vec<Text> {
    let listed = owner.items_of("doc").iter().filter(|part| covers(part, version));
    owner.text_of("doc").into_iter().chain(listed.filter_map(|p| p.text_of("text"))).collect()
}

/// The `doc` of this map as it reads in a version.
pub(super) fn text(owner: &Node, version: u32) -> String {
    let parts: Vec<_> = parts(owner, version).into_iter().map(|part| part.value).collect();
    parts.join("\n").trim().to_owned()
}

/// All the prose that describes a version, given its merged definition.
pub(super) fn shown(definition: &Node, version: u32) -> Vec<Text> {
    let members = ["inputs", "attrs", "outputs"].map(|key| definition.entries_of(key));
    let members = members.into_iter().flatten().map(|(_, member)| member);
    let owners = members.filter(|member| covers(member, version)).chain([definition]);
    owners.flat_map(|owner| parts(owner, version)).chain(definition.text_of("summary")).collect()
}

/// Warns where the prose of a version has, in backticks, a name that only other versions have.
pub(super) fn check(versions: &[Version], prose: &[Vec<Text>], diagnostics: &mut Diagnostics) {
    let mut reported = HashSet::new();
    for (version, texts) in versions.iter().zip(prose) {
        let (own, other): (Vec<_>, Vec<_>) = names(version).partition(|(_, present)| *present);
        let own: HashSet<_> = own.into_iter().map(|(name, _)| name).collect();
        let lacking: HashSet<_> =
            other.into_iter().map(|(name, _)| name).filter(|name| !own.contains(name)).collect();
        for text in texts.iter().filter(|_| !lacking.is_empty()) {
            for name in quoted(text).filter(|name| lacking.contains(name.as_str())) {
                if reported.insert(name.span) {
                    let message = format!("version {} has no `{name}`", version.since);
                    diagnostics.warning(name.span, message).label("but its page says this").help(
                        "make the `doc` a list, with this in a part such as `{since: 2, text: ...}`",
                    );
                }
            }
        }
    }
}

/// The arguments, outputs and enum values of all versions, each with whether this one has it.
fn names(version: &Version) -> impl Iterator<Item = (&str, bool)> {
    let inputs = version.inputs.iter().map(|input| (input.name.as_str(), input.present));
    let outputs = version.outputs.iter().map(|output| (output.name.as_str(), output.present));
    let attrs = version.attrs.iter().flat_map(|attr| {
        let values = attr.values.iter().map(|v| (v.name.as_str(), attr.present && v.present));
        values.chain([(attr.name.as_str(), attr.present)])
    });
    inputs.chain(attrs).chain(outputs)
}

/// What stands between each pair of backticks.
fn quoted(text: &Text) -> impl Iterator<Item = Text> {
    let mut ticks = text.match_indices('`').map(|(at, _)| at);
    std::iter::from_fn(move || Some(text.slice(ticks.next()? + 1..ticks.next()?)))
}
