//! Kernels of the matrix ops.

use super::*;
use crate::kernels::{
    einsum::Equation,
    math::{self, Affine},
};
use crate::{Outputs, Result, Tensor};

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
