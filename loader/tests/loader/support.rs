use std::fs;

use opspec::{
    __private::{Request, answer},
    Registry, Result, dialects,
};
use serde_json::Value as Json;

/// The built-in ops and the dialect `my`, of the ops in one file.
pub fn try_load(shared: &str, specs: &str) -> Result<Registry> {
    let dir = tempfile::tempdir().unwrap();
    let header = format!("dialect: my\nsummary: A test.\n{shared}");
    fs::write(dir.path().join("dialect.yaml"), header).unwrap();
    fs::write(dir.path().join("ops.yaml"), specs).unwrap();
    opspec_loader::load(dir.path(), &dialects::registry())
}

pub fn load(specs: &str) -> Registry {
    try_load("", specs).unwrap_or_else(|error| panic!("{error}"))
}

/// What `opspec eval --batch` answers.
pub fn evaluate(registry: &Registry, request: Json) -> Json {
    answer(Request::find(registry, &request).and_then(|request| request.evaluate()))
}
