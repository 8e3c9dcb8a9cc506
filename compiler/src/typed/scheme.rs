//! The parameter and result types of built-ins, which may have type variables.

use std::fmt;

use super::ty::Ty;

/// A type in a built-in's signature.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scheme {
    Int,
    Float,
    Bool,
    DType,
    Text,
    Tensor,
    Graph,
    A,
    B,
    C,
    /// Any kind of number. It takes the place of `A`.
    N,
    List(&'static Scheme),
    Optional(&'static Scheme),
    Pair(&'static Scheme, &'static Scheme),
    Closure(&'static [Scheme], &'static Scheme),
    /// An argument that is evaluated only if it is needed.
    Lazy(&'static Scheme),
}

/// What the type variables stand for in one call. Each widens to cover all of its uses.
#[derive(Clone, Debug)]
pub(crate) struct Bindings([Ty; 3]);

impl Bindings {
    pub fn new() -> Self {
        Self([Ty::Any, Ty::Any, Ty::Any])
    }

    /// Whether `ty` fits the scheme.
    pub fn bind(&mut self, scheme: &Scheme, ty: &Ty) -> bool {
        match (scheme, ty, scheme.variable()) {
            (Scheme::N, ..) if !ty.fits(&Ty::Real) => false,
            (_, _, Some(index)) => {
                self.0[index].unify(ty).map(|wider| self.0[index] = wider).is_some()
            }
            (Scheme::List(scheme), Ty::List(ty), _)
            | (Scheme::Optional(scheme), Ty::Optional(ty), _) => self.bind(scheme, ty),
            (Scheme::Lazy(scheme), ..) => self.bind(scheme, ty),
            (Scheme::Optional(_), ..) => false,
            _ => ty.fits(&self.resolve(scheme)),
        }
    }

    /// The type that a scheme stands for; for a closure, that of its result.
    pub fn resolve(&self, scheme: &Scheme) -> Ty {
        match scheme {
            Scheme::Int => Ty::Int,
            Scheme::Float => Ty::Float,
            Scheme::Bool => Ty::Bool,
            Scheme::DType => Ty::DType,
            Scheme::Text => Ty::String,
            Scheme::Tensor => Ty::tensor(&[]),
            Scheme::Graph => Ty::Graph,
            Scheme::A | Scheme::N => self.0[0].clone(),
            Scheme::B => self.0[1].clone(),
            Scheme::C => self.0[2].clone(),
            Scheme::List(item) => self.resolve(item).list(),
            Scheme::Optional(item) => self.resolve(item).optional(),
            Scheme::Pair(a, b) => Ty::Pair(self.resolve(a).into(), self.resolve(b).into()),
            Scheme::Closure(_, result) | Scheme::Lazy(result) => self.resolve(result),
        }
    }
}

impl Scheme {
    fn variable(&self) -> Option<usize> {
        [Self::A, Self::B, Self::C, Self::N]
            .iter()
            .position(|variable| variable == self)
            .map(|at| at % 3)
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::A | Self::B | Self::C | Self::N => write!(f, "{self:?}"),
            Self::List(item) => write!(f, "[{item}]"),
            Self::Optional(item) => write!(f, "(optional {item})"),
            Self::Pair(a, b) => write!(f, "({a}, {b})"),
            Self::Closure(params, result) => {
                let params: Vec<_> = params.iter().map(Self::to_string).collect();
                write!(f, "|{}| {result}", params.join(", "))
            }
            Self::Lazy(scheme) => scheme.fmt(f),
            _ => Bindings::new().resolve(self).fmt(f),
        }
    }
}
