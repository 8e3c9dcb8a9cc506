//! `opspec new`

mod dialect;
mod op;

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use opspec_compiler::{Compilation, load::SpecFile};

use crate::{Failure, Outcome};

/// The name of the JSON Schema beside `dialect.yaml`.
const SCHEMA: &str = "schema.json";

#[derive(clap::Subcommand)]
pub(crate) enum Args {
    /// Create an empty dialect; with --path or --git, also a crate that compiles it
    Dialect(dialect::Args),
    /// Add a spec to a dialect
    Op(op::Args),
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Outcome {
        match self {
            Self::Dialect(args) => args.run(out),
            Self::Op(args) => args.run(out),
        }
    }
}

fn is_dialect(dir: &Path) -> bool {
    ["dialect.yaml", "dialect.yml"].iter().any(|header| dir.join(header).is_file())
}

/// The comment that tells a YAML editor where the schema is.
fn modeline() -> String {
    format!("# yaml-language-server: $schema={SCHEMA}\n")
}

/// Refuses to write specs that `opspec check` would reject, in its words.
fn verify(dir: &Path, files: Vec<SpecFile>) -> Outcome {
    let built_in = opspec_loader::specs_of(&opspec::dialects::registry());
    let compilation = Compilation::of_files_with(dir, files, &built_in);
    if !compilation.has_errors() {
        return Ok(());
    }
    let report = compilation.report();
    Err(Failure::message(format!("nothing was written, because of this:\n\n{}", report.trim_end())))
}

/// Writes all of the files, or none. It never replaces one.
fn create(files: &[(PathBuf, String)]) -> Outcome {
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Failure::message(format!("{} already exists", path.display())));
    }
    let mut created = Vec::new();
    for (path, text) in files {
        let mut write = || -> io::Result<()> {
            path.parent().map(fs::create_dir_all).transpose()?;
            let mut file = File::create_new(path)?;
            created.push(path);
            file.write_all(text.as_bytes())
        };
        if let Err(cause) = write() {
            created.iter().for_each(|path| _ = fs::remove_file(path));
            return Err(Failure::message(format!("cannot write {}: {cause}", path.display())));
        }
    }
    Ok(())
}
