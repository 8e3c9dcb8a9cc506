//! Dialects as loaded, with templates and versions merged. Rules, type patterns and messages are
//! still text, whose spans point at where they were written.

mod dtype;
mod facts;
mod kinds;
mod presence;
mod signature;
mod written;

use std::path::PathBuf;

pub use dtype::{Class, DType};
pub use facts::{Naming, TRAITS};
pub use kinds::Kinds;
pub use signature::{Attr, AttrType, EnumValue, Input, Literal, Output, ParamType, TypeVar};
pub(crate) use written::{domain_of, element_of, ranks_of};

use crate::source::{Node, Span, Spanned, Text};

/// A folder of ops.
#[derive(Clone, Debug)]
pub struct Dialect {
    /// The name, which is a snake-case identifier.
    pub name: Text,
    /// One line.
    pub summary: String,
    /// Markdown; may be empty, like every `doc`.
    pub doc: String,
    /// The folder that holds `dialect.yaml`.
    pub dir: PathBuf,
    /// Every spec file, sorted. Each path starts with `dir`.
    pub files: Vec<PathBuf>,
    /// The named domains.
    pub type_sets: Vec<TypeVar>,
    /// Its own traits, and what each means.
    pub traits: Vec<(Text, String)>,
    /// The functions that rules may call.
    pub functions: Vec<Function>,
    /// The templates, which are already merged into the ops.
    pub templates: Vec<Template>,
    /// The ops, sorted by name.
    pub ops: Vec<Op>,
    /// Whether no op was left out for its errors. If one was, a name that is not found among the
    /// ops is no new error.
    pub is_complete: bool,
}

/// A named rule with parameters.
#[derive(Clone, Debug)]
pub struct Function {
    /// The name.
    pub name: Text,
    /// Markdown.
    pub doc: String,
    /// The parameters, in order.
    pub params: Vec<(Text, ParamType)>,
    /// A rule.
    pub body: Text,
    /// Whether that is written under `formula`, and so may compute on elements.
    pub is_formula: bool,
}

/// What a family of ops starts from.
#[derive(Clone, Debug)]
pub struct Template {
    /// The name.
    pub name: Text,
    /// The names of its parameters.
    pub params: Vec<Text>,
    /// The templates that this one starts from.
    pub parents: Vec<Text>,
}

/// An op, in all its versions.
#[derive(Clone, Debug)]
pub struct Op {
    /// The name, as written.
    pub name: Text,
    /// The name of its struct: `PixelUnshuffle`, `Lstm`.
    pub rust_name: String,
    /// The name in snake case, never raw, to build the names of modules and tests from.
    pub snake_name: String,
    /// The file that defines it, one of [`Dialect::files`].
    pub file: PathBuf,
    /// One line.
    pub summary: String,
    /// Markdown.
    pub doc: String,
    /// Its group in the reference; empty for a file beside `dialect.yaml` that names none.
    pub category: String,
    /// The templates that it names.
    pub templates: Vec<Text>,
    /// The last version in which it exists, if it was removed.
    pub until: Option<u32>,
    /// Whether equal inputs give equal outputs.
    pub deterministic: bool,
    /// Its aliases, and whether it is deprecated.
    pub naming: Naming,
    /// What it says for hosts to read back.
    pub meta: serde_json::Map<String, serde_json::Value>,
    /// Oldest first, and never empty.
    pub versions: Vec<Version>,
    /// The examples that fit the signature.
    pub examples: Vec<Example>,
    /// The lowering rules, as written.
    pub lower: Option<Node>,
}

impl Op {
    /// The newest version.
    pub fn latest(&self) -> &Version {
        &self.versions[self.versions.len() - 1]
    }

    /// The definition that is in force in version `number` of the dialect.
    pub fn version(&self, number: u32) -> Option<&Version> {
        let exists = self.until.is_none_or(|until| number <= until);
        self.versions.iter().rfind(|version| exists && version.since <= number)
    }
}

/// An op's definition from one version of its dialect on.
///
/// Every version of an op lists the same inputs, attributes and outputs, in the same order.
#[derive(Clone, Debug)]
pub struct Version {
    /// The first version of the dialect that this definition holds for.
    pub since: u32,
    /// The op's description, with the parts that belong to this version.
    pub doc: String,
    /// What changed; may be empty.
    pub note: String,
    /// The type variables.
    pub types: Vec<TypeVar>,
    /// The inputs, present or not.
    pub inputs: Vec<Input>,
    /// The attributes, present or not.
    pub attrs: Vec<Attr>,
    /// The outputs, present or not.
    pub outputs: Vec<Output>,
    /// The named rules.
    pub lets: Vec<Let>,
    /// What must hold, in order.
    pub constraints: Vec<Constraint>,
    /// Where the output types come from.
    pub infer: Infer,
    /// How the op runs.
    pub kernel: Option<Spanned<Kernel>>,
    /// Whether a generated trait runs in the place of a kernel that is in YAML.
    pub tuned: bool,
    /// Whether the spec has a kernel that this build leaves out.
    pub is_kernel_left_out: bool,
    /// The indices of the inputs whose elements the kernel only moves.
    pub moves: Vec<usize>,
    /// The traits as declared. [`all_traits`](Self::all_traits) has the implied ones too.
    pub traits: Vec<Text>,
    /// A rule for the number of multiply-adds.
    pub cost: Option<Text>,
}

/// A named rule.
#[derive(Clone, Debug, PartialEq)]
pub struct Let {
    /// The name, which is an identifier.
    pub name: Text,
    /// The name as a Rust field.
    pub rust_name: String,
    /// A rule.
    pub rule: Text,
}

/// Something that must hold.
#[derive(Clone, Debug, PartialEq)]
pub struct Constraint {
    /// The name that errors give it.
    pub id: Option<Text>,
    /// A rule.
    pub check: Text,
    /// Text with rules in braces.
    pub message: Option<Text>,
}

/// Where an op's output types come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Infer {
    /// The `type` of each output.
    Rules,
    /// A generated trait.
    Rust,
    /// The ops of its `body` kernel.
    Body,
}

/// How an op runs.
#[derive(Clone, Debug, PartialEq)]
pub enum Kernel {
    /// The first input's buffer in the output's shape.
    View,
    /// The first input with its axes reordered.
    Permute {
        /// A rule for the order.
        axes: Text,
        /// A rule for the shape in which the input is seen first.
        shape: Option<Text>,
    },
    /// An element-wise expression.
    Map(Text),
    /// For each tensor, a key such as `y[i, j]`, and the element at that position.
    Formula(Vec<(Text, Text)>),
    /// A straight line of other ops, as written.
    Body(Node),
    /// The `values` rules of the outputs.
    Values,
    /// A generated trait.
    Rust,
}

/// A use of an op and its result.
#[derive(Clone, Debug)]
pub struct Example {
    /// Where it starts.
    pub span: Span,
    /// What it shows.
    pub doc: String,
    /// The version, if not the latest.
    pub version: Option<u32>,
    /// The number of outputs, if it says.
    pub outputs: Option<usize>,
    /// Inputs and attributes by name, in the order written.
    pub given: Vec<(String, serde_json::Value)>,
    /// The result.
    pub expect: Expect,
}

/// The result of an example.
#[derive(Clone, Debug, PartialEq)]
pub enum Expect {
    /// A type, or `{type, data}`, for each output.
    Outputs(Vec<serde_json::Value>),
    /// A part of the error's message.
    Error(String),
}
