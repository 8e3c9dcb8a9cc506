//! Expressions as trees.

use super::{builtins::Builtin, functions::ElementFunction, ty::Ty};
use crate::{
    model::DType,
    source::{Span, Text},
};

/// An expression at its place in the order in which an op's rules run.
#[derive(Clone, Debug)]
pub struct Rule {
    /// The definitions that are evaluated just before it, in order.
    pub needs: Vec<usize>,
    /// The expression.
    pub expr: Expr,
}

/// A checked expression.
#[derive(Clone, Debug)]
pub struct Expr {
    /// What it does.
    pub kind: Kind,
    /// Its parts, in the order in which they are written.
    pub args: Vec<Expr>,
    /// The type of its value; for a closure, of its result.
    pub ty: Ty,
    /// Where it is written.
    pub span: Span,
}

/// What an expression does. Each names its [`args`](Expr::args) in brackets.
#[derive(Clone, Debug)]
pub enum Kind {
    /// A whole number. Only in a `map` may it be past the range of `i64`.
    Int(i128),
    /// A real number.
    Float(f64),
    /// `true` or `false`.
    Bool(bool),
    /// A string, or a value of an enum.
    Text(String),
    /// An element type.
    DType(DType),
    /// `None`
    Absent,
    /// In an output's type: `?` for a size or an element type, and `*` for all dims.
    Unknown,
    /// The [definition](super::CheckedVersion::definitions) at this index.
    Name(usize),
    /// A name that is bound within the expression, or a parameter of it.
    Local(Local),
    /// In an output's type, the type variable at this index.
    TypeVariable(usize),
    /// `outputs.len()`
    OutputCount,

    /// `[value]`: `Some(value)`.
    Some,
    /// `[value]`: the same value in a wider type, or an element as a position. This is never written.
    Widen,
    /// `[value]`: `value as ...`.
    Cast(Cast),
    /// `[value]`: `-value`.
    Neg,
    /// `[value]`: `!value`, of a bool or of an integer's bits.
    Not,
    /// `[left, right]`
    Binary(Binary),
    /// `[tensor]`: `tensor.shape` and the like.
    Field(Field),
    /// The [table](super::Formula::tables) at this index, which has the type of its elements.
    Table(usize),
    /// `[tensor or table, index or splice, ..]`: an element.
    Read {
        /// Whether it is written with `get`, and so is absent out of range.
        optional: bool,
    },

    /// `[item or splice, ..]`
    List,
    /// `[list]`: `..list`, as a part of a list.
    Splice,
    /// `[item, count]`: `[item; count]`.
    Repeat,
    /// `[start, end]`: a list of ints.
    Range {
        /// Whether it includes its end.
        closed: bool,
    },
    /// `[start, end]`: in an output's type, a size in this range that depends on data.
    Between {
        /// Whether it includes its end.
        closed: bool,
    },
    /// `[list, position]`
    Index,
    /// `[list, start, end]`, where an end that is left out is [`Absent`](Self::Absent).
    Slice,
    /// `[first, second]`
    Pair,
    /// `[pair]`: `pair.0` or `pair.1`.
    Member(usize),

    /// `[argument, ..]`, of which a method's receiver is the first.
    Builtin(&'static Builtin),
    /// `[argument, ..]`
    ElementFunction(&'static ElementFunction),
    /// `[argument, ..]`: a call of the [function](super::CheckedDialect::functions) at this index.
    Function(usize),
    /// `[body]`. With no parameters it is an argument that is evaluated only if it is needed.
    Closure(Vec<Binding>),

    /// `[value, .., result]`: a `let` for each binding, and then the result.
    Block(Vec<Binding>),
    /// `[condition, then, otherwise]`
    If,
    /// `[optional, then, otherwise]`: `if let Some(binding) = optional`.
    IfPresent(Binding),
    /// `[subject, arm, ..]`
    Match,
    /// `[value, .., result]`: an arm of a `match`. That of `_` has no values.
    Arm,
}

/// A local name. Its number is unique within its expression, and parameters come first.
#[derive(Clone, Debug)]
pub struct Local {
    /// The number.
    pub id: usize,
    /// The name, where it is bound.
    pub name: Text,
}

/// What a `let` or a closure does with a value.
#[derive(Clone, Debug)]
pub enum Binding {
    /// `_`
    Ignore,
    /// A name.
    Name(Local),
    /// `(first, second)`
    Pair(Box<[Binding; 2]>),
}

/// What a value is cast to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cast {
    /// `int`, toward zero.
    Int,
    /// `float`
    Float,
    /// `f32`: a float, rounded to single precision.
    Single,
}

macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $(#[doc = concat!("`", $text, "`")] $variant,)*
        }

        impl $name {
            /// All of them.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// How it is written.
            pub const fn text(self) -> &'static str {
                match self { $(Self::$variant => $text,)* }
            }
        }
    };
}

named! {
    /// An operator. What it computes depends on the type of its operands.
    Binary {
        Add "+", Sub "-", Mul "*", Div "/", Rem "%",
        Eq "==", Ne "!=", Lt "<", Le "<=", Gt ">", Ge ">=",
        And "&&", Or "||",
        BitAnd "&", BitOr "|", BitXor "^", Shl "<<", Shr ">>",
    }
}

named! {
    /// A property of a tensor.
    Field { Shape "shape", Rank "rank", Size "size", DType "dtype", Value "value", Values "values", }
}

impl Binary {
    /// Whether it compares its operands.
    pub const fn compares(self) -> bool {
        matches!(self, Self::Eq | Self::Ne | Self::Lt | Self::Le | Self::Gt | Self::Ge)
    }

    /// Whether it works on the bits of integers.
    pub const fn is_bitwise(self) -> bool {
        matches!(self, Self::BitAnd | Self::BitOr | Self::BitXor | Self::Shl | Self::Shr)
    }
}

impl Expr {
    /// The same value as one of a type that it [fits](Ty::fits).
    #[must_use]
    pub fn widened(mut self, ty: &Ty) -> Self {
        if self.ty == *ty {
            return self;
        }
        let (ty, span) = (ty.clone(), self.span);
        match self.kind {
            Kind::Closure(_) | Kind::Arm | Kind::Splice => {
                let result = self.args.pop().map(|result| result.widened(&ty));
                self.args.extend(result);
                Self { ty, ..self }
            }
            _ => Self { kind: Kind::Widen, args: vec![self], ty, span },
        }
    }

    /// The expression as it is written, before any widening.
    pub fn written(&self) -> &Self {
        if let Kind::Widen = self.kind { self.args[0].written() } else { self }
    }

    /// This expression and all within it, each before its parts.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(next.args.iter().rev());
            Some(next)
        })
    }
}
