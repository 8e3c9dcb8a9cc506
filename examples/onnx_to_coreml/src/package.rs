//! The folder that holds a model and its weights.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use prost::Message;
use serde_json::json;

use crate::{
    program::{self, Converted},
    weights::Weights,
};

const AUTHOR: &str = "com.apple.CoreML";
// These need only differ within one package, and fixed ones make the output repeatable.
const MODEL_ID: &str = "6f707370-6563-4000-8000-000000000001";
const WEIGHTS_ID: &str = "6f707370-6563-4000-8000-000000000002";

/// Fails unless a new package may have this path.
pub fn check_path(path: &Path) -> Result<()> {
    let is_package = path.extension().is_some_and(|extension| extension == "mlpackage");
    ensure!(is_package, "{} must end in .mlpackage", path.display());
    ensure!(path.symlink_metadata().is_err(), "{} exists; remove it first", path.display());
    Ok(())
}

/// Writes the package in a folder beside its place, and moves it there once it is whole.
pub fn write(converted: &Converted, path: &Path) -> Result<()> {
    let written = || -> Result<()> {
        let beside = tempfile::tempdir_in(path.with_file_name("."))?;
        let draft = beside.path().join("draft");
        fill(converted, &draft)?;
        Ok(fs::rename(draft, path)?)
    };
    written().with_context(|| format!("cannot write {}", path.display()))
}

fn fill(converted: &Converted, package: &Path) -> Result<()> {
    let folder = package.join("Data").join(AUTHOR);
    let mut weights = Weights::create(&folder)?;
    let model = program::model(converted, &mut weights)?;
    weights.finish()?;
    fs::write(folder.join("model.mlmodel"), model.encode_to_vec())?;

    let item = |name: &str, description: &str| {
        let path = format!("{AUTHOR}/{name}");
        json!({"author": AUTHOR, "description": description, "name": name, "path": path})
    };
    let manifest = json!({
        "fileFormatVersion": "1.0.0",
        "itemInfoEntries": {
            MODEL_ID: item("model.mlmodel", "CoreML Model Specification"),
            WEIGHTS_ID: item("weights", "CoreML Model Weights"),
        },
        "rootModelIdentifier": MODEL_ID,
    });
    Ok(fs::write(package.join("Manifest.json"), format!("{manifest:#}\n"))?)
}
