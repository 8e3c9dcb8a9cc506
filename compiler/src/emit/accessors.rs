//! The getters and setters of attributes, and the enums among their types.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::{
    OpEmitter,
    docs::{doc, parameter_doc},
    ident,
    naming::{deprecation, methods},
};
use crate::model::{Attr, AttrType};

/// How an attribute's value is written in Rust.
pub(super) struct AttrTypes {
    /// What a getter returns.
    borrowed: TokenStream,
    /// What a setter takes, as `value`.
    pub parameter: TokenStream,
    /// `value` as an `Attr`.
    pub conversion: TokenStream,
}

impl AttrTypes {
    pub fn of(attr: &Attr) -> Self {
        let plain = |ty: TokenStream| (ty.clone(), ty, quote!(value));
        let converted = |borrowed, owned: TokenStream| {
            (
                borrowed,
                quote!(impl ::core::convert::Into<#owned>),
                quote!(::core::convert::Into::<#owned>::into(value)),
            )
        };
        let list = |item: TokenStream| converted(quote!(&[#item]), quote!(::std::vec::Vec<#item>));
        let (borrowed, parameter, value) = match attr.ty {
            AttrType::Int => plain(quote!(i64)),
            AttrType::Float => plain(quote!(f64)),
            AttrType::Bool => plain(quote!(bool)),
            AttrType::DType => plain(quote!(::opspec::DType)),
            AttrType::String => converted(quote!(&str), quote!(::std::string::String)),
            AttrType::Tensor => converted(quote!(&::opspec::Value), quote!(::opspec::Value)),
            AttrType::Graph => (
                quote!(&dyn ::opspec::Subgraph),
                quote!(::std::sync::Arc<dyn ::opspec::Subgraph>),
                quote!(value),
            ),
            AttrType::Ints => list(quote!(i64)),
            AttrType::Floats => list(quote!(f64)),
            AttrType::Bools => list(quote!(bool)),
            AttrType::Strings => list(quote!(::std::string::String)),
            AttrType::DTypes => list(quote!(::opspec::DType)),
            AttrType::Enum => {
                let name = attr.enum_name.as_deref().map(ident);
                (quote!(#name), quote!(#name), quote!(value.as_str()))
            }
        };
        Self { borrowed, parameter, conversion: quote!(::opspec::Attr::from(#value)) }
    }
}

impl OpEmitter<'_> {
    pub(super) fn accessors(&self) -> TokenStream {
        let accessors = methods(&self.op.latest().attrs).map(|(index, attr, getter)| {
            let AttrTypes { borrowed, parameter, conversion } = AttrTypes::of(attr);
            let (name, deprecation) = (attr.name.as_str(), deprecation(&attr.naming));
            let setter = format_ident!("set_{}", getter);
            let (result, read) = match self.op.may_lack_attr(index) {
                true => (quote!(::core::option::Option<#borrowed>), quote!(optional_attr)),
                false => (borrowed, quote!(required_attr)),
            };
            let getter_doc = parameter_doc("attribute", name, &attr.doc);
            let setter_doc = doc(&format!(
                "Sets `{name}`. It is an error if this version does not allow the value."
            ));
            quote! {
                #getter_doc
                #deprecation
                #[inline]
                pub fn #getter(&self) -> #result {
                    self.op.#read(#index)
                }

                #setter_doc
                #deprecation
                #[inline]
                pub fn #setter(&mut self, value: #parameter) -> ::opspec::Result<()> {
                    self.op.set_attribute(#name, Some(#conversion))
                }
            }
        });
        accessors.collect()
    }

    pub(super) fn enums(&self) -> TokenStream {
        let attrs = self.op.latest().attrs.iter();
        let enums = attrs.filter_map(|attr| Some((attr, ident(attr.enum_name.as_deref()?)))).map(
            |(attr, name)| {
                let summary =
                    doc(&format!("The values of `{}` in `{}`.", attr.name, self.full_name()));
                let variants: Vec<_> =
                    attr.values.iter().map(|value| ident(&value.rust_name)).collect();
                let texts: Vec<_> = attr.values.iter().map(|value| value.name.as_str()).collect();
                let docs = texts.iter().map(|text| doc(&format!("Written `{text}`.")));
                quote! {
                    #summary
                    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
                    #[non_exhaustive]
                    #[allow(dead_code, clippy::all)]
                    pub enum #name {
                        #(#docs #variants,)*
                    }

                    impl #name {
                        /// The value as specs and models write it.
                        #[inline]
                        pub const fn as_str(self) -> &'static str {
                            match self { #(Self::#variants => #texts,)* }
                        }
                    }

                    impl ::opspec::__private::FromAttr<'_> for #name {
                        #[inline]
                        fn from_attr(attr: &::opspec::Attr) -> ::core::option::Option<Self> {
                            match <&str as ::opspec::__private::FromAttr>::from_attr(attr)? {
                                #(#texts => Some(Self::#variants),)*
                                _ => None,
                            }
                        }
                    }
                }
            },
        );
        enums.collect()
    }
}
