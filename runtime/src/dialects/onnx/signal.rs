//! Kernels of the Fourier transforms, their windows and their filters.

use super::*;
use crate::{
    Outputs, Result, Tensor,
    kernels::nn::{fourier, signal},
};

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

fn cosine_window(weights: &[f64], periodic: bool, outputs: &Outputs) -> Result<Vec<Tensor>> {
    Ok(vec![signal::cosine_window(weights, periodic, outputs.dtype(0)?, outputs.shape(0)?)?])
}

impl HannWindowKernel for HannWindow {
    fn compute(
        &self,
        _: HannWindowInputs<&Tensor>,
        _: HannWindowLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        cosine_window(&[0.5, -0.5], self.periodic(), outputs)
    }
}

impl HammingWindowKernel for HammingWindow {
    fn compute(
        &self,
        _: HammingWindowInputs<&Tensor>,
        lets: HammingWindowLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        cosine_window(&lets.weights, self.periodic(), outputs)
    }
}

impl BlackmanWindowKernel for BlackmanWindow {
    fn compute(
        &self,
        _: BlackmanWindowInputs<&Tensor>,
        _: BlackmanWindowLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        cosine_window(&[0.42, -0.5, 0.08], self.periodic(), outputs)
    }
}

impl MelWeightMatrixKernel for MelWeightMatrix {
    fn compute(
        &self,
        _: MelWeightMatrixInputs<&Tensor>,
        lets: MelWeightMatrixLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let bins_per_hertz = (lets.length as f64 + 1.0) / lets.rate as f64;
        let (dtype, shape) = (outputs.dtype(0)?, outputs.shape(0)?);
        Ok(vec![signal::mel_filters([lets.low, lets.high], bins_per_hertz, dtype, shape)?])
    }
}
