//! An op's inputs struct.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{
    OpEmitter,
    docs::{doc, parameter_doc},
    ident,
};
use crate::model::Input;

struct Field<'a> {
    input: &'a Input,
    name: Ident,
    required: bool,
}

impl OpEmitter<'_> {
    fn fields(&self) -> Vec<Field<'_>> {
        let field = |(index, input)| {
            let (input, required): (&Input, _) = (input, self.op.requires_input(index));
            Field { input, name: ident(&input.rust_name), required }
        };
        self.op.latest().inputs.iter().enumerate().map(field).collect()
    }

    /// The struct with fields of this type. Without inputs it has no type parameter.
    pub(super) fn inputs_type(&self, of: &TokenStream) -> TokenStream {
        let name = self.name("Inputs");
        if self.op.latest().inputs.is_empty() { quote!(#name) } else { quote!(#name<#of>) }
    }

    /// The struct, filled from the validated `call.inputs`.
    pub(super) fn inputs_of_call(&self) -> TokenStream {
        let fields = self.fields().into_iter().enumerate().map(
            |(index, Field { input, name, required })| match (input.variadic, required) {
                (true, _) => quote!(#name: call.inputs.group(#index).to_vec()),
                (false, true) => quote!(#name: call.inputs.group(#index)[0]),
                (false, false) => quote!(#name: call.inputs.group(#index).first().copied()),
            },
        );
        let name = self.name("Inputs");
        quote!(#name { #(#fields),* })
    }

    pub(super) fn inputs_struct(&self) -> TokenStream {
        let (fields, ty) = (self.fields(), self.inputs_type(&quote!(V)));
        let generics = (!fields.is_empty()).then(|| quote!(<V>));
        let (mut declarations, mut parameters, mut values, mut setters, mut groups) =
            (vec![], vec![], vec![], vec![], vec![]);
        for Field { input, name, required } in fields {
            let doc = parameter_doc("input", &input.name, &input.doc);
            let (many, collected) = (
                quote!(impl ::core::iter::IntoIterator<Item = V>),
                quote!(::core::iter::FromIterator::from_iter(#name)),
            );
            let (field, parameter, value) = match (input.variadic, required) {
                (true, _) => (quote!(::std::vec::Vec<V>), many, collected),
                (false, true) => (quote!(V), quote!(V), quote!(#name)),
                (false, false) => {
                    (quote!(::core::option::Option<V>), quote!(V), quote!(Some(#name)))
                }
            };
            declarations.push(quote!(#doc pub #name: #field));
            groups.push(if required && !input.variadic {
                quote!([inputs.#name])
            } else {
                quote!(inputs.#name)
            });
            if required {
                parameters.push(quote!(#name: #parameter));
                values.push(quote!(#name: #value));
                continue;
            }
            let setter = format_ident!("with_{}", name);
            values.push(quote!(#name: ::core::default::Default::default()));
            setters.push(quote! {
                #doc
                #[must_use]
                pub fn #setter(self, #name: #parameter) -> Self {
                    Self { #name: #value, ..self }
                }
            });
        }
        let summary = doc(&format!(
            "The inputs of `{}`: values to infer from, or tensors to run on.",
            self.full_name()
        ));
        quote! {
            #summary
            #[derive(Clone, Debug)]
            #[non_exhaustive]
            #[allow(clippy::all)]
            pub struct #ty {
                #(#declarations,)*
            }

            #[allow(dead_code, clippy::all)]
            impl #generics #ty {
                /// The required inputs, in order.
                #[inline]
                pub fn new(#(#parameters),*) -> Self {
                    Self { #(#values),* }
                }

                #(#setters)*
            }

            impl<V> ::core::convert::From<#ty> for ::opspec::Operands<V> {
                #[inline]
                #[allow(unused_variables)]
                fn from(inputs: #ty) -> Self {
                    Self::new() #(.with(#groups))*
                }
            }
        }
    }
}
