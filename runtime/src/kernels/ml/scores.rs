//! What all models do with the scores of a sample.

use std::f64::consts::{PI, SQRT_2};

use crate::{DType, Result, Tensor};

/// A tensor of `shape`, each row of which `score` fills, from zeros, for a row of `x`.
pub(crate) fn for_each_sample(
    x: &Tensor,
    dtype: DType,
    shape: &[usize],
    mut score: impl FnMut(&[f64], &mut [f64]) -> Result<()>,
) -> Result<Tensor> {
    let mut sample = vec![0.0; if x.is_empty() { 0 } else { x.shape()[x.rank() - 1] }];
    let scores = Tensor::build(shape, |out| {
        out.chunks_mut(shape[1]).enumerate().try_for_each(|(row, out)| {
            x.read_into(row * sample.len(), &mut sample)?;
            score(&sample, out)
        })
    });
    scores?.cast(dtype)
}

pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The position of the first among the greatest scores. They count as the `f32` that a user sees.
pub(crate) fn best(scores: &[f64]) -> usize {
    let is_better = |at: usize, best: usize| scores[at] as f32 > scores[best] as f32;
    (0..scores.len()).fold(0, |best, at| if is_better(at, best) { at } else { best })
}

/// The last step from scores to a result.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Transform {
    None,
    Softmax,
    Logistic,
    /// A softmax that leaves out the zeros.
    SoftmaxZero,
    /// The inverse of the normal distribution function.
    Probit,
}

impl Transform {
    /// In the order in which ONNX numbers them.
    pub(crate) const ALL: [Self; 5] =
        [Self::None, Self::Softmax, Self::Logistic, Self::SoftmaxZero, Self::Probit];

    pub(crate) fn apply(self, scores: &mut [f64]) {
        match self {
            Self::None => {}
            Self::Logistic => scores.iter_mut().for_each(|s| *s = 1.0 / (1.0 + (-*s).exp())),
            Self::Probit => scores.iter_mut().for_each(|score| *score = probit(*score)),
            Self::Softmax | Self::SoftmaxZero => {
                let counts = |score: &f64| self == Self::Softmax || score.abs() > 1e-7;
                let mut counted: Vec<_> = scores.iter_mut().filter(|score| counts(score)).collect();
                let most = counted.iter().fold(f64::MIN, |most, score| most.max(**score));
                let sum: f64 = counted.iter().map(|score| (**score - most).exp()).sum();
                counted.iter_mut().for_each(|score| **score = (**score - most).exp() / sum);
            }
        }
    }
}

/// Winitzki's approximation, good to about three digits, as onnxruntime and onnx's reference use.
fn probit(probability: f64) -> f64 {
    const A: f64 = 0.147;
    let x = 2.0 * probability - 1.0;
    let log = (1.0 - x * x).ln();
    let middle = 2.0 / (PI * A) + log / 2.0;
    SQRT_2 * ((middle * middle - log / A).sqrt() - middle).sqrt().copysign(x)
}
