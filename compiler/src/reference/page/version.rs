//! One version of an op, with only the parameters that it has.

use serde_json::Value as Json;

use super::Body;
use crate::model::{self, Infer, Literal, Op};
use crate::reference::document::Line;
use crate::source::Text;

#[cfg_attr(feature = "tools", derive(serde::Serialize))]
pub struct Version<'a> {
    pub since: u32,
    pub until: Option<u32>,
    pub doc: &'a str,
    pub note: &'a str,
    /// How it differs from the version before.
    #[cfg_attr(feature = "tools", serde(serialize_with = "as_markdown"))]
    pub changes: Vec<Line>,
    pub types: Vec<TypeVar<'a>>,
    pub inputs: Vec<Input<'a>>,
    pub attrs: Vec<Attr<'a>>,
    pub outputs: Vec<Output<'a>>,
    pub lets: Vec<Let<'a>>,
    pub constraints: Vec<Constraint<'a>>,
    pub infer: &'static str,
    pub kernel: Option<Kernel<'a>>,
    pub tuned: bool,
    pub moves: Vec<&'a str>,
    pub traits: Vec<&'a str>,
    pub cost: Option<&'a str>,
}

#[cfg_attr(feature = "tools", derive(serde::Serialize))]
pub struct Naming<'a> {
    pub aliases: Vec<&'a str>,
    pub deprecated: Option<&'a str>,
}

#[cfg_attr(feature = "tools", derive(serde::Serialize))]
pub struct TypeVar<'a> {
    pub name: &'a str,
    pub dtypes: Vec<&'static str>,
}

/// The first and the last version that has a parameter.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "tools", derive(serde::Serialize))]
pub struct Presence {
    pub since: u32,
    pub until: Option<u32>,
}

#[cfg_attr(feature = "tools", derive(serde::Serialize))]
pub struct Input<'a> {
    pub name: &'a str,
    pub doc: &'a str,
    pub patterns: Vec<&'a str>,
    pub optional: bool,
    pub variadic: bool,
    pub mixed: bool,
    #[cfg_attr(feature = "tools", serde(rename = "const"))]
    pub constant: bool,
    pub shape_only: bool,
    pub or_attr: Option<&'a str>,
    pub default: Option<serde_json::Value>,
    pub values: Vec<&'a str>,
    #[cfg_attr(feature = "tools", serde(flatten))]
    pub presence: Presence,
}

#[cfg_attr(feature = "tools", derive(serde::Serialize))]
pub struct Attr<'a> {
    pub name: &'a str,
    pub doc: &'a str,
    #[cfg_attr(feature = "tools", serde(rename = "type"))]
    pub ty: &'static str,
    pub values: Vec<&'a str>,
    pub default: Option<Json>,
    pub optional: bool,
    pub binds: Option<&'a str>,
    #[cfg_attr(feature = "tools", serde(flatten))]
    pub naming: Naming<'a>,
    #[cfg_attr(feature = "tools", serde(flatten))]
    pub presence: Presence,
}

#[cfg_attr(feature = "tools", derive(serde::Serialize))]
pub struct Output<'a> {
    pub name: &'a str,
    pub doc: &'a str,
    #[cfg_attr(feature = "tools", serde(rename = "type"))]
    pub ty: &'a str,
    pub optional: bool,
    pub variadic: bool,
    pub each: Option<Let<'a>>,
    pub values: Option<&'a str>,
    pub layout_of: Option<&'a str>,
    #[cfg_attr(feature = "tools", serde(flatten))]
    pub presence: Presence,
}

#[derive(PartialEq)]
#[cfg_attr(feature = "tools", derive(serde::Serialize))]
pub struct Let<'a> {
    pub name: &'a str,
    pub rule: &'a str,
}

#[cfg_attr(feature = "tools", derive(serde::Serialize))]
pub struct Constraint<'a> {
    pub id: Option<&'a str>,
    pub check: &'a str,
    pub message: Option<&'a str>,
}

#[derive(PartialEq)]
#[cfg_attr(feature = "tools", derive(serde::Serialize))]
#[cfg_attr(feature = "tools", serde(tag = "kind", rename_all = "snake_case"))]
pub enum Kernel<'a> {
    View,
    Permute { axes: &'a str, shape: Option<&'a str> },
    Map { expression: &'a str },
    Formula { tensors: Vec<Table<'a>> },
    Body(Body),
    Values,
    Rust,
}

/// A tensor that a formula defines.
#[derive(PartialEq)]
#[cfg_attr(feature = "tools", derive(serde::Serialize))]
pub struct Table<'a> {
    pub key: &'a str,
    pub expression: &'a str,
}

impl<'a> Version<'a> {
    pub(super) fn new(op: &'a Op, at: usize) -> Self {
        let version = &op.versions[at];
        let inputs = version.inputs.iter().enumerate().filter(|(_, input)| input.present);
        let attrs = version.attrs.iter().enumerate().filter(|(_, attr)| attr.present);
        let outputs = version.outputs.iter().enumerate().filter(|(_, output)| output.present);
        let constraints = version.constraints.iter().map(|constraint| Constraint {
            id: constraint.id.as_ref().map(trimmed),
            check: trimmed(&constraint.check),
            message: constraint.message.as_ref().map(trimmed),
        });
        Self {
            since: version.since,
            until: last_version(op, at),
            doc: &version.doc,
            note: &version.note,
            changes: vec![],
            types: version.types.iter().map(TypeVar::new).collect(),
            inputs: inputs
                .map(|(i, input)| Input::new(input, version, presence(op, |v| v.inputs[i].present)))
                .collect(),
            attrs: attrs
                .map(|(i, attr)| Attr::new(attr, presence(op, |v| v.attrs[i].present)))
                .collect(),
            outputs: outputs
                .map(|(i, out)| Output::new(out, version, presence(op, |v| v.outputs[i].present)))
                .collect(),
            lets: version
                .lets
                .iter()
                .map(|binding| Let::new(&binding.name, &binding.rule))
                .collect(),
            constraints: constraints.collect(),
            infer: match version.infer {
                Infer::Rules => "rules",
                Infer::Rust => "rust",
                Infer::Body => "body",
            },
            kernel: Kernel::of(version),
            tuned: version.tuned,
            moves: version
                .moves
                .iter()
                .map(|&input| trimmed(&version.inputs[input].name))
                .collect(),
            traits: version.all_traits().into_iter().collect(),
            cost: version.cost.as_ref().map(trimmed),
        }
    }

    /// The names of the inputs and attributes.
    pub fn parameters(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.inputs.iter().map(|input| input.name).chain(self.attrs.iter().map(|attr| attr.name))
    }

    pub fn infers_in_rust(&self) -> bool {
        self.infer == "rust"
    }
}

impl<'a> Naming<'a> {
    pub(super) fn new(naming: &'a model::Naming) -> Self {
        let aliases = naming.aliases.iter().map(trimmed).collect();
        Self { aliases, deprecated: naming.deprecated.as_deref() }
    }
}

impl<'a> TypeVar<'a> {
    pub fn new(variable: &'a model::TypeVar) -> Self {
        let dtypes = variable.domain.iter().map(|dtype| dtype.name()).collect();
        Self { name: &variable.name, dtypes }
    }
}

impl<'a> Input<'a> {
    fn new(input: &'a model::Input, version: &'a model::Version, presence: Presence) -> Self {
        let stand_in = input.or_attr.map(|attr| &version.attrs[attr]).filter(|attr| attr.present);
        Self {
            name: &input.name,
            doc: &input.doc,
            patterns: input.patterns.iter().map(trimmed).collect(),
            optional: input.optional,
            variadic: input.variadic,
            mixed: input.mixed,
            constant: input.constant,
            shape_only: input.shape_only,
            or_attr: stand_in.map(|attr| attr.name.as_str()),
            default: input.default.as_ref().map(|(value, _)| literal(value)),
            values: input.values.iter().map(|value| value.as_str()).collect(),
            presence,
        }
    }
}

impl<'a> Attr<'a> {
    fn new(attr: &'a model::Attr, presence: Presence) -> Self {
        let values = attr.values.iter().filter(|value| value.present);
        Self {
            name: &attr.name,
            doc: &attr.doc,
            ty: attr.ty.name(),
            values: values.map(|value| value.name.as_str()).collect(),
            default: attr.default.as_ref().map(literal),
            optional: attr.optional,
            binds: attr.binds.as_ref().map(trimmed),
            naming: Naming::new(&attr.naming),
            presence,
        }
    }
}

impl<'a> Output<'a> {
    fn new(output: &'a model::Output, version: &'a model::Version, presence: Presence) -> Self {
        Self {
            name: &output.name,
            doc: &output.doc,
            ty: trimmed(&output.ty),
            optional: output.optional,
            variadic: output.variadic,
            each: output.each.as_ref().map(|(name, list)| Let::new(name, list)),
            values: output.values.as_ref().map(trimmed),
            layout_of: output.layout_of.map(|input| trimmed(&version.inputs[input].name)),
            presence,
        }
    }
}

impl<'a> Let<'a> {
    fn new(name: &'a Text, rule: &'a Text) -> Self {
        Self { name, rule: trimmed(rule) }
    }
}

impl<'a> Kernel<'a> {
    fn of(version: &'a model::Version) -> Option<Self> {
        Some(match version.kernel.as_deref()? {
            model::Kernel::View => Self::View,
            model::Kernel::Permute { axes, shape } => {
                Self::Permute { axes: trimmed(axes), shape: shape.as_ref().map(trimmed) }
            }
            model::Kernel::Map(expression) => Self::Map { expression: trimmed(expression) },
            model::Kernel::Formula(tables) => {
                let lacks = |key: &str| {
                    version.outputs.iter().any(|o| !o.present && *o.name == model::element_of(key))
                };
                let tensors = tables
                    .iter()
                    .filter(|(key, _)| !lacks(key))
                    .map(|(key, rule)| Table { key: trimmed(key), expression: trimmed(rule) });
                Self::Formula { tensors: tensors.collect() }
            }
            model::Kernel::Body(_) => {
                Self::Body(Body::new(&crate::rules::body::Body::kernel(version)?))
            }
            model::Kernel::Values => Self::Values,
            model::Kernel::Rust => Self::Rust,
        })
    }
}

fn trimmed(text: &Text) -> &str {
    text.trim()
}

/// The last version of the dialect in which the definition at this index is in force.
fn last_version(op: &Op, at: usize) -> Option<u32> {
    op.versions.get(at + 1).map(|next| next.since - 1).or(op.until)
}

fn presence(op: &Op, has: impl Fn(&model::Version) -> bool) -> Presence {
    let first = op.versions.iter().position(&has).unwrap_or(0);
    let last = op.versions.iter().rposition(&has).unwrap_or(0);
    Presence { since: op.versions[first].since, until: last_version(op, last) }
}

fn literal(value: &Literal) -> Json {
    match value {
        Literal::Int(int) => (*int).into(),
        Literal::Float(float) if float.is_finite() => (*float).into(),
        Literal::Float(float) => float.to_string().to_lowercase().into(),
        Literal::Bool(flag) => (*flag).into(),
        Literal::String(text) => text.as_str().into(),
        Literal::DType(dtype) => dtype.name().into(),
        Literal::Unread => Json::Null,
        Literal::List(items) => items.iter().map(literal).collect(),
    }
}

#[cfg(feature = "tools")]
fn as_markdown<S: serde::Serializer>(lines: &[Line], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(lines.iter().map(|line| crate::reference::markdown::Writer::RUSTDOC.line(line)))
}
