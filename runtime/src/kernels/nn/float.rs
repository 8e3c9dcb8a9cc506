//! Computing in `f32` or `f64`, whatever type a tensor holds.

use std::{
    marker::PhantomData,
    ops::{AddAssign, Deref, Div, MulAssign, Neg, Sub},
};

use crate::{
    DType, Element, Error, Result, Tensor,
    kernels::{
        approx,
        math::{Real, fold_in_lanes},
    },
    tensor::{element_count, zeroed},
};

/// A type that kernels compute in.
pub(super) trait Float:
    Real + Sub<Output = Self> + Div<Output = Self> + Neg<Output = Self> + AddAssign + MulAssign
{
    const ZERO: Self;
    const ONE: Self;
    const NEG_INFINITY: Self;

    fn exp(self) -> Self;
    fn tanh(self) -> Self;
    /// The greater value, or the one that is not NaN.
    fn max(self, other: Self) -> Self;
}

macro_rules! float {
    ($type:ty, $exp:path, $tanh:path) => {
        impl Float for $type {
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;
            const NEG_INFINITY: Self = <$type>::NEG_INFINITY;

            #[inline(always)]
            fn exp(self) -> Self {
                $exp(self)
            }
            #[inline]
            fn tanh(self) -> Self {
                $tanh(self)
            }
            #[inline]
            fn max(self, other: Self) -> Self {
                <$type>::max(self, other)
            }
        }
    };
}

float!(f32, approx::exp, approx::tanh);
float!(f64, f64::exp, f64::tanh);

/// Evaluates an expression with a type name standing for the [`Float`] that holds a [`DType`].
macro_rules! with_float {
    ($dtype:expr, $T:ident => $body:expr) => {
        if $dtype.bits() <= 16 || $dtype == $crate::DType::F32 {
            type $T = f32;
            $body
        } else {
            type $T = f64;
            $body
        }
    };
}
pub(super) use with_float;

/// The elements of a tensor as `T`. Dereference it once, outside of loops.
pub(crate) struct Elements<T>(Tensor, PhantomData<T>);

impl<T: Element> Deref for Elements<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.0.as_slice().unwrap_or_default()
    }
}

/// Converts the elements to `T`, or shares them if they are of that type.
pub(crate) fn elements<T: Element>(tensor: &Tensor) -> Result<Elements<T>> {
    Ok(Elements(tensor.cast(T::DTYPE)?, PhantomData))
}

/// As [`elements`], for an input that may be absent.
pub(super) fn optional<T: Element>(tensor: Option<&Tensor>) -> Result<Option<Elements<T>>> {
    tensor.map(elements).transpose()
}

/// Fills zeros of type `T` and converts them to `dtype`. An empty tensor is not filled, so `fill`
/// may divide by any of its dims.
pub(super) fn build<T: Element>(
    dtype: DType,
    shape: &[usize],
    fill: impl FnOnce(&mut [T]) -> Result<()>,
) -> Result<Tensor> {
    Tensor::build(shape, |out| if out.is_empty() { Ok(()) } else { fill(out) })?.cast(dtype)
}

/// Zeros for a buffer with the given dims.
pub(super) fn scratch<T: bytemuck::Zeroable>(shape: &[usize]) -> Result<Vec<T>> {
    zeroed(element_count(shape)?)
}

/// The dims of a tensor of known rank.
pub(super) fn dims<const N: usize>(tensor: &Tensor) -> Result<[usize; N]> {
    let wrong = |_| Error::invalid(format!("expected rank {N}, got shape {:?}", tensor.shape()));
    tensor.shape().try_into().map_err(wrong)
}

/// Sums `term` of each element in double precision, in several lanes so that it vectorizes.
#[inline(always)]
pub(super) fn sum_of<T: Float>(row: &[T], term: impl Fn(f64) -> f64) -> f64 {
    let mut lanes = [0.0; 16];
    let (chunks, rest) = row.as_chunks::<16>();
    for chunk in chunks {
        lanes.iter_mut().zip(chunk).for_each(|(lane, x)| *lane += term(x.to_f64()));
    }
    let rest: f64 = rest.iter().map(|x| term(x.to_f64())).sum();
    rest + fold_in_lanes(&lanes, 0.0, |a, b| a + b)
}

/// An index into `len` things, or an error that calls it `what`.
pub(super) fn checked_index(index: i64, len: usize, what: &str) -> Result<usize> {
    let in_range = usize::try_from(index).ok().filter(|&index| index < len);
    in_range.ok_or_else(|| Error::invalid(format!("{what} {index} is outside 0..{len}")))
}
