//! Dense tensors that share their buffers.

#[cfg(feature = "ndarray")]
mod arrays;
mod convert;
mod element;
mod gather;
mod narrow;
mod spare;
mod storage;
mod strings;

use std::fmt;

use bytes::Bytes;
use smallvec::SmallVec;

pub(crate) use convert::convert;
pub use element::Element;
pub use half::{bf16, f16};
pub(crate) use narrow::{Direction, Narrowing};
pub(crate) use spare::{Words, reusing, reusing_buffers};
pub(crate) use storage::{element_count, out_of_memory, zeroed};

use crate::{DType, Error, ErrorKind, Result, TensorType, with_element};

/// An immutable tensor in row-major order. Cloning and reshaping share its buffer.
///
/// Strings are made by [`from_strings`](Self::from_strings), and narrow numbers such as `i4` by
/// [`cast`](Self::cast), which also reads them.
///
/// Two tensors are equal when their types, shapes and bits or strings are.
#[derive(Clone)]
pub struct Tensor {
    dtype: DType,
    shape: SmallVec<[usize; 4]>,
    /// Aligned for `dtype`, which is storable. Bools are 0 or 1, and narrow codes have no stray bits.
    bytes: Bytes,
    /// The strings that the elements stand for, if `dtype` is that.
    table: Option<strings::Table>,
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
        Self { dtype: T::DTYPE, shape, bytes: storage::share(elements), table: None }
    }

    /// Allocates zeros and lets `fill` write the elements. A size that cannot be had is an error.
    pub fn build<T: Element>(
        shape: &[usize],
        fill: impl FnOnce(&mut [T]) -> Result<()>,
    ) -> Result<Self> {
        Self::build_bytes(T::DTYPE, shape, |bytes| fill(bytemuck::checked::cast_slice_mut(bytes)))
    }

    /// As [`build`](Self::build), for kernels that move elements without looking at them. The
    /// bytes are aligned for `dtype`, and laid out as in [`as_bytes`](Self::as_bytes).
    pub fn build_bytes(
        dtype: DType,
        shape: &[usize],
        fill: impl FnOnce(&mut [u8]) -> Result<()>,
    ) -> Result<Self> {
        let mut words = Words::zeroed(Self::word_count(dtype, shape)?)?;
        let len = shape.iter().product::<usize>() * dtype.width();
        fill(&mut bytemuck::cast_slice_mut(words.as_mut_slice())[..len])?;
        Ok(Self::from_words(dtype, shape, words))
    }

    /// The words that the elements take. It is an error if no tensor has this type and shape.
    pub(crate) fn word_count(dtype: DType, shape: &[usize]) -> Result<usize> {
        let count = element_count(shape)?;
        if !dtype.is_runnable() && !dtype.is_narrow() {
            return Err(Error::unsupported(format!("no kernel computes on {dtype} elements")));
        }
        Ok(count.div_ceil(8 / dtype.width()))
    }

    /// A tensor over as many words as [`word_count`](Self::word_count) gives.
    pub(crate) fn from_words(dtype: DType, shape: &[usize], mut words: Words) -> Self {
        if dtype == DType::Bool {
            let bytes: &mut [u8] = bytemuck::cast_slice_mut(words.as_mut_slice());
            bytes.iter_mut().for_each(|byte| *byte = u8::from(*byte != 0));
        } else if dtype.bits() < 8 {
            let mask = u64::from_ne_bytes([(1 << dtype.bits()) - 1; 8]);
            words.as_mut_slice().iter_mut().for_each(|word| *word &= mask);
        }
        let mut bytes = Bytes::from_owner(words);
        bytes.truncate(shape.iter().product::<usize>() * dtype.width());
        Self { dtype, shape: SmallVec::from_slice(shape), bytes, table: None }
    }

    /// A tensor over native-endian bytes, which are copied only if they are not aligned.
    pub(crate) fn from_shared(dtype: DType, shape: &[usize], bytes: Bytes) -> Result<Self> {
        let usable = match dtype.is_narrow() {
            true => dtype.bits() == 8,
            false => with_element!(dtype, T => {
                Ok(bytemuck::checked::try_cast_slice::<u8, T>(&bytes).is_ok())
            })?,
        };
        if element_count(shape)?.checked_mul(dtype.width()) != Some(bytes.len()) {
            let message = format!("{} bytes do not make a {dtype}{shape:?} tensor", bytes.len());
            return Err(Error::invalid(message));
        }
        if usable {
            return Ok(Self { dtype, shape: shape.into(), bytes, table: None });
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

    /// The elements as native-endian bytes. One of fewer than 8 bits has a byte to itself, in the
    /// low bits. The bytes of strings mean nothing outside this tensor.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// As [`as_bytes`](Self::as_bytes), to keep without a copy.
    #[cfg(feature = "onnx-infer")]
    pub(crate) fn shared_bytes(&self) -> Bytes {
        self.bytes.clone()
    }

    /// The same elements in another shape, without copying them.
    pub fn reshape(&self, shape: &[usize]) -> Result<Self> {
        if element_count(shape)? != self.len() {
            let message = format!("{} elements do not fill shape {shape:?}", self.len());
            return Err(Error::invalid(message));
        }
        Ok(Self { shape: SmallVec::from_slice(shape), ..self.clone() })
    }

    /// The elements converted as by `as`. A tensor already of that type is shared, not copied.
    ///
    /// Strings are parsed and printed as decimal numbers. A float that does not fit an integer of
    /// 2 or 4 bits becomes 0, and one beyond a narrow float's range becomes an infinity, or else
    /// NaN, or else the largest number, whichever that type has.
    pub fn cast(&self, dtype: DType) -> Result<Self> {
        if dtype == self.dtype {
            return Ok(self.clone());
        } else if dtype == DType::String {
            return self.printed();
        } else if dtype.is_narrow() {
            return self.narrowed(dtype, Narrowing::default());
        } else if self.dtype == DType::String {
            return self.parsed(dtype);
        }
        with_element!(dtype, T => {
            let mut converted = zeroed::<T>(self.len())?;
            self.read_into(0, &mut converted)?;
            Self::new(&self.shape, converted)
        })
    }

    /// As [`cast`](Self::cast), but it is an error if a number changes, other than by rounding to
    /// a finite float.
    pub fn cast_checked(&self, dtype: DType) -> Result<Self> {
        let cast = self.cast(dtype)?;
        let same_as = |wide| Ok::<_, Error>(cast.cast(wide)? == self.cast(wide)?);
        let finite = |tensor: &Self| {
            let wide = tensor.cast(DType::F64)?;
            Ok::<_, Error>(wide.as_slice::<f64>()?.iter().filter(|x| x.is_finite()).count())
        };
        let fits = match dtype.is_float() {
            _ if dtype == self.dtype => true,
            true => finite(&cast)? == finite(self)?,
            // Both ways, since a negative number comes back from `u64` unchanged.
            false => same_as(self.dtype)? && same_as(DType::F64)?,
        };
        let misfit = || {
            let shown = self.element_texts(8).join(", ");
            let (ty, more) =
                (crate::TensorType::from(self), if self.len() > 8 { ", ..." } else { "" });
            let shown = if self.rank() == 0 { shown } else { format!("[{shown}{more}]") };
            Error::invalid(format!("{ty} = {shown} does not fit in {dtype}"))
        };
        fits.then_some(cast).ok_or_else(misfit)
    }

    /// Fills `out` with the elements from `start` on, converted as by [`cast`](Self::cast).
    pub(crate) fn read_into<T: Element>(&self, start: usize, out: &mut [T]) -> Result<()> {
        if self.dtype.is_narrow() {
            narrow::widen(self.dtype, &self.bytes[start..][..out.len()], out);
            return Ok(());
        }
        with_element!(self.dtype, From => {
            convert(&self.as_slice::<From>()?[start..][..out.len()], out);
            Ok(())
        })
    }

    /// The first elements, printed.
    pub(crate) fn element_texts(&self, most: usize) -> Vec<String> {
        if let Ok(strings) = self.strings() {
            return strings.iter().take(most).map(|string| format!("{string:?}")).collect();
        }
        let texts = self.widened().and_then(|wide| {
            with_element!(wide.dtype, T => {
                wide.as_slice::<T>().map(|all| all.iter().take(most).map(T::to_string).collect())
            })
        });
        texts.unwrap_or_default()
    }

    /// Whether both tensors start at the same bytes in memory.
    pub fn shares_buffer(&self, other: &Self) -> bool {
        self.bytes.as_ptr() == other.bytes.as_ptr()
    }
}

impl PartialEq for Tensor {
    fn eq(&self, other: &Self) -> bool {
        (self.dtype, &self.shape) == (other.dtype, &other.shape)
            && match self.dtype {
                DType::String => self.strings() == other.strings(),
                _ => self.bytes == other.bytes,
            }
    }
}

impl Eq for Tensor {}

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
