//! Element types. The compiler does not depend on the runtime, so a test holds the two tables
//! against each other.

use std::fmt;

/// The kind of value that an element is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// True or false.
    Bool,
    /// A signed integer.
    Signed,
    /// An unsigned integer.
    Unsigned,
    /// A real floating-point number.
    Float,
    /// A string or a complex number.
    Other,
}

macro_rules! dtypes {
    ($($variant:ident $name:literal $class:ident $bits:literal,)*) => {
        /// The type of a tensor's elements.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum DType {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl DType {
            /// Every element type, the runnable ones first.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name in the type notation, such as `f32`.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// The name of the runtime's variant, such as `F32`.
            pub const fn variant(self) -> &'static str {
                match self { $(Self::$variant => stringify!($variant),)* }
            }

            /// The kind of value that an element is.
            pub const fn class(self) -> Class {
                match self { $(Self::$variant => Class::$class,)* }
            }

            /// The bits that one element takes; 0 for strings, which vary.
            pub const fn bits(self) -> u32 {
                match self { $(Self::$variant => $bits,)* }
            }
        }
    };
}

dtypes! {
    Bool "bool" Bool 8,
    I8 "i8" Signed 8,
    I16 "i16" Signed 16,
    I32 "i32" Signed 32,
    I64 "i64" Signed 64,
    U8 "u8" Unsigned 8,
    U16 "u16" Unsigned 16,
    U32 "u32" Unsigned 32,
    U64 "u64" Unsigned 64,
    F16 "f16" Float 16,
    Bf16 "bf16" Float 16,
    F32 "f32" Float 32,
    F64 "f64" Float 64,
    String "string" Other 0,
    C64 "c64" Other 64,
    C128 "c128" Other 128,
    I2 "i2" Signed 2,
    I4 "i4" Signed 4,
    U2 "u2" Unsigned 2,
    U4 "u4" Unsigned 4,
    F4E2M1 "f4e2m1" Float 4,
    F6E2M3 "f6e2m3" Float 6,
    F6E3M2 "f6e3m2" Float 6,
    F8E4M3Fn "f8e4m3fn" Float 8,
    F8E4M3Fnuz "f8e4m3fnuz" Float 8,
    F8E5M2 "f8e5m2" Float 8,
    F8E5M2Fnuz "f8e5m2fnuz" Float 8,
    F8E8M0 "f8e8m0" Float 8,
    U1 "u1" Unsigned 1,
    U3 "u3" Unsigned 3,
    U6 "u6" Unsigned 6,
}

impl DType {
    /// Whether tensors of this type can be held and computed on.
    pub const fn is_runnable(self) -> bool {
        self as u8 <= Self::F64 as u8
    }

    /// Whether this is a signed or unsigned integer type.
    pub const fn is_integer(self) -> bool {
        matches!(self.class(), Class::Signed | Class::Unsigned)
    }

    /// Whether this is a real floating-point type.
    pub const fn is_float(self) -> bool {
        matches!(self.class(), Class::Float)
    }

    /// Takes the names of the notation, and the common spellings `float32`, `fp16` and `uint8`.
    pub fn parse(text: &str) -> Option<Self> {
        let short = [("bfloat", "bf"), ("float", "f"), ("fp", "f"), ("uint", "u"), ("int", "i")]
            .into_iter()
            .find_map(|(long, short)| text.strip_prefix(long).map(|bits| [short, bits].concat()));
        Self::ALL.iter().copied().find(|dtype| dtype.name() == short.as_deref().unwrap_or(text))
    }

    /// What someone who wrote `text`, which does not [parse](Self::parse), probably meant.
    pub fn guess(text: &str) -> Option<Self> {
        let lower = text.to_lowercase();
        let bare = lower.trim_start_matches("tensor(").trim_end_matches(')');
        let bare = bare.rsplit(['.', ':']).next()?.trim_end_matches("_t").replace('_', "");
        Some(match bare.as_str() {
            "half" => Self::F16,
            "float" | "single" => Self::F32,
            "double" => Self::F64,
            "byte" => Self::U8,
            "short" => Self::I16,
            "int" | "integer" => Self::I32,
            "long" => Self::I64,
            "boolean" | "i1" => Self::Bool,
            "str" => Self::String,
            "complex64" => Self::C64,
            "complex128" => Self::C128,
            other => return Self::parse(other),
        })
    }

    /// The members of a built-in set, such as `floats`.
    pub fn set(name: &str) -> Option<Vec<Self>> {
        let classes: &[Class] = match name {
            "any" => return Some(Self::ALL.to_vec()),
            "floats" => &[Class::Float],
            "signed" => &[Class::Signed],
            "unsigned" => &[Class::Unsigned],
            "integers" => &[Class::Signed, Class::Unsigned],
            "numbers" => &[Class::Signed, Class::Unsigned, Class::Float],
            _ => return None,
        };
        let is_member = |dtype: &Self| dtype.is_runnable() && classes.contains(&dtype.class());
        Some(Self::ALL.iter().copied().filter(is_member).collect())
    }

    /// The names that [`set`](Self::set) knows.
    pub const SETS: [&str; 6] = ["any", "floats", "signed", "unsigned", "integers", "numbers"];
}

impl fmt::Display for DType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
