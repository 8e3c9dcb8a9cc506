//! Dense tensors that share their buffers.

#[cfg(feature = "ndarray")]
mod arrays;
mod convert;
mod element;
mod spare;
mod storage;

use std::fmt;

use bytes::Bytes;
use smallvec::SmallVec;

pub(crate) use convert::convert;
pub use element::Element;
pub use half::{bf16, f16};
pub(crate) use spare::{Words, reusing_buffers};
pub(crate) use storage::{element_count, zeroed};

use crate::{DType, Error, ErrorKind, Result, TensorType, with_element};

/// An immutable tensor in row-major order. Cloning and reshaping share its buffer.
///
/// Two tensors are equal when their types, shapes and bits are.
#[derive(Clone, PartialEq, Eq)]
pub struct Tensor {
    dtype: DType,
    shape: SmallVec<[usize; 4]>,
    /// Aligned for `dtype`, which is runnable. Bools are 0 or 1.
    bytes: Bytes,
}

impl Tensor {
    /// A tensor of the given elements, which must be as many as the shape holds.
    pub fn new<T: Element>(shape: &[usize], elements: Vec<T>) -> Result<Self> {
        Self::vector(elements).reshape(shape)
    }

    /// A tensor of rank 0.
    pub fn scalar<T: Element>(element: T) -> Self {
        Self { shape: SmallVec::new(), ..Self::vector(vec![element]) }
    }

    /// A tensor of rank 1.
    pub fn vector<T: Element>(elements: Vec<T>) -> Self {
        let shape = SmallVec::from_slice(&[elements.len()]);
        Self { dtype: T::DTYPE, shape, bytes: storage::share(elements) }
    }

    /// Allocates zeros and lets `fill` write the elements. A size that cannot be had is an error.
    pub fn build<T: Element>(
        shape: &[usize],
        fill: impl FnOnce(&mut [T]) -> Result<()>,
    ) -> Result<Self> {
        Self::build_bytes(T::DTYPE, shape, |bytes| fill(bytemuck::checked::cast_slice_mut(bytes)))
    }

    /// As [`build`](Self::build), for kernels that move elements without looking at them. The
    /// bytes are aligned for `dtype`.
    pub fn build_bytes(
        dtype: DType,
        shape: &[usize],
        fill: impl FnOnce(&mut [u8]) -> Result<()>,
    ) -> Result<Self> {
        let mut words = Words::zeroed(Self::word_count(dtype, shape)?)?;
        let len = shape.iter().product::<usize>() * dtype.width();
        fill(&mut bytemuck::cast_slice_mut(&mut words.0)[..len])?;
        Ok(Self::from_words(dtype, shape, words))
    }

    /// The words that the elements take. It is an error if no tensor has this type and shape.
    pub(crate) fn word_count(dtype: DType, shape: &[usize]) -> Result<usize> {
        let count = element_count(shape)?;
        with_element!(dtype, T => Ok(count.div_ceil(8 / size_of::<T>())))
    }

    /// A tensor over as many words as [`word_count`](Self::word_count) gives.
    pub(crate) fn from_words(dtype: DType, shape: &[usize], mut words: Words) -> Self {
        if dtype == DType::Bool {
            let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut words.0);
            bytes.iter_mut().for_each(|byte| *byte = u8::from(*byte != 0));
        }
        let mut bytes = Bytes::from_owner(words);
        bytes.truncate(shape.iter().product::<usize>() * dtype.width());
        Self { dtype, shape: SmallVec::from_slice(shape), bytes }
    }

    /// A tensor over native-endian bytes, which are copied only if they are not aligned.
    #[cfg(feature = "onnx")]
    pub(crate) fn from_shared(dtype: DType, shape: &[usize], bytes: Bytes) -> Result<Self> {
        let usable = with_element!(dtype, T => {
            Ok(bytemuck::checked::try_cast_slice::<u8, T>(&bytes).is_ok())
        })?;
        if element_count(shape)?.checked_mul(dtype.width()) != Some(bytes.len()) {
            let message = format!("{} bytes do not make a {dtype}{shape:?} tensor", bytes.len());
            return Err(Error::invalid(message));
        }
        if usable {
            return Ok(Self { dtype, shape: shape.into(), bytes });
        }
        Self::build_bytes(dtype, shape, |out| {
            out.copy_from_slice(&bytes);
            Ok(())
        })
    }

    /// The element type.
    pub fn dtype(&self) -> DType {
        self.dtype
    }

    /// The size of each axis.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// The number of axes.
    pub fn rank(&self) -> usize {
        self.shape.len()
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.shape.iter().product()
    }

    /// Whether an axis has size 0.
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// The elements, if they are of type `T`.
    pub fn as_slice<T: Element>(&self) -> Result<&[T]> {
        let elements = bytemuck::checked::try_cast_slice(&self.bytes).ok();
        match elements {
            Some(elements) if T::DTYPE == self.dtype => Ok(elements),
            // An empty buffer need not be aligned.
            None if T::DTYPE == self.dtype && self.is_empty() => Ok(&[]),
            _ => Err(Error::new(
                ErrorKind::Type,
                format!("expected {} elements, got {}", T::DTYPE, self.dtype),
            )),
        }
    }

    /// The elements as native-endian bytes.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// As [`as_bytes`](Self::as_bytes), to keep without a copy.
    #[cfg(feature = "onnx")]
    pub(crate) fn shared_bytes(&self) -> Bytes {
        self.bytes.clone()
    }

    /// The same elements in another shape, without copying them.
    pub fn reshape(&self, shape: &[usize]) -> Result<Self> {
        if element_count(shape)? != self.len() {
            let message = format!("{} elements do not fill shape {shape:?}", self.len());
            return Err(Error::invalid(message));
        }
        Ok(Self {
            dtype: self.dtype,
            shape: SmallVec::from_slice(shape),
            bytes: self.bytes.clone(),
        })
    }

    /// The elements converted as by `as`. A tensor already of that type is shared, not copied.
    pub fn cast(&self, dtype: DType) -> Result<Self> {
        if dtype == self.dtype {
            return Ok(self.clone());
        }
        with_element!(dtype, T => {
            let mut converted = zeroed::<T>(self.len())?;
            self.read_into(0, &mut converted)?;
            Self::new(&self.shape, converted)
        })
    }

    /// Fills `out` with the elements from `start` on, converted as by [`cast`](Self::cast).
    pub(crate) fn read_into<T: Element>(&self, start: usize, out: &mut [T]) -> Result<()> {
        with_element!(self.dtype, From => {
            convert(&self.as_slice::<From>()?[start..][..out.len()], out);
            Ok(())
        })
    }

    /// The first elements, printed.
    pub(crate) fn element_texts(&self, most: usize) -> Vec<String> {
        let texts = with_element!(self.dtype, T => {
            self.as_slice::<T>().map(|all| all.iter().take(most).map(T::to_string).collect())
        });
        texts.unwrap_or_default()
    }

    /// Whether both tensors start at the same bytes in memory.
    pub fn shares_buffer(&self, other: &Self) -> bool {
        self.bytes.as_ptr() == other.bytes.as_ptr()
    }
}

impl From<&Tensor> for TensorType {
    fn from(tensor: &Tensor) -> Self {
        Self::new(Some(tensor.dtype()), tensor.shape().into())
    }
}

impl fmt::Debug for Tensor {
    /// The type, then the first elements.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 16;
        let dims: Vec<_> = self.shape.iter().map(usize::to_string).collect();
        let more = if self.len() > SHOWN { ", ..." } else { "" };
        let elements = self.element_texts(SHOWN).join(", ");
        write!(f, "{}[{}] [{elements}{more}]", self.dtype, dims.join(","))
    }
}
