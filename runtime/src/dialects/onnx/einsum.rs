//! The shape logic of Einsum.

use super::*;
use crate::{Result, TensorType, Value, kernels::einsum::Equation};

impl EinsumInfer for Einsum {
    fn infer_outputs(&self, inputs: EinsumInputs<&Value>) -> Result<Vec<Value>> {
        let shapes: Vec<_> = inputs.inputs.iter().map(|input| input.ty().shape()).collect();
        let shape = Equation::parse(self.equation(), shapes.len())?.shape(&shapes)?;
        let dtype = inputs.inputs.iter().find_map(|input| input.ty().dtype());
        Ok(vec![TensorType::new(dtype, shape).into()])
    }
}
