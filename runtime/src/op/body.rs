//! Bodies: ops that stand for another op, as its kernel or when it is lowered.
//!
//! The tables are public only so that generated code can write them.

use std::{fmt, ops::Range, panic::RefUnwindSafe, sync::OnceLock};

use super::{DialectDef, Kernel, OpDef, OpVersion};
use crate::{AttrKind, DType, Error, Result, rule::Context};

/// Stands for a dialect among the lowering rules of a rewrite. The compiler has the same text.
const REPLACEMENT: &str = "its replacement";

impl OpDef {
    /// What replaces the op's body in a graph, if the op is a rewrite.
    pub(crate) fn replacement(&self) -> Option<&'static [Case]> {
        let mut rules = self.versions[0].lowerings.iter();
        rules.find(|(to, _)| *to == REPLACEMENT).map(|&(_, cases)| cases)
    }
}

impl OpVersion {
    /// The kernel, if it is a body.
    pub(crate) fn body(&self) -> Option<&'static [Case]> {
        if let Kernel::Body(cases) = self.kernel { Some(cases) } else { None }
    }
}

/// Rules, as calls on a context.
#[derive(Clone, Copy)]
pub enum Rules {
    /// Written by the macro.
    Compiled(fn(&mut Context<'_>)),
    /// Interpreted.
    Loaded(&'static (dyn Fn(&mut Context<'_>) + Sync + RefUnwindSafe)),
}

impl Rules {
    #[inline]
    pub(crate) fn run(self, context: &mut Context<'_>) {
        match self {
            Self::Compiled(rules) => rules(context),
            Self::Loaded(rules) => rules(context),
        }
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("rules")
    }
}

/// The dialect of an op that a body calls.
#[derive(Clone, Copy, Debug)]
pub enum Callee {
    /// One that exists.
    Compiled(&'static DialectDef),
    /// One that is loaded together with the body, and so is defined after it.
    Loaded(&'static OnceLock<DialectDef>),
}

impl Callee {
    /// Its ops, sorted by name.
    pub(crate) fn ops(self) -> &'static [&'static OpDef] {
        self.def().map_or(&[], |dialect| dialect.ops)
    }

    /// Its op with this name.
    pub(crate) fn op(self, name: &str) -> Result<&'static OpDef> {
        let ops = self.ops();
        let found = ops.binary_search_by_key(&name, |op| op.name());
        found.map(|at| ops[at]).map_err(|_| Error::unsupported(format!("no op is named `{name}`")))
    }

    pub(crate) fn def(self) -> Option<&'static DialectDef> {
        match self {
            Self::Compiled(dialect) => Some(dialect),
            Self::Loaded(dialect) => dialect.get(),
        }
    }
}

/// One case of a body. Each of its parts is worked out when a result first needs it.
#[derive(Debug)]
pub struct Case {
    /// The argument that is its guard.
    pub when: Option<usize>,
    /// The rules within it.
    pub arguments: &'static [Argument],
    /// The ops, each after those that it reads.
    pub steps: &'static [Step],
    /// The uses of `map` and `fold`.
    pub loops: &'static [Loop],
    /// What stands for each output of the op.
    pub results: &'static [Operand],
}

/// A rule within a body.
#[derive(Debug)]
pub struct Argument {
    /// Its type, if it is used as an attribute or a constant.
    pub kind: Option<AttrKind>,
    /// The rule as the spec writes it.
    pub text: &'static str,
    /// What it reads of the body.
    pub locals: &'static [Local],
    /// Exports its value.
    pub rules: Rules,
}

/// A name that a body gives, as a rule sees it.
#[derive(Clone, Copy, Debug)]
pub enum Local {
    /// One tensor, or none.
    Tensor(&'static Operand),
    /// A list of tensors.
    Tensors(&'static Operand),
    /// The argument at this index.
    Argument(usize),
    /// The current item of the loop at this index.
    Item(usize),
    /// A member of a pair.
    Member(&'static Local, usize),
}

/// A `map` or a `fold` that calls ops.
#[derive(Debug)]
pub struct Loop {
    /// The list.
    pub over: Local,
    /// What a `fold` starts from.
    pub start: Option<Operand>,
    /// What each item gives.
    pub each: Operand,
    /// The steps within it.
    pub steps: Range<usize>,
    /// The loops within it.
    pub loops: Range<usize>,
}

/// One op of a body.
#[derive(Debug)]
pub struct Step {
    /// The op's dialect.
    pub dialect: Callee,
    /// Its name there.
    pub op: &'static str,
    /// Its version.
    pub version: u32,
    /// The members of each of its inputs.
    pub inputs: &'static [&'static [Operand]],
    /// The attributes that are set.
    pub attrs: &'static [(&'static str, Setting)],
    /// How many outputs it gives.
    pub outputs: usize,
}

/// Tensors in a body.
#[derive(Clone, Copy, Debug)]
pub enum Operand {
    /// All members of the op's input at this index.
    Input(usize),
    /// The op's tensor attribute at this index, if it is set.
    Attr(usize),
    /// Of the step at the first index, the output at the second.
    Output(usize, usize),
    /// The argument at this index as a constant, unless it is absent.
    Constant(usize, ConstantType),
    /// The tensors that the argument at this index gives.
    Picked(usize),
    /// All of these.
    Group(&'static [Operand]),
    /// The one of these at the position that the argument at this index gives.
    Choice(usize, &'static [Operand]),
    /// The result of the loop at this index.
    Loop(usize),
    /// What the `fold` at this index has so far.
    SoFar(usize),
}

/// The element type of a constant.
#[derive(Clone, Copy, Debug)]
pub enum ConstantType {
    /// This one.
    Fixed(DType),
    /// The argument at this index.
    Argument(usize),
    /// That of another operand, which is no constant.
    Like(&'static Operand),
}

/// The value of a step's attribute.
#[derive(Clone, Copy, Debug)]
pub enum Setting {
    /// The argument at this index.
    Argument(usize),
    /// The op's own attribute at this index.
    Attr(usize),
    /// The argument at this index as a tensor.
    Constant(usize, ConstantType),
}
