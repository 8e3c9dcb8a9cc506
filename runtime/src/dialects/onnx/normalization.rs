//! Kernels of the normalizations, and of Dropout.

use super::*;
use crate::{
    Error, Outputs, Result, Tensor,
    kernels::{
        index::{self, Random},
        nn::norm::{self, LayerNorm},
    },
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
        let (mean, variance) =
            running.ok_or_else(|| Error::invalid("the statistics are missing"))?;
        // Each place that has parameters of its own is a channel.
        let rows =
            if self.spatial() { x.clone() } else { x.reshape(&[x.shape()[0], scale.len()])? };
        let normalized = |mean, variance| {
            norm::batch_norm(&rows, [scale, b, mean, variance], self.epsilon())?.reshape(x.shape())
        };
        if !lets.training {
            return Ok(vec![normalized(mean, variance)?]);
        }
        let [batch_mean, batch_variance] = norm::channel_moments(&rows)?;
        Ok(vec![
            normalized(&batch_mean, &batch_variance)?,
            norm::moving_average(mean, &batch_mean, self.momentum())?,
            norm::moving_average(variance, &batch_variance, self.momentum())?,
            batch_mean.cast(x.dtype())?.reshape(scale.shape())?,
            batch_variance.cast(x.dtype())?.reshape(scale.shape())?,
        ])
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
        let mut results = vec![norm.apply(x)?];
        if outputs.len() > 1 {
            results.extend(norm.statistics(x, outputs.dtype(1)?, outputs.shape(1)?)?);
        }
        Ok(results)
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

impl LpNormalizationKernel for LpNormalization {
    fn compute(
        &self,
        inputs: LpNormalizationInputs<&Tensor>,
        lets: LpNormalizationLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![norm::lp_norm(inputs.input, lets.at as usize, self.p() == 2)?])
    }
}

impl MeanVarianceNormalizationKernel for MeanVarianceNormalization {
    fn compute(
        &self,
        inputs: MeanVarianceNormalizationInputs<&Tensor>,
        lets: MeanVarianceNormalizationLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let axes: Vec<_> = lets.reduced.iter().map(|&axis| axis as usize).collect();
        Ok(vec![norm::mean_variance_norm(inputs.x, &axes, self.epsilon())?])
    }
}

impl LrnKernel for Lrn {
    fn compute(&self, inputs: LrnInputs<&Tensor>, _: LrnLets, _: &Outputs) -> Result<Vec<Tensor>> {
        let parameters = [self.alpha(), self.beta(), self.bias()];
        Ok(vec![norm::local_response_norm(inputs.x, self.size() as usize, parameters)?])
    }
}

impl DropoutKernel for Dropout {
    fn compute(
        &self,
        inputs: DropoutInputs<&Tensor>,
        lets: DropoutLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let data = inputs.data;
        let [output, kept] = if lets.training {
            Random::new(self.seed().map(|seed| seed as f64)).dropout(data, lets.chance)?
        } else if outputs.len() > 1 {
            [data.clone(), index::filled(&Tensor::scalar(true), data.shape())?]
        } else {
            return Ok(vec![data.clone()]);
        };
        let mask_type = outputs.dtype(outputs.len() - 1)?;
        Ok(vec![output, kept.cast(mask_type)?])
    }
}
