//! Folding a model: the graph is folded, and the file keeps what its outputs still need.

mod branches;
mod growth;
pub(super) mod names;
mod prune;

use std::collections::{BTreeMap, HashMap, HashSet};

use prost::Message;

use self::{
    branches::inline_known_branches,
    growth::{SMALL, allowance, file_size, plan_within},
    names::Namer,
    prune::{Fate, Pruner},
};
use super::{ImportOptions, Imported, Model, disk::MAX_MESSAGE, external::locations};
use crate::{Folding, Graph, Node, Registry, Result, Source, Value, ValueId, graph::Certain};

/// Runtimes pick their integer kernels by these ops, whatever the domain.
const QUANTIZING: [&str; 3] = ["QuantizeLinear", "DequantizeLinear", "DynamicQuantizeLinear"];

/// A folded model, and what was removed from it.
#[derive(Clone, Debug)]
pub struct Folded {
    model: Model,
    folded: BTreeMap<String, usize>,
    dead: BTreeMap<String, usize>,
    unused_initializers: usize,
    too_large: usize,
    inlined_branches: usize,
    warnings: Vec<String>,
}

impl Folded {
    /// The model.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// For each op type, how many of its nodes were computed ahead of time.
    pub fn folded(&self) -> &BTreeMap<String, usize> {
        &self.folded
    }

    /// For each op type, how many of its nodes were dropped because no output needs them.
    pub fn dead(&self) -> &BTreeMap<String, usize> {
        &self.dead
    }

    /// How many initializers were dropped.
    pub fn unused_initializers(&self) -> usize {
        self.unused_initializers
    }

    /// How many nodes were left because their outputs would take too much room.
    pub fn too_large(&self) -> usize {
        self.too_large
    }

    /// How many `If` nodes gave way to the branch that they always take.
    pub fn inlined_branches(&self) -> usize {
        self.inlined_branches
    }

    /// As [`Imported::warnings`].
    pub fn warnings(&self) -> impl ExactSizeIterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// The file stays about as small, and as quantized, as it was.
    Sparing,
    Everything,
}

impl Model {
    /// Replaces what is the same in every run by initializers, as [`Graph::fold`] does, and drops
    /// what no output needs. An `If` whose condition is known gives way to its live branch. The
    /// inputs and outputs stay, and so does each remaining node.
    ///
    /// The model grows by at most a tenth and 1 KiB, no weight is stored twice, and the ops that
    /// quantize and dequantize stay. An input with a default value is not constant, a large sparse
    /// tensor is not made dense, and no node inside a subgraph or a function becomes a constant.
    pub fn fold(&self, registry: &Registry, options: &ImportOptions) -> Result<Folded> {
        self.fold_to(Reach::Sparing, registry, options)
    }

    /// As [`fold`](Self::fold), but quantized weights are folded too, and the model may grow by up
    /// to 2 GiB for each node.
    pub fn fold_all(&self, registry: &Registry, options: &ImportOptions) -> Result<Folded> {
        self.fold_to(Reach::Everything, registry, options)
    }

    fn fold_to(
        &self,
        reach: Reach,
        registry: &Registry,
        options: &ImportOptions,
    ) -> Result<Folded> {
        self.check_is_not_trained()?;
        let mut options = options.clone();
        options.for_folding = true;
        let (mut source, mut inlined_branches) = (self.clone(), 0);
        let mut folded = loop {
            Namer::of(source.graph())?.unshadow(source.graph_mut())?;
            let imported = source.import_with(registry, &options)?;
            match step(&imported, reach, self)? {
                Step::Inlined(next, count) => {
                    (source, inlined_branches) = (next, inlined_branches + count);
                }
                Step::Done(mut folded) => {
                    if !imported.inputs.retyped.is_empty() {
                        // The declared types were those of other inputs.
                        folded.model =
                            folded.model.import_with(registry, &options)?.with_types_renewed()?;
                    }
                    break Folded { inlined_branches, ..folded };
                }
            }
        };
        let (model, before) = (&mut folded.model, self.proto.encoded_len());
        model.folder.spared.extend(locations(&self.proto)?);
        model.folder.is_outgrown |= !model.folder.spared.is_empty()
            && model.proto.encoded_len() > before + allowance(before);
        Ok(folded)
    }
}

enum Step {
    /// The model with this many branches inlined, which is to be imported again.
    Inlined(Model, usize),
    Done(Folded),
}

fn step(imported: &Imported<'_>, reach: Reach, original: &Model) -> Result<Step> {
    let certain =
        |graph: &Graph| graph.nodes_with_subgraphs().next().map(|_| Certain::of(graph)).transpose();
    let inlined = |certain: &Certain| -> Result<_> {
        let mut model = imported.model.clone();
        let count = inline_known_branches(&mut model, certain)?;
        Ok((count > 0).then_some(Step::Inlined(model, count)))
    };
    let mut withheld = HashSet::new();
    if let Some(certain) = certain(&imported.graph)? {
        if let Some(step) = inlined(&certain)? {
            return Ok(step);
        }
        withheld = certain.feeding_invalid_subgraphs()?;
    }

    let stays = |node: Node<'_>| {
        let op_type = node.op_name().rsplit('.').next().unwrap_or_default();
        withheld.contains(&node.id()) || reach == Reach::Sparing && QUANTIZING.contains(&op_type)
    };
    let cap = if reach == Reach::Sparing { Graph::FOLD_CAP } else { MAX_MESSAGE };
    let (mut graph, mut small) = (imported.graph.clone(), HashMap::new());
    let folding = graph.fold_except(cap, &stays, &mut |id, value| {
        if value.static_len().is_some_and(|len| len <= SMALL) {
            small.insert(id, value.clone());
        }
    })?;
    // A condition may come from tensors that are too large for inference to compute on.
    if let Some(certain) = certain(&graph)?
        && let Some(step) = inlined(&certain)?
    {
        return Ok(step);
    }
    rewrite(imported, &graph, &folding, small, (reach == Reach::Sparing).then_some(original))
        .map(Step::Done)
}

/// Makes the file follow its folded graph, and stay about as small as `yardstick`. The `constants`
/// stand in where a node is to stay after all, though the graph has dropped its inputs.
fn rewrite(
    imported: &Imported<'_>,
    graph: &Graph,
    folding: &Folding,
    mut constants: HashMap<ValueId, Value>,
    yardstick: Option<&Model>,
) -> Result<Folded> {
    let left = graph.values().filter(|&id| graph.source(id) == Source::Constant);
    constants.extend(left.map(|id| (id, graph.value(id))));
    let id_of = |name: &str| imported.names.get(name).copied().flatten();
    let constant = |name: &str| constants.get(&id_of(name)?);
    let folded_nodes: HashSet<_> = folding.folded().iter().map(|node| node.id()).collect();
    let was_folded = |name: &String| {
        let source = id_of(name).map(|id| imported.graph.source(id));
        matches!(source, Some(Source::Node(node)) if folded_nodes.contains(&node))
    };

    let mut model = imported.with_given_inputs()?;
    let inputs = graph.inputs().filter_map(|id| graph.name(id));
    let pruner = Pruner::new(&model, inputs, &constant)?;
    let plan = match yardstick {
        Some(original) => {
            let before = file_size(original)?;
            let room = (before + allowance(before)).saturating_sub(file_size(&model)?);
            plan_within(&pruner, model.graph(), room)?
        }
        None => pruner.plan(&HashSet::new())?,
    };
    let (mut folded, mut dead) = (BTreeMap::new(), BTreeMap::new());
    let mut too_large = folding.too_large().len();
    for (node, &fate) in pruner.nodes.iter().zip(&plan.fates) {
        let was_folded = node.proto.output.iter().any(was_folded);
        too_large += usize::from(was_folded && fate == Fate::Refused);
        if fate == Fate::Removed {
            let counts = if was_folded { &mut folded } else { &mut dead };
            *counts.entry(node.proto.op_type.clone()).or_default() += 1;
        }
    }
    let unused_initializers = pruner.apply(plan, model.graph_mut())?;
    let warnings = imported.warnings.clone();
    Ok(Folded {
        model,
        folded,
        dead,
        unused_initializers,
        too_large,
        inlined_branches: 0,
        warnings,
    })
}
