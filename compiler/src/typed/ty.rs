//! The types of the rule language.

use std::{fmt, rc::Rc};

use crate::model::{Attr, AttrType, Class, DType, EnumValue, ParamType};

/// The type of a rule's value. An int is also a float, and a value also a present optional.
#[derive(Clone, Debug, PartialEq)]
pub enum Ty {
    /// A size, a position or another whole number. Division rounds down.
    Int,
    /// A real number.
    Float,
    /// In a `map`, any number. The inputs decide the precision.
    Number,
    /// In a formula, an element of a tensor of integers. Division rounds toward zero.
    Integer,
    /// In a formula, an element of a tensor of floats.
    Real,
    /// In a formula, an element of any type that is only moved.
    Moved,
    /// True or false.
    Bool,
    /// Any text.
    String,
    /// A string that is one of these.
    Enum(Rc<[EnumValue]>),
    /// An element type.
    DType,
    /// A subgraph.
    Graph,
    /// A tensor, and the type in which rules see its elements.
    Tensor(Rc<Ty>),
    /// A list of these.
    List(Rc<Ty>),
    /// Two values.
    Pair(Rc<Ty>, Rc<Ty>),
    /// A value that may be absent.
    Optional(Rc<Ty>),
    /// The item of `[]` and of `None`, which fits every type.
    Any,
}

impl Ty {
    /// A list of this.
    pub fn list(self) -> Self {
        Self::List(Rc::new(self))
    }

    /// An optional does not nest.
    pub fn optional(self) -> Self {
        if let Self::Optional(_) = self { self } else { Self::Optional(Rc::new(self)) }
    }

    pub(crate) fn optional_if(self, may_be_absent: bool) -> Self {
        if may_be_absent { self.optional() } else { self }
    }

    /// A tensor whose element type is one of `domain`.
    pub fn tensor(domain: &[DType]) -> Self {
        let element = match domain {
            [] => Self::Float,
            _ if domain.iter().all(|dtype| dtype.is_integer()) => Self::Int,
            _ if domain.iter().all(|dtype| dtype.class() == Class::Bool) => Self::Bool,
            _ => Self::Float,
        };
        Self::Tensor(Rc::new(element))
    }

    pub(crate) fn of_attr(attr: &Attr) -> Self {
        match attr.ty {
            AttrType::Enum => Self::Enum(attr.values.as_slice().into()),
            other => Self::of_param(ParamType::Attr(other)),
        }
    }

    pub(crate) fn of_param(param: ParamType) -> Self {
        let ParamType::Attr(attr) = param else { return Self::tensor(&[]).list() };
        match attr.item().unwrap_or(attr) {
            AttrType::Int => Self::Int,
            AttrType::Float => Self::Float,
            AttrType::Bool => Self::Bool,
            AttrType::DType => Self::DType,
            AttrType::Tensor => Self::tensor(&[]),
            AttrType::Graph => Self::Graph,
            _ => Self::String,
        }
        .list_if(attr.item().is_some())
    }

    pub(crate) fn list_if(self, is_list: bool) -> Self {
        if is_list { self.list() } else { self }
    }

    /// The narrowest type that covers both.
    pub fn unify(&self, other: &Self) -> Option<Self> {
        use Ty::*;
        Some(match (self, other) {
            _ if self == other => self.clone(),
            (Any, known) | (known, Any) => known.clone(),
            (Int | Float, Int | Float) => Float,
            (Int | Integer, Int | Integer) => Integer,
            (Int | Integer | Float | Real, Int | Integer | Float | Real) => Real,
            (Moved, Int) | (Int, Moved) => Moved,
            (String | Enum(_), String | Enum(_)) => String,
            (Tensor(_), Tensor(_)) => Self::tensor(&[]),
            (List(a), List(b)) => a.unify(b)?.list(),
            (Pair(a, b), Pair(c, d)) => Pair(a.unify(c)?.into(), b.unify(d)?.into()),
            (Optional(a), Optional(b)) => a.unify(b)?.optional(),
            (Optional(a), b) | (b, Optional(a)) => a.unify(b)?.optional(),
            _ => return None,
        })
    }

    /// Whether a value of this type may stand where `wanted` is expected.
    pub fn fits(&self, wanted: &Self) -> bool {
        self.unify(wanted).as_ref() == Some(wanted)
    }

    /// The same type, with ints where nothing says otherwise.
    pub fn settled(&self) -> Self {
        match self {
            Self::Any => Self::Int,
            Self::List(item) => item.settled().list(),
            Self::Optional(item) => item.settled().optional(),
            Self::Pair(a, b) => Self::Pair(a.settled().into(), b.settled().into()),
            other => other.clone(),
        }
    }

    /// This type and all that it is made of.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::List(item) | Self::Optional(item) => [vec![self], item.parts()].concat(),
            Self::Pair(a, b) => [vec![self], a.parts(), b.parts()].concat(),
            _ => vec![self],
        }
    }

    /// The number of its [`parts`](Self::parts).
    pub(crate) fn size(&self) -> usize {
        match self {
            Self::List(item) | Self::Optional(item) => 1 + item.size(),
            Self::Pair(a, b) => 1 + a.size() + b.size(),
            _ => 1,
        }
    }

    /// The type of the value, if this is an optional, and otherwise this.
    pub fn present(&self) -> &Self {
        if let Self::Optional(inner) = self { inner } else { self }
    }

    /// The same type, with each part for which `with` gives another replaced.
    pub(crate) fn replacing(&self, with: &dyn Fn(&Self) -> Option<Self>) -> Self {
        with(self).unwrap_or_else(|| match self {
            Self::List(item) => item.replacing(with).list(),
            Self::Optional(item) => item.replacing(with).optional(),
            Self::Pair(a, b) => Self::Pair(a.replacing(with).into(), b.replacing(with).into()),
            other => other.clone(),
        })
    }

    /// Whether it is the type of an element in a formula.
    pub(crate) fn is_element(&self) -> bool {
        matches!(self, Self::Integer | Self::Real | Self::Moved)
    }

    /// The type that a value has as an element of a tensor, if it can be one.
    pub(crate) fn as_element(&self) -> Option<Self> {
        match self {
            Self::Int => Some(Self::Integer),
            Self::Float => Some(Self::Real),
            _ => {
                (self.is_element() || matches!(self, Self::Bool | Self::Any)).then(|| self.clone())
            }
        }
    }

    /// The same type with elements as the numbers of rules, which is what they are as positions
    /// and as the arguments of functions.
    pub(crate) fn as_in_rules(&self) -> Self {
        self.replacing(&|part| match part {
            Self::Integer => Some(Self::Int),
            Self::Real => Some(Self::Float),
            _ => None,
        })
    }

    /// Whether a formula holds values of both types in the same way.
    pub(crate) fn is_held_as(&self, other: &Self) -> bool {
        let held = |ty: &Self| match ty {
            Self::Float => Some(Self::Real),
            Self::Moved => Some(Self::Integer),
            Self::Enum(_) => Some(Self::String),
            Self::Tensor(_) => Some(Self::tensor(&[])),
            Self::Any => Some(Self::Int),
            _ => None,
        };
        self == other || self.replacing(&held) == other.replacing(&held)
    }

    /// Whether values of this type can be compared, and handed to a kernel.
    pub fn is_plain(&self) -> bool {
        !self.parts().iter().any(|part| matches!(part, Self::Tensor(_) | Self::Graph | Self::Moved))
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int => f.write_str("int"),
            Self::Float => f.write_str("float"),
            Self::Number => f.write_str("number"),
            Self::Integer => f.write_str("integer element"),
            Self::Real => f.write_str("float element"),
            Self::Moved => f.write_str("element"),
            Self::Bool => f.write_str("bool"),
            Self::String | Self::Enum(_) => f.write_str("string"),
            Self::DType => f.write_str("dtype"),
            Self::Graph => f.write_str("graph"),
            Self::Tensor(_) => f.write_str("tensor"),
            Self::List(item) => write!(f, "[{item}]"),
            Self::Pair(a, b) => write!(f, "({a}, {b})"),
            Self::Optional(item) => write!(f, "optional {item}"),
            Self::Any => f.write_str("_"),
        }
    }
}
