//! Everything that touches `serde_yaml`.
//!
//! It keeps no positions for values, but its errors have them. So nodes are only numbered as they
//! are read, and a report reads the file again, failing at each scalar to learn where it is.

use std::{collections::HashSet, fmt};

use serde::de::{self, DeserializeSeed, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};

use super::marker::{Mark, Marker};
use super::node::MAX_DEPTH;
use super::{Node, Span, Text, Yaml, screen};
use crate::diagnostic::Diagnostics;
use crate::span::{FileId, Origin};

/// The most keys in one map. Later stages look keys up by walking the map.
const MAX_KEYS: usize = 4096;
/// Aliases may expand a file to this many times its size, plus [`ALIAS_ALLOWANCE`] bytes.
const MAX_ALIAS_GROWTH: usize = 10;
const ALIAS_ALLOWANCE: usize = 1 << 20;
/// The keys that hold prose, in which a `#` is more likely a word than a comment.
const PROSE_KEYS: [&str; 5] = ["message", "summary", "doc", "note", "error"];
const QUOTE_IT: &str = "put the whole value in quotes";

/// The documents of a file that are not empty. After a syntax error, the last is `Invalid`.
pub(super) fn parse(text: &str, file: FileId, diagnostics: &mut Diagnostics) -> Vec<Node> {
    if let Some(at) = screen::find_runaway_bracket(text) {
        let span = Span::file(file).slice(at..at + 1);
        diagnostics.error(span, too_deep());
        return vec![Node::invalid(span)];
    }
    if let Some(bytes) = screen::find_repeated_anchor(text, |probe| strings_in(probe, file)) {
        let message = format!("the anchor `{}` is set twice", &text[bytes.clone()]);
        let span = Span::file(file).slice(bytes);
        diagnostics.error(span, message).help("give each anchor its own name");
        return vec![Node::invalid(span)];
    }
    Reader::new(text, file, diagnostics).documents()
}

/// The mark of each node that [`parse`] made of `text`, by its number.
pub(super) fn marks(text: &str, file: FileId) -> Vec<Mark> {
    let mut repeated = Diagnostics::default();
    let mut reader = Reader::new(text, file, &mut repeated);
    reader.marker = Some(Marker::new(text));
    reader.documents();
    reader.marker.map(|marker| marker.marks).unwrap_or_default()
}

/// Every string and key that can be read of `text`.
fn strings_in(text: &str, file: FileId) -> Vec<String> {
    let mut nodes = Reader::new(text, file, &mut Diagnostics::default()).documents();
    let mut strings = Vec::new();
    while let Some(node) = nodes.pop() {
        match node.value {
            Yaml::Str(string) => strings.push(string),
            Yaml::List(items) => nodes.extend(items),
            Yaml::Map(entries) => entries.into_iter().for_each(|(key, value)| {
                strings.push(key.value);
                nodes.push(value);
            }),
            _ => {}
        }
    }
    strings
}

fn too_deep() -> String {
    format!("lists and maps may be nested at most {MAX_DEPTH} deep")
}

fn too_many_aliases() -> String {
    format!("aliases expand this file to more than {MAX_ALIAS_GROWTH} times its size")
}

struct Reader<'a> {
    text: &'a str,
    file: FileId,
    diagnostics: &'a mut Diagnostics,
    nodes: u32,
    depth: usize,
    bytes_left: usize,
    /// Where a comment with no space after its `#` ends the last scalar.
    tight_comment: Option<usize>,
    /// The limit that stopped the reading.
    refusal: Option<String>,
    marker: Option<Marker>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, file: FileId, diagnostics: &'a mut Diagnostics) -> Self {
        let bytes_left = text.len() * MAX_ALIAS_GROWTH + ALIAS_ALLOWANCE;
        let (nodes, depth, tight_comment, refusal, marker) = Default::default();
        Self { text, file, diagnostics, nodes, depth, bytes_left, tight_comment, refusal, marker }
    }

    fn documents(&mut self) -> Vec<Node> {
        let mut documents = Vec::new();
        for document in serde_yaml::Deserializer::from_str(self.text) {
            match self.deserialize(document) {
                Ok(node) if node.value == Yaml::Null => {}
                Ok(node) => documents.push(node),
                Err(error) => {
                    documents.push(Node::invalid(self.report(&error)));
                    break;
                }
            }
        }
        documents
    }

    fn report(&mut self, error: &serde_yaml::Error) -> Span {
        let at = error.location().map(|location| location.index().min(self.text.len()));
        let message = error.to_string();
        // A character that YAML forbids is found before lines are counted.
        let position = message.split_once(" at position ").and_then(|(_, at)| at.parse().ok());
        let at = position.or(at).map(|at| self.text.floor_char_boundary(at));
        let span = at.map_or(Span::file(self.file), |at| Span::file(self.file).slice(at..at + 1));
        let is_repetition = message.starts_with("repetition limit");
        if let Some(refusal) = self.refusal.take().or(is_repetition.then(too_many_aliases)) {
            self.diagnostics.error(span, refusal);
            return span;
        }
        let cut = message.find(" at line ").or(message.find(" at position "));
        let problem = &message[..cut.unwrap_or(message.len())];
        let diagnostic = self.diagnostics.error(span, format!("invalid YAML: {problem}"));
        if let Some((_, context)) = message.split_once(", while ") {
            diagnostic.label(format!("while {context}"));
        }
        let (before, after) = self.text.split_at(at.unwrap_or(0));
        let has_hard_space = before.rsplit('\n').take(2).any(|line| line.contains(":\u{a0}"));
        let before = before.rsplit('\n').next().unwrap_or_default();
        if problem == "unknown anchor" {
            diagnostic.help("an anchor holds within one op; a template serves several");
        } else if has_hard_space {
            diagnostic.help("a `:` on this line or the one above has a no-break space after it");
        } else if after.starts_with('\t') {
            diagnostic.help("indent with spaces, not tabs");
        } else if before.contains(": ") || before.contains(['[', '{']) {
            diagnostic.help(format!("if YAML takes a part of a value for its syntax, {QUOTE_IT}"));
        } else if problem.starts_with("mapping values") || problem.starts_with("did not find") {
            diagnostic.help("check the indentation: the keys of a map start in the same column");
        }
        span
    }

    fn refuse<E: de::Error>(&mut self, message: String) -> E {
        self.refusal = Some(message);
        E::custom("limit")
    }

    fn spend<E: de::Error>(&mut self, bytes: usize) -> Result<(), E> {
        let left = self.bytes_left.checked_sub(bytes);
        self.bytes_left = left.ok_or_else(|| self.refuse(too_many_aliases()))?;
        Ok(())
    }

    fn scalar<E: de::Error>(&mut self, value: Yaml) -> Result<Yaml, E> {
        if let Yaml::Str(text) = &value {
            self.spend(text.len())?;
        }
        let Some(marker) = &mut self.marker else { return Ok(value) };
        marker.pending = Some(value);
        Err(E::custom(Marker::PROBE))
    }

    fn check_comment(&mut self, key: &Text) {
        let Some(at) = self.tight_comment.take() else { return };
        if PROSE_KEYS.contains(&key.as_str()) {
            let span = Span::file(self.file).slice(at..at + 1);
            let message = format!("this `#` starts a comment, which cuts the `{key}` short");
            let diagnostic = if self.text[at + 1..].starts_with(|c: char| !c.is_alphabetic()) {
                self.diagnostics.error(span, message)
            } else {
                self.diagnostics.warning(span, message)
            };
            diagnostic.help(format!("{QUOTE_IT}, or start the comment with `# `"));
        }
    }

    /// The maps that the value of a `<<` key brings in.
    fn merged(&mut self, node: Node) -> Vec<(Text, Node)> {
        match node.value {
            Yaml::Map(entries) => entries,
            Yaml::List(items) => items.into_iter().flat_map(|item| self.merged(item)).collect(),
            Yaml::Invalid => vec![],
            _ => {
                let found = node.describe();
                self.diagnostics.error(node.span, format!("`<<` merges maps, but this is {found}"));
                vec![]
            }
        }
    }
}

impl<'de> DeserializeSeed<'de> for &mut Reader<'_> {
    type Value = Node;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        let number = self.nodes;
        self.nodes += 1;
        self.depth += 1;
        self.tight_comment = None;
        let result = deserializer.deserialize_any(&mut *self);
        self.depth -= 1;
        let value = match &mut self.marker {
            Some(marker) => {
                let value = marker.record(self.text, self.nodes as usize, result)?;
                marker.close(self.text, number as usize, &value);
                value
            }
            None => result?,
        };
        self.spend(Node::OVERHEAD)?;
        Ok(Node::new(value, Span::whole(Origin::Node(self.file, number))))
    }
}

impl<'de> Visitor<'de> for &mut Reader<'_> {
    type Value = Yaml;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a YAML value")
    }

    fn visit_none<E: de::Error>(self) -> Result<Yaml, E> {
        self.scalar(Yaml::Null)
    }

    fn visit_unit<E: de::Error>(self) -> Result<Yaml, E> {
        self.scalar(Yaml::Null)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Yaml, E> {
        self.scalar(Yaml::Bool(value))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Yaml, E> {
        self.scalar(Yaml::Int(value.into()))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Yaml, E> {
        self.scalar(Yaml::Int(value.into()))
    }

    fn visit_i128<E: de::Error>(self, value: i128) -> Result<Yaml, E> {
        self.scalar(Yaml::Int(value))
    }

    fn visit_u128<E: de::Error>(self, value: u128) -> Result<Yaml, E> {
        self.scalar(value.try_into().map_or(Yaml::Float(value as f64), Yaml::Int))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Yaml, E> {
        self.scalar(Yaml::Float(value))
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Yaml, E> {
        self.scalar(Yaml::Str(value.to_owned()))
    }

    fn visit_borrowed_str<E: de::Error>(self, value: &'de str) -> Result<Yaml, E> {
        let end = value.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr()) + value.len();
        let comment = self.text.get(end..).and_then(|rest| rest.strip_prefix(" #"));
        if comment.is_some_and(|rest| rest.starts_with(|c: char| !c.is_whitespace() && c != '#')) {
            self.tight_comment = Some(end + 1);
        }
        self.visit_str(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Yaml, A::Error> {
        if self.depth > MAX_DEPTH {
            return Err(self.refuse(too_deep()));
        }
        let mut items = Vec::new();
        while let Some(item) = access.next_element_seed(&mut *self)? {
            items.push(item);
        }
        Ok(Yaml::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Yaml, A::Error> {
        if self.depth > MAX_DEPTH {
            return Err(self.refuse(too_deep()));
        }
        let mut own = HashSet::<Text>::new();
        let mut entries = Vec::new();
        while let Some(key) = access.next_key_seed(&mut *self)? {
            let value = access.next_value_seed(&mut *self)?;
            let Some(key) = key.text() else {
                if key.value != Yaml::Invalid {
                    let message = format!("expected a name as the key, found {}", key.describe());
                    self.diagnostics.error(key.span, message).help(QUOTE_IT);
                }
                continue;
            };
            self.check_comment(&key);
            if key.value == "<<" {
                entries.extend(self.merged(value).into_iter().map(|entry| (entry, true)));
            } else if let Some(first) = own.get(&key) {
                let error = self.diagnostics.error(key.span, format!("duplicate key `{key}`"));
                error.related(first.span, "first given here");
                if key.value == "op" {
                    error.help("separate the ops of a file with a line `---`");
                    while access.next_entry::<de::IgnoredAny, de::IgnoredAny>()?.is_some() {}
                    return Ok(Yaml::Invalid);
                }
            } else {
                own.insert(key.clone());
                entries.push(((key, value), false));
            }
            if entries.len() > MAX_KEYS {
                return Err(self.refuse(format!("a map may have at most {MAX_KEYS} keys")));
            }
        }
        entries.retain(|((key, _), is_merged)| !is_merged || own.insert(key.clone()));
        Ok(Yaml::Map(entries.into_iter().map(|(entry, _)| entry).collect()))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<Yaml, A::Error> {
        let (_, tagged) = access.variant::<de::IgnoredAny>()?;
        let node = tagged.newtype_variant_seed(&mut *self)?;
        self.diagnostics
            .error(node.span, "YAML reads a leading `!` as a tag, not as \"not\"")
            .help(QUOTE_IT);
        Ok(Yaml::Invalid)
    }
}
