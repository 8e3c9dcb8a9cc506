//! An output that is waiting for the host's memory.

use std::fmt;

use crate::{
    DType, Element, Error, ErrorKind, Result, Tensor,
    kernels::{map::MapKernel, permute_into},
    tensor::zeroed,
    with_element,
};

/// A tensor whose type is known, and whose elements go wherever the host says.
///
/// The result of a `map` or `permute` kernel is computed right there. Any other is copied there.
pub struct NewTensor<'a> {
    pub(super) dtype: DType,
    pub(super) shape: &'a [usize],
    pub(super) source: Source<'a>,
}

pub(super) enum Source<'a> {
    Computed(&'a Tensor),
    /// A tensor and the order of its axes.
    Permuted(&'a Tensor, &'a [usize]),
    /// A kernel, its inputs and its attributes.
    Mapped(&'a MapKernel, &'a [&'a [&'a Tensor]], &'a [f64]),
}

impl<'a> NewTensor<'a> {
    pub(super) fn of(tensor: &'a Tensor) -> Self {
        Self { dtype: tensor.dtype(), shape: tensor.shape(), source: Source::Computed(tensor) }
    }

    /// The element type.
    pub fn dtype(&self) -> DType {
        self.dtype
    }

    /// The size of each axis.
    pub fn shape(&self) -> &'a [usize] {
        self.shape
    }

    /// The elements in a new vector, if they are of type `T`.
    pub fn into_vec<T: Element>(self) -> Result<Vec<T>> {
        self.check_type(T::DTYPE)?;
        let mut elements = zeroed(self.shape.iter().product())?;
        self.write(&mut elements)?;
        Ok(elements)
    }

    /// Writes the elements to `out`, which must be of their type and number.
    pub fn write<T: Element>(self, out: &mut [T]) -> Result<()> {
        self.check_type(T::DTYPE)?;
        self.check_len(out.len())?;
        match self.source {
            Source::Computed(tensor) => tensor.as_slice().map(|all| out.copy_from_slice(all)),
            Source::Permuted(tensor, axes) => permute_into(tensor, axes, out),
            Source::Mapped(kernel, inputs, params) => {
                kernel.run_into(inputs, params, self.shape, out)
            }
        }
    }

    /// As [`write`](Self::write), to bytes that are aligned for the element type and laid out as
    /// in [`Tensor::as_bytes`]. For `bool`, each must be 0 or 1 beforehand.
    pub fn write_bytes(self, out: &mut [u8]) -> Result<()> {
        match self.source {
            Source::Computed(tensor) if self.dtype.is_narrow() => {
                self.check_len(out.len()).map(|()| out.copy_from_slice(tensor.as_bytes()))
            }
            _ => with_element!(self.dtype, T => self.write::<T>(cast_mut(out)?)),
        }
    }

    /// The elements in a tensor of their own, as a device may want them for an upload.
    pub fn into_tensor(self) -> Result<Tensor> {
        match self.source {
            // Strings are never borrowed, so they may be shared.
            Source::Computed(tensor) if self.dtype == DType::String => Ok(tensor.clone()),
            _ => Tensor::build_bytes(self.dtype, self.shape, |out| self.write_bytes(out)),
        }
    }

    fn check_len(&self, len: usize) -> Result<()> {
        match len == self.shape.iter().product::<usize>() {
            true => Ok(()),
            false => Err(Error::invalid(format!("{len} elements are no room for {self:?}"))),
        }
    }

    fn check_type(&self, dtype: DType) -> Result<()> {
        if dtype == self.dtype {
            return Ok(());
        }
        Err(Error::new(ErrorKind::Type, format!("{dtype} elements are no room for {self:?}")))
    }
}

impl fmt::Debug for NewTensor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:?}", self.dtype, self.shape)
    }
}

/// Bytes as elements. An empty buffer need not be aligned.
pub(super) fn cast<T: Element>(bytes: &[u8]) -> Result<&[T]> {
    match bytes {
        [] => Ok(&[]),
        _ => bytemuck::checked::try_cast_slice(bytes).map_err(|_| misfit(T::DTYPE)),
    }
}

fn cast_mut<T: Element>(bytes: &mut [u8]) -> Result<&mut [T]> {
    match bytes {
        [] => Ok(&mut []),
        _ => bytemuck::checked::try_cast_slice_mut(bytes).map_err(|_| misfit(T::DTYPE)),
    }
}

fn misfit(dtype: DType) -> Error {
    Error::invalid(format!("the bytes are not whole, aligned and valid {dtype} elements"))
}
