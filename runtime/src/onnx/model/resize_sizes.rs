//! Declaring the length of each `Resize`'s computed `sizes`.
//!
//! ONNX's own inference refuses a model in which it knows the rank of what is resized, but not that
//! length. A simpler model may let it learn the one without the other.

use crate::{
    Registry, Result, Source,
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
    pub(super) fn declare_resize_sizes(&mut self, registry: &Registry) -> Result<()> {
        let known = Certain::of(&self.import_to_change(registry, &ImportOptions::new())?.graph)?;
        declare_within(self.graph_mut(), &known).map(drop)
    }
}

fn declare_within(body: &mut GraphProto, known: &Certain) -> Result<bool> {
    let (graph, before) = (known.graph(), body.value_info.len());
    for node in graph.nodes().filter(|node| node.op_name() == "onnx.Resize") {
        let &[sizes] = node.inputs().group(SIZES) else { continue };
        let (Source::Node(_), Some(name)) = (graph.source(sizes), graph.name(sizes)) else {
            continue;
        };
        let ty = graph.ty(sizes);
        let listed = body.value_info.iter().map(|info| proto::decode(info, "a value_info"));
        let listed = listed.collect::<Result<Vec<ValueInfoProto>>>()?;
        let mut names = listed.iter().chain(body.output.iter().map(|info| &info.known));
        if ty.shape().to_static().is_some() && names.all(|info| info.name != name) {
            let mut info = ValueInfoProto::named(name);
            types::declare(&mut info, &ty);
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
