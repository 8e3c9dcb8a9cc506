//! Aliases and deprecation.

use super::AttrDef;

/// The other names of an op or an attribute, and whether it is on its way out.
#[derive(Debug)]
pub struct Naming {
    /// Names that it also goes by.
    pub aliases: &'static [&'static str],
    /// What to use instead.
    pub deprecated: Option<&'static str>,
}

impl Naming {
    /// No alias, and not deprecated.
    pub const PLAIN: Self = Self { aliases: &[], deprecated: None };
}

impl AttrDef {
    /// The other names by which it can be set and read.
    pub fn aliases(&self) -> &'static [&'static str] {
        self.naming.aliases
    }

    /// What to use instead, if the attribute is deprecated.
    pub fn deprecated(&self) -> Option<&'static str> {
        self.naming.deprecated
    }

    /// Whether this version has the attribute, by this name or alias.
    pub(crate) fn answers_to(&self, name: &str) -> bool {
        self.present && (self.name == name || self.naming.aliases.contains(&name))
    }
}
