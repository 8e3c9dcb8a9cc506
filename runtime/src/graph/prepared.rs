//! A graph that is made ready once for many runs.

use std::sync::Mutex;

use super::{Graph, chains::Chains, subgraph::has_subgraphs};
use crate::{
    DialectDef, Result, Tensor, Value, kernels::parallel::in_pool, op::Effort, tensor::reusing,
};

/// A graph that [`Graph::prepare`] has made ready to run many times.
#[derive(Debug)]
pub struct Prepared {
    graph: Graph,
    feeds_a_map: Vec<bool>,
    /// The buffers that the last run left for the next.
    spare: Mutex<Vec<Vec<u64>>>,
}

impl Graph {
    /// Folds the graph and applies these sets of rewrites in turn, so that no run repeats that work.
    pub fn prepare(mut self, sets: &[&'static DialectDef]) -> Result<Prepared> {
        self.fold()?;
        for &set in sets {
            self.rewrite_by(&Self::rewrites_in(&[set])?, &|_| true, true)?;
        }
        self.fold()?;
        self.check_runnable()?;
        let feeds_a_map = self.values_that_feed_a_map();
        Ok(Prepared { graph: self, feeds_a_map, spare: Mutex::default() })
    }
}

impl Prepared {
    /// The graph that runs.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// As [`Graph::run`], but `f32` maps that feed one another run as one loop, and it keeps some
    /// buffers for the next run. With the feature `parallel`, it runs on one of rayon's threads,
    /// so that the others stay awake between the ops.
    pub fn run(&self, inputs: &[Tensor]) -> Result<Vec<Tensor>> {
        let work = || {
            let inputs = inputs.iter().cloned().map(Value::from).collect();
            let chains = Chains::new(&self.feeds_a_map);
            let execute = || self.graph.execute(inputs, Effort::Run, chains, &mut |_| {});
            let outputs = match self.spare.try_lock() {
                Ok(mut spare) => reusing(&mut spare, execute),
                Err(_) => reusing(&mut Vec::new(), execute),
            };
            outputs?.into_iter().map(Value::into_tensor).collect()
        };
        // Subgraphs may nest deeper than the stack of such a thread allows.
        let is_flat = self.graph.nodes().filter_map(|node| node.op()).all(|op| !has_subgraphs(op));
        if is_flat { in_pool(work) } else { work() }
    }
}
