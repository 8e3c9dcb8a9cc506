//! The rows of a signature's static tables.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{naming, option};
use crate::{
    model::{Attr, AttrType, DType, Input, Literal, Output, TypeVar, Version},
    rules::{DimPattern, Element, Pattern},
};

pub(super) fn type_variable(variable: &TypeVar) -> TokenStream {
    let name = variable.name.as_str();
    let domain = variable.bits();
    quote!(rt::TypeVariable { name: #name, domain: #domain })
}

pub(super) fn input(input: &Input, pattern: &Pattern, moved: bool) -> TokenStream {
    let Input { present, optional, variadic, mixed, constant, shape_only, .. } = input;
    let name = input.name.as_str();
    let (type_text, kinds) = (input.type_text(), input.kinds().bits());
    let element = match pattern.element {
        Element::Fixed(fixed) => {
            let fixed = dtype(fixed);
            quote!(Fixed(#fixed))
        }
        Element::Variable(index) => quote!(Variable(#index)),
    };
    let shapes = pattern.shapes.iter().map(|dims| {
        let dims = dims.iter().map(dim_pattern);
        quote!(&[#(rt::DimPattern::#dims),*])
    });
    let or_attr = option(input.or_attr);
    let default = option(input.default.as_ref().map(|(value, ty)| typed_literal(value, *ty)));
    let values = input.values.iter().map(|value| value.as_str());
    quote!(rt::InputDef {
        name: #name, present: #present, optional: #optional, type_text: #type_text, variadic: #variadic,
        constant: #constant, kinds: #kinds, element: rt::ElementType::#element, shapes: &[#(#shapes),*], mixed: #mixed,
        shape_only: #shape_only, moved: #moved, or_attr: #or_attr, default: #default, values: &[#(#values),*],
    })
}

fn dim_pattern(dim: &DimPattern) -> TokenStream {
    match *dim {
        DimPattern::Any => quote!(Any),
        DimPattern::Size(size) => quote!(Size(#size)),
        DimPattern::Name(index) => quote!(Name(#index)),
        DimPattern::Rest(index) => {
            let index = option(index);
            quote!(Rest(#index))
        }
    }
}

pub(super) fn attr(attr: &Attr, version: &Version) -> TokenStream {
    let Attr { present, optional, .. } = attr;
    let name = attr.name.as_str();
    let (kind, values) = (kind(attr.ty), attr.allowed_values());
    let default = option(attr.default.as_ref().map(|value| typed_literal(value, attr.ty)));
    let binds = option(version.bound_by(attr));
    let naming = naming::table(&attr.naming);
    quote!(rt::AttrDef {
        name: #name, present: #present, optional: #optional, kind: rt::AttrKind::#kind,
        values: &[#(#values),*], default: #default, binds: #binds, naming: #naming,
    })
}

fn kind(ty: AttrType) -> Ident {
    format_ident!("{}", format!("{:?}", if ty == AttrType::Enum { AttrType::String } else { ty }))
}

fn typed_literal(value: &Literal, ty: AttrType) -> TokenStream {
    let (kind, value) = (kind(ty), literal(value));
    quote!(rt::AttrLiteral::#kind(#value))
}

fn literal(value: &Literal) -> TokenStream {
    match value {
        Literal::Int(int) => quote!(#int),
        Literal::Float(float) if float.is_finite() => quote!(#float),
        Literal::Float(float) => {
            let bits = float.to_bits();
            quote!(f64::from_bits(#bits))
        }
        Literal::Bool(flag) => quote!(#flag),
        Literal::String(text) => quote!(#text),
        Literal::DType(value) => dtype(*value),
        Literal::Unread => quote!(),
        Literal::List(items) => {
            let items = items.iter().map(literal);
            quote!(&[#(#items),*])
        }
    }
}

pub(super) fn output(output: &Output) -> TokenStream {
    let Output { present, optional, variadic, .. } = output;
    let (name, type_text, layout_of) =
        (output.name.as_str(), output.ty.trim(), option(output.layout_of));
    quote!(rt::OutputDef {
        name: #name, present: #present, optional: #optional, type_text: #type_text, variadic: #variadic,
        layout_of: #layout_of,
    })
}

fn dtype(dtype: DType) -> TokenStream {
    let variant = format_ident!("{}", dtype.variant());
    quote!(::opspec::DType::#variant)
}
