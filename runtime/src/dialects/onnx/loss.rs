//! The kernel that the losses share.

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
