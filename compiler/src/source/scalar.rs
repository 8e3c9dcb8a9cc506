//! Finds a part of a YAML string in the file, where it may be quoted, escaped or folded.
//!
//! Folding changes only white space, so the n-th visible character of the string is the n-th
//! visible character or escape of what was written.

use std::ops::Range;

use super::marker::Mark;

/// `text` with a space for each run of white space, however it was folded.
pub(crate) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The bytes of `file` that hold `part` of the marked value, or all of it.
pub(super) fn find(file: &str, mark: &Mark, part: Option<Range<usize>>) -> Range<usize> {
    let start = skip_anchor(file, mark.offset);
    let rest = &file[start..];
    let Some(value) = mark.string.as_deref().filter(|_| !rest.starts_with('!')) else {
        return start..start + token_length(rest);
    };
    let part = part.unwrap_or(0..value.len());
    let visible_before =
        |byte| value.char_indices().filter(|&(at, c)| at < byte && !c.is_whitespace()).count();
    let (first, end) = (visible_before(part.start), visible_before(part.end));
    let total = visible_before(value.len());

    let quote = rest.chars().next().filter(|c| matches!(c, '"' | '\''));
    let header = match quote {
        Some(_) => 1,
        None if rest.starts_with(['|', '>']) => rest.find(['\n', '\r']).unwrap_or(rest.len()),
        None => 0,
    };
    let written: Vec<_> = visible(file, start + header, quote).take(total).collect();
    match (written.get(first), written.last()) {
        (Some(from), _) if end > first => from.start..written.get(end - 1).unwrap_or(from).end,
        (Some(from), _) => from.start..from.start,
        (None, Some(last)) => last.end..last.end,
        (None, None) => start..start,
    }
}

/// The bytes up to the end of a word or, within the line, of what brackets enclose.
fn token_length(text: &str) -> usize {
    let mut open = 0;
    let end = text.find(|c: char| {
        let is_end = c == '\n' || (open == 0 && (c.is_whitespace() || ",]}".contains(c)));
        open += i32::from("[{".contains(c)) - i32::from("]}".contains(c));
        is_end
    });
    end.unwrap_or(text.len())
}

fn skip_anchor(file: &str, offset: usize) -> usize {
    match file[offset..].strip_prefix('&') {
        Some(rest) => {
            file.len() - rest.trim_start_matches(|c: char| !c.is_whitespace()).trim_start().len()
        }
        None => offset,
    }
}

/// The bytes of each character or escape from `at` on that stands for something visible.
fn visible(file: &str, mut at: usize, quote: Option<char>) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        loop {
            let mut chars = file.get(at..)?.chars();
            let (length, is_blank) = match (chars.next()?, quote) {
                ('\'', Some('\'')) => (2, false),
                ('\\', Some('"')) => match chars.next()? {
                    'x' => (4, false),
                    'u' => (6, false),
                    'U' => (10, false),
                    c => (1 + c.len_utf8(), c.is_whitespace() || "ntrvfNLP_".contains(c)),
                },
                (c, _) => (c.len_utf8(), c.is_whitespace()),
            };
            at += length;
            if !is_blank {
                return Some(at - length..at);
            }
        }
    })
}
