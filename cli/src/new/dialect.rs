//! `opspec new dialect`

use std::{
    io::Write,
    path::{self, Path, PathBuf},
};

use opspec_compiler::load::{SpecFile, names};
use serde_json::json;

use super::{SCHEMA, create, modeline, verify};
use crate::{Failure, Outcome, editor};

const BUILD_SCRIPT: &str = r#"//! Has cargo notice new spec files. It sees edits without this.

fn main() {
    println!("cargo::rerun-if-changed=op-specs");
}
"#;

/// Names that a crate which depends on `opspec` cannot have.
const TAKEN: [&str; 6] = ["opspec", "std", "core", "alloc", "proc_macro", "test"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder to put op-specs in, which also names the dialect and any crate
    dir: PathBuf,
    /// Add a crate that depends on the opspec checkout in this folder
    #[arg(long, group = "source", value_name = "DIR")]
    path: Option<PathBuf>,
    /// Add a crate that depends on the opspec repository at this URL
    #[arg(long, group = "source", value_name = "URL")]
    git: Option<String>,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Outcome {
        let folder = path::absolute(&self.dir)?;
        let name = names::snake(&folder.file_name().unwrap_or_default().to_string_lossy());
        let (specs, shown) = (self.dir.join("op-specs"), self.dir.display());
        let mut files = match self.source()? {
            Some(source) => self.crate_files(&name, &source)?,
            None => Vec::new(),
        };
        if !files.is_empty() && super::is_dialect(&specs) {
            create(&files)?;
            return Ok(writeln!(out, "Created a crate for the specs in {shown}.")?);
        }
        let header = specs.join("dialect.yaml");
        let dialect = format!(
            "{}dialect: {}\nsummary: The ops of {name}.\n",
            modeline(),
            super::op::scalar(&name)
        );
        verify(&specs, vec![SpecFile::new(&header, dialect.as_str())])?;
        files.extend([(header, dialect), (specs.join(SCHEMA), editor::schema())]);
        create(&files)?;
        writeln!(out, "Created the dialect `{name}` in {shown}.")?;
        Ok(writeln!(out, "There, `opspec new op NAME` adds an op, and `opspec test` tests it.")?)
    }

    fn crate_files(&self, name: &str, source: &str) -> Result<Vec<(PathBuf, String)>, Failure> {
        if TAKEN.contains(&name) {
            return Err(Failure::message(format!("a crate cannot be named `{name}`")));
        }
        let manifest = format!(
            "[package]\nname = \"{}\"\nversion = \"0.1.0\"\nedition = \"2024\"\n\n\
             [dependencies]\nopspec = {{ {source}, default-features = false }}\n",
            name.replace('_', "-"),
        );
        let library = format!("//! The `{name}` dialect.\n\nopspec::dialect!(\"op-specs\");\n");
        Ok(vec![
            (self.dir.join("Cargo.toml"), manifest),
            (self.dir.join("build.rs"), BUILD_SCRIPT.to_owned()),
            (self.dir.join("src/lib.rs"), library),
        ])
    }

    /// Where `Cargo.toml` finds opspec, if there is to be a crate. A JSON string is also a TOML string.
    fn source(&self) -> Result<Option<String>, Failure> {
        match &self.path {
            Some(path) => Ok(Some(format!("path = {}", json!(checkout(path)?)))),
            None => Ok(self.git.as_ref().map(|url| format!("git = {}", json!(url)))),
        }
    }
}

fn checkout(path: &Path) -> Result<String, Failure> {
    let manifest = std::fs::read_to_string(path.join("Cargo.toml")).unwrap_or_default();
    if !manifest.lines().any(|line| line.trim() == "name = \"opspec\"") {
        let message = format!("{} is not the top folder of an opspec checkout", path.display());
        return Err(Failure::message(message));
    }
    let path = path.canonicalize()?.into_os_string().into_string();
    path.map_err(|path| Failure::message(format!("{} is not valid UTF-8", path.display())))
}
