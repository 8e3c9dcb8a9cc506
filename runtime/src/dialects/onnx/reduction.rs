//! Tuned kernels of the ops that combine, order or normalize the elements along axes.

use super::*;
use crate::kernels::math::{self, Extreme, Reduction};
use crate::{Outputs, Result, Tensor};

macro_rules! reductions {
    ($($op:ident: $kernel:ident, $inputs:ident, $lets:ident, $how:ident;)*) => {$(
        impl $kernel for $op {
            fn compute(&self, inputs: $inputs<&Tensor>, lets: $lets, outputs: &Outputs) -> Result<Vec<Tensor>> {
                let axes: Vec<_> = lets.along.iter().map(|&axis| axis as usize).collect();
                let reduced = math::reduce(inputs.data, &axes, Reduction::$how)?;
                Ok(vec![reduced.reshape(outputs.shape(0)?)?])
            }
        }
    )*};
}

reductions! {
    ReduceSum: ReduceSumKernel, ReduceSumInputs, ReduceSumLets, Sum;
    ReduceMin: ReduceMinKernel, ReduceMinInputs, ReduceMinLets, Min;
    ReduceMax: ReduceMaxKernel, ReduceMaxInputs, ReduceMaxLets, Max;
    ReduceMean: ReduceMeanKernel, ReduceMeanInputs, ReduceMeanLets, Mean;
}

impl TopKKernel for TopK {
    fn compute(
        &self,
        inputs: TopKInputs<&Tensor>,
        lets: TopKLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let extreme = if self.largest() { Extreme::Greatest } else { Extreme::Least };
        Ok(math::top_k(inputs.x, lets.at as usize, extreme, outputs.shape(0)?)?.into())
    }
}

impl SoftmaxKernel for Softmax {
    fn compute(
        &self,
        inputs: SoftmaxInputs<&Tensor>,
        lets: SoftmaxLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![math::softmax(inputs.input, lets.first as usize..=lets.last as usize)?])
    }
}

impl LogSoftmaxKernel for LogSoftmax {
    fn compute(
        &self,
        inputs: LogSoftmaxInputs<&Tensor>,
        lets: LogSoftmaxLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![math::log_softmax(inputs.input, lets.first as usize..=lets.last as usize)?])
    }
}
