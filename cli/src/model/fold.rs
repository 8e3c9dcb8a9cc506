//! `opspec fold`

use std::{io::Write, path::PathBuf};

use opspec::{Registry, onnx::Model};

use super::{ModelArgs, clean_up_on_signals, counted, tally, warn};
use crate::Outcome;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  opspec fold model.onnx -o folded.onnx
  opspec fold model.onnx --input 'input_ids=i64[1,128]' -o fixed.onnx")]
pub(crate) struct Args {
    #[command(flatten)]
    source: ModelArgs,
    /// The file to write, which may be the model's own
    #[arg(short, long, value_name = "OUT.onnx")]
    out: PathBuf,
    /// Fold quantized weights too, and let the file grow by more than a tenth
    #[arg(long)]
    all: bool,
}

impl Args {
    pub fn run(self, registry: &Registry, out: &mut dyn Write) -> Outcome {
        let fold = if self.all { Model::fold_all } else { Model::fold };
        let folded = fold(&Model::open(&self.source.model)?, registry, &self.source.options())?;
        warn(folded.warnings());
        clean_up_on_signals()?;
        folded.model().save(&self.out)?;
        tally("folded", "node", folded.folded(), out)?;
        tally("removed", "dead node", folded.dead(), out)?;
        writeln!(out, "removed {}", counted(folded.unused_initializers(), "unused initializer"))?;
        if folded.inlined_branches() > 0 {
            let choices = counted(folded.inlined_branches(), "If node");
            writeln!(out, "inlined the live branch of {choices}")?;
        }
        if folded.too_large() > 0 {
            writeln!(
                out,
                "kept {} whose outputs are too large to store",
                counted(folded.too_large(), "constant node")
            )?;
        }
        Ok(())
    }
}
