//! Dialects, ops and their versions, checked.

use super::{
    body::Case,
    expr::{Expr, Rule},
    formula::{Formula, Table},
    pattern::Pattern,
    ty::Ty,
};
use crate::{
    model::{DType, Dialect, Kinds},
    source::Text,
};

/// A dialect with its rules checked.
#[derive(Debug)]
pub struct CheckedDialect {
    /// The dialect, without the ops that have errors.
    pub model: Dialect,
    /// One for each function of the model, unless that has an error.
    pub functions: Vec<Option<Function>>,
    /// One for each op of the model.
    pub ops: Vec<CheckedOp>,
}

/// A named rule with parameters.
#[derive(Clone, Debug)]
pub struct Function {
    /// The name.
    pub name: Text,
    /// The types of the parameters, which are the body's first locals.
    pub params: Vec<Ty>,
    /// What it gives.
    pub body: Expr,
    /// Whether it computes on elements, so that only formulas call it.
    pub is_formula: bool,
}

/// An op whose rules are sound.
#[derive(Debug)]
pub struct CheckedOp {
    /// One for each version of the model.
    pub versions: Vec<CheckedVersion>,
    /// The named dims and `let`s that a kernel in Rust receives, be it a stub or a host's.
    pub exports: Vec<(Text, Ty)>,
}

/// A version of an op whose rules are sound. Its parts are in the order in which they run.
#[derive(Debug, Default)]
pub struct CheckedVersion {
    /// One for each input.
    pub patterns: Vec<Pattern>,
    /// The names that the patterns bind.
    pub pattern_names: Vec<String>,
    /// The type variables, attributes, inputs, dims and `let`s, in that order.
    pub definitions: Vec<Definition>,
    /// What must hold.
    pub constraints: Vec<Constraint>,
    /// The outputs that the version has; none with `infer: rust`.
    pub outputs: Vec<Output>,
    /// With `infer: rust`, as much of the outputs' types as the spec says in rules.
    pub described_outputs: Vec<Output>,
    /// The definitions that are evaluated only because they reject an axis that is out of range.
    pub axis_checks: Vec<usize>,
    /// How the op runs.
    pub kernel: Kernel,
    /// A list of the definitions that a kernel in Rust receives, and then of those that a formula
    /// reads, if there are any.
    pub exports: Option<Rule>,
    /// The same for a host, if the version has no kernel in Rust.
    pub lets: Option<Lets>,
    /// The number of multiply-adds.
    pub cost: Option<Rule>,
    /// The lowering rules, by the dialect that they lead to.
    pub lowerings: Vec<(Text, Vec<Case>)>,
}

impl CheckedVersion {
    /// Every expression that is written for the version, but not those within them.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let mut rules = Vec::from_iter(&self.cost);
        for constraint in &self.constraints {
            rules.extend(std::iter::once(&constraint.check).chain(&constraint.shown));
        }
        for output in &self.outputs {
            rules.extend(output.each.iter().chain([&output.ty]).chain(&output.values));
        }
        let mut cases: Vec<_> = self.lowerings.iter().flat_map(|(_, cases)| cases).collect();
        let mut elements = Vec::new();
        match &self.kernel {
            Kernel::Permute { axes, shape } => rules.extend(shape.iter().chain([axes])),
            Kernel::Body(body) => cases.extend(body),
            Kernel::Map(map) => elements.push(&map.expr),
            Kernel::Formula(formula) => {
                elements.extend(formula.tables.iter().flat_map(Table::exprs))
            }
            Kernel::None | Kernel::View | Kernel::Values | Kernel::Rust => {}
        }
        for case in cases {
            rules.extend(case.arguments.iter().map(|argument| &argument.rule));
        }
        let lets = self.definitions.iter().filter_map(|definition| match &definition.source {
            Source::Let(expr) => Some(expr),
            _ => None,
        });
        lets.chain(rules.into_iter().map(|rule| &rule.expr)).chain(elements)
    }
}

/// How a version gives its op's [`exports`](CheckedOp::exports) on demand.
#[derive(Clone, Debug)]
pub struct Lets {
    /// The definitions to evaluate first, in order.
    pub needs: Vec<usize>,
    /// The definition for each export, if this version has it.
    pub entries: Vec<Option<usize>>,
}

/// A name that all rules of a version see.
#[derive(Clone, Debug)]
pub struct Definition {
    /// The name, where it is declared.
    pub name: Text,
    /// Its type in rules.
    pub ty: Ty,
    /// Where its value comes from.
    pub source: Source,
}

/// Where the value of a name comes from. Each number is an index into the model's version.
#[derive(Clone, Debug)]
pub enum Source {
    /// The element type that a type variable stands for.
    TypeVariable(usize),
    /// An attribute.
    Attr(usize),
    /// An input.
    Input(usize),
    /// One of the [`pattern_names`](CheckedVersion::pattern_names).
    Dim(usize),
    /// A `let`.
    Let(Expr),
}

/// Something that must hold.
#[derive(Clone, Debug)]
pub struct Constraint {
    /// The name that errors give it.
    pub id: Option<String>,
    /// The check as it is written, on one line.
    pub text: String,
    /// The check.
    pub check: Rule,
    /// The text of the message, which has one of `shown` between each two pieces.
    pub pieces: Vec<String>,
    /// The values that the message prints.
    pub shown: Vec<Rule>,
}

/// The rules for an output. With `each`, the list's item is their first local.
#[derive(Clone, Debug)]
pub struct Output {
    /// Its index among the model's outputs.
    pub index: usize,
    /// Whether it is worked out only if it is asked for.
    pub optional: bool,
    /// Whether it is a list of tensors.
    pub variadic: bool,
    /// The list that has an item for each member.
    pub each: Option<Rule>,
    /// A [pair](super::Kind::Pair) of the element type and the list of dims.
    pub ty: Rule,
    /// The elements, or the output itself.
    pub values: Option<Rule>,
    /// If `values` gives the output itself, the kinds of value that it may be.
    pub whole: Option<Kinds>,
}

/// How an op runs.
#[derive(Clone, Debug, Default)]
pub enum Kernel {
    /// It does not.
    #[default]
    None,
    /// The first input's buffer in the output's shape.
    View,
    /// The first input with its axes reordered.
    Permute {
        /// The order.
        axes: Rule,
        /// The shape in which the input is seen first.
        shape: Option<Rule>,
    },
    /// An element-wise expression.
    Map(Map),
    /// Each element from its position.
    Formula(Formula),
    /// A straight line of other ops.
    Body(Vec<Case>),
    /// The `values` rules of the outputs.
    Values,
    /// A generated trait.
    Rust,
}

/// An element-wise kernel.
#[derive(Clone, Debug)]
pub struct Map {
    /// One element. In it, the name of an input stands for that input's element.
    pub expr: Expr,
    /// Whether it needs fractions even when its inputs are integers.
    pub fractional: bool,
    /// The types that it may have to compute in, of `f32`, `f64`, `i64` and `u64`.
    pub lanes: Vec<DType>,
}
