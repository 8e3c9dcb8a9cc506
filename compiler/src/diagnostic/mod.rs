//! Errors and warnings about specs.

mod suggest;

use std::collections::HashSet;

pub use suggest::closest;
pub(crate) use suggest::one_of;

use crate::span::Span;

/// A suggestion compares a name with every candidate, so only the first diagnostics get one.
const MAX_SUGGESTIONS: usize = 256;
/// The most errors that are kept, and the most warnings. Finding the place of each takes time.
const MAX_KEPT: usize = 1000;

/// Whether a diagnostic stops the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The spec is wrong.
    Error,
    /// The spec works, but probably not as meant.
    Warning,
}

/// One error or warning. Its methods add to it.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub(crate) severity: Severity,
    pub(crate) span: Span,
    pub(crate) message: String,
    pub(crate) label: Option<String>,
    pub(crate) related: Vec<(Span, String)>,
    pub(crate) help: Vec<String>,
    /// A value that this takes to be right. If that has an error, this one is not reported.
    pub(crate) premise: Option<Span>,
    wants_suggestion: bool,
}

impl Diagnostic {
    /// Sets the words beside the underline.
    pub fn label(&mut self, text: impl Into<String>) -> &mut Self {
        self.label = Some(text.into());
        self
    }

    /// Points at a second place, such as an earlier definition.
    pub fn related(&mut self, span: Span, text: impl Into<String>) -> &mut Self {
        self.related.push((span, text.into()));
        self
    }

    /// Points at a declaration that this error holds something against, and so needs to be right.
    pub(crate) fn premise(&mut self, span: Span, text: impl Into<String>) -> &mut Self {
        self.premise = Some(span);
        self.related(span, text)
    }

    /// Adds a line that says how to fix it.
    pub fn help(&mut self, text: impl Into<String>) -> &mut Self {
        self.help.push(text.into());
        self
    }

    /// Offers the candidate closest to `name`, or else lists the candidates if they are few.
    pub fn suggest<T: AsRef<str>>(
        &mut self,
        name: &str,
        candidates: impl IntoIterator<Item = T>,
    ) -> &mut Self {
        const MOST_LISTED: usize = 24;
        if !self.wants_suggestion {
            return self;
        }
        let mut candidates: Vec<_> =
            candidates.into_iter().map(|c| c.as_ref().to_owned()).collect();
        // Callers may pass a hash map's keys, and messages must not vary from run to run.
        candidates.sort();
        candidates.dedup();
        match closest(name, &candidates) {
            Some(found) => self.label(format!("did you mean `{found}`?")),
            None if (1..=MOST_LISTED).contains(&candidates.len()) => {
                self.help(format!("expected {}", one_of(&candidates)))
            }
            None => self,
        }
    }
}

/// Collects diagnostics. The same message at the same place counts once.
#[derive(Debug, Default)]
pub struct Diagnostics {
    pub(crate) list: Vec<Diagnostic>,
    seen: HashSet<(Span, String)>,
    /// The places that get no warning.
    excused: HashSet<Span>,
    /// Takes the additions to a diagnostic that is not kept.
    dropped: Option<Diagnostic>,
    /// How many errors, and how many warnings, the list has.
    kept: [usize; 2],
    errors_raised: usize,
}

impl Diagnostics {
    /// Reports an error.
    pub fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.errors_raised += 1;
        self.push(Severity::Error, span, message.into())
    }

    /// Counts a step as failed because of an error that has been reported already.
    pub(crate) fn follow_on_error(&mut self) {
        self.errors_raised += 1;
    }

    /// Reports a warning.
    pub fn warning(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.push(Severity::Warning, span, message.into())
    }

    /// Drops the warnings about a place, both those so far and those to come.
    pub(crate) fn excuse(&mut self, span: Span) {
        if self.excused.insert(span) {
            self.list.retain(|found| found.severity == Severity::Error || found.span != span);
        }
    }

    /// Whether any error was reported.
    pub fn has_errors(&self) -> bool {
        self.errors_raised > 0
    }

    /// Whether any warning was reported.
    pub fn has_warnings(&self) -> bool {
        self.list.iter().any(|diagnostic| diagnostic.severity == Severity::Warning)
    }

    /// How often [`error`](Self::error) was called, repeats included. Compare it before and after
    /// a step to learn whether the step failed.
    pub fn errors_raised(&self) -> usize {
        self.errors_raised
    }

    /// Whether no more diagnostics of this severity are kept.
    pub(crate) fn is_full_of(&self, severity: Severity) -> bool {
        self.kept[severity as usize] == MAX_KEPT
    }

    fn push(&mut self, severity: Severity, span: Span, message: String) -> &mut Diagnostic {
        let is_excused = severity == Severity::Warning && self.excused.contains(&span);
        let is_new =
            !is_excused && !self.is_full_of(severity) && self.seen.insert((span, message.clone()));
        self.kept[severity as usize] += usize::from(is_new);
        let wants_suggestion = is_new && self.list.len() < MAX_SUGGESTIONS;
        let (label, related, help, premise) = Default::default();
        let diagnostic =
            Diagnostic { severity, span, message, label, related, help, premise, wants_suggestion };
        if is_new { self.list.push_mut(diagnostic) } else { self.dropped.insert(diagnostic) }
    }
}
