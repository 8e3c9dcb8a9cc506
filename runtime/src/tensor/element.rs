//! The Rust types that tensors hold.

use std::fmt::{Debug, Display};

use half::{bf16, f16};

use crate::DType;

mod sealed {
    pub trait Sealed:
        bytemuck::NoUninit + bytemuck::CheckedBitPattern + bytemuck::Zeroable
    {
    }
}

/// A Rust type that a [`Tensor`](crate::Tensor) can hold. The conversions behave like `as`.
pub trait Element:
    sealed::Sealed + Copy + Default + PartialOrd + Debug + Display + Send + Sync + 'static
{
    /// The matching element type.
    const DTYPE: DType;

    /// This value as a float.
    fn to_f64(self) -> f64;
    /// This value as an integer; a float is truncated.
    fn to_i128(self) -> i128;
    /// The nearest float, or the truncated and saturated integer.
    fn from_f64(value: f64) -> Self;
    /// The nearest float, or the wrapped integer.
    fn from_i128(value: i128) -> Self;
}

macro_rules! element {
    ($type:ty, $dtype:ident, |$v:ident| $to_f64:expr, $to_i128:expr, $from_f64:expr, $from_i128:expr) => {
        impl sealed::Sealed for $type {}
        impl Element for $type {
            const DTYPE: DType = DType::$dtype;
            #[inline]
            fn to_f64(self) -> f64 {
                let $v = self;
                $to_f64
            }
            #[inline]
            fn to_i128(self) -> i128 {
                let $v = self;
                $to_i128
            }
            #[inline]
            fn from_f64($v: f64) -> Self {
                $from_f64
            }
            #[inline]
            fn from_i128($v: i128) -> Self {
                $from_i128
            }
        }
    };
    ($($type:ty: $dtype:ident),*) => {
        $(element!($type, $dtype, |v| v as f64, v as i128, v as Self, v as Self);)*
    };
}

element!(i8: I8, i16: I16, i32: I32, i64: I64, u8: U8, u16: U16, u32: U32, u64: U64);
element!(f32: F32, f64: F64);
element!(bool, Bool, |v| v.into(), v.into(), v != 0.0, v != 0);
element!(f16, F16, |v| v.into(), v.to_f32() as i128, Self::from_f64(v), Self::from_f64(v as f64));
element!(bf16, Bf16, |v| v.into(), v.to_f32() as i128, Self::from_f64(v), Self::from_f64(v as f64));

/// Evaluates a `Result` expression with a type name standing for the Rust type of a [`DType`].
///
/// A type that is not runnable gives an error.
///
/// ```
/// use opspec::{DType, Result, with_element};
///
/// fn width(dtype: DType) -> Result<usize> {
///     with_element!(dtype, T => Ok(size_of::<T>()))
/// }
/// assert_eq!(width(DType::F16), Ok(2));
/// ```
#[macro_export]
macro_rules! with_element {
    ($dtype:expr, $T:ident => $body:expr) => {
        $crate::with_element!(@arms $dtype, $T, $body, Bool bool, I8 i8, I16 i16, I32 i32, I64 i64,
            U8 u8, U16 u16, U32 u32, U64 u64, F16 $crate::f16, Bf16 $crate::bf16, F32 f32, F64 f64)
    };
    (@arms $dtype:expr, $T:ident, $body:expr, $($variant:ident $type:ty),*) => {
        match $dtype {
            $($crate::DType::$variant => {
                type $T = $type;
                $body
            })*
            other => ::core::result::Result::Err($crate::Error::unsupported(::std::format!(
                "no kernel computes on {other} elements"
            ))),
        }
    };
}
