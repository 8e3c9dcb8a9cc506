//! Putting the steps of a body in the place of a node, in one pass over a graph.

use std::{any::Any, collections::HashMap, sync::Arc};

use crate::{
    AnyOp, Attr, Dim, Error, ErrorKind, Graph, Node, NodeId, Operands, Result, Source, Value,
    ValueId,
    graph::{node::Operation, subgraph::has_subgraphs},
    op::Effort,
    types::{Facts, Mark},
};

/// For each value that a pass has replaced by another, that other.
pub(in crate::graph) type PassedOn = HashMap<ValueId, ValueId>;

/// The most elements by which a step on constants may grow and still be computed at once.
const MAX_GROWTH: usize = 1024;

/// The extent of a graph before nodes are tried out at its end.
#[derive(Clone, Copy)]
pub(in crate::graph) struct Checkpoint {
    pub values: usize,
    pub nodes: usize,
    order: usize,
    assumptions: usize,
    facts: Mark,
}

impl Graph {
    pub(in crate::graph) fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            values: self.values.len(),
            nodes: self.nodes.len(),
            order: self.order.len(),
            assumptions: self.known.assumptions.len(),
            facts: self.known.facts.mark(),
        }
    }

    pub(in crate::graph) fn roll_back(&mut self, to: Checkpoint) {
        self.values.truncate(to.values);
        self.nodes.truncate(to.nodes);
        self.order.truncate(to.order);
        self.known.assumptions.truncate(to.assumptions);
        self.known.facts.rollback(to.facts);
    }

    /// Makes a node read what has replaced its inputs, and infers it.
    pub(in crate::graph) fn catch_up(&mut self, id: NodeId, passed_on: &PassedOn) {
        let uses = self.nodes[id.index()].iter_mut().flat_map(|data| data.uses_mut());
        uses.for_each(|used| *used = *passed_on.get(used).unwrap_or(used));
        self.infer_or_forget(id);
    }

    /// Makes the graph give what has replaced its outputs, which take over their names, unless they are
    /// inputs or outputs already.
    pub(in crate::graph) fn redirect_outputs(&mut self, passed_on: &PassedOn) {
        for place in 0..self.outputs.len() {
            let Some(&new) = passed_on.get(&self.outputs[place]) else { continue };
            if self.source(new) != Source::Input
                && !self.outputs.contains(&new)
                && let Some(name) = self.values[self.outputs[place].index()].name.take()
            {
                self.set_name(new, name);
            }
            self.outputs[place] = new;
        }
    }

    /// Lets `results` stand for the outputs of a node. Those made `since` take over their ids.
    pub(in crate::graph) fn splice(
        &mut self,
        outputs: &[ValueId],
        results: Vec<ValueId>,
        since: Checkpoint,
        passed_on: &mut PassedOn,
    ) {
        let mut renamed = HashMap::new();
        for (&old, new) in outputs.iter().zip(results) {
            if new.index() < since.values || renamed.contains_key(&new) {
                passed_on.insert(old, *renamed.get(&new).unwrap_or(&new));
            } else {
                self.hand_over(new, old, since.nodes);
                renamed.insert(new, old);
            }
        }
    }

    /// Gives a new value the id of the one that it replaces, which redirects every use at once.
    fn hand_over(&mut self, new: ValueId, old: ValueId, first_node: usize) {
        self.values[old.index()].source = self.source(new);
        if self.source(new) == Source::Constant {
            self.values[old.index()].value = self.stored(new).clone();
        }
        self.remove_value(new);
        for data in self.nodes[first_node..].iter_mut().flatten() {
            let ids = data.inputs.members_mut().iter_mut().chain(&mut data.outputs);
            ids.filter(|id| **id == new).for_each(|id| *id = old);
        }
    }

    /// The outputs of a step as constants, if its inputs are constants. Unless it `may_grow`, one
    /// that expands them, as dequantizing does, is left to run.
    pub(in crate::graph) fn precompute(
        &mut self,
        op: &AnyOp,
        inputs: &Operands<ValueId>,
        may_grow: bool,
    ) -> Result<Option<Vec<ValueId>>> {
        let (version, inputs) = (op.version_def(), inputs.map(|&id| self.stored(id)));
        if !(version.is_deterministic() && version.has_kernel() && !has_subgraphs(op))
            || inputs.members().is_empty()
            || !inputs.members().iter().all(|input| input.is_runnable_constant())
        {
            return Ok(None);
        }
        let apply = |effort| op.apply(&inputs, &mut Facts::default(), effort);
        let room = inputs.members().iter().map(|input| bits(input)).fold(0, usize::saturating_add);
        let grows = |output: &Value| {
            bits(output) > room && output.static_len().is_none_or(|len| len > MAX_GROWTH)
        };
        if !may_grow && apply(Effort::InferCautiously)?.outputs.iter().any(grows) {
            return Ok(None);
        }
        let outputs = apply(Effort::Evaluate)?.outputs;
        drop(inputs);
        let is_known = outputs.iter().all(Value::is_constant);
        Ok(is_known.then(|| outputs.into_iter().map(|output| self.constant(output)).collect()))
    }

    /// An input, or the first value to have this symbol, and its axis of that size.
    pub(in crate::graph) fn axis_of(&self, dim: Dim) -> Option<(ValueId, usize)> {
        self.inputs().chain(self.known.symbols.origin(dim)).find_map(|id| {
            let dims = self.values.get(id.index())?.value.ty().shape().dims()?;
            Some((id, dims.iter().position(|&size| self.known.facts.resolve(size) == dim)?))
        })
    }

    /// Whether a new value cannot have the type of the one that it is to replace.
    pub(in crate::graph) fn contradiction(&self, old: &Value, new: &Value) -> Option<Error> {
        (!self.known.agrees(old.ty(), new.ty())).then(|| self.mismatch(old, new))
    }

    pub(in crate::graph) fn mismatch(&self, old: &Value, new: &Value) -> Error {
        let [old, new] = [old, new].map(|value| self.known.shown(value).ty().clone());
        Error::new(ErrorKind::Type, format!("the rule gives {new} for an output of type {old}"))
    }

    /// The graph that an attribute holds, if it holds one of this type.
    pub(crate) fn in_attribute(attr: &Attr) -> Option<&Self> {
        let Attr::Graph(inner) = attr else { return None };
        (&**inner as &dyn Any).downcast_ref()
    }

    /// Edits each graph in a node's attributes, in which what is known of its inputs
    /// holds. `edit` tells whether it has changed anything.
    pub(in crate::graph) fn edit_subgraphs(
        &mut self,
        id: NodeId,
        edit: &mut dyn FnMut(&mut Self) -> Result<bool>,
    ) -> Result<()> {
        let node = Node { id, data: self.data(id) };
        let Some(op) = node.op().filter(|op| has_subgraphs(op)) else { return Ok(()) };
        let mut edited = op.clone();
        for (name, attr) in op.attributes() {
            let (Some(original), Some(mut inner)) =
                (Self::in_attribute(attr), self.seen_from(node, name))
            else {
                continue;
            };
            if edit(&mut inner)? {
                inner.inputs.clone_from(&original.inputs);
                inner.infer_all(false)?;
                edited.set_attribute(name, Some(Attr::Graph(Arc::new(inner))))?;
            }
        }
        if let Some(data) = &mut self.nodes[id.index()] {
            data.operation = Operation::Spec(edited);
        }
        Ok(())
    }
}

fn bits(value: &Value) -> usize {
    let each = value.ty().dtype().map_or(8, |dtype| dtype.bits() as usize);
    value.static_len().map_or(usize::MAX, |len| len.saturating_mul(each))
}
