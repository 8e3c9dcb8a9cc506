//! The values of attributes.

use std::{fmt, sync::Arc};

use super::Subgraph;
use crate::{DType, Result, Tensor, Value};

/// Reads an attribute's value as the type that its generated getter returns.
pub trait FromAttr<'a>: Sized {
    /// The value, if it is of this type.
    fn from_attr(attr: &'a Attr) -> Option<Self>;
}

macro_rules! attrs {
    ($($variant:ident $name:literal $owned:ty, |$v:ident| -> $borrowed:ty { $borrow:expr })*) => {
        /// The value of an attribute. An enum's value is its name, as a string.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Attr {
            $(#[doc = concat!("A value of type `", $name, "`.")] $variant($owned),)*
        }

        /// The type of an attribute. An enum is a string with a list of allowed values.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum AttrKind {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Attr {
            /// The type of this value.
            pub fn kind(&self) -> AttrKind {
                match self { $(Self::$variant(_) => AttrKind::$variant,)* }
            }
        }

        impl fmt::Display for AttrKind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Self::$variant => $name,)* })
            }
        }

        $(impl From<$owned> for Attr {
            fn from(value: $owned) -> Self {
                Self::$variant(value)
            }
        }

        impl<'a> FromAttr<'a> for $borrowed {
            fn from_attr(attr: &'a Attr) -> Option<Self> {
                if let Attr::$variant($v) = attr { Some($borrow) } else { None }
            }
        })*
    };
}

attrs! {
    Int "int" i64, |v| -> i64 { *v }
    Float "float" f64, |v| -> f64 { *v }
    Bool "bool" bool, |v| -> bool { *v }
    String "string" String, |v| -> &'a str { v }
    DType "dtype" DType, |v| -> DType { *v }
    Ints "ints" Vec<i64>, |v| -> &'a [i64] { v }
    Floats "floats" Vec<f64>, |v| -> &'a [f64] { v }
    Bools "bools" Vec<bool>, |v| -> &'a [bool] { v }
    Strings "strings" Vec<String>, |v| -> &'a [String] { v }
    DTypes "dtypes" Vec<DType>, |v| -> &'a [DType] { v }
    Tensor "tensor" Value, |v| -> &'a Value { v }
    Graph "graph" Arc<dyn Subgraph>, |v| -> &'a dyn Subgraph { &**v }
}

impl From<&str> for Attr {
    fn from(text: &str) -> Self {
        Self::String(text.to_owned())
    }
}

impl From<Tensor> for Attr {
    fn from(tensor: Tensor) -> Self {
        Self::Tensor(tensor.into())
    }
}

impl Attr {
    /// This value as `kind`, where the meaning is plain: 1 is also `1.0` and `true`.
    pub(crate) fn coerce(self, kind: AttrKind) -> Result<Self, Box<Self>> {
        let flag = |n: i64| (n == 0 || n == 1).then_some(n == 1);
        let converted = match (&self, kind) {
            _ if self.kind() == kind => return Ok(self),
            (&Self::Int(n), AttrKind::Float) => Some(Self::Float(n as f64)),
            (&Self::Int(n), AttrKind::Bool) => flag(n).map(Self::Bool),
            (Self::String(name), AttrKind::DType) => name.parse().ok().map(Self::DType),
            (Self::Ints(all), AttrKind::Floats) => {
                Some(Self::Floats(all.iter().map(|&n| n as f64).collect()))
            }
            (Self::Ints(all), AttrKind::Bools) => {
                all.iter().map(|&n| flag(n)).collect::<Option<_>>().map(Self::Bools)
            }
            (Self::Strings(all), AttrKind::DTypes) => {
                all.iter().map(|name| name.parse().ok()).collect::<Option<_>>().map(Self::DTypes)
            }
            _ => None,
        };
        converted.ok_or_else(|| Box::new(self))
    }

    /// What it sets a type variable to.
    #[inline]
    pub(crate) fn bound_dtype(&self) -> Option<DType> {
        match self {
            Self::DType(dtype) => Some(*dtype),
            Self::Tensor(value) => value.ty().dtype(),
            _ => None,
        }
    }

    /// The constant that this value is when it stands in for an input.
    pub(crate) fn to_value(&self) -> Option<Value> {
        Some(Value::from(match self {
            &Self::Int(n) => Tensor::scalar(n),
            &Self::Float(x) => Tensor::scalar(x),
            &Self::Bool(flag) => Tensor::scalar(flag),
            Self::Ints(all) => Tensor::vector(all.clone()),
            Self::Floats(all) => Tensor::vector(all.clone()),
            Self::Bools(all) => Tensor::vector(all.clone()),
            Self::String(text) => Tensor::from_strings(&[], &[text]).ok()?,
            Self::Strings(all) => Tensor::from_strings(&[all.len()], all).ok()?,
            Self::Tensor(value) => return Some(value.clone()),
            _ => return None,
        }))
    }
}

impl fmt::Display for Attr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(n) => n.fmt(f),
            Self::Float(x) => write!(f, "{x:?}"),
            Self::Bool(flag) => flag.fmt(f),
            Self::String(text) => write!(f, "{text:?}"),
            Self::DType(dtype) => dtype.fmt(f),
            Self::Ints(all) => write!(f, "{all:?}"),
            Self::Floats(all) => write!(f, "{all:?}"),
            Self::Bools(all) => write!(f, "{all:?}"),
            Self::Strings(all) => write!(f, "{all:?}"),
            Self::DTypes(all) => {
                write!(f, "[{}]", all.iter().map(|d| d.name()).collect::<Vec<_>>().join(", "))
            }
            Self::Tensor(value) => value.fmt(f),
            Self::Graph(_) => f.write_str("<graph>"),
        }
    }
}

/// An attribute's value as a static table can hold it.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each variant mirrors the one of `Attr`")]
pub enum AttrLiteral {
    Int(i64),
    Float(f64),
    Bool(bool),
    String(&'static str),
    DType(DType),
    Ints(&'static [i64]),
    Floats(&'static [f64]),
    Bools(&'static [bool]),
    Strings(&'static [&'static str]),
    DTypes(&'static [DType]),
}

impl From<AttrLiteral> for Attr {
    fn from(literal: AttrLiteral) -> Self {
        match literal {
            AttrLiteral::Int(n) => n.into(),
            AttrLiteral::Float(x) => x.into(),
            AttrLiteral::Bool(flag) => flag.into(),
            AttrLiteral::String(text) => text.into(),
            AttrLiteral::DType(dtype) => dtype.into(),
            AttrLiteral::Ints(all) => all.to_vec().into(),
            AttrLiteral::Floats(all) => all.to_vec().into(),
            AttrLiteral::Bools(all) => all.to_vec().into(),
            AttrLiteral::Strings(all) => Self::Strings(all.iter().map(|&s| s.into()).collect()),
            AttrLiteral::DTypes(all) => all.to_vec().into(),
        }
    }
}
