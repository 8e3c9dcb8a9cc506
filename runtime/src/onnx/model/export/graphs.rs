//! Writing one graph: the names of its values, its inputs, initializers and outputs.

use std::collections::{HashMap, HashSet};

use bytes::Bytes;

use super::Writer;
use crate::{
    Error, Graph, Result, Source, Value, ValueId,
    onnx::{
        fold::names::{Renames, rename},
        proto::{self, GraphProto, NodeProto, ValueInfoProto},
        tensor, types,
        whole::Whole,
    },
};

/// A graph as it was imported, and the message that it was imported from.
#[derive(Clone, Copy)]
pub(super) struct Original<'a> {
    pub proto: &'a Whole<GraphProto>,
    pub graph: &'a Graph,
}

/// A graph that is being written.
pub(super) struct Draft<'a> {
    pub graph: &'a Graph,
    pub original: Option<Original<'a>>,
    pub proto: Whole<GraphProto>,
    pub names: HashMap<ValueId, String>,
    /// The values that a node or an output reads.
    pub read: HashSet<ValueId>,
    /// The names that the nodes written so far read. An input may have become an attribute.
    pub referenced: HashSet<String>,
    /// The initializers that the original does not have.
    pub new_constants: Vec<Bytes>,
    /// The nodes of the original, by the names of their outputs.
    pub old_nodes: HashMap<String, Bytes>,
    pub node_names: HashSet<String>,
    /// The names that go out of sight with this graph.
    defined: Vec<String>,
}

impl Writer {
    /// A subgraph has the names of the values that its node `captured`.
    pub fn graph(
        &mut self,
        graph: &Graph,
        original: Option<Original<'_>>,
        captured: Option<&[String]>,
    ) -> Result<Whole<GraphProto>> {
        let mut draft = Draft::new(graph, original)?;
        let inputs: Vec<_> = graph.inputs().collect();
        let outer = captured.unwrap_or_default();
        let (own, from_outside) = inputs.split_at(inputs.len().saturating_sub(outer.len()));
        draft.names.extend(from_outside.iter().copied().zip(outer.iter().cloned()));
        for &id in own {
            let name = self.define(&mut draft, graph.name(id), "input");
            let info = draft.info(|old| &old.input, graph.name(id), &name, id);
            draft.proto.input.push(info);
            draft.names.insert(id, name);
        }
        let copies = self.name_outputs(&mut draft, own, captured.is_some());
        // Those that have names first, so that no new name takes one of them.
        let (named, unnamed): (Vec<_>, _) =
            graph.values().partition(|&id| graph.name(id).is_some());
        for id in named.into_iter().chain(unnamed) {
            if !draft.names.contains_key(&id) {
                let name = self.define(&mut draft, graph.name(id), "value");
                draft.names.insert(id, name);
            }
        }
        for node in graph.nodes() {
            self.node(&mut draft, node).map_err(|error| error.within(node))?;
        }
        for (id, name) in copies {
            let (input, output) = (vec![draft.names[&id].clone()], vec![name]);
            let copy =
                NodeProto { input, output, op_type: "Identity".into(), ..Default::default() };
            draft.proto.node.push(proto::encode(&copy));
        }
        draft.write_constants(own)?;
        draft.keep_notes()?;
        draft.defined.iter().for_each(|name| _ = self.visible.remove(name));
        Ok(draft.proto)
    }

    /// The `wanted` name if it is free, or else a new one.
    pub fn define(&mut self, draft: &mut Draft<'_>, wanted: Option<&str>, stem: &str) -> String {
        let wanted = wanted.filter(|name| !name.is_empty());
        let mut name = wanted.map(str::to_owned);
        loop {
            match name {
                Some(name) if self.visible.insert(name.clone()) => {
                    draft.defined.push(name.clone());
                    return name;
                }
                _ => name = Some(self.namer.fresh(wanted.unwrap_or(stem))),
            }
        }
    }

    /// Gives each output's value its name, and returns the values that need a copy to have it.
    fn name_outputs(
        &mut self,
        draft: &mut Draft<'_>,
        inputs: &[ValueId],
        is_nested: bool,
    ) -> Vec<(ValueId, String)> {
        let (graph, mut copies) = (draft.graph, Vec::<(ValueId, String)>::new());
        for (place, &id) in graph.outputs().iter().enumerate() {
            let declared = draft.original.map(|original| &original.proto.output);
            let declared = declared.filter(|all| all.len() == graph.outputs().len());
            let wanted = declared.map(|all| &*all[place].name).or(graph.name(id));
            let copied = copies.iter().filter(|(of, _)| *of == id).map(|(_, name)| name);
            let mut own = draft.names.get(&id).into_iter().chain(copied);
            let name = match own.find(|name| Some(name.as_str()) == wanted).cloned() {
                Some(name) if !is_nested || inputs.contains(&id) => name,
                _ => {
                    let name = self.define(draft, wanted, "output");
                    // Runtimes want each output of a subgraph to come from a node of its own.
                    let is_computed = matches!(graph.source(id), Source::Node(_));
                    if draft.names.contains_key(&id) || is_nested && !is_computed {
                        copies.push((id, name.clone()));
                    } else {
                        draft.names.insert(id, name.clone());
                    }
                    name
                }
            };
            let info = draft.info(|old| &old.output, wanted, &name, id);
            draft.proto.output.push(info);
        }
        copies
    }
}

impl<'a> Draft<'a> {
    fn new(graph: &'a Graph, original: Option<Original<'a>>) -> Result<Self> {
        let mut proto = original.map(|original| original.proto.clone()).unwrap_or_default();
        let mut old_nodes = HashMap::new();
        for encoded in std::mem::take(&mut proto.node) {
            let outputs = proto::decode::<NodeProto>(&encoded, "a node")?.output;
            old_nodes.extend(outputs.into_iter().map(|name| (name, encoded.clone())));
        }
        proto.name.get_or_insert_with(|| "graph".into());
        proto.input.clear();
        proto.output.clear();
        let uses =
            graph.nodes().flat_map(|node| node.inputs().members().iter().chain(node.captures()));
        let read = uses.chain(graph.outputs()).copied().collect();
        let (names, referenced, new_constants, node_names, defined) = Default::default();
        Ok(Self {
            graph,
            original,
            proto,
            names,
            read,
            referenced,
            new_constants,
            old_nodes,
            node_names,
            defined,
        })
    }

    /// What the original declares of an input or output, or else what is inferred.
    fn info(
        &self,
        list: impl Fn(&GraphProto) -> &Vec<Whole<ValueInfoProto>>,
        old_name: Option<&str>,
        name: &str,
        id: ValueId,
    ) -> Whole<ValueInfoProto> {
        let mut declared = self.original.iter().flat_map(|original| list(original.proto));
        let mut info =
            declared.find(|info| Some(&*info.name) == old_name).cloned().unwrap_or_else(|| {
                let mut info = ValueInfoProto::default();
                types::declare(&mut info, &self.graph.ty(id));
                // Runtimes rely on these sizes, so they must hold for every input.
                if self.graph.source(id) != Source::Input && !self.graph.presumptions().is_empty() {
                    types::forget_sizes(&mut info);
                }
                info.into()
            });
        name.clone_into(&mut info.name);
        info
    }

    /// Keeps the initializers that are still read, or are the defaults of `inputs`, and adds new ones.
    fn write_constants(&mut self, inputs: &[ValueId]) -> Result<()> {
        let (graph, mut kept) = (self.graph, Renames::new());
        let input_names = inputs.iter().filter_map(|id| Some((graph.name(*id)?, &self.names[id])));
        kept.extend(input_names.map(|(old, new)| (old.to_owned(), new.clone())));
        let old = self.original.map(|original| original.graph);
        let stored: HashMap<_, _> = (old.into_iter())
            .flat_map(|old| {
                let constants = old.values().filter(|&id| old.source(id) == Source::Constant);
                constants.filter_map(|id| Some((id, (old.name(id)?, old.value(id)))))
            })
            .collect();
        let mut new = std::mem::take(&mut self.new_constants);
        for id in graph.values().filter(|&id| graph.source(id) == Source::Constant) {
            match stored.get(&id) {
                _ if !self.referenced.contains(&self.names[&id])
                    && !graph.outputs().contains(&id) => {}
                Some((name, value)) if *value == graph.value(id) => {
                    kept.insert((*name).to_owned(), self.names[&id].clone());
                }
                _ => new.push(initializer(&self.names[&id], &graph.value(id))?),
            }
        }
        let keep = |all: &mut Vec<Bytes>, name_of: fn(&Bytes) -> Result<String>| {
            let all = std::mem::take(all).into_iter();
            let named = all.map(|encoded| Ok((kept.contains_key(&name_of(&encoded)?), encoded)));
            let named = named.collect::<Result<Vec<_>>>()?.into_iter();
            Ok::<Vec<_>, Error>(named.filter_map(|(is_kept, it)| is_kept.then_some(it)).collect())
        };
        let mut tensors = GraphProto {
            initializer: keep(&mut self.proto.initializer, proto::tensor_name)?,
            sparse_initializer: keep(&mut self.proto.sparse_initializer, proto::sparse_name)?,
            ..GraphProto::default()
        };
        kept.retain(|old, new| old != new);
        rename(&mut tensors, &kept)?;
        tensors.initializer.extend(new);
        self.proto.initializer = tensors.initializer;
        self.proto.sparse_initializer = tensors.sparse_initializer;
        Ok(())
    }

    /// Keeps what the original says of the tensors that still have their names.
    fn keep_notes(&mut self) -> Result<()> {
        let is_there = |id: &ValueId| self.read.contains(id);
        let same = self
            .names
            .iter()
            .filter(|(id, name)| is_there(id) && self.graph.name(**id) == Some(name.as_str()));
        let same: HashSet<_> = same.map(|(_, name)| name).collect();
        for encoded in std::mem::take(&mut self.proto.value_info) {
            if same.contains(&proto::decode::<ValueInfoProto>(&encoded, "a value_info")?.name) {
                self.proto.value_info.push(encoded);
            }
        }
        self.proto.quantization_annotation.retain(|note| {
            same.contains(&note.tensor_name)
                && note.parameters.iter().all(|entry| same.contains(&entry.value))
        });
        Ok(())
    }
}

pub(super) fn initializer(name: &str, value: &Value) -> Result<Bytes> {
    let unknown =
        || Error::unsupported(format!("the elements of the constant {value} are not known"));
    Ok(proto::encode(&tensor::encode(name, value.tensor()?.ok_or_else(unknown)?)?))
}
