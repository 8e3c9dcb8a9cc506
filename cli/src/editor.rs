//! `opspec schema` and `opspec completions`: what editors and shells need to know.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Cli, Outcome};

pub(crate) fn schema() -> String {
    format!("{:#}\n", opspec_compiler::schema::json_schema())
}

pub(crate) fn completions(shell: Shell, out: &mut dyn Write) -> Outcome {
    // The generator panics if a write fails, as one to a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "opspec", &mut script);
    Ok(out.write_all(&script)?)
}
