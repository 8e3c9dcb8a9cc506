//! Compiling specs that are in memory.

use std::path::Path;

use opspec_compiler::{Compilation, load::SpecFile, model::Dialect, report::Format};

/// What the loader and the rule checker made of some files.
pub struct Checked(Compilation);

impl Checked {
    /// Checks `files`, with a `dialect.yaml` if they have none.
    pub fn new<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Self {
        let mut all: Vec<_> =
            files.iter().map(|(name, text)| SpecFile::new(name, text.as_ref())).collect();
        if files.iter().all(|(name, _)| *name != "dialect.yaml") {
            all.push(SpecFile::new("dialect.yaml", "dialect: test\nsummary: Ops for a test."));
        }
        Self(Compilation::of_files(Path::new(""), all))
    }

    pub fn render(&self, format: Format) -> String {
        self.0.diagnostics.render(&self.0.sources, format)
    }

    /// The one dialect, which must have no errors or warnings.
    pub fn dialect(mut self) -> Dialect {
        assert_eq!(self.render(Format::Plain), "");
        self.0.dialects.remove(0).model
    }
}
