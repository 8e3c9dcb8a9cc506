//! `opspec new op`

use std::{io::Write, path::PathBuf};

use opspec_compiler::load::{self, SpecFile, names};
use serde_json::json;

use super::{SCHEMA, create, modeline, verify};
use crate::{Failure, Outcome};

const BODY: &str = r#"summary: Say in one line what the op does.
types:
  T: floats
inputs:
  x:
    type: T[..dims]
    doc: Say what the input is.
outputs:
  y:
    type: T[..dims]
    doc: Say what the output is.
examples:
  - given: {x: "f32[n,3]"}
    expect: ["f32[n,3]"]
"#;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The name of the op, such as pixel_unshuffle
    name: String,
    /// The folder that holds dialect.yaml
    #[arg(long, default_value = "op-specs")]
    dir: PathBuf,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Outcome {
        let Self { name, dir } = self;
        if !super::is_dialect(&dir) {
            return Err(Failure::message(format!(
                "there is no dialect.yaml in {}; name the dialect's folder with `--dir`",
                dir.display()
            )));
        }
        let stem = match names::snake(&name) {
            stem if ["", "dialect", "common"].contains(&stem.as_str()) => stem + "_op",
            stem => stem,
        };
        let path = dir.join(stem + ".yaml");
        let modeline = if dir.join(SCHEMA).exists() { modeline() } else { String::new() };
        let spec = format!("{modeline}op: {}\n{BODY}", scalar(&name));

        let new = SpecFile::new(&path, spec.as_str());
        let header = SpecFile::new(dir.join("dialect.yaml"), "{dialect: new, summary: New.}");
        verify(&dir, vec![header, new.clone()])?;
        // Errors that the dialect has already are no reason to refuse.
        if !path.exists() && !crate::check::compile_quietly(&dir).has_errors() {
            let mut files = load::read(&dir).map_err(|(_, cause)| cause)?;
            files.push(new);
            verify(&dir, files)?;
        }
        create(&[(path.clone(), spec)])?;
        Ok(writeln!(out, "Created {}.", path.display())?)
    }
}

/// `text` as a YAML string, in quotes only if it needs them.
pub(super) fn scalar(text: &str) -> String {
    let is_plain = text.starts_with(char::is_alphabetic)
        && text.chars().all(|c| c.is_alphanumeric() || c == '_')
        && !["null", "true", "false"].contains(&text.to_lowercase().as_str());
    if is_plain { text.to_owned() } else { json!(text).to_string() }
}
