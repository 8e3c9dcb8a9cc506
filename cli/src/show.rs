//! `opspec show`

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use opspec::{DialectDef, Registry};
use opspec_compiler::{Compilation, diagnostic::closest, load::SpecFile, reference};

use crate::{Failure, Outcome, check};

/// How many similar names an error suggests.
const SUGGESTED: usize = 6;
/// These repeat many of ONNX's names, and a bare `Conv` or `Attention` means ONNX's op.
const YIELDING: [&str; 3] = ["ai_onnx_ml.", "com_microsoft.", "mil."];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The op, such as `onnx.Conv`; without the dialect if that leaves no doubt
    op: String,
    /// A dialect, or a folder of them, to look in instead of the ops that this command knows
    dir: Option<PathBuf>,
    /// Show the definition in force at this version of the dialect, and not the latest
    #[arg(long, value_name = "N")]
    version: Option<u32>,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Outcome {
        let (compilation, name) = match &self.dir {
            Some(dir) => {
                let compilation = check::compile(dir)?;
                let names = compilation.dialects.iter().flat_map(|dialect| {
                    dialect.model.ops.iter().map(|op| format!("{}.{}", dialect.model.name, op.name))
                });
                let name = resolve(&self.op, names.collect())?;
                (compilation, name)
            }
            None => {
                let names = registry.ops().map(|op| op.full_name().to_owned());
                let name = resolve(&self.op, names.collect())?;
                let has_op =
                    |dialect: &&DialectDef| dialect.ops().iter().any(|op| op.full_name() == name);
                (embedded(registry.dialects().find(has_op), registry), name)
            }
        };
        let found = compilation.dialects.iter().map(|dialect| &dialect.model).find_map(|dialect| {
            let own = name.strip_prefix(dialect.name.as_str())?.strip_prefix('.')?;
            Some((dialect, dialect.ops.iter().find(|op| op.name.value == own)?))
        });
        let (dialect, op) = found.ok_or_else(|| {
            Failure::message(format!("cannot read the spec of {name}\n{}", compilation.report()))
        })?;
        if let Some(asked) = self.version.filter(|&asked| op.version(asked).is_none()) {
            let end = op.until.map_or("on".to_owned(), |until| format!("to {until}"));
            let since = op.versions[0].since;
            return Err(Failure::message(format!(
                "{name} exists from version {since} {end}, and {asked} is asked for"
            )));
        }
        // This stream drops the colors unless they are wanted.
        let text = reference::terminal(dialect, op, self.version);
        Ok(anstream::stdout().write_all(text.as_bytes())?)
    }
}

/// The specs that a dialect was generated from.
fn embedded(dialect: Option<&DialectDef>, registry: &Registry) -> Compilation {
    let files = dialect.into_iter().flat_map(|dialect| dialect.files);
    let files = files.map(|&(path, bytes)| SpecFile::new(path, bytes));
    Compilation::of_files_with(Path::new(""), files.collect(), &opspec_loader::specs_of(registry))
}

/// The one of the full `names` that `wanted` is, with or without its dialect and in any case.
fn resolve(wanted: &str, names: Vec<String>) -> Result<String, Failure> {
    let own = |name: &str| name.rsplit('.').next().unwrap_or_default().to_owned();
    let folded = |name: &str| name.replace('_', "").to_lowercase();
    let such = |test: &dyn Fn(&str) -> bool| -> Vec<_> {
        names.iter().map(String::as_str).filter(|name| test(name)).collect()
    };
    let exact = such(&|name| name == wanted);
    let mut close = such(&|name| [folded(name), folded(&own(name))].contains(&folded(wanted)));
    let yields = |name: &str| YIELDING.iter().any(|dialect| name.starts_with(dialect));
    close.sort_by_key(|name| yields(name));
    match (exact.as_slice(), close.as_slice()) {
        ([name], _) | (_, [name]) => Ok((*name).to_owned()),
        (_, [name, next, ..]) if name.starts_with("onnx.") && yields(next) => {
            Ok((*name).to_owned())
        }
        (_, []) => {
            let part = folded(&own(wanted));
            let mut similar = such(&|name| part.len() > 2 && folded(&own(name)).contains(&part));
            similar.truncate(SUGGESTED);
            if similar.is_empty() {
                let typo = closest(&own(wanted), names.iter().map(|name| own(name)));
                similar = such(&|name| Some(own(name)) == typo);
            }
            let hint = match similar.as_slice() {
                [] => String::new(),
                _ => format!("; did you mean {}?", similar.join(" or ")),
            };
            Err(Failure::message(format!("no op is named `{wanted}`{hint}")))
        }
        (_, several) => {
            Err(Failure::message(format!("`{wanted}` may be {}", several.join(" or "))))
        }
    }
}
