//! Conversions to and from `ndarray`.

use ndarray::{Array, ArrayD, ArrayView, ArrayViewD, Dimension};

use super::{Element, Tensor};
use crate::{Error, ErrorKind, Result};

impl<T: Element, D: Dimension> TryFrom<Array<T, D>> for Tensor {
    type Error = Error;

    /// Takes over the array's buffer if that holds just its elements, in row-major order.
    fn try_from(array: Array<T, D>) -> Result<Self> {
        if !array.is_standard_layout() {
            return array.view().try_into();
        }
        let (shape, len) = (array.raw_dim(), array.len());
        let (mut elements, offset) = array.into_raw_vec_and_offset();
        elements.drain(..offset.unwrap_or(0));
        elements.truncate(len);
        Self::new(shape.slice(), elements)
    }
}

impl<T: Element, D: Dimension> TryFrom<ArrayView<'_, T, D>> for Tensor {
    type Error = Error;

    /// Copies the elements.
    fn try_from(view: ArrayView<'_, T, D>) -> Result<Self> {
        Self::build(view.shape(), |elements| {
            elements.iter_mut().zip(&view).for_each(|(to, &from)| *to = from);
            Ok(())
        })
    }
}

impl<'a, T: Element> TryFrom<&'a Tensor> for ArrayViewD<'a, T> {
    type Error = Error;

    /// Borrows the elements, if they are of type `T`.
    fn try_from(tensor: &'a Tensor) -> Result<Self> {
        Self::from_shape(tensor.shape(), tensor.as_slice()?).map_err(|cause| {
            Error::new(
                ErrorKind::Overflow,
                format!("no array has shape {:?}: {cause}", tensor.shape()),
            )
        })
    }
}

impl<T: Element> TryFrom<&Tensor> for ArrayD<T> {
    type Error = Error;

    /// Copies the elements, if they are of type `T`.
    fn try_from(tensor: &Tensor) -> Result<Self> {
        ArrayViewD::try_from(tensor).map(|view| view.to_owned())
    }
}

#[cfg(test)]
mod tests {
    use ndarray::{array, s};

    use super::*;

    #[test]
    fn an_array_goes_there_and_back_without_a_copy() -> Result<()> {
        let array = array![[1, 2, 3], [4, 5, 6]];
        let (start, expected) = (array.as_ptr(), array.clone().into_dyn());
        let tensor = Tensor::try_from(array)?;
        assert_eq!(ArrayViewD::<i32>::try_from(&tensor)?.as_ptr(), start);
        assert_eq!(ArrayD::<i32>::try_from(&tensor)?, expected);
        let error = ArrayD::<f32>::try_from(&tensor).unwrap_err();
        assert_eq!(error.message(), "expected f32 elements, got i32");
        Ok(())
    }

    #[test]
    fn strides_and_offsets_are_followed() -> Result<()> {
        let array = array![[1, 2], [3, 4], [5, 6]];
        let middle = array.clone().slice_move(s![1..2, ..]);
        assert_eq!(Tensor::try_from(middle)?, Tensor::new(&[1, 2], vec![3, 4])?);
        let swapped = Tensor::try_from(array.reversed_axes())?;
        assert_eq!(swapped, Tensor::new(&[2, 3], vec![1, 3, 5, 2, 4, 6])?);
        Ok(())
    }
}
