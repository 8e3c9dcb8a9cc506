//! Loads specs at run time. A loaded op checks, infers and runs as a generated one does, with no
//! build. It has no struct of its own, so it is built by name:
//!
//! ```
//! use opspec::{Registry, Value};
//!
//! let registry = opspec_loader::load("../op-specs/tfl", &Registry::new())?;
//! let op = registry.builder("tfl.transpose")?.build()?;
//! let (x, perm): (Value, Value) = ("f32[n,3]".parse()?, opspec::Tensor::vector(vec![1, 0]).into());
//! assert_eq!(op.infer([&x, &perm])?.outputs()[0].to_string(), "f32[3,n]");
//! # Ok::<(), opspec::Error>(())
//! ```
//!
//! No Rust stands behind a loaded op. With `kernel: rust` it infers and does not run, and with
//! `infer: rust` its outputs have the types that the spec writes for them.
//!
//! The tables of an op are `'static`, so each load keeps its memory until the process ends.

mod bodies;
mod dialect;
mod formula;
mod map;
mod methods;
mod primitives;
mod rules;
mod signature;
mod statics;

use std::path::Path;

use opspec::{DialectDef, Error, ErrorKind, Registry, Result};
use opspec_compiler::{Compilation, rules::body::BuiltIn};

/// The ops of `known` and those in `dir`, which is a dialect or a folder of them.
///
/// The specs may call the ops of `known`. A dialect of the same name as one there replaces it. If
/// a spec is wrong, the error's message is what `opspec check` prints.
pub fn load(dir: impl AsRef<Path>, known: &Registry) -> Result<Registry> {
    let dir = dir.as_ref();
    let work = || Ok(with_dialects(known, &dialects(&compile(dir, known), known)?));
    opspec_compiler::with_large_stack(work).map_err(|message| Error::new(ErrorKind::Io, message))?
}

/// Checks the specs in `dir`, which may call the ops of `known`.
#[doc(hidden)]
pub fn compile(dir: &Path, known: &Registry) -> Compilation {
    opspec_compiler::compile_with(dir, &specs_of(known))
}

/// The specs that a registry's dialects were made from.
#[doc(hidden)]
pub fn specs_of(registry: &Registry) -> Vec<BuiltIn> {
    registry.dialects().map(|dialect| BuiltIn::embedded(dialect.name(), dialect.files)).collect()
}

/// The dialects of specs that were checked against `known`, in the same order.
#[doc(hidden)]
pub fn dialects(compilation: &Compilation, known: &Registry) -> Result<Vec<&'static DialectDef>> {
    if compilation.has_errors() {
        return Err(Error::new(ErrorKind::Parse, compilation.report().trim_end()));
    }
    Ok(dialect::link(compilation, known))
}

/// A registry with these dialects in place of any of the same names.
#[doc(hidden)]
pub fn with_dialects(known: &Registry, loaded: &[&'static DialectDef]) -> Registry {
    let is_kept = |old: &&DialectDef| loaded.iter().all(|new| new.name() != old.name());
    Registry::of(&Vec::from_iter(known.dialects().filter(is_kept).chain(loaded.iter().copied())))
}
