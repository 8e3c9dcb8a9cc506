//! Folding a model: the graph is folded, and the file keeps what its outputs still need.

use std::collections::{BTreeMap, HashSet};

use bytes::Bytes;

use super::{
    ImportOptions, Model,
    import::{Names, canonical, names_used, sorted},
    proto::{
        self, AttributeProto, GraphProto, NodeProto, SparseTensorProto, TensorProto, ValueInfoProto,
    },
    tensor, types,
    whole::Whole,
};
use crate::{Error, Graph, Registry, Result, Source, ValueId};

/// A folded model, and what was removed from it.
#[derive(Clone, Debug)]
pub struct Folded {
    model: Model,
    folded: BTreeMap<String, usize>,
    dead: BTreeMap<String, usize>,
    unused_initializers: usize,
    too_large: usize,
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

    /// As [`Imported::warnings`](super::Imported::warnings).
    pub fn warnings(&self) -> impl ExactSizeIterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }
}

impl Model {
    /// Replaces what is the same in every run by initializers, as [`Graph::fold`] does, and drops
    /// what no output needs. The inputs and outputs stay, and so does each remaining node.
    ///
    /// An input with a default value is not constant, a large sparse tensor is not made dense, and
    /// no node inside a subgraph or a function is folded.
    pub fn fold(&self, registry: &Registry, options: &ImportOptions) -> Result<Folded> {
        if !self.proto.training_info.is_empty() {
            return Err(Error::unsupported(
                "the model has training steps, which may change its initializers",
            ));
        }
        let mut options = options.clone();
        options.for_folding = true;
        let imported = self.import_with(registry, &options)?;
        let mut graph = imported.graph.clone();
        let folding = graph.fold()?;
        let folded_nodes: HashSet<_> = folding.folded().iter().map(|node| node.id()).collect();
        let was_folded = |name: &String| {
            let source = value_of(&imported.names, name).map(|id| imported.graph.source(id));
            matches!(source, Some(Source::Node(node)) if folded_nodes.contains(&node))
        };

        let mut model = imported.with_given_inputs()?;
        let main = model.graph_mut();
        let mut pruning = Pruning::new(main, &graph, &imported.names);
        let (mut folded, mut dead) = (BTreeMap::new(), BTreeMap::new());
        for encoded in sorted(&std::mem::take(&mut main.node))?.into_iter().rev() {
            let node: NodeProto = proto::decode(&encoded, "a node")?;
            if pruning.keeps(&node)? {
                main.node.push(encoded);
            } else {
                let counts =
                    if node.output.iter().any(was_folded) { &mut folded } else { &mut dead };
                *counts.entry(node.op_type).or_default() += 1;
            }
        }
        main.node.reverse();
        let unused_initializers = pruning.finish(main, self.lists_initializers())?;
        if !imported.inputs.retyped.is_empty() {
            // The declared types were those of other inputs.
            model = model.import_with(registry, &options)?.annotated()?;
        }
        let too_large = folding.too_large().len();
        Ok(Folded {
            model,
            folded,
            dead,
            unused_initializers,
            too_large,
            warnings: imported.warnings,
        })
    }
}

fn value_of(names: &Names, name: &str) -> Option<ValueId> {
    names.get(name).copied().flatten()
}

/// A pass over the nodes from last to first. It goes by names, since a function call that stays
/// needs all its arguments, whatever became of their uses inside it.
struct Pruning<'a> {
    folded: &'a Graph,
    names: &'a Names,
    /// The tensors that remain.
    needed: HashSet<String>,
    /// Last first.
    new_initializers: Vec<Whole<TensorProto>>,
}

impl<'a> Pruning<'a> {
    fn new(main: &GraphProto, folded: &'a Graph, names: &'a Names) -> Self {
        let outputs = main.output.iter().map(|output| &output.name);
        let inputs = folded.inputs().filter_map(|id| folded.name(id)).map(str::to_owned);
        let parameters = main.quantization_annotation.iter().flat_map(|note| &note.parameters);
        let needed =
            outputs.chain(parameters.map(|entry| &entry.value)).cloned().chain(inputs).collect();
        Self { folded, names, needed, new_initializers: Vec::new() }
    }

    fn keeps(&mut self, node: &NodeProto) -> Result<bool> {
        let wanted =
            node.output.iter().filter(|&name| !name.is_empty() && self.needed.contains(name));
        let constants =
            wanted.map(|name| self.initializer(node, name)).collect::<Result<Option<Vec<_>>>>()?;
        let Some(constants) = constants else {
            self.needed.extend(names_used(node, 0)?);
            self.needed.extend(node.output.iter().cloned());
            return Ok(true);
        };
        self.new_initializers.extend(constants.into_iter().rev());
        Ok(false)
    }

    /// The initializer that can stand for an output, if it is constant.
    fn initializer(&self, node: &NodeProto, name: &str) -> Result<Option<Whole<TensorProto>>> {
        // A Constant's tensor moves as it is stored, even if it is external or cannot be computed on.
        if let ("Constant", "", [attribute]) =
            (&*node.op_type, canonical(&node.domain), &node.attribute[..])
        {
            match proto::decode(attribute, "an attribute")? {
                AttributeProto { t: Some(held), .. } => {
                    let mut tensor: Whole<TensorProto> = proto::decode(&held, "a tensor")?;
                    tensor.name = name.to_owned();
                    return Ok(Some(tensor));
                }
                AttributeProto { sparse_tensor: Some(_), .. } => return Ok(None),
                _ => {}
            }
        }
        let id =
            value_of(self.names, name).filter(|&id| self.folded.source(id) == Source::Constant);
        match id.map(|id| self.folded.value(id)).filter(|value| value.is_runnable_constant()) {
            Some(value) => Ok(value.tensor()?.map(|tensor| tensor::encode(name, tensor).into())),
            None => Ok(None),
        }
    }

    /// Drops what is said of tensors that are gone, and returns how many initializers those were.
    fn finish(self, main: &mut GraphProto, lists_initializers: bool) -> Result<usize> {
        let Self { needed, new_initializers, .. } = self;
        let tensor_name =
            |encoded: &Bytes| Ok(proto::decode::<TensorProto>(encoded, "a tensor")?.name);
        let unused = retain(&mut main.initializer, &needed, tensor_name)?
            + retain(&mut main.sparse_initializer, &needed, |encoded| {
                tensor_name(&proto::decode::<SparseTensorProto>(encoded, "a sparse tensor")?.values)
            })?;
        retain(&mut main.value_info, &needed, |encoded| {
            Ok(proto::decode::<ValueInfoProto>(encoded, "a value_info")?.name)
        })?;
        main.input.retain(|input| needed.contains(&input.name));
        main.quantization_annotation.retain(|note| needed.contains(&note.tensor_name));
        for tensor in new_initializers.into_iter().rev() {
            if lists_initializers {
                let mut input = ValueInfoProto::named(&tensor.name);
                let dtype = types::dtype(tensor.data_type.into())?;
                types::declare(&mut input, &types::static_type(dtype, &tensor.dims)?);
                main.input.push(input.into());
            }
            main.initializer.push(proto::encode(&tensor));
        }
        Ok(unused)
    }
}

/// Keeps the messages whose names are needed, and returns how many were not.
fn retain(
    all: &mut Vec<Bytes>,
    needed: &HashSet<String>,
    name: impl Fn(&Bytes) -> Result<String>,
) -> Result<usize> {
    let before = std::mem::take(all);
    for encoded in &before {
        if needed.contains(&name(encoded)?) {
            all.push(encoded.clone());
        }
    }
    Ok(before.len() - all.len())
}
