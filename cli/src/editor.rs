//! `opspec lsp`, `schema` and `completions`: what editors and shells need to know.

use std::io::{self, BufReader, Write};

use clap::CommandFactory;
use clap_complete::Shell;
use opspec::Registry;

use crate::{Cli, Failure, Outcome};

pub(crate) fn serve(registry: &Registry, out: &mut dyn Write) -> Outcome {
    let input = BufReader::new(io::stdin());
    match opspec_compiler::editor::serve(input, out, &opspec_loader::specs_of(registry)) {
        Ok(true) => Ok(()),
        Ok(false) => Err(Failure::message("the editor left without asking for a shutdown")),
        Err(cause) => Err(Failure::message(format!("cannot talk to the editor: {cause}"))),
    }
}

pub(crate) fn schema() -> String {
    format!("{:#}\n", opspec_compiler::schema::json_schema())
}

pub(crate) fn completions(shell: Shell, out: &mut dyn Write) -> Outcome {
    // The generator panics if a write fails, as one to a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "opspec", &mut script);
    Ok(out.write_all(&script)?)
}
