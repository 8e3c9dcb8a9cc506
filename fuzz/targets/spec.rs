//! The spec loader and the rule checker. Specs that pass must give Rust that parses.
//!
//! As in the compiler's fixtures, a line `#: FILE` starts another file. An input that starts
//! with `# onnx` sees what the ONNX ops share, which is slow to check.

#![no_main]

use std::{path::Path, thread};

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

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let files = files(input);
    let check = move || {
        let compilation = Compilation::of_files(Path::new(""), files);
        let report = compilation.report();
        match compilation.rust() {
            Some(code) => _ = syn::parse_file(&code).unwrap(),
            None => assert!(report.starts_with("error")),
        }
    };
    // A new thread, as in the macro, so that the positions of tokens do not pile up.
    thread::Builder::new().stack_size(64 << 20).spawn(check).unwrap().join().unwrap();
});
