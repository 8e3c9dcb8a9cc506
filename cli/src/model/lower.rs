//! `opspec lower`

use std::{io::Write, path::PathBuf};

use opspec::{Registry, onnx::Model};

use super::{ModelArgs, clean_up_on_signals, dialect_named, tally, warn};
use crate::Outcome;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  opspec lower optimized.onnx --to onnx -o portable.onnx")]
pub(crate) struct Args {
    #[command(flatten)]
    source: ModelArgs,
    /// The dialect whose ops are to be the only ones in the model
    #[arg(long, value_name = "DIALECT")]
    to: String,
    /// The file to write, which may be the model's own
    #[arg(short, long, value_name = "OUT.onnx")]
    out: PathBuf,
}

impl Args {
    pub fn run(self, registry: &Registry, out: &mut dyn Write) -> Outcome {
        let dialect = dialect_named(&self.to, registry)?;
        let model = Model::open(&self.source.model)?;
        let lowered = model.lower(dialect.name(), registry, &self.source.options())?;
        warn(lowered.warnings());
        clean_up_on_signals()?;
        lowered.model().save(&self.out)?;
        Ok(tally("lowered", "node", lowered.counts(), out)?)
    }
}
