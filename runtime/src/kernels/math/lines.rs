//! Seeing a tensor as lines of elements along some of its axes.

use std::ops::RangeInclusive;

/// A shape as three sizes: of the axes before a line, along it and after it.
#[derive(Clone, Copy)]
pub(super) struct Lines {
    pub(super) outer: usize,
    pub(super) len: usize,
    pub(super) inner: usize,
}

impl Lines {
    pub(super) fn along(shape: &[usize], axis: usize) -> Self {
        Self::across(shape, axis..=axis)
    }

    /// Lines that span several neighbouring axes.
    pub(super) fn across(shape: &[usize], axes: RangeInclusive<usize>) -> Self {
        let parts = [&shape[..*axes.start()], &shape[axes.clone()], &shape[axes.end() + 1..]];
        let [outer, len, inner] = parts.map(|part| part.iter().product());
        Self { outer, len, inner }
    }

    /// The same lines with another length.
    pub(super) fn resized(self, len: usize) -> Self {
        Self { len, ..self }
    }

    /// The number of lines that have any elements.
    pub(super) fn count(self) -> usize {
        if self.len == 0 { 0 } else { self.outer * self.inner }
    }

    /// Where a line's element at `index` is in the tensor.
    pub(super) fn place(self, line: usize, index: usize) -> usize {
        (line / self.inner * self.len + index) * self.inner + line % self.inner
    }

    /// Where each element of a line is in the tensor.
    pub(super) fn places(self, line: usize) -> impl Iterator<Item = usize> {
        let first = self.place(line, 0);
        (0..self.len).map(move |index| first + index * self.inner)
    }
}
