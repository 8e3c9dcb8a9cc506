//! The message of a constraint: text with rules in braces.

use super::notation::outermost;
use crate::{diagnostic::Diagnostics, source::Text};

/// The most values in a message. Each is an item of one array in the generated code.
const MAX_VALUES: usize = 64;

/// A message has one more piece than it has rules, which go between them.
pub(super) struct Message {
    pub pieces: Vec<String>,
    pub rules: Vec<Text>,
}

pub(super) fn parse(text: &Text, diagnostics: &mut Diagnostics) -> Option<Message> {
    let (mut pieces, mut rules, mut piece) = (Vec::new(), Vec::new(), String::new());
    let (mut at, end) = (0, text.trim_end().len());
    while let Some(brace) = text[at..end].find(['{', '}']).map(|offset| at + offset) {
        piece += &text[at..brace];
        let rest = &text[brace..end];
        if rest.starts_with("{{") || rest.starts_with("}}") {
            piece += &rest[..1];
            at = brace + 2;
            continue;
        }
        let close = outermost(rest).find(|&(_, c)| c == '}').map(|(offset, _)| brace + offset);
        let Some(close) = close.filter(|&close| close > brace) else {
            (diagnostics.error(text.span.slice(brace..brace + 1), "this brace has no partner"))
                .label(format!("write `{0}{0}` for the brace itself", &rest[..1]));
            return None;
        };
        if text[brace + 1..close].trim().is_empty() {
            (diagnostics.error(text.span.slice(brace..close + 1), "these braces are empty"))
                .label("name the value to print, as in `{axis}`");
            return None;
        }
        if rules.len() == MAX_VALUES {
            let message = format!("a message may print at most {MAX_VALUES} values");
            diagnostics.error(text.span.slice(brace..close + 1), message);
            return None;
        }
        pieces.push(std::mem::take(&mut piece));
        rules.push(text.slice(brace + 1..close));
        at = close + 1;
    }
    pieces.push(piece + &text[at..end]);
    Some(Message { pieces, rules })
}
