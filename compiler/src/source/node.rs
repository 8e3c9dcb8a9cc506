//! YAML as a tree in which every key and value has a span.

use super::{Span, Spanned, Text};

/// The most lists and maps that may enclose one another.
pub(super) const MAX_DEPTH: usize = 64;

/// A YAML value and its place.
pub type Node = Spanned<Yaml>;

/// A YAML value, with aliases and merge keys resolved.
#[derive(Clone, Debug, PartialEq)]
pub enum Yaml {
    /// `null`, `~` or nothing.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// An integer.
    Int(i128),
    /// Any other number.
    Float(f64),
    /// A string.
    Str(String),
    /// A sequence.
    List(Vec<Node>),
    /// A mapping, in the order written, with distinct keys.
    Map(Vec<(Text, Node)>),
    /// Something that has been reported as an error already.
    Invalid,
}

impl Node {
    /// What a node counts for, besides its text, against the limits on expansion.
    pub(super) const OVERHEAD: usize = 4;

    /// A string, number or boolean as text.
    pub fn text(&self) -> Option<Text> {
        let text = match &self.value {
            Yaml::Str(text) => text.clone(),
            Yaml::Bool(value) => value.to_string(),
            Yaml::Int(value) => value.to_string(),
            Yaml::Float(value) => format!("{value:?}"),
            _ => return None,
        };
        Some(Text::new(text, self.span))
    }

    /// The items of a list.
    pub fn items(&self) -> Option<&[Node]> {
        if let Yaml::List(items) = &self.value { Some(items) } else { None }
    }

    /// The entries of a map.
    pub fn entries(&self) -> Option<&[(Text, Node)]> {
        if let Yaml::Map(entries) = &self.value { Some(entries) } else { None }
    }

    /// The value that a map has for `key`.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries()?.iter().find(|(name, _)| name.value == key).map(|(_, node)| node)
    }

    /// What this is, for a message: "a list".
    pub fn describe(&self) -> String {
        match &self.value {
            Yaml::Null | Yaml::Invalid => "nothing".to_owned(),
            Yaml::Bool(value) => format!("`{value}`"),
            Yaml::Int(value) => format!("the integer {value}"),
            Yaml::Float(value) => format!("the number {value:?}"),
            Yaml::Str(text) if text.len() <= 32 => format!("the text {text:?}"),
            Yaml::Str(_) => "text".to_owned(),
            Yaml::List(_) => "a list".to_owned(),
            Yaml::Map(_) => "a map".to_owned(),
        }
    }

    /// The same value as JSON, in which a float that is not finite is `"nan"`, `"inf"` or `"-inf"`.
    pub fn to_json(&self) -> serde_json::Value {
        use serde_json::{Number, Value};
        match &self.value {
            Yaml::Null | Yaml::Invalid => Value::Null,
            Yaml::Bool(value) => (*value).into(),
            Yaml::Int(value) => {
                Number::from_i128(*value).map_or_else(|| (*value as f64).into(), Value::Number)
            }
            Yaml::Float(value) => Number::from_f64(*value)
                .map_or_else(|| value.to_string().to_lowercase().into(), Value::Number),
            Yaml::Str(text) => text.as_str().into(),
            Yaml::List(items) => items.iter().map(Self::to_json).collect(),
            Yaml::Map(entries) => {
                entries.iter().map(|(key, node)| (key.value.clone(), node.to_json())).collect()
            }
        }
    }

    /// The entries of the map that this map has for `key`, if any.
    pub(crate) fn entries_of(&self, key: &str) -> &[(Text, Node)] {
        self.get(key).and_then(Self::entries).unwrap_or_default()
    }

    /// The items of the list that this map has for `key`, if any.
    pub(crate) fn items_of(&self, key: &str) -> &[Node] {
        self.get(key).and_then(Self::items).unwrap_or_default()
    }

    /// The strings in the list that this map has for `key`.
    pub(crate) fn texts_of(&self, key: &str) -> Vec<Text> {
        self.items_of(key).iter().filter_map(Self::text).collect()
    }

    pub(crate) fn text_of(&self, key: &str) -> Option<Text> {
        self.get(key)?.text()
    }

    /// The trimmed text for `key`, or an empty string.
    pub(crate) fn prose_of(&self, key: &str) -> String {
        self.text_of(key).map(|text| text.trim().to_owned()).unwrap_or_default()
    }

    pub(crate) fn number_of(&self, key: &str) -> Option<Spanned<u32>> {
        let node = self.get(key)?;
        let Yaml::Int(number) = node.value else { return None };
        Some(Spanned::new(number.try_into().ok()?, node.span))
    }

    /// Whether this map has `true` for `key`.
    pub(crate) fn is_set(&self, key: &str) -> bool {
        self.get(key).is_some_and(|node| node.value == Yaml::Bool(true))
    }

    /// Whether an error was reported about any part of this.
    pub(crate) fn is_broken(&self) -> bool {
        match &self.value {
            Yaml::List(items) => items.iter().any(Self::is_broken),
            Yaml::Map(entries) => entries.iter().any(|(_, node)| node.is_broken()),
            value => *value == Yaml::Invalid,
        }
    }

    /// What this counts for against the limits on expansion. What a template's arguments have
    /// nested more deeply than a file may is past any of them.
    pub(crate) fn size(&self) -> usize {
        self.size_within(MAX_DEPTH).unwrap_or(u32::MAX as usize >> 1)
    }

    fn size_within(&self, levels: usize) -> Option<usize> {
        let inner = |node: &Self| node.size_within(levels.checked_sub(1)?);
        let content = match &self.value {
            Yaml::Str(text) => text.len(),
            Yaml::List(items) => items.iter().map(inner).sum::<Option<_>>()?,
            Yaml::Map(entries) => entries
                .iter()
                .map(|(key, node)| Some(key.len() + inner(node)?))
                .sum::<Option<_>>()?,
            _ => 0,
        };
        Some(content + Self::OVERHEAD)
    }

    pub(crate) const fn invalid(span: Span) -> Self {
        Self::new(Yaml::Invalid, span)
    }
}
