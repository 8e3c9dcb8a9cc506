//! Normalizations. Their statistics are taken in double precision.

use super::float::{Float, build, elements, scratch, sum_of, with_float};
use crate::kernels::{around, broadcast::Broadcast, parallel::for_each_block, simd::widest};
use crate::{DType, Result, Tensor};

/// The elements that are worth handing to another thread.
const BLOCK: usize = 16 * 1024;

/// The mean of a row, and its variance around that.
#[inline(always)]
fn moments<T: Float>(row: &[T]) -> (f64, f64) {
    let mean = sum_of(row, |x| x) / row.len() as f64;
    (mean, sum_of(row, |x| (x - mean) * (x - mean)) / row.len() as f64)
}

/// Sets `out` to `(x - mean) * factor + shift`.
fn standardize<T: Float>(out: &mut [T], x: &[T], [mean, factor, shift]: [f64; 3]) {
    let [mean, factor, shift] = [mean, factor, shift].map(T::from_f64);
    out.iter_mut().zip(x).for_each(|(out, &x)| *out = (x - mean) * factor + shift);
}

/// The batch, the channels and the size of a plane. A vector is a batch with one channel.
fn planes(x: &Tensor) -> [usize; 3] {
    if x.rank() < 2 { [x.len(), 1, 1] } else { around(x.shape(), 1) }
}

/// Normalizes each channel by its given scale, bias, mean and variance.
pub(crate) fn batch_norm(x: &Tensor, parameters: [&Tensor; 4], epsilon: f64) -> Result<Tensor> {
    let [scale, bias, mean, variance] = parameters.map(elements::<f64>);
    let (scale, bias, mean, variance) = (&*scale?, &*bias?, &*mean?, &*variance?);
    let [_, channels, plane] = planes(x);
    with_float!(x.dtype(), T => build::<T>(x.dtype(), x.shape(), |out| {
        let x = elements::<T>(x)?;
        for ((out, x), c) in out.chunks_mut(plane).zip(x.chunks(plane)).zip((0..channels).cycle()) {
            standardize(out, x, [mean[c], scale[c] / (variance[c] + epsilon).sqrt(), bias[c]]);
        }
        Ok(())
    }))
}

/// Normalizes each group of channels of each image. `scale` and `bias` have an element for each
/// channel, or for each group.
pub(crate) fn group_norm(
    x: &Tensor,
    [scale, bias]: [&Tensor; 2],
    groups: usize,
    epsilon: f64,
) -> Result<Tensor> {
    let (scale, bias) = (&*elements::<f64>(scale)?, &*elements::<f64>(bias)?);
    let [_, channels, plane] = planes(x);
    with_float!(x.dtype(), T => build::<T>(x.dtype(), x.shape(), |out| {
        let (group, part) = (channels / groups * plane, channels / scale.len() * plane);
        let mut parameters = scale.iter().zip(bias).cycle();
        for (out, x) in out.chunks_mut(group).zip(elements::<T>(x)?.chunks(group)) {
            let (mean, variance) = moments(x);
            let parts = out.chunks_mut(part).zip(x.chunks(part));
            for ((out, x), (scale, &bias)) in parts.zip(&mut parameters) {
                standardize(out, x, [mean, scale / (variance + epsilon).sqrt(), bias]);
            }
        }
        Ok(())
    }))
}

/// A normalization over the axes from `axis` on.
pub(crate) struct LayerNorm<'a> {
    /// Broadcasts to the input, and has the type of the result.
    pub(crate) scale: &'a Tensor,
    pub(crate) bias: Option<&'a Tensor>,
    pub(crate) axis: usize,
    pub(crate) epsilon: f64,
    /// Whether the mean is taken away. If not, the divisor is the root mean square.
    pub(crate) centered: bool,
}

impl LayerNorm<'_> {
    /// The mean of a row, and the reciprocal of its deviation.
    #[inline(always)]
    fn row_statistics<T: Float>(&self, row: &[T]) -> [f64; 2] {
        let (mean, variance) = match self.centered {
            true => moments(row),
            false => (0.0, sum_of(row, |x| x * x) / row.len() as f64),
        };
        [mean, (variance + self.epsilon).sqrt().recip()]
    }

    pub(crate) fn apply(&self, x: &Tensor) -> Result<Tensor> {
        let dtype = self.scale.dtype();
        let widest = if dtype == DType::F64 { dtype } else { x.dtype() };
        with_float!(widest, T => build::<T>(dtype, x.shape(), |out| self.fill(out, x)))
    }

    fn fill<T: Float>(&self, out: &mut [T], x: &Tensor) -> Result<()> {
        let len: usize = x.shape()[self.axis..].iter().product();
        let spread = |t: &Tensor| -> Result<_> {
            Ok((Broadcast::new(t.shape(), x.shape())?, elements::<T>(t)?))
        };
        let (scale, bias) = (spread(self.scale)?, self.bias.map(spread).transpose()?);
        let rows_are_alike =
            [self.scale].into_iter().chain(self.bias).all(|it| it.rank() + self.axis <= x.rank());
        let x = &*elements::<T>(x)?;
        for_each_block(out, BLOCK.next_multiple_of(len), &|start, out| {
            let (mut scales, mut biases) = (scratch::<T>(&[len])?, scratch::<T>(&[len])?);
            for (out, at) in out.chunks_mut(len).zip((start..).step_by(len)) {
                if at == start || !rows_are_alike {
                    scale.0.gather(&scale.1, at, &mut scales);
                    if let Some((broadcast, bias)) = &bias {
                        broadcast.gather(bias, at, &mut biases);
                    }
                }
                widest(
                    #[inline(always)]
                    || self.fill_row(out, &x[at..][..len], &scales, &biases),
                );
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn fill_row<T: Float>(&self, out: &mut [T], x: &[T], scales: &[T], biases: &[T]) {
        let [mean, factor] = self.row_statistics(x).map(T::from_f64);
        for ((out, &x), (&scale, &bias)) in out.iter_mut().zip(x).zip(scales.iter().zip(biases)) {
            *out = (x - mean) * factor * scale + bias;
        }
    }
}
