//! Replacing each `If` whose condition is known by the branch that it takes.

use std::collections::HashSet;

use super::names::{Namer, Renames, computed, defined, rename};
use crate::{
    Node, Result,
    graph::Certain,
    onnx::{
        Model, malformed,
        proto::{self, GraphProto, NodeProto, ValueInfoProto},
        visit::{each, edit_subgraphs},
        whole::Whole,
    },
};

/// Returns how many there were, in the main graph and in the subgraphs of ops that have specs.
pub(super) fn inline_known_branches(model: &mut Model, known: &Certain) -> Result<usize> {
    let (namer, lists_initializers) = (Namer::of(model.graph())?, model.lists_initializers());
    let mut inliner = Inliner { namer, lists_initializers, count: 0 };
    inliner.inline_within(model.graph_mut(), known)?;
    Ok(inliner.count)
}

struct Inliner {
    namer: Namer,
    lists_initializers: bool,
    count: usize,
}

impl Inliner {
    fn inline_within(&mut self, body: &mut GraphProto, known: &Certain) -> Result<bool> {
        let (by_output, before) = (known.graph().subgraph_nodes_by_output(), self.count);
        if by_output.is_empty() {
            return Ok(false);
        }
        let nodes = body.node.iter().map(|encoded| proto::decode(encoded, "a node"));
        let nodes = nodes.collect::<Result<Vec<Whole<NodeProto>>>>()?;
        let mut labels = nodes.iter().map(|node| node.name.clone()).collect();
        for (encoded, mut node) in std::mem::take(&mut body.node).into_iter().zip(nodes) {
            let Some(&inferred) = node.output.iter().find_map(|name| by_output.get(&**name)) else {
                body.node.push(encoded);
                continue;
            };
            let (taken, mut live) = (taken_branch(inferred, known)?, None);
            let changed = edit_subgraphs(&mut node, |name, inner| {
                if taken.is_some_and(|taken| taken != name) {
                    return Ok(false);
                }
                let Some(known) = known.inside(inferred, name)? else { return Ok(false) };
                let changed = self.inline_within(inner, &known)?;
                live = taken.map(|_| inner.clone());
                Ok(changed)
            })?;
            match live {
                Some(branch) => self.lift(branch, &node, body, &mut labels)?,
                None => body.node.push(if changed { proto::encode(&node) } else { encoded }),
            }
        }
        Ok(self.count > before)
    }

    /// Appends a branch to the graph around it, whose nodes have the names `labels`.
    fn lift(
        &mut self,
        mut branch: GraphProto,
        choice: &NodeProto,
        body: &mut GraphProto,
        labels: &mut HashSet<String>,
    ) -> Result<()> {
        if branch.output.len() != choice.output.len() {
            let (given, wanted) = (branch.output.len(), choice.output.len());
            let message = format!("a branch gives {given} outputs, and the node has {wanted}");
            return Err(malformed(message).in_node(choice.label()));
        }
        let renames = self.names_outside(&branch, &choice.output)?;
        rename(&mut branch, &renames)?;
        for (result, output) in branch.output.iter().zip(&choice.output) {
            if !output.is_empty() && result.name != *output {
                let (input, output) = (vec![result.name.clone()], vec![output.clone()]);
                let op_type = "Identity".to_owned();
                let copy = NodeProto { input, output, op_type, ..NodeProto::default() };
                branch.node.push(proto::encode(&copy));
            }
        }
        // Runtimes refuse two nodes of one name.
        each(&mut branch.node, "a node", |node: &mut NodeProto| {
            let mut changed = false;
            while !node.name.is_empty() && !labels.insert(node.name.clone()) {
                (node.name, changed) = (self.namer.fresh(&node.name), true);
            }
            Ok(changed)
        })?;
        let lifted: HashSet<_> = renames.into_values().collect();
        for info in branch.value_info {
            let ValueInfoProto { name, .. } = proto::decode(&info, "a value_info")?;
            // Of any other tensor, the outer graph may have its own.
            if lifted.contains(&name) && !choice.output.contains(&name) {
                body.value_info.push(info);
            }
        }
        if self.lists_initializers {
            body.input.extend(branch.input);
        }
        body.node.extend(branch.node);
        body.initializer.extend(branch.initializer);
        body.sparse_initializer.extend(branch.sparse_initializer);
        body.quantization_annotation.extend(branch.quantization_annotation);
        self.count += 1;
        Ok(())
    }

    /// The name that each tensor of a branch is to have in the graph around it.
    fn names_outside(&mut self, branch: &GraphProto, outputs: &[String]) -> Result<Renames> {
        let (own, computed, within) = (defined(branch)?, computed(branch)?, Namer::of(branch)?);
        let mut renames = Renames::new();
        for (result, output) in branch.output.iter().zip(outputs) {
            let is_hidden_deeper = within.count(output) > usize::from(own.contains(output));
            if !output.is_empty() && computed.contains(&result.name) && !is_hidden_deeper {
                renames.entry(result.name.clone()).or_insert_with(|| output.clone());
            }
        }
        for name in own {
            renames.entry(name).or_insert_with_key(|name| match self.namer.count(name) {
                0 | 1 => name.clone(),
                _ => self.namer.fresh(name),
            });
        }
        Ok(renames)
    }
}

/// The attribute with the branch that a node always takes, if it is such an `If`.
fn taken_branch(node: Node<'_>, known: &Certain) -> Result<Option<&'static str>> {
    let ("onnx.If", &[condition]) = (node.op_name(), node.inputs().members()) else {
        return Ok(None);
    };
    let condition = known.graph().value(condition);
    Ok(match condition.tensor()?.map(|tensor| tensor.as_slice::<bool>()).transpose()? {
        Some([true]) => Some("then_branch"),
        Some([false]) => Some("else_branch"),
        _ => None,
    })
}
