//! The loop behind `kernel: {map: ...}`.
//!
//! Generated code states its expression once, as a [`Formula`] that is generic over a [`Lane`].
//! Broadcasting and converting element types happen here, in code that all ops share.

mod binary;
mod carry;
mod driver;
mod feed;
pub mod function;
mod interpreted;
mod into;
mod lane;
mod pending;
mod scalar;
mod strings;
mod symbolic;
mod term;
#[cfg(test)]
mod tests;

#[cfg(feature = "onnx")]
pub(crate) use binary::binary_kernel;
pub(crate) use carry::Symbolic;
pub use interpreted::Interpreted;
pub use lane::{Bits, Formula, Lane, Rounding};
pub(crate) use pending::{Pending, Source};
pub(crate) use scalar::Machine;
pub use scalar::each;
pub use symbolic::once;

use std::{borrow::Cow, panic::RefUnwindSafe};

use smallvec::SmallVec;

use crate::{DType, Result, Tensor, tensor::Narrowing};
use binary::{ADD, MAX, MIN};
use scalar::Loop;
use symbolic::Algebra;
use term::Term;

/// Where the elements of one of a formula's operands come from. Each holds an input's index.
#[derive(Clone, Copy)]
pub enum Operand {
    /// That input, or zeros when it is absent.
    Input(usize),
    /// The sum of the members of a variadic input.
    Sum(usize),
    /// Their minimum.
    Min(usize),
    /// Their maximum.
    Max(usize),
}

/// Where a number that is the same for all elements comes from.
#[derive(Clone, Copy)]
pub enum Uniform {
    /// This item of `params`.
    Param(usize),
    /// Whether that item is given: an absent attribute is passed as [`ABSENT`].
    HasParam(usize),
    /// How many tensors this input has.
    Count(usize),
}

/// Stands in `params` for an absent attribute: a NaN that no arithmetic produces.
pub const ABSENT: f64 = f64::from_bits(u64::MAX);

/// A formula, compiled for the lanes that its op's types need.
#[derive(Clone, Copy)]
pub struct MapKernel {
    /// The formula's operands, in order.
    pub operands: &'static [Operand],
    /// Its uniforms, in order.
    pub uniforms: &'static [Uniform],
    /// Whether it needs fractions even when its inputs are integers.
    pub fractional: bool,
    /// Whether the formula is just its one operand.
    pub is_copy: bool,
    /// The loop for floats of up to 32 bits.
    pub f32: Option<Loop<f32>>,
    /// The loop for every other use of fractions.
    pub f64: Option<Loop<f64>>,
    /// The loop for bools and integers.
    pub i64: Option<Loop<i64>>,
    /// The loop for `u64`.
    pub u64: Option<Loop<u64>>,
    /// The formula on one symbolic element.
    pub symbolic: &'static Once,
}

type Once = dyn Fn(&mut Algebra, &[Term], &[Term]) -> Term + Sync + RefUnwindSafe;

impl MapKernel {
    /// Computes a tensor of the given type. `inputs` has a slice for each declared input, which is
    /// empty when the input is absent.
    pub fn run(
        &self,
        inputs: &[&[&Tensor]],
        params: &[f64],
        dtype: DType,
        shape: &[usize],
    ) -> Result<Tensor> {
        self.run_narrowing(inputs, params, dtype, shape, Narrowing::default())
    }

    /// As [`run`](Self::run), with a say in how the result becomes a narrow float.
    pub(crate) fn run_narrowing(
        &self,
        inputs: &[&[&Tensor]],
        params: &[f64],
        dtype: DType,
        shape: &[usize],
        narrowing: Narrowing,
    ) -> Result<Tensor> {
        let members = || self.operands.iter().flat_map(|operand| operand.members(inputs).0);
        let converted = |result: &Tensor| match dtype.is_narrow() && result.dtype() != dtype {
            true => result.narrowed(dtype, narrowing),
            false => result.cast(dtype),
        };
        let is_copy = self.is_copy && members().count() == 1;
        if let Some(only) = members().next().filter(|only| is_copy && only.shape() == shape) {
            return converted(only);
        }
        if members().any(|member| member.dtype() == DType::String) {
            return self.run_on_strings(inputs, params, dtype, shape);
        }
        let lane = self.lane(inputs, |tensor| tensor.dtype());
        let mut operands = self.operands(inputs, lane, shape)?;
        let (uniforms, wide) =
            (self.uniforms(inputs, params), if dtype.is_runnable() { dtype } else { lane });
        match &mut operands[..] {
            [only] if self.is_copy && only.shape() == shape => converted(only),
            all if wide == dtype => driver::run(self, lane, all, &uniforms, dtype, shape),
            all => converted(&driver::run(self, lane, all, &uniforms, wide, shape)?),
        }
    }

    /// A tensor for each operand, with the members of a variadic input combined.
    fn operands<'a>(
        &self,
        inputs: &[&[&'a Tensor]],
        lane: DType,
        shape: &[usize],
    ) -> Result<SmallVec<[Cow<'a, Tensor>; 4]>> {
        let mut operands = SmallVec::<[Cow<Tensor>; 4]>::new();
        for operand in self.operands {
            let (members, kernel) = operand.members(inputs);
            let combine = |so_far, &next| {
                let pair = &mut [so_far, Cow::Borrowed(next)];
                driver::run(kernel, lane, pair, &[], lane, shape).map(Cow::Owned)
            };
            operands.push(match members {
                [] => Cow::Owned(Tensor::scalar(false)),
                [first, rest @ ..] => rest.iter().try_fold(Cow::Borrowed(*first), combine)?,
            });
        }
        Ok(operands)
    }

    /// The element type to compute in.
    fn lane<T>(&self, inputs: &[&[T]], dtype: fn(&T) -> DType) -> DType {
        let dtypes = || self.operands.iter().flat_map(|o| o.members(inputs).0).map(dtype);
        if dtypes().any(DType::is_float) {
            let is_narrow = |dtype: DType| dtype != DType::F64 && !dtype.is_integer();
            return if dtypes().all(is_narrow) { DType::F32 } else { DType::F64 };
        }
        let is_signed = |dtype: DType| dtype.integer_range().is_some_and(|(least, _)| least < 0);
        match (self.fractional, dtypes().any(|dtype| dtype == DType::U64)) {
            (true, _) => DType::F64,
            (false, true) if !dtypes().any(is_signed) => DType::U64,
            (false, _) => DType::I64,
        }
    }

    fn uniforms<T>(&self, inputs: &[&[T]], params: &[f64]) -> SmallVec<[f64; 4]> {
        let param = |index: usize| params.get(index).copied().unwrap_or(ABSENT);
        let value = |uniform: &Uniform| match *uniform {
            Uniform::Param(index) => param(index),
            Uniform::HasParam(index) => (param(index).to_bits() != ABSENT.to_bits()).into(),
            Uniform::Count(index) => inputs.get(index).map_or(0, |members| members.len()) as f64,
        };
        self.uniforms.iter().map(value).collect()
    }
}

impl Operand {
    /// The tensors behind this operand, and the kernel that makes one of two.
    fn members<'a, T>(self, inputs: &[&'a [T]]) -> (&'a [T], &'static MapKernel) {
        let (index, kernel) = match self {
            Self::Input(index) | Self::Sum(index) => (index, &ADD),
            Self::Min(index) => (index, &MIN),
            Self::Max(index) => (index, &MAX),
        };
        (inputs.get(index).copied().unwrap_or_default(), kernel)
    }
}
