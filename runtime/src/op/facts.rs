//! What a spec tells a host's passes about an op, besides its rules.

use super::{OpDef, OpVersion};

impl OpDef {
    /// The other names by which a [`Registry`](crate::Registry) finds the op, without the dialect.
    pub fn aliases(&self) -> &'static [&'static str] {
        self.naming.aliases
    }

    /// What to use instead, if the op is deprecated.
    pub fn deprecated(&self) -> Option<&'static str> {
        self.naming.deprecated
    }

    /// The spec's `meta`, which is an empty object if it has none. Each call parses it anew.
    pub fn meta(&self) -> serde_json::Value {
        serde_json::from_str(self.meta).unwrap_or_default()
    }
}

impl OpVersion {
    /// The traits that the spec declares or implies, those of its dialect included, sorted.
    pub fn traits(&self) -> &'static [&'static str] {
        self.traits
    }

    /// Whether this is one of [`traits`](Self::traits).
    pub fn has_trait(&self, name: &str) -> bool {
        self.traits.contains(&name)
    }

    /// Whether the first two input tensors may change places.
    pub fn is_commutative(&self) -> bool {
        self.has_trait("commutative")
    }

    /// Whether each output element follows from the broadcast inputs' elements at its position.
    pub fn is_elementwise(&self) -> bool {
        self.has_trait("elementwise")
    }

    /// Whether a kernel may write the first output over an input of its element type and count.
    pub fn may_run_in_place(&self) -> bool {
        self.has_trait("in_place")
    }

    /// Whether running the op does more than give its outputs, so that it must not be dropped,
    /// merged or folded.
    pub fn has_side_effects(&self) -> bool {
        self.has_trait("side_effects")
    }
}
