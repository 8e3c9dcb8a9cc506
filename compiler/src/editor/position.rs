//! Places as the protocol writes them: URIs, lines from 0, and columns in UTF-16 code units.

use std::ops::Range;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value as Json, json};

use crate::source::Place;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~').remove(b':');

/// The file that a URI names, if it is on this machine.
pub(super) fn path_of(uri: &str) -> Option<PathBuf> {
    let path = uri.strip_prefix("file:///").or(uri.strip_prefix("file://localhost/"))?;
    let path = percent_decode_str(path).decode_utf8().ok()?;
    Some(if cfg!(windows) { path.as_ref().into() } else { format!("/{path}").into() })
}

pub(super) fn uri_of(path: &Path) -> String {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED))
}

/// The text with `\n` for each of the protocol's line ends, which moves no position.
pub(super) fn normalized(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// The byte at a position. One past the end of its line, or of the text, is at that end.
pub(super) fn offset_of(text: &str, position: &Json) -> Option<usize> {
    let (line, column) = (position["line"].as_u64()?, position["character"].as_u64()?);
    let start: usize = text.split_inclusive('\n').take(line as usize).map(str::len).sum();
    let mut units = 0;
    let length = text[start..].find(|character: char| {
        units += character.len_utf16() as u64;
        character == '\n' || units > column
    });
    Some(length.map_or(text.len(), |length| start + length))
}

/// Where the line that holds this byte starts and ends.
pub(super) fn line_around(text: &str, at: usize) -> Range<usize> {
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    start..text[at..].find('\n').map_or(text.len(), |length| at + length)
}

/// The range of some bytes within one line.
pub(super) fn range_of(text: &str, bytes: Range<usize>) -> Json {
    let start = line_around(text, bytes.start).start;
    let line = text[..start].matches('\n').count();
    range(line, &text[start..], bytes.start - start..bytes.end - start)
}

/// The range of a place. One that is a whole file is at its start.
pub(super) fn range_at(place: &Place<'_>) -> Json {
    match &place.excerpt {
        Some(excerpt) => range(excerpt.line - 1, excerpt.text, excerpt.start..excerpt.end),
        None => range(0, "", 0..0),
    }
}

fn range(line: usize, text: &str, bytes: Range<usize>) -> Json {
    let position =
        |at: usize| json!({"line": line, "character": text[..at].encode_utf16().count()});
    json!({"start": position(bytes.start), "end": position(bytes.end)})
}

/// Whether two ranges have a position in common, counting their ends.
pub(super) fn touch(one: &Json, other: &Json) -> bool {
    let key = |position: &Json| (position["line"].as_u64(), position["character"].as_u64());
    key(&one["start"]) <= key(&other["end"]) && key(&other["start"]) <= key(&one["end"])
}
