//! `opspec rewrite`

use std::{io::Write, path::PathBuf};

use opspec::{Registry, onnx::Model};

use super::{ModelArgs, clean_up_on_signals, counted, rule_sets, warn};
use crate::{Failure, Outcome};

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
        let sets = self.sets.iter().map(|name| {
            rule_sets::find(name, registry)?.ok_or_else(|| Failure::message(format!(
                "no set is named {name:?}; `simplify` and `fuse` are built in, and --specs DIR adds others"
            )))
        });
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
