//! Checking specs, and using them. Those that pass must give Rust that parses, and must load and
//! answer their examples and variations of those, rightly or not.
//!
//! As in the compiler's fixtures, a line `#: FILE` starts another file. An input that starts
//! with `# onnx` sees what the ONNX ops share, which is slow to check.

#![no_main]

use std::{path::Path, thread};

use opspec::{__private::Request, Registry, dialects};
use opspec_compiler::{Compilation, load::SpecFile};

fn files(input: &[u8]) -> Vec<SpecFile> {
    let mut files = vec![("op.yaml", Vec::new())];
    for line in input.split_inclusive(|&byte| byte == b'\n') {
        match line {
            b"#: common.yaml\n" => files.push(("common.yaml", Vec::new())),
            _ => files.last_mut().unwrap().1.extend(line),
        }
    }
    let dialect: &[u8] = match input.starts_with(b"# onnx") {
        true => include_bytes!("../../op-specs/onnx/dialect.yaml"),
        false => b"dialect: fuzz\nsummary: Fuzzed.\n",
    };
    files.push(("dialect.yaml", dialect.into()));
    files.into_iter().map(|(name, bytes)| SpecFile::new(name, bytes)).collect()
}

/// Enough to try each element type, and some changed arguments.
const ROUNDS: u64 = 3;

fn evaluate(compilation: &Compilation, known: &Registry) {
    let loaded = opspec_loader::dialects(compilation, known).unwrap();
    for (op, def) in compilation.dialects[0].model.ops.iter().zip(loaded[0].ops()) {
        for example in op.examples.iter().flat_map(|each| Request::new(def, &each.to_json())) {
            // The example itself may ask for a huge output, which no variation does.
            _ = example.op.infer(example.inputs.each_ref());
            example.variations(ROUNDS).iter().for_each(|variation| _ = variation.evaluate());
        }
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let files = files(input);
    let check = move || {
        let known = dialects::registry();
        let compilation =
            Compilation::of_files_with(Path::new(""), files, &opspec_loader::specs_of(&known));
        let report = compilation.report();
        match compilation.rust() {
            Some(code) => {
                syn::parse_file(&code).unwrap();
                evaluate(&compilation, &known);
            }
            None => assert!(report.starts_with("error")),
        }
    };
    // A new thread, as in the macro, so that the positions of tokens do not pile up.
    thread::Builder::new().stack_size(64 << 20).spawn(check).unwrap().join().unwrap();
});
