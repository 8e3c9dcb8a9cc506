//! Editing a graph: replacing uses, removing what nothing uses, and rewriting.

mod merge;
mod rewrite;
pub(super) mod splice;

use std::collections::HashMap;

use super::{Graph, Node, NodeId, Source, ValueId, infer::unknown, node::Operation};
use crate::{Error, ErrorKind, Result};

/// A node that was taken out of a graph.
#[derive(Clone)]
pub struct RemovedNode {
    id: NodeId,
    operation: Operation,
    name: Option<Box<str>>,
}

impl RemovedNode {
    /// The id that it had.
    pub fn id(&self) -> NodeId {
        self.id
    }

    /// The name of its op, such as `onnx.Shape`.
    pub fn op_name(&self) -> &str {
        self.operation.name()
    }

    /// Its name, if it had one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}

impl std::fmt::Debug for RemovedNode {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} #{}", self.op_name(), self.id.0)
    }
}

impl Graph {
    /// For each pair `(old, new)`, makes the nodes and graph outputs that use `old` use `new`,
    /// except for the node that computes `new`. The types of a pair must agree. An output
    /// keeps its name, unless `new` is an input or an output already.
    ///
    /// The whole graph is inferred again, so give all the pairs of a pass in one call.
    pub fn replace_uses(
        &mut self,
        pairs: impl IntoIterator<Item = (ValueId, ValueId)>,
    ) -> Result<()> {
        let pairs: Vec<_> = pairs.into_iter().collect();
        for &(old, new) in &pairs {
            self.check_value(old)?;
            self.check_value(new)?;
            if !self.known.agrees(self.stored(old).ty(), self.stored(new).ty()) {
                let [old, new] =
                    [old, new].map(|id| format!("{}: {}", self.label(id), self.ty(id)));
                return Err(Error::new(ErrorKind::Type, format!("{new} cannot replace {old}")));
            }
        }
        let replacements: HashMap<_, _> = pairs.into_iter().collect();
        self.transact(|graph| {
            for data in graph.nodes.iter_mut().flatten() {
                let own = data.outputs.clone();
                for used in data.uses_mut() {
                    *used =
                        *replacements.get(used).filter(|new| !own.contains(new)).unwrap_or(used);
                }
            }
            graph.redirect_outputs(&replacements);
            graph.sort()?;
            graph.infer_all(false)
        })
    }

    /// Removes the nodes and constants on which no output depends, and what those nodes assumed.
    pub fn remove_dead(&mut self) -> Result<Vec<RemovedNode>> {
        self.transact(|graph| {
            let removed = graph.sweep();
            graph.infer_all(false).map(|()| removed)
        })
    }

    /// Makes a change to a copy, which takes this graph's place if all goes well.
    pub(super) fn transact<T>(&mut self, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut copy = self.clone();
        let result = change(&mut copy)?;
        *self = copy;
        Ok(result)
    }

    /// For each value, how often the outputs and the nodes on which they depend use it.
    pub(super) fn live_uses(&self) -> Vec<u32> {
        let mut uses = vec![0; self.values.len()];
        self.outputs.iter().for_each(|output| uses[output.index()] += 1);
        for node in self.nodes().rev() {
            if is_live(node, &uses) {
                node.uses().for_each(|used| uses[used.index()] += 1);
            }
        }
        uses
    }

    /// Removes what is dead, and leaves inference to the caller.
    pub(super) fn sweep(&mut self) -> Vec<RemovedNode> {
        let uses = self.live_uses();
        let dead = self.nodes().filter(|node| !is_live(*node, &uses));
        let dead: Vec<_> = dead.map(|node| node.id).collect();
        let removed = dead.into_iter().filter_map(|id| self.take_node(id)).collect();
        self.order.retain(|id| self.nodes[id.index()].is_some());
        for id in (0..self.values.len() as u32).map(ValueId) {
            if uses[id.index()] == 0 && self.source(id) == Source::Constant {
                self.remove_value(id);
            }
        }
        removed
    }

    /// Takes a node out, with the values that it still computes. The caller mends the order.
    pub(super) fn take_node(&mut self, id: NodeId) -> Option<RemovedNode> {
        let data = self.nodes[id.index()].take()?;
        for &output in &data.outputs {
            if self.source(output) == Source::Node(id) {
                self.remove_value(output);
            }
        }
        Some(RemovedNode { id, operation: data.operation, name: data.name })
    }

    pub(super) fn remove_value(&mut self, id: ValueId) {
        let slot = &mut self.values[id.index()];
        (slot.source, slot.value) = (Source::Removed, unknown());
    }

    /// Moves each node's dependencies ahead of it.
    fn sort(&mut self) -> Result<()> {
        #[derive(Clone, Copy, PartialEq)]
        enum State {
            New,
            Open,
            Placed,
        }
        let mut states = vec![State::New; self.nodes.len()];
        let mut order = Vec::with_capacity(self.order.len());
        let mut stack: Vec<_> = self.nodes().rev().map(|node| (node, false)).collect();
        while let Some((node, is_ready)) = stack.pop() {
            match states[node.id.index()] {
                State::Placed => {}
                State::Open if is_ready => {
                    states[node.id.index()] = State::Placed;
                    order.push(node.id);
                }
                State::Open => {
                    return Err(node.blame(Error::invalid("the node would depend on itself")));
                }
                State::New => {
                    states[node.id.index()] = State::Open;
                    stack.push((node, true));
                    stack
                        .extend(node.uses().filter_map(|used| Some((self.producer(used)?, false))));
                }
            }
        }
        self.order = order;
        Ok(())
    }
}

/// Whether a node must run: something uses its outputs, or it does more than give them.
pub(super) fn is_live(node: Node<'_>, uses: &[u32]) -> bool {
    is_used(node.outputs(), uses) || node.op().is_some_and(|op| op.version_def().has_side_effects())
}

pub(super) fn is_used(values: &[ValueId], uses: &[u32]) -> bool {
    values.iter().any(|value| uses[value.index()] > 0)
}
