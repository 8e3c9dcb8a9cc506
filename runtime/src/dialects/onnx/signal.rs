//! Tuned kernels of the Fourier transforms.

use super::*;
use crate::{Outputs, Result, Tensor, kernels::nn::fourier};

impl DftKernel for Dft {
    fn compute(
        &self,
        inputs: DftInputs<&Tensor>,
        lets: DftLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let (axis, length) = (lets.at as usize, lets.length as usize);
        Ok(vec![fourier::dft(inputs.input, axis, length, self.inverse(), outputs.shape(0)?)?])
    }
}

impl StftKernel for Stft {
    fn compute(
        &self,
        inputs: StftInputs<&Tensor>,
        lets: StftLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let (length, step) = (lets.length as usize, lets.step as usize);
        Ok(vec![fourier::stft(inputs.signal, inputs.window, length, step, outputs.shape(0)?)?])
    }
}
