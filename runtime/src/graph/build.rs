//! Adding inputs, constants, nodes and outputs.

use super::{Graph, NewNode, Node, NodeId, Slot, Source, ValueId, node::NodeData};
use crate::{AnyOp, Error, ErrorKind, Operands, Result, TensorType, Value};

impl Graph {
    /// Adds an input. Give it a [`TensorType`], or a [`Value`] to bound its elements too.
    pub fn input(&mut self, name: &str, value: impl Into<Value>) -> Result<ValueId> {
        let value = value.into();
        let id = ValueId(self.values.len() as u32);
        let admitted = self.known.symbols.admit_input(id, name, value.clone())?;
        self.push_value(admitted, Source::Input);
        self.set_name(id, name);
        self.inputs.push((id, value));
        Ok(id)
    }

    /// Adds a constant: a [`Tensor`](crate::Tensor), or a [deferred](Value::deferred) value. Of a
    /// value whose elements are not known, the graph can only infer.
    pub fn constant(&mut self, value: impl Into<Value>) -> ValueId {
        self.push_value(value.into(), Source::Constant)
    }

    /// Validates an op on these inputs, adds it, and returns its first output.
    pub fn add(
        &mut self,
        op: impl Into<AnyOp>,
        inputs: impl Into<Operands<ValueId>>,
    ) -> Result<ValueId> {
        let id = self.add_node(NewNode::new(op, inputs))?;
        Ok(self.data(id).outputs[0])
    }

    /// Validates a node, infers its outputs and adds it. An error names the node.
    pub fn add_node(&mut self, node: NewNode) -> Result<NodeId> {
        let NewNode(mut data) = node;
        let id = NodeId(self.nodes.len() as u32);
        let node = Node { id, data: &data };
        node.uses().try_for_each(|used| self.check_value(used)).map_err(|e| node.blame(e))?;
        let inference = self.known.apply(node, &self.values)?;
        self.known.learn(id, &inference.assumptions);
        for output in inference.outputs {
            let node = Node { id, data: &data };
            let value = ValueId(self.values.len() as u32);
            let output = self.known.symbols.admit_output(value, output, node, &self.values);
            data.outputs.push(self.push_value(output, Source::Node(id)));
        }
        self.nodes.push(Some(data));
        self.order.push(id);
        Ok(id)
    }

    /// Adds a copy of a node that reads `inputs`, which must be as many as the node has.
    pub fn clone_node(&mut self, node: NodeId, inputs: &[ValueId]) -> Result<NodeId> {
        let original = self.node(node).ok_or_else(|| {
            Error::invalid(format!("node #{} is not part of the graph", node.index()))
        })?;
        let mut copy =
            NodeData { name: None, outputs: Default::default(), ..original.data.clone() };
        let members = copy.inputs.members_mut();
        if members.len() != inputs.len() {
            let message = format!("a copy needs {} inputs, got {}", members.len(), inputs.len());
            return Err(original.blame(Error::new(ErrorKind::Signature, message)));
        }
        members.copy_from_slice(inputs);
        self.add_node(NewNode(copy))
    }

    /// Makes a value the next output of the graph.
    pub fn output(&mut self, value: ValueId) -> Result<()> {
        self.check_value(value)?;
        self.outputs.push(value);
        Ok(())
    }

    /// Merges a type that is declared for a node's output, as in a file, with the inferred one. It
    /// fills in an unknown element type or rank and each `?`, for the nodes that are added later.
    /// It is an error if the two contradict each other.
    ///
    /// A declaration is taken on trust, so [`fold`](Self::fold) does not rely on it.
    pub fn declare(&mut self, value: ValueId, ty: TensorType) -> Result<()> {
        self.check_value(value)?;
        let inferred = self.ty(value);
        if !self.known.agrees(self.stored(value).ty(), &ty) {
            let message =
                format!("{} is declared as {ty}, but it is {inferred}", self.label(value));
            let error = Error::new(ErrorKind::Type, message);
            return Err(self.producer(value).map_or(error.clone(), |node| node.blame(error)));
        }
        if matches!(self.source(value), Source::Node(_))
            && let Some(merged) = self.known.merge(value, &self.values[value.index()].value, &ty)
        {
            self.values[value.index()].value = merged;
            self.declared.insert(value, ty);
        }
        Ok(())
    }

    pub(super) fn push_value(&mut self, value: Value, source: Source) -> ValueId {
        self.values.push(Slot { value, source, name: None });
        ValueId(self.values.len() as u32 - 1)
    }
}
