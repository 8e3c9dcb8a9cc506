//! What a subgraph can count on: the values that it captures, and the ranks of its arguments.

use std::sync::{Arc, Mutex, PoisonError};

use super::{Graph, Node, infer::unknown, subgraph::bind};
use crate::{
    Attr, Dim, Result, Subgraph, Tensor, TensorType, Value, op::Effort,
    signature::subgraph::Question,
};

impl Graph {
    /// The graph in an attribute of a node, with all that is known of its inputs. It is yet to be
    /// inferred, and this graph must have been inferred with nothing presumed.
    pub(super) fn seen_from(&self, node: Node<'_>, attribute: &str) -> Option<Self> {
        let mut inner = Self::in_attribute(node.op()?.attribute(attribute)?)?.clone();
        let own = inner.inputs.len().saturating_sub(node.captures().len());
        if own > 0 {
            let passed = self.arguments_of(node, attribute).unwrap_or_default();
            for ((_, given), ty) in inner.inputs[..own].iter_mut().zip(passed) {
                if given.ty().shape().rank().is_none() && ty.shape().rank().is_some() {
                    *given = ty.into();
                }
            }
        }
        let known = &self.known;
        for ((_, given), &id) in inner.inputs[own..].iter_mut().zip(node.captures()) {
            // The inner graph may give its own hidden symbols the same names.
            *given = known.resolved(self.stored(id)).map_dims(|dim| known.symbols.erase(dim));
        }
        Some(inner)
    }

    /// The element types and ranks that the arguments have in every call that the op's rules make.
    fn arguments_of(&self, node: Node<'_>, attribute: &str) -> Option<Vec<TensorType>> {
        let mut op = node.op().filter(|_| node.may_be_evaluated())?.clone();
        let Attr::Graph(inner) = op.attribute(attribute)? else { return None };
        let recorder = Arc::new(Recorder { inner: Arc::clone(inner), calls: Mutex::default() });
        op.set_attribute(attribute, Some(Attr::Graph(recorder.clone()))).ok()?;
        // Without elements, so that the op is inferred and not run.
        let types = node.inputs().map(|&id| Value::from(self.stored(id).ty().clone()));
        let captured = node.captures().iter().map(|&id| self.known.resolved(self.stored(id)));
        let (effort, facts) = (Effort::InferCautiously, &mut self.known.facts.clone());
        bind(&op, captured.collect(), effort).ok()?.apply(&types.each_ref(), facts, effort).ok()?;
        let calls = std::mem::take(&mut *recorder.calls.lock().ok()?);
        let common =
            |(a, b): (TensorType, TensorType)| if a == b { a } else { unknown().ty().clone() };
        let calls = calls.into_iter().collect::<Option<Vec<_>>>()?;
        calls.into_iter().reduce(|a, b| a.into_iter().zip(b).map(common).collect())
    }
}

#[derive(Debug)]
struct Recorder {
    inner: Arc<dyn Subgraph>,
    /// The arguments of each call, or `None` where its results say too little of the next call's.
    calls: Mutex<Vec<Option<Vec<TensorType>>>>,
}

impl Subgraph for Recorder {
    fn infer(&self, inputs: &[&Value]) -> Result<Vec<Value>> {
        self.inner.infer(inputs)
    }

    fn run(&self, inputs: &[&Tensor]) -> Result<Vec<Tensor>> {
        self.inner.run(inputs)
    }

    fn answer(&self, inputs: &[&Value], question: &mut Question) -> Result<Vec<Value>> {
        let outline = |value: &&Value| match value.ty().item() {
            Some(_) => unknown().ty().clone(),
            None => TensorType::new(value.ty().dtype(), value.ty().shape().map(|_| Dim::unknown())),
        };
        let results = self.inner.answer(inputs, question);
        let is_clear = results.iter().any(|all| all.iter().all(|it| it.ty().kind().is_some()));
        let call = is_clear.then(|| inputs.iter().map(outline).collect());
        self.calls.lock().unwrap_or_else(PoisonError::into_inner).push(call);
        results
    }
}
