//! Graphs inside the attributes of ops, and the outer values that they capture.

use std::{borrow::Cow, sync::Arc};

use super::{Graph, Node, infer::unknown};
use crate::{
    AnyOp, Attr, AttrKind, Dim, Error, Operands, Result, Subgraph, Tensor, Value,
    op::Effort,
    signature::subgraph::{Mode, Question, nested, rationed, spend},
    types::Facts,
};

/// The most elements of a value that folding computes in a subgraph.
const MAX_EVALUATED: usize = 1 << 18;
/// How many elements take as long to compute as a node takes to infer.
const ELEMENTS_PER_NODE: usize = 64;

impl Subgraph for Graph {
    /// Infers the graph again with these values as its inputs. Since it cannot report assumptions,
    /// it relies only on what holds in every run that succeeds.
    fn infer(&self, inputs: &[&Value]) -> Result<Vec<Value>> {
        self.answer(inputs, &mut Question::new(Mode::Infer, Facts::default()))
    }

    fn run(&self, inputs: &[&Tensor]) -> Result<Vec<Tensor>> {
        Graph::run(self, &inputs.iter().copied().cloned().collect::<Vec<_>>())
    }

    fn answer(&self, inputs: &[&Value], question: &mut Question) -> Result<Vec<Value>> {
        self.check_input_count(inputs.len())?;
        let mut inputs: Vec<_> = inputs.iter().copied().cloned().collect();
        // A scalar serves where the graph wants one element of another rank.
        for (input, (_, wanted)) in inputs.iter_mut().zip(&self.inputs) {
            let is_scalar = input.ty().shape().rank() == Some(0);
            if is_scalar
                && wanted.static_len() == Some(1)
                && wanted.ty().dtype() == input.ty().dtype()
            {
                *input = input.viewed_as(wanted.ty().clone())?;
            }
        }
        match question.mode {
            Mode::Run => self.execute(inputs, Effort::Run, Default::default(), &mut |_| {}),
            Mode::Evaluate if spend(1) > 0 && inputs.iter().all(Value::is_complete) => {
                self.execute(inputs, Effort::Evaluate, Default::default(), &mut |_| {})
            }
            Mode::Evaluate => Err(not_now()),
            // A graph that never runs need not be valid for its inputs.
            Mode::Sketch => (self.infer_on(inputs.iter().map(not_empty).collect(), question))
                .or_else(|_| self.infer_on(inputs.iter().map(Value::blurred).collect(), question))
                .or_else(|_| self.infer_on(vec![unknown(); inputs.len()], question)),
            Mode::Infer | Mode::Presume => self.infer_on(inputs, question),
        }
    }
}

impl Graph {
    fn infer_on(&self, inputs: Vec<Value>, question: &mut Question) -> Result<Vec<Value>> {
        if spend(1 + self.order.len()) == 0 {
            return Ok(vec![unknown(); self.outputs.len()]);
        }
        let mut graph = self.clone();
        graph.inputs.iter_mut().zip(inputs).for_each(|((_, given), value)| *given = value);
        graph.restart_inference(question.mode != Mode::Presume)?;
        (graph.known.facts, graph.known.is_nested) = (question.facts.clone(), true);
        self.order.iter().try_for_each(|&id| graph.infer_again(id))?;
        let made = graph.known.assumptions.iter().map(|made| made.assumption);
        question.presumed.extend(made.filter(|made| !made.required).map(|made| made.condition));
        let result = |&id| {
            let value = graph.known.resolved(graph.stored(id));
            value.map_dims(|dim| graph.known.symbols.erase(dim))
        };
        Ok(graph.outputs.iter().map(result).collect())
    }
}

/// The value, unless it is empty; then a `?` stands for each 0.
fn not_empty(value: &Value) -> Value {
    let ty = value.ty().map_sizes(&mut |dim| if dim == 0.into() { Dim::unknown() } else { dim });
    if ty == *value.ty() { value.clone() } else { ty.into() }
}

fn not_now() -> Error {
    Error::unsupported("a subgraph runs only when its graph does")
}

/// Checks that folding may compute a node of a subgraph, and counts the work.
pub(super) fn check_affordable(op: &AnyOp, inputs: &Operands<&Value>) -> Result<()> {
    let mut elements = 0;
    // The nodes of a subgraph are checked as they run.
    if !has_subgraphs(op) {
        let inferred = op.apply(inputs, &mut Facts::default(), Effort::InferCautiously)?;
        let values = inferred.outputs.iter().chain(inputs.members().iter().copied());
        elements = values.map(Value::least_elements).fold(0, usize::saturating_add);
    }
    let is_cheap = elements <= MAX_EVALUATED && spend(16 + elements / ELEMENTS_PER_NODE) > 0;
    if is_cheap && op.version_def().is_deterministic() { Ok(()) } else { Err(not_now()) }
}

pub(super) fn has_subgraphs(op: &AnyOp) -> bool {
    op.signature().attrs.iter().any(|def| def.kind == AttrKind::Graph)
}

impl Node<'_> {
    /// Whether the node's subgraphs, if it has any, run only through rules, which limit their work.
    pub(super) fn may_be_evaluated(self) -> bool {
        let by_rules = |op: &AnyOp| matches!(op.version_def().kernel, crate::op::Kernel::Values);
        self.op().is_some_and(|op| !has_subgraphs(op) || by_rules(op))
    }
}

/// The op, with subgraphs that receive the captured values after their own arguments.
pub(super) fn bind(op: &AnyOp, captured: Vec<Value>, effort: Effort) -> Result<Cow<'_, AnyOp>> {
    let mut bound = Cow::Borrowed(op);
    for (name, attr) in op.attributes() {
        if let Attr::Graph(inner) = attr {
            let (inner, captured) = (Arc::clone(inner), captured.clone());
            let closure = Closure { inner, captured, may_run: effort == Effort::Run };
            bound.to_mut().set_attribute(name, Some(Attr::Graph(Arc::new(closure))))?;
        }
    }
    Ok(bound)
}

#[derive(Debug)]
struct Closure {
    inner: Arc<dyn Subgraph>,
    captured: Vec<Value>,
    /// Inference runs kernels on small constants, but a subgraph may be costly or random.
    may_run: bool,
}

impl Subgraph for Closure {
    fn infer(&self, inputs: &[&Value]) -> Result<Vec<Value>> {
        let all: Vec<_> = inputs.iter().copied().chain(&self.captured).collect();
        rationed(|| nested(|| self.inner.infer(&all)))
    }

    fn run(&self, inputs: &[&Tensor]) -> Result<Vec<Tensor>> {
        if !self.may_run {
            return Err(not_now());
        }
        let inputs: Vec<_> = inputs.iter().map(|&tensor| Value::from(tensor.clone())).collect();
        let mut question = Question::new(Mode::Run, Facts::default());
        let outputs = question.ask(self, &Vec::from_iter(&inputs))?;
        outputs.into_iter().map(Value::into_tensor).collect()
    }

    fn answer(&self, inputs: &[&Value], question: &mut Question) -> Result<Vec<Value>> {
        let all: Vec<_> = inputs.iter().copied().chain(&self.captured).collect();
        self.inner.answer(&all, question)
    }
}
