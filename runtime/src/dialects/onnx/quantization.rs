//! Kernels of the ops that change how numbers are stored.

use super::*;
use crate::kernels::math::{self, Packing, Quantization};
use crate::{Outputs, Result, Tensor};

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
            block: self.block_size() as usize,
        };
        let precision = self.precision().unwrap_or(inputs.y_scale.dtype());
        Ok(vec![quantization.quantize(inputs.x, precision, outputs.dtype(0)?, self.saturate())?])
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
            block: self.block_size() as usize,
        };
        Ok(vec![quantization.dequantize(inputs.x, outputs.dtype(0)?)?])
    }
}

impl DynamicQuantizeLinearKernel for DynamicQuantizeLinear {
    fn compute(
        &self,
        inputs: DynamicQuantizeLinearInputs<&Tensor>,
        _: DynamicQuantizeLinearLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(math::quantize_to_fit(inputs.x)?.into())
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

impl QLinearMatMulKernel for QLinearMatMul {
    fn compute(
        &self,
        inputs: QLinearMatMulInputs<&Tensor>,
        _: QLinearMatMulLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let a = [inputs.a, inputs.a_scale, inputs.a_zero_point];
        let b = [inputs.b, inputs.b_scale, inputs.b_zero_point];
        let y = [inputs.y_scale, inputs.y_zero_point];
        Ok(vec![math::quantized_product(a, b, y, outputs.shape(0)?)?])
    }
}

impl PackKernel for Pack {
    fn compute(
        &self,
        inputs: PackInputs<&Tensor>,
        lets: PackLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let packing = Packing {
            axis: lets.at as usize,
            radix: lets.base as u64,
            digits: lets.digits as usize,
            width: lets.width as u32,
        };
        Ok(vec![packing.pack(inputs.x, outputs.dtype(0)?, outputs.shape(0)?)?])
    }
}

impl UnpackKernel for Unpack {
    fn compute(
        &self,
        inputs: UnpackInputs<&Tensor>,
        lets: UnpackLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let packing = Packing {
            axis: lets.at as usize,
            radix: lets.base as u64,
            digits: lets.digits as usize,
            width: lets.width as u32,
        };
        Ok(vec![packing.unpack(inputs.x, outputs.shape(0)?)?])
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
