//! A map that writes to the caller's buffer.

use std::mem::MaybeUninit;

use super::{MapKernel, driver};
use crate::{DType, Element, Result, Tensor};

impl MapKernel {
    /// As [`run`](Self::run), to as many elements as `shape` holds. All types must be runnable.
    pub(crate) fn run_into<T: Element>(
        &self,
        inputs: &[&[&Tensor]],
        params: &[f64],
        shape: &[usize],
        out: &mut [T],
    ) -> Result<()> {
        #[allow(unsafe_code)]
        // SAFETY: elements have no padding, and the driver writes only valid elements of `T::DTYPE`.
        let bytes =
            unsafe { std::slice::from_raw_parts_mut(out.as_mut_ptr().cast(), size_of_val(out)) };
        self.run_into_bytes(inputs, params, T::DTYPE, shape, bytes)
    }

    fn run_into_bytes(
        &self,
        inputs: &[&[&Tensor]],
        params: &[f64],
        dtype: DType,
        shape: &[usize],
        out: &mut [MaybeUninit<u8>],
    ) -> Result<()> {
        let lane = self.lane(inputs, |tensor| tensor.dtype());
        let (mut operands, uniforms) =
            (self.operands(inputs, lane, shape)?, self.uniforms(inputs, params));
        driver::run_into(self, lane, &mut operands, &uniforms, dtype, shape, out)
    }
}
