//! Maps that wait for the map which reads them, so that all run in one pass over memory.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Loop, MapKernel, Operand, driver, feed::Feed};
use crate::{DType, Result, Tensor};

/// The longest chain. Each map in it has a chunk in the first-level cache.
const LONGEST: usize = 6;

/// A map on `f32` elements that has not run yet.
pub(crate) struct Pending {
    each: Loop<f32>,
    operands: Vec<Source>,
    uniforms: SmallVec<[f64; 4]>,
    shape: Vec<usize>,
    /// How many maps lead up to its result, with itself.
    length: usize,
}

#[derive(Clone)]
pub(crate) enum Source {
    Tensor(Tensor),
    Pending(Arc<Pending>),
}

impl MapKernel {
    /// What [`run`](Self::run) would do for an `f32` result, if it can join a chain.
    pub(crate) fn pending(
        &self,
        inputs: &[&[Source]],
        params: &[f64],
        shape: &[usize],
    ) -> Option<Pending> {
        let source = |operand: &Operand| match operand.members(inputs).0 {
            [only @ Source::Tensor(tensor)] if tensor.dtype() == DType::F32 => Some(only.clone()),
            [only @ Source::Pending(before)] if before.shape == shape => Some(only.clone()),
            _ => None,
        };
        let operands: Vec<_> = self.operands.iter().map(source).collect::<Option<_>>()?;
        let lengths = operands.iter().map(|source| match source {
            Source::Tensor(_) => 0,
            Source::Pending(before) => before.length,
        });
        let (length, uniforms) = (1 + lengths.sum::<usize>(), self.uniforms(inputs, params));
        let each =
            self.f32.filter(|_| !self.is_copy && !operands.is_empty() && length <= LONGEST)?;
        Some(Pending { each, operands, uniforms, shape: shape.to_vec(), length })
    }
}

impl Pending {
    pub(crate) fn run(&self) -> Result<Tensor> {
        driver::run_fed(self.each, &self.feeds()?, &self.uniforms, &self.shape)
    }

    fn feeds(&self) -> Result<Vec<Feed<'_, f32>>> {
        let feeds = self.operands.iter().map(|source| match source {
            Source::Tensor(tensor) => Feed::new(tensor, &self.shape, self.shape.iter().product()),
            Source::Pending(map) => Ok(Feed::Computed(map.each, map.feeds()?, &map.uniforms)),
        });
        feeds.collect()
    }
}
