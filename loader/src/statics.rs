//! The compiler's values as those of the runtime, whose tables live for ever.

use opspec::{AttrKind, DType};
use opspec_compiler::model::{self, AttrType};

pub(crate) fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

pub(crate) fn slice<T>(items: impl IntoIterator<Item = T>) -> &'static [T] {
    Box::leak(items.into_iter().collect())
}

pub(crate) fn text(text: impl AsRef<str>) -> &'static str {
    Box::leak(text.as_ref().into())
}

pub(crate) fn dtype(dtype: model::DType) -> DType {
    DType::ALL[dtype as usize]
}

pub(crate) fn attr_kind(ty: AttrType) -> AttrKind {
    macro_rules! same_names {
        ($($name:ident)*) => {
            match ty {
                $(AttrType::$name => AttrKind::$name,)*
                AttrType::Enum => AttrKind::String,
            }
        };
    }
    same_names!(Int Float Bool String DType Tensor Graph Ints Floats Bools Strings DTypes)
}
