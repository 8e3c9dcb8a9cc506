//! What a spec tells passes and readers, besides its rules.

use std::collections::BTreeSet;

use super::{Dialect, Infer, Input, Kernel, Op, Version};
use crate::source::Text;

/// The other names of an op or an attribute, and whether it is on its way out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Naming {
    /// Names that it also goes by, each an identifier.
    pub aliases: Vec<Text>,
    /// If it is deprecated, one line on what to use instead, which may be empty.
    pub deprecated: Option<String>,
}

/// The traits that every dialect has, and what each says of an op.
pub const TRAITS: [(&str, &str); 4] = [
    ("commutative", "The first two input tensors may change places."),
    ("elementwise", "Each output element follows from the inputs' elements at its position."),
    ("in_place", "The first output may be written over an input of its element type and count."),
    ("side_effects", "Running the op does more than give its outputs."),
];

impl Dialect {
    /// The op with this name or alias.
    pub fn op(&self, name: &str) -> Option<&Op> {
        let is_named = |op: &&Op| *op.name == name || op.naming.aliases.iter().any(|a| **a == name);
        self.ops.iter().find(is_named)
    }
}

impl Op {
    /// Its `meta`, as JSON.
    pub fn meta_text(&self) -> String {
        serde_json::Value::from(self.meta.clone()).to_string()
    }
}

impl Version {
    /// The traits that the spec declares, and those that follow from them or from the kernel.
    pub fn all_traits(&self) -> BTreeSet<&str> {
        let mut all: BTreeSet<_> = self.traits.iter().map(|name| name.as_str()).collect();
        let kernel = self.kernel.as_deref();
        // An input that a map leaves out, such as a shape to expand to, is no operand.
        if let Some(Kernel::Map(expr)) = kernel {
            let words = || expr.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            let is_operand = |input: &Input| words().any(|word| word == input.name.as_str());
            if self.inputs.iter().all(|i| !i.present || i.shape_only || is_operand(i)) {
                all.insert("elementwise");
            }
        }
        if all.contains("elementwise") || kernel == Some(&Kernel::View) {
            all.insert("in_place");
        }
        all
    }
}

impl Op {
    /// The first version from which the op computes what it does in `version`, for the arguments
    /// that both take.
    pub fn meaning_since(&self, version: &Version) -> u32 {
        let earlier = self.versions.iter().rev().filter(|other| other.since < version.since);
        let alike = earlier.take_while(|other| other.computes_as(version));
        alike.last().unwrap_or(version).since
    }
}

impl Version {
    fn computes_as(&self, other: &Self) -> bool {
        let mut inputs = self.inputs.iter().zip(&other.inputs);
        let mut outputs = self.outputs.iter().zip(&other.outputs);
        // Rust may ask for the version.
        let is_yaml = self.infer != Infer::Rust
            && self.kernel.as_deref().is_some_and(|it| *it != Kernel::Rust);
        is_yaml
            && (self.infer, &self.kernel, &self.lets) == (other.infer, &other.kernel, &other.lets)
            && self
                .attrs
                .iter()
                .zip(&other.attrs)
                .all(|(a, b)| (&a.default, &a.binds) == (&b.default, &b.binds))
            && inputs.all(|(a, b)| {
                (&a.patterns, &a.default, a.or_attr) == (&b.patterns, &b.default, b.or_attr)
            })
            && outputs.all(|(a, b)| (&a.ty, &a.each, &a.values) == (&b.ty, &b.each, &b.values))
    }
}
