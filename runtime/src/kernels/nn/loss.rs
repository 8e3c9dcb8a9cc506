//! Losses of classification, for scores of shape `[n, classes, ..]`.

use super::float::{checked_index, elements, optional, scratch};
use crate::{Result, Tensor, kernels::around};

#[derive(Clone, Copy)]
pub(crate) enum Reduction {
    None,
    Sum,
    /// The sum, divided by the sum of the weights.
    Mean,
}

/// The negated, weighted entry of each label, in `f64`. A label of `ignored` has no weight.
pub(crate) fn negative_log_likelihood(
    log_probabilities: &Tensor,
    labels: &Tensor,
    weights: Option<&Tensor>,
    ignored: Option<i64>,
    reduction: Reduction,
) -> Result<Tensor> {
    let [_, classes, inner] = around(log_probabilities.shape(), 1);
    let (entries, weights) = (&*elements::<f64>(log_probabilities)?, optional::<f64>(weights)?);
    let (mut losses, mut total_weight) = (scratch::<f64>(labels.shape())?, 0.0);
    for (at, &label) in elements::<i64>(labels)?.iter().enumerate() {
        if Some(label) != ignored {
            let class = checked_index(label, classes, "class")?;
            let weight = weights.as_deref().map_or(1.0, |weights| weights[class]);
            losses[at] = -weight * entries[(at / inner * classes + class) * inner + at % inner];
            total_weight += weight;
        }
    }
    match reduction {
        Reduction::None => Tensor::new(labels.shape(), losses),
        Reduction::Sum => Ok(Tensor::scalar(losses.iter().sum::<f64>())),
        Reduction::Mean => Ok(Tensor::scalar(losses.iter().sum::<f64>() / total_weight)),
    }
}
