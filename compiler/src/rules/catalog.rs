//! The dialects whose ops a body may call.

use std::{
    cell::OnceCell,
    path::{Path, PathBuf},
};

use crate::{
    diagnostic::Diagnostics,
    load::{SpecFile, load, load_files},
    model::Dialect,
    source::{Sources, Text},
};

/// A dialect of the `opspec` crate. Its specs are loaded only if a body names it.
#[derive(Debug)]
pub struct BuiltIn {
    name: String,
    specs: Specs,
    model: OnceCell<Option<Dialect>>,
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

    /// Its errors, if it has any, are reported where it is compiled.
    fn model(&self) -> Option<&Dialect> {
        let (sources, diagnostics) = (&mut Sources::default(), &mut Diagnostics::default());
        let loaded = self.model.get_or_init(|| match &self.specs {
            Specs::Folder(folder) => load(folder, sources, diagnostics).pop(),
            Specs::Embedded(files) => {
                let folder = Path::new(&self.name);
                let files =
                    files.iter().map(|&(path, bytes)| SpecFile::new(folder.join(path), bytes));
                load_files(folder, files.collect(), sources, diagnostics).pop()
            }
        });
        loaded.as_ref()
    }
}

/// The dialects that are compiled together, and then the built-in ones.
#[derive(Clone, Copy)]
pub(crate) struct Catalog<'a> {
    pub own: &'a [Dialect],
    pub built_in: &'a [BuiltIn],
}

impl<'a> Catalog<'a> {
    pub fn is_own(&self, name: &str) -> bool {
        self.own.iter().any(|dialect| *dialect.name == name)
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        let own = self.own.iter().map(|dialect| dialect.name.as_str());
        own.chain(self.built_in.iter().map(|dialect| dialect.name.as_str()))
    }

    pub fn dialect(&self, name: &Text, diagnostics: &mut Diagnostics) -> Option<&'a Dialect> {
        if let Some(own) = self.own.iter().find(|dialect| dialect.name == *name) {
            return Some(own);
        }
        let Some(built_in) = self.built_in.iter().find(|dialect| dialect.name == **name) else {
            (diagnostics.error(name.span, format!("no dialect is named `{name}`")))
                .suggest(name, self.names())
                .help("a dialect must be in the same folder of dialects, or be a feature of `opspec` that is on");
            return None;
        };
        let model = built_in.model();
        if model.is_none() {
            diagnostics
                .error(name.span, format!("the specs of the built-in `{name}` cannot be read"));
        }
        model
    }
}
