//! The commands on ONNX models.

mod cost;
pub(crate) mod fold;
pub(crate) mod infer;
pub(crate) mod lower;
pub(crate) mod rewrite;
mod rule_sets;
pub(crate) mod run;

use std::{
    borrow::Cow,
    cmp::Reverse,
    collections::BTreeMap,
    io::{self, Write},
    path::PathBuf,
};

use opspec::{DialectDef, Dim, Registry, TensorType, onnx::ImportOptions};

use crate::Failure;

/// The arguments that say how to read a model.
#[derive(clap::Args)]
struct ModelArgs {
    /// The .onnx file
    model: PathBuf,
    /// Fix or name the dims of an input, as in 'x=f32[1,3,h,w]'; `?` keeps what the model has
    #[arg(long = "input", value_name = "NAME=TYPE", value_parser = named_type)]
    inputs: Vec<(String, TensorType)>,
    /// Make an op that has no spec an error
    #[arg(long)]
    strict: bool,
}

impl ModelArgs {
    fn options(&self) -> ImportOptions {
        let options = ImportOptions::new().strict(self.strict);
        self.inputs.iter().fold(options, |options, (name, ty)| options.input(name, ty.clone()))
    }
}

fn named_type(text: &str) -> Result<(String, TensorType), String> {
    // Both a name and a type may hold `=`, but a type has none before its bracket.
    let head = &text[..text.rfind('[').unwrap_or(text.len())];
    let (name, _) = head.rsplit_once('=').ok_or("expected NAME=TYPE, such as x=f32[1,3]")?;
    let ty = text[name.len() + 1..].parse().map_err(|error: opspec::Error| error.to_string())?;
    Ok((name.to_owned(), ty))
}

fn warn<'a>(warnings: impl IntoIterator<Item = &'a str>) {
    for warning in warnings {
        // A closed stderr is no reason to withhold the result.
        _ = writeln!(io::stderr(), "warning: {warning}");
    }
}

/// Makes Ctrl-C and `kill` remove the files that are half written, before they end the process.
fn clean_up_on_signals() -> io::Result<()> {
    #[cfg(unix)]
    {
        use signal_hook::{consts, iterator::Signals, low_level::emulate_default_handler};
        let mut signals = Signals::new([consts::SIGINT, consts::SIGTERM])?;
        std::thread::Builder::new().spawn(move || {
            if let Some(signal) = signals.forever().next() {
                opspec::onnx::abandon_writes();
                _ = emulate_default_handler(signal);
            }
        })?;
    }
    Ok(())
}

/// A name from a file, without the characters that would steer a terminal.
fn printable(name: &str) -> Cow<'_, str> {
    if name.contains(char::is_control) {
        name.escape_debug().to_string().into()
    } else {
        name.into()
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn tally(
    verb: &str,
    noun: &str,
    counts: &BTreeMap<String, usize>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut ops: Vec<_> = counts.iter().collect();
    ops.sort_by_key(|&(_, count)| Reverse(count));
    let ops: Vec<_> = ops.iter().map(|(op, count)| format!("{count} {}", printable(op))).collect();
    let colon = if ops.is_empty() { "" } else { ": " };
    writeln!(out, "{verb} {}{colon}{}", counted(counts.values().sum(), noun), ops.join(", "))
}

fn dialect_named(name: &str, registry: &Registry) -> Result<&'static DialectDef, Failure> {
    registry.dialects().find(|dialect| dialect.name() == name).ok_or_else(|| {
        let names: Vec<_> = registry.dialects().map(|dialect| dialect.name()).collect();
        Failure::message(format!("no dialect is named {name:?}; there are {}", names.join(", ")))
    })
}

/// Whether only the bounds of a dim are known.
fn is_range(dim: Dim) -> bool {
    dim.as_static().is_none() && dim == Dim::range(dim.bounds().0, dim.bounds().1)
}
