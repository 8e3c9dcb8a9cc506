//! Bodies: other ops, which are an op's kernel or its lowering rules.

use std::ops::Range;

use super::expr::Rule;
use crate::{
    model::{AttrType, DType},
    source::Span,
};

/// Steps, and when they apply.
#[derive(Clone, Debug)]
pub struct Case {
    /// The argument that is its guard.
    pub when: Option<usize>,
    /// The rules within it.
    pub arguments: Vec<Argument>,
    /// The ops, each after those that it reads.
    pub calls: Vec<Call>,
    /// The uses of `map` and `fold`.
    pub loops: Vec<Loop>,
    /// What stands for each output of the op.
    pub results: Vec<Operand>,
}

/// A rule within a body.
#[derive(Clone, Debug)]
pub struct Argument {
    /// Its type, if it is used as an attribute or a constant.
    pub ty: Option<AttrType>,
    /// Its text, on one line.
    pub text: String,
    /// What it reads of the body, each after its number as a local of the rule.
    pub locals: Vec<(usize, Local)>,
    /// The rule.
    pub rule: Rule,
}

/// A name that a body gives, as a rule sees it.
#[derive(Clone, Debug)]
pub enum Local {
    /// One tensor, or none.
    Tensor(Operand),
    /// A list of tensors.
    Tensors(Operand),
    /// The argument at this index.
    Argument(usize),
    /// The current item of the loop at this index.
    Item(usize),
    /// A member of a pair.
    Member(Box<Local>, usize),
}

/// A `map` or a `fold` that calls ops.
#[derive(Clone, Debug)]
pub struct Loop {
    /// The list.
    pub over: Local,
    /// What a `fold` starts from.
    pub start: Option<Operand>,
    /// What each item gives.
    pub each: Operand,
    /// The calls within it.
    pub calls: Range<usize>,
    /// The loops within it.
    pub loops: Range<usize>,
}

/// One op of a body.
#[derive(Clone, Debug)]
pub struct Call {
    /// Where the op is named.
    pub span: Span,
    /// The op's dialect.
    pub dialect: String,
    /// Whether that dialect is compiled together with the caller's.
    pub is_own: bool,
    /// The op's name there.
    pub op: String,
    /// Its version.
    pub since: u32,
    /// The members of each of its inputs.
    pub inputs: Vec<Vec<Operand>>,
    /// The attributes that are set.
    pub attrs: Vec<(String, Setting)>,
    /// How many outputs it gives.
    pub outputs: usize,
}

/// Tensors in a body.
#[derive(Clone, Debug, PartialEq)]
pub enum Operand {
    /// All members of the op's input at this index.
    Input(usize),
    /// The op's tensor attribute at this index.
    Attr(usize),
    /// Of the call at the first index, the output at the second.
    Output(usize, usize),
    /// The argument at this index as a constant.
    Constant(usize, ConstantType),
    /// The tensors that the argument at this index gives.
    Picked(usize),
    /// All of these.
    Group(Vec<Operand>),
    /// The one of these at the position that the argument at this index gives.
    Choice(usize, Vec<Operand>),
    /// The result of the loop at this index.
    Loop(usize),
    /// What the `fold` at this index has so far.
    SoFar(usize),
}

impl Operand {
    /// The types of the constants in it that are still [open](ConstantType::Open).
    pub(crate) fn open_types(&mut self) -> Vec<&mut ConstantType> {
        match self {
            Self::Constant(_, open @ ConstantType::Open(_)) => vec![open],
            Self::Group(all) | Self::Choice(_, all) => {
                all.iter_mut().flat_map(Self::open_types).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// The element type of a constant.
#[derive(Clone, Debug, PartialEq)]
pub enum ConstantType {
    /// This one.
    Fixed(DType),
    /// The argument at this index.
    Argument(usize),
    /// That of another operand.
    Like(Box<Operand>),
    /// This one, since no other input of the call settles it.
    Open(DType),
}

/// The value of a call's attribute.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    /// The argument at this index.
    Argument(usize),
    /// The op's own attribute at this index.
    Attr(usize),
    /// The argument at this index as a tensor.
    Constant(usize, ConstantType),
}
