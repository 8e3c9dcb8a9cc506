//! Adding a list of nodes to a graph, with the functions that they call and their subgraphs.

use std::{collections::HashSet, rc::Rc};

use bytes::Bytes;
use smallvec::SmallVec;

use super::{
    attributes::{self, Attribute, Converter},
    captures::{captures, names_used},
    constants::Constants,
    functions::{Function, Functions, arguments},
    ops::{Ops, Resolved, build_op},
    order::sorted,
    scope::{Call, Scope},
};
use crate::{
    AnyOp, DType, Error, ErrorKind, Graph, NewNode, Operands, Result, ValueId,
    onnx::{
        malformed,
        proto::{self, GraphProto, NodeProto, check_depth},
        types,
    },
};

/// The value of each input of a node, or none where it is left out.
type Inputs = SmallVec<[Option<ValueId>; 8]>;
type Outputs = SmallVec<[ValueId; 4]>;
/// The outer values that the subgraphs of one node read, with their names.
type Captured = [(Option<ValueId>, String)];

/// What lasts through the main graph, its subgraphs and its function calls.
pub(super) struct Importer<'m> {
    pub constants: &'m Constants,
    pub ops: Ops<'m>,
    pub functions: Functions<'m>,
}

impl<'m> Importer<'m> {
    /// Adds nodes that may be in any order. Nearly all files have them sorted, so the work of
    /// sorting is spent only once a node reads a name that has no value yet.
    pub fn add_nodes(
        &mut self,
        nodes: &[Bytes],
        scope: &mut Scope<'_>,
        graph: &mut Graph,
    ) -> Result<()> {
        let mut node = NodeProto::default();
        for (index, encoded) in nodes.iter().enumerate() {
            let Err(error) = self.add_encoded(encoded, &mut node, scope, graph) else { continue };
            // A node's names are looked up before anything is added for it.
            let used = proto::decode(encoded, "a node").and_then(|node| names_used(&node, 0));
            if !used.is_ok_and(|used| used.iter().any(|name| scope.look_up(name).is_err())) {
                return Err(error);
            }
            return (sorted(&nodes[index..])?.iter())
                .try_for_each(|encoded| self.add_encoded(encoded, &mut node, scope, graph));
        }
        Ok(())
    }

    /// `node` is a buffer to decode into.
    fn add_encoded(
        &mut self,
        encoded: &Bytes,
        node: &mut NodeProto,
        scope: &mut Scope<'_>,
        graph: &mut Graph,
    ) -> Result<()> {
        proto::decode_into(node, encoded, "a node")?;
        if let Some(call) = scope.call {
            node.name = format!("{}/{}", call.node, node.label());
        }
        self.add_node(node, scope, graph).map_err(|error| match error.node() {
            Some(_) => error,
            None => error.in_node(node.label()),
        })
    }

    fn add_node(
        &mut self,
        node: &mut NodeProto,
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
            node.input.iter().map(|name| scope.look_up(name)).collect::<Result<Inputs>>()?;
        let outputs = match self.functions.callee(node, &attributes)? {
            Some(callee) => self.inline(&callee, node, &inputs, &attributes, scope, graph)?,
            None => {
                let new = self.new_node(node, &inputs, &attributes, scope)?;
                let id = graph.add_node(new.named(node.label()))?;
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
        scope: &Scope<'_>,
    ) -> Result<NewNode> {
        let opset = scope.opsets.version(&node.domain)?;
        if let Some(op) = self.ops.cached(node, opset, attributes) {
            return Ok(NewNode::new(op.clone(), operands(op, inputs)?));
        }
        let captured = captures(attributes, scope.depth)?;
        let captured = (captured.into_iter())
            .map(|name| Ok((scope.look_up(&name)?, name)))
            .collect::<Result<Vec<_>>>()?;
        let new = match self.ops.resolve(node, opset)? {
            Resolved::Spec(def) => {
                let constants = self.constants;
                let subgraph = &mut |encoded: &Bytes| self.subgraph(encoded, &captured, scope);
                let op =
                    build_op(def, opset, node, attributes, &mut Converter { constants, subgraph })?;
                self.ops.remember(node, opset, attributes, &op);
                NewNode::new(op.clone(), operands(&op, inputs)?)
            }
            Resolved::Unknown(name) => {
                NewNode::opaque(&name, inputs.iter().flatten().copied(), node.output.len())
            }
        };
        Ok(new.capturing(captured.iter().filter_map(|&(value, _)| value)))
    }

    /// Adds the function's nodes, and returns a new value for each of its outputs.
    fn inline(
        &mut self,
        function: &Rc<Function<'m>>,
        node: &NodeProto,
        inputs: &Inputs,
        attributes: &[Attribute],
        outer: &Scope<'_>,
        graph: &mut Graph,
    ) -> Result<Outputs> {
        self.functions.enter(function, inputs)?;
        check_depth(outer.depth + 1)?;
        let body = function.proto;
        let caller = outer.call.map_or(node.label(), |call| &call.node).to_owned();
        let call = Call { node: caller, arguments: arguments(body, attributes)? };
        let scope = Scope::new(&function.opsets, 0);
        let mut scope =
            Scope { call: Some(&call), depth: outer.depth + 1, names_values: false, ..scope };
        for (index, name) in body.input.iter().enumerate() {
            scope.define(name.clone(), inputs.get(index).copied().flatten())?;
        }
        self.add_nodes(&body.node, &mut scope, graph)?;
        self.functions.leave();

        let mut outputs = Outputs::new();
        for name in body.output.iter().take(node.output.len()) {
            let mut value = scope.result(name)?;
            // A value has one name, so one that is passed through or returned twice is copied.
            if inputs.contains(&Some(value)) || outputs.contains(&value) {
                value = graph.add(self.ops.identity()?, [value])?;
            }
            outputs.push(value);
        }
        Ok(outputs)
    }

    /// A graph that takes its own inputs, then all that its node captures.
    ///
    /// It is built on unknown inputs: a branch need not be valid for the values that rule it out.
    fn subgraph(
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
        let initializers = self.constants.initializers(&body)?;
        // Before IR version 4 these were listed after the inputs, but no op passes them.
        let constant: HashSet<_> = initializers.iter().map(|(name, _)| name).collect();
        let own = body.input.iter().filter(|input| !constant.contains(&input.name));
        for (place, input) in own.enumerate() {
            // Some exporters declare the trip's number and the condition of a loop as vectors.
            let vector =
                [DType::I64, DType::Bool].get(place).map(|&ty| types::static_type(ty, &[1]));
            let vector = vector.transpose()?.filter(|ty| types::declared(input).as_ref() == Ok(ty));
            let id = graph.input(&input.name, vector.unwrap_or_else(types::unknown))?;
            scope.define(input.name.clone(), Some(id))?;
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
