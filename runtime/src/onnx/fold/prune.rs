//! Which nodes of the main graph stay, and which initializers take the place of the others.

use std::collections::{BTreeSet, HashSet};

use bytes::Bytes;

use crate::{
    Result, Value,
    onnx::{
        Model,
        import::{canonical, names_used, sorted},
        proto::{self, AttributeProto, GraphProto, NodeProto, TensorProto, ValueInfoProto},
        tensor, types,
        whole::Whole,
    },
};

pub(super) struct FileNode {
    pub encoded: Bytes,
    pub proto: NodeProto,
    pub reads: BTreeSet<String>,
}

impl FileNode {
    /// The attribute that is the value of a `Constant`.
    pub fn constant_attribute(&self) -> Result<Option<AttributeProto>> {
        match (&*self.proto.op_type, canonical(&self.proto.domain), &self.proto.attribute[..]) {
            ("Constant", "", [attribute]) => proto::decode(attribute, "an attribute").map(Some),
            _ => Ok(None),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    Kept,
    /// Kept, because its outputs were not to be stored.
    Refused,
    Removed,
}

/// A new initializer.
pub(super) struct Stored {
    /// The place of the node that computed it.
    pub node: usize,
    pub tensor: Whole<TensorProto>,
    /// Its entry among the inputs, where the IR version asks for one.
    pub input: Option<ValueInfoProto>,
}

pub(super) struct Plan {
    /// For each node.
    pub fates: Vec<Fate>,
    /// The tensors that remain.
    pub needed: HashSet<String>,
    pub stored: Vec<Stored>,
}

/// It goes by names, since a function call that stays needs all its arguments, whatever became of
/// their uses inside it.
pub(super) struct Pruner<'a> {
    /// Sorted.
    pub nodes: Vec<FileNode>,
    /// The value of a tensor, if it is known.
    pub constant: &'a dyn Fn(&str) -> Option<&'a Value>,
    /// The tensors that remain in any case.
    roots: HashSet<String>,
    lists_initializers: bool,
}

impl<'a> Pruner<'a> {
    pub fn new<'n>(
        model: &Model,
        inputs: impl Iterator<Item = &'n str>,
        constant: &'a dyn Fn(&str) -> Option<&'a Value>,
    ) -> Result<Self> {
        let main = model.graph();
        let outputs = main.output.iter().map(|output| &output.name);
        let parameters = main.quantization_annotation.iter().flat_map(|note| &note.parameters);
        let named = outputs.chain(parameters.map(|entry| &entry.value)).cloned();
        let roots = named.chain(inputs.map(str::to_owned)).collect();
        let read = |encoded| {
            let proto = proto::decode(&encoded, "a node")?;
            Ok(FileNode { reads: names_used(&proto, 0)?, encoded, proto })
        };
        let nodes = sorted(&main.node)?.into_iter().map(read).collect::<Result<_>>()?;
        Ok(Self { nodes, constant, roots, lists_initializers: model.lists_initializers() })
    }

    /// Goes from the last node to the first. The nodes at the `refused` places are not replaced.
    pub fn plan(&self, refused: &HashSet<usize>) -> Result<Plan> {
        let (mut needed, mut stored) = (self.roots.clone(), Vec::new());
        let mut fates = vec![Fate::Removed; self.nodes.len()];
        for (place, node) in self.nodes.iter().enumerate().rev() {
            let outputs = &node.proto.output;
            let wanted = outputs.iter().filter(|&name| !name.is_empty() && needed.contains(name));
            let is_refused = refused.contains(&place);
            let tensors = wanted
                .map(|name| if is_refused { Ok(None) } else { self.initializer(node, name) })
                .collect::<Result<Option<Vec<_>>>>()?;
            let Some(tensors) = tensors else {
                fates[place] = if is_refused { Fate::Refused } else { Fate::Kept };
                needed.extend(node.reads.iter().chain(outputs).cloned());
                continue;
            };
            for tensor in tensors.into_iter().rev() {
                let input = self.lists_initializers.then(|| as_input(&tensor)).transpose()?;
                stored.push(Stored { node: place, tensor, input });
            }
        }
        stored.reverse();
        Ok(Plan { fates, needed, stored })
    }

    /// The initializer that can stand for an output, if it is constant.
    fn initializer(&self, node: &FileNode, name: &str) -> Result<Option<Whole<TensorProto>>> {
        match node.constant_attribute()? {
            // It moves as it is stored, even if it is external or cannot be computed on.
            Some(AttributeProto { t: Some(held), .. }) => {
                let mut tensor: Whole<TensorProto> = proto::decode(&held, "a tensor")?;
                tensor.name = name.to_owned();
                return Ok(Some(tensor));
            }
            Some(AttributeProto { sparse_tensor: Some(_), .. }) => return Ok(None),
            _ => {}
        }
        match (self.constant)(name).filter(|value| value.is_runnable_constant()) {
            Some(value) => {
                value.tensor()?.map(|it| Ok(tensor::encode(name, it)?.into())).transpose()
            }
            None => Ok(None),
        }
    }

    /// Drops what is said of tensors that are gone, and returns how many initializers those were.
    pub fn apply(self, plan: Plan, main: &mut GraphProto) -> Result<usize> {
        let Plan { fates, needed, stored } = plan;
        let kept = self.nodes.into_iter().zip(fates).filter(|&(_, fate)| fate != Fate::Removed);
        main.node = kept.map(|(node, _)| node.encoded).collect();
        let unused = retain(&mut main.initializer, &needed, proto::tensor_name)?
            + retain(&mut main.sparse_initializer, &needed, proto::sparse_name)?;
        retain(&mut main.value_info, &needed, |encoded| {
            Ok(proto::decode::<ValueInfoProto>(encoded, "a value_info")?.name)
        })?;
        main.input.retain(|input| needed.contains(&input.name));
        main.quantization_annotation.retain(|note| needed.contains(&note.tensor_name));
        for Stored { tensor, input, .. } in stored {
            main.input.extend(input.map(Whole::from));
            main.initializer.push(proto::encode(&tensor));
        }
        Ok(unused)
    }
}

fn as_input(tensor: &TensorProto) -> Result<ValueInfoProto> {
    let mut input = ValueInfoProto::named(&tensor.name);
    let dtype = types::dtype(tensor.data_type.into())?;
    types::declare(&mut input, &types::static_type(dtype, &tensor.dims)?);
    Ok(input)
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
