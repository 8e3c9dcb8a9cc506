//! `opspec diff`

mod behavior;
mod changes;
mod kernel;
mod meaning;
mod parameters;
mod patterns;
mod side;
mod steps;
mod terms;

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use changes::{Change, Changes};
use opspec::Registry;
use opspec_compiler::{Compilation, model::Op, typed::CheckedDialect};
use side::Side;

use crate::{Failure, Outcome, check};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The specs that users have: a dialect, or a folder of them
    old: PathBuf,
    /// The specs that are to replace them
    new: PathBuf,
    /// Accept the breaking changes that start as a line of this file does
    #[arg(long, value_name = "FILE")]
    allow: Option<PathBuf>,
}

impl Args {
    pub fn run(self, known: &Registry, out: &mut dyn Write) -> Outcome {
        let allowed = self.allow.as_deref().map(read_allowed).transpose()?.unwrap_or_default();
        let (old, new) = (check::sound(&self.old, known)?, check::sound(&self.new, known)?);
        let changes = compare(&old, &new);
        let lines = changes.iter().map(|Change { is_breaking, text }| match is_breaking {
            false => ("harmless", text),
            true if allowed.iter().any(|start| text.starts_with(start)) => ("allowed", text),
            true => ("breaking", text),
        });
        let (mut report, mut counts) = (String::new(), Vec::new());
        for verdict in ["harmless", "allowed", "breaking"] {
            let found: Vec<_> = lines.clone().filter(|line| line.0 == verdict).collect();
            report.extend(found.iter().map(|(_, text)| format!("{verdict}: {text}\n")));
            if verdict != "allowed" || self.allow.is_some() {
                counts.insert(0, format!("{} {verdict}", found.len()));
            }
        }
        let is_met =
            |start: &&String| changes.iter().any(|c| c.is_breaking && c.text.starts_with(*start));
        for start in allowed.iter().filter(|start| !is_met(start)) {
            _ = writeln!(anstream::stderr(), "warning: no breaking change starts with `{start}`");
        }
        // The verdict stands even if nobody reads the messages.
        let written = writeln!(out, "{report}{}", counts.join(", "));
        match lines.clone().any(|line| line.0 == "breaking") {
            true => Err(Failure::Reported),
            false => Ok(written?),
        }
    }
}

fn read_allowed(path: &Path) -> Result<Vec<String>, Failure> {
    let text = fs::read_to_string(path)
        .map_err(|cause| Failure::message(format!("cannot read {}: {cause}", path.display())))?;
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    Ok(lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(String::from).collect())
}

fn compare(old: &Compilation, new: &Compilation) -> Vec<Change> {
    let mut all = Vec::new();
    let find = |among: &Compilation, dialect: &CheckedDialect| {
        among.dialects.iter().position(|other| other.model.name == dialect.model.name)
    };
    for before in &old.dialects {
        match find(new, before) {
            Some(at) => compare_dialects(before, &new.dialects[at], &mut all),
            None => {
                all.push(Change::breaking(format!("{}: the dialect is removed", before.model.name)))
            }
        }
    }
    let added = new.dialects.iter().filter(|after| find(old, after).is_none());
    all.extend(
        added.map(|after| Change::harmless(format!("{}: the dialect is new", after.model.name))),
    );
    all
}

fn compare_dialects(old: &CheckedDialect, new: &CheckedDialect, all: &mut Vec<Change>) {
    let (dialect, mut is_new) = (&old.model.name, vec![true; new.ops.len()]);
    for (index, op) in old.model.ops.iter().enumerate() {
        let mut changes = Changes::default();
        match new.model.ops.iter().position(|other| answers_to(other, &op.name)) {
            Some(at) => {
                is_new[at] = false;
                compare_ops((old, index), (new, at), &mut changes);
            }
            None => changes.breaking("the op is removed or renamed"),
        }
        all.extend(changes.of(&format!("{dialect}.{}", op.name)));
    }
    let added = new.model.ops.iter().zip(is_new).filter(|(_, is_new)| *is_new);
    all.extend(
        added.map(|(op, _)| Change::harmless(format!("{dialect}.{}: the op is new", op.name))),
    );
}

fn answers_to(op: &Op, name: &str) -> bool {
    *op.name == name || op.naming.aliases.iter().any(|alias| **alias == name)
}

/// Each op is a dialect and an index into it.
fn compare_ops(
    old: (&CheckedDialect, usize),
    new: (&CheckedDialect, usize),
    changes: &mut Changes,
) {
    let (before, after) = (&old.0.model.ops[old.1], &new.0.model.ops[new.1]);
    if before.name != after.name {
        changes.harmless(format!("the op is now `{}`, with its old name as an alias", after.name));
    }
    for alias in before.naming.aliases.iter().filter(|alias| !answers_to(after, alias)) {
        changes.breaking(format!("the alias `{alias}` is removed"));
    }
    if before.deterministic != after.deterministic {
        changes.breaking(format!("`deterministic` is now {}", after.deterministic));
    }
    match after.until {
        Some(until) if before.until.is_none_or(|was| until < was) => {
            changes.breaking(format!("the op now ends with version {until}"));
        }
        _ if before.until != after.until => changes.harmless("the op lasts for more versions"),
        _ => {}
    }
    let mut numbers: Vec<_> =
        before.versions.iter().chain(&after.versions).map(|v| v.since).collect();
    numbers.sort_unstable();
    numbers.dedup();
    for number in numbers {
        // A version between two old ones changes what the first of them meant for its numbers.
        let was = Side::new(old, number).filter(|_| number <= before.latest().since);
        match (was, Side::new(new, number)) {
            (Some(was), Some(is)) => changes.in_version(number, |changes| {
                parameters::compare(&was, &is, changes);
                behavior::compare(&was, &is, changes);
            }),
            (Some(_), None) => changes.breaking(format!("version {number} is removed")),
            (None, Some(_)) => changes.harmless(format!("version {number} is new")),
            (None, None) => {}
        }
    }
}
