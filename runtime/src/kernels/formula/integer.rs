//! The elements of integer tensors. They are wide enough for any of those, and wrap when stored.

use super::stop::{Step, Stop};

macro_rules! functions {
    ($($name:ident($($parameter:ident),*) = $body:expr;)*) => {$(
        #[inline]
        pub fn $name($($parameter: i128),*) -> i128 {
            $body
        }
    )*};
}

functions! {
    add(a, b) = a.wrapping_add(b);
    sub(a, b) = a.wrapping_sub(b);
    mul(a, b) = a.wrapping_mul(b);
    neg(a) = a.wrapping_neg();
    abs(a) = a.wrapping_abs();
    sign(a) = a.signum();
    min(a, b) = a.min(b);
    max(a, b) = a.max(b);
    not(a) = !a;
    and(a, b) = a & b;
    or(a, b) = a | b;
    xor(a, b) = a ^ b;
    shl(a, b) = a.unbounded_shl(b.try_into().unwrap_or(u32::MAX));
    shr(a, b) = a.unbounded_shr(b.try_into().unwrap_or(u32::MAX));
}

#[inline]
pub fn of_int(int: i64) -> i128 {
    int.into()
}

pub fn div(a: i128, b: i128) -> Step<i128> {
    if b == 0 {
        Err(Stop::invalid("integer division by zero".into()))
    } else {
        Ok(a.wrapping_div(b))
    }
}

pub fn rem(a: i128, b: i128) -> Step<i128> {
    Ok(sub(a, mul(div(a, b)?, b)))
}

pub fn modulo(a: i128, b: i128) -> Step<i128> {
    let rest = rem(a, b)?;
    Ok(if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest })
}

/// A negative exponent raises the truncated reciprocal, which is -1, 0 or 1.
pub fn pow(a: i128, b: i128) -> Step<i128> {
    let base = if b < 0 { div(1, a)? } else { a };
    let bits = (0..u128::BITS - b.unsigned_abs().leading_zeros()).rev();
    Ok(bits.fold(1, |power, bit| {
        mul(mul(power, power), if b.unsigned_abs() >> bit & 1 == 1 { base } else { 1 })
    }))
}
