//! The test that is generated for each example of a spec.

use serde_json::Value as Json;

use super::{Request, tensor, variations};
use crate::{DType, Inference, OpDef, Result, Tensor, Value};

/// Panics unless the op gives what the example expects, and stands up to variations of it. `place`
/// says where the example is.
#[track_caller]
pub fn check_example(def: &'static OpDef, place: &str, example: &str) {
    if let Err(problem) = check(def, example) {
        panic!("{place} fails: {problem}");
    }
}

fn check(def: &'static OpDef, example: &str) -> Result<(), String> {
    let example: Json = serde_json::from_str(example).map_err(|error| error.to_string())?;
    let request = Request::new(def, &example);
    check_result(request.clone().and_then(|request| request.evaluate()), &example)?;
    request.map_or(Ok(()), variations::check)
}

fn check_result(result: Result<Inference>, example: &Json) -> Result<(), String> {
    match (result, example["error"].as_str()) {
        (Ok(inference), None) => {
            compare(inference.outputs(), example["expect"].as_array().map_or(&[], Vec::as_slice))
        }
        (Err(error), None) => Err(format!("it gives an error:\n{error}")),
        (Err(error), Some(part)) if error.to_string().contains(part) => Ok(()),
        (Err(error), Some(part)) => Err(format!("expected an error with {part:?}, got:\n{error}")),
        (Ok(inference), Some(part)) => {
            Err(format!("expected an error with {part:?}, got {:?}", inference.outputs()))
        }
    }
}

fn compare(outputs: &[Value], expected: &[Json]) -> Result<(), String> {
    if outputs.len() != expected.len() {
        return Err(format!("expected {} outputs, got {outputs:?}", expected.len()));
    }
    for (index, (output, json)) in outputs.iter().zip(expected).enumerate() {
        let compared =
            tensor::read("expect", json, output.ty().dtype().as_slice()).and_then(|wanted| {
                let shown = if output.is_constant() {
                    tensor::write(output)?.to_string()
                } else {
                    output.to_string()
                };
                Ok((agrees(output, &wanted)?, shown))
            });
        if let (false, shown) = compared.map_err(|error| error.to_string())? {
            return Err(format!("output {index} differs\n  expected: {json}\n       got: {shown}"));
        }
    }
    Ok(())
}

/// Whether the types are the same, and the elements too if the example gives them.
fn agrees(output: &Value, wanted: &Value) -> Result<bool> {
    Ok(output.ty() == wanted.ty()
        && match (output.tensor()?, wanted.tensor()?) {
            (Some(got), Some(wanted)) if got.dtype().is_float() => is_close(got, wanted)?,
            (got, Some(wanted)) => got == Some(wanted),
            (_, None) => {
                wanted.elements().is_none_or(|elements| output.elements() == Some(elements))
            }
        })
}

/// Examples are typed by hand, to about four digits.
fn is_close(got: &Tensor, wanted: &Tensor) -> Result<bool> {
    let tolerance = if matches!(got.dtype(), DType::F16 | DType::Bf16) { 1e-2 } else { 1e-4 };
    let (got, wanted) = (got.cast(DType::F64)?, wanted.cast(DType::F64)?);
    Ok(got.as_slice::<f64>()?.iter().zip(wanted.as_slice::<f64>()?).all(|(a, b)| {
        a == b
            || (a.is_nan() && b.is_nan())
            || (b.is_finite() && (a - b).abs() <= tolerance * b.abs().max(1.0))
    }))
}
