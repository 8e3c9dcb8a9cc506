//! Borrowing the views of `ndarray`.

use ndarray::{ArrayView, ArrayViewMut, Dimension};

use super::{NewTensor, TensorMut, TensorRef};
use crate::{Element, Error, Result, Tensor};

impl<'a, T: Element, D: Dimension> TryFrom<ArrayView<'a, T, D>> for TensorRef<'a> {
    type Error = Error;

    /// Borrows the elements if they lie in row-major order with no gaps, and otherwise copies them.
    fn try_from(view: ArrayView<'a, T, D>) -> Result<Self> {
        match view.to_slice() {
            Some(elements) => Self::new(view.shape(), elements),
            None => Tensor::try_from(view).map(Self::from),
        }
    }
}

impl<'a, T: Element, D: Dimension + 'a> From<ArrayViewMut<'a, T, D>> for TensorMut<'a> {
    /// A view that is not in row-major order with no gaps is filled by way of a copy.
    fn from(mut view: ArrayViewMut<'a, T, D>) -> Self {
        let shape = view.shape().into();
        let fill = move |new: NewTensor<'_>| match view.as_slice_mut() {
            Some(elements) => new.write(elements),
            None => new.into_vec().map(|all| view.iter_mut().zip(all).for_each(|(to, x)| *to = x)),
        };
        Self { dtype: T::DTYPE, shape, fill: Box::new(fill) }
    }
}
