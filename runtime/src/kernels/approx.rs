//! `f32` functions without branches or calls, so that loops over them vectorize.
//!
//! The polynomials interpolate at Chebyshev points. Each result is within 4 units in the last
//! place, and the same on every machine.

use std::f32::consts::LOG2_E;

/// `coefficients[0] + coefficients[1] * x + ...`
#[inline(always)]
fn polynomial<const N: usize>(x: f32, coefficients: [f32; N]) -> f32 {
    let mut sum = coefficients[N - 1];
    for index in (0..N - 1).rev() {
        sum = sum * x + coefficients[index];
    }
    sum
}

#[inline(always)]
pub(crate) fn exp(x: f32) -> f32 {
    /// Adding this rounds to a whole number, and leaves that in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    /// `ln(2)` in two parts, the first so short that its multiples are exact.
    const LN_2: [f32; 2] = [355.0 / 512.0, -2.121_944_4e-4];

    // Underflow is slow on some processors, and masked attention scores are full of it.
    let vanishes = x < -104.0;
    let x = if vanishes { 0.0 } else { x };
    let x = if x > 89.0 { 89.0 } else { x };

    let rounded = x * LOG2_E + ROUNDER;
    let twos = rounded - ROUNDER;
    let r = x - twos * LN_2[0] - twos * LN_2[1];
    let tail = polynomial(r, [0.5, 0.166_665_76, 0.041_666_556, 0.008_363_178, 0.001_392_618_2]);
    let near_one = 1.0 + (r + r * r * tail);

    // Two steps reach the powers that have no normal `f32`.
    let twos = rounded.to_bits().wrapping_sub(ROUNDER.to_bits()) as i32;
    let power = |n: i32| f32::from_bits((n.wrapping_add(127) as u32) << 23);
    let result = near_one * power(twos >> 1) * power(twos - (twos >> 1));
    if vanishes { 0.0 } else { result }
}

#[inline(always)]
pub(crate) fn sigmoid(x: f32) -> f32 {
    let small = exp(-x.abs());
    (if x < 0.0 { small } else { 1.0 }) / (1.0 + small)
}

#[inline(always)]
pub(crate) fn tanh(x: f32) -> f32 {
    const NEAR: [f32; 6] =
        [1.0, -0.333_332_84, 0.133_316_8, -0.053_767_983, 0.020_751_35, -0.005_849_644];
    let near = x * polynomial(x * x, NEAR);
    let far = 1.0 - 2.0 / (exp(2.0 * x.abs()) + 1.0);
    if x.abs() < 0.6 { near } else { far.copysign(x) }
}

#[inline(always)]
pub(crate) fn erf(x: f32) -> f32 {
    /// `erf(x) / x` in terms of `x * x`, up to 1.
    const NEAR: [f32; 7] = [
        std::f32::consts::FRAC_2_SQRT_PI,
        -0.376_126_26,
        0.112_835_94,
        -0.026_854_211,
        0.005_189_087_2,
        -0.000_801_686_43,
        7.875_875e-5,
    ];
    /// `log(1 - erf(x))` in terms of `x - 1`, up to 4, from where on the result rounds to 1.
    const FAR: [f32; 9] = [
        -1.849_605_6,
        -2.638_967_8,
        -0.843_104_7,
        -0.041_575_74,
        0.010_077_808,
        -0.002_054_300_9,
        0.000_320_239_57,
        -3.296_083e-5,
        1.637_151_4e-6,
    ];
    let near = x * polynomial(x * x, NEAR);
    let size = if x.abs() > 4.0 { 4.0 } else { x.abs() };
    let far = 1.0 - exp(polynomial(size - 1.0, FAR));
    if size < 1.0 { near } else { far.copysign(x) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_close(name: &str, approximate: fn(f32) -> f32, exact: fn(f64) -> f64) {
        let spread = (0..u32::MAX).step_by(40_009).map(f32::from_bits);
        let dense = (-11_000..11_000).map(|n| n as f32 / 101.0);
        for x in spread.chain(dense).chain([f32::INFINITY, f32::NEG_INFINITY, f32::NAN, -0.0]) {
            let (got, want) = (approximate(x), exact(x.into()) as f32);
            let close = got.to_bits().abs_diff(want.to_bits()) <= 4;
            assert!(if want.is_nan() { got.is_nan() } else { close }, "{name}({x}): {got}, {want}");
        }
    }

    #[test]
    fn every_function_is_within_four_units_in_the_last_place() {
        assert_close("exp", exp, f64::exp);
        assert_close("sigmoid", sigmoid, |x| 1.0 / (1.0 + (-x).exp()));
        assert_close("tanh", tanh, f64::tanh);
        assert_close("erf", erf, libm::erf);
    }
}
