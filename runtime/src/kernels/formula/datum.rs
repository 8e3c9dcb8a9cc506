//! Values whose type is known only as they are used: what the rules hand to a formula.

use std::{cmp::Ordering, rc::Rc};

use super::{array::Array, list::List};
use crate::DType;

/// A present optional is its value, and a pair is a list.
#[derive(Clone)]
pub enum Datum<'a> {
    Absent,
    Int(i64),
    Integer(i128),
    Real(f64),
    Bool(bool),
    Text(&'a str),
    DType(DType),
    Tensor(&'a Array<'a>),
    List(Rc<Vec<Datum<'a>>>),
}

impl PartialEq for Datum<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Absent, Self::Absent) => true,
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Integer(a), Self::Integer(b)) => a == b,
            (Self::Real(a), Self::Real(b)) => a == b,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::DType(a), Self::DType(b)) => a == b,
            (Self::List(a), Self::List(b)) => a[..] == b[..],
            _ => false,
        }
    }
}

impl PartialOrd for Datum<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a.partial_cmp(b),
            (Self::Integer(a), Self::Integer(b)) => a.partial_cmp(b),
            (Self::Real(a), Self::Real(b)) => a.partial_cmp(b),
            _ => (self == other).then_some(Ordering::Equal),
        }
    }
}

/// A Rust type in which a formula holds a value.
pub trait FromDatum<'a>: Sized {
    fn from_datum(datum: &Datum<'a>) -> Option<Self>;
}

macro_rules! conversions {
    ($($variant:ident $type:ty $(, $narrower:ident)?;)*) => {$(
        impl<'a> FromDatum<'a> for $type {
            #[inline]
            fn from_datum(datum: &Datum<'a>) -> Option<Self> {
                match *datum {
                    Datum::$variant(value) => Some(value),
                    $(Datum::$narrower(value) => Some(value as $type),)?
                    _ => None,
                }
            }
        }

        impl<'a> From<$type> for Datum<'a> {
            #[inline]
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }
    )*};
}

conversions! {
    Int i64;
    Integer i128;
    Real f64, Int;
    Bool bool;
    Text &'a str;
    DType DType;
    Tensor &'a Array<'a>;
}

impl<'a> FromDatum<'a> for Datum<'a> {
    fn from_datum(datum: &Self) -> Option<Self> {
        Some(datum.clone())
    }
}

impl<'a, T: FromDatum<'a>> FromDatum<'a> for Option<T> {
    fn from_datum(datum: &Datum<'a>) -> Option<Self> {
        if let Datum::Absent = datum { Some(None) } else { T::from_datum(datum).map(Some) }
    }
}

impl<'a, T: FromDatum<'a>> FromDatum<'a> for List<T> {
    fn from_datum(datum: &Datum<'a>) -> Option<Self> {
        let Datum::List(items) = datum else { return None };
        items.iter().map(T::from_datum).collect()
    }
}

impl<'a, A: FromDatum<'a>, B: FromDatum<'a>> FromDatum<'a> for (A, B) {
    fn from_datum(datum: &Datum<'a>) -> Option<Self> {
        let Datum::List(items) = datum else { return None };
        Some((A::from_datum(items.first()?)?, B::from_datum(items.get(1)?)?))
    }
}

impl<'a, T: Into<Datum<'a>>> From<Option<T>> for Datum<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Absent, T::into)
    }
}

impl<'a, T: Into<Datum<'a>>> From<List<T>> for Datum<'a> {
    fn from(items: List<T>) -> Self {
        Self::List(Rc::new(items.into_iter().map(T::into).collect()))
    }
}

impl<'a, T: Clone + Into<Datum<'a>>> From<&[T]> for Datum<'a> {
    fn from(items: &[T]) -> Self {
        Self::List(Rc::new(items.iter().cloned().map(T::into).collect()))
    }
}

impl<'a, A: Into<Datum<'a>>, B: Into<Datum<'a>>> From<(A, B)> for Datum<'a> {
    fn from((first, second): (A, B)) -> Self {
        Self::List(Rc::new(vec![first.into(), second.into()]))
    }
}
