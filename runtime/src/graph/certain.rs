//! What is true of every run of a graph that succeeds, which is all that a file may be told.

use std::collections::{HashMap, HashSet};

use super::{Graph, Node, NodeId, Source, ValueId, edit::is_used, subgraph::has_subgraphs};
use crate::{AnyOp, Result, TensorType};

/// A copy of a graph that is inferred with nothing presumed.
pub(crate) struct Certain {
    graph: Graph,
    /// Whether each node accepts what is known of its inputs.
    is_valid: bool,
}

impl Certain {
    /// Relies on no declared type.
    pub fn of(graph: &Graph) -> Result<Self> {
        let mut graph = graph.clone();
        graph.declared.clear();
        Self::infer(graph)
    }

    /// Makes inputs of the constants that a caller may replace, and trusts what was declared.
    pub fn with_inputs(
        graph: &Graph,
        replaceable: impl IntoIterator<Item = (ValueId, TensorType)>,
    ) -> Result<Self> {
        let mut graph = graph.clone();
        for (id, ty) in replaceable {
            graph.values[id.index()].source = Source::Input;
            graph.inputs.push((id, ty.into()));
        }
        Self::infer(graph)
    }

    fn infer(mut graph: Graph) -> Result<Self> {
        graph.restart_inference(true)?;
        let (uses, mut is_valid) = (graph.live_uses(), true);
        for id in graph.order.clone() {
            let (outputs, before) = (graph.data(id).outputs.clone(), graph.known.facts.mark());
            graph.infer_or_forget(id);
            if outputs.iter().all(|&output| graph.stored(output).ty().dtype().is_none())
                && let Some(data) = &graph.nodes[id.index()]
            {
                // It may have been forgotten, or just say nothing.
                is_valid &= graph.known.apply(Node { id, data }, &graph.values).is_ok();
            }
            if !is_used(&outputs, &uses) {
                // A run may skip this node, so what it requires need not hold.
                graph.known.facts.rollback(before);
            }
            for output in outputs {
                let value = &mut graph.values[output.index()].value;
                if let Some(declared) = graph.declared.get(&output)
                    && graph.known.agrees(value.ty(), declared)
                    && let Some(merged) = graph.known.merge(output, value, declared)
                {
                    *value = merged;
                }
            }
        }
        Ok(Self { graph, is_valid })
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The type of a value, with a `?` or a range for each dim that the inputs do not settle.
    pub fn settled_ty(&self, id: ValueId) -> TensorType {
        let known = &self.graph.known;
        let value = known.resolved(self.graph.stored(id));
        value.map_dims(|dim| known.symbols.erase(dim)).ty().clone()
    }

    /// The subgraph in an attribute of a node, given what is known of its inputs.
    pub fn inside(&self, node: Node<'_>, attribute: &str) -> Result<Option<Self>> {
        self.graph.seen_from(node, attribute).map(Self::infer).transpose()
    }

    /// The nodes that feed a subgraph which is invalid for the values that it gets, such as a
    /// branch that never runs. A runtime that learns as much of them refuses to load the model.
    pub fn feeding_invalid_subgraphs(&self) -> Result<HashSet<NodeId>> {
        let mut feeds = vec![0; self.graph.values.len()];
        let mut found = HashSet::new();
        for node in self.graph.nodes().rev() {
            if is_used(node.outputs(), &feeds) {
                found.insert(node.id());
            } else if !self.has_invalid_subgraph(node)? {
                continue;
            }
            node.uses().for_each(|used| feeds[used.index()] = 1);
        }
        Ok(found)
    }

    fn has_invalid_subgraph(&self, node: Node<'_>) -> Result<bool> {
        let op = node.op().filter(|op| has_subgraphs(op));
        for (name, _) in op.into_iter().flat_map(|op| op.attributes()) {
            let Some(inner) = self.inside(node, name)? else { continue };
            if !inner.is_valid {
                return Ok(true);
            }
            for node in inner.graph.nodes() {
                if inner.has_invalid_subgraph(node)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

impl Graph {
    /// The nodes whose ops take graphs.
    pub(crate) fn nodes_with_subgraphs(&self) -> impl Iterator<Item = Node<'_>> {
        self.nodes().filter(|node| node.op().is_some_and(has_subgraphs))
    }

    /// Those nodes, by the name of each of their outputs.
    pub(crate) fn subgraph_nodes_by_output(&self) -> HashMap<&str, Node<'_>> {
        let nodes = self.nodes_with_subgraphs();
        let outputs = nodes.flat_map(|node| node.outputs().iter().map(move |&id| (id, node)));
        outputs.filter_map(|(id, node)| Some((self.name(id)?, node))).collect()
    }

    /// Whether a node at any depth has this op.
    pub(crate) fn has_op(&self, name: &str) -> bool {
        let attributes =
            self.nodes_with_subgraphs().filter_map(Node::op).flat_map(AnyOp::attributes);
        self.nodes().any(|node| node.op_name() == name)
            || attributes
                .filter_map(|(_, attr)| Self::in_attribute(attr))
                .any(|inner| inner.has_op(name))
    }
}
