//! Allocation that fails with an error, never an abort.

use bytes::Bytes;

use super::Element;
use crate::{Error, ErrorKind, Result};

/// The number of elements of a shape.
pub(crate) fn element_count(shape: &[usize]) -> Result<usize> {
    // Zeros are left out of the check, so that the strides of an empty tensor fit too.
    let nonzero = shape
        .iter()
        .try_fold(1_isize, |count, &dim| count.checked_mul(isize::try_from(dim.max(1)).ok()?));
    match nonzero {
        Some(_) if shape.contains(&0) => Ok(0),
        Some(count) => Ok(count.unsigned_abs()),
        None => Err(Error::new(
            ErrorKind::Overflow,
            format!("the element count of shape {shape:?} overflows"),
        )),
    }
}

/// A vector of zeros, or an error if that much memory cannot be had.
pub(crate) fn zeroed<T: bytemuck::Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::allocation::try_zeroed_vec(len).map_err(|()| out_of_memory::<T>(len))
}

#[cold]
pub(crate) fn out_of_memory<T>(len: usize) -> Error {
    let bytes = len as u128 * size_of::<T>() as u128;
    Error::new(ErrorKind::Allocation, format!("cannot allocate {bytes} bytes"))
}

/// Hands a vector over to a shared buffer without copying it.
pub(super) fn share<T: Element>(elements: Vec<T>) -> Bytes {
    struct Owner<T>(Vec<T>);
    impl<T: Element> AsRef<[u8]> for Owner<T> {
        fn as_ref(&self) -> &[u8] {
            bytemuck::cast_slice(&self.0)
        }
    }
    Bytes::from_owner(Owner(elements))
}
