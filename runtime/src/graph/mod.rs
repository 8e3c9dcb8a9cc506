//! Graphs of ops: building, inference, folding, lowering and running.

mod assumptions;
mod build;
#[cfg(feature = "onnx-infer")]
mod certain;
mod chains;
mod edit;
mod fold;
mod infer;
mod inside;
mod lower;
#[cfg(feature = "onnx-infer")]
mod narrow;
mod node;
mod prepared;
mod print;
mod run;
mod sides;
mod subgraph;
mod symbols;
mod why;

use std::{collections::BTreeMap, fmt};

pub use assumptions::NodeAssumption;
#[cfg(feature = "onnx-infer")]
pub(crate) use certain::Certain;
pub use edit::RemovedNode;
pub use fold::Folding;
pub use lower::Lowering;
pub use node::{NewNode, Node};
pub use prepared::Prepared;
pub use run::Progress;
pub use why::Why;

use self::{infer::Knowledge, node::NodeData};
use crate::{Error, Result, TensorType, Value};

/// A value of a [`Graph`]: an input, a constant or an output of a node.
///
/// Methods that only read panic on an id that their graph did not give out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ValueId(u32);

/// A node of a [`Graph`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(u32);

impl ValueId {
    /// How many values were added before this one. No edit changes it, so it can index a side table.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl NodeId {
    /// How many nodes were added before this one. No edit changes it, so it can index a side table.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where a value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// The caller of [`Graph::run`] gives it.
    Input,
    /// It was added as a constant, or folded into one.
    Constant,
    /// This node computes it.
    Node(NodeId),
    /// It is no longer part of the graph.
    Removed,
}

#[derive(Clone)]
struct Slot {
    /// As inferred when its node was applied: with hidden symbols, and without later facts.
    value: Value,
    source: Source,
    name: Option<Box<str>>,
}

/// Ops connected by values. A graph is always valid and inferred: a change that fails leaves it
/// as it was.
///
/// It prints as text, a node a line.
///
/// # Panics
///
/// Ids are places in the graph that gave them, or in a clone of it. Like an index into a slice,
/// another graph's id may make a method panic, unless that returns a `Result`.
#[derive(Clone, Default)]
pub struct Graph {
    values: Vec<Slot>,
    /// By id, with `None` for a removed node.
    nodes: Vec<Option<NodeData>>,
    /// The nodes, each after those that it depends on.
    order: Vec<NodeId>,
    /// Each input, as it was given.
    inputs: Vec<(ValueId, Value)>,
    outputs: Vec<ValueId>,
    declared: BTreeMap<ValueId, TensorType>,
    known: Knowledge,
}

impl Graph {
    /// An empty graph.
    pub fn new() -> Self {
        Self::default()
    }

    /// The inputs, in the order in which [`run`](Self::run) takes them.
    pub fn inputs(&self) -> impl ExactSizeIterator<Item = ValueId> {
        self.inputs.iter().map(|&(id, _)| id)
    }

    /// The outputs, in the order in which [`run`](Self::run) gives them.
    pub fn outputs(&self) -> &[ValueId] {
        &self.outputs
    }

    /// The values that are part of the graph, in the order in which they were added.
    pub fn values(&self) -> impl Iterator<Item = ValueId> {
        let ids = (0..self.values.len() as u32).map(ValueId);
        ids.filter(|&id| self.source(id) != Source::Removed)
    }

    /// The nodes, each after those that it depends on.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node<'_>> + ExactSizeIterator {
        self.order.iter().map(|&id| Node { id, data: self.data(id) })
    }

    /// The node with this id, unless it was removed.
    pub fn node(&self, id: NodeId) -> Option<Node<'_>> {
        Some(Node { id, data: self.nodes.get(id.index())?.as_ref()? })
    }

    /// What is known of a value, simplified by all that the graph assumes.
    pub fn value(&self, id: ValueId) -> Value {
        self.known.shown(&self.values[id.index()].value)
    }

    /// The type of a value, simplified by all that the graph assumes.
    pub fn ty(&self, id: ValueId) -> TensorType {
        self.value(id).ty().clone()
    }

    /// Where a value comes from.
    pub fn source(&self, id: ValueId) -> Source {
        self.values[id.index()].source
    }

    /// The name of a value, if it has one.
    pub fn name(&self, id: ValueId) -> Option<&str> {
        self.values[id.index()].name.as_deref()
    }

    /// Names a value.
    pub fn set_name(&mut self, id: ValueId, name: impl Into<Box<str>>) {
        self.values[id.index()].name = Some(name.into());
    }

    /// The first value with this name. It looks at each value in turn.
    pub fn find(&self, name: &str) -> Option<ValueId> {
        self.values().find(|&id| self.name(id) == Some(name))
    }

    fn data(&self, id: NodeId) -> &NodeData {
        self.nodes[id.index()].as_ref().expect("orders and sources name only nodes that exist")
    }

    fn stored(&self, id: ValueId) -> &Value {
        &self.values[id.index()].value
    }

    fn producer(&self, id: ValueId) -> Option<Node<'_>> {
        if let Source::Node(node) = self.source(id) { self.node(node) } else { None }
    }

    fn check_value(&self, id: ValueId) -> Result<()> {
        match self.values.get(id.index()).map(|slot| slot.source) {
            None => Err(Error::invalid(format!("%{} is a value of another graph", id.0))),
            Some(Source::Removed) => {
                Err(Error::invalid(format!("{} was removed from the graph", self.label(id))))
            }
            Some(_) => Ok(()),
        }
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
