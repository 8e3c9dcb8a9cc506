//! Running maps that feed one another as one loop.

use std::{collections::HashMap, sync::Arc};

use super::{Graph, Node, ValueId, edit::is_live};
use crate::{
    AnyOp, Result, Value,
    kernels::map::{Pending, Source},
};

/// A smaller tensor stays in a cache from one map to the next, and a chain measured slower.
const LEAST_ELEMENTS: usize = 1 << 16;

/// The state of one run. By default, no map waits.
#[derive(Default)]
pub(super) struct Chains<'a> {
    /// For each value, whether a map is all that reads it.
    feeds_a_map: &'a [bool],
    /// The values of which the run holds only the type.
    waiting: HashMap<ValueId, Arc<Pending>>,
}

impl Graph {
    pub(super) fn values_that_feed_a_map(&self) -> Vec<bool> {
        let (uses, mut feeds) = (self.live_uses(), vec![false; self.values.len()]);
        let maps = self.nodes().filter(|&node| is_live(node, &uses) && is_map(node));
        for used in maps.flat_map(|node| node.uses()) {
            feeds[used.index()] = uses[used.index()] == 1;
        }
        feeds
    }
}

fn is_map(node: Node<'_>) -> bool {
    node.op().is_some_and(AnyOp::is_plain_map)
}

impl<'a> Chains<'a> {
    pub fn new(feeds_a_map: &'a [bool]) -> Self {
        Self { feeds_a_map, waiting: HashMap::new() }
    }

    /// The output of a node that starts, continues or ends a chain. For any other map, this
    /// computes the inputs that wait.
    pub fn take_on(
        &mut self,
        graph: &Graph,
        node: Node<'_>,
        computed: &mut [Option<Value>],
    ) -> Result<Option<Value>> {
        let Some(op) = node.op().filter(|_| is_map(node)) else { return Ok(None) };
        let output = node.outputs()[0];
        let may_wait = self.feeds_a_map.get(output.index()) == Some(&true);
        let inputs = node.inputs().map(|&id| graph.current(id, computed));
        let is_large = inputs.members().iter().any(|it| it.static_len() >= Some(LEAST_ELEMENTS));
        if !is_large || !may_wait && !node.uses().any(|id| self.waiting.contains_key(&id)) {
            return Ok(None);
        }
        let sources = node.inputs().try_map(|id| match self.waiting.get(id) {
            Some(pending) => Ok(Source::Pending(pending.clone())),
            None => {
                let tensor = graph.current(*id, computed).tensor().ok().flatten();
                tensor.cloned().map(Source::Tensor).ok_or(())
            }
        });
        let joined = sources.ok().and_then(|sources| op.pending(&inputs, &sources));
        drop(inputs);
        for id in node.uses() {
            if let Some(pending) = self.waiting.remove(&id).filter(|_| joined.is_none()) {
                let ty = graph.current(id, computed).ty().clone();
                computed[id.index()] = Some(Value::from(pending.run()?).retyped(ty));
            }
        }
        let Some((ty, pending)) = joined else { return Ok(None) };
        if may_wait && Value::from(ty.clone()).static_len() >= Some(LEAST_ELEMENTS) {
            self.waiting.insert(output, Arc::new(pending));
            return Ok(Some(ty.into()));
        }
        Ok(Some(Value::from(pending.run()?).retyped(ty)))
    }
}
