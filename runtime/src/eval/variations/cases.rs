//! An op's examples and their variations as tensors to run on, each with what the spec gives.

use std::{fmt, ops::ControlFlow};

use serde_json::Value as Json;

use super::{DEFAULT_ROUNDS, MAX_OUTPUT, answer, describe, retypings, rounds, vary};
use crate::{
    AnyOp, DType, OpDef, Operands, Tensor, Value,
    eval::{Request, compare::difference, tensor},
};

/// Beyond this, sums cancel and overflow in ways that depend on their order.
const MAX_COMPARED: f64 = 1e6;

/// Valid arguments for an op.
pub(crate) struct Case {
    request: Request,
    pub inputs: Operands<Tensor>,
    /// That of the first input or, if there is none, output.
    pub dtype: DType,
    /// Where these are no constants, any elements will do.
    expected: Vec<Value>,
}

/// Visits each example that has all its elements, and then its variations in each element type.
pub(crate) fn for_each_case(
    def: &'static OpDef,
    examples: &[&str],
    visit: &mut dyn FnMut(&Case) -> ControlFlow<()>,
) -> ControlFlow<()> {
    for example in examples.iter().filter_map(|text| serde_json::from_str::<Json>(text).ok()) {
        let Ok(request) = Request::new(def, &example) else { continue };
        if let Some(case) = Case::new(request.clone()) {
            visit(&case.expecting(&example["expect"]))?;
        }
        for round in 0..rounds().unwrap_or(DEFAULT_ROUNDS) {
            let (varied, _) = vary(&request, round);
            let mut all = retypings(&varied);
            all.retain(|retyped| retyped.inputs != varied.inputs);
            all.into_iter().chain([varied]).filter_map(Case::new).try_for_each(|c| visit(&c))?;
        }
    }
    ControlFlow::Continue(())
}

impl Case {
    fn new(request: Request) -> Option<Self> {
        let inputs =
            request.inputs.try_map(|value| value.tensor().ok().flatten().cloned().ok_or(()));
        let (inputs, mut expected) = (inputs.ok()?, answer(&request).ok()??.into_outputs());
        if expected.iter().any(|output| output.static_len() > Some(MAX_OUTPUT)) {
            return None;
        }
        let first = inputs.members().first().map(Tensor::dtype);
        let dtype = first.or_else(|| expected.first()?.ty().dtype())?;
        if !request.op.version_def().is_deterministic() || inputs.members().iter().any(is_huge) {
            expected = expected.iter().map(|output| output.ty().clone().into()).collect();
        }
        Some(Self { request, inputs, dtype, expected })
    }

    /// Takes the elements that an example lists, in place of those that the kernel gave.
    fn expecting(mut self, listed: &Json) -> Self {
        for (output, json) in self.expected.iter_mut().zip(listed.as_array().into_iter().flatten())
        {
            let read = tensor::read("expect", json, output.ty().dtype().as_slice());
            if let Some(value) = read.ok().filter(Value::is_constant) {
                *output = value;
            }
        }
        self
    }

    pub fn op(&self) -> &AnyOp {
        &self.request.op
    }

    /// How `outputs`, which have the inferred types, are wrong.
    pub fn difference(&self, outputs: &[Tensor]) -> Option<String> {
        outputs.iter().zip(&self.expected).enumerate().find_map(|(index, (output, expected))| {
            let found = difference(output, expected.tensor().ok()??)?;
            Some(format!("differs in output {index}: {found}"))
        })
    }
}

fn is_huge(tensor: &Tensor) -> bool {
    let is_huge = |x: &f64| x.is_finite() && x.abs() > MAX_COMPARED;
    let wide = tensor.dtype().is_float().then(|| tensor.cast(DType::F64).ok()).flatten();
    wide.is_some_and(|wide| wide.as_slice().is_ok_and(|all| all.iter().any(is_huge)))
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&describe(&self.request))
    }
}
