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

/// Kernels for the ops that draw on the template `cosine_window`.
macro_rules! cosine_windows {
    ($($op:ident: $kernel:ident, $inputs:ident, $lets:ident;)*) => {$(
        impl $kernel for $op {
            fn compute(&self, _: $inputs<&Tensor>, lets: $lets, outputs: &Outputs) -> Result<Vec<Tensor>> {
                let (dtype, shape) = (outputs.dtype(0)?, outputs.shape(0)?);
                Ok(vec![signal::cosine_window(&lets.weights, self.periodic(), dtype, shape)?])
            }
        }
    )*};
}

cosine_windows! {
    HannWindow: HannWindowKernel, HannWindowInputs, HannWindowLets;
    HammingWindow: HammingWindowKernel, HammingWindowInputs, HammingWindowLets;
    BlackmanWindow: BlackmanWindowKernel, BlackmanWindowInputs, BlackmanWindowLets;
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
