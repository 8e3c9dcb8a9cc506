//! Putting off an op's `map`, so that it can run in one loop with the next.

use smallvec::SmallVec;

use super::{AnyOp, Kernel};
use crate::{
    DType, Operands, TensorType, Value,
    kernels::map::{Pending, Source},
};

impl AnyOp {
    pub(crate) fn is_plain_map(&self) -> bool {
        matches!(self.version.kernel, Kernel::Map(..)) && self.version.tuned.is_none()
    }

    /// The output's type and the work that gives it, if the op is a map that can wait and the types
    /// alone show that the arguments are right.
    pub(crate) fn pending(
        &self,
        inputs: &Operands<&Value>,
        sources: &Operands<Source>,
    ) -> Option<(TensorType, Pending)> {
        let Kernel::Map(kernel, params) = self.version.kernel else { return None };
        self.stand_ins(inputs).ok().filter(Vec::is_empty)?;
        let inference = self.infer(inputs.clone()).ok().filter(|it| it.assumptions.is_empty())?;
        let [output] = inference.outputs() else { return None };
        let ty = Some(output.ty()).filter(|ty| ty.dtype() == Some(DType::F32))?;
        let defs = self.signature().inputs.iter().enumerate();
        let groups: SmallVec<[_; 4]> =
            defs.map(|(i, def)| if def.is_mapped() { sources.group(i) } else { &[] }).collect();
        let pending = kernel.pending(&groups, &self.params(params), &ty.shape().to_static()?)?;
        Some((ty.clone(), pending))
    }
}
