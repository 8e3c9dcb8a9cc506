//! When two ops are the same, as merging duplicate nodes needs to know.

use std::hash::{Hash, Hasher};

use super::AnyOp;
use crate::Attr;

impl PartialEq for AnyOp {
    /// Whether the op, its version, its number of outputs and its attributes are the same. Floats
    /// are compared by their bits, so `0.0` is not `-0.0`, and a NaN equals itself.
    fn eq(&self, other: &Self) -> bool {
        let is_same = |pair: (&Option<Attr>, &Option<Attr>)| match pair {
            (Some(Attr::Float(a)), Some(Attr::Float(b))) => a.to_bits() == b.to_bits(),
            (Some(Attr::Floats(a)), Some(Attr::Floats(b))) => bits(a) == bits(b),
            (a, b) => a == b,
        };
        std::ptr::eq(self.def, other.def)
            && (self.version(), self.outputs) == (other.version(), other.outputs)
            && self.attrs.iter().zip(&*other.attrs).all(is_same)
    }
}

impl Eq for AnyOp {}

impl Hash for AnyOp {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.name(), self.version(), self.outputs).hash(state);
        for (_, attr) in self.attributes() {
            match attr {
                Attr::Int(n) => n.hash(state),
                Attr::Float(x) => x.to_bits().hash(state),
                Attr::Bool(flag) => flag.hash(state),
                Attr::String(text) => text.hash(state),
                Attr::DType(dtype) => dtype.hash(state),
                Attr::Ints(all) => all.hash(state),
                Attr::Floats(all) => bits(all).hash(state),
                Attr::Bools(all) => all.hash(state),
                Attr::Strings(all) => all.hash(state),
                Attr::DTypes(all) => all.hash(state),
                // This is its type and at most a few elements, so no weight is loaded or read.
                Attr::Tensor(value) => value.to_string().hash(state),
                Attr::Graph(_) => {}
            }
        }
    }
}

fn bits(floats: &[f64]) -> &[u64] {
    bytemuck::cast_slice(floats)
}
