//! The Rust that a dialect becomes.
//!
//! Public items name everything by absolute path, since a spec may call its op `Option`. The
//! tables and rules live inside the initializer of one static, where `rt` is the macro support.

mod accessors;
mod bodies;
mod builder;
mod docs;
mod examples;
mod inputs;
mod map;
mod op;
mod rules;
mod signature;
mod stand_ins;
mod stubs;
mod tables;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use crate::{
    model::Op,
    rules::{CheckedDialect, CheckedOp},
};
use docs::doc;
pub use stand_ins::stand_ins;

/// The items of one dialect, to be placed in any module.
pub fn dialect(dialect: &CheckedDialect) -> TokenStream {
    let mut items = TokenStream::new();
    for (index, (op, checked)) in dialect.model.ops.iter().zip(&dialect.ops).enumerate() {
        let emitter = OpEmitter { dialect, op, checked, index };
        items.extend([
            emitter.op_struct(),
            emitter.enums(),
            emitter.builder(),
            emitter.inputs_struct(),
            emitter.stubs(),
        ]);
    }
    let (definition, tests) = (tables::definition(dialect), examples::tests(&dialect.model));
    let registry = registry(
        &format!("The ops of the `{}` dialect, by name.", dialect.model.name),
        &[quote!(DIALECT)],
    );
    quote! {
        #items
        #registry
        #definition
        #tests
    }
}

/// A module for each dialect, and a registry of them all.
pub fn dialects(dialects: &[CheckedDialect]) -> TokenStream {
    let names: Vec<_> =
        dialects.iter().map(|each| ident(&format!("r#{}", each.model.name))).collect();
    let docs = dialects.iter().map(|each| doc(&each.model.summary));
    let items = dialects.iter().map(dialect);
    let definitions: Vec<_> = names.iter().map(|name| quote!(#name::DIALECT)).collect();
    let registry = registry("The ops of all dialects, by name.", &definitions);
    quote!(#(#docs pub mod #names { #items })* #registry)
}

fn registry(doc: &str, definitions: &[TokenStream]) -> TokenStream {
    quote! {
        #[doc = #doc]
        #[allow(dead_code)]
        pub fn registry() -> ::opspec::Registry {
            ::opspec::Registry::of(&[#(&#definitions),*])
        }
    }
}

struct OpEmitter<'a> {
    dialect: &'a CheckedDialect,
    op: &'a Op,
    checked: &'a CheckedOp,
    /// The op's place in its dialect.
    index: usize,
}

impl OpEmitter<'_> {
    /// The name of the op's struct, or with a suffix, of an item that goes with it.
    fn name(&self, suffix: &str) -> Ident {
        format_ident!("{}{suffix}", self.op.rust_name)
    }

    fn full_name(&self) -> String {
        format!("{}.{}", self.dialect.model.name, self.op.name)
    }
}

/// An identifier that may be raw.
fn ident(name: &str) -> Ident {
    match name.strip_prefix("r#") {
        Some(keyword) => Ident::new_raw(keyword, Span::call_site()),
        None => Ident::new(name, Span::call_site()),
    }
}

fn option<T: quote::ToTokens>(value: Option<T>) -> TokenStream {
    value.map_or_else(|| quote!(None), |value| quote!(Some(#value)))
}
