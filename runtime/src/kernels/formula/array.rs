//! The tensors that a formula is given.

use std::sync::OnceLock;

use super::{
    list::List,
    place::{self, readers},
    stop::{Step, Stop},
};
use crate::{DType, Element, Error, Result, Tensor, f16};

/// An input, or a tensor attribute.
pub struct Array<'a> {
    name: String,
    dtype: Option<DType>,
    shape: Vec<i64>,
    /// The elements, if they are known.
    tensor: Option<&'a Tensor>,
    /// What to move for the elements, if the formula moves them.
    pub(super) moved: Option<&'a Tensor>,
    /// The elements if they are of the most common type, and otherwise none.
    singles: &'a [f32],
    /// The elements of a narrow type, in a wide one. It is boxed so that the rest is immutable.
    widened: Box<OnceLock<Result<Tensor>>>,
    /// How many elements are moved from the arrays before this one.
    before: i128,
}

impl<'a> Array<'a> {
    /// An array that comes after those in `earlier`.
    pub(crate) fn new(
        name: String,
        dtype: Option<DType>,
        shape: &[usize],
        tensor: Option<&'a Tensor>,
        moved: Option<&'a Tensor>,
        earlier: &[Self],
    ) -> Self {
        let singles = tensor.filter(|tensor| tensor.dtype() == DType::F32);
        let singles = singles.and_then(|tensor| tensor.as_slice().ok()).unwrap_or_default();
        let shape = shape.iter().map(|&size| size as i64).collect();
        let before = earlier
            .last()
            .map_or(0, |last| last.before + last.moved.map_or(0, Tensor::len) as i128);
        Self { name, dtype, shape, tensor, moved, singles, widened: Box::default(), before }
    }

    #[inline(always)]
    fn dims(&self) -> Step<&[i64]> {
        Ok(&self.shape)
    }

    readers! {
        real get_real real_at -> f64;
        integer get_integer integer_at -> i128;
        token get_token token_at -> i128;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn real_at(&self, offset: usize) -> Step<f64> {
        match self.singles.get(offset) {
            Some(&single) => Ok(single.into()),
            None => self.number(offset).map(|(real, _)| real),
        }
    }

    fn integer_at(&self, offset: usize) -> Step<i128> {
        self.number(offset).map(|(_, integer)| integer)
    }

    /// What stands for an element that is only moved: its place among all that are, from 1.
    #[inline]
    fn token_at(&self, offset: usize) -> Step<i128> {
        self.moved.map_or_else(|| self.elements(), Ok).map(|_| self.before + offset as i128 + 1)
    }

    fn elements(&self) -> Step<&'a Tensor> {
        let unknown = || Error::unsupported(format!("the elements of {} are not known", self.name));
        Ok(self.tensor.ok_or_else(unknown)?)
    }

    fn number(&self, offset: usize) -> Step<(f64, i128)> {
        fn at<T: Element>(tensor: &Tensor, offset: usize) -> Step<(f64, i128)> {
            let element = tensor.as_slice::<T>()?[offset];
            Ok((element.to_f64(), if T::DTYPE.is_float() { 0 } else { element.to_i128() }))
        }
        let tensor = self.elements()?;
        match tensor.dtype() {
            DType::F64 => at::<f64>(tensor, offset),
            DType::F16 => at::<f16>(tensor, offset),
            DType::I64 => at::<i64>(tensor, offset),
            DType::U64 => at::<u64>(tensor, offset),
            DType::I32 => at::<i32>(tensor, offset),
            DType::I8 => at::<i8>(tensor, offset),
            DType::U8 => at::<u8>(tensor, offset),
            other => {
                let wide = if other.is_float() { DType::F64 } else { DType::I64 };
                let widened = self.widened.get_or_init(|| tensor.cast(wide));
                let widened = widened.as_ref().map_err(|error| Stop::from(error.clone()))?;
                if wide == DType::F64 {
                    at::<f64>(widened, offset)
                } else {
                    at::<i64>(widened, offset)
                }
            }
        }
    }

    #[inline]
    pub fn shape(&self) -> &[i64] {
        &self.shape
    }

    #[inline]
    pub fn rank(&self) -> i64 {
        self.shape.len() as i64
    }

    pub fn size(&self) -> i64 {
        self.shape.iter().fold(1, |count, &size| size.saturating_mul(count))
    }

    pub fn dtype(&self) -> Step<DType> {
        self.dtype.map_or_else(|| self.elements().map(Tensor::dtype), Ok)
    }

    /// The position of the one element.
    pub fn only_position(&self) -> Step<List<i64>> {
        match self.size() {
            1 => Ok(List::from_elem(0, self.shape.len())),
            size => Err(Stop::invalid(format!("{} must have one element, got {size}", self.name))),
        }
    }
}
