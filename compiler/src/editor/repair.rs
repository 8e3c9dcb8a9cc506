//! Texts like a half-typed one that may load, so that the names of its op can be known.
//!
//! Each keeps only the cursor's document, and every line where it was.

use std::ops::Range;

use super::cursor::{Cursor, key_length};
use super::position::line_around;

/// A value that loads as a rule, as an input and as an output.
const NEUTRAL: &str = " f32[*]";
/// The output of an op that has none yet.
pub(super) const UNWRITTEN: &str = "not_yet_written";

/// The document with one change each, the smallest first. `suspects` are lines, counted from 1, at
/// which the parser gave up.
pub(super) fn candidates(cursor: &Cursor<'_>, suspects: &[usize]) -> Vec<String> {
    let Cursor { text, at, document, .. } = cursor;
    let own = line_around(text, *at);
    let mut edits = vec![(*at..*at, ""), (*at..own.end, cursor.closers.as_str())];
    let starts = suspects.iter().flat_map(|line| [line.saturating_sub(1), line.saturating_sub(2)]);
    let starts = starts.map(|before| text.split_inclusive('\n').take(before).map(str::len).sum());
    for line in [own].into_iter().chain(starts.map(|start| line_around(text, start))) {
        let key = key_length(&text[line.clone()]);
        edits.extend(key.map(|length| (line.start + length + 1..line.end, NEUTRAL)));
        edits.push((line, ""));
    }
    let is_inside =
        |range: &Range<usize>| document.start <= range.start && range.end <= document.end;
    let above = "\n".repeat(text[..document.start].matches('\n').count());
    let repaired = edits.into_iter().filter(|(range, _)| is_inside(range)).map(|(range, new)| {
        let (before, after) = (&text[document.start..range.start], &text[range.end..document.end]);
        with_outputs(format!("{above}{before}{new}{after}"))
    });
    repaired.collect()
}

/// Ops are written from the top, and one without outputs does not load.
fn with_outputs(text: String) -> String {
    let has = |key| text.lines().any(|line| line.starts_with(key));
    if !has("op:") || has("outputs:") {
        return text;
    }
    format!("{text}\noutputs: {{{UNWRITTEN}: 'f32[]'}}\n")
}
