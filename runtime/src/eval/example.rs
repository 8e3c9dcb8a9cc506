//! Holding what an op gives against what an example of its spec expects.

use serde_json::Value as Json;

use super::{Request, compare::first_far, tensor, written::flow};
use crate::{Inference, OpVersion, Result, Value, op::Kernel};

/// The Rust that an example would run, and that a loaded op does not have.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Missing {
    Nothing,
    Kernel,
    Inference,
}

impl Request {
    /// Whether there are elements for a kernel in Rust that the loaded op does not have.
    pub fn wants_missing_kernel(&self) -> bool {
        let groups = || self.op.signature().inputs().iter().zip(self.inputs.groups());
        let mut read = groups().filter(|(def, _)| !def.shape_only).flat_map(|(_, group)| group);
        // Elements are carried from the inputs that have them, and may be missing from others.
        let is_carried =
            groups().any(|(def, group)| def.moved && group.iter().any(Value::has_contents));
        (is_carried || read.all(Value::has_contents))
            && lacks_rust(self.op.version_def(), &mut Vec::new())
    }
}

fn lacks_rust(version: &'static OpVersion, seen: &mut Vec<*const OpVersion>) -> bool {
    if seen.contains(&std::ptr::from_ref(version)) {
        return false;
    }
    seen.push(version);
    let Kernel::Body(cases) = version.kernel else {
        return matches!(version.kernel, Kernel::NotCompiled);
    };
    cases.iter().flat_map(|case| case.steps).any(|step| {
        let callee = step.dialect.ops().iter().find(|op| op.name() == step.op);
        let version = callee.and_then(|op| op.version(Some(step.version)).ok());
        version.is_some_and(|version| lacks_rust(version, seen))
    })
}

/// Says how the result contradicts the example, or else whether it confirms all of it.
pub(super) fn check(
    result: Result<Inference>,
    example: &Json,
    missing: Missing,
) -> Result<bool, String> {
    let outputs = result.map(Inference::into_outputs);
    let expected = example["expect"].as_array().map_or(&[][..], Vec::as_slice);
    let beside = |title: &str, got: &str| {
        let expected = match example["error"].as_str() {
            Some(part) => format!("an error with {part:?}"),
            None => flow(&example["expect"]),
        };
        Err(side_by_side(title, &expected, got))
    };
    let all =
        |outputs: &[Value]| format!("[{}]", Vec::from_iter(outputs.iter().map(show)).join(", "));
    match (outputs, example["error"].as_str()) {
        (Err(error), Some(part)) if error.to_string().contains(part) => Ok(true),
        (Err(error), Some(_)) => beside("it gives another error", &error.to_string()),
        (Err(error), None) => beside("it gives an error", &error.to_string()),
        (Ok(_), _) if missing == Missing::Inference => Ok(false),
        (Ok(_), Some(_)) if missing == Missing::Kernel => Ok(false),
        (Ok(outputs), Some(_)) => beside("it gives no error", &all(&outputs)),
        (Ok(outputs), None) if outputs.len() != expected.len() => {
            beside("the number of outputs differs", &all(&outputs))
        }
        (Ok(outputs), None) => {
            let mut pairs = outputs.iter().zip(expected).enumerate();
            pairs.try_fold(true, |so_far, (index, (output, json))| {
                Ok(check_output(index, output, json, missing)? && so_far)
            })
        }
    }
}

fn check_output(
    index: usize,
    output: &Value,
    json: &Json,
    missing: Missing,
) -> Result<bool, String> {
    let wanted = tensor::read("expect", json, output.ty().dtype().as_slice());
    let wanted = wanted.map_err(|error| error.to_string())?;
    let Some(how) = difference(output, &wanted).map_err(|error| error.to_string())? else {
        return Ok(true);
    };
    if missing == Missing::Kernel && !output.is_constant() && output.ty().admits(wanted.ty()) {
        return Ok(false);
    }
    Err(side_by_side(&format!("output {index} differs{how}"), &show(&wanted), &show(output)))
}

fn side_by_side(title: &str, expected: &str, got: &str) -> String {
    format!("{title}\n  expected: {expected}\n       got: {}", got.replace('\n', "\n          "))
}

/// As an example would have it, unless only some of the elements are known.
fn show(value: &Value) -> String {
    match tensor::write(value) {
        Ok(json) if value.is_constant() || !value.has_contents() => flow(&json),
        _ => value.to_string(),
    }
}

/// How the types differ, or the elements if the example gives them.
fn difference(output: &Value, wanted: &Value) -> Result<Option<String>> {
    if output.ty() != wanted.ty() {
        return Ok(Some(" in its type".into()));
    }
    for (index, member) in wanted.held_members().unwrap_or_default().iter().enumerate() {
        let got = output.member(index).unwrap_or_else(|| output.any_member());
        if let Some(how) = difference(&got, member)? {
            return Ok(Some(format!(" in member {index},{how}")));
        }
    }
    let differs = match (output.tensor()?, wanted.tensor()?) {
        (Some(got), Some(wanted)) if got.dtype().is_float() => {
            return Ok(first_far(got, wanted)?.map(|at| format!(" at element {at}")));
        }
        (None, Some(_)) => return Ok(Some(": its elements are not computed".into())),
        (got, Some(wanted)) => got != Some(wanted),
        (_, None) => wanted.elements().is_some_and(|all| output.elements() != Some(all)),
    };
    Ok(differs.then(|| " in its elements".into()))
}
