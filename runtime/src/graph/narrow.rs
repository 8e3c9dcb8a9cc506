//! Computing in a narrower element type, for a dialect that lacks the wide one.

use std::collections::HashMap;

use super::{Graph, NewNode, Node, Source, ValueId, node::Operation, subgraph::has_subgraphs};
use crate::{AnyOp, Attr, DType, Error, InputDef, Result, TensorType, Value};

impl Graph {
    /// The graph with `narrow` in place of `wide`, also in its inputs and outputs. Around a node
    /// that needs the wide type there are nodes of the op that `cast` gives.
    ///
    /// Constants stay wide where they only steer an op and do not fit, as the end of a slice may not.
    pub(crate) fn narrowed(
        &self,
        [wide, narrow]: [DType; 2],
        cast: &dyn Fn(DType) -> Result<AnyOp>,
    ) -> Result<Self> {
        let (new, ids) = Default::default();
        let mut copy = Narrowing { old: self, new, ids, wide, narrow, cast };
        for (id, given) in &self.inputs {
            let given = match given.ty().dtype() == Some(wide) {
                true => TensorType::new(Some(narrow), given.ty().shape().clone()).into(),
                false => given.clone(),
            };
            let input = copy.new.input(self.name(*id).unwrap_or_default(), given)?;
            copy.ids.insert((*id, true), input);
        }
        self.nodes().try_for_each(|node| copy.node(node).map_err(|error| node.blame(error)))?;
        for &id in &self.outputs {
            let output = copy.value(id, true)?;
            copy.new.output(output)?;
        }
        Ok(copy.new)
    }
}

struct Narrowing<'a> {
    old: &'a Graph,
    new: Graph,
    /// What stands for each value of the old graph, as narrow or not.
    ids: HashMap<(ValueId, bool), ValueId>,
    wide: DType,
    narrow: DType,
    cast: &'a dyn Fn(DType) -> Result<AnyOp>,
}

impl Narrowing<'_> {
    fn is_wide(&self, id: ValueId) -> bool {
        self.old.stored(id).ty().dtype() == Some(self.wide)
    }

    fn value(&mut self, id: ValueId, as_narrow: bool) -> Result<ValueId> {
        let key = (id, as_narrow || !self.is_wide(id));
        if let Some(&known) = self.ids.get(&key) {
            return Ok(known);
        }
        let new = if self.old.source(id) == Source::Constant {
            let value = self.old.stored(id);
            let value = if as_narrow { self.constant(value)? } else { value.clone() };
            self.new.constant(value)
        } else {
            let dtype = if as_narrow { self.narrow } else { self.wide };
            self.new.add((self.cast)(dtype)?, [self.ids[&(id, !as_narrow)]])?
        };
        if let Some(name) = self.old.name(id).filter(|_| key.1) {
            self.new.set_name(new, name);
        }
        self.ids.insert(key, new);
        Ok(new)
    }

    fn constant(&self, value: &Value) -> Result<Value> {
        if value.ty().dtype() != Some(self.wide) {
            return Ok(value.clone());
        }
        let unknown = || Error::unsupported(format!("the elements of {value} are not known"));
        Ok(value.tensor()?.ok_or_else(unknown)?.cast_checked(self.narrow)?.into())
    }

    fn node(&mut self, node: Node<'_>) -> Result<()> {
        let mut data = node.data.clone();
        let mut is_narrow = Vec::new();
        match &mut data.operation {
            Operation::Spec(op) if !has_subgraphs(op) => {
                for (def, group) in op.signature().inputs.iter().zip(node.inputs().groups()) {
                    is_narrow.extend(vec![self.takes_narrow(op, def, node); group.len()]);
                }
                self.attributes(op)?;
            }
            _ => {}
        }
        for (place, used) in data.uses_mut().enumerate() {
            *used = self.value(*used, is_narrow.get(place) == Some(&true))?;
        }
        data.outputs.clear();
        let id = self.new.add_node(NewNode(data))?;
        for (&old, new) in node.outputs().iter().zip(self.new.data(id).outputs.clone()) {
            let is_narrow =
                !self.is_wide(old) || self.new.stored(new).ty().dtype() != Some(self.wide);
            self.ids.insert((old, is_narrow), new);
            match self.old.name(old) {
                Some(name) if is_narrow => self.new.set_name(new, name),
                // Even if a reader wants it wide, so that rules always find the pair of nodes.
                _ => _ = self.value(old, true)?,
            }
        }
        Ok(())
    }

    /// Whether an input, and all that share its element type, are to be narrow.
    fn takes_narrow(&self, op: &AnyOp, def: &InputDef, node: Node<'_>) -> bool {
        let signature = op.signature();
        let groups = signature.inputs.iter().zip(node.inputs().groups());
        let peers =
            groups.filter(|(other, _)| other.element == def.element).flat_map(|(_, ids)| ids);
        let peers = Vec::from_iter(peers);
        let is_computed = |&id: &ValueId| self.old.source(id) != Source::Constant;
        signature.domain(def).contains(&self.narrow)
            && (peers.iter().copied().any(is_computed)
                || peers.iter().all(|&&id| self.constant(self.old.stored(id)).is_ok()))
    }

    fn attributes(&self, op: &mut AnyOp) -> Result<()> {
        let signature = op.signature();
        for def in signature.attrs.iter().filter(|def| def.present) {
            let allows = |variable: usize| signature.type_variables[variable].allows(self.narrow);
            let narrowed = match op.attribute(def.name) {
                _ if !def.binds.is_some_and(allows) => continue,
                Some(&Attr::DType(dtype)) if dtype == self.wide => self.narrow.into(),
                Some(Attr::Tensor(value)) => Attr::Tensor(self.constant(value)?),
                _ => continue,
            };
            op.set_attribute(def.name, Some(narrowed))?;
        }
        Ok(())
    }
}
