//! Makes generated code independent of the crate and the scope that call the macro.
//!
//! The items go in a private module, which no name of the caller reaches into, and are exported
//! from there. The runtime goes by an alias, since the caller may have renamed it. And no lint of
//! rustc is allowed, since the caller may forbid it; rustc spares the output of macros anyway.

use std::fmt::Write;

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};
use quote::{format_ident, quote};

/// What the code calls the runtime. The macro defines it in each module at the top of the code.
pub const RUNTIME_ALIAS: &str = "__opspec";

/// `items` in a module of their own, and their public names beside it.
pub(super) fn enclosed(dialect: &str, items: TokenStream) -> TokenStream {
    let module = format_ident!("__{dialect}_ops");
    let (public, in_crate) = declared(&items);
    // A name that is spelled out wins over the caller's globs. One that is not yields to its items.
    quote! {
        mod #module { #items }
        pub use #module::{#(#public,)* *};
        pub(crate) use #module::{#(#in_crate),*};
    }
}

/// The names of the items that are `pub`, and of those that are `pub(crate)`.
fn declared(items: &TokenStream) -> (Vec<Ident>, Vec<Ident>) {
    use TokenTree::{Group, Ident};
    let tokens: Vec<_> = items.clone().into_iter().collect();
    let (mut public, mut in_crate) = (Vec::new(), Vec::new());
    for (at, _) in tokens.iter().enumerate().filter(|(_, token)| is_word(token, "pub")) {
        match &tokens[at + 1..] {
            [Ident(kind), Ident(name), ..] if kind != "use" => public.push(name.clone()),
            [Group(_), Ident(kind), Ident(name), ..] if kind != "use" => {
                in_crate.push(name.clone())
            }
            _ => {}
        }
    }
    (public, in_crate)
}

/// The text that the macro returns.
pub(super) fn print(code: TokenStream) -> String {
    let mut text = String::new();
    write_tokens(code, true, &mut text);
    text
}

fn write_tokens(code: TokenStream, is_top: bool, text: &mut String) {
    use TokenTree::{Group, Ident, Punct};
    let mut tokens = code.into_iter().collect::<Vec<_>>().into_iter();
    while let Some(token) = tokens.next() {
        let skipped = match (token, tokens.as_slice()) {
            (Punct(first), [Punct(second), name, ..])
                if (first.as_char(), first.spacing(), second.as_char())
                    == (':', Spacing::Joint, ':')
                    && is_word(name, "opspec") =>
            {
                text.push_str(RUNTIME_ALIAS);
                2
            }
            (Punct(hash), [Group(attribute), ..])
                if hash.as_char() == '#'
                    && let Some(lints) = kept_lints(attribute) =>
            {
                if !lints.is_empty() {
                    _ = write!(text, "#[allow({})]", lints.join(", "));
                }
                1
            }
            (Ident(word), [Ident(name), Group(items), ..]) if word == "mod" => {
                _ = write!(text, "mod {name} {{ ");
                if !is_top {
                    _ = write!(text, "use super::{RUNTIME_ALIAS}; ");
                }
                write_tokens(items.stream(), false, text);
                text.push('}');
                2
            }
            // What is private stays within reach of the module that calls the macro.
            (Ident(word), [Group(scope), ..]) if word == "pub" && is_self(scope) => {
                text.push_str("pub(super)");
                1
            }
            (Group(group), _) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Brace => ("{", "}"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::None => ("", ""),
                };
                let inner = group.stream();
                drop(group);
                text.push_str(open);
                write_tokens(inner, false, text);
                text.push_str(close);
                0
            }
            (Punct(punct), _) if punct.spacing() == Spacing::Joint => {
                text.push(punct.as_char());
                continue;
            }
            (other, _) => {
                _ = write!(text, "{other}");
                0
            }
        };
        text.push(' ');
        tokens.by_ref().take(skipped).for_each(drop);
    }
}

/// Of `[allow(..)]`, the lints that do look into the output of macros.
fn kept_lints(attribute: &Group) -> Option<Vec<String>> {
    let mut tokens = attribute.stream().into_iter();
    tokens.next().filter(|name| is_word(name, "allow"))?;
    let TokenTree::Group(lints) = tokens.next()? else { return None };
    let lints = lints.stream().to_string().replace(' ', "");
    let is_kept = |lint: &&str| lint.starts_with("clippy::") || *lint == "unnameable_test_items";
    Some(lints.split(',').filter(is_kept).map(String::from).collect())
}

fn is_self(scope: &Group) -> bool {
    scope.stream().into_iter().next().is_some_and(|word| is_word(&word, "self"))
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_and_lints_change_and_text_does_not() {
        let code = quote! {
            #[allow(dead_code, clippy::all)]
            #[allow(unused)]
            fn f(opspec: ::opspec::Value) { S { a: opspec, b: ":: opspec #[allow(unused)]" } }
        };
        let expected = quote! {
            #[allow(clippy::all)]
            fn f(opspec: __opspec::Value) { S { a: opspec, b: ":: opspec #[allow(unused)]" } }
        };
        let printed: TokenStream = print(code).parse().unwrap();
        assert_eq!(printed.to_string(), expected.to_string());
    }
}
