//! An op's struct.

use proc_macro2::TokenStream;
use quote::quote;

use super::{OpEmitter, Options, docs::op_doc, naming::deprecation};

impl OpEmitter<'_> {
    pub(super) fn op_struct(&self, options: Options) -> TokenStream {
        let (name, builder, index) = (self.name(""), self.name("Builder"), self.index);
        let (doc, accessors) = (op_doc(&self.dialect.model, self.op), self.accessors());
        let [values, tensors, generic] =
            [quote!(&::opspec::Value), quote!(&::opspec::Tensor), quote!(V)]
                .map(|of| self.inputs_type(&of));
        let hash = options.derive_hash.then(|| quote!(, Eq, Hash));
        let deprecation = deprecation(&self.op.naming);
        quote! {
            #doc
            #[derive(Clone, Debug, PartialEq #hash)]
            pub struct #name {
                pub(self) op: ::opspec::AnyOp,
            }

            #[allow(dead_code, clippy::all)]
            impl #name {
                /// Starts building the op. `build` exists once the required attributes are given.
                #[inline]
                #deprecation
                pub fn builder() -> #builder {
                    #builder { op: DIALECT.ops[#index].builder(), given: ::core::marker::PhantomData }
                }

                #accessors

                /// Checks the inputs, and returns the constraints that stay undecided.
                #[inline]
                pub fn validate(&self, inputs: #values) -> ::opspec::Result<::std::vec::Vec<::opspec::Assumption>> {
                    self.op.validate(inputs)
                }

                /// Checks the inputs, and works out the types of the outputs.
                #[inline]
                pub fn infer(&self, inputs: #values) -> ::opspec::Result<::opspec::Inference> {
                    self.op.infer(inputs)
                }

                /// Checks the inputs, and computes the outputs.
                #[inline]
                pub fn run(&self, inputs: #tensors) -> ::opspec::Result<::std::vec::Vec<::opspec::Tensor>> {
                    self.op.run(inputs)
                }
            }

            impl ::opspec::Op for #name {
                type Inputs<V> = #generic;

                #[inline]
                fn definition() -> &'static ::opspec::OpDef {
                    DIALECT.ops[#index]
                }

                #[inline]
                fn downcast(op: &::opspec::AnyOp) -> ::core::option::Option<Self> {
                    ::core::ptr::eq(op.def(), DIALECT.ops[#index]).then(|| Self { op: op.clone() })
                }
            }

            impl ::core::ops::Deref for #name {
                type Target = ::opspec::AnyOp;

                #[inline]
                fn deref(&self) -> &::opspec::AnyOp {
                    &self.op
                }
            }

            impl ::core::convert::From<#name> for ::opspec::AnyOp {
                #[inline]
                fn from(typed: #name) -> Self {
                    typed.op
                }
            }
        }
    }
}
