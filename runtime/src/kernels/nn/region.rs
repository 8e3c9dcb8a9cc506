//! Choosing among boxes that overlap.

use super::float::dims;
use crate::{Result, Tensor};

/// Greedy selection of the boxes with the best scores.
pub(crate) struct Suppression {
    /// Whether a box is a center and a size, not two opposite corners.
    pub(crate) centered: bool,
    pub(crate) most_per_class: usize,
    /// The most that the intersection of two chosen boxes may be of their union.
    pub(crate) overlap: f32,
    /// What a score must exceed.
    pub(crate) threshold: Option<f32>,
}

impl Suppression {
    /// The lower and upper end of a box along each axis.
    fn extent(&self, sides: &[f32]) -> [[f32; 2]; 2] {
        [(sides[0], sides[2]), (sides[1], sides[3])].map(|(a, b)| match self.centered {
            true => [a - b / 2.0, a + b / 2.0],
            false => [a.min(b), a.max(b)],
        })
    }

    fn clashes(&self, a: &[f32], b: &[f32]) -> bool {
        let area = |sides: [[f32; 2]; 2]| {
            sides.iter().map(|[low, high]| (high - low).max(0.0)).product::<f32>()
        };
        let (a, b) = (self.extent(a), self.extent(b));
        let shared = area([0, 1].map(|i| [a[i][0].max(b[i][0]), a[i][1].min(b[i][1])]));
        shared > 0.0 && shared / (area(a) + area(b) - shared) > self.overlap
    }

    /// Rows of `[image, class, box]` for boxes `[n, count, 4]` with scores `[n, classes, count]`.
    pub(crate) fn select(&self, boxes: &Tensor, scores: &Tensor) -> Result<Tensor> {
        let [_, classes, count] = dims(scores)?;
        let (boxes, mut rows) = (boxes.as_slice::<f32>()?, Vec::new());
        for (index, scores) in scores.as_slice::<f32>()?.chunks(count.max(1)).enumerate() {
            let (image, class) = (index / classes, index % classes);
            let sides = |at: usize| &boxes[(image * count + at) * 4..][..4];
            let passes = |&at: &usize| self.threshold.is_none_or(|least| scores[at] > least);
            let mut candidates: Vec<_> = (0..count).filter(passes).collect();
            candidates.sort_by(|&a, &b| {
                let nan_last = || scores[a].is_nan().cmp(&scores[b].is_nan());
                scores[b].partial_cmp(&scores[a]).unwrap_or_else(nan_last)
            });
            let mut chosen = Vec::new();
            for candidate in candidates {
                if chosen.len() == self.most_per_class {
                    break;
                }
                if !chosen.iter().any(|&at| self.clashes(sides(at), sides(candidate))) {
                    chosen.push(candidate);
                    rows.extend([image, class, candidate].map(|index| index as i64));
                }
            }
        }
        Tensor::new(&[rows.len() / 3, 3], rows)
    }
}
