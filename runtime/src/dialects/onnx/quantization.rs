//! Kernels of the ops that change how numbers are stored.

use super::*;
use crate::kernels::math::{self, Quantization};
use crate::{DType, Error, Outputs, Result, Tensor};

impl QuantizeLinearKernel for QuantizeLinear {
    fn compute(
        &self,
        inputs: QuantizeLinearInputs<&Tensor>,
        _: QuantizeLinearLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let quantization = Quantization {
            scale: inputs.y_scale,
            zero_point: inputs.y_zero_point,
            axis: self.axis(),
            has_blocks: self.block_size() > 0,
        };
        if self.precision().is_some_and(|precision| precision != DType::F32) {
            return Err(Error::unsupported("the precision is not f32"));
        }
        Ok(vec![quantization.quantize(inputs.x, outputs.dtype(0)?)?])
    }
}

impl DequantizeLinearKernel for DequantizeLinear {
    fn compute(
        &self,
        inputs: DequantizeLinearInputs<&Tensor>,
        _: DequantizeLinearLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let quantization = Quantization {
            scale: inputs.x_scale,
            zero_point: inputs.x_zero_point,
            axis: self.axis(),
            has_blocks: self.block_size() > 0,
        };
        Ok(vec![quantization.dequantize(inputs.x, outputs.dtype(0)?)?])
    }
}

impl MatMulIntegerKernel for MatMulInteger {
    fn compute(
        &self,
        inputs: MatMulIntegerInputs<&Tensor>,
        _: MatMulIntegerLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let (a, b) = ((inputs.a, inputs.a_zero_point), (inputs.b, inputs.b_zero_point));
        Ok(vec![math::integer_product(a, b, outputs.shape(0)?)?])
    }
}

impl BitCastKernel for BitCast {
    fn compute(
        &self,
        inputs: BitCastInputs<&Tensor>,
        _: BitCastLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let bits = Tensor::build_bytes(outputs.dtype(0)?, outputs.shape(0)?, |out| {
            out.copy_from_slice(inputs.input.as_bytes());
            Ok(())
        });
        Ok(vec![bits?])
    }
}
