//! Declaring the types that other tools need, and may not infer once a model has been changed.
//!
//! ONNX's own inference refuses a `Resize` if it knows the rank of what is resized, but not the
//! length of `sizes`. onnxruntime refuses a `Scan` unless it knows the ranks within its body, which
//! a `Reshape` that has been dropped may have told it.

use std::collections::HashSet;

use crate::{
    Graph, Node, Registry, Result, Source, ValueId,
    graph::Certain,
    onnx::{
        ImportOptions, Model,
        proto::{self, GraphProto, NodeProto, ValueInfoProto},
        types,
        visit::{each, edit_subgraphs},
    },
};

/// The place of `sizes` among the inputs.
const SIZES: usize = 3;

impl Model {
    pub(super) fn declare_needed_types(&mut self, registry: &Registry) -> Result<()> {
        let known = Certain::of(&self.import_to_change(registry, &ImportOptions::new())?.graph)?;
        declare_within(self.graph_mut(), &known).map(drop)
    }
}

/// The values whose types a node needs, and whether with their sizes.
fn needed(graph: &Graph, node: Node<'_>) -> Vec<(ValueId, bool)> {
    match (node.op_name(), node.inputs().group(SIZES)) {
        ("onnx.Resize", &[sizes]) if graph.ty(sizes).shape().to_static().is_some() => {
            vec![(sizes, true)]
        }
        ("onnx.Scan", _) => {
            let is_ranked = |&id: &ValueId| {
                let ty = graph.ty(id);
                ty.item().is_none() && ty.dtype().and(ty.shape().rank()).is_some()
            };
            node.uses().filter(is_ranked).map(|id| (id, false)).collect()
        }
        _ => Vec::new(),
    }
}

fn declare_within(body: &mut GraphProto, known: &Certain) -> Result<bool> {
    let (graph, before) = (known.graph(), body.value_info.len());
    let listed = body.value_info.iter().map(|info| proto::decode(info, "a value_info"));
    let listed = listed.collect::<Result<Vec<ValueInfoProto>>>()?;
    let declared = listed.iter().chain(body.output.iter().map(|info| &info.known));
    let mut names: HashSet<_> = declared.map(|info| &*info.name).collect();
    for (id, with_sizes) in graph.nodes().flat_map(|node| needed(graph, node)) {
        if let (Source::Node(_), Some(name)) = (graph.source(id), graph.name(id))
            && names.insert(name)
        {
            let mut info = ValueInfoProto::named(name);
            types::declare(&mut info, &graph.ty(id));
            if !with_sizes {
                types::forget_sizes(&mut info);
            }
            body.value_info.push(proto::encode(&info));
        }
    }
    let by_output = graph.subgraph_nodes_by_output();
    let is_changed = each(&mut body.node, "a node", |node: &mut NodeProto| {
        let Some(&inferred) = node.output.iter().find_map(|name| by_output.get(&**name)) else {
            return Ok(false);
        };
        edit_subgraphs(node, |name, inner| {
            known.inside(inferred, name)?.map_or(Ok(false), |known| declare_within(inner, &known))
        })
    })?;
    Ok(is_changed || body.value_info.len() > before)
}
