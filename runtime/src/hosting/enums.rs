//! What the generated enum of a dialect's ops is made with.

use crate::{AnyOp, DialectDef, Error, ErrorKind, Op, Result};

/// Gives an enum that dereferences to `AnyOp` the traits of that, and its conversions.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_op_enum {
    ($enum:ident: $($variant:ident = $op:ty,)*) => {
        $(impl From<$op> for $enum {
            #[inline]
            fn from(op: $op) -> Self {
                $enum::$variant(op)
            }
        }

        impl TryFrom<$enum> for $op {
            type Error = $crate::Error;

            #[inline]
            fn try_from(op: $enum) -> $crate::Result<Self> {
                $crate::__private::narrow(op.into())
            }
        })*

        impl From<$enum> for $crate::AnyOp {
            #[inline]
            fn from(op: $enum) -> Self {
                $crate::AnyOp::clone(&op)
            }
        }

        impl PartialEq for $enum {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                **self == **other
            }
        }

        impl Eq for $enum {}

        impl ::core::hash::Hash for $enum {
            #[inline]
            fn hash<H: ::core::hash::Hasher>(&self, state: &mut H) {
                ::core::hash::Hash::hash(&**self, state);
            }
        }

        impl ::core::fmt::Display for $enum {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(&**self, f)
            }
        }

        impl ::core::fmt::Debug for $enum {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Debug::fmt(&**self, f)
            }
        }
    };
}

/// The place of an op in a dialect, if it is of that one.
pub fn position(dialect: &DialectDef, op: &AnyOp) -> Option<usize> {
    let found = dialect.ops.binary_search_by_key(&op.name(), |def| def.full_name());
    found.ok().filter(|&index| std::ptr::eq(dialect.ops[index], op.def()))
}

/// The op as the struct `T`.
pub fn narrow<T: Op>(op: AnyOp) -> Result<T> {
    T::downcast(&op).ok_or_else(|| foreign_op(&op, T::definition().full_name()))
}

/// The error of converting `op` to a type that cannot hold it.
pub fn foreign_op(op: &AnyOp, wanted: &str) -> Error {
    Error::new(ErrorKind::Signature, format!("expected {wanted}, got {}", op.name()))
}
