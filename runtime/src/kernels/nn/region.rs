//! Boxes in images: pooling inside them, and choosing among those that overlap.

use super::{
    float::{build, checked_index, dims, elements},
    sample::{Padding, Stencil},
};
use crate::{Error, ErrorKind, Result, Tensor};

/// The greatest element in each bin of each region `[image, x1, y1, x2, y2]`, or 0 in an empty bin.
pub(crate) fn max_roi_pool(
    x: &Tensor,
    regions: &Tensor,
    scale: f32,
    shape: &[usize],
) -> Result<Tensor> {
    let ([batch, channels, height, width], rows, columns) = (dims(x)?, shape[2], shape[3]);
    build::<f64>(x.dtype(), shape, |out| {
        let (x, regions) = (&*elements::<f64>(x)?, elements::<f32>(regions)?);
        for (out, region) in out.chunks_mut(channels * rows * columns).zip(regions.chunks(5)) {
            let image = checked_index(region[0] as i64, batch, "batch index")?;
            let [left, top, right, bottom] = [1, 2, 3, 4].map(|i| (region[i] * scale).round());
            let bin = |at: usize, bins: usize, start: f32, end: f32, size: usize| {
                let step = (end - start + 1.0).max(1.0) / bins as f32;
                let edges = [(at as f32 * step).floor(), ((at + 1) as f32 * step).ceil()];
                let [from, to] = edges.map(|edge| ((start + edge) as usize).min(size));
                from..to.max(from)
            };
            for (index, out) in out.iter_mut().enumerate() {
                let plane = (image * channels + index / (rows * columns)) * height;
                let across = bin(index % columns, columns, left, right, width);
                let down = bin(index / columns % rows, rows, top, bottom, height);
                let inside = down.flat_map(|row| &x[(plane + row) * width..][across.clone()]);
                *out = inside.copied().reduce(f64::max).unwrap_or(0.0);
            }
        }
        Ok(())
    })
}

/// Pooling of regions `[x1, y1, x2, y2]` from bilinear samples.
pub(crate) struct RoiAligner {
    pub(crate) scale: f64,
    /// The samples along each side of a bin, or 0 for about one for each pixel.
    pub(crate) samples: usize,
    /// Whether coordinates measure from the outer edge of the image, not from its first center.
    pub(crate) half_pixel: bool,
    /// Whether a bin takes the greatest weighted pixel, not the mean of its samples.
    pub(crate) takes_max: bool,
}

impl RoiAligner {
    /// The most samples in a bin.
    const MOST_SAMPLES: usize = 1 << 24;

    /// Where a region starts along an axis, the size of a bin, and the samples along it.
    fn bins(&self, start: f64, end: f64, count: usize) -> (f64, f64, usize) {
        let length = (end - start) * self.scale;
        let (shift, length) = if self.half_pixel { (0.5, length) } else { (0.0, length.max(1.0)) };
        let bin = length / count as f64;
        let samples = if self.samples > 0 { self.samples } else { bin.ceil() as usize };
        (start * self.scale - shift, bin, samples)
    }

    pub(crate) fn pool(
        &self,
        x: &Tensor,
        regions: &Tensor,
        images: &Tensor,
        shape: &[usize],
    ) -> Result<Tensor> {
        let ([batch, channels, height, width], rows, columns) = (dims(x)?, shape[2], shape[3]);
        let (bins, plane) = (rows * columns, height * width);
        build::<f64>(x.dtype(), shape, |out| {
            let (x, regions) = (&*elements::<f64>(x)?, elements::<f64>(regions)?);
            let mut stencil = Stencil::default();
            let regions = regions.chunks(4).zip(images.as_slice::<i64>()?);
            for (out, (region, &image)) in out.chunks_mut(channels * bins).zip(regions) {
                let x = &x[checked_index(image, batch, "batch index")? * channels * plane..];
                let (left, bin_width, across) = self.bins(region[0], region[2], columns);
                let (top, bin_height, down) = self.bins(region[1], region[3], rows);
                let samples = across.saturating_mul(down);
                if samples > Self::MOST_SAMPLES {
                    let message =
                        format!("region {region:?} needs {across} by {down} samples in each bin");
                    return Err(Error::new(ErrorKind::Limit, message));
                }
                for (bin, sample) in (0..bins).flat_map(|bin| (0..samples).map(move |i| (bin, i))) {
                    let column =
                        (bin % columns) as f64 + ((sample % across) as f64 + 0.5) / across as f64;
                    let row =
                        (bin / columns) as f64 + ((sample / across) as f64 + 0.5) / down as f64;
                    stencil.reset();
                    for (at, size) in
                        [(left + column * bin_width, width), (top + row * bin_height, height)]
                    {
                        // Within a pixel of the image, a sample moves onto its border.
                        let is_near = (-1.0..=size as f64).contains(&at);
                        let at = if is_near { at.min(size as f64 - 1.0).max(0.0) } else { -2.0 };
                        stencil.linear(at, size, Padding::Zeros)?;
                    }
                    for (channel, out) in out[bin..].iter_mut().step_by(bins).enumerate() {
                        let plane = &x[channel * plane..];
                        if self.takes_max {
                            let corners = stencil.terms(plane).chain([0.0; 4]).take(4);
                            *out =
                                corners.fold(if sample == 0 { f64::NAN } else { *out }, f64::max);
                        } else {
                            *out += stencil.apply(plane) / samples as f64;
                        }
                    }
                }
            }
            Ok(())
        })
    }
}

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
            // Adding zero makes the two zeros tie.
            candidates.sort_by(|&a, &b| (scores[b] + 0.0).total_cmp(&(scores[a] + 0.0)));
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
