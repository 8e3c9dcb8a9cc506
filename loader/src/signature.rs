//! The tables of a signature.

use opspec::{
    __private::{AttrLiteral, DimPattern, ElementType, Naming},
    AttrDef, InputDef, OutputDef, Signature, TypeVariable,
};
use opspec_compiler::{
    model::{self, Attr, AttrType, Input, Literal, Output, TypeVar, Version},
    typed::{self, Element, Pattern},
};

use crate::statics::{attr_kind, dtype, leak, slice, text};

pub(crate) fn signature(version: &Version, patterns: &[Pattern]) -> Signature {
    let inputs = version.inputs.iter().zip(patterns).enumerate();
    Signature {
        type_variables: slice(version.types.iter().map(type_variable)),
        inputs: slice(
            inputs.map(|(at, (each, pattern))| input(each, pattern, version.moves.contains(&at))),
        ),
        attrs: slice(version.attrs.iter().map(|each| attr(each, version))),
        outputs: slice(version.outputs.iter().map(output)),
    }
}

fn type_variable(variable: &TypeVar) -> TypeVariable {
    TypeVariable { name: text(&variable.name), domain: variable.bits() }
}

fn input(input: &Input, pattern: &Pattern, moved: bool) -> InputDef {
    let &Input { present, optional, variadic, mixed, constant, shape_only, or_attr, .. } = input;
    let (name, type_text) = (text(&input.name), text(input.type_text()));
    let element = match pattern.element {
        Element::Fixed(fixed) => ElementType::Fixed(dtype(fixed)),
        Element::Variable(index) => ElementType::Variable(index),
    };
    let shapes = slice(pattern.shapes.iter().map(|dims| slice(dims.iter().map(dim_pattern))));
    InputDef {
        name,
        present,
        optional,
        type_text,
        variadic,
        constant,
        kinds: input.kinds().bits(),
        element,
        shapes,
        mixed,
        shape_only,
        moved,
        or_attr,
        default: input.default.as_ref().and_then(|(value, ty)| literal(value, *ty)),
        values: slice(input.values.iter().map(text)),
    }
}

fn dim_pattern(dim: &typed::DimPattern) -> DimPattern {
    match *dim {
        typed::DimPattern::Any => DimPattern::Any,
        typed::DimPattern::Size(size) => DimPattern::Size(size),
        typed::DimPattern::Name(index) => DimPattern::Name(index),
        typed::DimPattern::Rest(index) => DimPattern::Rest(index),
    }
}

fn attr(attr: &Attr, version: &Version) -> AttrDef {
    AttrDef {
        name: text(&attr.name),
        present: attr.present,
        optional: attr.optional,
        kind: attr_kind(attr.ty),
        values: slice(attr.allowed_values().map(text)),
        default: attr.default.as_ref().and_then(|default| literal(default, attr.ty)),
        binds: version.bound_by(attr),
        naming: naming(&attr.naming),
    }
}

pub(crate) fn naming(naming: &model::Naming) -> &'static Naming {
    let aliases = slice(naming.aliases.iter().map(text));
    leak(Naming { aliases, deprecated: naming.deprecated.as_ref().map(text) })
}

fn literal(value: &Literal, ty: AttrType) -> Option<AttrLiteral> {
    macro_rules! list {
        ($items:ident, $variant:ident, $convert:expr) => {
            slice($items.iter().filter_map(|item| match item {
                Literal::$variant(item) => Some($convert(item)),
                _ => None,
            }))
        };
    }
    Some(match (value, ty) {
        (&Literal::Int(int), _) => AttrLiteral::Int(int),
        (&Literal::Float(float), _) => AttrLiteral::Float(float),
        (&Literal::Bool(flag), _) => AttrLiteral::Bool(flag),
        (Literal::String(string), _) => AttrLiteral::String(text(string)),
        (&Literal::DType(value), _) => AttrLiteral::DType(dtype(value)),
        (Literal::List(items), AttrType::Ints) => {
            AttrLiteral::Ints(list!(items, Int, Clone::clone))
        }
        (Literal::List(items), AttrType::Floats) => {
            AttrLiteral::Floats(list!(items, Float, Clone::clone))
        }
        (Literal::List(items), AttrType::Bools) => {
            AttrLiteral::Bools(list!(items, Bool, Clone::clone))
        }
        (Literal::List(items), AttrType::Strings) => {
            AttrLiteral::Strings(list!(items, String, text))
        }
        (Literal::List(items), _) => AttrLiteral::DTypes(list!(items, DType, |&each| dtype(each))),
        (Literal::Unread, _) => return None,
    })
}

fn output(output: &Output) -> OutputDef {
    let &Output { present, optional, variadic, layout_of, .. } = output;
    let (name, type_text) = (text(&output.name), text(output.ty.trim()));
    OutputDef { name, present, optional, type_text, variadic, layout_of }
}
