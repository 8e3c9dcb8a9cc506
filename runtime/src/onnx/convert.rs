//! Converting a model to the ops of another dialect.

use super::Imported;
use crate::{DType, DialectDef, Graph, Registry, Result};

/// The most bytes that folding one node may add. What does not depend on the inputs is better
/// computed now, with all of ONNX at hand.
const FOLD_CAP: usize = 1 << 28;

impl Imported<'_> {
    /// The graph with only ops of `target`, or an error that lists the nodes that are left.
    ///
    /// It is folded, rewritten by `sets`, and [lowered](Graph::lower). If no op of the target
    /// takes `i64`, then `i32` takes its place, also in the graph's inputs and outputs, and likewise
    /// `f32` for `f64`. It is an error if a constant does not fit. A result that does not fit wraps
    /// around when the graph runs.
    pub fn convert(
        &self,
        target: &'static DialectDef,
        sets: &[&'static DialectDef],
        registry: &Registry,
    ) -> Result<Graph> {
        let mut graph = self.graph.clone();
        if !sets.is_empty() {
            // The rules know ONNX's own ops, which those of other domains may be made of.
            graph.lower("onnx")?;
        }
        graph.fold_within(FOLD_CAP)?;
        let cast = |to: DType| registry.builder("onnx.Cast")?.attribute("to", to).build();
        for pair @ [wide, narrow] in [[DType::I64, DType::I32], [DType::F64, DType::F32]] {
            if !takes(target, wide) && takes(target, narrow) {
                graph = graph.narrowed(pair, &cast)?;
            }
        }
        if !sets.is_empty() {
            graph.rewrite(sets)?;
        }
        graph.lower(target.name())?.check_complete()?;
        graph.remove_dead()?;
        Ok(graph)
    }
}

fn takes(dialect: &DialectDef, dtype: DType) -> bool {
    let versions = dialect.ops().iter().flat_map(|op| op.versions());
    versions.map(|version| version.signature()).any(|signature| {
        signature.inputs().iter().any(|input| signature.domain(input).contains(&dtype))
    })
}
