//! What the site's search and filters know of each op.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Value as Json, json};

use super::chapter::Chapter;
use crate::model::DType;
use crate::reference::page::{Page, Version};
use crate::reference::{outline, paths, prose, tokens};
use crate::source::one_line;

/// A script and not JSON, since a page that is opened from disk may not fetch.
pub(super) fn index(chapters: &[Chapter<'_>]) -> String {
    let entries = chapters.iter().flat_map(|chapter| {
        chapter.pages.iter().map(move |page| format!("{},\n", entry(chapter, page)))
    });
    let dtypes: Json = DType::ALL.iter().map(|dtype| dtype.name()).collect();
    format!("const DTYPES = {dtypes};\nconst OPS = [\n{}];\n", entries.collect::<String>())
}

fn entry(chapter: &Chapter<'_>, page: &Page<'_>) -> Json {
    let mut seen = HashSet::new();
    // Newest first, so that a message leads to the latest page that has it.
    let versions = page.versions.iter().rev().map(|version| {
        let mut errors = errors(version);
        errors.retain(|(_, pieces)| seen.insert(pieces.clone()));
        json!({
            "since": version.since,
            "path": paths::op(chapter.name(), page.name, page.older(version)) + ".html",
            "takes": takes(version),
            "change": change(version),
            "errors": errors,
        })
    });
    json!({
        "dialect": chapter.name(),
        "name": page.name,
        "aliases": page.naming.aliases,
        "category": page.category,
        "summary": prose::line(page.summary).plain(),
        "words": words(page.latest()),
        "until": page.until,
        "versions": versions.collect::<Json>(),
    })
}

/// The element types that some input allows, with spaces between them.
fn takes(version: &Version<'_>) -> String {
    let patterns = version.inputs.iter().flat_map(|input| &input.patterns);
    let mut dtypes = BTreeSet::new();
    for tokens in patterns.map(|pattern| tokens::without_spaces(pattern)) {
        for name in tokens.windows(2).filter(|pair| pair[1] == "[").map(|pair| pair[0]) {
            match version.types.iter().find(|variable| variable.name == name) {
                Some(variable) => dtypes.extend(&variable.dtypes),
                None => dtypes.extend(DType::parse(name).map(DType::name)),
            }
        }
    }
    Vec::from_iter(dtypes).join(" ")
}

/// The note of a version, or else the first thing that it changes.
fn change(version: &Version<'_>) -> String {
    match version.changes.first() {
        Some(first) if version.note.is_empty() => first.plain(),
        _ => prose::line(version.note).plain(),
    }
}

/// The anchor of each constraint, and the parts of its message between the values that it prints.
fn errors(version: &Version<'_>) -> Vec<(String, Vec<String>)> {
    let errors = version.constraints.iter().zip(1..).map(|(constraint, number)| {
        let pieces = match constraint.message {
            Some(message) => {
                let fixed = outline::message_pieces(message).into_iter().filter(|piece| !piece.1);
                fixed.map(|(text, _)| one_line(text)).filter(|text| !text.is_empty()).collect()
            }
            None => vec![format!("`{}` does not hold", one_line(constraint.check))],
        };
        (outline::constraint_anchor(constraint.id, number), pieces)
    });
    errors.collect()
}

/// The distinct words of the description, and of the parameters' names, values and docs.
fn words(version: &Version<'_>) -> String {
    let inputs = version.inputs.iter().flat_map(|input| [input.name, input.doc]);
    let outputs = version.outputs.iter().flat_map(|output| [output.name, output.doc]);
    let attrs =
        version.attrs.iter().flat_map(|attr| [&[attr.name, attr.doc], &*attr.values].concat());
    let texts = inputs.chain(outputs).chain(attrs).chain([version.doc]);
    let words = texts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
    let words: BTreeSet<_> = words.filter(|word| word.len() > 2).map(str::to_lowercase).collect();
    Vec::from_iter(words).join(" ")
}
