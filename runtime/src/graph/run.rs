//! Running a graph.

use std::any::Any;

use super::{
    Graph, Node, Source, ValueId, chains::Chains, edit::is_live, infer::is_portable, subgraph,
    symbols::symbols_in,
};
use crate::{
    Attr, Dim, Error, ErrorKind, Result, Tensor, Value,
    op::Effort,
    tensor::reusing_buffers,
    types::{Condition, Facts},
};

/// How far a run has come, just before a node runs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'g> {
    /// The node that runs next.
    pub node: Node<'g>,
    /// How many nodes have run.
    pub done: usize,
    /// How many nodes will have run at the end.
    pub total: usize,
    /// How many computed tensors are held for later nodes or as outputs.
    pub held: usize,
}

impl Graph {
    /// Computes the outputs from one tensor for each input.
    ///
    /// Before any work, it checks that each op has a kernel, that the inputs have their types, and
    /// that they meet the required assumptions. Only the nodes on which an output depends are run,
    /// and a tensor is freed after its last use.
    pub fn run(&self, inputs: &[Tensor]) -> Result<Vec<Tensor>> {
        self.run_with(inputs, |_| {})
    }

    /// As [`run`](Self::run), calling `progress` before each node.
    pub fn run_with(
        &self,
        inputs: &[Tensor],
        progress: impl FnMut(Progress<'_>),
    ) -> Result<Vec<Tensor>> {
        let inputs: Vec<_> = inputs.iter().cloned().map(Value::from).collect();
        self.run_values(&inputs, progress)?.into_iter().map(Value::into_tensor).collect()
    }

    /// As [`run_with`](Self::run_with), for a graph that may also take and give sequences, optionals
    /// and maps. All of each input must be known.
    pub fn run_values(
        &self,
        inputs: &[Value],
        mut progress: impl FnMut(Progress<'_>),
    ) -> Result<Vec<Value>> {
        reusing_buffers(|| {
            self.execute(inputs.to_vec(), Effort::Run, Chains::default(), &mut progress)
        })
    }

    /// Checks that each op on which an output depends has a kernel, as [`run`](Self::run) does first.
    pub fn check_runnable(&self) -> Result<()> {
        let uses = self.live_uses();
        self.nodes().filter(|node| is_live(*node, &uses)).try_for_each(check_kernel)
    }

    /// With [`Effort::Evaluate`], it gives up at a node that is random or costly.
    pub(super) fn execute(
        &self,
        inputs: Vec<Value>,
        effort: Effort,
        mut chains: Chains<'_>,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Vec<Value>> {
        #[cfg(feature = "tracing")]
        let _span = tracing::debug_span!("run_graph", nodes = self.order.len()).entered();
        self.check_runnable()?;
        self.check_assumptions(&self.match_inputs(&inputs)?)?;

        let mut uses = self.live_uses();
        let live: Vec<_> = self.nodes().filter(|node| is_live(*node, &uses)).collect();
        let mut computed: Vec<Option<Value>> = vec![None; self.values.len()];
        for id in self.values().filter(|&id| self.source(id) == Source::Constant) {
            computed[id.index()] = self.stored(id).for_one_run();
        }
        for (id, value) in self.inputs().zip(inputs) {
            computed[id.index()] = Some(value);
        }
        let mut held = 0;
        for (done, &node) in live.iter().enumerate() {
            progress(Progress { node, done, total: live.len(), held });
            let outputs = chains.take_on(self, node, &mut computed).and_then(|chained| {
                chained.map_or_else(|| self.run_node(node, &computed, effort), |it| Ok(vec![it]))
            });
            let outputs = outputs.map_err(|error| node.blame(error))?;
            for used in node.uses() {
                uses[used.index()] -= 1;
                if uses[used.index()] == 0 {
                    computed[used.index()] = None;
                    held -= usize::from(matches!(self.source(used), Source::Node(_)));
                }
            }
            for (id, output) in node.outputs().iter().zip(outputs) {
                if uses[id.index()] > 0 {
                    computed[id.index()] = Some(output);
                    held += 1;
                }
            }
        }
        let result = |&id| {
            let missing = || Error::unsupported(format!("{} has no value", self.label(id)));
            let value = self.current(id, &computed);
            let loaded = value.tensor()?.cloned().map(Value::from);
            loaded.or_else(|| value.is_complete().then(|| value.clone())).ok_or_else(missing)
        };
        self.outputs.iter().map(result).collect()
    }

    pub(super) fn current<'a>(&'a self, id: ValueId, computed: &'a [Option<Value>]) -> &'a Value {
        computed[id.index()].as_ref().unwrap_or(self.stored(id))
    }

    fn run_node(
        &self,
        node: Node<'_>,
        computed: &[Option<Value>],
        effort: Effort,
    ) -> Result<Vec<Value>> {
        let op = node.op().ok_or_else(no_spec)?;
        let captured = node.captures().iter().map(|&id| self.current(id, computed).clone());
        let op = subgraph::bind(op, captured.collect(), effort)?;
        let inputs = node.inputs().map(|&id| self.current(id, computed));
        if effort != Effort::Run {
            subgraph::check_affordable(&op, &inputs)?;
        }
        let outputs = op.apply(&inputs, &mut Facts::default(), effort)?.outputs;
        if outputs.len() != node.outputs().len() || !outputs.iter().all(Value::is_complete) {
            return Err(Error::unsupported("the op cannot compute its outputs from these inputs"));
        }
        Ok(outputs)
    }

    pub(super) fn check_input_count(&self, count: usize) -> Result<()> {
        if count == self.inputs.len() {
            return Ok(());
        }
        let message = format!("the graph takes {} inputs, got {count}", self.inputs.len());
        Err(Error::new(ErrorKind::Signature, message))
    }

    /// Checks each input against its type, and returns what that says of the symbols.
    fn match_inputs(&self, inputs: &[Value]) -> Result<Facts> {
        self.check_input_count(inputs.len())?;
        let mut sizes = Facts::default();
        // Twice, since `past + seq` may come before the inputs that settle both.
        for (id, actual) in (0..2).flat_map(|_| self.inputs().zip(inputs)) {
            if !actual.is_complete() {
                let name = self.label(id);
                return Err(Error::unsupported(format!("the value of input {name} is not known")));
            }
            let (expected, before) = (self.stored(id), sizes.mark());
            if !fits(expected, actual, &mut sizes)? {
                sizes.rollback(before);
                let shown = expected.map_dims(|dim| self.known.symbols.show(dim));
                let symbols = shown.ty().sizes().into_iter().flat_map(symbols_in);
                let (name, known) = (self.label(id), describe_sizes(symbols, &sizes, " with "));
                let got: &dyn std::fmt::Display =
                    if expected.has_contents() { actual } else { actual.ty() };
                let message = format!("input {name} must be {shown}{known}, got {got}");
                return Err(Error::new(ErrorKind::Type, message));
            }
        }
        Ok(sizes)
    }

    fn check_assumptions(&self, sizes: &Facts) -> Result<()> {
        let trusted = self.known.before_declared.unwrap_or(usize::MAX);
        for made in self.assumptions().iter().take(trusted) {
            let condition = made.assumption.condition;
            let holds = is_portable(condition).then(|| sizes.decide(condition).known()).flatten();
            match (holds, made.assumption.required) {
                (Some(true), _) | (None, true) => {}
                // Later assumptions may rest on this one, so it is left to each op to check its own.
                (_, false) => break,
                (Some(false), true) => {
                    let mut symbols = Vec::new();
                    condition.visit_symbols(&mut |symbol| symbols.push(symbol));
                    let known = describe_sizes(symbols, sizes, ", but ");
                    let error =
                        Error::new(ErrorKind::Constraint, format!("{made} must hold{known}"));
                    return Err(Node { id: made.node, data: self.data(made.node) }.blame(error));
                }
            }
        }
        Ok(())
    }
}

fn no_spec() -> Error {
    Error::unsupported("the op has no spec, so it cannot run")
}

fn check_kernel(node: Node<'_>) -> Result<()> {
    let checked = node.op().ok_or_else(no_spec).and_then(|op| {
        if let Some(reason) = op.version_def().lack_of_kernel() {
            return Err(Error::unsupported(reason));
        }
        op.attributes().try_for_each(|(_, attr)| match attr {
            Attr::Graph(inner) => {
                (&**inner as &dyn Any).downcast_ref().map_or(Ok(()), Graph::check_runnable)
            }
            _ => Ok(()),
        })
    });
    checked.map_err(|error| node.blame(error))
}

/// Whether a tensor is one that `expected` describes, given the sizes so far, which it adds to.
fn fits(expected: &Value, actual: &Value, sizes: &mut Facts) -> Result<bool> {
    match (expected.ty().kind(), actual.ty().kind()) {
        (None, _) => return Ok(true),
        (expected, actual) if expected != actual => return Ok(false),
        _ if expected.is_constant() => {
            return Ok(expected.tensor()? == actual.tensor()?);
        }
        _ => {}
    }
    for (index, member) in actual.held_members().unwrap_or_default().iter().enumerate() {
        if let Some(expected) = expected.member(index)
            && !fits(&expected, member, sizes)?
        {
            return Ok(false);
        }
    }
    let [expected_count, count] =
        [expected, actual].map(|value| value.ty().member_count().map(|n| [n]));
    let mut all_equal = |expected: Option<&[Dim]>, actual: Option<&[Dim]>| {
        expected.zip(actual).is_none_or(|(expected, actual)| {
            expected.len() == actual.len()
                && expected.iter().zip(actual).all(|(&dim, &size)| {
                    let equal = sizes.decide(Condition::eq(sizes.resolve(dim), size));
                    equal.known().unwrap_or_else(|| sizes.assume(equal))
                })
        })
    };
    Ok(expected.ty().leaf_dtype().zip(actual.ty().leaf_dtype()).is_none_or(|(a, b)| a == b)
        && all_equal(expected_count.as_ref().map(|n| &n[..]), count.as_ref().map(|n| &n[..]))
        && all_equal(expected.ty().shape().dims(), actual.ty().shape().dims())
        && expected
            .elements()
            .is_none_or(|all| all_equal(Some(&all), actual.elements().as_deref())))
}

/// "`lead`n = 2 and m = 3", for the symbols whose sizes are known; otherwise nothing.
fn describe_sizes(symbols: impl IntoIterator<Item = Dim>, sizes: &Facts, lead: &str) -> String {
    let mut known = Vec::new();
    for symbol in symbols {
        let text = sizes.resolve(symbol).as_static().map(|size| format!("{symbol} = {size}"));
        known.extend(text.filter(|text| !known.contains(text)));
    }
    if known.is_empty() { String::new() } else { format!("{lead}{}", known.join(" and ")) }
}
