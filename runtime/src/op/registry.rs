//! Finding ops by name.

use std::collections::BTreeMap;

use super::{DialectDef, OpBuilder, OpDef};
use crate::{Error, Result};

/// A set of dialects, whose ops can be built by name and version.
///
/// [`dialect!`](crate::dialect) generates a `registry()` for its ops, and
/// [`dialects::registry`](crate::dialects::registry) has the built-in ones.
#[derive(Clone, Debug, Default)]
pub struct Registry {
    dialects: Vec<&'static DialectDef>,
    ops: BTreeMap<&'static str, &'static OpDef>,
}

impl Registry {
    /// A registry with no ops.
    pub fn new() -> Self {
        Self::default()
    }

    /// For generated code, whose dialects are known not to clash.
    #[doc(hidden)]
    pub fn of(dialects: &[&'static DialectDef]) -> Self {
        let ops = dialects.iter().flat_map(|dialect| dialect.ops);
        Self { dialects: dialects.to_vec(), ops: ops.map(|&op| (op.full_name, op)).collect() }
    }

    /// The ops of both. Two different ops of one name are an error.
    pub fn merge(mut self, other: Self) -> Result<Self> {
        for (name, op) in other.ops {
            if self.ops.insert(name, op).is_some_and(|earlier| !std::ptr::eq(earlier, op)) {
                return Err(Error::invalid(format!("both registries define an op named {name}")));
            }
        }
        for dialect in other.dialects {
            if !self.dialects.iter().any(|&known| std::ptr::eq(known, dialect)) {
                self.dialects.push(dialect);
            }
        }
        Ok(self)
    }

    /// The dialects, in the order in which they were added.
    pub fn dialects(&self) -> impl Iterator<Item = &'static DialectDef> {
        self.dialects.iter().copied()
    }

    /// The ops, ordered by name.
    pub fn ops(&self) -> impl Iterator<Item = &'static OpDef> {
        self.ops.values().copied()
    }

    /// The op with this name or alias, such as `mil.pixel_unshuffle`.
    pub fn get(&self, name: &str) -> Option<&'static OpDef> {
        self.ops.get(name).copied().or_else(|| {
            let (dialect, alias) = name.split_once('.')?;
            self.ops().find(|op| op.aliases().contains(&alias) && op.dialect == dialect)
        })
    }

    /// As [`get`](Self::get), with an error that names similar ops.
    pub fn find(&self, name: &str) -> Result<&'static OpDef> {
        self.get(name).ok_or_else(|| {
            let plain = |name: &str| name.replace('_', "").to_lowercase();
            let wanted = plain(name.rsplit('.').next().unwrap_or(name));
            let similar =
                self.ops().filter(|op| wanted.len() > 2 && plain(op.name()).contains(&wanted));
            let similar: Vec<_> = similar.take(6).map(OpDef::full_name).collect();
            let hint = if similar.is_empty() {
                String::new()
            } else {
                format!("; did you mean {}?", similar.join(" or "))
            };
            Error::unsupported(format!("no op is named `{name}`{hint}"))
        })
    }

    /// Starts building the op with this name.
    pub fn builder(&self, name: &str) -> Result<OpBuilder> {
        self.find(name).map(OpDef::builder)
    }
}
