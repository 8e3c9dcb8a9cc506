//! `opspec expand`

use std::{io::Write, path::PathBuf};

use crate::{Failure, Outcome, check};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A dialect, or a folder of them
    #[arg(default_value = "op-specs")]
    dir: PathBuf,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Outcome {
        let code = check::compile(&self.dir)?.formatted_rust().map_err(Failure::message)?;
        Ok(out.write_all(code.as_bytes())?)
    }
}
