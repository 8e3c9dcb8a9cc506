//! What rules work out only when a caller asks for it.

use super::{Context, OP_SCOPE, Val};
use crate::Dim;

/// Why an op's rules are applied, besides the types of its outputs.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Question {
    /// What its kernel needs, if that may run.
    Kernel,
    /// Its named dims and `let`s.
    Lets,
    Cost,
    /// The rules have accepted the arguments, and have gone on to its named dims and `let`s.
    Answered,
}

impl Context<'_> {
    /// Whether the named dims and `let`s are wanted, whatever the kernel is.
    pub fn wants_lets(&mut self) -> bool {
        let is_wanted = self.question == Question::Lets && self.error.is_none();
        if is_wanted {
            self.question = Question::Answered;
        }
        is_wanted
    }

    /// Whether the `cost` rule is wanted, as the only export.
    pub fn wants_cost(&self) -> bool {
        self.question == Question::Cost && self.error.is_none()
    }

    /// What the `cost` rule gave, if there is one.
    pub(crate) fn cost(&self) -> Option<Dim> {
        let cost = self.resolve(self.exports.first().copied().map(Val::dim)?);
        Some(cost.erase_hidden(OP_SCOPE).as_size())
    }
}
