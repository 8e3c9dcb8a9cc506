//! Tuned kernels of the ops that read and write by position.

use super::*;
use crate::{
    Outputs, Result, Tensor,
    kernels::index::{self, Places, Reduction},
};

impl SliceKernel for Slice {
    fn compute(
        &self,
        inputs: SliceInputs<&Tensor>,
        lets: SliceLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![index::slice(inputs.data, outputs.shape(0)?, &lets.origin, &lets.distances)?])
    }
}

impl GatherKernel for Gather {
    fn compute(
        &self,
        inputs: GatherInputs<&Tensor>,
        lets: GatherLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![index::take(inputs.data, lets.at as usize, inputs.indices, outputs.shape(0)?)?])
    }
}

/// The kernels' form of a `reduction` attribute, for which each op has an enum of its own.
macro_rules! reduction {
    ($value:expr, $Enum:ident) => {
        match $value {
            $Enum::None => None,
            $Enum::Add => Some(Reduction::Add),
            $Enum::Mul => Some(Reduction::Mul),
            $Enum::Max => Some(Reduction::Max),
            $Enum::Min => Some(Reduction::Min),
            $Enum::Mean => Some(Reduction::Mean),
        }
    };
}

impl ScatterElementsKernel for ScatterElements {
    fn compute(
        &self,
        inputs: ScatterElementsInputs<&Tensor>,
        lets: ScatterElementsLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let places = Places::elements(inputs.data.shape(), inputs.indices, lets.at as usize)?;
        let reduction = reduction!(self.reduction(), ScatterElementsReduction);
        Ok(vec![index::scatter(inputs.data, &places, inputs.updates, reduction)?])
    }
}

impl ScatterNdKernel for ScatterNd {
    fn compute(
        &self,
        inputs: ScatterNdInputs<&Tensor>,
        _: ScatterNdLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let places = Places::tuples(inputs.data.shape(), inputs.indices)?;
        let reduction = reduction!(self.reduction(), ScatterNdReduction);
        Ok(vec![index::scatter(inputs.data, &places, inputs.updates, reduction)?])
    }
}

impl NonZeroKernel for NonZero {
    fn compute(
        &self,
        inputs: NonZeroInputs<&Tensor>,
        _: NonZeroLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![index::nonzero(inputs.x)?])
    }
}

/// `x` itself if an op has an axis to work along, and otherwise its elements as a vector.
fn along(x: &Tensor, axis: Option<i64>) -> Result<Tensor> {
    axis.map_or_else(|| x.reshape(&[x.len()]), |_| Ok(x.clone()))
}

impl CompressKernel for Compress {
    fn compute(
        &self,
        inputs: CompressInputs<&Tensor>,
        lets: CompressLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let input = along(inputs.input, self.axis())?;
        Ok(vec![index::compress(&input, lets.at as usize, inputs.condition.as_slice()?)?])
    }
}

impl UniqueKernel for Unique {
    fn compute(
        &self,
        inputs: UniqueInputs<&Tensor>,
        lets: UniqueLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let found = index::unique(&along(inputs.x, self.axis())?, lets.at as usize, self.sorted())?;
        Ok(found[..outputs.len()].to_vec())
    }
}
