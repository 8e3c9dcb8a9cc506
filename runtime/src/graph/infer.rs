//! Inference across nodes: applying each under what the nodes before it assumed.

use std::sync::OnceLock;

use super::{
    Graph, Node, NodeAssumption, NodeId, Slot, ValueId, node::Operation, sides, subgraph,
    symbols::Symbols,
};
use crate::{
    Assumption, Dim, Error, Inference, Result, Shape, TensorType, Value,
    op::Effort,
    rule::OP_SCOPE,
    types::{Condition, Facts},
};

/// All that inference has gathered, other than the values.
#[derive(Clone, Default)]
pub(super) struct Knowledge {
    pub facts: Facts,
    pub symbols: Symbols,
    pub assumptions: Vec<NodeAssumption>,
    /// The assumptions as callers see them, once they have asked.
    pub shown_assumptions: OnceLock<Vec<NodeAssumption>>,
    /// How many assumptions came before the first declared type that was relied on.
    pub before_declared: Option<usize>,
    /// Whether only what holds in every successful run is to be relied on.
    pub cautious: bool,
    /// Whether the graph is being inferred as a subgraph.
    pub is_nested: bool,
}

impl Knowledge {
    /// Validates a node and infers its outputs. Nothing is learned from it yet.
    pub fn apply(&mut self, node: Node<'_>, values: &[Slot]) -> Result<Inference> {
        if let Some(condition) = sides::condition_of(node, values) {
            return self.apply_to_sides(node, values, condition);
        }
        self.apply_with(node, &|id| &values[id.index()].value, self.effort())
    }

    pub fn effort(&self) -> Effort {
        if self.cautious { Effort::InferCautiously } else { Effort::Infer }
    }

    /// As [`apply`](Self::apply), with the values that `value` gives.
    #[inline]
    pub fn apply_with<'v>(
        &mut self,
        node: Node<'_>,
        value: &dyn Fn(ValueId) -> &'v Value,
        effort: Effort,
    ) -> Result<Inference> {
        let op = match &node.data.operation {
            Operation::Spec(op) => op,
            &Operation::Opaque { outputs, .. } => {
                return Ok(Inference {
                    outputs: vec![unknown(); outputs],
                    assumptions: Vec::new(),
                });
            }
        };
        let inputs = node.inputs().map(|&id| value(id));
        let inference = if subgraph::has_subgraphs(op) {
            let captured = node.captures().iter().map(|&id| self.resolved(value(id)));
            subgraph::bind(op, captured.collect(), effort)
                .and_then(|op| op.apply(&inputs, &mut self.facts, effort))
        } else {
            op.apply(&inputs, &mut self.facts, effort)
        };
        // What a subgraph presumes is reported by the graph around it, so that must understand it.
        let is_inner = |&Assumption { condition, required, .. }: &Assumption| {
            !(required || is_portable(condition) && self.symbols.is_about_outside(condition))
        };
        match inference {
            Ok(inference)
                if self.is_nested
                    && effort == Effort::Infer
                    && inference.assumptions.iter().any(is_inner) =>
            {
                self.apply_with(node, value, Effort::InferCautiously)
            }
            Ok(inference) if inference.outputs.is_empty() => {
                Err(node.blame(Error::invalid("a node must have an output")))
            }
            inference => inference.map_err(|error| node.blame(error)),
        }
    }

    /// Records a node's assumptions, which hold for the nodes after it.
    pub fn learn(&mut self, node: NodeId, assumptions: &[Assumption]) {
        self.shown_assumptions.take();
        for &assumption in assumptions {
            if is_portable(assumption.condition) {
                self.facts.assume(assumption.condition);
            }
            self.assumptions.push(NodeAssumption { node, assumption });
        }
    }

    pub fn resolved(&self, value: &Value) -> Value {
        value.map_dims(|dim| self.facts.resolve(dim))
    }

    /// A value as callers see it.
    pub fn shown(&self, value: &Value) -> Value {
        value.map_dims(|dim| self.symbols.show(self.facts.resolve(dim)))
    }

    /// Whether one tensor may have both types.
    pub fn agrees(&self, a: &TensorType, b: &TensorType) -> bool {
        let may_equal = |(&a, &b): (&Dim, &Dim)| {
            self.facts.decide(Condition::eq(self.facts.resolve(a), self.facts.resolve(b))).known()
                != Some(false)
        };
        a.dtype().zip(b.dtype()).is_none_or(|(a, b)| a == b)
            && (a.shape().dims().zip(b.shape().dims()))
                .is_none_or(|(a, b)| a.len() == b.len() && a.iter().zip(b).all(may_equal))
    }

    /// The value with what a declared type adds to it, if anything.
    pub fn merge(&mut self, id: ValueId, value: &Value, declared: &TensorType) -> Option<Value> {
        let ty = value.ty();
        if ty.item().or(declared.item()).is_some() {
            let merged = ty.kind().is_none().then(|| declared.clone())?;
            self.before_declared.get_or_insert(self.assumptions.len());
            return Some(self.symbols.admit_declared(id, merged.into()));
        }
        let usable = |dim: Dim| self.symbols.is_exact(dim);
        let shape = match (ty.shape().dims(), declared.shape().dims()) {
            (_, None) => ty.shape().clone(),
            (None, Some(_)) => {
                declared.shape().map(|dim| if usable(dim) { dim } else { dim.join(Dim::unknown()) })
            }
            (Some(dims), Some(declared)) => {
                Shape::new(dims.iter().zip(declared).map(|(&dim, &new)| {
                    if usable(new) && self.symbols.is_lost_in(id, dim) { new } else { dim }
                }))
            }
        };
        let merged =
            TensorType::new(ty.dtype().or(declared.dtype()), shape).with_layout(ty.layout());
        if merged == *ty {
            return None;
        }
        self.before_declared.get_or_insert(self.assumptions.len());
        Some(self.symbols.admit_declared(id, merged.into()))
    }
}

/// Whether a condition means something outside the op that it came from.
pub(super) fn is_portable(condition: Condition) -> bool {
    !condition.is_opaque() && !condition.mentions_scope(OP_SCOPE)
}

pub(super) fn unknown() -> Value {
    TensorType::new(None, Shape::unranked()).into()
}

impl Graph {
    /// Infers every node again, as after an edit. A failure leaves the graph half inferred.
    pub(super) fn infer_all(&mut self, cautious: bool) -> Result<()> {
        #[cfg(feature = "tracing")]
        let _span = tracing::debug_span!("infer_graph", nodes = self.order.len()).entered();
        self.restart_inference(cautious)?;
        (0..self.order.len()).try_for_each(|place| self.infer_again(self.order[place]))
    }

    /// Forgets all that was learned from the nodes.
    pub(super) fn restart_inference(&mut self, cautious: bool) -> Result<()> {
        self.known = Knowledge { cautious, ..Knowledge::default() };
        for (id, given) in &self.inputs {
            let slot = &mut self.values[id.index()];
            let name = slot.name.as_deref().unwrap_or_default();
            slot.value = self.known.symbols.admit_input(*id, name, given.clone())?;
        }
        Ok(())
    }

    /// Infers a node of a valid graph cautiously. If it passed only by what was presumed or
    /// declared, as a `const` input may, nothing is known of its outputs.
    pub(super) fn infer_or_forget(&mut self, id: NodeId) {
        if self.infer_again(id).is_err() {
            for output in self.data(id).outputs.clone() {
                self.values[output.index()].value = unknown();
            }
        }
    }

    pub(super) fn infer_again(&mut self, id: NodeId) -> Result<()> {
        let Some(data) = &self.nodes[id.index()] else { return Ok(()) };
        let node = Node { id, data };
        let inference = self.known.apply(node, &self.values)?;
        if inference.outputs.len() != data.outputs.len() {
            let (now, before) = (inference.outputs.len(), data.outputs.len());
            let message = format!("the op would give {now} outputs, and the node has {before}");
            return Err(node.blame(Error::invalid(message)));
        }
        self.known.learn(id, &inference.assumptions);
        for (&value, output) in data.outputs.iter().zip(inference.outputs) {
            let output = self.known.symbols.admit_output(value, output, node, &self.values);
            let declared = self.declared.get(&value);
            let merged = declared
                .filter(|ty| !self.known.cautious && self.known.agrees(output.ty(), ty))
                .and_then(|ty| self.known.merge(value, &output, ty));
            self.values[value.index()].value = merged.unwrap_or(output);
        }
        Ok(())
    }
}
