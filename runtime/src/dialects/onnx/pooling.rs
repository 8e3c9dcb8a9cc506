//! Tuned kernels of the pools.

use super::{convolution::window, *};
use crate::{
    Error, Outputs, Result, Tensor,
    kernels::nn::{pool, window::Window},
};

impl MaxPoolKernel for MaxPool {
    fn compute(
        &self,
        inputs: MaxPoolInputs<&Tensor>,
        lets: MaxPoolLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        match outputs.len() {
            1 => Ok(vec![pool::max_pool(inputs.x, &window!(lets))?]),
            _ => Err(Error::unsupported("the indices are not tuned")),
        }
    }
}

impl AveragePoolKernel for AveragePool {
    fn compute(
        &self,
        inputs: AveragePoolInputs<&Tensor>,
        lets: AveragePoolLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![pool::average_pool(inputs.x, &window!(lets), self.count_include_pad())?])
    }
}
