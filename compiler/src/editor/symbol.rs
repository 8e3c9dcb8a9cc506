//! Something that can be written at a cursor.

use std::ops::Range;

use crate::source::{Span, Text};
use crate::typed::Ty;

pub(super) struct Symbol {
    pub name: String,
    pub class: Class,
    /// Its type or its signature.
    pub detail: String,
    /// Markdown.
    pub doc: String,
    pub ty: Option<Ty>,
    pub home: Option<Home>,
}

/// The numbers are the protocol's kinds of completion item.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    Method = 2,
    Function = 3,
    Field = 5,
    Variable = 6,
    Template = 7,
    Dialect = 9,
    Key = 10,
    Constant = 21,
    Type = 25,
}

/// Where a symbol is defined.
pub(super) enum Home {
    Span(Span),
    /// Bytes of the cursor's file.
    Here(Range<usize>),
}

impl Symbol {
    pub fn new(name: &str, class: Class) -> Self {
        let (detail, doc, ty, home) = Default::default();
        Self { name: name.to_owned(), class, detail, doc, ty, home }
    }

    /// One that a spec declares.
    pub fn declared(name: &Text, class: Class) -> Self {
        Self { home: Some(Home::Span(name.span)), ..Self::new(name, class) }
    }

    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    pub fn doc(self, doc: impl Into<String>) -> Self {
        Self { doc: doc.into(), ..self }
    }

    /// With this type, and `name: type` for its detail.
    pub fn typed(self, ty: Option<&Ty>) -> Self {
        let detail = ty.map_or(self.name.clone(), |ty| format!("{}: {ty}", self.name));
        Self { ty: ty.cloned(), detail, ..self }
    }

    pub fn is_callable(&self) -> bool {
        matches!(self.class, Class::Function | Class::Method)
    }
}
