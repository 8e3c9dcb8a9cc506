//! The specs of dialects that are compiled elsewhere, which others may call and import.

use std::{
    cell::OnceCell,
    path::{Path, PathBuf},
};

use super::folder::{self, Role, SpecFile};
use super::shared::Shared;
use crate::{
    diagnostic::Diagnostics,
    model::Dialect,
    source::{Sources, Text},
};

/// A dialect of the `opspec` crate. Its specs are loaded only if another names it, and its errors,
/// if it has any, are reported where it is compiled.
#[derive(Debug)]
pub struct BuiltIn {
    name: String,
    specs: Specs,
    pub(super) model: OnceCell<Option<Dialect>>,
}

#[derive(Debug)]
enum Specs {
    Folder(PathBuf),
    Embedded(&'static [(&'static str, &'static [u8])]),
}

impl BuiltIn {
    /// The dialect in a folder that has its name.
    pub fn in_folder(folder: &Path) -> Self {
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self { name, specs: Specs::Folder(folder.to_owned()), model: OnceCell::new() }
    }

    /// The dialect with these files: the path of each within the dialect, and its contents.
    pub fn embedded(name: &str, files: &'static [(&'static str, &'static [u8])]) -> Self {
        Self { name: name.to_owned(), specs: Specs::Embedded(files), model: OnceCell::new() }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The dialect's folder and its files, of which there are none if they cannot be read.
    pub(super) fn files(&self) -> (PathBuf, Vec<SpecFile>) {
        match &self.specs {
            Specs::Folder(dir) => (dir.clone(), folder::read(dir).unwrap_or_default()),
            Specs::Embedded(files) => {
                let dir = PathBuf::from(format!("<{}>", self.name));
                let files = files.iter().map(|&(path, bytes)| SpecFile::new(dir.join(path), bytes));
                let files = files.collect();
                (dir, files)
            }
        }
    }

    /// Its shared definitions, whose files are added to `sources` for messages to point into.
    pub(super) fn shared(&self, sources: &mut Sources) -> Shared {
        let (mut shared, unheard) = (Shared::default(), &mut Diagnostics::default());
        for file in self.files().1 {
            let role = Role::of(&file.path);
            if role != Role::Ops {
                for node in sources.parse(&file.path, &file.bytes, unheard) {
                    shared.add(node, role, unheard);
                }
            }
        }
        shared
    }

    pub(crate) fn report_unknown(
        name: &Text,
        known: impl Iterator<Item = impl AsRef<str>>,
        diagnostics: &mut Diagnostics,
    ) {
        (diagnostics.error(name.span, format!("no dialect is named `{name}`")))
            .suggest(name, known)
            .help("put both dialects in one parent folder, or give that one first with `--specs`; a built-in one needs its cargo feature");
    }
}
