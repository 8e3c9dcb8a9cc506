//! The procedural macro behind `opspec::dialect!`. Depend on the `opspec` crate, which wraps
//! it and has what the generated code calls.

mod caller;

use std::{env, path::PathBuf};

use opspec_compiler::{Options, RUNTIME_ALIAS};
use proc_macro::{Delimiter, Group, LexError, Literal, Span, TokenStream, TokenTree};

/// Generates the ops of a folder of specs. `dialect!` passes its `$crate`, a list of the built-in
/// dialects' folders, and then its own argument.
#[proc_macro]
pub fn generate(input: TokenStream) -> TokenStream {
    let mut tokens = input.into_iter();
    let runtime = tokens.next();
    let built_in = match tokens.next() {
        Some(TokenTree::Group(list)) => list.stream().into_iter().filter_map(path_in).collect(),
        _ => Vec::new(),
    };
    let input: TokenStream = tokens.collect();
    let span = input.clone().into_iter().next().map_or_else(Span::call_site, |token| token.span());
    let tokens: Vec<_> = input.into_iter().collect();
    let mut arguments = (tokens.split(|token| matches!(token, TokenTree::Punct(p) if *p == ',')))
        .map(|argument| TokenStream::from_iter(argument.iter().cloned()).to_string());
    let folder = folder(&arguments.next().unwrap_or_default(), span);
    let (code, errors) = match folder.and_then(|folder| Ok((folder, options(arguments)?))) {
        Ok((folder, options)) => opspec_compiler::expand(&folder, &built_in, options),
        Err(message) => (String::new(), vec![message]),
    };
    let mut output: TokenStream = errors.iter().map(|message| error(message, span)).collect();
    let code = code.parse().and_then(|code| with_alias(code, runtime));
    output.extend(code.unwrap_or_else(|cause| error(&cause.to_string(), span)));
    output
}

/// Imports the runtime into each module at the top of the code, under the name that the code uses.
fn with_alias(code: TokenStream, runtime: Option<TokenTree>) -> Result<TokenStream, LexError> {
    let mut import: TokenStream = "use".parse()?;
    import.extend(runtime);
    import.extend(format!("as {RUNTIME_ALIAS};").parse::<TokenStream>()?);
    let mut tokens: Vec<_> = code.into_iter().collect();
    for at in 0..tokens.len() {
        if let [TokenTree::Ident(word), _, TokenTree::Group(items), ..] = &mut tokens[at..]
            && word.to_string() == "mod"
        {
            let all = TokenStream::from_iter([import.clone(), items.stream()]);
            *items = Group::new(Delimiter::Brace, all);
        }
    }
    Ok(tokens.into_iter().collect())
}

fn path_in(literal: TokenTree) -> Option<PathBuf> {
    Some(syn::parse_str::<syn::LitStr>(&literal.to_string()).ok()?.value().into())
}

/// The folder that the argument names: relative to `Cargo.toml`, or after `./` to the calling file.
fn folder(argument: &str, span: Span) -> Result<PathBuf, String> {
    let usage = "expected the path of a folder of specs, as in `dialect!(\"op-specs\")`";
    let path = syn::parse_str::<syn::LitStr>(argument).map_err(|_| usage)?.value();
    let package = || {
        let package = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        package.ok_or("CARGO_MANIFEST_DIR is not set; build with cargo")
    };
    let folder = match span.local_file() {
        _ if !path.starts_with("./") => package()?.join(path),
        Some(file) => file.with_file_name("").join(path),
        None => caller::folder_named(&package()?, &path)?,
    };
    std::path::absolute(folder).map_err(|cause| cause.to_string())
}

fn options(arguments: impl Iterator<Item = String>) -> Result<Options, String> {
    let mut options = Options::default();
    for argument in arguments {
        match argument.replace(char::is_whitespace, "").as_str() {
            "derive(Eq,Hash)" | "derive(Hash,Eq)" => options.derive_hash = true,
            "non_exhaustive" => options.non_exhaustive = true,
            "without_kernels" => options.without_kernels = true,
            "" => {}
            _ => {
                let expected = "`derive(Eq, Hash)`, `non_exhaustive` or `without_kernels`";
                return Err(format!("expected {expected} after the path, found `{argument}`"));
            }
        }
    }
    Ok(options)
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
