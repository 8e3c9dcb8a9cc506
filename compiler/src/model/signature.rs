//! An op's type variables, inputs, attributes and outputs.
//!
//! Each `rust_name` is in snake case and may be raw (`r#type`). Strip the `r#` to add a prefix.

use super::{DType, Naming};
use crate::source::Text;

/// A name for a set of element types.
#[derive(Clone, Debug, PartialEq)]
pub struct TypeVar {
    /// The name, which is an identifier.
    pub name: Text,
    /// The element types: sorted, distinct and never empty.
    pub domain: Vec<DType>,
    /// The sets and element types as written, for the reference.
    pub written: Vec<String>,
}

impl TypeVar {
    /// The domain, with one bit for each of [`DType::ALL`].
    pub fn bits(&self) -> u64 {
        self.domain.iter().fold(0, |bits, &dtype| bits | 1 << dtype as u8)
    }
}

/// An input. One that is `variadic` is so in every version.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    /// The name, as written.
    pub name: Text,
    /// The name as a Rust field.
    pub rust_name: String,
    /// Markdown.
    pub doc: String,
    /// Whether this version has it.
    pub present: bool,
    /// The alternative patterns; never empty.
    pub patterns: Vec<Text>,
    /// Whether it may be absent.
    pub optional: bool,
    /// Whether it is a list of tensors.
    pub variadic: bool,
    /// Whether the members of the list may differ in element type.
    pub mixed: bool,
    /// Whether its value must be known at inference.
    pub constant: bool,
    /// Whether the op never reads its elements.
    pub shape_only: bool,
    /// The index of the attribute that stands in for it. This version may lack that attribute.
    pub or_attr: Option<usize>,
    /// Whether the generated inputs struct requires it, though an attribute can stand in.
    pub keep_required: bool,
    /// The value when none is given, and the type that it is written in. An input with one is
    /// `optional`, and yet rules always find it.
    pub default: Option<(Literal, AttrType)>,
    /// The texts that a constant string may be in this version; empty for any other input.
    pub values: Vec<Text>,
}

impl Input {
    /// The patterns, as they are written.
    pub fn type_text(&self) -> String {
        self.patterns.iter().map(|text| text.trim()).collect::<Vec<_>>().join(" or ")
    }
}

/// An attribute. Its type is the same in every version.
#[derive(Clone, Debug, PartialEq)]
pub struct Attr {
    /// The name, as written.
    pub name: Text,
    /// The name of its getter, which clashes with no other generated method.
    pub rust_name: String,
    /// Markdown.
    pub doc: String,
    /// Whether this version has it.
    pub present: bool,
    /// The type.
    pub ty: AttrType,
    /// For an enum, the name of the Rust enum: `ConvAutoPad`.
    pub enum_name: Option<String>,
    /// For an enum, the values of all versions, in the same order in each.
    pub values: Vec<EnumValue>,
    /// The value when none is given. An attribute with one is not `optional`.
    pub default: Option<Literal>,
    /// Whether it may be absent.
    pub optional: bool,
    /// The type variable that it sets, which is one of the version's if the attribute is present.
    pub binds: Option<Text>,
    /// Its aliases, and whether it is deprecated.
    pub naming: Naming,
}

impl Attr {
    /// The values that an enum may have in this version. One that lacks it still reads its default.
    pub fn allowed_values(&self) -> impl Iterator<Item = &str> {
        let allowed = self.values.iter().filter(|value| value.present || !self.present);
        allowed.map(|value| value.name.as_str())
    }
}

/// A value of an enum attribute.
#[derive(Clone, Debug, PartialEq)]
pub struct EnumValue {
    /// The value, as written.
    pub name: Text,
    /// The name of the Rust variant.
    pub rust_name: String,
    /// Whether this version allows it.
    pub present: bool,
}

macro_rules! attr_types {
    ($($variant:ident $name:literal,)*) => {
        /// The type of an attribute.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum AttrType {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl AttrType {
            /// Every attribute type.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name in a spec.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }
    };
}

attr_types! {
    Int "int",
    Float "float",
    Bool "bool",
    String "string",
    DType "dtype",
    Tensor "tensor",
    Graph "graph",
    Ints "ints",
    Floats "floats",
    Bools "bools",
    Strings "strings",
    DTypes "dtypes",
    Enum "enum",
}

impl AttrType {
    /// The type of a list's items.
    pub const fn item(self) -> Option<Self> {
        match self {
            Self::Ints => Some(Self::Int),
            Self::Floats => Some(Self::Float),
            Self::Bools => Some(Self::Bool),
            Self::Strings => Some(Self::String),
            Self::DTypes => Some(Self::DType),
            _ => None,
        }
    }
}

/// The type of a function's parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParamType {
    /// That of an attribute, other than `enum` or `graph`. An enum is passed as a `string`.
    Attr(AttrType),
    /// A list of tensors.
    Tensors,
}

/// The default of an attribute or an input.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    /// An `int`.
    Int(i64),
    /// A `float`, which may be infinite or NaN.
    Float(f64),
    /// A `bool`.
    Bool(bool),
    /// A `string`, or a value of an `enum`.
    String(String),
    /// A `dtype`.
    DType(DType),
    /// A `tensor`, which only an example may give, or a default that has been reported as wrong.
    Unread,
    /// Any of the list types.
    List(Vec<Literal>),
}

/// An output.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    /// The name, as written.
    pub name: Text,
    /// The name as a Rust field.
    pub rust_name: String,
    /// Markdown.
    pub doc: String,
    /// Whether this version has it.
    pub present: bool,
    /// A type expression; with `infer: rust`, a pattern for the reader.
    pub ty: Text,
    /// Whether a caller may leave out this output and those after it.
    pub optional: bool,
    /// Whether it is a list of tensors, as it is with `each`.
    pub variadic: bool,
    /// A name, and a rule for the list whose items it takes in turn.
    pub each: Option<(Text, Text)>,
    /// A rule for the elements.
    pub values: Option<Text>,
    /// The index of the input whose layout tag it keeps.
    pub layout_of: Option<usize>,
}
