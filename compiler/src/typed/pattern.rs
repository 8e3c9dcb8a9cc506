//! The types that inputs allow.

use crate::model::DType;

/// The element type of an input or output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Element {
    /// Always this one.
    Fixed(DType),
    /// The index of a type variable of the version.
    Variable(usize),
}

/// One item of a shape pattern. Names are numbered through the whole signature.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DimPattern {
    /// `?`
    Any,
    /// `3`
    Size(i64),
    /// `n`
    Name(usize),
    /// `..` or `..batch`
    Rest(Option<usize>),
}

/// What an input's type allows.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    /// The element type.
    pub element: Element,
    /// The alternatives; none if every shape fits.
    pub shapes: Vec<Vec<DimPattern>>,
}
