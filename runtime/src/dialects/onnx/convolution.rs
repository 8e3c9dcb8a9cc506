//! Tuned kernels of the convolutions.

use super::*;
use crate::{
    Outputs, Result, Tensor,
    kernels::nn::{conv, elements, quantized, window::Window},
};

/// The window of an op that draws on the template `sliding_window`.
macro_rules! window {
    ($lets:ident) => {
        Window::new([
            &$lets.spatial,
            &$lets.sizes,
            &$lets.kernel,
            &$lets.steps,
            &$lets.gaps,
            &$lets.before,
        ])
    };
}
pub(super) use window;

impl ConvKernel for Conv {
    fn compute(
        &self,
        inputs: ConvInputs<&Tensor>,
        lets: ConvLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let (ConvInputs { x, w, b }, groups) = (inputs, self.group() as usize);
        Ok(vec![conv::conv(x, w, b, groups, &window!(lets), outputs.shape(0)?)?])
    }
}

impl ConvTransposeKernel for ConvTranspose {
    fn compute(
        &self,
        inputs: ConvTransposeInputs<&Tensor>,
        lets: ConvTransposeLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let (ConvTransposeInputs { x, w, b }, groups) = (inputs, self.group() as usize);
        let ConvTransposeLets { sizes, spatial, kernel, steps, gaps, before, .. } = lets;
        let window = Window::new([&sizes, &spatial, &kernel, &steps, &gaps, &before]);
        Ok(vec![conv::conv_transpose(x, w, b, groups, &window, outputs.shape(0)?)?])
    }
}

impl ConvIntegerKernel for ConvInteger {
    fn compute(
        &self,
        inputs: ConvIntegerInputs<&Tensor>,
        lets: ConvIntegerLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let (x, w) = ((inputs.x, inputs.x_zero_point), (inputs.w, inputs.w_zero_point));
        let (groups, shape) = (self.group() as usize, outputs.shape(0)?);
        Ok(vec![quantized::conv_integer(x, w, None, groups, &window!(lets), shape)?])
    }
}

impl QLinearConvKernel for QLinearConv {
    fn compute(
        &self,
        inputs: QLinearConvInputs<&Tensor>,
        lets: QLinearConvLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let (x, w) = ((inputs.x, Some(inputs.x_zero_point)), (inputs.w, Some(inputs.w_zero_point)));
        let (groups, shape) = (self.group() as usize, outputs.shape(0)?);
        let sums = quantized::conv_integer(x, w, inputs.b, groups, &window!(lets), shape)?;
        let (from, to) = (elements::<f32>(inputs.x_scale)?[0], elements::<f32>(inputs.y_scale)?[0]);
        let factors: Vec<_> =
            elements::<f32>(inputs.w_scale)?.iter().map(|w| from * w / to).collect();
        Ok(vec![quantized::requantize(&sums, &factors, inputs.y_zero_point)?])
    }
}
