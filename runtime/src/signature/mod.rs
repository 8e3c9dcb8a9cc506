//! What an op takes and gives, as static tables that the generator fills in.
//!
//! The fields are public only so that generated code can write them.

mod attr;
pub(crate) mod kinds;
mod naming;
mod operands;
pub(crate) mod subgraph;

pub use attr::{Attr, AttrKind, AttrLiteral, FromAttr};
pub use naming::Naming;
pub use operands::Operands;
pub use subgraph::Subgraph;

use crate::{DType, Value};

/// The inputs, attributes and outputs of one version of an op.
///
/// Every version lists the parameters of all versions, in one order, and marks those that it has.
#[derive(Debug)]
pub struct Signature {
    #[doc(hidden)]
    pub type_variables: &'static [TypeVariable],
    #[doc(hidden)]
    pub inputs: &'static [InputDef],
    #[doc(hidden)]
    pub attrs: &'static [AttrDef],
    #[doc(hidden)]
    pub outputs: &'static [OutputDef],
}

impl Signature {
    /// The type variables.
    pub fn type_variables(&self) -> &'static [TypeVariable] {
        self.type_variables
    }

    /// The inputs, in the order of [`Operands`].
    pub fn inputs(&self) -> &'static [InputDef] {
        self.inputs
    }

    /// The attributes.
    pub fn attrs(&self) -> &'static [AttrDef] {
        self.attrs
    }

    /// The outputs.
    pub fn outputs(&self) -> &'static [OutputDef] {
        self.outputs
    }

    /// The element types that an input allows.
    pub fn domain(&self, input: &InputDef) -> Vec<DType> {
        match input.element {
            ElementType::Fixed(dtype) => vec![dtype],
            ElementType::Variable(index) => self.type_variables[index].domain().collect(),
        }
    }

    /// The least and greatest number of outputs.
    pub(crate) fn output_range(&self) -> (usize, usize) {
        let present = self.outputs.iter().filter(|output| output.present);
        present.fold((0, 0), |(least, most), output| {
            let room = if output.variadic { MAX_OUTPUTS } else { 1 };
            (if output.optional { least } else { most + 1 }, most + room)
        })
    }
}

/// The most members of a variadic output.
const MAX_OUTPUTS: usize = 1 << 16;

/// A name for the element type that several inputs and outputs share.
#[derive(Debug)]
pub struct TypeVariable {
    #[doc(hidden)]
    pub name: &'static str,
    /// One bit for each of [`DType::ALL`].
    #[doc(hidden)]
    pub domain: u64,
}

impl TypeVariable {
    /// The name, such as `T`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The element types that it may stand for.
    pub fn domain(&self) -> impl Iterator<Item = DType> {
        DType::ALL.iter().copied().filter(|&dtype| self.allows(dtype))
    }

    pub(crate) fn allows(&self, dtype: DType) -> bool {
        self.domain >> dtype as u8 & 1 == 1
    }
}

/// The element type of an input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ElementType {
    /// Always this one.
    Fixed(DType),
    /// That of the type variable at this index.
    Variable(usize),
}

/// One item of an input's shape pattern. Names are numbered through the whole signature.
#[derive(Clone, Copy, Debug)]
pub enum DimPattern {
    /// `?`
    Any,
    /// `3`
    Size(i64),
    /// `n`
    Name(usize),
    /// `..` or `..batch`
    Rest(Option<usize>),
}

/// Declares a parameter's table row, with an accessor for each documented field.
macro_rules! parameter {
    ($(#[$doc:meta])* $name:ident {
        $($(#[$getter_doc:meta])+ $field:ident: $type:ty => $getter:ident,)*
        ; $($hidden:ident: $hidden_type:ty,)*
    }) => {
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $name {
            #[doc(hidden)] pub name: &'static str,
            #[doc(hidden)] pub present: bool,
            #[doc(hidden)] pub optional: bool,
            $(#[doc(hidden)] pub $field: $type,)*
            $(#[doc(hidden)] pub $hidden: $hidden_type,)*
        }

        impl $name {
            /// The name, as the spec writes it.
            pub fn name(&self) -> &'static str {
                self.name
            }

            /// Whether this version of the op has it.
            pub fn is_present(&self) -> bool {
                self.present
            }

            /// Whether it may be absent.
            pub fn is_optional(&self) -> bool {
                self.optional
            }

            $($(#[$getter_doc])+ pub fn $getter(&self) -> $type { self.$field })*
        }
    };
}

parameter! {
    /// An input of an op.
    InputDef {
        /// The type pattern, as the spec writes it.
        type_text: &'static str => type_text,
        /// Whether it is a list of tensors.
        variadic: bool => is_variadic,
        /// Whether its value must be known at inference.
        constant: bool => is_const,
        /// The texts that a constant string may be; empty for other inputs.
        values: &'static [&'static str] => values,
        ;
        kinds: u8,
        element: ElementType,
        shapes: &'static [&'static [DimPattern]],
        mixed: bool,
        shape_only: bool,
        moved: bool,
        or_attr: Option<usize>,
        default: Option<AttrLiteral>,
    }
}

impl InputDef {
    /// The value that it has when none is given, before that takes the input's element type.
    pub fn default_value(&self) -> Option<Attr> {
        self.default.map(Attr::from)
    }

    /// The one of its [`values`](Self::values) that a constant is.
    pub(crate) fn chosen(&self, value: &Value) -> Option<&'static str> {
        let strings = value.tensor().ok()??.strings().ok()?;
        self.values.iter().copied().find(|allowed| strings == [*allowed])
    }

    /// Whether a `map` may read its elements.
    pub(crate) fn is_mapped(&self) -> bool {
        !self.shape_only && self.values.is_empty()
    }
}

parameter! {
    /// An attribute of an op.
    AttrDef {
        /// The type of its value.
        kind: AttrKind => kind,
        /// The values that an enum allows; empty for other kinds.
        values: &'static [&'static str] => values,
        ;
        default: Option<AttrLiteral>,
        binds: Option<usize>,
        naming: &'static Naming,
    }
}

impl AttrDef {
    /// The value that it has when none is given.
    pub fn default_value(&self) -> Option<Attr> {
        self.default.map(Attr::from)
    }
}

parameter! {
    /// An output of an op.
    OutputDef {
        /// The type rule, as the spec writes it.
        type_text: &'static str => type_text,
        /// Whether it is a list of tensors.
        variadic: bool => is_variadic,
        ;
        layout_of: Option<usize>,
    }
}
