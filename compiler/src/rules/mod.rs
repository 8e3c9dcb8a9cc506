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
mod exports;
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
    let versions = versions.into_iter().collect::<Option<Vec<_>>>()?;
    let with_stub: Vec<_> = (versions.iter().zip(&op.versions))
        .filter(|(_, version)| version.has_rust_kernel())
        .map(|(checker, _)| checker)
        .collect();
    exports::mark_used(&with_stub, library);
    let exports = match with_stub.is_empty() {
        true => exports::shared(&Vec::from_iter(&versions)),
        false => exports::shared(&with_stub),
    };
    let versions = versions
        .into_iter()
        .map(|version| version.finish(&exports, library))
        .collect::<Option<Vec<_>>>()?;
    warn_of_ended(op, &versions, library.diagnostics);
    (library.diagnostics.errors_raised() == errors).then_some(CheckedOp { versions, exports })
}
