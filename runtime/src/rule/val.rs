//! The values of rules, and how they are printed and handed to kernels.

use super::Context;
use crate::{
    DType, Dim,
    types::{Condition, Expression},
    value::ratio_text,
};

/// What is known of a value in a rule. Indices point into the [`Context`].
///
/// Each variant holds one integer or pointer of the same size. That is what lets the compiler pass
/// a value in two registers, and not through memory.
///
/// `==` says that the same is known of two values, as of two that are both `0..=1`. Whether they are
/// equal is for [`Context::eq`] to say.
#[derive(Clone, Copy, PartialEq)]
pub enum Val {
    Static(i64),
    /// An int that is not static.
    Symbolic(Expression),
    /// Any value of its type.
    Unknown,
    /// `None`. A present optional is its value.
    Absent,
    Bool(Condition),
    /// The bits of an `f64`.
    Float(u64),
    /// An exact fraction: the index of its numerator, which its denominator follows.
    Fraction(usize),
    Text(usize),
    /// An index into [`DType::ALL`].
    DType(usize),
    Tensor(usize),
    /// An index into the attributes.
    Graph(usize),
    /// A list of known length, or a pair.
    List(Span),
    /// A list of unknown length: the index of its length, which is followed by a value that covers
    /// every item, and by the tensor whose shape it is, if any.
    Open(usize),
}

/// Where a list's items are in the arena.
#[derive(Clone, Copy, PartialEq)]
pub struct Span(u64);

impl Span {
    #[inline]
    pub(super) fn start(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline]
    pub(super) fn len(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline]
    pub(super) fn places(self) -> std::ops::Range<usize> {
        self.start()..self.start() + self.len()
    }
}

impl From<Dim> for Val {
    #[inline]
    fn from(dim: Dim) -> Self {
        dim.split().map_or_else(Self::Symbolic, Self::Static)
    }
}

impl Val {
    #[inline]
    pub fn int(value: i64) -> Self {
        Self::Static(value)
    }

    #[inline]
    pub fn float(value: f64) -> Self {
        Self::Float(value.to_bits())
    }

    #[inline]
    pub fn dtype(dtype: DType) -> Self {
        Self::DType(dtype as usize)
    }

    /// The limit on steps keeps both numbers within 32 bits.
    #[inline]
    pub(super) fn span(start: usize, len: usize) -> Self {
        Self::List(Span((start as u64) << 32 | len as u64))
    }

    #[inline]
    pub fn bool(value: bool) -> Self {
        Self::Bool(value.into())
    }

    /// `?`
    pub fn any_size() -> Self {
        Dim::unknown().into()
    }

    #[inline]
    pub(super) fn count(count: usize) -> Self {
        Self::int(count as i64)
    }

    #[inline]
    pub(super) fn dim(self) -> Dim {
        self.as_dim().unwrap_or(Dim::any())
    }

    #[inline]
    pub(super) fn as_dim(self) -> Option<Dim> {
        match self {
            Self::Static(value) => Some(value.into()),
            Self::Symbolic(expression) => Some(expression.dim()),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn as_float(self) -> Option<f64> {
        if let Self::Float(bits) = self { Some(f64::from_bits(bits)) } else { None }
    }

    #[inline]
    pub(super) fn as_dtype(self) -> Option<DType> {
        if let Self::DType(index) = self { Some(DType::ALL[index]) } else { None }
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
        Val::Text(index)
    }

    /// A value as messages print it.
    pub(super) fn show(&self, value: Val) -> String {
        const SHOWN: usize = 32;
        match value {
            Val::Unknown => "?".into(),
            Val::Absent => "none".into(),
            Val::Static(_) | Val::Symbolic(_) => {
                ratio_text(value.dim().erase_hidden(super::OP_SCOPE).into())
            }
            Val::Bool(condition) => condition.known().map_or("?".into(), |known| known.to_string()),
            Val::Float(bits) => f64::from_bits(bits).to_string(),
            Val::Fraction(_) => ratio_text(self.ratio(value)),
            Val::Text(index) => self.texts[index].into(),
            Val::DType(index) => DType::ALL[index].to_string(),
            Val::Tensor(index) => self.tensors[index].value.to_string(),
            Val::Graph(_) => "<graph>".into(),
            Val::Open(_) => "[..]".into(),
            Val::List(_) => {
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
        value.as_dtype()
    }
}

impl<T: FromVal> FromVal for Option<T> {
    fn from_val(context: &Context<'_>, value: Val) -> Option<Self> {
        if value == Val::Absent { Some(None) } else { T::from_val(context, value).map(Some) }
    }
}

impl<T: FromVal> FromVal for Vec<T> {
    fn from_val(context: &Context<'_>, value: Val) -> Option<Self> {
        let items = matches!(value, Val::List(_)).then(|| context.slice_of(value))?;
        items.iter().map(|&item| T::from_val(context, item)).collect()
    }
}

impl<A: FromVal, B: FromVal> FromVal for (A, B) {
    fn from_val(context: &Context<'_>, value: Val) -> Option<Self> {
        let &[first, second] = context.slice_of(value) else { return None };
        Some((A::from_val(context, first)?, B::from_val(context, second)?))
    }
}
