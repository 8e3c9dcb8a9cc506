//! `--specs`

use std::path::PathBuf;

use opspec::Registry;

use crate::{Outcome, check};

// The arguments of a command that works on ops.
#[derive(clap::Args)]
pub(crate) struct WithSpecs<T: clap::Args> {
    #[command(flatten)]
    args: T,
    /// Add the ops of a dialect, or of a folder of them; one replaces a dialect of the same name, and may use those given before it
    #[arg(long, value_name = "DIR")]
    specs: Vec<PathBuf>,
}

impl<T: clap::Args> WithSpecs<T> {
    pub fn loads_specs(&self) -> bool {
        !self.specs.is_empty()
    }

    pub fn run(self, known: &Registry, command: impl FnOnce(T, &Registry) -> Outcome) -> Outcome {
        let mut loaded = None;
        for dir in &self.specs {
            let known = loaded.as_ref().unwrap_or(known);
            let compilation = check::sound(dir, known)?;
            let dialects = opspec_loader::dialects(&compilation, known)?;
            loaded = Some(opspec_loader::with_dialects(known, &dialects));
        }
        command(self.args, loaded.as_ref().unwrap_or(known))
    }
}
