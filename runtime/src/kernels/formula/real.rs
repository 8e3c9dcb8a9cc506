//! Floats, which compute as in a `map` on `f64`.

use crate::kernels::map::{
    Lane, Machine, Rounding,
    function::{self, Function},
};

macro_rules! functions {
    ($($name:ident($($parameter:ident),*) = $body:expr;)*) => {$(
        #[inline]
        pub fn $name($($parameter: f64),*) -> f64 {
            $body
        }
    )*};
}

macro_rules! of_lane {
    ($($name:ident($($parameter:ident),*))*) => {
        functions! { $($name($($parameter),*) = Machine::<f64>::new().$name($($parameter),*);)* }
    };
}

macro_rules! of_one_number {
    ($($name:ident $type:ident,)*) => {
        functions! { $($name(x) = function::$type::f64(x);)* }
    };
}

of_lane! {
    add(a, b) sub(a, b) mul(a, b) div(a, b) rem(a, b) modulo(a, b) pow(a, b) min(a, b) max(a, b)
    neg(a) abs(a) sign(a)
}

of_one_number! {
    sqrt Sqrt, exp Exp, expm1 Expm1, log Log, log1p Log1p, erf Erf, sigmoid Sigmoid,
    softplus Softplus, sin Sin, cos Cos, tan Tan, asin Asin, acos Acos, atan Atan,
    sinh Sinh, cosh Cosh, tanh Tanh, asinh Asinh, acosh Acosh, atanh Atanh,
}

functions! {
    floor(x) = x.floor();
    ceil(x) = x.ceil();
    trunc(x) = x.trunc();
    round(x) = Machine::<f64>::new().round(Rounding::Even, x);
    round_half_up(x) = (x + 0.5).floor();
    single(x) = f64::from(x as f32);
}

#[inline]
pub fn is_nan(x: f64) -> bool {
    x.is_nan()
}

#[inline]
pub fn is_inf(x: f64) -> bool {
    x.is_infinite()
}

#[inline]
pub fn of_int(int: i64) -> f64 {
    int as f64
}

/// The ends stand for the infinities, as the greatest and least of no elements.
#[inline]
pub fn of_integer(element: i128) -> f64 {
    match element {
        i128::MIN => f64::NEG_INFINITY,
        i128::MAX => f64::INFINITY,
        _ => element as f64,
    }
}
