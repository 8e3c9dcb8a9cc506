//! Splits code into words, strings and the rest. It accepts anything, and loses nothing.

pub(super) fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
}

pub(super) fn tokens(code: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), code);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '"' => string_length(rest),
            '|' | '.' if rest[1..].starts_with(first) => 2,
            _ if is_word(rest) => {
                rest.bytes().take_while(|b| b.is_ascii_alphanumeric() || *b == b'_').count()
            }
            _ => first.len_utf8(),
        };
        tokens.push(&rest[..length]);
        rest = &rest[length..];
    }
    tokens
}

fn string_length(code: &str) -> usize {
    let mut bytes = code.bytes().enumerate().skip(1);
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'"' => return at + 1,
            b'\\' => _ = bytes.next(),
            _ => {}
        }
    }
    code.len()
}

/// The names that a rule calls as functions.
pub(super) fn calls(rule: &str) -> Vec<&str> {
    if !rule.contains('(') {
        return vec![];
    }
    let mut tokens = tokens(rule);
    tokens.retain(|token| !token.trim().is_empty());
    let is_call = |&at: &usize| tokens[at] == "(" && (at < 2 || tokens[at - 2] != ".");
    (1..tokens.len())
        .filter(is_call)
        .map(|at| tokens[at - 1])
        .filter(|name| is_word(name))
        .collect()
}
