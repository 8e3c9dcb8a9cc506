//! From YAML files to the [model](crate::model), with every check that needs no rule parsed.
//!
//! Each document is held against the format, an op is merged over its templates, and each version
//! over the one before. An op that is too broken to model is left out of its dialect.

mod built_in;
mod clashes;
mod conform;
mod dialect;
mod docs;
mod domain;
mod example;
mod facts;
mod folder;
pub(crate) mod format;
mod history;
mod import;
mod literal;
mod merge;
mod misplaced;
pub mod names;
mod op;
mod rewrite;
mod shape;
mod shared;
mod template;
mod version;

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

pub use built_in::BuiltIn;
pub(crate) use folder::Role;
pub use folder::{SpecFile, read};
use import::Exporters;

use crate::diagnostic::Diagnostics;
use crate::model::Dialect;
use crate::source::Sources;

/// Loads the dialect in `dir`, or all the dialects below it, in the order of their folders.
/// They may import from one another and from `built_in`.
pub fn load(
    dir: &Path,
    built_in: &[BuiltIn],
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Vec<Dialect> {
    if dir.is_file() {
        diagnostics
            .error(sources.mention(dir), "expected a folder, found a file")
            .help("name the folder that holds `dialect.yaml`");
        return vec![];
    }
    match read(dir) {
        Ok(files) => load_files(dir, files, built_in, sources, diagnostics),
        Err((path, error)) => {
            diagnostics.error(sources.mention(&path), format!("cannot read the specs: {error}"));
            vec![]
        }
    }
}

/// Does what [`load`] would if `files`, whose paths start with `dir`, were all that `dir` held.
pub fn load_files(
    dir: &Path,
    mut files: Vec<SpecFile>,
    built_in: &[BuiltIn],
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Vec<Dialect> {
    files.sort_by(|a, b| a.path.cmp(&b.path));
    let headers = files.iter().filter(|file| Role::of(&file.path) == Role::Dialect);
    let mut folders: BTreeMap<_, _> =
        headers.filter_map(|file| Some((file.path.parent()?, Vec::new()))).collect();
    if folders.is_empty() {
        diagnostics
            .error(sources.mention(dir), "there is no `dialect.yaml` in this folder or below it")
            .help("a dialect is a folder with a `dialect.yaml` that has `dialect` and `summary`");
        return vec![];
    }
    let mut strays = HashSet::new();
    for file in &files {
        if let Some(folder) = file.path.ancestors().find(|folder| folders.contains_key(folder)) {
            folders.entry(folder).or_default().push(file);
        } else if strays.insert(file.path.parent()) {
            diagnostics
                .error(sources.mention(&file.path), "this file belongs to no dialect")
                .help("move it below a `dialect.yaml`, or add one to its folder");
        }
    }
    let written: Vec<_> =
        folders.values().map(|files| dialect::read(files, sources, diagnostics)).collect();
    let own: Vec<_> = written.iter().flatten().map(|written| &written.shared).collect();
    let exporters = Exporters::new(&own, built_in, sources, diagnostics);
    let mut names = HashSet::new();
    let dialects = folders.into_iter().zip(written).filter_map(|((folder, files), written)| {
        let mut written = written?;
        let ops = written.documents.iter().map(|(_, op)| op);
        exporters.serve(&mut written.shared, ops, diagnostics);
        let dialect = dialect::build(folder, &files, written, sources, diagnostics)?;
        dialect::is_first(&mut names, &dialect.name, "dialect", diagnostics).then_some(dialect)
    });
    dialects.collect()
}

/// The model of one of the `built_in` dialects, which is loaded once.
pub(crate) fn load_built_in<'a>(dialect: &'a BuiltIn, built_in: &[BuiltIn]) -> Option<&'a Dialect> {
    let load = || {
        let (dir, files) = dialect.files();
        load_files(&dir, files, built_in, &mut Sources::default(), &mut Diagnostics::default())
            .pop()
    };
    dialect.model.get_or_init(load).as_ref()
}
