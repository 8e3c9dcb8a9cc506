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

pub(super) fn without_spaces(code: &str) -> Vec<&str> {
    let mut tokens = tokens(code);
    tokens.retain(|token| !token.starts_with([' ', '\n']));
    tokens
}

/// The names in a rule that are no fields or methods, each with whether it is called.
pub(super) fn names(rule: &str) -> Vec<(&str, bool)> {
    let tokens = without_spaces(rule);
    let is_name = |&at: &usize| is_word(tokens[at]) && (at == 0 || tokens[at - 1] != ".");
    let names = (0..tokens.len()).filter(is_name);
    names.map(|at| (tokens[at], tokens.get(at + 1) == Some(&"("))).collect()
}

/// The names of what a body calls with `A.B(` or `A.B::<N>(`: its ops, and methods of values.
pub(super) fn qualified_calls(body: &str) -> Vec<(&str, &str)> {
    let tokens = without_spaces(body);
    let calls = tokens.windows(4).filter(|call| call[1] == "." && matches!(call[3], "(" | ":"));
    calls.map(|call| (call[0], call[2])).collect()
}
