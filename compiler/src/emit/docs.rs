//! The rustdoc of generated items.

use proc_macro2::TokenStream;
use quote::quote;

/// A doc attribute in which text from a spec stays text: no HTML, link or doctest comes of it.
pub(super) fn doc(text: &str) -> TokenStream {
    let mut line = String::new();
    for character in text.split_whitespace().collect::<Vec<_>>().join(" ").chars() {
        if "\\<[]".contains(character) || (line.is_empty() && "`~".contains(character)) {
            line.push('\\');
        }
        line.push(character);
    }
    quote!(#[doc = #line])
}

/// The doc of a parameter, or else a line that names it.
pub(super) fn parameter_doc(kind: &str, name: &str, text: &str) -> TokenStream {
    if text.trim().is_empty() { doc(&format!("The {kind} `{name}`.")) } else { doc(text) }
}
