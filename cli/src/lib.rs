//! The `opspec` command as a function. Give it a registry with your own ops, and `eval`, `infer`,
//! `fold` and `run` know them too:
//!
//! ```no_run
//! mod my_ops {
//!     opspec::dialect!("examples/custom_domain/op-specs");
//! }
//!
//! fn main() -> opspec::Result<std::process::ExitCode> {
//!     Ok(opspec_cli::main(opspec::dialects::registry().merge(my_ops::registry())?))
//! }
//! ```

mod check;
mod diff;
mod doc;
mod editor;
mod eval;
mod expand;
mod failure;
mod list;
mod model;
mod new;
mod publish;
mod show;
mod specs;
mod test;

use std::{
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use clap::{Parser, Subcommand};
use failure::{Failure, Outcome};
use opspec::Registry;
use specs::WithSpecs;

/// Define tensor ops in YAML: check and document specs, and infer, fold and run ONNX models.
#[derive(Parser)]
#[command(name = "opspec", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Create a dialect, or add an op to one
    #[command(subcommand)]
    New(new::Args),
    /// Check specs, as the macro does
    Check(check::Args),
    /// Run the examples of specs and variations of them, with no build
    Test(WithSpecs<test::Args>),
    /// Say what changed between two folders of specs, and whether it can break a user
    Diff(WithSpecs<diff::Args>),
    /// Write the reference of specs, as a site, Markdown or JSON
    Doc(doc::Args),
    /// Print the Rust that specs become
    Expand(expand::Args),
    /// Print the JSON Schema of spec files, for editors
    Schema,
    /// List the ops that this command knows
    List(WithSpecs<list::Args>),
    /// Print the reference page of an op
    Show(WithSpecs<show::Args>),
    /// Infer one op, and run it when its values are given
    Eval(WithSpecs<eval::Args>),
    /// Infer the type of every tensor of an ONNX model
    Infer(WithSpecs<model::infer::Args>),
    /// Fold the constants of an ONNX model, and drop its dead nodes
    Fold(WithSpecs<model::fold::Args>),
    /// Rewrite an ONNX model with only the ops of one dialect
    Lower(WithSpecs<model::lower::Args>),
    /// Simplify an ONNX model, fuse its ops, or apply your own rewrites
    Rewrite(WithSpecs<model::rewrite::Args>),
    /// Run an ONNX model
    Run(WithSpecs<model::run::Args>),
    /// Serve an editor, by the Language Server Protocol on stdin and stdout
    Lsp {
        /// Changes nothing; some editors add it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

impl Command {
    /// Whether it is over in milliseconds, of which another thread would take a good part, and
    /// fits the main thread's stack.
    fn is_light(&self) -> bool {
        cfg!(all(unix, not(debug_assertions)))
            && matches!(self, Self::Infer(args) if !args.loads_specs())
    }

    fn run(self, registry: &Registry, out: &mut dyn Write) -> Outcome {
        match self {
            Self::New(args) => args.run(out),
            Self::Check(args) => args.run(out),
            Self::Test(args) => args.run(registry, |args, ops| args.run(ops, out)),
            Self::Diff(args) => args.run(registry, |args, ops| args.run(ops, out)),
            Self::Doc(args) => args.run(out),
            Self::Show(args) => args.run(registry, show::Args::run),
            Self::Expand(args) => args.run(out),
            Self::Schema => Ok(out.write_all(editor::schema().as_bytes())?),
            Self::Lsp { .. } => editor::serve(registry, out),
            Self::Completions { shell } => editor::completions(shell, out),
            Self::List(args) => args.run(registry, |args, ops| args.run(ops, out)),
            Self::Eval(args) => args.run(registry, |args, ops| args.run(ops, out)),
            Self::Infer(args) => args.run(registry, |args, ops| args.run(ops, out)),
            Self::Fold(args) => args.run(registry, |args, ops| args.run(ops, out)),
            Self::Lower(args) => args.run(registry, |args, ops| args.run(ops, out)),
            Self::Rewrite(args) => args.run(registry, |args, ops| args.run(ops, out)),
            Self::Run(args) => args.run(registry, |args, ops| args.run(ops, out)),
        }
    }
}

/// Runs the command that the process's arguments name, with the ops of `registry`.
///
/// The status is 0 on success, 1 if the input is at fault and 2 for wrong usage.
pub fn main(registry: Registry) -> ExitCode {
    let command = Cli::parse().command;
    let is_light = command.is_light();
    let work = move || {
        let mut out = BufWriter::new(io::stdout().lock());
        let outcome = command.run(&registry, &mut out);
        outcome.and(out.flush().map_err(Failure::from))
    };
    let outcome = match is_light {
        true => work(),
        false => opspec_compiler::with_large_stack(work).map_err(Failure::message).flatten(),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
