//! Taking a type such as `T[..batch, m * 2]` apart into its element type and its dims.

use crate::{
    diagnostic::Diagnostics,
    model::{DType, Kinds},
    source::Text,
};

/// The most dims that a type may write out.
const MAX_DIMS: usize = 64;

pub(super) struct Notation {
    pub element: Text,
    /// `None` for `[*]`.
    pub dims: Option<Vec<Text>>,
}

pub(super) fn split(text: &Text, diagnostics: &mut Diagnostics) -> Option<Notation> {
    let (kinds, tensor) = Kinds::read(text);
    let text = text.slice(tensor).trimmed();
    if text.split(['[', '(']).next().is_some_and(|element| element.contains('<')) {
        (diagnostics.error(text.span, "this is no kind of value")).help(
            "a tensor's type may stand in `seq<>`, `optional<>`, `optional<seq<>>`, `map<>`, \
             `seq<map<>>`, `any<>` or `optional<any<>>`",
        );
        return None;
    }
    let Some((open, _)) = outermost(&text).find(|&(_, c)| c == '[') else {
        let names_element =
            DType::parse(&text).is_some() || is_name(&text) && text.starts_with(char::is_uppercase);
        let element = if names_element { &text } else { "T" };
        (diagnostics.error(text.span, "a type has its dims in square brackets"))
            .label(format!("write `{element}[*]` for any shape, or `{element}[]` for a scalar"));
        return None;
    };
    let Some((close, _)) = outermost(&text).find(|&(at, c)| c == ']' && at > open) else {
        diagnostics.error(text.span.slice(open..open + 1), "this `[` is never closed");
        return None;
    };
    if close + 1 < text.len() {
        let error = diagnostics
            .error(text.span.slice(close + 1..text.len()), "expected nothing after the dims");
        if text[close + 1..].trim() == "?" {
            error.label("write `optional: true` beside `type`");
        }
        return None;
    }
    let (element, inside) = (text.slice(0..open).trimmed(), text.slice(open + 1..close).trimmed());
    if element.is_empty() {
        diagnostics
            .error(text.span, "a type starts with its element type, as in `f32[n]` or `T[n]`");
        return None;
    }
    if inside.as_str() == "*" {
        return Some(Notation { element, dims: None });
    }
    if kinds != Kinds::TENSOR {
        (diagnostics.error(inside.span, "the dims of a tensor that another value holds are `*`"))
            .help("a constraint can say more of them");
        return None;
    }
    let dims = comma_separated(&inside);
    if dims.len() > MAX_DIMS {
        diagnostics.error(text.span, format!("a type may have at most {MAX_DIMS} dims"));
        return None;
    }
    if let Some(star) = dims.iter().find(|dim| dim.as_str() == "*") {
        (diagnostics.error(star.span, "`*` means any rank, and stands alone"))
            .label("write `?` for one dim of any size, or `..` for any number of dims");
        return None;
    }
    Some(Notation { element, dims: Some(dims) })
}

/// The parts between the outermost commas, of which there may be one after the last.
pub(super) fn comma_separated(text: &Text) -> Vec<Text> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (comma, _) in outermost(text).filter(|&(_, c)| c == ',') {
        parts.push(text.slice(start..comma).trimmed());
        start = comma + 1;
    }
    parts.extend(Some(text.slice(start..text.len()).trimmed()).filter(|last| !last.is_empty()));
    parts
}

/// The characters that no brackets or quotes enclose, the outermost brackets included.
pub(super) fn outermost(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    text.char_indices().filter(move |&(_, c)| {
        let was_outside = depth == 0;
        match c {
            _ if escaped => escaped = false,
            '\\' if in_string => escaped = true,
            '"' => in_string = !in_string,
            '(' | '[' | '{' if !in_string => depth += 1,
            ')' | ']' | '}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        !in_string && (was_outside || depth == 0)
    })
}

pub(super) fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_alphanumeric() || c == '_')
}
