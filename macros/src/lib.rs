//! The procedural macro behind `opspec::dialect!`. Depend on the `opspec` crate, which wraps
//! it and has what the generated code calls.

use std::{env, path::PathBuf};

use proc_macro::{Group, Literal, Span, TokenStream, TokenTree};

/// Generates the ops of a folder of specs. `dialect!` passes a list of the built-in dialects'
/// folders, and then its own argument.
#[proc_macro]
pub fn generate(input: TokenStream) -> TokenStream {
    let mut tokens = input.into_iter();
    let built_in = match tokens.next() {
        Some(TokenTree::Group(list)) => list.stream().into_iter().filter_map(path_in).collect(),
        _ => Vec::new(),
    };
    let input: TokenStream = tokens.collect();
    let span = input.clone().into_iter().next().map_or_else(Span::call_site, |token| token.span());
    let (code, errors) = match folder(input, span) {
        Ok(folder) => opspec_compiler::expand(&folder, &built_in),
        Err(message) => (String::new(), vec![message]),
    };
    let mut output: TokenStream = errors.iter().map(|message| error(message, span)).collect();
    output.extend(
        code.parse::<TokenStream>().unwrap_or_else(|cause| error(&cause.to_string(), span)),
    );
    output
}

fn path_in(literal: TokenTree) -> Option<PathBuf> {
    Some(syn::parse_str::<syn::LitStr>(&literal.to_string()).ok()?.value().into())
}

/// The folder that the argument names: relative to `Cargo.toml`, or after `./` to the calling file.
fn folder(input: TokenStream, span: Span) -> Result<PathBuf, String> {
    let usage = "expected the path of a folder of specs, as in `dialect!(\"op-specs\")`";
    let path = syn::parse_str::<syn::LitStr>(&input.to_string()).map_err(|_| usage)?.value();
    let base = match path.starts_with("./") {
        true => span
            .local_file()
            .map(|file| file.with_file_name(""))
            .ok_or("a path that starts with `./` needs a calling file")?,
        false => env::var_os("CARGO_MANIFEST_DIR")
            .ok_or("CARGO_MANIFEST_DIR is not set; build with cargo")?
            .into(),
    };
    std::path::absolute(base.join(path)).map_err(|cause| cause.to_string())
}

fn error(message: &str, span: Span) -> TokenStream {
    let call = format!("::core::compile_error! {{ {} }}", Literal::string(message));
    call.parse().map(|call| respan(call, span)).unwrap_or_default()
}

fn respan(tokens: TokenStream, span: Span) -> TokenStream {
    let respanned = tokens.into_iter().map(|mut token| {
        if let TokenTree::Group(group) = &token {
            token = Group::new(group.delimiter(), respan(group.stream(), span)).into();
        }
        token.set_span(span);
        token
    });
    respanned.collect()
}
