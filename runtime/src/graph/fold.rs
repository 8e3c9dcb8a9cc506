//! Constant folding.

use super::{Graph, Node, NodeId, RemovedNode, Source, ValueId, subgraph};
use crate::{Attr, Result, Value, op::Effort, types::Facts};

/// What [`Graph::fold`] did.
#[derive(Clone, Debug, Default)]
pub struct Folding {
    folded: Vec<RemovedNode>,
    dead: Vec<RemovedNode>,
    too_large: Vec<NodeId>,
}

impl Folding {
    /// The nodes whose outputs became constants. Those outputs keep their ids and names.
    pub fn folded(&self) -> &[RemovedNode] {
        &self.folded
    }

    /// The nodes on which no output depended, before folding or after it.
    pub fn dead(&self) -> &[RemovedNode] {
        &self.dead
    }

    /// The nodes that were left because of the size cap.
    pub fn too_large(&self) -> &[NodeId] {
        &self.too_large
    }
}

enum Verdict {
    Keep,
    TooLarge,
    Fold(Vec<Value>),
}

impl Graph {
    /// The size cap of [`fold`](Self::fold): 1 MiB.
    pub const FOLD_CAP: usize = 1 << 20;

    /// As [`fold_within`](Self::fold_within), with the cap [`FOLD_CAP`](Self::FOLD_CAP).
    pub fn fold(&mut self) -> Result<Folding> {
        self.fold_within(Self::FOLD_CAP)
    }

    /// Replaces each node whose outputs are the same in every run by constants, and removes what
    /// is then dead. That includes computations on shapes whose results are static.
    ///
    /// A node stays if its outputs would take over `cap` bytes more than the constants that only it
    /// uses. Neither declared types nor assumptions that are not required are relied on.
    pub fn fold_within(&mut self, cap: usize) -> Result<Folding> {
        self.fold_except(cap, &|_| false, &mut |_, _| {})
    }

    /// As [`fold_within`](Self::fold_within), but a node that `stays` is not folded, and nor is what
    /// reads its elements. `found` sees each new constant, even one that a later node uses up.
    pub(crate) fn fold_except(
        &mut self,
        cap: usize,
        stays: &dyn Fn(Node<'_>) -> bool,
        found: &mut dyn FnMut(ValueId, &Value),
    ) -> Result<Folding> {
        #[cfg(feature = "tracing")]
        let _span = tracing::debug_span!("fold_graph", nodes = self.order.len()).entered();
        self.transact(|graph| {
            let mut report = Folding { dead: graph.sweep(), ..Folding::default() };
            let mut uses = graph.live_uses();
            graph.restart_inference(true)?;
            for place in 0..graph.order.len() {
                let id = graph.order[place];
                graph.infer_or_forget(id);
                if stays(Node { id, data: graph.data(id) }) {
                    graph.forget_elements(id);
                } else {
                    graph.fold_node(id, cap, &mut uses, &mut report, found)?;
                }
            }
            graph.order.retain(|id| graph.nodes[id.index()].is_some());
            report.dead.extend(graph.sweep());
            report.too_large.retain(|&id| graph.node(id).is_some());
            graph.infer_all(false)?;
            Ok(report)
        })
    }

    fn forget_elements(&mut self, id: NodeId) {
        for output in self.data(id).outputs.clone() {
            let value = &mut self.values[output.index()].value;
            *value = value.ty().clone().into();
        }
    }

    fn fold_node(
        &mut self,
        id: NodeId,
        cap: usize,
        uses: &mut [u32],
        report: &mut Folding,
        found: &mut dyn FnMut(ValueId, &Value),
    ) -> Result<()> {
        let node = Node { id, data: self.data(id) };
        node.uses().for_each(|used| uses[used.index()] -= 1);
        let mut freed: Vec<_> = (node.uses())
            .filter(|&used| uses[used.index()] == 0 && self.source(used) == Source::Constant)
            .collect();
        freed.sort_unstable();
        freed.dedup();
        let room = freed.iter().fold(cap, |room, &id| room.saturating_add(bytes(self.stored(id))));
        match self.judge(node, room)? {
            Verdict::Fold(constants) => {
                for (output, constant) in node.data.outputs.clone().into_iter().zip(constants) {
                    found(output, &constant);
                    let slot = &mut self.values[output.index()];
                    (slot.source, slot.value) = (Source::Constant, constant);
                }
                // Now, so that a chain of large constants is not held all at once.
                freed.into_iter().for_each(|id| self.remove_value(id));
                report.folded.extend(self.take_node(id));
            }
            verdict => {
                node.uses().for_each(|used| uses[used.index()] += 1);
                report.too_large.extend(matches!(verdict, Verdict::TooLarge).then_some(id));
            }
        }
        Ok(())
    }

    fn judge(&self, node: Node<'_>, room: usize) -> Result<Verdict> {
        let Some(op) = node.op().filter(|op| op.version_def().is_deterministic()) else {
            return Ok(Verdict::Keep);
        };
        let inferred = node.outputs().iter().map(|&output| self.stored(output));
        let is_known = inferred.clone().all(Value::is_constant);
        let inputs = node.inputs().map(|&input| self.stored(input));
        let captured = node.captures().iter().map(|&id| self.stored(id));
        // A file cannot hold a constant sequence, so the node that makes one stays.
        let may_run = op.version_def().has_kernel()
            && node.may_be_evaluated()
            && inferred.clone().all(|value| value.ty().item().is_none())
            && (op.can_run(&inputs, Effort::Evaluate)
                || inputs.members().iter().all(|value| value.is_complete()))
            && captured.clone().all(Value::is_complete);
        if !(is_known || may_run) {
            return Ok(Verdict::Keep);
        }
        let room = op.attributes().fold(room, |room, (_, attr)| match attr {
            Attr::Tensor(value) => room.saturating_add(bytes(value)),
            _ => room,
        });
        if total_bytes(inferred.clone()) > room {
            return Ok(Verdict::TooLarge);
        }
        let outputs = if is_known {
            inferred.cloned().collect()
        } else {
            let op = subgraph::bind(op, captured.cloned().collect(), Effort::Evaluate)?;
            let evaluated = op.apply(&inputs, &mut Facts::default(), Effort::Evaluate);
            match evaluated.map_err(|error| node.blame(error))? {
                done if done.assumptions.iter().all(|a| a.required) => done.outputs,
                _ => return Ok(Verdict::Keep),
            }
        };
        Ok(match outputs {
            _ if !outputs.iter().all(Value::is_constant) => Verdict::Keep,
            // The size may have depended on the data.
            _ if total_bytes(outputs.iter()) > room => Verdict::TooLarge,
            _ => Verdict::Fold(outputs),
        })
    }
}

fn total_bytes<'a>(values: impl Iterator<Item = &'a Value>) -> usize {
    values.map(bytes).fold(0, usize::saturating_add)
}

/// The least size that a value can have.
fn bytes(value: &Value) -> usize {
    let bits = value.ty().dtype().map_or(8, |dtype| dtype.bits() as usize);
    let dims = value.ty().shape().dims().unwrap_or_default();
    let least = dims.iter().map(|dim| usize::try_from(dim.bounds().0).unwrap_or(0));
    least.fold(bits, usize::saturating_mul).div_ceil(8)
}
