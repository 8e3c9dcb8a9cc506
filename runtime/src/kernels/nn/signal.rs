//! Windows and filter banks for spectra.

use std::f64::consts::TAU;

use super::float::build;
use crate::{DType, Error, Result, Tensor};

/// A window whose `k`-th term is a weight times the cosine of `k` times the phase.
pub(crate) fn cosine_window(
    weights: &[f64],
    periodic: bool,
    dtype: DType,
    shape: &[usize],
) -> Result<Tensor> {
    build::<f64>(dtype, shape, |out| {
        let period = (out.len() - usize::from(!periodic)) as f64;
        for (at, out) in out.iter_mut().enumerate() {
            let terms = weights.iter().enumerate();
            *out = terms.map(|(k, weight)| weight * (TAU * (k * at) as f64 / period).cos()).sum();
        }
        Ok(())
    })
}

/// Triangular filters `[bins, filters]`, evenly spaced in mels over a band of frequencies.
pub(crate) fn mel_filters(
    band: [f64; 2],
    bins_per_hertz: f64,
    dtype: DType,
    shape: &[usize],
) -> Result<Tensor> {
    const KNEE: f64 = 700.0;
    let (bins, filters) = (shape[0], shape[1]);
    let [low, high] = band.map(|hertz| (hertz / KNEE).ln_1p());
    let edge = |index: usize| {
        let hertz = KNEE * (low + index as f64 * (high - low) / (filters + 2) as f64).exp_m1();
        (hertz * bins_per_hertz) as usize
    };
    build::<f64>(dtype, shape, |out| {
        for filter in 0..filters {
            let [start, peak, end] = [filter, filter + 1, filter + 2].map(edge);
            if peak >= bins || end > bins {
                return Err(Error::invalid(format!(
                    "the band {band:?} Hz passes the last of {bins} bins"
                )));
            }
            (start..peak).for_each(|bin| {
                out[bin * filters + filter] = (bin - start) as f64 / (peak - start) as f64
            });
            (peak..end).for_each(|bin| {
                out[bin * filters + filter] = (end - bin) as f64 / (end - peak) as f64
            });
            out[peak * filters + filter] = 1.0;
        }
        Ok(())
    })
}
