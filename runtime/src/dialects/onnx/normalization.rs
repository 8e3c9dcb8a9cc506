//! Tuned kernels of the normalizations.

use super::*;
use crate::{
    Error, Outputs, Result, Tensor,
    kernels::nn::norm::{self, LayerNorm},
};

impl BatchNormalizationKernel for BatchNormalization {
    fn compute(
        &self,
        inputs: BatchNormalizationInputs<&Tensor>,
        lets: BatchNormalizationLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let BatchNormalizationInputs { x, scale, b, .. } = inputs;
        let running = inputs.input_mean.or(inputs.mean).zip(inputs.input_var.or(inputs.var));
        let Some((mean, variance)) = running.filter(|_| !lets.training && self.spatial()) else {
            return Err(Error::unsupported("only inference by channel is tuned"));
        };
        Ok(vec![norm::batch_norm(x, [scale, b, mean, variance], self.epsilon())?])
    }
}

impl InstanceNormalizationKernel for InstanceNormalization {
    fn compute(
        &self,
        inputs: InstanceNormalizationInputs<&Tensor>,
        lets: InstanceNormalizationLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let InstanceNormalizationInputs { input, scale, b } = inputs;
        Ok(vec![norm::group_norm(input, [scale, b], lets.c as usize, self.epsilon())?])
    }
}

impl GroupNormalizationKernel for GroupNormalization {
    fn compute(
        &self,
        inputs: GroupNormalizationInputs<&Tensor>,
        _: GroupNormalizationLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let GroupNormalizationInputs { x, scale, bias } = inputs;
        Ok(vec![norm::group_norm(x, [scale, bias], self.num_groups() as usize, self.epsilon())?])
    }
}

impl LayerNormalizationKernel for LayerNormalization {
    fn compute(
        &self,
        inputs: LayerNormalizationInputs<&Tensor>,
        lets: LayerNormalizationLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let (LayerNormalizationInputs { x, scale, b: bias }, axis) = (inputs, lets.first as usize);
        let norm = LayerNorm { scale, bias, axis, epsilon: self.epsilon(), centered: true };
        match outputs.len() {
            1 => Ok(vec![norm.apply(x)?]),
            _ => Err(Error::unsupported("the statistics are not tuned")),
        }
    }
}

impl RmsNormalizationKernel for RmsNormalization {
    fn compute(
        &self,
        inputs: RmsNormalizationInputs<&Tensor>,
        lets: RmsNormalizationLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let (scale, axis) = (inputs.scale, lets.first as usize);
        let norm = LayerNorm { scale, bias: None, axis, epsilon: self.epsilon(), centered: false };
        Ok(vec![norm.apply(inputs.x)?])
    }
}
