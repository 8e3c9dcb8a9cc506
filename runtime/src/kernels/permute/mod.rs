//! Reordering the axes of a tensor.

mod plan;

use smallvec::SmallVec;

use crate::{Element, Error, ErrorKind, Result, Tensor, with_element};
use plan::Plan;

/// Reorders the axes of a tensor: axis `i` of the result is axis `axes[i]` of the input.
///
/// The result shares the input's buffer when no element moves.
///
/// ```
/// use opspec::{Tensor, kernels::permute};
///
/// let matrix = Tensor::new(&[2, 3], vec![1, 2, 3, 4, 5, 6])?;
/// assert_eq!(permute(&matrix, &[1, 0])?, Tensor::new(&[3, 2], vec![1, 4, 2, 5, 3, 6])?);
/// # Ok::<(), opspec::Error>(())
/// ```
pub fn permute(input: &Tensor, axes: &[usize]) -> Result<Tensor> {
    let plan = Plan::new(input.shape(), axes)?;
    let shape: SmallVec<[usize; 8]> = axes.iter().map(|&axis| input.shape()[axis]).collect();
    if plan.is_identity() {
        return input.reshape(&shape);
    }
    with_element!(input.dtype(), T => Tensor::build::<T>(&shape, |out| permute_into(input, axes, out)))
}

/// As [`permute`], into a buffer of the input's element type and length.
pub fn permute_into<T: Element>(input: &Tensor, axes: &[usize], output: &mut [T]) -> Result<()> {
    let plan = Plan::new(input.shape(), axes)?;
    let elements = input.as_slice::<T>()?;
    if output.len() != elements.len() {
        let message = format!("the output holds {} elements, not {}", output.len(), input.len());
        return Err(Error::new(ErrorKind::Invalid, message));
    }
    for (mut index, element) in output.iter_mut().enumerate() {
        let mut offset = 0;
        for axis in plan.axes.iter().rev() {
            offset += index % axis.len * axis.from;
            index /= axis.len;
        }
        *element = elements[offset];
    }
    Ok(())
}
