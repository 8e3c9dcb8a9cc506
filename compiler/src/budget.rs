//! Limits on a whole dialect. Templates, versions and `let`s repeat what is written once, so
//! specs that keep to every other limit could still take hours and gigabytes.

use crate::{diagnostic::Diagnostics, source::Span};

/// A number of bytes, of which running out is one error.
pub(crate) struct Budget {
    what: &'static str,
    mebibytes: usize,
    spent: usize,
}

impl Budget {
    /// For each version of each op, with its templates merged in.
    pub const OPS: Self = Self { what: "ops", mebibytes: 16, spent: 0 };
    /// For each rule, as often as it becomes code.
    pub const RULES: Self = Self { what: "rules", mebibytes: 2, spent: 0 };

    pub fn is_exceeded(&self) -> bool {
        self.spent > self.mebibytes << 20
    }

    /// Gives `None` past the limit.
    pub fn spend(&mut self, bytes: usize, at: Span, diagnostics: &mut Diagnostics) -> Option<()> {
        if self.is_exceeded() {
            diagnostics.follow_on_error();
            return None;
        }
        self.spent += bytes;
        if self.is_exceeded() {
            let Self { what, mebibytes, .. } = self;
            diagnostics
                .error(at, format!("the {what} of a dialect may add up to at most {mebibytes} MiB"))
                .label("with templates and versions written out, they reach that here")
                .help("split the dialect");
            return None;
        }
        Some(())
    }
}
