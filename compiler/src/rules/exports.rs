//! The named dims and `let`s that kernels in Rust receive, opspec's and a host's alike.

use super::{library::Library, version::VersionChecker};
use crate::{source::Text, typed::Ty};

/// The named values that all these versions know before their kernel runs.
pub(super) fn shared(versions: &[&VersionChecker<'_>]) -> Vec<(Text, Ty)> {
    let Some(latest) = versions.last() else { return Vec::new() };
    let export = |name: &Text| {
        let ty =
            versions.iter().try_fold(Ty::Any, |ty, version| Some(version.offers(name, &ty)?.1));
        Some((name.clone(), ty?.settled()))
    };
    latest.offered.iter().map(|&entry| latest.scope.name(entry)).filter_map(export).collect()
}

/// A stub may use any of them, so none is reported as unused.
pub(super) fn mark_used(versions: &[&VersionChecker<'_>], library: &mut Library<'_>) {
    let Some(latest) = versions.last() else { return };
    for name in latest.offered.iter().map(|&entry| latest.scope.name(entry)) {
        let entries = versions.iter().filter_map(|v| Some(v.scope.name(v.scope.find(name)?).span));
        library.used.extend(entries);
    }
}

impl VersionChecker<'_> {
    /// The entry with this name and its type, if that is plain, known early and fits `ty`.
    pub(super) fn offers(&self, name: &str, ty: &Ty) -> Option<(usize, Ty)> {
        let entry = self.scope.find(name).filter(|entry| self.offered.contains(entry))?;
        let depends_on_data = self.scope.uses(entry).is_some_and(|uses| uses.data);
        let ty = ty.unify(self.scope.ty(entry)?).filter(|ty| ty.is_plain() && !depends_on_data)?;
        Some((entry, ty))
    }
}
