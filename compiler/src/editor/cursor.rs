//! Where a cursor stands in YAML that may be half typed, going by indentation and brackets.

use std::ops::Range;

use super::position::line_around;
use super::project::is_in_word;

/// Stands in a path for an item of a list.
pub(super) const ITEM: &str = "-";

pub(super) struct Cursor<'t> {
    pub text: &'t str,
    pub at: usize,
    /// The word that it touches, which may be empty.
    pub word: Range<usize>,
    /// The YAML document that it is in.
    pub document: Range<usize>,
    /// The keys and items that lead to it.
    pub path: Vec<&'t str>,
    /// Whether it is where a key may start. Otherwise it is in a value.
    pub is_key: bool,
    /// Where that key or value starts.
    pub start: usize,
    /// The keys before it in the innermost block map.
    pub earlier: Vec<Range<usize>>,
    /// What would close the quotes and brackets of YAML that are open.
    pub closers: String,
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t str, at: usize) -> Self {
        let after = text[at..].trim_start_matches(is_in_word);
        let word = text[..at].trim_end_matches(is_in_word).len()..text.len() - after.len();
        let separators = text.match_indices("\n---").map(|(end, _)| end + 1);
        let start = separators.clone().take_while(|start| *start <= at).last().unwrap_or(0);
        let document =
            start..separators.into_iter().find(|start| *start > at).unwrap_or(text.len());
        let (path, earlier, closers) = Default::default();
        let mut cursor =
            Self { text, at, word, document, path, is_key: true, start: at, earlier, closers };
        if let Some(value) = cursor.read_blocks() {
            cursor.read_value(value);
        }
        cursor
    }

    pub fn word(&self) -> &'t str {
        &self.text[self.word.clone()]
    }

    /// The key or value up to the word.
    pub fn before(&self) -> &'t str {
        &self.text[self.start.min(self.word.start)..self.word.start]
    }

    pub fn after(&self) -> &'t str {
        &self.text[self.word.end..]
    }

    pub fn is_in_comment(&self) -> bool {
        let line = &self.text[line_around(self.text, self.at).start..self.at];
        line.starts_with('#') || (line.contains(" #") && !self.closers.contains(['"', '\'']))
    }

    /// Follows the lines up to the cursor. Gives the start of the value that it is in.
    fn read_blocks(&mut self) -> Option<usize> {
        // The column of each key or dash that is open, and the keys that came before it.
        let mut open: Vec<(usize, &str)> = Vec::new();
        let mut keys: Vec<(usize, Range<usize>)> = Vec::new();
        let (mut value, mut next) = (None, self.document.start);
        while next <= self.at {
            let line = line_around(self.text, next);
            let is_last = line.end >= self.at;
            next = line.end + 1;
            let mut rest = self.text[line.clone()].trim_start_matches(' ');
            let mut column = (line.len() - rest.len()).min(self.at - line.start);
            let is_blank = rest.is_empty() || rest.starts_with('#') || rest.starts_with("---");
            let continues =
                value.is_some() && open.last().is_some_and(|(owner, _)| column > *owner);
            if continues || (is_blank && !is_last) {
                continue;
            }
            value = None;
            while rest.starts_with("- ") && line.start + column < self.at {
                open.retain(|&(at, name)| at < column || (at == column && name != ITEM));
                open.push((column, ITEM));
                keys.retain(|(at, _)| *at <= column);
                rest = rest[1..].trim_start_matches(' ');
                column = (line.len() - rest.len()).min(self.at - line.start);
            }
            open.retain(|(at, _)| *at < column);
            keys.retain(|(at, _)| *at <= column);
            let start = line.start + column;
            self.start = start;
            self.earlier =
                keys.iter().filter(|key| key.0 == column).map(|key| key.1.clone()).collect();
            match key_length(rest) {
                Some(length) if start + length < self.at => {
                    open.push((column, rest[..length].trim_matches(['"', '\'', ' '])));
                    keys.push((column, start..start + length));
                    let written = rest[length + 1..].trim_start();
                    let has_value =
                        is_last || !(written.is_empty() || written.starts_with(['#', '&']));
                    value = has_value.then_some(start + length + 1);
                }
                Some(_) => {}
                None if is_last && self.text[start..self.at].chars().all(is_in_word) => {}
                None if is_last || rest.starts_with(['{', '[', '|', '>']) => value = Some(start),
                None => {}
            }
        }
        self.path = open.into_iter().map(|(_, name)| name).collect();
        value
    }

    /// Follows the brackets and quotes of a value up to the cursor.
    fn read_value(&mut self, start: usize) {
        // The closing bracket of each open list or map, and the length of the path outside it.
        let mut open: Vec<(char, usize)> = Vec::new();
        let (mut quote, mut depth, mut is_fresh) = (None, 0_usize, true);
        (self.is_key, self.start) = (false, start);
        for (offset, character) in self.text[start..self.at].char_indices() {
            let at = start + offset;
            match character {
                _ if quote.is_some() => {
                    quote = quote
                        .filter(|quote| *quote != character || self.text[..at].ends_with('\\'));
                    continue;
                }
                ' ' | '\n' => continue,
                '"' | '\'' if is_fresh => quote = Some(character),
                '{' | '[' if is_fresh => {
                    open.push((if character == '{' { '}' } else { ']' }, self.path.len()))
                }
                '{' | '[' | '(' => depth += 1,
                '}' | ']' | ')' if depth > 0 => depth -= 1,
                '}' | ']' => {
                    if let Some((_, outside)) = open.pop() {
                        self.path.truncate(outside);
                        self.is_key = false;
                    }
                }
                ':' if self.is_key => {
                    self.path.push(self.text[self.start..at].trim().trim_matches(['"', '\'']));
                    (self.is_key, self.start, is_fresh) = (false, at + 1, true);
                    continue;
                }
                _ => {}
            }
            is_fresh = match open.last() {
                Some(&(closer, outside)) if depth == 0 && "{[,".contains(character) => {
                    self.path.truncate(outside);
                    self.path.extend((closer == ']').then_some(ITEM));
                    (self.is_key, self.start) = (closer == '}', at + 1);
                    self.earlier.clear();
                    true
                }
                _ => false,
            };
        }
        self.closers =
            quote.into_iter().chain(open.iter().rev().map(|(closer, _)| *closer)).collect();
    }
}

/// The length of the key that a line starts with.
pub(super) fn key_length(line: &str) -> Option<usize> {
    let from = match line.chars().next()? {
        '{' | '[' | '|' | '>' | '#' => return None,
        quote @ ('"' | '\'') => line[1..].find(quote)? + 2,
        _ => 0,
    };
    let is_end = |at: &usize| line[at + 1..].chars().next().is_none_or(|next| next == ' ');
    line.match_indices(':').map(|(at, _)| at).find(|at| *at >= from && is_end(at))
}
