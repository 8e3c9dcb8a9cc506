//! The `opspec` command, with the ops of the ONNX domain `com.example` added.

mod com_example {
    opspec::dialect!("./op-specs");
}

fn main() -> opspec::Result<std::process::ExitCode> {
    let registry = opspec::dialects::registry().merge(com_example::registry())?;
    Ok(opspec_cli::main(registry))
}
