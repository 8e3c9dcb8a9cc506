//! Discrete Fourier transforms of any length, in `n log n` steps.
//!
//! The last axis of a tensor holds a real part, and maybe an imaginary one.

use std::f64::consts::PI;

use super::float::{build, elements, optional, scratch};
use crate::{Result, Tensor, kernels::around};

type Complex = [f64; 2];

fn times([a, b]: Complex, [c, d]: Complex) -> Complex {
    [a * c - b * d, a * d + b * c]
}

fn conjugate([re, im]: Complex) -> Complex {
    [re, -im]
}

/// The point `numerator / denominator` half turns clockwise along the unit circle.
fn turn(numerator: usize, denominator: usize) -> Complex {
    // A quarter turn is exact, so that short transforms of whole numbers are.
    if 2 * numerator == denominator {
        return [0.0, -1.0];
    }
    let (sin, cos) = (PI * numerator as f64 / denominator as f64).sin_cos();
    [cos, -sin]
}

fn table(len: usize, entry: impl Fn(usize) -> Complex) -> Result<Vec<Complex>> {
    let mut table = scratch(&[len])?;
    table.iter_mut().enumerate().for_each(|(index, to)| *to = entry(index));
    Ok(table)
}

/// Transforms a power of two of values in place, given half as many roots of unity.
fn butterflies(values: &mut [Complex], roots: &[Complex]) {
    let bits = values.len().trailing_zeros();
    for index in 1..values.len() {
        let mirrored = index.reverse_bits() >> (usize::BITS - bits);
        if index < mirrored {
            values.swap(index, mirrored);
        }
    }
    for half in (0..bits).map(|level| 1 << level) {
        for block in values.chunks_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            for ((low, high), &root) in
                low.iter_mut().zip(high).zip(roots.iter().step_by(roots.len() / half))
            {
                let ([a, b], [c, d]) = (*low, times(*high, root));
                (*low, *high) = ([a + c, b + d], [a - c, b - d]);
            }
        }
    }
}

/// The tables and the buffer for transforms of one length.
struct Plan {
    len: usize,
    buffer: Vec<Complex>,
    roots: Vec<Complex>,
    /// A length that is no power of two becomes a convolution with a chirp (Bluestein's method).
    /// These are the chirp, and the transform of the filter.
    chirp: Option<[Vec<Complex>; 2]>,
}

impl Plan {
    fn new(len: usize) -> Result<Self> {
        let padded = if len.is_power_of_two() {
            len
        } else {
            (2 * len).checked_next_power_of_two().unwrap_or(usize::MAX)
        };
        let (buffer, roots) = (scratch(&[padded])?, table(padded / 2, |i| turn(2 * i, padded))?);
        if padded == len {
            return Ok(Self { len, buffer, roots, chirp: None });
        }
        let chirp =
            table(len, |i| turn((i as u128 * i as u128 % (2 * len as u128)) as usize, len))?;
        let mut filter =
            table(padded, |i| chirp.get(i.min(padded - i)).map_or([0.0; 2], |&x| conjugate(x)))?;
        butterflies(&mut filter, &roots);
        Ok(Self { len, buffer, roots, chirp: Some([chirp, filter]) })
    }

    /// The forward transform of the values that `sample` gives.
    fn transform(&mut self, sample: &dyn Fn(usize) -> Complex) -> &[Complex] {
        let Self { len, buffer, roots, chirp } = self;
        for (index, to) in buffer.iter_mut().enumerate() {
            *to = if index < *len { sample(index) } else { [0.0; 2] };
        }
        // The butterflies would carry a NaN to only some of the sums that it is a term of.
        if *len > 1 && buffer.as_flattened().iter().any(|x| x.is_nan()) {
            buffer.fill([f64::NAN; 2]);
            return &buffer[..*len];
        }
        let Some([chirp, filter]) = chirp else {
            butterflies(buffer, roots);
            return buffer;
        };
        buffer.iter_mut().zip(&*chirp).for_each(|(x, &by)| *x = times(*x, by));
        butterflies(buffer, roots);
        buffer.iter_mut().zip(&*filter).for_each(|(x, &by)| *x = conjugate(times(*x, by)));
        butterflies(buffer, roots);
        let scale = (buffer.len() as f64).recip();
        buffer
            .iter_mut()
            .zip(&*chirp)
            .for_each(|(x, &by)| *x = times(conjugate(*x), by).map(|x| x * scale));
        &buffer[..*len]
    }
}

fn read(values: &[f64], at: usize, parts: usize) -> Complex {
    [values[at * parts], if parts == 2 { values[at * parts + 1] } else { 0.0 }]
}

/// Transforms `len` values along an axis, which is cut or padded with zeros to that length.
///
/// `shape` says how many values of the result to keep. If it has only real parts, the input is the
/// first half of a symmetric spectrum.
pub(crate) fn dft(
    x: &Tensor,
    axis: usize,
    len: usize,
    inverse: bool,
    shape: &[usize],
) -> Result<Tensor> {
    let last = x.rank() - 1;
    let ([_, size, inner], parts) = (around(&x.shape()[..last], axis), x.shape()[last]);
    let (kept, out_parts) = (shape[axis], shape[last]);
    build::<f64>(x.dtype(), shape, |out| {
        let (x, mut plan) = (&*elements::<f64>(x)?, Plan::new(len)?);
        // The inverse is the conjugate of the transform of the conjugate.
        let (sign, scale) = if inverse { (-1.0, (len as f64).recip()) } else { (1.0, 1.0) };
        for (block, out) in out.chunks_mut(kept * inner * out_parts).enumerate() {
            for start in 0..inner {
                let spectrum = plan.transform(&|index| {
                    let (at, sign) = if out_parts == 1 && index > len / 2 {
                        (len - index, -sign)
                    } else {
                        (index, sign)
                    };
                    let [re, im] = if at < size {
                        read(x, (block * size + at) * inner + start, parts)
                    } else {
                        [0.0; 2]
                    };
                    [re, sign * im]
                });
                for (out, [re, im]) in
                    out.chunks_mut(out_parts).skip(start).step_by(inner).zip(spectrum)
                {
                    out.copy_from_slice(&[re * scale, sign * im * scale][..out_parts]);
                }
            }
        }
        Ok(())
    })
}

/// Transforms frames of `len` samples, `step` apart, of signals `[batch, samples, parts]`.
pub(crate) fn stft(
    x: &Tensor,
    window: Option<&Tensor>,
    len: usize,
    step: usize,
    shape: &[usize],
) -> Result<Tensor> {
    let (samples, parts) = (x.shape()[1], x.shape()[2..].iter().product());
    let (frames, bins) = (shape[1], shape[2]);
    build::<f64>(x.dtype(), shape, |out| {
        let (x, window, mut plan) =
            (&*elements::<f64>(x)?, optional::<f64>(window)?, Plan::new(len)?);
        let window = window.as_deref();
        for (frame, out) in out.chunks_mut(2 * bins).enumerate() {
            let start = frame / frames * samples + frame % frames * step;
            let weighted = |at| {
                read(x, start + at, parts).map(|x| x * window.map_or(1.0, |window| window[at]))
            };
            out.copy_from_slice(plan.transform(&weighted)[..bins].as_flattened());
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_length_agrees_with_the_definition() {
        let sample = |index: usize| [(index * index % 7) as f64, (index % 3) as f64 - 1.0];
        for len in 1..=33 {
            for (bin, got) in Plan::new(len).unwrap().transform(&sample).iter().enumerate() {
                let terms = (0..len).map(|index| times(sample(index), turn(2 * bin * index, len)));
                let [re, im] = terms.fold([0.0; 2], |[a, b], [c, d]| [a + c, b + d]);
                assert!((got[0] - re).hypot(got[1] - im) < 1e-9, "bin {bin} of {len}: {got:?}");
            }
        }
    }
}
