//! Tuned kernels of the ops that resample images and choose boxes.

use super::*;
use crate::{
    Outputs, Result, Tensor,
    kernels::nn::{
        elements,
        region::Suppression,
        resize::{Filter, Mapping, Resampler, Rounding, Stretch},
        sample::{self, Interpolation, Padding},
    },
};

impl ResizeKernel for Resize {
    fn compute(
        &self,
        inputs: ResizeInputs<&Tensor>,
        lets: ResizeLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let (resampler, shape) = (resampler(self, lets.as_upsample), outputs.shape(0)?);
        let ratios =
            lets.given_sizes.iter().zip(&lets.old).map(|(&to, &from)| to as f64 / from as f64);
        let common =
            |pick: fn(f64, f64) -> f64| vec![ratios.clone().fold(f64::NAN, pick); lets.old.len()];
        let scales = match self.keep_aspect_ratio_policy() {
            _ if !lets.by_sizes => lets.given_scales,
            ResizeKeepAspectRatioPolicy::Stretch => ratios.clone().collect(),
            ResizeKeepAspectRatioPolicy::NotLarger => common(f64::min),
            ResizeKeepAspectRatioPolicy::NotSmaller => common(f64::max),
        };
        let roi = inputs.roi.filter(|_| matches!(resampler.mapping, Mapping::Crop(_)));
        let roi = roi.map(elements::<f64>).transpose()?;
        let stretches =
            lets.resized.iter().zip(&scales).enumerate().map(|(index, (&axis, &scale))| {
                let region =
                    roi.as_ref().map_or([0.0, 1.0], |roi| [roi[index], roi[scales.len() + index]]);
                Stretch { axis: axis as usize, size: shape[axis as usize], scale, region }
            });
        Ok(vec![resampler.resize(inputs.x, stretches.collect(), shape)?])
    }
}

fn resampler(op: &Resize, as_upsample: bool) -> Resampler {
    use ResizeCoordinateTransformationMode as Coordinates;
    if as_upsample {
        let linear = op.mode() == ResizeMode::Linear;
        let filter = if linear { Filter::Linear } else { Filter::Nearest(Rounding::ByScale) };
        return Resampler {
            mapping: Mapping::Origins,
            filter,
            antialias: false,
            exclude_outside: false,
        };
    }
    let mapping = match op.coordinate_transformation_mode() {
        Coordinates::HalfPixel => Mapping::HalfPixel,
        Coordinates::HalfPixelSymmetric => Mapping::Centered,
        Coordinates::PytorchHalfPixel => Mapping::HalfPixelOrFirst,
        Coordinates::AlignCorners => Mapping::Corners,
        Coordinates::Asymmetric => Mapping::Origins,
        Coordinates::TfHalfPixelForNn => Mapping::CenterToEdge,
        Coordinates::TfCropAndResize => Mapping::Crop(op.extrapolation_value()),
    };
    let filter = match (op.mode(), op.nearest_mode()) {
        (ResizeMode::Linear, _) => Filter::Linear,
        (ResizeMode::Cubic, _) => Filter::Cubic(op.cubic_coeff_a()),
        (_, ResizeNearestMode::RoundPreferFloor) => Filter::Nearest(Rounding::HalfDown),
        (_, ResizeNearestMode::RoundPreferCeil) => Filter::Nearest(Rounding::HalfUp),
        (_, ResizeNearestMode::Floor) => Filter::Nearest(Rounding::Down),
        (_, ResizeNearestMode::Ceil) => Filter::Nearest(Rounding::Up),
    };
    Resampler { mapping, filter, antialias: op.antialias(), exclude_outside: op.exclude_outside() }
}

impl GridSampleKernel for GridSample {
    fn compute(
        &self,
        inputs: GridSampleInputs<&Tensor>,
        _: GridSampleLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let interpolation = match self.mode() {
            GridSampleMode::Nearest => Interpolation::Nearest,
            GridSampleMode::Linear | GridSampleMode::Bilinear => Interpolation::Linear,
            GridSampleMode::Cubic | GridSampleMode::Bicubic => Interpolation::Cubic,
        };
        let padding = match self.padding_mode() {
            GridSamplePaddingMode::Zeros => Padding::Zeros,
            GridSamplePaddingMode::Border => Padding::Border,
            GridSamplePaddingMode::Reflection if self.align_corners() => Padding::MirrorCenters,
            GridSamplePaddingMode::Reflection => Padding::MirrorEdges,
        };
        let (method, shape) = ((interpolation, padding), outputs.shape(0)?);
        Ok(vec![sample::grid_sample(inputs.x, inputs.grid, method, self.align_corners(), shape)?])
    }
}

impl NonMaxSuppressionKernel for NonMaxSuppression {
    fn compute(
        &self,
        inputs: NonMaxSuppressionInputs<&Tensor>,
        lets: NonMaxSuppressionLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let threshold = inputs.score_threshold.map(elements::<f32>).transpose()?;
        let suppression = Suppression {
            centered: self.center_point_box(),
            most_per_class: lets.most as usize,
            overlap: lets.overlap as f32,
            threshold: threshold.map(|threshold| threshold[0]),
        };
        Ok(vec![suppression.select(inputs.boxes, inputs.scores)?])
    }
}
