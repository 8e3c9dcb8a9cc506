//! Finds what must be kept from the YAML parser, which would be slow over it or misread it.

use std::{collections::HashSet, ops::Range};

/// The parser takes quadratic time over open brackets, so a longer run never reaches it.
const MAX_OPEN_BRACKETS: usize = 1024;

/// Where a document has too many brackets open, not counting those in quotes and comments.
pub(super) fn find_runaway_bracket(text: &str) -> Option<usize> {
    let (mut open, mut previous) = (0usize, b'\n');
    // The quote, or the line break, that ends what is being skipped.
    let (mut skip_to, mut is_escaped) = (None, false);
    text.bytes().enumerate().position(|(at, byte)| {
        let starts_word = b" \t\n[{,".contains(&previous);
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\n' => {
                open = if text[at..].starts_with("\n---") { 0 } else { open };
                // Outside brackets, a lone quote is more likely prose than the start of a string.
                skip_to = skip_to.filter(|&end| end != byte && open > 0);
            }
            b'\\' if skip_to == Some(b'"') => is_escaped = true,
            _ if skip_to.is_some() => skip_to = skip_to.filter(|&end| end != byte),
            b'"' | b'\'' if starts_word => skip_to = Some(byte),
            b'#' if starts_word => skip_to = Some(b'\n'),
            b'[' | b'{' => open += 1,
            b']' | b'}' => open = open.saturating_sub(1),
            _ => {}
        }
        previous = byte;
        open > MAX_OPEN_BRACKETS
    })
}

/// The second `&name` of an anchor that a document sets twice and refers to. After one, the
/// parser resolves aliases to the wrong values. `strings_in` gives all the strings of some YAML.
pub(super) fn find_repeated_anchor(
    text: &str,
    strings_in: impl FnOnce(&str) -> Vec<String>,
) -> Option<Range<usize>> {
    find_repeat(text, &HashSet::new())?;
    // Only the parser knows which of these words are prose. So each becomes an anchor that holds
    // its own place, and those that the parser hands back within strings are no anchors.
    const MARK: &str = "&-place-";
    let mut words: Vec<_> = marked_words(text, '&').chain(marked_words(text, '*')).collect();
    words.sort_unstable();
    let (mut probe, mut end) = (String::new(), 0);
    for (at, name) in words {
        probe.extend([&text[end..at], MARK, &at.to_string(), "-"]);
        end = at + 1 + name.len();
    }
    let strings = strings_in(&(probe + &text[end..]));
    let places = strings.iter().flat_map(|string| string.split(MARK).skip(1));
    find_repeat(text, &places.filter_map(|rest| rest.split('-').next()?.parse().ok()).collect())
}

/// As [`find_repeated_anchor`], taking every word that does not start at a place in `prose`.
fn find_repeat(text: &str, prose: &HashSet<usize>) -> Option<Range<usize>> {
    let mut offset = 0;
    text.split_inclusive("\n---").find_map(|document| {
        let start = offset;
        offset += document.len();
        let words =
            |sigil| marked_words(document, sigil).filter(|(at, _)| !prose.contains(&(start + at)));
        let aliases: HashSet<_> = words('*').map(|(_, name)| name).collect();
        let mut seen = HashSet::new();
        let (at, name) =
            words('&').find(|(_, name)| aliases.contains(name) && !seen.insert(*name))?;
        Some(start + at..start + at + 1 + name.len())
    })
}

/// The names that follow `sigil` where a value may start, outside comments.
fn marked_words(text: &str, sigil: char) -> impl Iterator<Item = (usize, &str)> {
    let mut offset = 0;
    text.split_inclusive('\n').flat_map(move |line| {
        let start = offset;
        offset += line.len();
        let line = line.split('#').next().unwrap_or_default();
        line.match_indices(sigil).filter_map(move |(at, _)| {
            let last = line[..at].trim_end().chars().next_back();
            let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
            let name = line[at + 1..].split(|c| !is_name(c)).next()?;
            (last.is_none_or(|c| ":-,[{".contains(c)) && !name.is_empty())
                .then_some((start + at, name))
        })
    })
}
