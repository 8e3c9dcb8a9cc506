//! What filled-in stubs receive.

use smallvec::SmallVec;

use super::AnyOp;
use crate::{
    DType, Error, Operands, Result, Tensor, Value,
    rule::{Context, FromVal},
};

type Sizes = SmallVec<[usize; 6]>;

/// The inferred types of the outputs that a kernel is asked for.
#[derive(Clone, Debug)]
pub struct Outputs {
    types: SmallVec<[(Option<DType>, Option<Sizes>); 1]>,
}

impl Outputs {
    pub(crate) fn new(outputs: &[Value]) -> Self {
        let sizes = |value: &Value| {
            let mut sizes = Sizes::new();
            for dim in value.ty().shape().dims()? {
                sizes.push(dim.as_static()?.try_into().ok()?);
            }
            Some(sizes)
        };
        let mut types = SmallVec::new();
        outputs.iter().for_each(|value| types.push((value.ty().dtype(), sizes(value))));
        Self { types }
    }

    /// How many outputs are asked for. A kernel may return more; the rest are dropped.
    pub fn len(&self) -> usize {
        self.types.len()
    }

    /// Whether no output is asked for.
    pub fn is_empty(&self) -> bool {
        self.types.is_empty()
    }

    /// The element type of an output.
    pub fn dtype(&self, index: usize) -> Result<DType> {
        let dtype = self.types.get(index).and_then(|&(dtype, _)| dtype);
        dtype.ok_or_else(|| {
            Error::unsupported(format!("the element type of output {index} is not known"))
        })
    }

    /// The shape of an output. It is an error if the shape depends on data.
    pub fn shape(&self, index: usize) -> Result<&[usize]> {
        let shape = self.types.get(index).and_then(|(_, shape)| shape.as_deref());
        shape.ok_or_else(|| Error::unsupported(format!("the shape of output {index} is not known")))
    }
}

/// The arguments of an `infer: rust` stub, before generated code gives them their types.
pub struct InferCall<'a, 'v> {
    /// The op.
    pub op: &'a AnyOp,
    /// Its validated inputs.
    pub inputs: &'a Operands<&'v Value>,
}

/// The arguments of a `kernel: rust` stub, before generated code gives them their types.
pub struct KernelCall<'a, 'v, 'c> {
    /// The op.
    pub op: &'a AnyOp,
    /// Its validated inputs.
    pub inputs: &'a Operands<&'v Tensor>,
    /// The types of its outputs.
    pub outputs: &'a Outputs,
    /// Its named dims and `let`s.
    pub exports: Exports<'a, 'c>,
}

/// The values that an op's rules exported.
pub struct Exports<'a, 'c>(pub(crate) &'a Context<'c>);

impl Exports<'_, '_> {
    /// The value at this index.
    pub fn get<T: FromVal>(&self, index: usize, name: &str) -> Result<T> {
        self.0.exported(index).ok_or_else(|| {
            Error::unsupported(format!(
                "the kernel needs `{name}`, which is not known before it runs"
            ))
        })
    }
}
