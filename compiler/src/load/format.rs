//! The keys of a spec and what each may hold. Checking, merging and the JSON Schema all read
//! these tables.

use crate::model::AttrType;

/// What a value may be.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Form {
    /// A string. A number or a boolean counts as its text.
    Text,
    /// Text, or a list of [`DOC_PART`]s.
    Doc,
    Flag,
    /// An integer from 0 to [`MAX_NUMBER`].
    Number,
    Choice(&'static [&'static str]),
    AttrType,
    ParamType,
    /// A string, a list of strings, or an [`EDIT`] of such a list.
    Texts,
    /// The same, of element types and sets.
    Domain,
    Record(&'static Record),
    /// A map from names of the author's choosing.
    Named(&'static Form),
    List(&'static Form),
    /// A list that merges by `id`.
    Constraints,
    /// One of [`PLAIN_KERNELS`], or a [`KERNEL`].
    Kernel,
    /// Something that a later stage reads.
    Any,
}

/// A map with fixed keys.
#[derive(Debug)]
pub(crate) struct Record {
    /// For messages: "an input".
    pub what: &'static str,
    pub groups: &'static [&'static [Key]],
    /// The key that a value other than a map is short for.
    pub shorthand: Option<&'static str>,
}

#[derive(Debug)]
pub(crate) struct Key {
    pub name: &'static str,
    pub form: Form,
    /// Whether it must be written, as opposed to merged in from elsewhere.
    pub is_required: bool,
    pub doc: &'static str,
}

impl Record {
    pub fn keys(&self) -> impl Iterator<Item = &'static Key> + use<> {
        self.groups.iter().copied().flatten()
    }

    pub fn key(&self, name: &str) -> Option<&'static Key> {
        self.keys().find(|key| key.name == name)
    }
}

const fn key(name: &'static str, form: Form, doc: &'static str) -> Key {
    Key { name, form, is_required: false, doc }
}

const fn required(name: &'static str, form: Form, doc: &'static str) -> Key {
    Key { name, form, is_required: true, doc }
}

const fn record(what: &'static str, groups: &'static [&'static [Key]]) -> Record {
    Record { what, groups, shorthand: None }
}

/// The highest version or count.
pub(crate) const MAX_NUMBER: u32 = i32::MAX as u32;
pub(crate) const PLAIN_KERNELS: &[&str] = &["view", "values", "rust"];

/// The types that the parameter of a function may have.
pub(crate) fn param_types() -> Vec<&'static str> {
    let types = AttrType::ALL.iter().filter(|ty| !matches!(ty, AttrType::Enum | AttrType::Graph));
    types.map(|ty| ty.name()).chain(["tensors"]).collect()
}

const DOC: Key = key("doc", Form::Text, "A description, in Markdown.");

const ALIASES: Key = key("aliases", Form::Texts, "Other names that it goes by, such as old ones.");
const DEPRECATED: Key =
    key("deprecated", Form::Text, "What to use instead, in one line; or `true`.");

const LIFETIME: &[Key] = &[
    key("since", Form::Number, "The first version that has it."),
    key("until", Form::Number, "The last version that has it."),
];

const VERSIONED_DOC: Key =
    key("doc", Form::Doc, "A description in Markdown, or a list of parts for ranges of versions.");
const DOC_PART_KEYS: &[Key] = &[required("text", Form::Text, "Markdown.")];
pub(crate) const DOC_PART: Record =
    Record { shorthand: Some("text"), ..record("a part of a doc", &[DOC_PART_KEYS, LIFETIME]) };

const INPUT_KEYS: &[Key] = &[
    key("type", Form::Texts, "A pattern such as `T[..batch, m, k]`, or a list of alternatives."),
    VERSIONED_DOC,
    key("optional", Form::Flag, "The input may be absent."),
    key("variadic", Form::Flag, "The input is a list of tensors."),
    key("mixed", Form::Flag, "The members of a variadic input may differ in element type."),
    key("const", Form::Flag, "The value must be known at inference."),
    key("default", Form::Any, "The value when none is given: a number, a bool, text or a list."),
    key("values", Form::Texts, "The texts that a constant `string[]` may be."),
    key("shape_only", Form::Flag, "The op never reads the elements."),
    key("or_attr", Form::Text, "An attribute that stands in when the input is absent."),
    key("keep_required", Form::Flag, "Rust callers give the input, though `or_attr` can stand in."),
];
const INPUT: Record =
    Record { shorthand: Some("type"), ..record("an input", &[INPUT_KEYS, LIFETIME]) };

const ATTR_KEYS: &[Key] = &[
    key("type", Form::AttrType, "The type of the value."),
    key("values", Form::Texts, "The values of an enum."),
    VERSIONED_DOC,
    key("default", Form::Any, "The value when none is given."),
    key("optional", Form::Flag, "The attribute may be absent."),
    key("binds", Form::Text, "The type variable that a `dtype` or `tensor` attribute sets."),
    ALIASES,
    DEPRECATED,
];
const ATTR: Record =
    Record { shorthand: Some("type"), ..record("an attribute", &[ATTR_KEYS, LIFETIME]) };

const OUTPUT_KEYS: &[Key] = &[
    key("type", Form::Text, "An element type, then a rule for each dim: `T[n, c * 2, ..rest]`."),
    VERSIONED_DOC,
    key("optional", Form::Flag, "A caller may leave out this output and those after it."),
    key("variadic", Form::Flag, "The output is a list of tensors."),
    key("each", Form::Named(&Form::Text), "`{s: sizes}`: one tensor for each item of a list."),
    key("values", Form::Text, "A rule that lists the elements."),
    key("layout_of", Form::Text, "The input whose layout tag the output keeps."),
];
const OUTPUT: Record =
    Record { shorthand: Some("type"), ..record("an output", &[OUTPUT_KEYS, LIFETIME]) };

const CONSTRAINT_KEYS: &[Key] = &[
    key("check", Form::Text, "A rule that must hold."),
    key("message", Form::Text, "What to say if it does not; `{rule}` prints a value."),
    key("id", Form::Text, "A name for errors, and for replacing the constraint."),
];
pub(crate) const CONSTRAINT: Record =
    Record { shorthand: Some("check"), ..record("a constraint", &[CONSTRAINT_KEYS]) };

const PERMUTE_KEYS: &[Key] = &[
    required("axes", Form::Text, "A rule for the order of the axes."),
    key("shape", Form::Text, "A rule for the shape in which the input is seen first."),
];
const PERMUTE: Record = record("`permute`", &[PERMUTE_KEYS]);

const KERNEL_KEYS: &[Key] = &[
    key("map", Form::Text, "An element-wise expression over the broadcast inputs."),
    key(
        "formula",
        Form::Named(&Form::Text),
        "Each element of an output from its position, as in `y[i, j]: x[j, i]`.",
    ),
    key("permute", Form::Record(&PERMUTE), "The first input with its axes reordered."),
    key(
        "body",
        Form::Any,
        "A straight line of other ops: steps such as `y: onnx.Relu(x)`, or cases with `when` and `steps`.",
    ),
];
pub(crate) const KERNEL: Record = record("a kernel", &[KERNEL_KEYS]);

const EDIT_KEYS: &[Key] = &[
    key("add", Form::Texts, "What to append to the list."),
    key("remove", Form::Texts, "What to take out of the list."),
];
pub(crate) const EDIT: Record = record("a change to a list", &[EDIT_KEYS]);

const EXAMPLE_KEYS: &[Key] = &[
    key("given", Form::Named(&Form::Any), "Inputs and attributes by name."),
    key("expect", Form::List(&Form::Any), "The outputs, as types or as `{type, data}`."),
    key("error", Form::Text, "Instead of `expect`, a part of the expected message."),
    key("version", Form::Number, "The version, the latest by default."),
    key("outputs", Form::Number, "The number of outputs."),
    DOC,
];
const EXAMPLE: Record = record("an example", &[EXAMPLE_KEYS]);

/// What may differ between the versions of an op.
const DEFINITION: &[Key] = &[
    key("types", Form::Named(&Form::Domain), "Type variables and their domains."),
    key("inputs", Form::Named(&Form::Record(&INPUT)), "The inputs, in order."),
    key("attrs", Form::Named(&Form::Record(&ATTR)), "The attributes."),
    key("outputs", Form::Named(&Form::Record(&OUTPUT)), "The outputs, in order."),
    key("let", Form::Named(&Form::Text), "Named rules."),
    key("constraints", Form::Constraints, "What must hold, in order."),
    key("infer", Form::Choice(&["rules", "rust", "body"]), "What gives the output types."),
    key("kernel", Form::Kernel, "How the op runs."),
    key(
        "tuned",
        Form::Choice(&["rust"]),
        "A trait runs in the place of the kernel, which stays the definition.",
    ),
    key("moves", Form::Texts, "The inputs whose elements the kernel only moves."),
    key("traits", Form::Texts, "What passes may count on, such as `commutative`."),
    key("cost", Form::Text, "A rule for the number of multiply-adds."),
];

const NOTE: &[Key] = &[key("note", Form::Text, "What changed, for the reference.")];
pub(crate) const VERSION: Record = record("a version", &[DEFINITION, NOTE]);

const TEMPLATES: Key =
    key("template", Form::Texts, "The template, or the templates, to start from.");
const WITH: Key = key("with", Form::Named(&Form::Any), "The arguments of the template.");

const DESCRIPTION: &[Key] = &[
    key("summary", Form::Text, "What the op does, in one line."),
    VERSIONED_DOC,
    key("category", Form::Text, "The op's group in the reference; by default its folder."),
    TEMPLATES,
    WITH,
    key("deterministic", Form::Flag, "`false` keeps the op from being folded."),
    key("meta", Form::Named(&Form::Any), "Anything that a host wants to read back."),
    DEPRECATED,
    key("lower", Form::Any, "Lowering rules: for each dialect, a body in its ops."),
    key("versions", Form::Named(&Form::Record(&VERSION)), "What changes in later versions."),
    key("examples", Form::List(&Form::Record(&EXAMPLE)), "Each becomes a test."),
];

const OP_NAME: &[Key] = &[required("op", Form::Text, "The name of the op."), ALIASES];
pub(crate) const OP: Record = record("an op", &[OP_NAME, DESCRIPTION, LIFETIME, DEFINITION]);

/// Stands for a dialect among the lowering rules of a rewrite. The runtime has the same text.
pub(crate) const REPLACEMENT: &str = "its replacement";

const REWRITE_KEYS: &[Key] = &[
    required("rewrite", Form::Text, "The name of the rewrite."),
    key("summary", Form::Text, "What the rewrite does, in one line."),
    VERSIONED_DOC,
    key("category", Form::Text, "Its group in the reference; by default its folder."),
    key("types", Form::Named(&Form::Domain), "Type variables and their domains."),
    key("inputs", Form::Named(&Form::Record(&INPUT)), "The tensors that the matched nodes read."),
    key("attrs", Form::Named(&Form::Record(&ATTR)), "Names for attributes of the matched nodes."),
    key(
        "deterministic",
        Form::Flag,
        "`false` lets it name random ops; its test compares only types.",
    ),
    key("let", Form::Named(&Form::Text), "Named rules."),
    key("constraints", Form::Constraints, "What must be proven for the rewrite to apply."),
    TEMPLATES,
    WITH,
    key("examples", Form::List(&Form::Record(&EXAMPLE)), "Each becomes a test."),
];
const SIDES: &[Key] = &[
    key("match", Form::Any, "The steps that a rewrite looks for. The last gives the outputs."),
    key("replace", Form::Any, "A body that gives the same outputs."),
];
pub(crate) const REWRITE: Record = record("a rewrite", &[REWRITE_KEYS, SIDES]);

const PARAMS: &[Key] = &[key("params", Form::Texts, "The names that `$name` may use.")];
pub(crate) const TEMPLATE: Record =
    record("a template", &[PARAMS, DESCRIPTION, LIFETIME, DEFINITION, SIDES]);

const FUNCTION_KEYS: &[Key] = &[
    key("params", Form::Named(&Form::ParamType), "The parameters and their types."),
    key("body", Form::Text, "A rule."),
    key("formula", Form::Text, "In the place of `body`, for a function that only formulas call."),
    DOC,
];
const FUNCTION: Record = record("a function", &[FUNCTION_KEYS]);

const SHARED: &[Key] = &[
    key("type_sets", Form::Named(&Form::Domain), "Named domains."),
    key("traits", Form::Named(&Form::Text), "The dialect's own traits, and what each means."),
    key("functions", Form::Named(&Form::Record(&FUNCTION)), "Functions that rules may call."),
    key("templates", Form::Named(&Form::Record(&TEMPLATE)), "What families of ops start from."),
];
pub(crate) const COMMON: Record = record("`common.yaml`", &[SHARED]);

const DIALECT_KEYS: &[Key] = &[
    required("dialect", Form::Text, "The name of the dialect, in snake case."),
    required("summary", Form::Text, "What the dialect is, in one line."),
    DOC,
    key(
        "import",
        Form::Texts,
        "Dialects whose type sets, functions and templates this one may use.",
    ),
];
pub(crate) const DIALECT: Record = record("`dialect.yaml`", &[DIALECT_KEYS, SHARED]);
