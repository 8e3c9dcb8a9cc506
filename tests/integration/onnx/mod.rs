//! ONNX files.

mod branches;
mod external;
mod fold;
mod growth;
mod import;
mod loops;
mod nested;
mod order;
mod sequences;
mod tensors;
mod wire;
mod write;

use opspec::{
    Error, Result, Tensor, dialects,
    onnx::{ImportOptions, Model},
};
use wire::Message;

fn load(model: &Message) -> Model {
    Model::from_bytes(model.0.clone()).unwrap()
}

/// Each tensor, as `name: type`.
fn types_with(model: &Model, options: &ImportOptions) -> Result<Vec<String>> {
    let imported = model.import_with(&dialects::registry(), options)?;
    Ok(imported.tensors().map(|(name, ty)| format!("{name}: {ty}")).collect())
}

fn types(model: &Model) -> Vec<String> {
    types_with(model, &ImportOptions::new()).unwrap()
}

fn run(model: &Model, inputs: &[Tensor]) -> Result<Vec<Tensor>> {
    model.import(&dialects::registry())?.graph().run(inputs)
}

fn vector(values: &[f32]) -> Tensor {
    Tensor::vector(values.to_vec())
}

#[track_caller]
fn assert_says<T>(result: Result<T, Error>, part: &str) {
    let message = result.err().unwrap_or_else(|| panic!("no error; expected {part:?}")).to_string();
    assert!(message.contains(part), "{message:?} does not contain {part:?}");
}

#[track_caller]
fn assert_refused(model: &Message, part: &str) {
    let model = Model::from_bytes(model.0.clone());
    assert_says(model.and_then(|model| types_with(&model, &ImportOptions::new())), part);
}
