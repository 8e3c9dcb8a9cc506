//! Reading images at fractional positions.

use super::float::{build, elements};
use crate::{DType, Error, ErrorKind, Result, Tensor};

/// Converts interpolated values to a type, rounding them to the nearest if it holds no fractions.
pub(super) fn rounded_to(x: &Tensor, dtype: DType) -> Result<Tensor> {
    if dtype.is_float() || dtype == x.dtype() {
        return x.cast(dtype);
    }
    build::<f64>(dtype, x.shape(), |out| {
        out.iter_mut()
            .zip(elements::<f64>(x)?.iter())
            .for_each(|(out, x)| *out = x.round_ties_even());
        Ok(())
    })
}

/// The weight of cubic convolution at a distance, given its slope at a distance of 1.
pub(super) fn cubic_weight(distance: f64, slope: f64) -> f64 {
    if distance >= 2.0 {
        0.0
    } else if distance >= 1.0 {
        slope * (distance - 1.0) * (distance - 2.0).powi(2)
    } else {
        ((slope + 2.0) * distance - slope - 3.0) * distance * distance + 1.0
    }
}

/// What lies beyond the ends of an axis.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Padding {
    Zeros,
    Border,
    /// Mirror images around the centers of the first and last element.
    MirrorCenters,
    /// Mirror images around their outer edges.
    MirrorEdges,
}

impl Padding {
    /// The element that stands at a whole position.
    fn resolve(self, position: f64, size: usize) -> Option<usize> {
        let last = size.checked_sub(1)? as f64;
        let mirrored = |margin: f64| {
            let span = last + 2.0 * margin;
            span - ((position + margin).rem_euclid(2.0 * span) - span).abs() - margin
        };
        let inside = match self {
            Self::Zeros if !(0.0..=last).contains(&position) => return None,
            Self::Zeros | Self::Border => position,
            Self::MirrorCenters => mirrored(0.0),
            Self::MirrorEdges => mirrored(0.5),
        };
        Some((inside as usize).min(size - 1))
    }
}

/// The weighted elements that make up one sample. It is built from the last axis to the first.
#[derive(Default)]
pub(super) struct Stencil {
    terms: Vec<(usize, f64)>,
    step: usize,
}

impl Stencil {
    /// The terms multiply with each axis, so very many axes are refused.
    const MOST_TERMS: usize = 1 << 16;

    pub(super) fn reset(&mut self) {
        self.terms.clear();
        self.terms.push((0, 1.0));
        self.step = 1;
    }

    /// Adds an axis, on which consecutive positions from `first` have the given weights.
    fn extend(&mut self, first: f64, weights: &[f64], size: usize, padding: Padding) -> Result<()> {
        let count = self.terms.len();
        if count * weights.len() > Self::MOST_TERMS {
            let message = format!("a sample would blend more than {} elements", Self::MOST_TERMS);
            return Err(Error::new(ErrorKind::Limit, message));
        }
        for (index, &weight) in weights.iter().enumerate().filter(|(_, weight)| **weight != 0.0) {
            let Some(at) = padding.resolve(first + index as f64, size) else { continue };
            for term in 0..count {
                let (inner, share) = self.terms[term];
                self.terms.push((inner + at * self.step, share * weight));
            }
        }
        self.terms.drain(..count);
        self.step *= size;
        Ok(())
    }

    pub(super) fn linear(&mut self, position: f64, size: usize, padding: Padding) -> Result<()> {
        let fraction = position - position.floor();
        self.extend(position.floor(), &[1.0 - fraction, fraction], size, padding)
    }

    fn cubic(&mut self, position: f64, size: usize, padding: Padding) -> Result<()> {
        let fraction = position - position.floor();
        let weights = [-1.0, 0.0, 1.0, 2.0].map(|at| cubic_weight(f64::abs(at - fraction), -0.75));
        self.extend(position.floor() - 1.0, &weights, size, padding)
    }

    pub(super) fn terms<'a>(&'a self, plane: &'a [f64]) -> impl Iterator<Item = f64> + 'a {
        self.terms.iter().map(|&(at, weight)| weight * plane[at])
    }

    pub(super) fn apply(&self, plane: &[f64]) -> f64 {
        self.terms(plane).fold(0.0, |sum, term| sum + term)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Interpolation {
    Nearest,
    Linear,
    Cubic,
}

/// Samples images `[n, c, ..]` at the points of a grid `[n, .., axes]`, whose coordinates run from
/// -1 to 1 and name the last axis first.
pub(crate) fn grid_sample(
    x: &Tensor,
    grid: &Tensor,
    (interpolation, padding): (Interpolation, Padding),
    align_corners: bool,
    shape: &[usize],
) -> Result<Tensor> {
    let (channels, sizes, width) = (shape[1], &x.shape()[2..], x.dtype().width());
    let (positions, points): (usize, usize) = (sizes.iter().product(), shape[2..].iter().product());
    let grid = elements::<f64>(grid)?;
    // Visits each element of the result with its stencil and the start of its plane.
    let for_each = |visit: &mut dyn FnMut(usize, &Stencil, usize)| {
        let mut stencil = Stencil::default();
        for (index, point) in grid.chunks(sizes.len()).enumerate() {
            stencil.reset();
            for (&coordinate, &size) in point.iter().zip(sizes.iter().rev()) {
                let margin = if align_corners { 0.0 } else { 0.5 };
                let last = size as f64 - 1.0;
                let mut position = (coordinate + 1.0) / 2.0 * (last + 2.0 * margin) - margin;
                if matches!(padding, Padding::Zeros | Padding::Border) {
                    // No tap of a point further out reaches the image, and this tames infinities.
                    position = position.clamp(-3.0, last + 3.0);
                }
                match interpolation {
                    Interpolation::Nearest => {
                        stencil.extend(position.round_ties_even(), &[1.0], size, padding)
                    }
                    Interpolation::Linear => stencil.linear(position, size, padding),
                    Interpolation::Cubic => stencil.cubic(position, size, padding),
                }?;
            }
            for plane in (0..channels).map(|channel| index / points * channels + channel) {
                visit(plane * points + index % points, &stencil, plane * positions);
            }
        }
        Ok(())
    };
    if interpolation == Interpolation::Nearest {
        return x.build_like(shape, |out| {
            for_each(&mut |to, stencil, plane| {
                if let Some((at, _)) = stencil.terms.first() {
                    out[to * width..][..width]
                        .copy_from_slice(&x.as_bytes()[(plane + at) * width..][..width]);
                }
            })
        });
    }
    let values = &*elements::<f64>(x)?;
    build::<f64>(x.dtype(), shape, |out| {
        for_each(&mut |to, stencil, plane| out[to] = stencil.apply(&values[plane..]))
    })
}
