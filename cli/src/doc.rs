//! `opspec doc`

use std::{io::Write, path::PathBuf};

use opspec_compiler::{
    load::names,
    reference::{self, Volume},
};

use crate::{Failure, Outcome, check, publish::Folder};

/// How many stale files `--check` names.
const LISTED: usize = 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A dialect, or a folder of them
    #[arg(default_value = "op-specs")]
    dir: PathBuf,
    /// The folder to write to; files in it that this command did not write are left alone
    #[arg(short, long)]
    out: PathBuf,
    /// What to write
    #[arg(long, value_enum, default_value_t = Format::Html)]
    format: Format,
    /// The name of the site, or the heading of the Markdown index
    #[arg(long, default_value = "Op reference")]
    title: String,
    /// Where the Rust on the pages finds the ops; `{dialect}` stands for the dialect's name
    ///
    /// By default a built-in dialect is in `opspec::dialects`, and another in a crate of its name.
    #[arg(long, value_name = "PATH")]
    rust_module: Option<String>,
    /// Write nothing, and fail if the folder is not up to date
    #[arg(long)]
    check: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A site that opens from disk
    Html,
    /// Pages for a repository or for mdBook
    Markdown,
    /// One file for other tools
    Json,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Outcome {
        let compilation = check::compile(&self.dir)?;
        let dialects = compilation.dialects.iter();
        let dialects =
            dialects.map(|dialect| Volume { dialect, module: self.module(&dialect.model.name) });
        let dialects: Vec<_> = dialects.collect();
        let (files, format, entry) = match self.format {
            Format::Html => (reference::html(&dialects, &self.title), "html", "index.html"),
            Format::Markdown => {
                (Ok(reference::markdown(&dialects, &self.title)), "markdown", "index.md")
            }
            Format::Json => (reference::json(&dialects), "json", "reference.json"),
        };
        let files = files.map_err(Failure::message)?;
        let folder = Folder::open(&self.out, &format!(".opspec-{format}"))?;
        let changes = folder.changes(&files)?;
        let entry = self.out.join(entry);
        if changes.is_empty() {
            return Ok(writeln!(out, "{} is up to date.", entry.display())?);
        }
        if self.check {
            let mut lines: Vec<_> = changes.iter().take(LISTED).map(ToString::to_string).collect();
            if changes.len() > LISTED {
                lines.push(format!("and {} more", changes.len() - LISTED));
            }
            let (dir, lines) = (self.out.display(), lines.join("\n  "));
            return Err(Failure::message(format!(
                "{dir} is stale; run this command without `--check`\n  {lines}"
            )));
        }
        folder.apply(&files, &changes)?;
        let ops: usize = dialects.iter().map(|volume| volume.dialect.model.ops.len()).sum();
        let plural = if ops == 1 { "" } else { "s" };
        Ok(writeln!(out, "Wrote {} for {ops} op{plural}.", entry.display())?)
    }

    fn module(&self, dialect: &str) -> String {
        let is_built_in = || opspec::dialects::registry().dialects().any(|d| d.name() == dialect);
        let name = names::field(dialect);
        match &self.rust_module {
            Some(path) => path.replace("{dialect}", &name),
            None if is_built_in() => format!("opspec::dialects::{name}"),
            None => name,
        }
    }
}
