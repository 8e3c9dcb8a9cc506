//! The outer names that subgraphs read.

use std::collections::{BTreeSet, HashSet};

use bytes::Bytes;

use super::attributes::Attribute;
use crate::{
    Result,
    onnx::proto::{self, AttributeProto, GraphProto, NodeProto, check_depth},
};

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
        let mut own: HashSet<_> = graph.initializer_names().collect::<Result<_>>()?;
        own.extend(graph.input.into_iter().map(|input| input.known.name));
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
