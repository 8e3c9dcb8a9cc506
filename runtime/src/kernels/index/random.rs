//! Pseudo-random tensors. They are not fit for cryptography.

use std::{
    f64::consts::TAU,
    hash::{BuildHasher, RandomState},
};

use crate::{DType, Error, Result, Tensor, tensor::zeroed};

/// A SplitMix64 generator.
pub(crate) struct Random(u64);

impl Random {
    /// The same seed gives the same numbers; no seed gives fresh ones.
    pub(crate) fn new(seed: Option<f64>) -> Self {
        Self(seed.map_or_else(|| RandomState::new().hash_one(()), f64::to_bits))
    }

    /// A number in `0.0..1.0`.
    fn next(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// Numbers spread evenly from `low` to `high`.
    pub(crate) fn uniform(
        mut self,
        dtype: DType,
        shape: &[usize],
        low: f64,
        high: f64,
    ) -> Result<Tensor> {
        draw(dtype, shape, &mut |_| low + (high - low) * self.next())
    }

    /// Normally distributed numbers, by the Box-Muller transform.
    pub(crate) fn normal(
        mut self,
        dtype: DType,
        shape: &[usize],
        mean: f64,
        deviation: f64,
    ) -> Result<Tensor> {
        draw(dtype, shape, &mut |_| {
            let radius = (-2.0 * (1.0 - self.next()).ln()).sqrt();
            mean + deviation * radius * (TAU * self.next()).cos()
        })
    }

    /// One with each of the probabilities, and otherwise zero.
    pub(crate) fn bernoulli(mut self, dtype: DType, probabilities: &Tensor) -> Result<Tensor> {
        let wide = probabilities.cast(DType::F64)?;
        let chances = wide.as_slice::<f64>()?;
        draw(dtype, wide.shape(), &mut |n| f64::from(self.next() < chances[n]))
    }

    /// For each row of unnormalized log-probabilities, `samples` class numbers.
    pub(crate) fn multinomial(
        mut self,
        dtype: DType,
        logits: &Tensor,
        samples: usize,
    ) -> Result<Tensor> {
        let (rows, classes) = (logits.shape()[0], logits.shape()[1]);
        let logits = logits.cast(DType::F64)?;
        let mut totals = zeroed::<f64>(logits.len())?;
        let logits = logits.as_slice::<f64>()?;
        for row in 0..rows {
            let logits = &logits[row * classes..][..classes];
            let greatest = logits.iter().copied().fold(f64::NEG_INFINITY, f64::max);
            let mut sum = 0.0;
            for (total, logit) in totals[row * classes..].iter_mut().zip(logits) {
                sum += (logit - greatest).exp();
                *total = sum;
            }
            if sum.is_nan() || sum == 0.0 {
                return Err(Error::invalid(format!("row {row} is no probability distribution")));
            }
        }
        draw(dtype, &[rows, samples], &mut |n| {
            let totals = &totals[n / samples * classes..][..classes];
            let target = self.next() * totals[classes - 1];
            totals[..classes - 1].partition_point(|&total| total <= target) as f64
        })
    }
}

fn draw(dtype: DType, shape: &[usize], sample: &mut dyn FnMut(usize) -> f64) -> Result<Tensor> {
    let wide = Tensor::build(shape, |out| {
        out.iter_mut().enumerate().for_each(|(n, out)| *out = sample(n));
        Ok(())
    });
    wide?.cast(dtype)
}

#[cfg(test)]
mod tests {
    use super::*;

    const COUNT: usize = 20_000;

    fn seeded() -> Random {
        Random::new(Some(1.0))
    }

    #[track_caller]
    fn assert_moments(drawn: Result<Tensor>, mean: f64, variance: f64) {
        let drawn = drawn.unwrap();
        let numbers = drawn.as_slice::<f64>().unwrap();
        let moment =
            |power| numbers.iter().map(|x| (x - mean).powi(power)).sum::<f64>() / COUNT as f64;
        assert!(moment(1).abs() < 0.03 * variance.sqrt(), "the mean is off by {}", moment(1));
        assert!((moment(2) / variance - 1.0).abs() < 0.05, "the variance is {}", moment(2));
    }

    #[test]
    fn each_distribution_has_its_mean_and_variance() {
        let constant = |value: f64| Tensor::vector(vec![value; COUNT]);
        let logits = Tensor::new(&[1, 3], vec![0.0, 2.0_f64.ln(), 0.0]).unwrap();
        assert_moments(seeded().uniform(DType::F64, &[COUNT], 2.0, 8.0), 5.0, 3.0);
        assert_moments(seeded().normal(DType::F64, &[COUNT], -1.0, 2.0), -1.0, 4.0);
        assert_moments(seeded().bernoulli(DType::F64, &constant(0.2)), 0.2, 0.16);
        assert_moments(seeded().multinomial(DType::F64, &logits, COUNT), 1.0, 0.5);
    }
}
