//! Writing one node, in the opset of its model.

use super::{
    Writer,
    graphs::{Draft, initializer},
};
use crate::{
    AnyOp, Attr, Error, Node, Operands, Result, Source, Value, ValueId,
    onnx::{
        fold::names::{Renames, rename},
        import::{canonical, dialect_of},
        proto::{self, NodeProto},
        visit::edit_subgraphs,
        whole::Whole,
    },
    op::Fed,
};

/// A node as it was imported, and its message.
pub(super) type Old<'a> = (Node<'a>, Whole<NodeProto>);

impl Writer {
    pub fn node(&mut self, draft: &mut Draft<'_>, node: Node<'_>) -> Result<()> {
        let old = old_node(draft, node)?;
        let mut proto = match (node.op(), &old) {
            (Some(op), _) => self.with_spec(draft, node, op, old.as_ref())?,
            (None, Some(old)) => self.without_spec(draft, node, old)?,
            (None, None) => {
                return Err(Error::unsupported(
                    "the op has no spec, so its attributes are not known",
                ));
            }
        };
        self.used_domains.insert(canonical(&proto.domain).to_owned());
        let was_left_out = |place: usize| proto.output.get(place).is_some_and(String::is_empty);
        let outputs = node.outputs().iter().enumerate().map(|(place, id)| {
            let is_left_out = was_left_out(place) && !draft.read.contains(id);
            if is_left_out { String::new() } else { draft.names[id].clone() }
        });
        proto.output = outputs.collect();
        let stem =
            if old.is_some() { proto.name.clone() } else { node.name().unwrap_or("").into() };
        // Runtimes refuse two nodes of one name.
        proto.name.clone_from(&stem);
        while !stem.is_empty() && !draft.node_names.insert(proto.name.clone()) {
            proto.name = self.namer.fresh(&stem);
        }
        let captured = node.captures().iter().map(|id| &draft.names[id]);
        draft.referenced.extend(proto.input.iter().chain(captured).cloned());
        draft.proto.node.push(proto::encode(&proto));
        Ok(())
    }

    fn without_spec(
        &mut self,
        draft: &Draft<'_>,
        node: Node<'_>,
        old: &Old<'_>,
    ) -> Result<Whole<NodeProto>> {
        let mut proto = old.1.clone();
        let inputs = proto.input.iter_mut().filter(|name| !name.is_empty());
        inputs
            .zip(node.inputs().members())
            .for_each(|(name, id)| name.clone_from(&draft.names[id]));
        let old_name = |id| Some(draft.original?.graph.name(id)?.to_owned());
        let captures = old.0.captures().iter().zip(node.captures());
        let renames: Renames = captures
            .filter_map(|(&old, new)| Some((old_name(old)?, draft.names[new].clone())))
            .collect();
        let mut has_graphs = false;
        edit_subgraphs(&mut proto, |_, inner| {
            has_graphs = true;
            rename(inner, &renames)
        })?;
        self.has_unread_graphs |= has_graphs;
        if self.is_raised && (has_graphs || canonical(&proto.domain).is_empty()) {
            self.wants_another_opset = true;
            return Err(Error::unsupported("the op has no spec, so its opset cannot change"));
        }
        Ok(proto)
    }

    fn with_spec(
        &mut self,
        draft: &mut Draft<'_>,
        node: Node<'_>,
        op: &AnyOp,
        old: Option<&Old<'_>>,
    ) -> Result<Whole<NodeProto>> {
        let dialect = op.def().dialect();
        let mut proto = old.map(|(_, proto)| proto.clone()).unwrap_or_else(|| {
            let imported = self.opsets.keys().find(|domain| dialect_of(domain) == dialect);
            let domain = imported.cloned().unwrap_or_else(|| dialect.replace('_', "."));
            NodeProto { op_type: op.def().name().into(), domain, ..Default::default() }.into()
        });
        let domain = canonical(&proto.domain).to_owned();
        let (op, inputs) = match *self.opsets.entry(domain.clone()).or_insert(op.version()) {
            // A runtime's own op that it files under the default domain.
            _ if dialect_of(&domain) != dialect => {
                (op.clone(), node.inputs().map(|&id| Fed::Given(id)))
            }
            opset => in_opset(draft, node, op, opset)
                .inspect_err(|_| self.wants_another_opset = domain.is_empty())?,
        };
        proto.input.clear();
        for (index, def) in op.signature().inputs.iter().enumerate().filter(|(_, def)| def.present)
        {
            for member in inputs.group(index) {
                proto.input.push(match member {
                    Fed::Given(id) => draft.names[id].clone(),
                    Fed::Constant(value) => {
                        let name = self.define(draft, None, def.name);
                        draft.new_constants.push(initializer(&name, value)?);
                        name
                    }
                });
            }
            proto.input.extend((inputs.group(index).is_empty() && !def.variadic).then(String::new));
        }
        while proto.input.pop_if(|name| name.is_empty()).is_some() {}
        let captured: Vec<_> = node.captures().iter().map(|id| draft.names[id].clone()).collect();
        proto.attribute = self.attributes(&op, old, &captured)?;
        Ok(proto)
    }
}

fn in_opset(
    draft: &Draft<'_>,
    node: Node<'_>,
    op: &AnyOp,
    opset: u32,
) -> Result<(AnyOp, Operands<Fed<ValueId>>)> {
    let graph = draft.graph;
    // Elements that were computed may rest on what was presumed.
    let value = &|id: ValueId| -> Value {
        match graph.source(id) {
            Source::Node(from)
                if graph.node(from).is_some_and(|from| from.op_name() != "onnx.Constant") =>
            {
                graph.ty(id).into()
            }
            _ => graph.value(id),
        }
    };
    let (new, inputs) = op.at_version(opset, node.inputs(), value)?;
    if new.version() != op.version()
        && op.attributes().all(|(_, attr)| !matches!(attr, Attr::Graph(_)))
    {
        new.validate(inputs.map(|input| input.value(value)).each_ref())?;
    }
    Ok((new, inputs))
}

/// The node of the original that this one is, though its inputs may have changed.
fn old_node<'a>(draft: &Draft<'a>, node: Node<'_>) -> Result<Option<Old<'a>>> {
    let Some(graph) = draft.original.map(|original| original.graph) else { return Ok(None) };
    let Some(old) = graph.node(node.id()).filter(|old| old.op_name() == node.op_name()) else {
        return Ok(None);
    };
    let encoded = old.outputs().iter().find_map(|&id| draft.old_nodes.get(graph.name(id)?));
    let Some(encoded) = encoded else { return Ok(None) };
    let proto: Whole<NodeProto> = proto::decode(encoded, "a node")?;
    // The last node of a function has the outputs of the call, and a name of its own.
    Ok((old.name() == Some(proto.label())).then_some((old, proto)))
}
