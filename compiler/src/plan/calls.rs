//! Straight lines of calls on the runtime's `Context`.

use crate::model::DType;

/// A place for a value. Each is set once, before it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    /// The value of the definition at this index.
    Definition(usize),
    /// A result along the way.
    Temporary(usize),
    /// A function's parameter.
    Parameter(usize),
    /// The item that a member of a variadic output is for.
    Item,
}

/// A value that takes no call.
#[derive(Clone, Copy, Debug)]
pub enum Atom {
    /// A variable's.
    Variable(Variable),
    /// An int.
    Int(i64),
    /// A float.
    Float(f64),
    /// A bool.
    Bool(bool),
    /// An element type.
    DType(DType),
    /// `None`
    Absent,
    /// A size of which nothing is known.
    AnySize,
    /// Any value.
    Unknown,
}

/// An argument of a method.
#[derive(Clone, Debug)]
pub enum Argument {
    /// A value.
    Value(Atom),
    /// A slice of values.
    Values(Vec<Atom>),
    /// A position in a table or a pair.
    Index(usize),
    /// A string.
    Text(String),
    /// Code that the runtime evaluates when it chooses to, with these parameters.
    Closure(Vec<Variable>, Block),
}

/// Statements, and the value that they lead to.
#[derive(Clone, Debug)]
pub struct Block {
    /// The statements.
    pub statements: Vec<Statement>,
    /// The value.
    pub value: Atom,
}

/// A step of a plan.
#[derive(Clone, Debug)]
pub enum Statement {
    /// Sets a variable to a value.
    Copy(Variable, Atom),
    /// Sets it to the result of a method of the `Context`.
    Call(Variable, &'static str, Vec<Argument>),
    /// Sets it to the result of the dialect's function at this index.
    Function(Variable, usize, Vec<Atom>),
    /// Applies a constraint, and ends the plan if that is refuted.
    Check {
        /// Whether it holds.
        holds: Atom,
        /// The constraint as it is written.
        text: String,
        /// Its name.
        id: Option<String>,
        /// The text of its message.
        pieces: Vec<String>,
        /// The values between the pieces.
        shown: Vec<Block>,
    },
    /// Adds an output, of an element type and dims, for the declared one at this index.
    Output(usize, Atom, Atom),
    /// Sets the elements of the last output, if they are wanted.
    OutputValues {
        /// Whether the op runs by these.
        always: bool,
        /// The elements.
        values: Block,
    },
    /// Runs statements for each member of a variadic output, with its item of this list.
    EachOutput(Atom, Vec<Statement>),
    /// Runs statements if another output is asked for.
    IfOutputIsWanted(Vec<Statement>),
    /// Runs statements if the kernel may run.
    IfExportsAreWanted(Vec<Statement>),
    /// Runs statements if a host asks for the named dims and `let`s.
    IfLetsAreWanted(Vec<Statement>),
    /// Runs statements if the cost is asked for.
    IfCostIsWanted(Vec<Statement>),
    /// Hands values to the kernel or the body.
    Export(Vec<Atom>),
    /// Likewise, for values that each have statements of their own.
    ExportEach(Vec<Block>),
}

impl From<Atom> for Block {
    fn from(value: Atom) -> Self {
        Self { statements: Vec::new(), value }
    }
}
