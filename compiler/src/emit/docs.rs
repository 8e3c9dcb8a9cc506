//! The rustdoc of generated items. Text from a spec stays text: no HTML, intra-doc link, lint or
//! doctest comes of it.

use proc_macro2::TokenStream;
use quote::quote;

use crate::{
    model::{Dialect, Op},
    reference,
};

/// A doc attribute from Markdown, any part of which may come from a spec.
pub(super) fn doc(markdown: &str) -> TokenStream {
    attribute(&reference::rustdoc(markdown))
}

/// The doc of a parameter, or else a line that names it.
pub(super) fn parameter_doc(kind: &str, name: &str, markdown: &str) -> TokenStream {
    match reference::rustdoc(markdown).as_str() {
        "" => doc(&format!("The {kind} `{name}`.")),
        text => attribute(text),
    }
}

/// The doc of an op's struct, which is its reference page.
pub(super) fn op_doc(dialect: &Dialect, op: &Op) -> TokenStream {
    attribute(&reference::op_rustdoc(dialect, op))
}

fn attribute(text: &str) -> TokenStream {
    quote!(#[doc = #text])
}
