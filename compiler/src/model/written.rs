//! What can be told of a type from its text, before the rule checker has read it. A malformed
//! type allows everything here, since the checker reports it.

use std::{ops::RangeInclusive, path::Path};

use super::{Attr, DType, Dialect, Input, Kinds, Version};

/// The `T` of `T[n]`.
pub(crate) fn element_of(ty: &str) -> &str {
    ty[Kinds::read(ty).1].split('[').next().unwrap_or_default().trim()
}

/// The element types that a pattern or an output's type allows.
pub(crate) fn domain_of(ty: &str, version: &Version) -> Vec<DType> {
    let variable = version.types.iter().find(|variable| *variable.name == element_of(ty));
    (variable.map(|variable| variable.domain.clone()))
        .or_else(|| DType::parse(element_of(ty)).map(|dtype| vec![dtype]))
        .unwrap_or_else(|| DType::ALL.to_vec())
}

/// The ranks that a pattern allows.
pub(crate) fn ranks_of(pattern: &str) -> RangeInclusive<usize> {
    let dims = pattern.split_once('[').and_then(|(_, rest)| rest.trim_end().strip_suffix(']'));
    let Some(dims) = dims.filter(|dims| !dims.contains(['*', '(', '[', '{'])) else {
        return 0..=usize::MAX;
    };
    let single =
        dims.split(',').filter(|dim| !dim.trim().is_empty() && !dim.contains("..")).count();
    single..=if dims.contains("..") { usize::MAX } else { single }
}

impl Input {
    /// The element types that it may have.
    pub(crate) fn domain(&self, version: &Version) -> Vec<DType> {
        domain_of(&self.patterns[0], version)
    }

    /// Whether any of the patterns allows this rank.
    pub(crate) fn allows_rank(&self, rank: usize) -> bool {
        self.patterns.iter().any(|pattern| ranks_of(pattern).contains(&rank))
    }
}

impl Version {
    /// The index of the type variable that an attribute sets.
    pub fn bound_by(&self, attr: &Attr) -> Option<usize> {
        self.types.iter().position(|variable| Some(&variable.name) == attr.binds.as_ref())
    }
}

impl Dialect {
    /// The path of one of its files from its folder, with `/` on every system.
    pub fn path_within(&self, file: &Path) -> String {
        file.strip_prefix(&self.dir).unwrap_or(file).to_string_lossy().replace('\\', "/")
    }
}
