//! Element types.

use std::{fmt, str::FromStr};

use crate::{Error, ErrorKind};

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Signed,
    Unsigned,
    Float,
    Other,
}

macro_rules! dtypes {
    ($($variant:ident $name:literal $class:ident $bits:literal $doc:literal,)*) => {
        /// The type of a tensor's elements.
        ///
        /// Inference knows all of them; a [`Tensor`](crate::Tensor) holds those that are
        /// [storable](Self::is_storable).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum DType {
            $(#[doc = $doc] $variant,)*
        }

        impl DType {
            /// Every element type, the runnable ones first.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name in the type notation, such as `f32`.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// The bits that one element takes; 0 for strings, which vary.
            pub const fn bits(self) -> u32 {
                match self { $(Self::$variant => $bits,)* }
            }

            const fn class(self) -> Class {
                match self { $(Self::$variant => Class::$class,)* }
            }
        }
    };
}

dtypes! {
    Bool "bool" Other 8 "True or false, one byte each.",
    I8 "i8" Signed 8 "8-bit signed integer.",
    I16 "i16" Signed 16 "16-bit signed integer.",
    I32 "i32" Signed 32 "32-bit signed integer.",
    I64 "i64" Signed 64 "64-bit signed integer.",
    U8 "u8" Unsigned 8 "8-bit unsigned integer.",
    U16 "u16" Unsigned 16 "16-bit unsigned integer.",
    U32 "u32" Unsigned 32 "32-bit unsigned integer.",
    U64 "u64" Unsigned 64 "64-bit unsigned integer.",
    F16 "f16" Float 16 "IEEE half precision.",
    Bf16 "bf16" Float 16 "The upper 16 bits of an `f32`.",
    F32 "f32" Float 32 "IEEE single precision.",
    F64 "f64" Float 64 "IEEE double precision.",
    String "string" Other 0 "Text.",
    C64 "c64" Other 64 "A complex number of two `f32`.",
    C128 "c128" Other 128 "A complex number of two `f64`.",
    I2 "i2" Signed 2 "2-bit signed integer.",
    I4 "i4" Signed 4 "4-bit signed integer.",
    U2 "u2" Unsigned 2 "2-bit unsigned integer.",
    U4 "u4" Unsigned 4 "4-bit unsigned integer.",
    F4E2M1 "f4e2m1" Float 4 "4-bit float with 2 exponent bits.",
    F6E2M3 "f6e2m3" Float 6 "6-bit float with 2 exponent bits.",
    F6E3M2 "f6e3m2" Float 6 "6-bit float with 3 exponent bits.",
    F8E4M3Fn "f8e4m3fn" Float 8 "8-bit float with 4 exponent bits and no infinities.",
    F8E4M3Fnuz "f8e4m3fnuz" Float 8 "As `f8e4m3fn`, without a negative zero.",
    F8E5M2 "f8e5m2" Float 8 "8-bit float with 5 exponent bits.",
    F8E5M2Fnuz "f8e5m2fnuz" Float 8 "As `f8e5m2`, without infinities or a negative zero.",
    F8E8M0 "f8e8m0" Float 8 "An 8-bit power of two.",
    U1 "u1" Unsigned 1 "1-bit unsigned integer.",
    U3 "u3" Unsigned 3 "3-bit unsigned integer.",
    U6 "u6" Unsigned 6 "6-bit unsigned integer.",
}

impl DType {
    /// Whether Rust has an [`Element`](crate::Element) for this type, on which kernels compute.
    pub const fn is_runnable(self) -> bool {
        self as u8 <= Self::F64 as u8
    }

    /// Whether a [`Tensor`](crate::Tensor) can hold this type, as it can all but the complex ones.
    pub const fn is_storable(self) -> bool {
        !matches!(self, Self::C64 | Self::C128)
    }

    /// Whether this is a number of at most 8 bits that is not runnable.
    pub(crate) const fn is_narrow(self) -> bool {
        self as u8 >= Self::I2 as u8
    }

    /// Whether this is a signed or unsigned integer type.
    pub const fn is_integer(self) -> bool {
        matches!(self.class(), Class::Signed | Class::Unsigned)
    }

    /// Whether this is a real floating-point type.
    pub const fn is_float(self) -> bool {
        matches!(self.class(), Class::Float)
    }

    /// The least and greatest value of an integer type, or of `bool`.
    pub(crate) const fn integer_range(self) -> Option<(i128, i128)> {
        match (self, self.class()) {
            (Self::Bool, _) => Some((0, 1)),
            (_, Class::Signed) => Some((-(1 << (self.bits() - 1)), (1 << (self.bits() - 1)) - 1)),
            (_, Class::Unsigned) => Some((0, (1 << self.bits()) - 1)),
            _ => None,
        }
    }

    /// The bytes that one element takes in a tensor.
    pub(crate) const fn width(self) -> usize {
        if matches!(self, Self::String) { 8 } else { (self.bits() as usize).div_ceil(8) }
    }
}

impl fmt::Display for DType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for DType {
    type Err = Error;

    /// Takes the names of the notation, and the common spellings `float32`, `fp16` and `uint8`.
    fn from_str(text: &str) -> Result<Self, Error> {
        const PREFIXES: [(&str, &str); 5] =
            [("bfloat", "bf"), ("float", "f"), ("fp", "f"), ("uint", "u"), ("int", "i")];
        let short = PREFIXES
            .iter()
            .find_map(|(long, short)| Some(format!("{short}{}", text.strip_prefix(long)?)));
        let name = short.as_deref().unwrap_or(text);
        Self::ALL.iter().copied().find(|dtype| dtype.name() == name).ok_or_else(|| {
            let message = format!("`{text}` is no element type; they are written like f32 or i64");
            Error::new(ErrorKind::Parse, message)
        })
    }
}
