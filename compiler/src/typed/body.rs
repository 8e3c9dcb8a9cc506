//! Bodies: straight lines of other ops, which are an op's kernel or its lowering rules.

use super::expr::Rule;
use crate::{
    model::{AttrType, DType},
    source::Span,
};

/// Steps, and when they apply.
#[derive(Clone, Debug)]
pub struct Case {
    /// The guard, and its text on one line.
    pub when: Option<(Rule, String)>,
    /// The values that the calls take from rules.
    pub arguments: Vec<Argument>,
    /// The ops, each after those that it reads.
    pub calls: Vec<Call>,
    /// What stands for each output of the op.
    pub results: Vec<Operand>,
}

/// A rule within a call.
#[derive(Clone, Debug)]
pub struct Argument {
    /// The type in which the call takes it.
    pub ty: AttrType,
    /// Its text, on one line.
    pub text: String,
    /// The rule.
    pub rule: Rule,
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
