//! Code as HTML, colored, with names that lead to their definitions.

use std::collections::HashSet;

use super::{escape::escaped, links::Links};
use crate::model::DType;
use crate::reference::document::{Code, Language};
use crate::reference::tokens::{is_word, tokens};

const KEYWORDS: [&str; 11] =
    ["as", "use", "else", "false", "fn", "if", "let", "match", "true", "dyn", "in"];

pub(super) fn highlight(code: &Code, links: &Links) -> String {
    if code.language == Language::Plain {
        return escaped(&code.text);
    }
    let tokens = tokens(&code.text);
    let locals = locals(&tokens);
    let mut html = String::new();
    for (at, &token) in tokens.iter().enumerate() {
        let (previous, next) =
            (at.checked_sub(1).map(|at| tokens[at]), tokens.get(at + 1).copied());
        let (is_member, is_call) = (previous == Some("."), next == Some("("));
        let class = match token {
            _ if token.starts_with('"') => "string",
            _ if token.starts_with(|c: char| c.is_ascii_digit()) => "number",
            _ if !is_word(token) => "",
            _ if is_call => "call",
            _ if is_member => "",
            _ if KEYWORDS.contains(&token) => "keyword",
            _ if DType::ALL.iter().any(|dtype| dtype.name() == token) => "type",
            _ if links.is_type(token) => "type",
            _ => "",
        };
        // In a signature, a name before `:` or `?` is a parameter's.
        let is_use = !locals.contains(token) && !matches!(next, Some(":" | "?"));
        let link = (code.language == Language::Rule && is_word(token) && is_use)
            .then(|| match (is_member, is_call) {
                (true, false) => None,
                (true, true) => links.of_built_in(token, true),
                (false, true) => links
                    .of_function(token)
                    .map(str::to_owned)
                    .or_else(|| links.of_built_in(token, false)),
                (false, false) => links.of_value(token).map(str::to_owned),
            })
            .flatten();
        let token = escaped(token);
        let class = if class.is_empty() { String::new() } else { format!(" class=\"{class}\"") };
        html += &match link {
            Some(link) => format!("<a{class} {link}>{token}</a>"),
            None if class.is_empty() => token,
            None => format!("<span{class}>{token}</span>"),
        };
    }
    html
}

/// The names that closures and `let`s bind inside a rule, which hide those of the op.
fn locals<'a>(tokens: &[&'a str]) -> HashSet<&'a str> {
    let (mut locals, mut is_binding) = (HashSet::new(), false);
    for &token in tokens {
        match token {
            "let" => is_binding = true,
            "|" => is_binding = !is_binding,
            "=" => is_binding = false,
            _ if is_binding => _ = locals.insert(token),
            _ => {}
        }
    }
    locals
}
