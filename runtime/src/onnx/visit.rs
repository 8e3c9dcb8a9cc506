//! Editing every graph and tensor of a model, wherever it is nested.

use bytes::Bytes;

use super::{
    proto::{
        self, AttributeProto, GraphProto, ModelProto, NodeProto, SparseTensorProto, TensorProto,
        check_depth,
    },
    whole::{Declared, Whole},
};
use crate::Result;

pub(super) enum Part<'a> {
    Graph(&'a mut GraphProto),
    Tensor(&'a mut TensorProto),
}

/// Changes a part or not, and tells which. Only the messages around a change are encoded again.
type Edit<'a> = &'a mut dyn FnMut(Part<'_>) -> Result<bool>;

pub(super) fn edit_tensors(
    model: &mut ModelProto,
    mut edit: impl FnMut(&mut TensorProto) -> Result<bool>,
) -> Result<()> {
    edit_parts(model, &mut |part| match part {
        Part::Tensor(tensor) => edit(tensor),
        Part::Graph(_) => Ok(false),
    })
}

pub(super) fn edit_parts(model: &mut ModelProto, edit: Edit<'_>) -> Result<()> {
    let training = model.training_info.iter_mut().map(|info| &mut info.known);
    let training =
        training.flat_map(|info| info.initialization.iter_mut().chain(&mut info.algorithm));
    for graph in model.graph.iter_mut().chain(training) {
        in_graph(graph, edit, 0)?;
    }
    for function in &mut model.functions {
        in_nodes(&mut function.node, edit, 0)?;
        in_attributes(&mut function.attribute_proto, edit, 0)?;
    }
    Ok(())
}

fn in_graph(graph: &mut GraphProto, edit: Edit<'_>, depth: usize) -> Result<bool> {
    check_depth(depth)?;
    Ok(edit(Part::Graph(graph))?
        | in_tensors(graph.initializer.iter_mut(), edit)?
        | in_sparse(graph.sparse_initializer.iter_mut(), edit)?
        | in_nodes(&mut graph.node, edit, depth)?)
}

fn in_nodes(nodes: &mut [Bytes], edit: Edit<'_>, depth: usize) -> Result<bool> {
    each(nodes, "a node", |node: &mut NodeProto| in_attributes(&mut node.attribute, edit, depth))
}

fn in_attributes(attributes: &mut [Bytes], edit: Edit<'_>, depth: usize) -> Result<bool> {
    each(attributes, "an attribute", |attribute: &mut AttributeProto| {
        let AttributeProto { t, tensors, sparse_tensor, sparse_tensors, g, graphs, .. } = attribute;
        Ok(in_tensors(t.iter_mut().chain(tensors), edit)?
            | in_sparse(sparse_tensor.iter_mut().chain(sparse_tensors), edit)?
            | each(g.iter_mut().chain(graphs), "a subgraph", |graph| {
                in_graph(graph, edit, depth + 1)
            })?)
    })
}

fn in_sparse<'a>(tensors: impl Iterator<Item = &'a mut Bytes>, edit: Edit<'_>) -> Result<bool> {
    each(tensors, "a sparse tensor", |sparse: &mut SparseTensorProto| {
        in_tensors(sparse.indices.iter_mut().chain([&mut sparse.values]), edit)
    })
}

fn in_tensors<'a>(tensors: impl Iterator<Item = &'a mut Bytes>, edit: Edit<'_>) -> Result<bool> {
    each(tensors, "a tensor", |tensor: &mut TensorProto| edit(Part::Tensor(tensor)))
}

/// Edits each graph in a node's attributes, given the attribute's name. Tells if any changed.
pub(super) fn edit_subgraphs(
    node: &mut NodeProto,
    mut edit: impl FnMut(&str, &mut GraphProto) -> Result<bool>,
) -> Result<bool> {
    each(&mut node.attribute, "an attribute", |attribute: &mut AttributeProto| {
        let AttributeProto { name, g, graphs, .. } = attribute;
        each(g.iter_mut().chain(graphs), "a subgraph", |graph| edit(name, graph))
    })
}

/// Edits encoded messages, and tells if any changed. `what` names one in an error.
pub(super) fn each<'a, M: Declared>(
    all: impl IntoIterator<Item = &'a mut Bytes>,
    what: &str,
    mut edit: impl FnMut(&mut M) -> Result<bool>,
) -> Result<bool> {
    let mut changed = false;
    for encoded in all {
        let mut message: Whole<M> = proto::decode(encoded, what)?;
        if edit(&mut message.known)? {
            *encoded = proto::encode(&message);
            changed = true;
        }
    }
    Ok(changed)
}
