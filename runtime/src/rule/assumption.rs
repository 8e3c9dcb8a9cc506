//! What inference could not decide, and took to hold.

use std::fmt;

use crate::types::Condition;

/// A condition that inference could neither prove nor refute. The inferred types are true of every
/// run that succeeds and meets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Assumption {
    pub(crate) condition: Condition,
    /// The constraint as its spec writes it, shown when the condition cannot be spelled out.
    pub(crate) rule: Option<&'static str>,
    pub(crate) required: bool,
}

impl Assumption {
    /// Whether the op fails when this does not hold. If not, the op still runs, but its outputs
    /// may have other shapes than those inferred.
    pub fn is_required(&self) -> bool {
        self.required
    }

    /// Whether it holds for the given sizes of symbols; `None` if that depends on anything else.
    pub fn holds(&self, size_of: &dyn Fn(&str) -> Option<i64>) -> Option<bool> {
        self.condition.evaluate(size_of)
    }
}

impl fmt::Display for Assumption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rule {
            Some(rule) => f.write_str(rule),
            None => self.condition.fmt(f),
        }
    }
}
