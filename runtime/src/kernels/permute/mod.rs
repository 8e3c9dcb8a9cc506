//! Reordering the axes of a tensor.
//!
//! A permutation is reduced to its fewest axes (`plan`) and cut into boxes that fit the cache
//! (`tile`). A `kernel`, chosen by `dispatch`, moves each box to the output, directly or by way of
//! a `stage`; `run` drives them. Only the width of an element matters, never its type.

#![allow(unsafe_code)]

mod cache;
mod dispatch;
mod kernel;
mod plan;
mod run;
mod stage;
#[cfg(test)]
mod tests;
mod tile;

use smallvec::{SmallVec, smallvec};

use crate::{Element, Error, ErrorKind, Result, Tensor};
use plan::Plan;
use run::{Strategy, run};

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
    let plan = checked_plan(input, axes)?;
    let shape: SmallVec<[usize; 8]> = axes.iter().map(|&axis| input.shape()[axis]).collect();
    if plan.is_identity() {
        return input.reshape(&shape);
    }
    input.build_like(&shape, |output| {
        run(&plan, Strategy::for_size(output.len()), input.as_bytes(), output);
        Ok(())
    })
}

/// As [`permute`], into a buffer of the input's element type and length.
///
/// ```
/// use opspec::{Tensor, kernels::permute_into};
///
/// let pixels = Tensor::new(&[2, 3], vec![10_u8, 20, 30, 11, 21, 31])?;
/// let mut planes = [0_u8; 6];
/// permute_into(&pixels, &[1, 0], &mut planes)?;
/// assert_eq!(planes, [10, 11, 20, 21, 30, 31]);
/// # Ok::<(), opspec::Error>(())
/// ```
pub fn permute_into<T: Element>(input: &Tensor, axes: &[usize], output: &mut [T]) -> Result<()> {
    let plan = checked_plan(input, axes)?;
    if T::DTYPE != input.dtype() {
        let message = format!("the output holds {} elements, not {}", T::DTYPE, input.dtype());
        return Err(Error::new(ErrorKind::Type, message));
    }
    if output.len() != input.len() {
        let message = format!("the output holds {} elements, not {}", output.len(), input.len());
        return Err(Error::invalid(message));
    }
    let size = size_of_val(output);
    // SAFETY: elements have no padding, and only elements of the same type are written.
    let output = unsafe { std::slice::from_raw_parts_mut(output.as_mut_ptr().cast(), size) };
    run(&plan, Strategy::for_size(size), input.as_bytes(), output);
    Ok(())
}

fn checked_plan(input: &Tensor, axes: &[usize]) -> Result<Plan> {
    let (shape, rank) = (input.shape(), input.rank());
    let mut seen: SmallVec<[bool; 8]> = smallvec![false; rank];
    let is_new = |&axis: &usize| axis < rank && !std::mem::replace(&mut seen[axis], true);
    if axes.len() != rank || !axes.iter().all(is_new) {
        let message = format!("{axes:?} is not a permutation of the axes of shape {shape:?}");
        return Err(Error::invalid(message));
    }
    Ok(Plan::new(shape, axes, input.dtype().width()))
}
