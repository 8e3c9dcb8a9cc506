//! Learns where each YAML node starts from the errors of a reading that fails on purpose.

use serde::de;

use super::Yaml;

/// Where a node starts. An empty list or map is marked at the scalar before it.
#[derive(Clone, Debug, Default)]
pub(super) struct Mark {
    pub offset: usize,
    pub string: Option<String>,
}

/// Collects marks during a second reading.
pub(super) struct Marker {
    pub marks: Vec<Mark>,
    /// The scalar whose reading was just made to fail.
    pub pending: Option<Yaml>,
    /// As the parser counts lines.
    line_starts: Vec<usize>,
    /// The last line, column and offset found, from which a later column is a short walk.
    cursor: (usize, usize, usize),
}

impl Marker {
    pub const PROBE: &str = "probe";

    pub fn new(text: &str) -> Self {
        let breaks = text.match_indices(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']);
        let starts = std::iter::once(0).chain(breaks.map(|(at, found)| at + found.len()));
        Self { marks: vec![], pending: None, line_starts: starts.collect(), cursor: (1, 1, 0) }
    }

    /// Marks those of the first `nodes` nodes that have no mark yet, and undoes a probe's failure.
    pub fn record<E: de::Error>(
        &mut self,
        text: &str,
        nodes: usize,
        result: Result<Yaml, E>,
    ) -> Result<Yaml, E> {
        let (Err(error), Some(value)) = (&result, self.pending.take()) else {
            if self.marks.len() < nodes {
                self.marks.resize(nodes, self.marks.last().cloned().unwrap_or_default());
            }
            return result;
        };
        // Behind serde's traits, an error gives up its position only as text.
        let message = error.to_string();
        let position = message.rsplit(Self::PROBE).next().and_then(|rest| {
            let (line, column) = rest.strip_prefix(" at line ")?.split_once(" column ")?;
            Some((line.parse().ok()?, column.parse().ok()?))
        });
        let offset = self.offset(text, position.unwrap_or((1, 1)));
        let string = if let Yaml::Str(string) = &value { Some(string.clone()) } else { None };
        self.marks.resize(nodes, Mark { offset, string });
        Ok(value)
    }

    /// Moves the mark of a finished list or map from its first child back to its bracket or dash.
    pub fn close(&mut self, text: &str, number: usize, value: &Yaml) {
        let openers: &[char] = match value {
            Yaml::List(_) => &['[', '-'],
            Yaml::Map(_) => &['{'],
            _ => return,
        };
        let Some(child) = self.marks.get(number + 1) else { return };
        self.marks[number] = match text[..child.offset].trim_end().strip_suffix(openers) {
            Some(before) => Mark { offset: before.len(), string: None },
            None => child.clone(),
        };
    }

    fn offset(&mut self, text: &str, (line, column): (usize, usize)) -> usize {
        if self.cursor.0 != line || self.cursor.1 > column {
            self.cursor = (line, 1, self.line_starts.get(line - 1).copied().unwrap_or(text.len()));
        }
        let (_, from_column, from) = self.cursor;
        let skipped = text[from..].chars().take(column - from_column).map(char::len_utf8);
        self.cursor = (line, column, from + skipped.sum::<usize>());
        self.cursor.2
    }
}
