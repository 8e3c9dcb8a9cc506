//! Adding a list of nodes to a graph.

use bytes::Bytes;
use smallvec::SmallVec;

use super::{
    Importer,
    attributes::{self, Attribute},
    malformed,
    ops::Resolved,
    order,
    scope::Scope,
    subgraphs::captures,
};
use crate::{
    AnyOp, Error, ErrorKind, Graph, NewNode, Operands, Result, ValueId,
    onnx::proto::{self, NodeProto},
};

/// The value of each input of a node, or none where it is left out.
pub(super) type Inputs = SmallVec<[Option<ValueId>; 8]>;
pub(super) type Outputs = SmallVec<[ValueId; 4]>;

impl Importer<'_> {
    pub(super) fn add_nodes(
        &mut self,
        nodes: &[Bytes],
        scope: &mut Scope<'_>,
        graph: &mut Graph,
    ) -> Result<()> {
        let mut node = NodeProto::default();
        for (index, encoded) in nodes.iter().enumerate() {
            proto::decode_into(&mut node, encoded, "a node")?;
            if let Some(call) = scope.call {
                node.name = format!("{}/{}", call.node, label(&node));
            }
            self.add_node(&mut node, &nodes[index..], scope, graph).map_err(|error| match error
                .node()
            {
                Some(_) => error,
                None => error.in_node(label(&node)),
            })?;
        }
        Ok(())
    }

    /// `rest` is this node and those after it.
    fn add_node(
        &mut self,
        node: &mut NodeProto,
        rest: &[Bytes],
        scope: &mut Scope<'_>,
        graph: &mut Graph,
    ) -> Result<()> {
        let attributes = attributes::bind(node, scope)?;
        if scope.call.is_some() {
            self.functions.charge_node(node, &attributes, scope.depth)?;
        }
        if node.output.iter().all(String::is_empty) {
            return Ok(());
        }
        let inputs =
            node.input.iter().map(|name| look_up(name, rest, scope)).collect::<Result<Inputs>>()?;
        let outputs = match self.functions.callee(node, &attributes)? {
            Some(callee) => self.inline(callee, node, &inputs, &attributes, scope, graph)?,
            None => {
                let new = self.new_node(node, &inputs, &attributes, rest, scope)?;
                let id = graph.add_node(new.named(label(node)))?;
                graph.node(id).map(|added| added.outputs().into()).unwrap_or_default()
            }
        };
        if let Some(extra) = node.output.iter().skip(outputs.len()).find(|name| !name.is_empty()) {
            return Err(malformed(format!(
                "{} gives {} outputs, so none is left for {extra:?}",
                node.op_type.escape_debug(),
                outputs.len()
            )));
        }
        for (name, id) in node.output.iter().zip(outputs).filter(|(name, _)| !name.is_empty()) {
            if scope.names_values {
                graph.set_name(id, &**name);
            }
            if let Some(ty) = scope.declared.get(name) {
                graph.declare(id, ty.clone())?;
            }
            scope.define(name.clone(), Some(id))?;
        }
        Ok(())
    }

    fn new_node(
        &mut self,
        node: &NodeProto,
        inputs: &Inputs,
        attributes: &[Attribute],
        rest: &[Bytes],
        scope: &Scope<'_>,
    ) -> Result<NewNode> {
        let opset = scope.opsets.version(&node.domain)?;
        if let Some(op) = self.ops.cached(node, opset, attributes) {
            return Ok(NewNode::new(op.clone(), operands(op, inputs)?));
        }
        let captured = captures(attributes, scope.depth)?;
        let captured = (captured.into_iter())
            .map(|name| Ok((look_up(&name, rest, scope)?, name)))
            .collect::<Result<Vec<_>>>()?;
        let new = match self.ops.resolve(node, opset, self.options.strict)? {
            Resolved::Spec(def) => {
                let op = self.build_op(def, opset, node, attributes, &captured, scope)?;
                self.ops.remember(node, opset, attributes, &op);
                NewNode::new(op.clone(), operands(&op, inputs)?)
            }
            Resolved::Unknown(name) => {
                NewNode::opaque(&name, inputs.iter().flatten().copied(), node.output.len())
            }
        };
        Ok(new.capturing(captured.iter().filter_map(|&(value, _)| value)))
    }
}

/// Nodes need not have names, but their outputs do.
pub(super) fn label(node: &NodeProto) -> &str {
    [&node.name]
        .into_iter()
        .chain(&node.output)
        .find(|name| !name.is_empty())
        .map_or("", |name| name)
}

fn look_up(name: &str, rest: &[Bytes], scope: &Scope<'_>) -> Result<Option<ValueId>> {
    if name.is_empty() {
        return Ok(None);
    }
    scope.names.get(name).copied().ok_or_else(|| order::explain_undefined(name, rest))
}

/// Deals the inputs out, in order, to those that this version of the op has.
fn operands(op: &AnyOp, inputs: &[Option<ValueId>]) -> Result<Operands<ValueId>> {
    let misuse =
        |message| Err(Error::new(ErrorKind::Signature, message).in_op(op.name(), String::new()));
    let given = inputs.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    let (mut operands, mut rest) = (Operands::new(), &inputs[..given]);
    for def in op.signature().inputs() {
        let wanted = if def.is_variadic() { rest.len() } else { rest.len().min(1) };
        let group;
        (group, rest) = rest.split_at(if def.is_present() { wanted } else { 0 });
        if def.is_variadic() && group.contains(&None) {
            return misuse(format!("a member of `{}` is left out", def.name()));
        }
        operands.push(group.iter().flatten().copied());
    }
    if !rest.is_empty() {
        let (version, most) = (op.version(), given - rest.len());
        return misuse(format!("it has {given} inputs, and version {version} takes {most}"));
    }
    Ok(operands)
}
