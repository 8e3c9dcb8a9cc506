//! Kernels of the convolutions.

use super::*;
use crate::{
    Outputs, Result, Tensor,
    kernels::{
        approx,
        nn::{conv, deform, elements, quantized, window::Window},
    },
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

impl DeformConvKernel for DeformConv {
    fn compute(
        &self,
        inputs: DeformConvInputs<&Tensor>,
        lets: DeformConvLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let DeformConvInputs { x, w, offset, b, mask } = inputs;
        let deformation =
            deform::Deformation { offsets: offset, mask, groups: self.offset_group() as usize };
        let (groups, shape) = (self.group() as usize, outputs.shape(0)?);
        Ok(vec![deform::deform_conv([x, w], b, groups, &deformation, &window!(lets), shape)?])
    }
}

impl CausalConvWithStateKernel for CausalConvWithState {
    fn compute(
        &self,
        inputs: CausalConvWithStateInputs<&Tensor>,
        _: CausalConvWithStateLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let CausalConvWithStateInputs { input, weight, bias, past_state } = inputs;
        let history = match past_state {
            Some(past) => past.clone(),
            None => Tensor::build::<f32>(outputs.shape(1)?, |_| Ok(()))?,
        };
        let activation: fn(f32) -> f32 = match self.activation() {
            CausalConvWithStateActivation::None => |x| x,
            _ => |x| x * approx::sigmoid(x),
        };
        Ok(conv::causal_conv(input, weight, bias, &history, self.dilation() as usize, activation)?
            .into())
    }
}

impl Col2ImKernel for Col2Im {
    fn compute(
        &self,
        inputs: Col2ImInputs<&Tensor>,
        lets: Col2ImLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![conv::col2im(inputs.input, &window!(lets), outputs.shape(0)?)?])
    }
}
