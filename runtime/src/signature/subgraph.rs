//! Graphs in attributes, as the ops that hold them see them.

use std::{any::Any, cell::Cell, fmt, thread::LocalKey};

use crate::{
    Error, ErrorKind, Result, Tensor, Value,
    types::{Condition, Facts},
};

/// How deep subgraphs may nest.
const MAX_DEPTH: u32 = 64;
/// The work that inference or folding spends on the subgraphs of one node, at all depths. A node
/// that is inferred counts 1.
pub(crate) const ALLOWANCE: usize = 1 << 18;

thread_local! {
    /// How many subgraphs are being inferred or run around the current call.
    static DEPTH: Cell<u32> = const { Cell::new(0) };
    /// What is left of the outermost node's allowance.
    static LEFT: Cell<Option<usize>> = const { Cell::new(None) };
}

/// A computation held in an attribute, such as a branch of an `If`.
pub trait Subgraph: Any + fmt::Debug + Send + Sync {
    /// What is known of the outputs, given what is known of the inputs.
    fn infer(&self, inputs: &[&Value]) -> Result<Vec<Value>>;
    /// Computes the outputs.
    fn run(&self, inputs: &[&Tensor]) -> Result<Vec<Tensor>>;

    /// Infers or runs the graph for a rule.
    #[doc(hidden)]
    fn answer(&self, inputs: &[&Value], question: &mut Question) -> Result<Vec<Value>> {
        if question.mode != Mode::Run {
            return self.infer(inputs);
        }
        let no_tensor = || Error::unsupported("this subgraph runs only on tensors");
        let tensors = inputs.iter().map(|value| value.tensor()?.ok_or_else(no_tensor));
        let outputs = self.run(&tensors.collect::<Result<Vec<_>>>()?)?;
        Ok(outputs.into_iter().map(Value::from).collect())
    }
}

impl PartialEq for dyn Subgraph {
    /// Whether both are the same object.
    fn eq(&self, other: &Self) -> bool {
        std::ptr::addr_eq(self, other)
    }
}

/// What a rule wants of a subgraph.
pub struct Question {
    pub(crate) mode: Mode,
    /// What holds whenever the subgraph runs.
    pub(crate) facts: Facts,
    /// What the answers so far rest on, although a run can succeed without it.
    pub(crate) presumed: Vec<Condition>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mode {
    /// What is true of every run that succeeds.
    Infer,
    /// As `Infer`, but conditions on the sizes outside the subgraph may be presumed.
    Presume,
    /// The types for inputs that are not empty, which a loop needs when it never runs its body.
    Sketch,
    /// The values, if they are the same in every run and cheap; otherwise an `Unsupported` error.
    Evaluate,
    Run,
}

impl Question {
    pub(crate) fn new(mode: Mode, facts: Facts) -> Self {
        Self { mode, facts, presumed: Vec::new() }
    }

    pub(crate) fn ask(&mut self, graph: &dyn Subgraph, inputs: &[&Value]) -> Result<Vec<Value>> {
        nested(|| graph.answer(inputs, self))
    }
}

/// The first of the scopes of hidden symbols that belong to the current depth: three for a graph,
/// and one for the loop around it. Those of a subgraph end before those of the graph around it.
pub(crate) fn first_scope() -> u32 {
    1 + 4 * (MAX_DEPTH - DEPTH.get())
}

/// Whether the current call comes from no subgraph.
pub(crate) fn is_outermost() -> bool {
    DEPTH.get() == 0
}

/// Does work one subgraph deeper.
pub(crate) fn nested<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    match DEPTH.get() {
        MAX_DEPTH.. => {
            Err(Error::new(ErrorKind::Limit, format!("subgraphs nest over {MAX_DEPTH} deep")))
        }
        depth => with(&DEPTH, depth + 1, work),
    }
}

/// Does work within the allowance of the node around it, or else within a new one.
pub(crate) fn rationed<T>(work: impl FnOnce() -> T) -> T {
    if LEFT.get().is_some() { work() } else { with(&LEFT, Some(ALLOWANCE), work) }
}

/// Takes from the allowance, and returns what is left of it.
pub(crate) fn spend(work: usize) -> usize {
    LEFT.set(LEFT.get().map(|left| left.saturating_sub(work)));
    LEFT.get().unwrap_or(ALLOWANCE)
}

fn with<V: Copy + 'static, T>(
    key: &'static LocalKey<Cell<V>>,
    value: V,
    work: impl FnOnce() -> T,
) -> T {
    struct Restore<V: Copy + 'static>(&'static LocalKey<Cell<V>>, V);
    impl<V: Copy + 'static> Drop for Restore<V> {
        fn drop(&mut self) {
            self.0.set(self.1);
        }
    }
    let _restore = Restore(key, key.replace(value));
    work()
}
