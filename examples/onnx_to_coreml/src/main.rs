//! Converts an ONNX model to a Core ML package. The rules in `cli/rule-sets/onnx_to_mil` know the
//! ops, and this crate knows the files.

mod names;
mod package;
mod program;
mod proto;
mod tensors;
mod weights;

use std::{env, path::Path, process::ExitCode};

use anyhow::{Context, Result, ensure};
use opspec::{
    dialects::{self, mil},
    onnx::{ImportOptions, Model},
};

use crate::program::Converted;

mod rules {
    opspec::dialect!("../../cli/rule-sets/onnx_to_mil");
}

const USAGE: &str = "\
Usage: onnx_to_coreml MODEL.onnx OUT.mlpackage [INPUT=TYPE]...

Each input with a dynamic axis needs a type, such as 'pixels=f32[1,3,224,224]'.";

fn main() -> ExitCode {
    let args = env::args_os().skip(1).map(|arg| arg.into_string());
    let args = args.collect::<Result<Vec<_>, _>>().unwrap_or_default();
    if args.iter().any(|arg| arg == "--help" || arg == "-h") {
        println!("{USAGE}");
        return ExitCode::SUCCESS;
    }
    let [model, out, types @ ..] = &args[..] else {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    };
    let out = Path::new(out);
    let done = package::check_path(out)
        .and_then(|()| convert(Path::new(model), types))
        .and_then(|converted| package::write(&converted, out));
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// The model in MIL's ops, for inputs of these types.
fn convert(path: &Path, types: &[String]) -> Result<Converted> {
    let mut options = ImportOptions::new();
    for given in types {
        let (name, ty) = given
            .rsplit_once('=')
            .with_context(|| format!("expected INPUT=TYPE, got {given:?}"))?;
        options = options.input(name, ty.parse().with_context(|| format!("input {name:?}"))?);
    }
    let (model, registry) = (Model::open(path)?, dialects::registry());
    let imported = model.import_with(&registry, &options)?;
    imported.warnings().for_each(|warning| eprintln!("warning: {warning}"));

    let source = imported.graph();
    for id in source.inputs() {
        let (name, ty) = (source.name(id).unwrap_or_default(), source.ty(id));
        ensure!(
            ty.shape().to_static().is_some(),
            "input {name:?} is {ty}; give it a type with fixed sizes, as in '{name}=TYPE'"
        );
    }
    let graph = imported.convert(&mil::DIALECT, &[&rules::DIALECT], &registry)?;
    let outputs = source.outputs().iter().map(|&id| source.name(id).unwrap_or_default().into());
    Ok(Converted { graph, output_names: outputs.collect() })
}
