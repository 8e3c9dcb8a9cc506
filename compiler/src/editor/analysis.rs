//! The model and the typed form of the op at a cursor, or as much of them as its errors allow.

use std::path::Path;

use super::cursor::Cursor;
use super::project::{Project, values_of};
use super::repair;
use crate::diagnostic::Diagnostics;
use crate::load::load_files;
use crate::model::{Dialect, Infer, Op, Version};
use crate::reference;
use crate::rules::{self, Catalog, body::BuiltIn};
use crate::source::Sources;
use crate::typed::{CheckedDialect, CheckedVersion};

/// How often the `let`s with errors are left out, each time breaking those that use them.
const MAX_ROUNDS: usize = 8;

pub(super) struct Analysis<'a> {
    pub sources: Sources,
    dialects: Vec<Dialect>,
    built_in: &'a [BuiltIn],
    /// The index of the cursor's dialect.
    own: Option<usize>,
    /// The cursor's op or, in a template, one that starts from it.
    op: Option<Op>,
    /// The dialect's functions, and that op alone.
    pub typed: Option<CheckedDialect>,
    /// The lines at which the YAML of the file is broken.
    suspects: Vec<usize>,
}

impl<'a> Analysis<'a> {
    pub fn at(
        project: &Project<'_>,
        path: &Path,
        cursor: &Cursor<'_>,
        built_in: &'a [BuiltIn],
    ) -> Self {
        let template =
            if let ["templates", name, ..] = cursor.path[..] { Some(name) } else { None };
        let name = values_of("op", &cursor.text[cursor.document.clone()]).next();
        let users = template.map_or(vec![], |name| project.users_of([name.to_owned()]));
        let analyze = |text: &str| {
            let mut analysis = Self::load(project, path, text, &users, built_in);
            analysis.op = analysis.dialect().and_then(|dialect| {
                let is_wanted = |op: &&Op| match template {
                    Some(template) => reference::templates(dialect, op).contains(&template),
                    None => op.file == path && Some(op.name.as_str()) == name,
                };
                dialect.ops.iter().find(is_wanted).cloned()
            });
            analysis.check();
            analysis
        };
        let wants_op = name.is_some() || template.is_some();
        let worth = |analysis: &Self| {
            let is_whole = analysis.suspects.is_empty() && analysis.dialect().is_some();
            let is_typed = analysis.typed.as_ref().is_some_and(|typed| !typed.ops.is_empty());
            (!wants_op || is_typed, !wants_op || analysis.op.is_some(), is_whole)
        };
        let mut best = analyze(cursor.text);
        // A template that no op uses yet has nothing to repair.
        if template.is_some()
            && best.suspects.is_empty()
            && best.dialect().is_some_and(|d| d.is_complete)
        {
            return best;
        }
        for text in repair::candidates(cursor, &best.suspects) {
            if worth(&best) == (true, true, true) {
                break;
            }
            let other = analyze(&text);
            if worth(&other) > worth(&best) {
                best = other;
            }
        }
        best
    }

    fn load(
        project: &Project<'_>,
        path: &Path,
        text: &str,
        users: &[&Path],
        built_in: &'a [BuiltIn],
    ) -> Self {
        let (mut sources, mut diagnostics) = Default::default();
        let files = project.select(path, text, users);
        let dialects = load_files(&project.root, files, built_in, &mut sources, &mut diagnostics);
        let own = dialects.iter().position(|dialect| dialect.files.iter().any(|file| file == path));
        let mut suspects = Vec::new();
        for error in diagnostics.list.iter().filter(|e| e.message.starts_with("invalid YAML")) {
            let place = sources.locate(error.span);
            let Some(excerpt) = place.excerpt.filter(|_| place.path == path) else { continue };
            // The label says where a quote or a bracket that is never closed starts.
            let opened = error.label.as_deref().and_then(|label| label.split_once(" at line "));
            suspects
                .extend(opened.and_then(|(_, rest)| rest.split(' ').next()?.parse::<usize>().ok()));
            suspects.push(excerpt.line);
        }
        Self { sources, dialects, built_in, own, op: None, typed: None, suspects }
    }

    /// Checks the op, and leaves out more of its rules for as long as it has errors.
    fn check(&mut self) {
        let Some(dialect) = self.dialect() else { return };
        crate::syntax::track_positions();
        let mut alone = Dialect { ops: Vec::from_iter(self.op.clone()), ..dialect.clone() };
        for round in 0..=MAX_ROUNDS {
            let mut diagnostics = Diagnostics::default();
            let typed = rules::check(alone.clone(), self.catalog(), &mut diagnostics);
            if typed.ops.len() == alone.ops.len() || round == MAX_ROUNDS {
                self.typed = Some(typed);
                return;
            }
            alone.ops[0].lower = None;
            for version in &mut alone.ops[0].versions {
                (version.infer, version.kernel) = (Infer::Rust, None);
                version.constraints.clear();
                version.moves.clear();
                version.lets.retain(|binding| {
                    let is_wrong =
                        diagnostics.list.iter().any(|e| e.span.origin == binding.rule.span.origin);
                    !is_wrong && round + 1 < MAX_ROUNDS
                });
            }
        }
    }

    pub fn catalog(&self) -> Catalog<'_> {
        Catalog { own: &self.dialects, built_in: self.built_in }
    }

    pub fn dialect(&self) -> Option<&Dialect> {
        self.dialects.get(self.own?)
    }

    /// The version that the text at the cursor is about, and its typed form if it has one.
    pub fn version(&self, cursor: &Cursor<'_>) -> Option<(&Version, Option<&CheckedVersion>)> {
        let versions = &self.op.as_ref()?.versions;
        let number = cursor.path.windows(2).find(|pair| pair[0] == "versions");
        let number = number.and_then(|pair| pair[1].parse().ok()).unwrap_or(0);
        let at = versions.iter().rposition(|version| version.since <= number).unwrap_or(0);
        let typed = self.typed.as_ref().and_then(|typed| typed.ops.first());
        Some((&versions[at], typed.map(|op| &op.versions[at])))
    }
}
