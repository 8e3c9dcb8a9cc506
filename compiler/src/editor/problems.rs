//! The errors and warnings of `opspec check` for one open file, and their fixes.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value as Json, json};

use super::position::range_at;
use super::project::{Buffers, Project, definitions};
use crate::Compilation;
use crate::diagnostic::{Diagnostic, Severity};
use crate::load::Role;
use crate::rules::body::BuiltIn;
use crate::source::Place;

#[derive(PartialEq)]
pub(super) struct Problem {
    pub path: PathBuf,
    /// As the protocol has it.
    pub diagnostic: Json,
    /// What may take the place of its range.
    pub fixes: Vec<String>,
}

/// What is wrong in the file at `path`, and what it makes go wrong in others.
pub(super) fn find(
    path: &Path,
    buffers: &Buffers,
    built_in: &[BuiltIn],
    uri_of: impl Fn(&Path) -> String,
) -> Vec<Problem> {
    let Some(project) = Project::around(path, buffers) else { return vec![] };
    let is_shared = Role::of(path) != Role::Ops;
    let mut users = match Role::of(path) {
        Role::Ops => vec![],
        Role::Dialect => project.op_files(),
        // The users of a definition that has just been renamed still have its saved name.
        Role::Common => {
            let texts = [buffers[path].clone().into_bytes(), fs::read(path).unwrap_or_default()];
            project.users_of(texts.iter().flat_map(|text| definitions(text)).map(|(name, _)| name))
        }
    };
    if is_shared {
        users.extend(project.importers());
    }
    let files = project.select(path, &buffers[path], &users);
    let Compilation { sources, diagnostics, .. } =
        Compilation::of_files_with(&project.root, files, built_in);
    let problems = diagnostics.located(&sources).into_iter().filter_map(|(place, found)| {
        let related: Vec<_> = found.related.iter().map(|(at, text)| (sources.locate(*at), text)).collect();
        let is_error = found.severity == Severity::Error;
        let is_caused = is_shared
            || Role::of(place.path) != Role::Ops
            || related.iter().any(|(place, _)| place.path == path);
        (place.path == path || (is_error && is_caused)).then_some(())?;
        let related = related.iter().filter(|(place, _)| place.path.is_absolute()).map(|(place, text)| {
            json!({"location": {"uri": uri_of(place.path), "range": range_at(place)}, "message": text})
        });
        // What is imported from a built-in dialect is in no file, so the importer takes its errors.
        let place = if place.path.is_absolute() { place } else { Place { path, excerpt: None } };
        let lines = [&found.message].into_iter().chain(&found.label).chain(&found.help);
        let diagnostic = json!({
            "range": range_at(&place),
            "severity": if is_error { 1 } else { 2 },
            "source": "opspec",
            "message": lines.map(String::as_str).collect::<Vec<_>>().join("\n"),
            "relatedInformation": related.collect::<Json>(),
        });
        Some(Problem { path: place.path.to_owned(), diagnostic, fixes: fixes(found) })
    });
    problems.collect()
}

/// The replacements that the label offers for what is underlined.
fn fixes(diagnostic: &Diagnostic) -> Vec<String> {
    let label = diagnostic.label.as_deref().unwrap_or_default();
    let quoted: Vec<_> = label.split('`').skip(1).step_by(2).map(str::to_owned).collect();
    // In "write `x.len()`", the `x` stands for whatever was written.
    let is_literal = matches!(quoted.as_slice(), [only] if label == format!("write `{only}`") && !only.starts_with("x."));
    if is_literal || label.starts_with("did you mean ") { quoted } else { vec![] }
}
