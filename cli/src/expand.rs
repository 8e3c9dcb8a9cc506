//! `opspec expand`

use std::{io::Write, path::PathBuf};

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;

use crate::{Failure, Outcome, check};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A dialect, or a folder of them
    #[arg(default_value = "op-specs")]
    dir: PathBuf,
}

impl Args {
    pub fn run(self, out: &mut dyn Write) -> Outcome {
        let code = check::compile(&self.dir)?.rust().ok_or(Failure::Reported)?;
        let tokens = code.parse().map_err(syn::Error::from);
        let file = tokens.and_then(|tokens| syn::parse2(with_doc_lines(tokens)));
        let file = file.map_err(|cause| Failure::message(cause.to_string()))?;
        Ok(out.write_all(with_blank_lines(&prettyplease::unparse(&file)).as_bytes())?)
    }
}

/// Gives each line of a doc its own attribute, which prints as `/// line`. The macro does not,
/// since rustc would have many more tokens to read.
fn with_doc_lines(tokens: TokenStream) -> TokenStream {
    let spread = tokens.into_iter().map(|token| {
        let TokenTree::Group(group) = token else { return token.into() };
        let Some(doc) = doc_in(&group) else {
            let inner = Group::new(group.delimiter(), with_doc_lines(group.stream()));
            return TokenStream::from(TokenTree::from(inner));
        };
        // What is written as `///` in the generator has its space already.
        let lines = doc.strip_prefix(' ').unwrap_or(&doc).split('\n');
        let mut lines = lines.map(|line| format!(" {line}").trim_end().to_owned());
        let first = lines.next();
        quote!([doc = #first] #(#[doc = #lines])*)
    });
    spread.collect()
}

/// The text of `[doc = "text"]`.
fn doc_in(group: &Group) -> Option<String> {
    let mut tokens = group.stream().into_iter();
    match (group.delimiter(), tokens.next()?, tokens.nth(1)?) {
        (Delimiter::Bracket, TokenTree::Ident(key), TokenTree::Literal(text)) if key == "doc" => {
            syn::parse2::<syn::LitStr>(quote!(#text)).ok().map(|text| text.value())
        }
        _ => None,
    }
}

/// Sets each item apart from the one before it.
fn with_blank_lines(code: &str) -> String {
    const ITEM_STARTS: [&str; 6] = ["///", "#[", "impl", "pub ", "fn ", "static "];
    let (mut spaced, mut previous) = (String::new(), "");
    for line in code.lines() {
        let text = line.trim_start();
        if previous.ends_with(['}', ';'])
            && !previous.starts_with("///")
            && ITEM_STARTS.iter().any(|start| text.starts_with(start))
        {
            spaced.push('\n');
        }
        spaced.extend([line, "\n"]);
        previous = text;
    }
    spaced
}
