//! The values of rules, and how they are printed and handed to kernels.

use super::Context;
use crate::{DType, Dim, types::Condition, value::ratio_text};

/// What is known of a value in a rule. Indices point into the [`Context`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Val {
    /// Any value of its type.
    Unknown,
    /// `None`. A present optional is its value.
    Absent,
    Int(Dim),
    Bool(Condition),
    Float(f64),
    /// An exact fraction: the index of its numerator, which its denominator follows.
    Fraction(u32),
    Text(u32),
    DType(DType),
    Tensor(u32),
    /// A list of known length, or a pair.
    List {
        start: u32,
        len: u32,
    },
    /// A list of unknown length: the index of its length, which is followed by a value that covers
    /// every item, and by the tensor whose shape it is, if any.
    Open(u32),
}

impl Val {
    #[inline]
    pub fn int(value: i64) -> Self {
        Self::Int(value.into())
    }

    #[inline]
    pub fn bool(value: bool) -> Self {
        Self::Bool(value.into())
    }

    /// `?`
    pub fn any_size() -> Self {
        Self::Int(Dim::unknown())
    }

    #[inline]
    pub(super) fn count(count: usize) -> Self {
        Self::int(count as i64)
    }

    #[inline]
    pub(super) fn dim(self) -> Dim {
        if let Self::Int(dim) = self { dim } else { Dim::any() }
    }

    #[inline]
    pub(super) fn condition(self) -> Condition {
        if let Self::Bool(condition) = self { condition } else { Condition::OPAQUE }
    }
}

impl<'a> Context<'a> {
    pub fn text(&mut self, text: &'a str) -> Val {
        let index = self.texts.iter().position(|&known| known == text).unwrap_or_else(|| {
            self.texts.push(text);
            self.texts.len() - 1
        });
        Val::Text(index as u32)
    }

    /// A value as messages print it.
    pub(super) fn show(&self, value: Val) -> String {
        const SHOWN: usize = 32;
        match value {
            Val::Unknown => "?".into(),
            Val::Absent => "none".into(),
            Val::Int(dim) => ratio_text(dim.erase_hidden(super::OP_SCOPE).into()),
            Val::Bool(condition) => condition.known().map_or("?".into(), |known| known.to_string()),
            Val::Float(number) => number.to_string(),
            Val::Fraction(_) => ratio_text(self.ratio(value)),
            Val::Text(index) => self.texts[index as usize].into(),
            Val::DType(dtype) => dtype.to_string(),
            Val::Tensor(index) => self.tensors[index as usize].value.to_string(),
            Val::Open(_) => "[..]".into(),
            Val::List { .. } => {
                let items = self.slice_of(value);
                let shown: Vec<_> = items.iter().take(SHOWN).map(|&item| self.show(item)).collect();
                format!("[{}{}]", shown.join(", "), if items.len() > SHOWN { ", ..." } else { "" })
            }
        }
    }
}

/// A Rust type in which kernels receive the value of a `let`.
pub trait FromVal: Sized {
    /// The value, if it is fully known.
    fn from_val(context: &Context<'_>, value: Val) -> Option<Self>;
}

impl FromVal for i64 {
    fn from_val(context: &Context<'_>, value: Val) -> Option<Self> {
        context.resolve(value.dim()).as_static()
    }
}

impl FromVal for usize {
    fn from_val(context: &Context<'_>, value: Val) -> Option<Self> {
        i64::from_val(context, value)?.try_into().ok()
    }
}

impl FromVal for f64 {
    fn from_val(context: &Context<'_>, value: Val) -> Option<Self> {
        context.number(value)
    }
}

impl FromVal for bool {
    fn from_val(_: &Context<'_>, value: Val) -> Option<Self> {
        value.condition().known()
    }
}

impl FromVal for String {
    fn from_val(context: &Context<'_>, value: Val) -> Option<Self> {
        matches!(value, Val::Text(_)).then(|| context.show(value))
    }
}

impl FromVal for DType {
    fn from_val(_: &Context<'_>, value: Val) -> Option<Self> {
        if let Val::DType(dtype) = value { Some(dtype) } else { None }
    }
}

impl<T: FromVal> FromVal for Option<T> {
    fn from_val(context: &Context<'_>, value: Val) -> Option<Self> {
        if value == Val::Absent { Some(None) } else { T::from_val(context, value).map(Some) }
    }
}

impl<T: FromVal> FromVal for Vec<T> {
    fn from_val(context: &Context<'_>, value: Val) -> Option<Self> {
        let items = matches!(value, Val::List { .. }).then(|| context.slice_of(value))?;
        items.iter().map(|&item| T::from_val(context, item)).collect()
    }
}

impl<A: FromVal, B: FromVal> FromVal for (A, B) {
    fn from_val(context: &Context<'_>, value: Val) -> Option<Self> {
        let &[first, second] = context.slice_of(value) else { return None };
        Some((A::from_val(context, first)?, B::from_val(context, second)?))
    }
}
