//! The kinds of value that a type allows: tensors, and what holds them.

use std::ops::Range;

/// A set of kinds, with the bits that the runtime's tables have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kinds(u8);

/// What may stand before the type of a tensor, longest first.
const HOLDERS: [(&str, u8); 7] = [
    ("optional<any<", 4 | 8),
    ("optional<seq<", 8),
    ("optional<", 4),
    ("seq<map<", 32),
    ("seq<", 2),
    ("map<", 16),
    ("any<", 1 | 2 | 4 | 8),
];

impl Kinds {
    /// Tensors alone.
    pub const TENSOR: Self = Self(1);

    /// One bit for each kind.
    pub fn bits(self) -> u8 {
        self.0
    }

    /// What a type such as `seq<T[*]>` allows, and where in it the type of the tensors is.
    pub(crate) fn read(ty: &str) -> (Self, Range<usize>) {
        let (start, end) = (ty.len() - ty.trim_start().len(), ty.trim_end().len());
        let held = HOLDERS.iter().find_map(|&(opening, bits)| {
            let closing = ">".repeat(opening.matches('<').count());
            let inside = ty.trim().strip_prefix(opening)?.strip_suffix(&closing)?;
            Some((Self(bits), start + opening.len()..start + opening.len() + inside.len()))
        });
        held.unwrap_or((Self::TENSOR, start.min(end)..end))
    }

    /// What any of these types allows.
    pub(crate) fn of<'t>(types: impl IntoIterator<Item = &'t str>) -> Self {
        Self(types.into_iter().fold(0, |bits, ty| bits | Self::read(ty).0.0))
    }

    pub(crate) fn has_tensor(self) -> bool {
        self.0 & Self::TENSOR.0 != 0
    }

    pub(crate) fn has_sequence(self) -> bool {
        self.0 & (2 | 32) != 0
    }
}

impl super::Input {
    /// The kinds of value that it takes.
    pub fn kinds(&self) -> Kinds {
        Kinds::of(self.patterns.iter().map(|pattern| pattern.as_str()))
    }
}

impl super::Output {
    /// The kinds of value that it may be.
    pub fn kinds(&self) -> Kinds {
        Kinds::read(&self.ty).0
    }
}
