//! The functions of one real number that a formula may call.

use super::Lane;
use crate::kernels::approx;

/// A function in both precisions.
pub trait Function {
    /// In single precision.
    fn f32(x: f32) -> f32;
    /// In double precision.
    fn f64(x: f64) -> f64;
}

macro_rules! functions {
    ($($name:ident: $single:expr, $double:expr;)*) => {$(
        #[doc = concat!("`", stringify!($name), "`, element by element.")]
        pub struct $name;

        impl Function for $name {
            #[inline(always)]
            fn f32(x: f32) -> f32 {
                $single(x)
            }

            #[inline]
            fn f64(x: f64) -> f64 {
                $double(x)
            }
        }
    )*

    /// Applies the function whose type has this name.
    pub fn call_named<L: Lane>(name: &str, lane: &mut L, x: L::Number) -> L::Number {
        match name {
            $(stringify!($name) => lane.call::<$name>(x),)*
            _ => lane.float(f64::NAN),
        }
    }};
}

functions! {
    Sqrt: f32::sqrt, f64::sqrt;
    Exp: approx::exp, f64::exp;
    Expm1: f32::exp_m1, f64::exp_m1;
    Log: f32::ln, f64::ln;
    Log1p: f32::ln_1p, f64::ln_1p;
    Sin: f32::sin, f64::sin;
    Cos: f32::cos, f64::cos;
    Tan: f32::tan, f64::tan;
    Asin: f32::asin, f64::asin;
    Acos: f32::acos, f64::acos;
    Atan: f32::atan, f64::atan;
    Sinh: f32::sinh, f64::sinh;
    Cosh: f32::cosh, f64::cosh;
    Tanh: approx::tanh, f64::tanh;
    Asinh: libm::asinhf, libm::asinh;
    // libm gives a number for some negative arguments.
    Acosh: |x: f32| libm::acoshf(x.clamp(0.0, f32::INFINITY)), |x: f64| libm::acosh(x.clamp(0.0, f64::INFINITY));
    Atanh: libm::atanhf, libm::atanh;
    Erf: approx::erf, libm::erf;
    Sigmoid: approx::sigmoid, sigmoid;
    Softplus: |x: f32| softplus(x.into()) as f32, softplus;
}

fn sigmoid(x: f64) -> f64 {
    1.0 / (1.0 + (-x).exp())
}

/// `log(1 + exp(x))`, without overflow.
fn softplus(x: f64) -> f64 {
    x.max(0.0) + (-x.abs()).exp().ln_1p()
}
