//! Tensors whose elements belong to the host.

use std::fmt;

use bytes::Bytes;
use scoped_reference::{ScopedBorrow, ScopedReference};
use smallvec::SmallVec;

use super::{NewTensor, new_tensor::cast};
use crate::{DType, Element, Error, Result, Tensor, tensor::element_count, with_element};

/// An input that is read where it lies, in row-major order.
///
/// It can also own a [`Tensor`], such as one that was fetched from a device.
#[derive(Clone)]
pub struct TensorRef<'a>(Held<'a>);

#[derive(Clone)]
enum Held<'a> {
    Borrowed(DType, SmallVec<[usize; 4]>, &'a [u8]),
    Owned(Tensor),
}

impl<'a> TensorRef<'a> {
    /// Borrows the elements, which must be as many as the shape holds.
    pub fn new<T: Element>(shape: &[usize], elements: &'a [T]) -> Result<Self> {
        check_len(shape, elements.len())?;
        Ok(Self(Held::Borrowed(T::DTYPE, shape.into(), bytemuck::cast_slice(elements))))
    }

    /// Borrows bytes that are aligned for `dtype`, and laid out as in [`Tensor::as_bytes`].
    pub fn from_bytes(dtype: DType, shape: &[usize], bytes: &'a [u8]) -> Result<Self> {
        check_bytes(dtype, shape, bytes)?;
        Ok(Self(Held::Borrowed(dtype, shape.into(), bytes)))
    }

    /// The element type.
    pub fn dtype(&self) -> DType {
        match &self.0 {
            Held::Borrowed(dtype, ..) => *dtype,
            Held::Owned(tensor) => tensor.dtype(),
        }
    }

    /// The size of each axis.
    pub fn shape(&self) -> &[usize] {
        match &self.0 {
            Held::Borrowed(_, shape, _) => shape,
            Held::Owned(tensor) => tensor.shape(),
        }
    }

    /// A tensor with the same elements. Borrowed ones are copied.
    pub fn to_tensor(&self) -> Result<Tensor> {
        match &self.0 {
            Held::Borrowed(dtype, shape, bytes) => Tensor::build_bytes(*dtype, shape, |out| {
                out.copy_from_slice(bytes);
                Ok(())
            }),
            Held::Owned(tensor) => Ok(tensor.clone()),
        }
    }
}

impl From<Tensor> for TensorRef<'_> {
    fn from(tensor: Tensor) -> Self {
        Self(Held::Owned(tensor))
    }
}

impl fmt::Debug for TensorRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:?}", self.dtype(), self.shape())
    }
}

/// Lets `work` see borrowed elements as ordinary tensors, which is what kernels take. If one of
/// those outlived the call it would dangle, so the process then aborts.
pub(super) fn lend(
    inputs: &[TensorRef<'_>],
    work: &mut dyn FnMut(&[Tensor]) -> Result<()>,
) -> Result<()> {
    struct Loan(ScopedBorrow<[u8]>);
    impl AsRef<[u8]> for Loan {
        fn as_ref(&self) -> &[u8] {
            &self.0
        }
    }
    // Declared before the tensors, and so dropped after them.
    let mut lenders = SmallVec::<[_; 4]>::new();
    let mut tensors = SmallVec::<[_; 4]>::new();
    for input in inputs {
        tensors.push(match &input.0 {
            Held::Borrowed(dtype, shape, bytes) => {
                lenders.push(ScopedReference::new(*bytes));
                let loan = Loan(lenders[lenders.len() - 1].borrow());
                Tensor::from_shared(*dtype, shape, Bytes::from_owner(loan))?
            }
            Held::Owned(tensor) => tensor.clone(),
        });
    }
    work(&tensors)
}

/// A buffer for an output, in row-major order.
pub struct TensorMut<'a> {
    pub(super) dtype: DType,
    pub(super) shape: SmallVec<[usize; 4]>,
    pub(super) fill: Box<dyn FnMut(NewTensor<'_>) -> Result<()> + Send + 'a>,
}

impl<'a> TensorMut<'a> {
    /// Borrows room for the elements, which must be as many as the shape holds.
    pub fn new<T: Element>(shape: &[usize], elements: &'a mut [T]) -> Result<Self> {
        check_len(shape, elements.len())?;
        let fill = Box::new(move |new: NewTensor<'_>| new.write(elements));
        Ok(Self { dtype: T::DTYPE, shape: shape.into(), fill })
    }

    /// Borrows bytes, which must be aligned for `dtype`. For `bool`, each must be 0 or 1.
    pub fn from_bytes(dtype: DType, shape: &[usize], bytes: &'a mut [u8]) -> Result<Self> {
        check_bytes(dtype, shape, bytes)?;
        let fill = Box::new(move |new: NewTensor<'_>| new.write_bytes(bytes));
        Ok(Self { dtype, shape: shape.into(), fill })
    }
}

impl fmt::Debug for TensorMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:?}", self.dtype, self.shape)
    }
}

fn check_bytes(dtype: DType, shape: &[usize], bytes: &[u8]) -> Result<()> {
    match dtype.is_narrow() {
        true => check_len(shape, bytes.len()),
        false => with_element!(dtype, T => check_len(shape, cast::<T>(bytes)?.len())),
    }
}

fn check_len(shape: &[usize], len: usize) -> Result<()> {
    match element_count(shape)? == len {
        true => Ok(()),
        false => Err(Error::invalid(format!("{len} elements do not fill shape {shape:?}"))),
    }
}
