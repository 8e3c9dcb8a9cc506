//! What `aliases` and `deprecated` become.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{OpEmitter, ident, option};
use crate::{
    load::names,
    model::{Attr, Naming},
};

/// The `naming` of a row in a table.
pub(super) fn table(naming: &Naming) -> TokenStream {
    if *naming == Naming::default() {
        return quote!(&rt::Naming::PLAIN);
    }
    let aliases = naming.aliases.iter().map(|alias| alias.as_str());
    let deprecated = option(naming.deprecated.as_ref());
    quote!(&rt::Naming { aliases: &[#(#aliases),*], deprecated: #deprecated })
}

pub(super) fn deprecation(naming: &Naming) -> Option<TokenStream> {
    naming.deprecated.as_deref().map(|note| match note {
        "" => quote!(#[deprecated]),
        _ => quote!(#[deprecated(note = #note)]),
    })
}

/// Each attribute with its index and the name of its method, and again for each of its aliases.
pub(super) fn methods(attrs: &[Attr]) -> impl Iterator<Item = (usize, &Attr, Ident)> {
    attrs.iter().enumerate().flat_map(|(index, attr)| {
        names::getters(attr).into_iter().map(move |(name, _)| (index, attr, ident(&name)))
    })
}

impl OpEmitter<'_> {
    /// The op's types again, under the names that its aliases and its attributes' would give them.
    pub(super) fn aliases(&self) -> TokenStream {
        let renamed = names::aliased_types(self.op).into_iter().map(|alias| {
            let (of, name) = (ident(&alias.of), ident(&alias.name));
            match alias.suffix {
                "Kernel" | "Lets" if !self.has_kernel_stub() => quote!(),
                "Infer" if !self.has_infer_stub() => quote!(),
                "Kernel" | "Lets" | "Infer" => {
                    quote!(#[allow(unused_imports)] pub(crate) use self::#of as #name;)
                }
                _ => quote!(#[allow(unused_imports)] pub use self::#of as #name;),
            }
        });
        renamed.collect()
    }
}
