//! Normalizations. Their statistics are taken in double precision.

use super::float::{Float, build, elements, scratch, sum_of, with_float};
use crate::{
    DType, Element, Result, Tensor,
    kernels::around,
    kernels::{broadcast::Broadcast, permute},
};

/// The mean of a row, and its variance around that.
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

/// The mean and the variance of each channel, over all other axes.
pub(crate) fn channel_moments(x: &Tensor) -> Result<[Tensor; 2]> {
    let [batch, channels, plane] = planes(x);
    let rows = permute(&x.reshape(&[batch, channels, plane])?, &[1, 0, 2])?;
    let (rows, len) = (&*elements::<f64>(&rows)?, batch * plane);
    let (mut means, mut variances) = (scratch(&[channels])?, scratch(&[channels])?);
    for channel in 0..channels {
        (means[channel], variances[channel]) = moments(&rows[channel * len..][..len]);
    }
    Ok([means, variances].map(Tensor::vector::<f64>))
}

/// `old * momentum + new * (1 - momentum)`, in the type of `old`.
pub(crate) fn moving_average(old: &Tensor, new: &Tensor, momentum: f64) -> Result<Tensor> {
    build::<f64>(old.dtype(), old.shape(), |out| {
        let (old, new) = (elements::<f64>(old)?, elements::<f64>(new)?);
        for (out, (old, new)) in out.iter_mut().zip(old.iter().zip(new.iter())) {
            *out = old * momentum + new * (1.0 - momentum);
        }
        Ok(())
    })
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
    fn row_statistics<T: Float>(&self, row: &[T]) -> [f64; 2] {
        let (mean, variance) = match self.centered {
            true => moments(row),
            false => (0.0, sum_of(row, |x| x * x) / row.len() as f64),
        };
        [mean, (variance + self.epsilon).sqrt().recip()]
    }

    /// The mean of each row, and the reciprocal of its deviation.
    pub(crate) fn statistics(
        &self,
        x: &Tensor,
        dtype: DType,
        shape: &[usize],
    ) -> Result<[Tensor; 2]> {
        let len: usize = x.shape()[self.axis..].iter().product();
        let x = &*elements::<f64>(x)?;
        let (mut means, mut factors) = (scratch(shape)?, scratch(shape)?);
        for (row, (mean, factor)) in means.iter_mut().zip(&mut factors).enumerate() {
            [*mean, *factor] = self.row_statistics(&x[row * len..][..len]);
        }
        Ok([Tensor::new(shape, means)?.cast(dtype)?, Tensor::new(shape, factors)?.cast(dtype)?])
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
        let (mut scales, mut biases) = (scratch::<T>(&[len])?, scratch::<T>(&[len])?);
        for (row, (out, x)) in out.chunks_mut(len).zip(elements::<T>(x)?.chunks(len)).enumerate() {
            scale.0.gather(&scale.1, row * len, &mut scales);
            if let Some((broadcast, bias)) = &bias {
                broadcast.gather(bias, row * len, &mut biases);
            }
            let [mean, factor] = self.row_statistics(x).map(T::from_f64);
            for ((out, &x), (&scale, &bias)) in
                out.iter_mut().zip(x).zip(scales.iter().zip(&biases))
            {
                *out = (x - mean) * factor * scale + bias;
            }
        }
        Ok(())
    }
}

/// Takes away the mean over `axes`, and divides by the deviation plus `epsilon`.
pub(crate) fn mean_variance_norm(x: &Tensor, axes: &[usize], epsilon: f64) -> Result<Tensor> {
    let mut order: Vec<_> = (0..x.rank()).collect();
    order.sort_by_key(|axis| axes.contains(axis));
    let (rows, len) = (permute(x, &order)?, axes.iter().map(|&axis| x.shape()[axis]).product());
    let normalized = build::<f64>(x.dtype(), rows.shape(), |out| {
        for (out, x) in out.chunks_mut(len).zip(elements(&rows)?.chunks(len)) {
            let (mean, variance) = moments(x);
            standardize(out, x, [mean, (variance.sqrt() + epsilon).recip(), 0.0]);
        }
        Ok(())
    })?;
    let mut back: Vec<_> = (0..x.rank()).collect();
    back.sort_by_key(|&axis| order[axis]);
    permute(&normalized, &back)
}

/// Divides by the 1-norm or the 2-norm along an axis. Where that is zero, so is the result.
pub(crate) fn lp_norm(x: &Tensor, axis: usize, euclidean: bool) -> Result<Tensor> {
    let [_, size, inner] = around(x.shape(), axis);
    build::<f64>(x.dtype(), x.shape(), |out| {
        out.copy_from_slice(&elements(x)?);
        for block in out.chunks_mut(size * inner) {
            for start in 0..inner {
                let line = || block[start..].iter().step_by(inner);
                // In units of the largest element, the sum neither overflows nor vanishes.
                let largest = line().fold(0.0, |largest, x| x.abs().max(largest));
                let unit = if largest > 0.0 && largest.is_finite() { largest } else { 1.0 };
                let norm: f64 = match euclidean {
                    true => line().map(|x| (x / unit).powi(2)).sum::<f64>().sqrt(),
                    false => line().map(|x| x.abs() / unit).sum(),
                };
                if norm != 0.0 {
                    block[start..].iter_mut().step_by(inner).for_each(|x| *x = *x / unit / norm);
                }
            }
        }
        Ok(())
    })
}

/// Divides by `(bias + alpha * s) ^ beta`, where `s` is the mean square over `size` channels.
pub(crate) fn local_response_norm(
    x: &Tensor,
    size: usize,
    [alpha, beta, bias]: [f64; 3],
) -> Result<Tensor> {
    let [_, channels, plane] = planes(x);
    with_float!(x.dtype(), T => build::<T>(x.dtype(), x.shape(), |out| {
        let [alpha, beta, bias] = [alpha / size as f64, beta, bias].map(T::from_f64);
        let x = &*elements::<T>(x)?;
        for (index, out) in out.chunks_mut(plane).enumerate() {
            let channel = index % channels;
            let (below, above) = (channel.min((size - 1) / 2), (channels - 1 - channel).min(size / 2));
            for near in x[(index - below) * plane..(index + above + 1) * plane].chunks(plane) {
                out.iter_mut().zip(near).for_each(|(sum, &x)| *sum += x * x);
            }
            for (out, &x) in out.iter_mut().zip(&x[index * plane..]) {
                *out = x / Float::powf(bias + alpha * *out, beta);
            }
        }
        Ok(())
    }))
}
