//! Where a value was written.

use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::{Deref, Range},
};

/// A file in [`Sources`](super::Sources).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FileId(pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    /// The text of a file itself.
    File(FileId),
    /// A YAML node, numbered in the order in which its file is read.
    Node(FileId, u32),
    /// A string put together from a template and its arguments.
    Splice(u32),
}

/// A YAML value, or a part of a string. Its line and column are looked up only for a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub(crate) origin: Origin,
    start: u32,
    end: u32,
}

impl Span {
    pub(crate) const fn whole(origin: Origin) -> Self {
        Self { origin, start: 0, end: u32::MAX }
    }

    /// A file, with no position in it. A slice of this is a range of the file's text.
    pub(crate) const fn file(file: FileId) -> Self {
        Self::whole(Origin::File(file))
    }

    /// These bytes of the string that `self` covers. A slice of a slice counts from its start.
    #[must_use]
    pub fn slice(self, bytes: Range<usize>) -> Self {
        let offset = |n: usize| {
            self.start.saturating_add(u32::try_from(n).unwrap_or(u32::MAX)).min(self.end)
        };
        Self { start: offset(bytes.start), end: offset(bytes.end.max(bytes.start)), ..self }
    }

    /// From the start of `self` to the end of `other`, if both are parts of one string.
    #[must_use]
    pub fn to(self, other: Self) -> Self {
        if self.origin != other.origin {
            return self;
        }
        Self { start: self.start.min(other.start), end: self.end.max(other.end), ..self }
    }

    /// The bytes covered, unless that is all of the value.
    pub(crate) fn part(self) -> Option<Range<usize>> {
        (self != Self::whole(self.origin)).then_some(self.start as usize..self.end as usize)
    }
}

/// A value and where it was written. Comparing and hashing look at the value alone.
#[derive(Clone, Copy, Debug)]
pub struct Spanned<T> {
    /// What was written.
    pub value: T,
    /// Where.
    pub span: Span,
}

/// A string from a spec.
pub type Text = Spanned<String>;

impl<T> Spanned<T> {
    /// Pairs a value with its place.
    pub const fn new(value: T, span: Span) -> Self {
        Self { value, span }
    }
}

impl Text {
    /// These bytes of the string, with their place.
    #[must_use]
    pub fn slice(&self, bytes: Range<usize>) -> Self {
        Self::new(self.value[bytes.clone()].to_owned(), self.span.slice(bytes))
    }

    /// The string without the white space around it.
    pub(crate) fn trimmed(&self) -> Self {
        let start = self.len() - self.trim_start().len();
        self.slice(start..start + self.trim().len())
    }
}

impl<T> Deref for Spanned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl AsRef<str> for Text {
    fn as_ref(&self) -> &str {
        &self.value
    }
}

impl<T: PartialEq> PartialEq for Spanned<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Eq> Eq for Spanned<T> {}

impl<T: Hash> Hash for Spanned<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}

impl<T: fmt::Display> fmt::Display for Spanned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}
