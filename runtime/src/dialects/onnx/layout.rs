//! Tuned kernels of the ops that join, cut, repeat and pad tensors.

use super::*;
use crate::{
    Outputs, Result, Tensor,
    kernels::index::{self, Border},
};

impl ConcatKernel for Concat {
    fn compute(
        &self,
        inputs: ConcatInputs<&Tensor>,
        lets: ConcatLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![index::concat(&inputs.inputs, lets.at as usize, outputs.shape(0)?)?])
    }
}

impl SplitKernel for Split {
    fn compute(
        &self,
        inputs: SplitInputs<&Tensor>,
        lets: SplitLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        index::split(inputs.input, lets.at as usize, &lets.sizes)
    }
}

impl ExpandKernel for Expand {
    fn compute(
        &self,
        inputs: ExpandInputs<&Tensor>,
        _: ExpandLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![index::repeat(inputs.input, outputs.shape(0)?)?])
    }
}

impl TileKernel for Tile {
    fn compute(
        &self,
        inputs: TileInputs<&Tensor>,
        _: TileLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![index::repeat(inputs.input, outputs.shape(0)?)?])
    }
}

impl PadKernel for Pad {
    fn compute(
        &self,
        inputs: PadInputs<&Tensor>,
        lets: PadLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let value = (self.value().to_bits() != 0).then(|| Tensor::scalar(self.value()));
        let value = value.map(|value| value.cast(inputs.data.dtype())).transpose()?;
        let border = match self.mode() {
            PadMode::Constant => Border::Constant(inputs.constant_value.or(value.as_ref())),
            PadMode::Reflect => Border::Reflect,
            PadMode::Edge => Border::Edge,
            PadMode::Wrap => Border::Wrap,
        };
        Ok(vec![index::pad(inputs.data, outputs.shape(0)?, &lets.before, border)?])
    }
}
