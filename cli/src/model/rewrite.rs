//! `opspec rewrite`

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use opspec::{DialectDef, Registry, onnx::Model};
use opspec_compiler::{Compilation, load::SpecFile};

use super::{ModelArgs, clean_up_on_signals, counted, warn};
use crate::{Failure, Outcome};

/// The sets that come with the command, each as its `dialect.yaml` and its rules. They are loaded
/// only when they are asked for.
const BUILT_IN: [(&str, &str, &str); 2] = [
    (
        "fuse",
        include_str!("../../rule-sets/fuse/dialect.yaml"),
        include_str!("../../rule-sets/fuse/rules.yaml"),
    ),
    (
        "simplify",
        include_str!("../../rule-sets/simplify/dialect.yaml"),
        include_str!("../../rule-sets/simplify/rules.yaml"),
    ),
];

#[derive(clap::Args)]
#[command(after_help = "Examples:
  opspec rewrite model.onnx --set simplify --set fuse -o smaller.onnx
  opspec rewrite model.onnx --specs my-rules --set mine -o changed.onnx")]
pub(crate) struct Args {
    #[command(flatten)]
    source: ModelArgs,
    /// A set of rules: `simplify`, `fuse` or a dialect of rewrites; several apply in order
    #[arg(long = "set", value_name = "NAME", required = true)]
    sets: Vec<String>,
    /// The file to write, which may be the model's own
    #[arg(short, long, value_name = "OUT.onnx")]
    out: PathBuf,
}

impl Args {
    pub fn run(self, registry: &Registry, out: &mut dyn Write) -> Outcome {
        let sets = self.sets.iter().map(|name| set_named(name, registry));
        let sets = sets.collect::<Result<Vec<_>, _>>()?;
        let (mut model, mut lines) = (Model::open(&self.source.model)?, Vec::new());
        for set in sets {
            let apply = if set.name() == "simplify" { Model::simplify } else { Model::rewrite };
            let rewritten = apply(&model, &[set], registry, &self.source.options())?;
            warn(rewritten.warnings());
            let counts = rewritten.counts().iter();
            lines
                .extend(counts.map(|(rule, &count)| format!("{rule}: {}", counted(count, "time"))));
            if rewritten.counts().is_empty() {
                lines.push(format!("{}: no rule applies", set.name()));
            }
            if rewritten.merged() > 0 {
                lines.push(format!("merged {}", counted(rewritten.merged(), "duplicate node")));
            }
            model = rewritten.model().clone();
        }
        clean_up_on_signals()?;
        model.save(&self.out)?;
        Ok(lines.iter().try_for_each(|line| writeln!(out, "{line}"))?)
    }
}

fn set_named(name: &str, registry: &Registry) -> Result<&'static DialectDef, Failure> {
    if let Some(set) = registry.dialects().find(|dialect| dialect.name() == name) {
        return Ok(set);
    }
    let Some(&(_, header, rules)) = BUILT_IN.iter().find(|(set, ..)| *set == name) else {
        return Err(Failure::message(format!(
            "no set is named {name:?}; `simplify` and `fuse` are built in, and --specs DIR adds others"
        )));
    };
    let dir = Path::new(name);
    let files = [("dialect.yaml", header), ("rules.yaml", rules)];
    let files = files.map(|(file, text)| SpecFile::new(dir.join(file), text));
    let compilation =
        Compilation::of_files_with(dir, files.into(), &opspec_loader::specs_of(registry));
    Ok(opspec_loader::dialects(&compilation, registry)?[0])
}
