//! A small imperative language over the runtime's `kernels::formula`.

use crate::{
    model::DType,
    typed::{Binary, Ty},
};

/// An expression.
#[derive(Clone, Debug)]
pub struct Code {
    /// What it does.
    pub op: Op,
    /// Its parts.
    pub args: Vec<Code>,
    /// The type of its value.
    pub ty: Ty,
}

/// What an expression does. Each names its [`args`](Code::args) in brackets.
#[derive(Clone, Debug)]
pub enum Op {
    /// A size or a position.
    Int(i64),
    /// An integer element.
    Integer(i128),
    /// A float.
    Real(f64),
    /// A bool.
    Bool(bool),
    /// A string.
    Text(String),
    /// An element type.
    DType(DType),
    /// `None`
    Absent,
    /// A variable.
    Get(usize),
    /// `outputs.len()`
    OutputCount,
    /// A value that cannot exist, which is an error.
    Never,
    /// `[list]`: the list as a slice, with no copy.
    Borrow,
    /// `[item, ..]`
    Items,
    /// `[first, second]`
    Pair,
    /// `[pair]`
    Member(usize),
    /// `[value]`
    Some,
    /// `[flag]`
    Not,
    /// `[left, right]`, of one type.
    Compare(Binary),
    /// `[argument, ..]`
    Call(Primitive),
    /// `[argument, ..]`: the dialect's function at this index.
    Function(usize),
    /// `[tensor, part, ..]`: this method of the runtime's `Array`, on a position in borrowed parts.
    ReadArray(&'static str),
    /// `[part, ..]`: likewise of the table at this index.
    ReadTable(&'static str, usize),
    /// `[result]`, after these statements.
    Block(Vec<Stmt>),
    /// `[condition, then, otherwise]`
    If,
    /// `[optional, then, otherwise]`, where `then` sees the value in this variable.
    IfPresent(usize),
}

/// A statement. A number that comes first in it is a variable.
#[derive(Clone, Debug)]
pub enum Stmt {
    /// Declares a variable.
    Let(usize, Code),
    /// Changes one.
    Set(usize, Code),
    /// Appends to the list in one.
    Push(usize, Code),
    /// Runs statements with each item in a variable.
    For(usize, Source, Vec<Stmt>),
    /// Runs statements if a condition holds.
    If(Code, Vec<Stmt>),
    /// Runs statements that work out a variable, and that may end early.
    Search(usize, Vec<Stmt>),
    /// Ends the search for a variable.
    Found(usize),
}

/// What a loop goes through.
#[derive(Clone, Debug)]
pub enum Source {
    /// The ints from the first up to the second.
    Range(Code, Code),
    /// The positions of a borrowed shape.
    Positions(Code),
    /// The items of a borrowed list.
    Items(Code),
}

/// A function of the runtime's `kernels::formula`, by its path there.
#[derive(Clone, Debug, PartialEq)]
pub struct Primitive(pub String);

impl Primitive {
    /// Whether it gives a `Result`.
    pub fn may_fail(&self) -> bool {
        let (module, name) = self.0.split_once("::").unwrap_or_default();
        match module {
            "int" => !matches!(name, "min" | "max" | "sign" | "bits" | "of_bool" | "of_integer"),
            "integer" => matches!(name, "div" | "rem" | "modulo" | "pow"),
            "list" => !matches!(
                name,
                "len"
                    | "slice"
                    | "rev"
                    | "contains"
                    | "sorted"
                    | "argsort"
                    | "is_distinct"
                    | "is_permutation"
                    | "broadcast_from"
            ),
            "Array" => matches!(name, "dtype" | "only_position"),
            _ => false,
        }
    }

    /// Whether it gives a slice of its argument.
    pub fn borrows(&self) -> bool {
        matches!(self.0.as_str(), "list::slice" | "Array::shape")
    }
}

impl Code {
    pub(super) fn new(op: Op, args: impl Into<Vec<Self>>, ty: Ty) -> Self {
        Self { op, args: args.into(), ty }
    }

    pub(super) fn int(value: i64) -> Self {
        Self::new(Op::Int(value), [], Ty::Int)
    }

    pub(super) fn bool(value: bool) -> Self {
        Self::new(Op::Bool(value), [], Ty::Bool)
    }

    pub(super) fn get(variable: usize, ty: Ty) -> Self {
        Self::new(Op::Get(variable), [], ty)
    }

    pub(super) fn call(path: impl Into<String>, args: impl Into<Vec<Self>>, ty: Ty) -> Self {
        Self::new(Op::Call(Primitive(path.into())), args, ty)
    }

    /// The function with this name for the type of number that the first argument is.
    pub(super) fn numeric(name: &str, args: impl Into<Vec<Self>>) -> Self {
        let args = args.into();
        let ty = args[0].ty.clone();
        let module = match ty {
            Ty::Float | Ty::Real => "real",
            Ty::Integer | Ty::Moved => "integer",
            _ => "int",
        };
        // The remainder of sizes has the sign of the right side already.
        let name = if (module, name) == ("int", "modulo") { "rem" } else { name };
        Self::call(format!("{module}::{name}"), args, ty)
    }

    pub(super) fn choose(condition: Self, then: Self, otherwise: Self) -> Self {
        let ty = then.ty.clone();
        Self::new(Op::If, [condition, then, otherwise], ty)
    }

    pub(super) fn compare(operator: Binary, a: Self, b: Self) -> Self {
        Self::new(Op::Compare(operator), [a, b], Ty::Bool)
    }

    pub(super) fn not(self) -> Self {
        Self::new(Op::Not, [self], Ty::Bool)
    }

    /// A list as a slice, and anything else as it is.
    pub(super) fn borrowed(self) -> Self {
        match (&self.op, self.ty.clone()) {
            (Op::Borrow, _) => self,
            (_, ty @ Ty::List(_)) => Self::new(Op::Borrow, [self], ty),
            _ => self,
        }
    }
}
