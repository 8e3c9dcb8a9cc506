//! Finding the values that are the same in every run, and computing each once.

use std::collections::{HashMap, hash_map::Entry};

use super::splice::PassedOn;
use crate::{
    DType, Dim, Graph, Node, Operands, Result, Source, ValueId, graph::subgraph::has_subgraphs,
    value::MAX_CARRIED,
};

/// What makes two values the same.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Constant(DType, Vec<usize>, Vec<u8>),
    /// The shape and the elements of a tensor of sizes.
    Sizes(Vec<usize>, Vec<Dim>),
    /// An op as it prints, its groups of inputs, and the place among its outputs.
    Output(String, Vec<Vec<ValueId>>, usize),
}

impl Graph {
    /// Merges equal small constants, equal tensors of sizes, and nodes that apply the same op to the
    /// same inputs. It leaves inference to the caller, and returns how many nodes it has replaced.
    pub(super) fn merge_duplicates(&mut self) -> Result<usize> {
        self.sweep();
        self.restart_inference(true)?;
        let (mut first, mut passed_on, mut merged) = (HashMap::new(), PassedOn::new(), 0);
        for id in self.values().filter(|&id| self.source(id) == Source::Constant) {
            if let Some(key) = self.key_of_elements(id) {
                passed_on.insert(id, *first.entry(key).or_insert(id));
            }
        }
        for id in self.order.clone() {
            self.catch_up(id, &passed_on);
            self.edit_subgraphs(id, &mut |inner| {
                let count = inner.merge_duplicates()?;
                merged += count;
                Ok(count > 0)
            })?;
            let node = Node { id, data: self.data(id) };
            let mut is_replaced = true;
            for (place, &output) in node.outputs().iter().enumerate() {
                let by_elements = self.key_of_elements(output);
                let is_known = by_elements.is_some();
                let key = by_elements.or_else(|| key_of_output(node, place));
                match key.map(|key| first.entry(key)) {
                    Some(Entry::Occupied(same))
                        if is_known || self.has_op_of(*same.get(), node) =>
                    {
                        passed_on.insert(output, *same.get());
                        continue;
                    }
                    Some(Entry::Vacant(free)) => _ = free.insert(output),
                    _ => {}
                }
                is_replaced = false;
            }
            merged += usize::from(is_replaced);
        }
        self.redirect_outputs(&passed_on);
        self.sweep();
        Ok(merged)
    }

    /// Two ops may print alike and differ in a tensor or in their number of outputs.
    fn has_op_of(&self, value: ValueId, node: Node<'_>) -> bool {
        self.producer(value).is_some_and(|other| other.op() == node.op())
    }

    fn key_of_elements(&self, id: ValueId) -> Option<Key> {
        self.stored(id).static_len().filter(|&len| len <= MAX_CARRIED)?;
        let value = self.known.resolved(self.stored(id));
        let (dtype, shape) = (value.ty().dtype()?, value.ty().shape().to_static()?);
        if value.is_constant() {
            let is_plain = dtype.is_float() || dtype.is_integer() || dtype == DType::Bool;
            let tensor = value.tensor().ok()?.filter(|_| is_plain)?;
            return Some(Key::Constant(dtype, shape, tensor.as_bytes().to_vec()));
        }
        let sizes = value.elements().filter(|_| dtype == DType::I64)?;
        (!sizes.iter().any(|size| size.is_anonymous())).then_some(Key::Sizes(shape, sizes))
    }
}

fn key_of_output(node: Node<'_>, place: usize) -> Option<Key> {
    let op = node.op().filter(|op| op.version_def().is_deterministic() && !has_subgraphs(op))?;
    let inputs: &Operands<_> = node.inputs();
    Some(Key::Output(op.to_string(), inputs.groups().map(<[_]>::to_vec).collect(), place))
}
