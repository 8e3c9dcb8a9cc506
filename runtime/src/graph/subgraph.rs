//! Graphs inside the attributes of ops, and the outer values that they capture.

use std::{borrow::Cow, cell::Cell, sync::Arc};

use super::Graph;
use crate::{AnyOp, Attr, AttrKind, Error, ErrorKind, Result, Subgraph, Tensor, Value, op::Effort};

/// How deep subgraphs may nest.
const MAX_DEPTH: u32 = 64;

thread_local! {
    /// How many subgraphs are being inferred or run around the current call.
    static DEPTH: Cell<u32> = const { Cell::new(0) };
}

pub(super) fn levels_left() -> u32 {
    MAX_DEPTH - DEPTH.get()
}

fn nested<T>(inner: impl FnOnce() -> Result<T>) -> Result<T> {
    struct Restore(u32);
    impl Drop for Restore {
        fn drop(&mut self) {
            DEPTH.set(self.0);
        }
    }
    let outer = Restore(DEPTH.get());
    if outer.0 >= MAX_DEPTH {
        return Err(Error::new(ErrorKind::Limit, format!("subgraphs nest over {MAX_DEPTH} deep")));
    }
    DEPTH.set(outer.0 + 1);
    inner()
}

impl Subgraph for Graph {
    /// Infers the graph again with these values as its inputs. Since it cannot report assumptions,
    /// it relies only on what holds in every run that succeeds.
    fn infer(&self, inputs: &[&Value]) -> Result<Vec<Value>> {
        self.check_input_count(inputs.len())?;
        let mut graph = self.clone();
        for ((_, given), &value) in graph.inputs.iter_mut().zip(inputs) {
            *given = value.clone();
        }
        graph.infer_all(true)?;
        let result = |&id| {
            let value = graph.known.resolved(graph.stored(id));
            value.map_dims(|dim| graph.known.symbols.erase(dim))
        };
        Ok(graph.outputs.iter().map(result).collect())
    }

    fn run(&self, inputs: &[&Tensor]) -> Result<Vec<Tensor>> {
        Graph::run(self, &inputs.iter().copied().cloned().collect::<Vec<_>>())
    }
}

pub(super) fn has_subgraphs(op: &AnyOp) -> bool {
    op.signature().attrs.iter().any(|def| def.kind == AttrKind::Graph)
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
        nested(|| self.inner.infer(&all))
    }

    fn run(&self, inputs: &[&Tensor]) -> Result<Vec<Tensor>> {
        let not_yet = || Error::unsupported("a subgraph runs only when its graph does");
        if !self.may_run {
            return Err(not_yet());
        }
        let captured = self.captured.iter().map(|value| value.tensor()?.ok_or_else(not_yet));
        let all: Vec<_> = inputs.iter().copied().map(Ok).chain(captured).collect::<Result<_>>()?;
        nested(|| self.inner.run(&all))
    }
}
