//! An op's builder. It has a type parameter for each required attribute, which says whether that
//! has been given.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::{
    OpEmitter,
    accessors::AttrTypes,
    docs::{doc, parameter_doc},
    naming::{deprecation, methods},
};

impl OpEmitter<'_> {
    pub(super) fn builder(&self) -> TokenStream {
        let (op, builder, attrs) = (self.name(""), self.name("Builder"), &self.op.latest().attrs);
        let required: Vec<_> =
            (0..attrs.len()).filter(|&index| self.op.requires_attr(index)).collect();
        let states: Vec<_> = required.iter().map(|index| format_ident!("Attr{index}")).collect();
        let given = quote!(::opspec::Given);
        let all_given = states.iter().map(|_| &given);

        let setters = methods(attrs).map(|(index, attr, setter)| {
            let AttrTypes { parameter, conversion, .. } = AttrTypes::of(attr);
            let (name, deprecation) = (attr.name.as_str(), deprecation(&attr.naming));
            let doc = parameter_doc("attribute", name, &attr.doc);
            let next = required.iter().zip(&states).map(|(&at, state)| if at == index { given.clone() } else { quote!(#state) });
            quote! {
                #doc
                #deprecation
                #[inline]
                pub fn #setter(self, value: #parameter) -> #builder<#(#next),*> {
                    #builder { op: self.op.attribute(#name, #conversion), given: ::core::marker::PhantomData }
                }
            }
        });
        let outputs = self.op.versions.iter().flat_map(|version| &version.outputs);
        let with_outputs =
            outputs.into_iter().any(|output| output.optional || output.variadic).then(|| {
                quote! {
                    /// Asks for this many outputs.
                    #[inline]
                    pub fn with_outputs(self, count: usize) -> Self {
                        Self { op: self.op.with_outputs(count), given: self.given }
                    }
                }
            });
        let names: Vec<_> =
            required.iter().map(|&index| format!("`{}`", attrs[index].name)).collect();
        let needs = if names.is_empty() {
            String::new()
        } else {
            format!(" It needs {}.", names.join(", "))
        };
        let summary = doc(&format!("Builds a `{}` op.{needs}", self.full_name()));
        quote! {
            #summary
            #[derive(Clone, Debug)]
            #[must_use]
            pub struct #builder<#(#states = ::opspec::Missing),*> {
                op: ::opspec::OpBuilder,
                given: ::core::marker::PhantomData<(#(#states,)*)>,
            }

            #[allow(dead_code, clippy::all)]
            impl<#(#states),*> #builder<#(#states),*> {
                #(#setters)*

                /// Picks the definition in force at this version of the dialect, and not the latest.
                #[inline]
                pub fn version(self, version: u32) -> Self {
                    Self { op: self.op.version(version), given: self.given }
                }

                #with_outputs
            }

            #[allow(dead_code)]
            impl #builder<#(#all_given),*> {
                /// The op, if the version exists and allows these attributes.
                #[inline]
                pub fn build(self) -> ::opspec::Result<#op> {
                    self.op.build().map(|op| #op { op })
                }
            }
        }
    }
}
