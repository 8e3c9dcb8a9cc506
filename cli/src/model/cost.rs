//! `opspec infer --cost`

use std::{collections::BTreeMap, io::Write};

use opspec::{Attr, Dim, Graph, Node, Source, TensorType};

use super::{counted, printable};
use crate::Outcome;

/// Prints the multiply-adds of each op and of all, and the bytes of the constants.
pub(super) fn report(graph: &Graph, out: &mut dyn Write) -> Outcome {
    let (mut rows, mut total, mut left_out) = (BTreeMap::new(), Dim::from(0), Vec::new());
    for node in graph.nodes() {
        let (count, sum) = rows.get(node.op_name()).copied().unwrap_or((0, Dim::from(0)));
        let add = |cost| Some((exact(sum.checked_add(cost)?)?, exact(total.checked_add(cost)?)?));
        match cost(graph, node).map(|cost| cost.map(add)) {
            Some(None) => {}
            Some(Some(Some((sum, all)))) => {
                rows.insert(node.op_name(), (count + 1, sum));
                total = all;
            }
            _ => left_out.push(node),
        }
    }
    let nodes = rows.values().map(|(count, _)| count).sum();
    let width = rows.keys().map(|name| name.len()).fold("total".len(), usize::max);
    writeln!(out, "{:width$}  nodes  multiply-adds", "op")?;
    for (name, (count, sum)) in rows.into_iter().chain([("total", (nodes, total))]) {
        writeln!(out, "{name:width$}  {count:5}  {sum}")?;
    }
    let (count, bytes) = weights(graph);
    writeln!(out, "\n{} of weights in {}", counted(bytes, "byte"), counted(count, "constant"))?;
    if let Some(first) = left_out.first() {
        let (count, first) = (counted(left_out.len(), "node"), first.to_string());
        writeln!(
            out,
            "The total leaves out {count} of unknown cost, such as {}",
            printable(&first)
        )?;
    }
    Ok(())
}

/// Nothing if it is not known, and `Some(None)` for an op whose spec counts no cost.
fn cost(graph: &Graph, node: Node<'_>) -> Option<Option<Dim>> {
    let op = node.op().filter(|op| !op.attributes().any(|(_, a)| matches!(a, Attr::Graph(_))))?;
    op.cost(node.inputs().map(|&id| graph.value(id)).each_ref()).ok()
}

/// The dim, unless it is only a range.
fn exact(dim: Dim) -> Option<Dim> {
    (!super::is_range(dim)).then_some(dim)
}

/// The number of constants, be they initializers or nodes, and their bytes.
fn weights(graph: &Graph) -> (usize, usize) {
    let stored = graph.values().filter(|&id| match graph.source(id) {
        Source::Node(node) => graph.node(node).is_some_and(|n| n.op_name() == "onnx.Constant"),
        source => source == Source::Constant,
    });
    let bytes = |ty: TensorType| {
        let bits = ty.dtype()?.bits() as usize;
        Some(ty.shape().to_static()?.into_iter().try_fold(bits, usize::checked_mul)?.div_ceil(8))
    };
    let sizes = stored.filter_map(|id| bytes(graph.ty(id)));
    sizes.fold((0, 0), |(count, sum), bytes| (count + 1, sum.saturating_add(bytes)))
}
