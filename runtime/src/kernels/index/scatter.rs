//! Writing updates into a copy of a tensor.

use super::Places;
use crate::{DType, Element, Result, Tensor, tensor::zeroed, with_element};

/// How the updates of one element combine with each other and with its old value.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reduction {
    Add,
    Mul,
    Max,
    Min,
    /// Of integers, rounded down.
    Mean,
}

/// A copy of `x` with `updates` at `places`. Without a reduction, the last update of an element wins.
pub(crate) fn scatter(
    x: &Tensor,
    places: &Places,
    updates: &Tensor,
    reduction: Option<Reduction>,
) -> Result<Tensor> {
    match reduction {
        _ if updates.is_empty() => Ok(x.clone()),
        None => replace(x, places, updates),
        Some(reduction) if x.dtype().is_float() => {
            let (wide, updates) = (x.cast(DType::F64)?, updates.cast(DType::F64)?);
            let reduced = Tensor::build(x.shape(), |out| {
                out.copy_from_slice(wide.as_slice()?);
                reduce_floats(out, places, updates.as_slice()?, reduction)
            });
            reduced?.cast(x.dtype())
        }
        Some(reduction) => {
            let mut wide = widen(x)?;
            reduce_integers(&mut wide, places, &widen(updates)?, reduction)?;
            with_element!(x.dtype(), T => Tensor::build(x.shape(), |out| {
                out.iter_mut().zip(wide).for_each(|(out, wide)| *out = T::from_i128(wide));
                Ok(())
            }))
        }
    }
}

fn replace(x: &Tensor, places: &Places, updates: &Tensor) -> Result<Tensor> {
    let size = places.block_len * x.dtype().width();
    let both = Tensor::comparable(&[x, updates])?;
    let (x, updates) = (&both[0], &both[1]);
    x.build_like(x.shape(), |out| {
        out.copy_from_slice(x.as_bytes());
        for (block, update) in places.blocks.iter().zip(updates.as_bytes().chunks_exact(size)) {
            out[block * size..][..size].copy_from_slice(update);
        }
        Ok(())
    })
}

fn widen(x: &Tensor) -> Result<Vec<i128>> {
    let mut wide = zeroed(x.len())?;
    with_element!(x.dtype(), T => {
        wide.iter_mut().zip(x.as_slice::<T>()?).for_each(|(wide, x)| *wide = x.to_i128());
        Ok(wide)
    })
}

/// How many values each element is the mean of: its updates and itself.
fn group_sizes(len: usize, places: &Places) -> Result<Vec<usize>> {
    let mut sizes = zeroed(len)?;
    sizes.fill(1);
    places.offsets().for_each(|offset| sizes[offset] += 1);
    Ok(sizes)
}

fn reduce_floats(out: &mut [f64], places: &Places, updates: &[f64], how: Reduction) -> Result<()> {
    // A mean divides before it adds, so that its sum cannot overflow.
    let sizes = if how == Reduction::Mean { group_sizes(out.len(), places)? } else { Vec::new() };
    out.iter_mut().zip(&sizes).for_each(|(old, &size)| *old /= size as f64);
    for (offset, &new) in places.offsets().zip(updates) {
        let old = out[offset];
        out[offset] = match how {
            Reduction::Add => old + new,
            Reduction::Mul => old * new,
            Reduction::Mean => old + new / sizes[offset] as f64,
            _ if old.is_nan() || new.is_nan() => f64::NAN,
            Reduction::Max => old.max(new),
            Reduction::Min => old.min(new),
        };
    }
    Ok(())
}

fn reduce_integers(
    out: &mut [i128],
    places: &Places,
    updates: &[i128],
    how: Reduction,
) -> Result<()> {
    for (offset, &new) in places.offsets().zip(updates) {
        let old = out[offset];
        out[offset] = match how {
            Reduction::Add | Reduction::Mean => old + new,
            Reduction::Mul => old.wrapping_mul(new),
            Reduction::Max => old.max(new),
            Reduction::Min => old.min(new),
        };
    }
    if how == Reduction::Mean {
        let sizes = group_sizes(out.len(), places)?;
        out.iter_mut().zip(sizes).for_each(|(sum, size)| *sum = sum.div_euclid(size as i128));
    }
    Ok(())
}
