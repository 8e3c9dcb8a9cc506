//! Resampling, one axis at a time.

use super::{
    float::{Float, build, elements, scratch, with_float},
    sample::{cubic_weight, rounded_to},
};
use crate::{DType, Result, Tensor, kernels::around};

/// Below this, an `f32` tells apart the halves and what lies between them.
const HALVES_IN_F32: f64 = (1 << 21) as f64;

/// How a position of the result maps to one of the input.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mapping {
    /// The outer edges of the first elements meet.
    HalfPixel,
    /// As `HalfPixel`, but the middles of the axes meet.
    Centered,
    /// As `HalfPixel`, but a lone element comes from position 0.
    HalfPixelOrFirst,
    /// The center of an element maps to a distance from the input's outer edge.
    CenterToEdge,
    /// The first elements meet.
    Origins,
    /// The first and last elements meet the ends of the region.
    Corners,
    /// As `Corners`, but a lone element comes from the middle, and this is what lies outside.
    Crop(f64),
}

/// Which element is the nearest to a position.
#[derive(Clone, Copy)]
pub(crate) enum Rounding {
    HalfDown,
    HalfUp,
    Down,
    Up,
    /// Down when enlarging, and up when shrinking.
    ByScale,
}

#[derive(Clone, Copy)]
pub(crate) enum Filter {
    Nearest(Rounding),
    Linear,
    /// With the slope of the weights at a distance of 1.
    Cubic(f64),
}

/// How one axis changes.
pub(crate) struct Stretch {
    pub(crate) axis: usize,
    pub(crate) size: usize,
    pub(crate) scale: f64,
    /// The part of the input that is sampled, from 0 to 1 for all of it.
    pub(crate) region: [f64; 2],
}

pub(crate) struct Resampler {
    pub(crate) mapping: Mapping,
    pub(crate) filter: Filter,
    /// Whether the filter widens as the axis shrinks.
    pub(crate) antialias: bool,
    /// Whether positions beyond the ends have no weight. Otherwise they repeat the ends.
    pub(crate) exclude_outside: bool,
}

impl Resampler {
    /// Resamples `x` to `shape`, which is what the stretches make of it.
    pub(crate) fn resize(
        &self,
        x: &Tensor,
        mut stretches: Vec<Stretch>,
        shape: &[usize],
    ) -> Result<Tensor> {
        if shape.contains(&0) {
            return Tensor::zeros(x.dtype(), shape);
        }
        stretches
            .retain(|s| s.scale != 1.0 || s.size != x.shape()[s.axis] || s.region != [0.0, 1.0]);
        if stretches.is_empty() {
            return Ok(x.clone());
        }
        // Shrinking comes first, then the inner axes, which cost the most for each element.
        stretches.sort_by_key(|s| (s.scale > 1.0, std::cmp::Reverse(s.axis)));
        let mut result = x.clone();
        for stretch in &stretches {
            result = match self.filter {
                Filter::Nearest(rounding) => self.pick(&result, stretch, rounding)?,
                _ => with_float!(x.dtype(), T => self.blend::<T>(&result, stretch))?,
            };
        }
        let result = rounded_to(&result, x.dtype())?;
        match self.mapping {
            Mapping::Crop(outside) => self.extrapolate(&result, x.shape(), &stretches, outside),
            _ => Ok(result),
        }
    }

    /// The position on an axis of `size` elements that the result's element `at` comes from.
    fn source(&self, at: usize, size: usize, stretch: &Stretch) -> f64 {
        let (at, old, new) = (at as f64, size as f64, stretch.size as f64);
        let unscaled = |x: f64| match x / stretch.scale {
            // A ratio of sizes is applied exactly, so that ties round as they should.
            _ if stretch.scale == new / old => x * old / new,
            // Any other scale is only as precise as an `f32`, so a near tie is meant to be one.
            position if f64::from(position as f32) % 0.5 == 0.0 && old < HALVES_IN_F32 => {
                f64::from(position as f32)
            }
            position => position,
        };
        let [start, end] = stretch.region.map(|fraction| fraction * (old - 1.0));
        match self.mapping {
            Mapping::HalfPixelOrFirst | Mapping::Corners if stretch.size == 1 => 0.0,
            Mapping::HalfPixel | Mapping::HalfPixelOrFirst => unscaled(at + 0.5) - 0.5,
            Mapping::Centered => (old - 1.0) / 2.0 + unscaled(at + 0.5 - new / 2.0),
            Mapping::CenterToEdge => unscaled(at + 0.5),
            Mapping::Origins => unscaled(at),
            Mapping::Crop(_) if stretch.size == 1 => (start + end) / 2.0,
            Mapping::Corners | Mapping::Crop(_) => start + at * (end - start) / (new - 1.0),
        }
    }

    fn pick(&self, x: &Tensor, stretch: &Stretch, rounding: Rounding) -> Result<Tensor> {
        let [_, size, inner] = around(x.shape(), stretch.axis);
        let mut sources = scratch::<usize>(&[stretch.size])?;
        for (at, source) in sources.iter_mut().enumerate() {
            let position = self.source(at, size, stretch);
            let nearest = match rounding {
                Rounding::HalfDown => (position - 0.5).ceil(),
                Rounding::HalfUp => (position + 0.5).floor(),
                Rounding::Up => position.ceil(),
                Rounding::ByScale if stretch.scale < 1.0 => position.ceil(),
                Rounding::Down | Rounding::ByScale => position.floor(),
            };
            *source = (nearest as usize).min(size - 1);
        }
        let row = inner * x.dtype().width();
        x.build_like(&stretched(x, stretch), |out| {
            for (out, x) in out.chunks_mut(stretch.size * row).zip(x.as_bytes().chunks(size * row))
            {
                match row {
                    1 => copy_rows(out, x, &sources, 1),
                    4 => copy_rows(out, x, &sources, 4),
                    _ => copy_rows(out, x, &sources, row),
                }
            }
            Ok(())
        })
    }

    /// For each element of the result, as many positions with their weights as for any other.
    fn taps(&self, size: usize, stretch: &Stretch) -> Result<Vec<(usize, f64)>> {
        let narrowing = if self.antialias { stretch.scale.min(1.0) } else { 1.0 };
        let radius = if matches!(self.filter, Filter::Cubic(_)) { 2.0 } else { 1.0 };
        let reach = (radius / narrowing).ceil();
        let count = (2.0 * reach) as usize;
        let mut taps = scratch::<(usize, f64)>(&[stretch.size, count])?;
        for (at, taps) in taps.chunks_mut(count).enumerate() {
            let center = self.source(at, size, stretch);
            for (index, tap) in taps.iter_mut().enumerate() {
                let position = center.floor() - reach + 1.0 + index as f64;
                let distance = (position - center).abs() * narrowing;
                let weight = match self.filter {
                    _ if self.exclude_outside && !(0.0..size as f64).contains(&position) => 0.0,
                    Filter::Cubic(slope) => cubic_weight(distance, slope),
                    _ => (1.0 - distance).max(0.0),
                };
                *tap = ((position as usize).min(size - 1), weight);
            }
            let total: f64 = taps.iter().map(|(_, weight)| weight).sum();
            if total != 0.0 {
                taps.iter_mut().for_each(|(_, weight)| *weight /= total);
            }
        }
        Ok(taps)
    }

    fn blend<T: Float>(&self, x: &Tensor, stretch: &Stretch) -> Result<Tensor> {
        let [_, size, inner] = around(x.shape(), stretch.axis);
        build::<T>(T::DTYPE, &stretched(x, stretch), |out| {
            let (taps, x) = (self.taps(size, stretch)?, elements::<T>(x)?);
            let count = taps.len() / stretch.size;
            for (out, x) in out.chunks_mut(stretch.size * inner).zip(x.chunks(size * inner)) {
                for (out, taps) in out.chunks_exact_mut(inner).zip(taps.chunks_exact(count)) {
                    // A neighbour with no weight must not pass on a NaN or an infinity.
                    for &(at, weight) in taps.iter().filter(|(_, weight)| *weight != 0.0) {
                        let weight = T::from_f64(weight);
                        out.iter_mut()
                            .zip(&x[at * inner..])
                            .for_each(|(out, &x)| *out += weight * x);
                    }
                }
            }
            Ok(())
        })
    }

    /// Overwrites what was sampled outside an input of shape `from`.
    fn extrapolate(
        &self,
        x: &Tensor,
        from: &[usize],
        stretches: &[Stretch],
        outside: f64,
    ) -> Result<Tensor> {
        let outside = match x.dtype() {
            DType::String => Tensor::zeros(DType::String, &[])?,
            dtype => rounded_to(&Tensor::scalar(outside), dtype)?,
        };
        let outside = outside.as_bytes();
        x.build_like(x.shape(), |out| {
            out.copy_from_slice(x.as_bytes());
            for stretch in stretches {
                let ([_, _, inner], size) = (around(x.shape(), stretch.axis), from[stretch.axis]);
                for (row, at) in
                    out.chunks_mut(inner * outside.len()).zip((0..stretch.size).cycle())
                {
                    if !(0.0..=(size - 1) as f64).contains(&self.source(at, size, stretch)) {
                        row.chunks_mut(outside.len()).for_each(|to| to.copy_from_slice(outside));
                    }
                }
            }
            Ok(())
        })
    }
}

fn stretched(x: &Tensor, stretch: &Stretch) -> Vec<usize> {
    let mut shape = x.shape().to_vec();
    shape[stretch.axis] = stretch.size;
    shape
}

/// Inlined, so that a constant `row` turns each copy into one move.
#[inline(always)]
fn copy_rows(out: &mut [u8], x: &[u8], sources: &[usize], row: usize) {
    for (out, source) in out.chunks_exact_mut(row).zip(sources) {
        out.copy_from_slice(&x[source * row..][..row]);
    }
}
