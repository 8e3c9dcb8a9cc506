//! The `opspec` command, with the built-in dialects.

fn main() -> std::process::ExitCode {
    opspec_cli::main(opspec::dialects::registry())
}
