//! Padding and cropping.

use super::resample::resample;
use crate::{Result, Tensor};

/// What lies beyond the ends of an axis.
#[derive(Clone, Copy)]
pub(crate) enum Border<'a> {
    /// One element of the tensor's type, by default zero.
    Constant(Option<&'a Tensor>),
    /// The mirror image, without the end itself.
    Reflect,
    /// The nearest element.
    Edge,
    /// The other end.
    Wrap,
}

/// Adds `before[axis]` positions at the start of each axis, and at its end as many as `shape` asks
/// for. Negative amounts crop, and a border other than a constant draws only on what is left.
pub(crate) fn pad(x: &Tensor, shape: &[usize], before: &[i64], border: Border) -> Result<Tensor> {
    let source = |axis: usize, i: usize| {
        let before = i128::from(before[axis]);
        let first = (-before).max(0);
        let kept = (x.shape()[axis] as i128).min(shape[axis] as i128 - before) - first;
        let offset = i as i128 - before - first;
        let offset = match border {
            _ if (0..kept).contains(&offset) => offset,
            _ if kept <= 0 => return None,
            Border::Constant(_) => return None,
            Border::Edge => offset.clamp(0, kept - 1),
            Border::Wrap => offset.rem_euclid(kept),
            Border::Reflect => {
                let period = (2 * (kept - 1)).max(1);
                offset.rem_euclid(period).min((-offset).rem_euclid(period))
            }
        };
        Some((first + offset) as usize)
    };
    let padding = if let Border::Constant(value) = border { value } else { None };
    resample(x, shape, padding, &source)
}
