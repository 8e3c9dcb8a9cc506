//! Graphs in attributes, and the outer names that they read.

use std::collections::{BTreeSet, HashSet};

use bytes::Bytes;

use super::{Importer, attributes::Attribute, scope::Scope};
use crate::{
    Graph, Result, ValueId,
    onnx::{
        proto::{
            self, AttributeProto, GraphProto, NodeProto, SparseTensorProto, TensorProto,
            check_depth,
        },
        types,
    },
};

/// The outer values that the subgraphs of one node read, with their names.
pub(super) type Captured = [(Option<ValueId>, String)];

/// The outer names that the subgraphs among these attributes read.
pub(super) fn captures(attributes: &[Attribute], depth: usize) -> Result<BTreeSet<String>> {
    let mut free = BTreeSet::new();
    attributes
        .iter()
        .try_for_each(|attribute| add_captures(&attribute.encoded, depth, &mut free))?;
    Ok(free)
}

/// Each name that a node reads: as an input, or from inside a subgraph.
pub(in crate::onnx) fn names_used(node: &NodeProto, depth: usize) -> Result<BTreeSet<String>> {
    let mut used = node.input.iter().filter(|name| !name.is_empty()).cloned().collect();
    node.attribute.iter().try_for_each(|attribute| add_captures(attribute, depth, &mut used))?;
    Ok(used)
}

fn add_captures(attribute: &Bytes, depth: usize, free: &mut BTreeSet<String>) -> Result<()> {
    let AttributeProto { g, graphs, .. } = proto::decode(attribute, "an attribute")?;
    for encoded in g.iter().chain(&graphs) {
        check_depth(depth + 1)?;
        let graph: GraphProto = proto::decode(encoded, "a subgraph")?;
        let mut own: HashSet<_> = graph.input.into_iter().map(|input| input.known.name).collect();
        for tensor in &graph.initializer {
            own.insert(proto::decode::<TensorProto>(tensor, "a tensor")?.name);
        }
        for sparse in &graph.sparse_initializer {
            let values = proto::decode::<SparseTensorProto>(sparse, "a sparse tensor")?.values;
            own.insert(proto::decode::<TensorProto>(&values, "a tensor")?.name);
        }
        let mut used: BTreeSet<_> =
            graph.output.into_iter().map(|output| output.known.name).collect();
        for node in &graph.node {
            let node = proto::decode(node, "a node")?;
            used.extend(names_used(&node, depth + 1)?);
            own.extend(node.output);
        }
        free.extend(used.into_iter().filter(|name| !own.contains(name)));
    }
    Ok(())
}

impl Importer<'_> {
    /// A graph that takes its own inputs, then all that its node captures.
    ///
    /// It is built on unknown inputs: a branch need not be valid for the values that rule it out.
    pub(super) fn subgraph(
        &mut self,
        encoded: &Bytes,
        captured: &Captured,
        outer: &Scope<'_>,
    ) -> Result<Graph> {
        let body: GraphProto = proto::decode(encoded, "a subgraph")?;
        let mut scope =
            Scope { call: outer.call, depth: outer.depth + 1, ..Scope::new(outer.opsets, 0) };
        let mut graph = Graph::new();
        if outer.call.is_some() {
            let constants = body.initializer.len() + body.sparse_initializer.len();
            self.functions.charge(body.input.len() + constants + body.output.len())?;
        }
        let initializers = self.initializers(&body)?;
        // Before IR version 4 these were listed after the inputs, but no op passes them.
        let constant: HashSet<_> = initializers.iter().map(|(name, _)| name).collect();
        for input in body.input.iter().filter(|input| !constant.contains(&input.name)) {
            scope.define(input.name.clone(), Some(graph.input(&input.name, types::unknown())?))?;
        }
        scope.add_initializers(&mut graph, initializers)?;
        for (value, name) in captured {
            let input = value.map(|_| graph.input(name, types::unknown())).transpose()?;
            // The subgraph's own inputs and initializers hide outer names.
            scope.names.entry(name.clone()).or_insert(input);
        }
        self.add_nodes(&body.node, &mut scope, &mut graph)?;
        body.output.iter().try_for_each(|output| graph.output(scope.result(&output.name)?))?;
        Ok(graph)
    }
}
