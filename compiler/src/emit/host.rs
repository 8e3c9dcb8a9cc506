//! The module `host`, for a runtime that has its own graph, tensors and kernels.
//!
//! Its names are apart from those of the ops, and it arrives through a glob, so that it yields to
//! any `host` of the crate's own. The logic is in the runtime; all that is here is generic or
//! inline, and so costs little until it is used.

use proc_macro2::TokenStream;
use quote::quote;

use super::{OpEmitter, Options, docs::doc, examples, ident};
use crate::{load::names, model::Expect, typed::CheckedDialect};

pub(super) fn module(dialect: &CheckedDialect, ops: &[OpEmitter], options: Options) -> TokenStream {
    let name = &dialect.model.name;
    let summary = doc(&format!("The `{name}` ops for a runtime with its own graph and kernels."));
    let (enumeration, backend) = (enumeration(name, ops, options), backend(name, ops));
    let lets = ops.iter().map(OpEmitter::lets);
    quote! {
        #[allow(unused_imports)]
        pub use self::__host::*;

        #[allow(unused, non_snake_case, clippy::all)]
        mod __host {
            #summary
            pub mod host {
                pub use ::opspec::hosting::*;
                use ::opspec::{__private as rt, AnyOp, Operands, Outputs, Result};
                use super::super as ops;

                #enumeration
                #backend
                #(#lets)*
            }
        }
    }
}

fn enumeration(dialect: &str, ops: &[OpEmitter], options: Options) -> TokenStream {
    let names: Vec<_> = ops.iter().map(|op| op.name("")).collect();
    let docs = ops.iter().map(|op| doc(&format!("`{}`", op.full_name())));
    let summary = doc(&format!("Any op of `{dialect}`. It dereferences to `AnyOp`."));
    let (indices, wanted) = (0..ops.len(), format!("an op of {dialect}"));
    let non_exhaustive = options.non_exhaustive.then(|| quote!(#[non_exhaustive]));
    quote! {
        #summary
        #[derive(Clone)]
        #non_exhaustive
        pub enum Op {
            #(#docs #names(ops::#names),)*
        }

        impl ::core::ops::Deref for Op {
            type Target = AnyOp;

            #[inline]
            fn deref(&self) -> &AnyOp {
                match *self { #(Op::#names(ref typed) => &typed.op,)* }
            }
        }

        impl TryFrom<AnyOp> for Op {
            type Error = ::opspec::Error;

            #[inline]
            fn try_from(op: AnyOp) -> Result<Op> {
                Ok(match rt::position(&ops::DIALECT, &op) {
                    #(Some(#indices) => Op::#names(ops::#names { op }),)*
                    _ => return Err(rt::foreign_op(&op, #wanted)),
                })
            }
        }

        rt::impl_op_enum!(Op: #(#names = ops::#names,)*);
        rt::impl_serde!(ops::DIALECT; Op = Op::try_from, #(ops::#names = rt::narrow,)*);
    }
}

fn backend(dialect: &str, ops: &[OpEmitter]) -> TokenStream {
    let summary = doc(&format!(
        "A host's kernels for `{dialect}`. Each gets inputs that have passed the spec's checks, and \
         gives outputs of the inferred types, or `Error::unsupported` for a case that it leaves out."
    ));
    let (methods, arms): (Vec<_>, Vec<_>) = ops.iter().map(OpEmitter::host_kernel).unzip();
    let examples = ops.iter().map(|emitter| {
        let valid = emitter.op.examples.iter().filter(|e| matches!(e.expect, Expect::Outputs(_)));
        let cases = valid.map(|example| examples::case(example).to_string());
        quote!(&[#(#cases),*])
    });
    quote! {
        #summary
        pub trait Backend: Device {
            #(#methods)*
        }

        fn dispatch<B: Backend>(backend: &mut B, op: &Op, call: &rt::HostCall<'_, '_, B::Tensor>) -> Result<Vec<B::Tensor>> {
            match *op { #(#arms,)* }
        }

        impl Op {
            /// Checks the inputs, and runs the backend's kernel or, failing that, opspec's.
            pub fn run_on<'a, B: Backend<Tensor: 'a>>(
                &self,
                backend: &mut B,
                inputs: impl Into<Operands<&'a B::Tensor>>,
            ) -> Result<Vec<B::Tensor>> {
                rt::run_on(backend, self, &inputs.into(), dispatch)
            }
        }

        /// Holds each of the backend's kernels against the specs' examples and their variations.
        pub fn conformance<B: Backend>(backend: &mut B) -> Conformance {
            const EXAMPLES: &[&[&str]] = &[#(#examples),*];
            rt::conformance(backend, &ops::DIALECT, EXAMPLES, dispatch)
        }
    }
}

impl OpEmitter<'_> {
    /// The op's method of `Backend`, and the arm that calls it.
    fn host_kernel(&self) -> (TokenStream, TokenStream) {
        let (name, lets, method) =
            (self.name(""), self.name("Lets"), ident(&names::field(&self.op.name)));
        let (inputs, given) = (self.inputs_type(&quote!(&Self::Tensor)), self.inputs_of_call());
        let summary = doc(&format!("The kernel of `{}`.", self.full_name()));
        let declaration = quote! {
            #summary
            fn #method(&mut self, op: &ops::#name, inputs: ops::#inputs, lets: #lets, outputs: &Outputs) -> Result<Vec<Self::Tensor>> {
                Err(rt::no_kernel())
            }
        };
        let arm = quote! {
            Op::#name(ref op) => Backend::#method(backend, op, ops::#given, call.lets(op)?, call.outputs)
        };
        (declaration, arm)
    }

    /// The struct of the op's named values, and how it is filled in.
    fn lets(&self) -> TokenStream {
        let (name, lets, exports) = (self.name(""), self.name("Lets"), self.exports());
        let summary = doc(&format!("The `let`s and named dims of `{}`.", self.full_name()));
        let fields = exports.iter().map(|(name, field, ty)| {
            let doc = doc(&format!("`{name}`"));
            quote!(#doc pub #field: #ty)
        });
        let values = (exports.iter().enumerate())
            .map(|(index, (name, field, _))| quote!(#field: exports.get(#index, #name)?));
        quote! {
            #summary
            #[derive(Clone, Debug)]
            #[non_exhaustive]
            pub struct #lets {
                #(#fields,)*
            }

            impl Resolve for ops::#name {
                type Lets = #lets;

                #[inline]
                fn lets(exports: &rt::Exports<'_, '_>) -> Result<#lets> {
                    Ok(#lets { #(#values),* })
                }
            }
        }
    }
}
