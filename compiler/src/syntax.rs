//! Parsing the expressions in a spec with `syn`, and tracing their nodes back to the YAML.

use std::ops::Range;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;

use crate::diagnostic::Diagnostics;
use crate::source::{Span, Text};

/// The most bytes in one expression.
const MAX_LENGTH: usize = 16 * 1024;
/// The most operators and brackets that may enclose one another. Parsing and checking recurse.
const MAX_DEPTH: usize = 192;
/// What a pair of brackets adds to the depth, since it takes more stack than an operator.
const BRACKET_DEPTH: usize = 4;

/// The most arms of a `match`. Each nests the generated code of those after it.
pub const MAX_ARMS: usize = 64;

const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let",
    "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return",
    "static", "struct", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use",
    "virtual", "where", "while", "yield",
];

/// Whether `word` needs `r#` to be a name in Rust.
pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.contains(&word)
}

/// Makes `proc_macro2` keep the position of each token in the string that it came from, which
/// rustc's own tokens do not.
///
/// The two kinds of token cannot be mixed, so a macro calls this before it makes any, and does
/// not put the tokens of its input into a stream with those from this crate.
pub fn track_positions() {
    proc_macro2::fallback::force();
}

/// Parses `text` as one Rust expression, or reports why it is none.
pub fn parse_expr(text: &Text, diagnostics: &mut Diagnostics) -> Option<syn::Expr> {
    let tokens = tokenize(text, diagnostics)?;
    syn::parse2(tokens).inspect_err(|error| report(error, text, diagnostics)).ok()
}

/// As [`parse_expr`], for a formula. That may start with `let`s, and has `x[i, j]` and `x[]`, which
/// are parsed as `x[[i, j]]` and `x[[]]`.
pub fn parse_formula(text: &Text, diagnostics: &mut Diagnostics) -> Option<syn::Expr> {
    let mut tokens = with_listed_positions(tokenize(text, diagnostics)?);
    if let Some(last) = tokens.clone().into_iter().last().filter(|_| has_punct(&tokens, ';')) {
        let first = tokens.clone().into_iter().next().map_or(last.span(), |first| first.span());
        tokens = group(Delimiter::Brace, tokens, first.join(last.span()).unwrap_or(first)).into();
    }
    syn::parse2(tokens).inspect_err(|error| report(error, text, diagnostics)).ok()
}

fn with_listed_positions(tokens: TokenStream) -> TokenStream {
    let mut follows_value = false;
    let listed = tokens.into_iter().map(|token| {
        let is_index = follows_value;
        follows_value = match &token {
            TokenTree::Ident(word) => !is_keyword(&word.to_string()),
            TokenTree::Group(inner) => inner.delimiter() != Delimiter::Brace,
            TokenTree::Literal(_) => true,
            TokenTree::Punct(_) => false,
        };
        let TokenTree::Group(outer) = token else { return token };
        let mut inside = with_listed_positions(outer.stream());
        if is_index
            && outer.delimiter() == Delimiter::Bracket
            && (inside.is_empty() || has_punct(&inside, ','))
        {
            inside = group(Delimiter::Bracket, inside, outer.span()).into();
        }
        group(outer.delimiter(), inside, outer.span())
    });
    listed.collect()
}

fn has_punct(tokens: &TokenStream, wanted: char) -> bool {
    tokens
        .clone()
        .into_iter()
        .any(|token| matches!(token, TokenTree::Punct(punct) if punct.as_char() == wanted))
}

fn group(delimiter: Delimiter, inside: TokenStream, span: proc_macro2::Span) -> TokenTree {
    let mut group = Group::new(delimiter, inside);
    group.set_span(span);
    group.into()
}

/// Whether `text` is too long or too deep for [`parse_expr`].
pub fn is_past_limits(text: &str) -> bool {
    track_positions();
    text.len() > MAX_LENGTH || text.parse().is_ok_and(|tokens| !fits_depth(tokens, MAX_DEPTH))
}

/// The place of a node of what [`parse_expr`] made of `text`.
pub fn span_of(text: &Text, node: &dyn ToTokens) -> Span {
    bytes_of(node).map_or(text.span, |bytes| text.span.slice(bytes))
}

fn bytes_of(node: &dyn ToTokens) -> Option<Range<usize>> {
    let mut tokens = node.to_token_stream().into_iter();
    let first = tokens.next()?.span().byte_range();
    Some(first.start..tokens.last().map_or(first.end, |last| last.span().byte_range().end))
}

/// The bytes of an expression. It looks only at the ends, since it is asked of every node.
pub fn extent(expr: &syn::Expr) -> Range<usize> {
    edge(expr, true).start..edge(expr, false).end
}

/// The bytes of a token at the start or at the end of an expression.
fn edge(expr: &syn::Expr, start: bool) -> Range<usize> {
    use syn::Expr::*;
    let token = match (expr, start) {
        (Binary(binary), _) => {
            return edge(if start { &binary.left } else { &binary.right }, start);
        }
        (Field(field), true) => return edge(&field.base, start),
        (MethodCall(call), true) => return edge(&call.receiver, start),
        (Index(index), true) => return edge(&index.expr, start),
        (Cast(cast), true) => return edge(&cast.expr, start),
        (Call(call), true) => return edge(&call.func, start),
        (If(syn::ExprIf { else_branch: Some((_, last)), .. }), false) => return edge(last, start),
        (If(branch), true) => branch.if_token.span,
        (Match(choice), true) => choice.match_token.span,
        (Match(choice), false) => choice.brace_token.span.close(),
        (MethodCall(call), false) => call.paren_token.span.close(),
        (Call(call), false) => call.paren_token.span.close(),
        (Index(index), false) => index.bracket_token.span.close(),
        (Paren(inner), _) => inner.paren_token.span.join(),
        (Array(array), _) => array.bracket_token.span.join(),
        (Block(block), _) => block.block.brace_token.span.join(),
        (Lit(literal), _) => literal.lit.span(),
        (Path(path), _) if let Some(name) = path.path.get_ident() => name.span(),
        _ => return bytes_of(expr).unwrap_or_default(),
    };
    token.byte_range()
}

/// The name, if that is all that an expression is.
pub fn name_of(expr: &syn::Expr) -> Option<String> {
    let syn::Expr::Path(path) = expr else { return None };
    path.path.get_ident().map(|ident| ident.unraw().to_string())
}

fn tokenize(text: &Text, diagnostics: &mut Diagnostics) -> Option<TokenStream> {
    if text.trim().is_empty() {
        diagnostics.error(text.span, "expected an expression");
        return None;
    }
    if text.len() > MAX_LENGTH {
        diagnostics.error(text.span, format!("an expression may have at most {MAX_LENGTH} bytes"));
        return None;
    }
    if let Some(at) = find_comment(text) {
        let mark = text.slice(at..at + 2);
        let error = diagnostics.error(mark.span, format!("`{mark}` is no operator"));
        match mark.as_str() {
            "//" => error.label("write `/` to divide"),
            _ => error.label("an expression cannot hold a comment"),
        };
        return None;
    }
    track_positions();
    let tokens = match text.parse::<TokenStream>() {
        Ok(tokens) => tokens,
        Err(error) => {
            report_stray(text, error.span().byte_range().start, diagnostics);
            return None;
        }
    };
    if !fits_depth(tokens.clone(), MAX_DEPTH) {
        diagnostics
            .error(text.span, "this expression is nested too deeply")
            .help("name its parts with `let`");
        return None;
    }
    Some(tokens)
}

/// Where the first `//` or `/*` outside a string is. Rust would skip what follows it.
fn find_comment(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate().peekable();
    let mut in_string = false;
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' if in_string => _ = bytes.next(),
            b'/' if !in_string && matches!(bytes.peek(), Some((_, b'/' | b'*'))) => {
                return Some(at);
            }
            _ => {}
        }
    }
    None
}

/// Whether neither a syntax tree of these tokens nor its code can be deeper than `limit`.
fn fits_depth(tokens: TokenStream, limit: usize) -> bool {
    let (mut depth, mut arms) = (0, 0);
    // After `|` or `<`, a comma may separate parameters and so not end the expression.
    let mut in_parameters = false;
    let mut previous = None;
    for token in tokens {
        match (&previous, &token) {
            (_, TokenTree::Group(group)) => {
                let left = limit.checked_sub(depth + BRACKET_DEPTH);
                if !left.is_some_and(|left| fits_depth(group.stream(), left)) {
                    return false;
                }
                depth += 1;
            }
            (_, TokenTree::Punct(punct)) => {
                let after_equals =
                    matches!(&previous, Some(TokenTree::Punct(p)) if p.as_char() == '=');
                match punct.as_char() {
                    ';' => (depth, in_parameters) = (arms, false),
                    '>' if after_equals => {
                        arms += 1;
                        (depth, in_parameters) = (arms, false);
                    }
                    ',' if !in_parameters => depth = arms,
                    '|' | '<' => (depth, in_parameters) = (depth + 2, true),
                    _ => depth += 1,
                }
            }
            (_, TokenTree::Ident(word)) if starts_expression(word) => depth += BRACKET_DEPTH,
            (Some(TokenTree::Ident(_)), TokenTree::Ident(_)) => depth += 1,
            _ => {}
        }
        if depth > limit {
            return false;
        }
        previous = Some(token);
    }
    true
}

/// Whether `word` is a keyword that another expression follows, with no brackets around it.
fn starts_expression(word: &proc_macro2::Ident) -> bool {
    let keywords = ["if", "match", "while", "for", "let", "return", "break", "yield", "become"];
    keywords.iter().any(|keyword| word == keyword)
}

fn report_stray(text: &Text, at: usize, diagnostics: &mut Diagnostics) {
    let Some(found) = text.get(at..).and_then(|rest| rest.chars().next()) else {
        diagnostics.error(text.span, "the expression is incomplete");
        return;
    };
    let message = match found {
        '(' | '[' | '{' | '"' => format!("this `{found}` is never closed"),
        ')' | ']' | '}' => format!("this `{found}` matches no opening bracket"),
        '\'' => "strings are written in double quotes".to_owned(),
        _ => format!("unexpected `{}`", found.escape_debug()),
    };
    diagnostics.error(text.span.slice(at..at + found.len_utf8()), message);
}

fn report(error: &syn::Error, text: &Text, diagnostics: &mut Diagnostics) {
    let mut range = error.span().byte_range();
    let message = error.to_string();
    if range.is_empty() {
        let end = text.trim_end().len();
        range = text.floor_char_boundary(end - 1)..end;
    }
    let fix = match text.get(range.clone()).unwrap_or_default() {
        "and" => Some("write `&&`".to_owned()),
        "or" => Some("write `||`".to_owned()),
        "if" => Some("write `if condition { a } else { b }`".to_owned()),
        "in" if !message.starts_with("expected") => Some("write `list.contains(item)`".to_owned()),
        "." | ".." if message.starts_with("expected `,`") => {
            Some("to splice a range, write `..(a..b)`".to_owned())
        }
        ":" => Some("a slice is `list[i..j]`, and a message takes no format".to_owned()),
        word if is_keyword(word) => Some(format!("this is a keyword; as a name, write `r#{word}`")),
        _ if text.starts_with("not ") => Some("write `!` for `not`".to_owned()),
        _ => None,
    };
    // Where nothing fits, syn lists every token that Rust would allow.
    let message = match message.split_once("expected one of") {
        Some((start, _)) => format!("{start}expected a name or a value"),
        None => message,
    };
    let diagnostic = diagnostics.error(text.span.slice(range), message);
    if let Some(fix) = fix {
        diagnostic.label(fix);
    }
}
