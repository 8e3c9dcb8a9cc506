//! Putting nodes in an order in which they can run.

use std::collections::HashMap;

use bytes::Bytes;

use super::captures::names_used;
use crate::{
    Result,
    onnx::{
        malformed,
        proto::{self, NodeProto},
    },
};

#[derive(Clone, Copy, PartialEq)]
enum State {
    New,
    /// It waits for the nodes that it reads from.
    Open,
    Placed,
}

/// The nodes, each after those whose outputs it reads. Nodes that are sorted keep their order.
pub(in crate::onnx) fn sorted(encoded: &[Bytes]) -> Result<Vec<Bytes>> {
    let nodes = encoded.iter().map(|node| proto::decode(node, "a node"));
    let nodes = nodes.collect::<Result<Vec<NodeProto>>>()?;
    let producers: HashMap<&str, usize> = (nodes.iter().enumerate().rev())
        .flat_map(|(index, node)| node.output.iter().map(move |output| (&**output, index)))
        .collect();
    let (mut states, mut order) = (vec![State::New; nodes.len()], Vec::with_capacity(nodes.len()));
    let mut pending: Vec<_> = (0..nodes.len()).rev().collect();
    while let Some(&index) = pending.last() {
        if states[index] != State::New {
            if std::mem::replace(&mut states[index], State::Placed) == State::Open {
                order.push(encoded[index].clone());
            }
            pending.pop();
            continue;
        }
        states[index] = State::Open;
        for name in names_used(&nodes[index], 0)?.iter().rev() {
            match producers.get(&**name).map(|&producer| (producer, states[producer])) {
                Some((producer, State::New)) => pending.push(producer),
                Some((_, State::Open)) => {
                    let message = format!(
                        "the graph has a cycle: this node reads {name:?}, which depends on its output"
                    );
                    return Err(malformed(message).in_node(nodes[index].label()));
                }
                _ => {}
            }
        }
    }
    Ok(order)
}
