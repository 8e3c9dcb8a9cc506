//! Kernels of the matrix ops, and the shape logic of Einsum.

use super::*;
use crate::kernels::math::{self, Affine, Equation};
use crate::{Outputs, Result, Tensor, TensorType, Value};

impl MatMulKernel for MatMul {
    fn compute(
        &self,
        inputs: MatMulInputs<&Tensor>,
        _: MatMulLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![math::product(inputs.a, inputs.b, outputs.shape(0)?)?])
    }
}

impl GemmKernel for Gemm {
    fn compute(
        &self,
        inputs: GemmInputs<&Tensor>,
        _: GemmLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let transposed = [self.trans_a(), self.trans_b()];
        let affine = Affine { alpha: self.alpha(), beta: self.beta(), bias: inputs.c, transposed };
        Ok(vec![affine.run(inputs.a, inputs.b, outputs.shape(0)?)?])
    }
}

impl DetKernel for Det {
    fn compute(&self, inputs: DetInputs<&Tensor>, _: DetLets, _: &Outputs) -> Result<Vec<Tensor>> {
        Ok(vec![math::determinant(inputs.x)?])
    }
}

impl EinsumInfer for Einsum {
    fn infer_outputs(&self, inputs: EinsumInputs<&Value>) -> Result<Vec<Value>> {
        let shapes: Vec<_> = inputs.inputs.iter().map(|input| input.ty().shape()).collect();
        let shape = Equation::parse(self.equation(), shapes.len())?.shape(&shapes)?;
        let dtype = inputs.inputs.iter().find_map(|input| input.ty().dtype());
        Ok(vec![TensorType::new(dtype, shape).into()])
    }
}

impl EinsumKernel for Einsum {
    fn compute(
        &self,
        inputs: EinsumInputs<&Tensor>,
        _: EinsumLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let equation = Equation::parse(self.equation(), inputs.inputs.len())?;
        Ok(vec![equation.run(&inputs.inputs, outputs.shape(0)?)?])
    }
}
