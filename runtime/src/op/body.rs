//! Bodies: straight lines of ops that stand for another op, as its kernel or when it is lowered.
//!
//! The tables are public only so that generated code can write them.

use std::{fmt, panic::RefUnwindSafe, sync::OnceLock};

use super::{DialectDef, OpDef};
use crate::{
    AttrKind, DType,
    rule::{Context, Val},
};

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
        match self {
            Self::Compiled(dialect) => dialect.ops,
            Self::Loaded(dialect) => dialect.get().map_or(&[], |dialect| dialect.ops),
        }
    }
}

/// One case of a body.
#[derive(Debug)]
pub struct Case {
    /// The guard, as the spec writes it.
    pub when: Option<&'static str>,
    /// Exports whether the guard holds, and then, if it does, the arguments.
    pub rules: Rules,
    /// The type of each argument, and its rule as the spec writes it.
    pub arguments: &'static [(AttrKind, &'static str)],
    /// The ops, each after those that it reads.
    pub steps: &'static [Step],
    /// What stands for each output of the op.
    pub results: &'static [Operand],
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

impl Context<'_> {
    /// Exports a guard, and says whether it is known to hold.
    pub fn proves(&mut self, guard: Val) -> bool {
        self.export(&[guard]);
        self.exported(0) == Some(true)
    }
}
