//! Kernels whose output size depends on the data.

use super::resample::select;
use crate::{DType, Error, Result, Tensor, kernels::around, tensor::zeroed};

/// The offsets of the true elements.
fn true_offsets(mask: &[bool]) -> Result<Vec<usize>> {
    let found = || (0..mask.len()).filter(|&offset| mask[offset]);
    let mut offsets = zeroed(found().count())?;
    offsets.iter_mut().zip(found()).for_each(|(slot, offset)| *slot = offset);
    Ok(offsets)
}

/// The coordinates of the elements that are not zero, one row for each axis.
pub(crate) fn nonzero(x: &Tensor) -> Result<Tensor> {
    let offsets = true_offsets(x.places().cast(DType::Bool)?.as_slice()?)?;
    Tensor::build(&[x.rank(), offsets.len()], |out| {
        for (axis, row) in out.chunks_exact_mut(offsets.len().max(1)).enumerate() {
            let [_, size, stride] = around(x.shape(), axis);
            for (coordinate, offset) in row.iter_mut().zip(&offsets) {
                *coordinate = (offset / stride % size) as i64;
            }
        }
        Ok(())
    })
}

/// The slices of `x` along `axis` for which `mask` is true. Those past its end are dropped.
pub(crate) fn compress(x: &Tensor, axis: usize, mask: &[bool]) -> Result<Tensor> {
    let (positions, size) = (true_offsets(mask)?, x.shape()[axis]);
    match positions.last() {
        Some(last) if *last >= size => {
            Err(Error::unsupported("the formula says which entry is missing"))
        }
        _ => select(x, axis, &positions),
    }
}

/// Integers that are ordered as the elements are. Zeros are equal, and NaNs equal and last.
fn sort_keys(x: &Tensor) -> Result<Tensor> {
    Tensor::build(x.shape(), |keys: &mut [i64]| {
        if x.dtype().is_float() {
            for (key, &x) in keys.iter_mut().zip(x.cast(DType::F64)?.as_slice::<f64>()?) {
                let magnitude = x.abs().to_bits() as i64;
                *key = if x.is_nan() { i64::MAX } else { magnitude * x.signum() as i64 };
            }
        } else {
            keys.copy_from_slice(x.cast(DType::I64)?.as_slice()?);
            if x.dtype() == DType::U64 {
                keys.iter_mut().for_each(|key| *key ^= i64::MIN);
            }
        }
        Ok(())
    })
}

/// The distinct slices of `x` along `axis`, ascending or in order of appearance. With them come
/// each one's first position, each position's slice, and each one's count.
pub(crate) fn unique(x: &Tensor, axis: usize, ascending: bool) -> Result<[Tensor; 4]> {
    let [_, size, inner] = around(x.shape(), axis);
    let keys = sort_keys(&x.places())?;
    let rows = keys.as_slice::<i64>()?.chunks_exact((size * inner).max(1));
    let slice = |position: usize| rows.clone().map(move |row| &row[position * inner..][..inner]);

    let mut order = zeroed::<usize>(size)?;
    order.iter_mut().enumerate().for_each(|(position, slot)| *slot = position);
    order.sort_by(|&a, &b| slice(a).cmp(slice(b)));
    let mut groups: Vec<_> = order.chunk_by(|&a, &b| slice(a).eq(slice(b))).collect();
    if !ascending {
        groups.sort_by_key(|group| group[0]);
    }

    let firsts: Vec<_> = groups.iter().map(|group| group[0]).collect();
    let inverse = Tensor::build(&[size], |inverse| {
        for (number, group) in groups.iter().enumerate() {
            group.iter().for_each(|&position| inverse[position] = number as i64);
        }
        Ok(())
    })?;
    Ok([
        select(x, axis, &firsts)?,
        Tensor::vector(firsts.iter().map(|&first| first as i64).collect()),
        inverse,
        Tensor::vector(groups.iter().map(|group| group.len() as i64).collect()),
    ])
}
