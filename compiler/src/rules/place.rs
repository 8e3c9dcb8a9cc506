//! Where an expression stands, which decides what it sees and what its numbers are.

use std::ops::RangeInclusive;

use crate::{
    model::{DType, Version},
    source::Text,
    typed::Ty,
};

#[derive(Clone, Copy)]
pub(super) enum Place<'c> {
    Rule,
    /// A rule that may ask what is known.
    Constraint,
    /// One element of the output of this version.
    Map(&'c Version),
    /// One element of a formula's table, or a function for those.
    Formula(&'c Setting<'c>),
}

/// What the tensors of a formula hold.
#[derive(Default)]
pub(super) struct Setting<'c> {
    /// A function has none.
    pub version: Option<&'c Version>,
    /// The inputs whose elements may only be moved.
    pub moved: &'c [usize],
    /// Whether the inputs that may hold floats or integers hold integers.
    pub on_integers: bool,
    pub tables: Vec<TableType>,
}

#[derive(Clone)]
pub(super) struct TableType {
    pub name: Text,
    pub ranks: RangeInclusive<usize>,
    pub element: Ty,
    pub is_readable: bool,
}

fn is_whole(dtype: &DType) -> bool {
    dtype.is_integer() || *dtype == DType::Bool
}

impl Setting<'_> {
    pub fn is_mixed(domain: &[DType]) -> bool {
        domain.iter().any(is_whole) && !domain.iter().all(is_whole)
    }

    /// The type of the elements of the input at this index.
    pub fn element_of(&self, input: usize, version: &Version) -> Ty {
        let domain = version.inputs[input].domain(version);
        match domain.iter().all(is_whole) {
            _ if self.moved.contains(&input) => Ty::Moved,
            true if domain == [DType::Bool] => Ty::Bool,
            true => Ty::Integer,
            false if self.on_integers && Self::is_mixed(&domain) => Ty::Integer,
            false => Ty::Real,
        }
    }
}

impl TableType {
    /// Why so many single indices, and perhaps lists of them, are no position in a tensor.
    pub fn misfit(
        name: &str,
        ranks: &RangeInclusive<usize>,
        singles: usize,
        has_rest: bool,
    ) -> Option<String> {
        let (&least, &most) = (ranks.start(), ranks.end());
        let or_more = |is_open: bool| if is_open { "at least " } else { "" };
        let noun = if singles == 1 { "index" } else { "indices" };
        (singles > most || singles < least && !has_rest).then(|| {
            let (rank, given) = (or_more(least < most), or_more(has_rest));
            let shown = if singles > most { most } else { least };
            let rank = if singles > most && least < most { "at most " } else { rank };
            format!("`{name}` has rank {rank}{shown}, and this has {given}{singles} {noun}")
        })
    }
}
