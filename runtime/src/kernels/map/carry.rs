//! Running a kernel on elements that are known only as expressions, such as those of a shape.

use smallvec::SmallVec;

use super::symbolic::Algebra;
use super::term::Term;
use super::{Lane, MapKernel};
use crate::DType;
use crate::kernels::broadcast::Broadcast;
use crate::tensor::element_count;
use crate::types::{Condition, Facts, Ratio};

/// A small tensor of symbolic elements. A bool is a dim whose value is 0 or 1.
#[derive(Clone, Copy)]
pub(crate) struct Symbolic<'a> {
    pub(crate) dtype: DType,
    pub(crate) shape: &'a [usize],
    pub(crate) elements: &'a [Ratio],
}

impl MapKernel {
    /// As [`run`](Self::run), on symbolic elements. Where they hold only if no conversion or
    /// rounding changes a value, the condition for that is added to `presumed`.
    pub(crate) fn carry(
        &self,
        inputs: &[&[Symbolic]],
        params: &[f64],
        dtype: DType,
        shape: &[usize],
        facts: &Facts,
        presumed: &mut Vec<Condition>,
    ) -> Option<Vec<Ratio>> {
        let len = element_count(shape).ok().filter(|_| dtype.is_runnable())?;
        let mut lane = Algebra::new(self.lane(inputs, |input| input.dtype), facts, presumed);
        let uniforms = self.uniforms(inputs, params);
        let uniforms: SmallVec<[_; 4]> = uniforms.iter().map(|&value| lane.float(value)).collect();

        let count = self.operands.len();
        let mut operands = vec![Term::zero(); len * count];
        for (column, operand) in self.operands.iter().enumerate() {
            let (members, combine) = operand.members(inputs);
            for (index, member) in members.iter().enumerate() {
                let broadcast = Broadcast::new(member.shape, shape).ok()?;
                for at in 0..len {
                    let element =
                        lane.widen(*member.elements.get(broadcast.source(at))?, member.dtype);
                    let slot = &mut operands[at * count + column];
                    *slot = match index {
                        0 => element,
                        _ => (combine.symbolic)(&mut lane, &[*slot, element], &[]),
                    };
                }
            }
        }
        let compute = |at| {
            let result = (self.symbolic)(&mut lane, &operands[at * count..][..count], &uniforms);
            lane.narrow(result, dtype)
        };
        Some((0..len).map(compute).collect())
    }
}
