//! Code as HTML, colored, with names that lead to their definitions.

use std::collections::HashSet;

use super::{guide, html::escaped};
use crate::model::DType;
use crate::reference::document::{Code, Language};
use crate::reference::tokens::{is_word, tokens};
use crate::rules::BUILTINS;

const KEYWORDS: [&str; 10] =
    ["as", "else", "false", "fn", "if", "let", "match", "true", "dyn", "in"];

/// What the names in a page's rules may lead to.
pub(super) struct Definitions<'a> {
    /// The anchors on the page.
    pub anchors: HashSet<&'a str>,
    /// The address of the page of built-ins.
    pub guide: String,
}

pub(super) fn highlight(code: &Code, definitions: &Definitions<'_>) -> String {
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
            _ if definitions.has("type", token) => "type",
            _ => "",
        };
        // In a signature, a name before `:` or `?` is a parameter's.
        let is_use = !locals.contains(token) && !matches!(next, Some(":" | "?"));
        let address = (code.language == Language::Rule && is_word(token) && is_use)
            .then(|| definitions.address(token, is_member, is_call))
            .flatten();
        let token = escaped(token);
        let class = if class.is_empty() { String::new() } else { format!(" class=\"{class}\"") };
        html += &match address {
            // Tab would stop at every other word, and the sections can be reached without these.
            Some(address) => format!("<a{class} href=\"{address}\" tabindex=\"-1\">{token}</a>"),
            None if class.is_empty() => token,
            None => format!("<span{class}>{token}</span>"),
        };
    }
    html
}

impl Definitions<'_> {
    fn has(&self, kind: &str, name: &str) -> bool {
        self.anchors.contains(format!("{kind}-{name}").as_str())
    }

    fn address(&self, name: &str, is_member: bool, is_call: bool) -> Option<String> {
        let kind = if is_call { "fn" } else { "let" };
        if !is_member && self.has(kind, name) {
            return Some(format!("#{kind}-{name}"));
        }
        let is_builtin =
            is_call && BUILTINS.iter().any(|b| b.name == name && b.is_method() == is_member);
        is_builtin.then(|| format!("{}#{}", self.guide, guide::anchor(name, is_member)))
    }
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
