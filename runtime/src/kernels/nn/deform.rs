//! Convolution whose taps are moved by fractional offsets.

use super::{
    conv::{fill_bias, tile_len},
    float::{build, elements, optional, scratch},
    sample::{Padding, Stencil},
    window::{Window, tiles},
};
use crate::{
    Result, Tensor,
    kernels::math::{Matrix, matmul},
};

/// Where each tap reads at each place, and how much that counts.
pub(crate) struct Deformation<'a> {
    /// `[n, groups * taps * axes, ..places]`.
    pub(crate) offsets: &'a Tensor,
    /// `[n, groups * taps, ..places]`.
    pub(crate) mask: Option<&'a Tensor>,
    /// How many groups of channels are deformed differently.
    pub(crate) groups: usize,
}

/// As [`conv`](super::conv::conv), with each tap interpolated linearly where it has moved to.
pub(crate) fn deform_conv(
    [x, w]: [&Tensor; 2],
    bias: Option<&Tensor>,
    groups: usize,
    deformation: &Deformation<'_>,
    window: &Window,
    shape: &[usize],
) -> Result<Tensor> {
    build::<f64>(x.dtype(), shape, |out| {
        let (positions, places, taps) = (window.positions(), window.places(), window.taps());
        fill_bias(out, places, bias)?;
        if x.is_empty() {
            return Ok(());
        }
        let (channels, outputs) = (x.shape()[1], shape[1] / groups);
        let (sharing, depth) = (channels / deformation.groups, channels / groups * taps);
        let (x, w) = (&*elements::<f64>(x)?, &*elements::<f64>(w)?);
        let (offsets, mask) = (elements::<f64>(deformation.offsets)?, optional(deformation.mask)?);
        let (offsets, mask) = (&*offsets, mask.as_deref());
        let mut stencil = Stencil::default();
        for (image, out) in out.chunks_mut(shape[1] * places).enumerate() {
            for tile in tiles(places, tile_len(channels * taps, places)) {
                let width = tile.len();
                let mut columns = scratch::<f64>(&[channels, taps, width])?;
                for (group, rows) in columns.chunks_mut(sharing * taps * width).enumerate() {
                    let group = image * deformation.groups + group;
                    let planes = x[group * sharing * positions..].chunks(positions);
                    for at in 0..taps * width {
                        let (tap, place) = (at / width, tile.start + at % width);
                        let row = group * taps + tap;
                        let offset =
                            |axis| offsets[(row * window.axes.len() + axis) * places + place];
                        aim(&mut stencil, window, place, tap, offset)?;
                        let weight = mask.map_or(1.0, |mask| mask[row * places + place]);
                        for (rows, plane) in rows.chunks_mut(taps * width).zip(planes.clone()) {
                            rows[at] = weight * stencil.apply(plane);
                        }
                    }
                }
                let groups = w.chunks(outputs * depth).zip(columns.chunks(depth * width));
                for (out, (w, columns)) in out.chunks_mut(outputs * places).zip(groups) {
                    let (w, columns) =
                        (Matrix::new(w, outputs, depth), Matrix::new(columns, depth, width));
                    matmul(&mut out[tile.start..], places, w, columns, 1.0, 1.0)?;
                }
            }
        }
        Ok(())
    })
}

fn aim(
    stencil: &mut Stencil,
    window: &Window,
    mut place: usize,
    mut tap: usize,
    offset: impl Fn(usize) -> f64,
) -> Result<()> {
    stencil.reset();
    for (index, axis) in window.axes.iter().enumerate().rev() {
        let position = axis.position(place % axis.places, tap % axis.taps) as f64 + offset(index);
        stencil.linear(position, axis.size, Padding::Zeros)?;
        (place, tap) = (place / axis.places, tap / axis.taps);
    }
    Ok(())
}
