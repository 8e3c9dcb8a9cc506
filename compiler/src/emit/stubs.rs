//! The traits that `infer: rust` and `kernel: rust` leave to the crate, and the calls into them.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{OpEmitter, docs::doc, ident};
use crate::{load::names, model::Infer, rules::Ty};

impl OpEmitter<'_> {
    pub(super) fn stubs(&self) -> TokenStream {
        let infer = self.has_infer_stub().then(|| self.infer_trait());
        let kernel = self.has_kernel_stub().then(|| self.kernel_trait());
        quote!(#infer #kernel)
    }

    pub(super) fn has_infer_stub(&self) -> bool {
        self.op.versions.iter().any(|version| version.infer == Infer::Rust)
    }

    pub(super) fn has_kernel_stub(&self) -> bool {
        self.op.versions.iter().any(|version| version.has_rust_kernel())
    }

    /// What rustc says when the trait is not implemented.
    fn unfilled(&self, key: &str, stub: &Ident) -> TokenStream {
        let name = self.full_name().replace('{', "{{").replace('}', "}}");
        let message =
            format!("the spec of `{name}` says `{key}: rust`, but `{stub}` is not implemented");
        let label = format!("add `impl {stub} for {} {{{{ ... }}}}`", self.name(""));
        quote!(#[diagnostic::on_unimplemented(message = #message, label = #label)])
    }

    fn infer_trait(&self) -> TokenStream {
        let (stub, inputs) = (self.name("Infer"), self.inputs_type(&quote!(&::opspec::Value)));
        let summary = doc(&format!(
            "The shape logic of `{}`, which its struct implements.",
            self.full_name()
        ));
        let unfilled = self.unfilled("infer", &stub);
        quote! {
            #summary
            #unfilled
            pub(crate) trait #stub {
                /// What is known of each output. The inputs have passed the spec's checks.
                fn infer_outputs(&self, inputs: #inputs) -> ::opspec::Result<::std::vec::Vec<::opspec::Value>>;
            }
        }
    }

    fn kernel_trait(&self) -> TokenStream {
        let (stub, lets) = (self.name("Kernel"), self.name("Lets"));
        let inputs = self.inputs_type(&quote!(&::opspec::Tensor));
        let summary =
            doc(&format!("The kernel of `{}`, which its struct implements.", self.full_name()));
        let lets_summary =
            doc(&format!("The `let`s and named dims of `{}`, for its kernel.", self.full_name()));
        let key = if self.op.versions.iter().any(|v| v.tuned) { "tuned" } else { "kernel" };
        let unfilled = self.unfilled(key, &stub);
        quote! {
            #lets_summary
            pub(crate) type #lets = __host::host::#lets;

            #summary
            #unfilled
            pub(crate) trait #stub {
                /// The outputs, which must have the inferred types. The inputs have passed the
                /// spec's checks.
                fn compute(
                    &self,
                    inputs: #inputs,
                    lets: #lets,
                    outputs: &::opspec::Outputs,
                ) -> ::opspec::Result<::std::vec::Vec<::opspec::Tensor>>;
            }
        }
    }

    /// Each export's name, field and type. Of names that differ only in case, the later are numbered,
    /// and a dim whose name is no ASCII identifier is `dim` and its number.
    pub(super) fn exports(&self) -> Vec<(&str, Ident, TokenStream)> {
        let mut taken = HashSet::new();
        let named = self.checked.exports.iter().enumerate().map(|(index, (name, ty))| {
            let mut field = if names::is_identifier(name) {
                names::field(name)
            } else {
                format!("dim_{index}")
            };
            while !taken.insert(field.clone()) {
                field = format!("{}_{index}", field.trim_start_matches("r#"));
            }
            (name.as_str(), ident(&field), rust_type(ty))
        });
        named.collect()
    }

    /// The body of a function of `call`, an `InferCall`.
    pub(super) fn infer_call(&self) -> TokenStream {
        let (op, stub, inputs) = (self.name(""), self.name("Infer"), self.inputs_of_call());
        quote!(<#op as #stub>::infer_outputs(&#op { op: call.op.clone() }, #inputs))
    }

    /// The body of a function of `call`, a `KernelCall`.
    pub(super) fn kernel_call(&self) -> TokenStream {
        let (op, stub, inputs) = (self.name(""), self.name("Kernel"), self.inputs_of_call());
        quote! {
            let lets = <#op as ::opspec::hosting::Resolve>::lets(&call.exports)?;
            <#op as #stub>::compute(&#op { op: call.op.clone() }, #inputs, lets, call.outputs)
        }
    }
}

fn rust_type(ty: &Ty) -> TokenStream {
    match ty {
        Ty::Float => quote!(f64),
        Ty::Bool => quote!(bool),
        Ty::String | Ty::Enum(_) => quote!(::std::string::String),
        Ty::DType => quote!(::opspec::DType),
        Ty::List(item) | Ty::Optional(item) => {
            let item = rust_type(item);
            if let Ty::List(_) = ty {
                quote!(::std::vec::Vec<#item>)
            } else {
                quote!(::core::option::Option<#item>)
            }
        }
        Ty::Pair(first, second) => {
            let (first, second) = (rust_type(first), rust_type(second));
            quote!((#first, #second))
        }
        _ => quote!(i64),
    }
}
