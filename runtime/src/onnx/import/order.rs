//! Telling why a node reads a name that has no value yet.

use std::collections::HashMap;

use bytes::Bytes;

use super::{malformed, nodes::label, subgraphs::names_used};
use crate::{
    Error, Result,
    onnx::proto::{self, NodeProto},
};

/// `rest` is the node that reads `name`, and those after it.
#[cold]
pub(super) fn explain_undefined(name: &str, rest: &[Bytes]) -> Error {
    cause(name, rest).map_or_else(|error| error, malformed)
}

fn cause(name: &str, rest: &[Bytes]) -> Result<String> {
    let nodes = rest
        .iter()
        .map(|node| proto::decode(node, "a node"))
        .collect::<Result<Vec<NodeProto>>>()?;
    let producers: HashMap<&str, usize> = (nodes.iter().enumerate())
        .flat_map(|(index, node)| node.output.iter().map(move |output| (&**output, index)))
        .collect();
    let Some(&producer) = producers.get(name) else {
        return Ok(format!("it reads {name:?}, which no input, initializer or node defines"));
    };
    let (mut pending, mut seen) = (vec![producer], vec![false; nodes.len()]);
    while let Some(index) = pending.pop() {
        if index == 0 {
            return Ok(format!(
                "the graph has a cycle: this node reads {name:?}, which depends on its output"
            ));
        }
        if !std::mem::replace(&mut seen[index], true) {
            pending.extend(
                names_used(&nodes[index], 0)?.iter().filter_map(|used| producers.get(&**used)),
            );
        }
    }
    let later = label(&nodes[producer]);
    Ok(format!(
        "the nodes are not sorted topologically: this one reads {name:?} before node {later:?} computes it"
    ))
}
