//! Checks how the dims of a tensor in an example are written. What they come to is for the
//! runtime, which reads them in the example's test: nothing that it accepts is refused here.
//!
//! With its symbols disguised as plain names, a dim is a Rust expression, which `syn` parses.

use syn::{Expr, ExprLit, Lit, UnOp};

use crate::diagnostic::Diagnostics;
use crate::source::Text;
use crate::syntax::{is_past_limits, parse_expr, span_of};

const FUNCTIONS: [&str; 3] = ["min", "max", "broadcast"];

/// The size of each dim that is a number, given what stands between a type's brackets.
pub(super) fn dims(text: &Text, diagnostics: &mut Diagnostics) -> Option<Vec<Option<usize>>> {
    let text = disguise(text, diagnostics)?;
    let (mut dims, mut start, mut open) = (Vec::new(), 0, 0);
    for (at, byte) in text.bytes().enumerate() {
        open += i32::from(byte == b'(') - i32::from(byte == b')');
        if byte == b',' && open == 0 {
            let dim = text.slice(start..at).trimmed();
            if dim.is_empty() {
                diagnostics.error(text.span.slice(at..at + 1), "expected a dim before this `,`");
                return None;
            }
            dims.push(dim);
            start = at + 1;
        }
    }
    dims.extend(Some(text.slice(start..text.len()).trimmed()).filter(|last| !last.is_empty()));
    dims.iter().map(|dim| check_dim(dim, diagnostics).map(|()| dim.parse().ok())).collect()
}

pub(super) fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// `text` with an `x` for each byte of a symbol or a `?`, and a space for each of white space.
fn disguise(text: &Text, diagnostics: &mut Diagnostics) -> Option<Text> {
    let mut disguised = String::new();
    while let Some(first) = text[disguised.len()..].chars().next() {
        let (at, rest) = (disguised.len(), &text[disguised.len()..]);
        let token = match first {
            '\'' => quoted(rest).unwrap_or("'"),
            _ if is_in_word(first) => rest.split(|c| !is_in_word(c)).next()?,
            _ => &rest[..first.len_utf8()],
        };
        let is_operand = is_in_word(first) || "?'".contains(first);
        let problem = match first {
            '\'' if token == "'" => Some("this quote is never closed".to_owned()),
            '0'..='9' if !is_number(token) => Some(format!("`{token}` is no number or symbol")),
            _ if is_operand && disguised.trim_end().ends_with(is_in_word) => {
                Some("expected `,` or an operator before this".to_owned())
            }
            _ if is_operand || first.is_whitespace() || "+-*/%(),:.=".contains(first) => None,
            _ => Some(format!("unexpected `{}` in a dim", first.escape_debug())),
        };
        if let Some(problem) = problem {
            let error = diagnostics.error(text.span.slice(at..at + token.len()), problem);
            if first.is_ascii_digit() && !is_number(token) {
                error.help("a `,` separates dims, and a product is written `2*n`");
            } else if first.is_alphabetic() && !first.is_ascii() {
                error.help("put the symbol in single quotes");
            }
            return None;
        }
        match token {
            _ if first.is_whitespace() => disguised += &" ".repeat(token.len()),
            _ if !is_operand || is_number(token) || FUNCTIONS.contains(&token) => {
                disguised += token
            }
            _ => disguised += &"x".repeat(token.len()),
        }
    }
    Some(Text::new(disguised, text.span))
}

/// The quoted symbol that `text` starts with.
fn quoted(text: &str) -> Option<&str> {
    let mut is_escaped = true;
    let end = text.find(|c| {
        let is_end = c == '\'' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        is_end
    })?;
    Some(&text[..=end])
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_integer(text: &str) -> bool {
    is_number(text.strip_prefix('-').unwrap_or(text).trim_start())
}

fn check_dim(dim: &Text, diagnostics: &mut Diagnostics) -> Option<()> {
    let (message, help) = match dim.as_str() {
        word if word.chars().all(is_in_word) => return Some(()),
        "*" => ("`*` means any rank, and stands alone", "write `?` for one dim of any size"),
        text if text.starts_with('-') && is_integer(text) && text.contains(|c| c > '0') => {
            ("a dim cannot be negative", "write `?` for an unknown size")
        }
        text if is_range(text) => return Some(()),
        text if text.contains("..") || text.contains([':', '=']) => {
            ("this is no range of sizes", "a range is written `1..=8`, `4..` or `n:1..=8`")
        }
        text if is_past_limits(text) => return Some(()),
        _ => return check_expr(&parse_expr(dim, diagnostics)?, dim, diagnostics),
    };
    diagnostics.error(dim.span, message).help(help);
    None
}

fn is_range(dim: &str) -> bool {
    let (symbol, range) = dim.split_once(':').unwrap_or(("x", dim));
    let Some((low, high)) = range.split_once("..") else { return false };
    let (symbol, low, high) = (symbol.trim(), low.trim(), high.trim());
    symbol.starts_with(char::is_alphabetic)
        && symbol.chars().all(is_in_word)
        && (low.is_empty() || is_integer(low))
        && high.strip_prefix('=').map_or(high.is_empty(), |high| is_integer(high.trim_start()))
}

fn check_expr(expr: &Expr, dim: &Text, diagnostics: &mut Diagnostics) -> Option<()> {
    let is_function = |expr: &Expr| matches!(expr, Expr::Path(name) if FUNCTIONS.iter().any(|known| name.path.is_ident(known)));
    let operands: Vec<&Expr> = match expr {
        Expr::Path(_) | Expr::Lit(ExprLit { lit: Lit::Int(_), .. }) => vec![],
        Expr::Paren(inner) => vec![&inner.expr],
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => vec![&unary.expr],
        Expr::Binary(binary) => vec![&binary.left, &binary.right],
        Expr::Call(call) if is_function(&call.func) && !call.args.empty_or_trailing() => {
            call.args.iter().collect()
        }
        _ => {
            diagnostics
                .error(span_of(dim, expr), "this is not part of the notation for dims")
                .help("a dim has integers, symbols, `+ - * / %`, `min`, `max` and `broadcast`");
            return None;
        }
    };
    operands.into_iter().try_for_each(|operand| check_expr(operand, dim, diagnostics))
}
