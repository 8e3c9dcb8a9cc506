//! Picking elements of any type from several tensors.

use super::Tensor;
use crate::{DType, Error, ErrorKind, Result};

impl Tensor {
    /// A tensor with the element that each position names. Positions count through the elements
    /// of all `sources` in turn, and a negative one gives zero, or the empty string.
    #[doc(hidden)]
    pub fn gather(
        dtype: DType,
        sources: &[&Self],
        positions: &[i64],
        shape: &[usize],
    ) -> Result<Self> {
        if let Some(other) = sources.iter().find(|source| source.dtype != dtype) {
            let message = format!("expected {dtype} elements, got {}", other.dtype);
            return Err(Error::new(ErrorKind::Type, message));
        }
        let (sources, width) = (Self::comparable(sources)?, dtype.width());
        let none = Self::zeros(dtype, &[0])?;
        let mut starts = vec![0];
        sources.iter().for_each(|source| starts.push(starts[starts.len() - 1] + source.len()));
        let like = sources.first().map_or(&none, |first| first);
        let gathered = like.build_like(&[positions.len()], |out| {
            for (out, &position) in out.chunks_exact_mut(width).zip(positions) {
                let Ok(position) = usize::try_from(position) else { continue };
                let index = starts.partition_point(|&start| start <= position) - 1;
                let source = sources.get(index).ok_or_else(|| {
                    Error::invalid(format!("element {position} is past all {}", starts[index]))
                })?;
                out.copy_from_slice(&source.bytes[(position - starts[index]) * width..][..width]);
            }
            Ok(())
        });
        gathered?.reshape(shape)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_through_all_sources_of_any_type() -> Result<()> {
        for &dtype in DType::ALL.iter().filter(|dtype| dtype.is_storable()) {
            let of = |numbers: &[i64]| Tensor::vector(numbers.to_vec()).cast(dtype);
            let sources = [&of(&[1, -1])?, &of(&[])?, &of(&[-2])?];
            assert_eq!(Tensor::gather(dtype, &sources, &[2, 0, 1], &[3])?, of(&[-2, 1, -1])?);
            assert_eq!(Tensor::gather(dtype, &[], &[-1], &[])?, Tensor::zeros(dtype, &[])?);
            let error = Tensor::gather(dtype, &sources, &[3], &[1]).unwrap_err();
            assert_eq!(error.message(), "element 3 is past all 3");
        }
        Ok(())
    }
}
