//! Sizes and positions, which compute as in rules.

use super::stop::{Step, Stop};
use crate::{DType, ErrorKind};

#[cold]
fn failure(a: i64, operator: char, b: i64) -> Stop {
    match (operator, b) {
        ('/' | '%', 0) => Stop::invalid(format!("{a} is divided by zero")),
        _ => Stop::new(ErrorKind::Overflow, format!("{a} {operator} {b} overflows 64 bits")),
    }
}

macro_rules! checked {
    ($($name:ident $operator:literal $checked:ident;)*) => {$(
        #[inline]
        pub fn $name(a: i64, b: i64) -> Step<i64> {
            match a.$checked(b) {
                Some(result) => Ok(result),
                None => Err(failure(a, $operator, b)),
            }
        }
    )*};
}

checked! {
    add '+' checked_add;
    sub '-' checked_sub;
    mul '*' checked_mul;
    truncating_div '/' checked_div;
}

#[inline]
pub fn div(a: i64, b: i64) -> Step<i64> {
    let quotient = truncating_div(a, b)?;
    Ok(quotient - i64::from(quotient * b != a && (a < 0) != (b < 0)))
}

#[inline]
pub fn rem(a: i64, b: i64) -> Step<i64> {
    if b == 0 {
        return Err(failure(a, '%', b));
    }
    let rest = a.wrapping_rem(b);
    Ok(if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest })
}

#[inline]
pub fn neg(a: i64) -> Step<i64> {
    sub(0, a)
}

#[inline]
pub fn abs(a: i64) -> Step<i64> {
    if a < 0 { neg(a) } else { Ok(a) }
}

pub fn ceil_div(a: i64, b: i64) -> Step<i64> {
    neg(div(neg(a)?, b)?)
}

#[inline]
pub fn min(a: i64, b: i64) -> i64 {
    a.min(b)
}

#[inline]
pub fn max(a: i64, b: i64) -> i64 {
    a.max(b)
}

#[inline]
pub fn sign(a: i64) -> i64 {
    a.signum()
}

#[inline]
pub fn of_bool(flag: bool) -> i64 {
    flag.into()
}

/// The nearest, so that a position which is too large stays out of range.
#[inline]
pub fn of_integer(element: i128) -> i64 {
    element.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

/// Toward zero, and the nearest if that is too large.
#[inline]
pub fn of_real(x: f64) -> Step<i64> {
    if x.is_nan() { Err(Stop::invalid("NaN is used as a position".into())) } else { Ok(x as i64) }
}

pub fn bits(dtype: DType) -> i64 {
    dtype.bits().into()
}

pub fn wrap_axis(axis: i64, rank: i64) -> Step<i64> {
    let wrapped = if axis < 0 { axis.saturating_add(rank) } else { axis };
    if !(0..rank).contains(&wrapped) {
        let message = format!("axis {axis} is out of range for rank {rank}");
        return Err(Stop::new(ErrorKind::Constraint, message));
    }
    Ok(wrapped)
}

#[inline]
pub fn wrap_index(index: i64, size: i64) -> Step<i64> {
    #[cold]
    fn out_of_range(index: i64, size: i64) -> Stop {
        Stop::invalid(format!("index {index} is out of range for an axis of size {size}"))
    }
    let wrapped = if index < 0 { index.saturating_add(size) } else { index };
    if (0..size).contains(&wrapped) { Ok(wrapped) } else { Err(out_of_range(index, size)) }
}

pub fn below(value: i64, end: i64, what: &str) -> Step<i64> {
    match (0..end).contains(&value) {
        true => Ok(value),
        false => Err(Stop::invalid(format!("{what} {value} is outside 0..{end}"))),
    }
}

#[cold]
pub fn unsupported(reason: &str) -> Step<i64> {
    Err(crate::Error::unsupported(reason).into())
}
