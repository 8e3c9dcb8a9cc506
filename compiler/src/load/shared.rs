//! What `dialect.yaml` and the `common.yaml` files hold.

use super::conform::Conformer;
use super::folder::Role;
use super::format;
use crate::diagnostic::Diagnostics;
use crate::source::{Node, Text, Yaml};

/// The definitions that all ops of a dialect see.
#[derive(Clone, Default)]
pub(super) struct Shared {
    pub header: Option<Node>,
    pub type_sets: Vec<(Text, Node)>,
    /// These are not imported: a dialect declares each that its ops have.
    pub traits: Vec<(Text, Node)>,
    pub functions: Vec<(Text, Node)>,
    pub templates: Vec<(Text, Node)>,
    /// Whether an error may have hidden a definition, so that looking for one proves nothing.
    pub has_gaps: bool,
}

/// Each kind of definition has names of its own.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    TypeSet,
    Function,
    Template,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::TypeSet, Self::Function, Self::Template];

    pub fn noun(self) -> &'static str {
        match self {
            Self::TypeSet => "type set",
            Self::Function => "function",
            Self::Template => "template",
        }
    }
}

impl Shared {
    pub fn add(&mut self, node: Node, role: Role, diagnostics: &mut Diagnostics) {
        let is_header = role == Role::Dialect && self.header.is_none();
        let record = if is_header { &format::DIALECT } else { &format::COMMON };
        let node = Conformer { diagnostics, has_holes: true }.record(node, record);
        let is_gap = |(key, value): &(Text, Node)| {
            value.value == Yaml::Invalid && !matches!(key.as_str(), "summary" | "doc")
        };
        self.has_gaps |= node.entries().is_none_or(|entries| entries.iter().any(is_gap));
        self.type_sets.extend_from_slice(node.entries_of("type_sets"));
        self.traits.extend_from_slice(node.entries_of("traits"));
        self.functions.extend_from_slice(node.entries_of("functions"));
        self.templates.extend_from_slice(node.entries_of("templates"));
        if is_header {
            self.header = Some(node);
        }
    }

    pub fn name(&self) -> Option<Text> {
        self.header.as_ref()?.text_of("dialect")
    }

    pub fn imports(&self) -> Vec<Text> {
        self.header.as_ref().map(|header| header.texts_of("import")).unwrap_or_default()
    }

    pub fn of(&self, kind: Kind) -> &[(Text, Node)] {
        match kind {
            Kind::TypeSet => &self.type_sets,
            Kind::Function => &self.functions,
            Kind::Template => &self.templates,
        }
    }

    pub fn of_mut(&mut self, kind: Kind) -> &mut Vec<(Text, Node)> {
        match kind {
            Kind::TypeSet => &mut self.type_sets,
            Kind::Function => &mut self.functions,
            Kind::Template => &mut self.templates,
        }
    }

    pub fn find(&self, kind: Kind, name: &str) -> Option<&(Text, Node)> {
        self.of(kind).iter().find(|(known, _)| known.value == name)
    }
}
