//! The front end of expressions: checking what a spec writes in rules, type patterns, messages and
//! kernels, and giving their [typed form](crate::typed).

mod atoms;
pub mod body;
mod calls;
mod catalog;
mod checker;
mod control;
mod definitions;
mod elements;
mod fit;
mod formula;
mod key;
mod library;
mod lists;
mod map;
#[cfg(test)]
mod map_tests;
mod message;
mod notation;
mod operators;
mod output;
mod pattern;
mod place;
mod progress;
mod reads;
mod scope;
mod version;
mod warnings;

pub(crate) use catalog::Catalog;
use library::Library;
use version::VersionChecker;
use warnings::{warn_of_ended, warn_of_unused};

pub use crate::typed::{BUILTINS, Builtin, CheckedDialect};
pub(crate) use crate::typed::{CheckedOp, DimPattern, Element, Pattern, Ty};
use crate::{
    diagnostic::Diagnostics,
    model::{Dialect, Op},
    source::Text,
};

/// Checks every rule of a dialect.
pub(crate) fn check(
    mut dialect: Dialect,
    catalog: Catalog<'_>,
    diagnostics: &mut Diagnostics,
) -> CheckedDialect {
    let mut library = Library::new(&dialect, catalog, diagnostics);
    library.spend_on_written_rules();
    let functions = definitions::functions(&mut library);
    let ops: Vec<_> = dialect.ops.iter().map(|op| check_op(op, &mut library)).collect();
    // After an error, a rule that was not read to its end may be the one that uses a name.
    if !library.diagnostics.has_errors() {
        warn_of_unused(&mut library);
    }
    let mut is_sound = ops.iter().map(Option::is_some);
    dialect.ops.retain(|_| is_sound.next() == Some(true));
    CheckedDialect { model: dialect, functions, ops: ops.into_iter().flatten().collect() }
}

fn check_op(op: &Op, library: &mut Library<'_>) -> Option<CheckedOp> {
    let errors = library.diagnostics.errors_raised();
    let versions: Vec<_> =
        op.versions.iter().map(|version| VersionChecker::check(op, version, library)).collect();
    let mut versions = versions.into_iter().collect::<Option<Vec<_>>>()?;
    let mut with_stub: Vec<_> = (versions.iter_mut().zip(&op.versions))
        .filter(|(_, version)| version.has_rust_kernel())
        .map(|(checker, _)| checker)
        .collect();
    let exports = exports(&mut with_stub, library);
    let names: Vec<_> = exports.iter().map(|(name, _)| name.as_str()).collect();
    let versions = versions
        .into_iter()
        .map(|version| version.finish(&names, library))
        .collect::<Option<Vec<_>>>()?;
    warn_of_ended(op, &versions, library.diagnostics);
    (library.diagnostics.errors_raised() == errors).then_some(CheckedOp { versions, exports })
}

/// The named values that all these versions know before their kernel runs.
fn exports(versions: &mut [&mut VersionChecker<'_>], library: &mut Library<'_>) -> Vec<(Text, Ty)> {
    let Some(latest) = versions.last() else { return Vec::new() };
    let names: Vec<_> =
        latest.offered.iter().map(|&entry| latest.scope.name(entry).clone()).collect();
    let export = |name: Text| {
        let ty = versions.iter_mut().try_fold(Ty::Any, |ty, version| {
            let entry =
                version.scope.find(&name).filter(|entry| version.offered.contains(entry))?;
            library.used.insert(version.scope.name(entry).span);
            let depends_on_data = version.scope.uses(entry).is_some_and(|uses| uses.data);
            ty.unify(version.scope.ty(entry)?).filter(|ty| ty.is_plain() && !depends_on_data)
        })?;
        Some((name, ty.settled()))
    };
    names.into_iter().filter_map(export).collect()
}
