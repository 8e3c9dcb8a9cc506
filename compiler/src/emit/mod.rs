//! The Rust that a dialect becomes.
//!
//! Public items name everything by absolute path, since a spec may call its op `Option`. The
//! tables and rules live inside the initializer of one static, where `rt` is the macro support.

mod accessors;
mod bodies;
mod builder;
mod docs;
mod examples;
mod formula;
mod host;
mod inputs;
mod map;
mod naming;
mod op;
mod portable;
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
pub use portable::RUNTIME_ALIAS;
pub use stand_ins::stand_ins;

/// What the call of the macro asks for, after the path.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Whether each op's struct is `Eq` and `Hash`. A crate may have implemented those itself.
    pub derive_hash: bool,
    /// Whether the enum of the ops is `#[non_exhaustive]`.
    pub non_exhaustive: bool,
    /// Whether only the kernels that inference needs are kept.
    pub without_kernels: bool,
}

/// The Rust of a folder of specs.
pub struct Code {
    /// The name of its first dialect.
    name: String,
    items: TokenStream,
    /// A module of tests, which stands beside the items.
    tests: TokenStream,
}

impl Code {
    /// As one would write it by hand, in a crate that depends on `opspec`.
    pub fn plain(self) -> String {
        self.into_tokens().to_string()
    }

    /// As the macro gives it, for any scope of any crate.
    pub fn for_macro(self) -> String {
        let mut code = portable::enclosed(&self.name, self.items);
        code.extend(self.tests);
        portable::print(code)
    }

    fn into_tokens(mut self) -> TokenStream {
        self.items.extend(self.tests);
        self.items
    }
}

/// The items of one dialect, to be placed in any module.
pub fn dialect(dialect: &CheckedDialect, options: Options) -> Code {
    let mut items = TokenStream::new();
    let ops = dialect.model.ops.iter().zip(&dialect.ops).enumerate();
    let ops: Vec<_> =
        ops.map(|(index, (op, checked))| OpEmitter { dialect, op, checked, index }).collect();
    for emitter in &ops {
        items.extend([
            emitter.op_struct(options),
            emitter.enums(),
            emitter.builder(),
            emitter.inputs_struct(),
            emitter.stubs(),
            emitter.aliases(),
        ]);
    }
    let (definition, tests) = (tables::definition(dialect), examples::tests(&dialect.model));
    let registry = registry(
        &format!("The ops of the `{}` dialect, by name.", dialect.model.name),
        &[quote!(DIALECT)],
    );
    items.extend([registry, host::module(dialect, &ops, options), definition]);
    // This keeps what the stubs call from being dead code in a crate that uses no op yet.
    items.extend(quote!(
        const _: &::opspec::DialectDef = &DIALECT;
    ));
    Code { name: dialect.model.name.to_string(), items, tests }
}

/// A module for each dialect, and a registry of them all.
pub fn dialects(dialects: &[CheckedDialect], options: Options) -> Code {
    let names: Vec<_> =
        dialects.iter().map(|each| ident(&format!("r#{}", each.model.name))).collect();
    let docs = dialects.iter().map(|each| doc(&each.model.summary));
    let items = dialects.iter().map(|each| dialect(each, options).into_tokens());
    let definitions: Vec<_> = names.iter().map(|name| quote!(#name::DIALECT)).collect();
    let registry = registry("The ops of all dialects, by name.", &definitions);
    Code {
        name: dialects.first().map(|first| first.model.name.to_string()).unwrap_or_default(),
        items: quote!(#(#docs pub mod #names { #items })* #registry),
        tests: TokenStream::new(),
    }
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
