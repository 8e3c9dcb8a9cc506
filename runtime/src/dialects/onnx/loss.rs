//! Kernels of the losses.

use super::*;
use crate::{
    Outputs, Result, Tensor,
    kernels::nn::loss::{self, Reduction},
};

impl NegativeLogLikelihoodLossKernel for NegativeLogLikelihoodLoss {
    fn compute(
        &self,
        inputs: NegativeLogLikelihoodLossInputs<&Tensor>,
        _: NegativeLogLikelihoodLossLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let NegativeLogLikelihoodLossInputs { input, target, weight } = inputs;
        let reduction = match self.reduction() {
            NegativeLogLikelihoodLossReduction::None => Reduction::None,
            NegativeLogLikelihoodLossReduction::Sum => Reduction::Sum,
            NegativeLogLikelihoodLossReduction::Mean => Reduction::Mean,
        };
        let loss =
            loss::negative_log_likelihood(input, target, weight, self.ignore_index(), reduction)?;
        Ok(vec![loss.cast(input.dtype())?])
    }
}

impl SoftmaxCrossEntropyLossKernel for SoftmaxCrossEntropyLoss {
    fn compute(
        &self,
        inputs: SoftmaxCrossEntropyLossInputs<&Tensor>,
        _: SoftmaxCrossEntropyLossLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let SoftmaxCrossEntropyLossInputs { scores, labels, weights } = inputs;
        let reduction = match self.reduction() {
            SoftmaxCrossEntropyLossReduction::None => Reduction::None,
            SoftmaxCrossEntropyLossReduction::Sum => Reduction::Sum,
            SoftmaxCrossEntropyLossReduction::Mean => Reduction::Mean,
        };
        let logs = loss::log_probabilities(scores)?;
        let loss =
            loss::negative_log_likelihood(&logs, labels, weights, self.ignore_index(), reduction)?;
        Ok(vec![loss.cast(scores.dtype())?, logs.cast(scores.dtype())?])
    }
}
