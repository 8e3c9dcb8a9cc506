use std::{fs, path::Path};

use opspec::{
    __private::{Request, answer, check_example},
    Registry, Result, dialects,
};
use serde_json::Value as Json;
use tempfile::TempDir;

/// A folder with the dialect `my`, of the ops in one file.
fn folder(shared: &str, specs: &str) -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    let header = format!("dialect: my\nsummary: A test.\n{shared}");
    fs::write(dir.path().join("dialect.yaml"), header).unwrap();
    fs::write(dir.path().join("ops.yaml"), specs).unwrap();
    dir
}

/// The built-in ops and those of a [`folder`].
pub fn try_load(shared: &str, specs: &str) -> Result<Registry> {
    opspec_loader::load(folder(shared, specs).path(), &dialects::registry())
}

/// Runs each example of the specs in a folder, with its variations.
pub fn check_examples_in(dir: &Path) {
    let compilation = opspec_loader::compile(dir, &Registry::new());
    let loaded = opspec_loader::dialects(&compilation, &Registry::new())
        .unwrap_or_else(|error| panic!("{error}"));
    for (op, def) in compilation.dialects[0].model.ops.iter().zip(loaded[0].ops()) {
        assert!(!op.examples.is_empty(), "{}", op.name);
        op.examples
            .iter()
            .for_each(|example| check_example(def, &op.name, &example.to_json().to_string()));
    }
}

pub fn check_examples(specs: &str) {
    check_examples_in(folder("", specs).path());
}

pub fn load(specs: &str) -> Registry {
    try_load("", specs).unwrap_or_else(|error| panic!("{error}"))
}

/// What `opspec eval --batch` answers.
pub fn evaluate(registry: &Registry, request: Json) -> Json {
    answer(Request::find(registry, &request).and_then(|request| request.evaluate()))
}
