//! Limits on a whole dialect. Templates, versions and `let`s repeat what is written once, so
//! specs that keep to every other limit could still take hours and gigabytes.
//!
//! A stage spends all that it can foresee before it starts, so that a refusal comes at once.

use crate::{diagnostic::Diagnostics, source::Span};

/// The most ops in a dialect.
pub(crate) const MAX_OPS: usize = 4096;

/// A number of bytes, of which running out is one error.
pub(crate) struct Budget {
    what: &'static str,
    /// What repeats them.
    written_out: &'static str,
    mebibytes: usize,
    spent: usize,
}

impl Budget {
    /// For each file, and what its aliases add.
    pub const FILES: Self = Self::new("files", "aliases", 8);
    /// For each version of each op, with its templates merged in.
    pub const OPS: Self = Self::new("ops", "templates and versions", 16);
    /// For each rule, as often as it becomes code.
    pub const RULES: Self = Self::new("rules", "templates and versions", 2);

    const fn new(what: &'static str, written_out: &'static str, mebibytes: usize) -> Self {
        Self { what, written_out, mebibytes, spent: 0 }
    }

    pub fn is_exceeded(&self) -> bool {
        self.spent > self.mebibytes << 20
    }

    /// Gives `None` past the limit.
    pub fn spend(&mut self, bytes: usize, at: Span, diagnostics: &mut Diagnostics) -> Option<()> {
        if self.is_exceeded() {
            diagnostics.follow_on_error();
            return None;
        }
        self.spent = self.spent.saturating_add(bytes);
        if self.is_exceeded() {
            let Self { what, written_out, mebibytes, .. } = self;
            diagnostics
                .error(at, format!("the {what} of a dialect may add up to at most {mebibytes} MiB"))
                .label(format!("with {written_out} written out, they reach that here"))
                .help("split the dialect");
            return None;
        }
        Some(())
    }
}
