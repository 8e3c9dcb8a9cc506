//! `opspec check`

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use opspec::{Registry, dialects};
use opspec_compiler::{Compilation, report::Format};

use crate::{Failure, Outcome};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A dialect, or a folder of them
    #[arg(default_value = "op-specs")]
    dir: PathBuf,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// How to print errors and warnings
    #[arg(long, value_enum, default_value_t = Style::Text)]
    format: Style,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Style {
    /// On stderr, as rustc does
    Text,
    /// On stdout, as one array
    Json,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Outcome {
        let compilation = compile_quietly(&self.dir);
        let Compilation { sources, diagnostics, dialects, .. } = &compilation;
        let written = match self.format {
            Style::Json => out.write_all(diagnostics.render(sources, Format::Json).as_bytes()),
            Style::Text => {
                report(&compilation);
                Ok(())
            }
        };
        // The verdict stands even if nobody reads the messages.
        if diagnostics.has_errors() {
            return Err(Failure::Reported);
        } else if self.deny_warnings && diagnostics.has_warnings() {
            return Err(Failure::message("there are warnings, and `--deny-warnings` is set"));
        }
        written?;
        if self.format == Style::Text {
            for dialect in dialects.iter().map(|dialect| &dialect.model) {
                let examples = dialect.ops.iter().map(|op| op.examples.len()).sum();
                let (ops, examples) = (count(dialect.ops.len(), "op"), count(examples, "example"));
                writeln!(out, "{}: {ops}, {examples}", dialect.name)?;
            }
            writeln!(out, "No errors. `opspec test` runs the examples.")?;
        }
        Ok(())
    }
}

/// The specs in `dir`, if they have no errors.
pub(crate) fn compile(dir: &Path) -> Result<Compilation, Failure> {
    let compilation = compile_quietly(dir);
    report(&compilation);
    if compilation.has_errors() { Err(Failure::Reported) } else { Ok(compilation) }
}

/// As [`compile`], for specs that may call the ops of `known`. Warnings are for `opspec check`.
pub(crate) fn sound(dir: &Path, known: &Registry) -> Result<Compilation, Failure> {
    without_errors(opspec_loader::compile(dir, known))
}

pub(crate) fn without_errors(compilation: Compilation) -> Result<Compilation, Failure> {
    if compilation.has_errors() {
        report(&compilation);
        return Err(Failure::Reported);
    }
    Ok(compilation)
}

/// The specs in `dir`, whose bodies may call the built-in ops.
pub(crate) fn compile_quietly(dir: &Path) -> Compilation {
    opspec_loader::compile(dir, &dialects::registry())
}

pub(crate) fn report(compilation: &Compilation) {
    let text = compilation.diagnostics.render(&compilation.sources, Format::Colored);
    // If stderr is closed, the status is all that can be said.
    _ = anstream::stderr().write_all(text.as_bytes());
}

pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
