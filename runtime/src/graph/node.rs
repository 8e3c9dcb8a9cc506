//! Nodes: as they are described, stored and read.

use std::{fmt, sync::Arc};

use smallvec::SmallVec;

use super::{NodeId, ValueId};
use crate::{AnyOp, Error, Operands};

#[derive(Clone)]
pub(super) enum Operation {
    Spec(AnyOp),
    Opaque { name: Arc<str>, outputs: usize },
}

impl Operation {
    pub fn name(&self) -> &str {
        match self {
            Self::Spec(op) => op.name(),
            Self::Opaque { name, .. } => name,
        }
    }
}

#[derive(Clone)]
pub(super) struct NodeData {
    pub operation: Operation,
    pub name: Option<Box<str>>,
    pub inputs: Operands<ValueId>,
    pub captures: Box<[ValueId]>,
    pub outputs: SmallVec<[ValueId; 4]>,
}

impl NodeData {
    pub fn uses_mut(&mut self) -> impl Iterator<Item = &mut ValueId> {
        self.inputs.members_mut().iter_mut().chain(&mut self.captures)
    }
}

/// A node to pass to [`Graph::add_node`](super::Graph::add_node).
#[derive(Clone)]
#[must_use]
pub struct NewNode(pub(super) NodeData);

impl NewNode {
    /// An op on these inputs: its generated inputs struct, an array, or [`Operands`], in which an
    /// absent input is an empty group.
    pub fn new(op: impl Into<AnyOp>, inputs: impl Into<Operands<ValueId>>) -> Self {
        Self::of(Operation::Spec(op.into()), inputs.into())
    }

    /// An op that has no spec. Nothing is known of its outputs, and it is never folded or run.
    pub fn opaque(op: &str, inputs: impl IntoIterator<Item = ValueId>, outputs: usize) -> Self {
        Self::of(Operation::Opaque { name: op.into(), outputs }, inputs.into_iter().collect())
    }

    fn of(operation: Operation, inputs: Operands<ValueId>) -> Self {
        let (captures, outputs) = Default::default();
        Self(NodeData { operation, name: None, inputs, captures, outputs })
    }

    /// Sets the name that messages use.
    pub fn named(mut self, name: impl Into<Box<str>>) -> Self {
        self.0.name = Some(name.into());
        self
    }

    /// Sets the values of this graph that the op's [`Subgraph`](crate::Subgraph) attributes read.
    /// They count as uses. Each subgraph receives all of them, after whatever the op passes to it.
    pub fn capturing(mut self, values: impl IntoIterator<Item = ValueId>) -> Self {
        self.0.captures = values.into_iter().collect();
        self
    }
}

impl fmt::Debug for NewNode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:?}", self.0.operation.name(), self.0.inputs.members())
    }
}

/// A node of a graph. It prints as its op and name: `onnx.Conv "stem"`.
#[derive(Clone, Copy)]
pub struct Node<'g> {
    pub(super) id: NodeId,
    pub(super) data: &'g NodeData,
}

impl<'g> Node<'g> {
    /// The id.
    pub fn id(self) -> NodeId {
        self.id
    }

    /// The name, if it has one.
    pub fn name(self) -> Option<&'g str> {
        self.data.name.as_deref()
    }

    /// The op, unless the node is [opaque](NewNode::opaque).
    pub fn op(self) -> Option<&'g AnyOp> {
        if let Operation::Spec(op) = &self.data.operation { Some(op) } else { None }
    }

    /// The name of the op, such as `onnx.Conv`.
    pub fn op_name(self) -> &'g str {
        self.data.operation.name()
    }

    /// The inputs.
    pub fn inputs(self) -> &'g Operands<ValueId> {
        &self.data.inputs
    }

    /// The values that its subgraphs read.
    pub fn captures(self) -> &'g [ValueId] {
        &self.data.captures
    }

    /// The outputs.
    pub fn outputs(self) -> &'g [ValueId] {
        &self.data.outputs
    }

    pub(crate) fn uses(self) -> impl Iterator<Item = ValueId> + 'g {
        self.data.inputs.members().iter().chain(self.captures()).copied()
    }

    fn label(self) -> String {
        self.name().map_or_else(|| format!("#{}", self.id.0), str::to_owned)
    }

    /// Makes an error name this node and its op.
    #[cold]
    pub(super) fn blame(self, error: Error) -> Error {
        let names_op = error.op() == Some(self.op_name()) && error.node().is_none();
        let error = if names_op { error } else { error.in_op(self.op_name(), String::new()) };
        error.in_node(self.label())
    }
}

impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?}", self.op_name(), self.label())
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
