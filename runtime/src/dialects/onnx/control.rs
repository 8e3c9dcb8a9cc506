//! Control flow.

use super::{If, IfInfer, IfInputs, IfKernel, IfLets};
use crate::{Error, ErrorKind, Outputs, Result, Shape, Subgraph, Tensor, TensorType, Value};

impl If {
    fn branch(&self, cond: &Tensor) -> Result<&dyn Subgraph> {
        Ok(if cond.as_slice::<bool>()? == [true] { self.then_branch() } else { self.else_branch() })
    }

    fn infer_branch(&self, branch: &dyn Subgraph) -> Result<Vec<Value>> {
        let outputs = branch.infer(&[])?;
        match self.output_count() {
            Some(wanted) if wanted != outputs.len() => {
                let message =
                    format!("a branch gives {} outputs, and the node has {wanted}", outputs.len());
                Err(Error::new(ErrorKind::Signature, message))
            }
            _ => Ok(outputs),
        }
    }
}

impl IfInfer for If {
    fn infer_outputs(&self, inputs: IfInputs<&Value>) -> Result<Vec<Value>> {
        if let Some(cond) = inputs.cond.tensor()? {
            return self.infer_branch(self.branch(cond)?);
        }
        match (self.infer_branch(self.then_branch()), self.infer_branch(self.else_branch())) {
            (Ok(a), Ok(b)) => a.iter().zip(&b).map(|(a, b)| either(a, b)).collect(),
            (Ok(outputs), Err(error)) | (Err(error), Ok(outputs)) if rules_out_a_run(&error) => {
                Ok(outputs)
            }
            (Err(error), _) | (_, Err(error)) => Err(error),
        }
    }
}

/// Whether a branch fails for the shapes that it gets, and not for a fault of the model or of ours.
fn rules_out_a_run(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Type | ErrorKind::Constraint | ErrorKind::Invalid)
}

/// What is true of both values.
fn either(a: &Value, b: &Value) -> Result<Value> {
    if a == b {
        return Ok(a.clone());
    }
    let (a, b) = (a.ty(), b.ty());
    if a.dtype().zip(b.dtype()).is_some_and(|(a, b)| a != b) {
        let message = format!("the branches give different element types: {a} and {b}");
        return Err(Error::new(ErrorKind::Type, message));
    }
    let dims = a.shape().dims().zip(b.shape().dims()).filter(|(a, b)| a.len() == b.len());
    let shape = dims
        .map_or(Shape::unranked(), |(a, b)| Shape::new(a.iter().zip(b).map(|(a, &b)| a.join(b))));
    Ok(TensorType::new(a.dtype().or(b.dtype()), shape).into())
}

impl IfKernel for If {
    fn compute(&self, inputs: IfInputs<&Tensor>, _: IfLets, _: &Outputs) -> Result<Vec<Tensor>> {
        self.branch(inputs.cond)?.run(&[])
    }
}
