//! Keeping the names of tensors apart, when they move between a graph and its subgraphs.

use std::collections::{BTreeSet, HashMap};

use crate::{
    Result,
    onnx::{
        proto::{
            self, GraphProto, NodeProto, SparseTensorProto, TensorProto, ValueInfoProto,
            check_depth,
        },
        visit::{each, edit_subgraphs},
    },
};

/// The new name for each old one.
pub(in crate::onnx) type Renames = HashMap<String, String>;

/// The names that a graph's own nodes give to tensors.
pub(super) fn computed(graph: &GraphProto) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for node in &graph.node {
        names.extend(proto::decode::<NodeProto>(node, "a node")?.output);
    }
    names.remove("");
    Ok(names)
}

/// The names of a graph's inputs, initializers and computed tensors.
pub(super) fn defined(graph: &GraphProto) -> Result<BTreeSet<String>> {
    let mut names = computed(graph)?;
    names.extend(graph.input.iter().map(|input| input.name.clone()));
    names.extend(graph.initializer_names().collect::<Result<Vec<_>>>()?);
    Ok(names)
}

/// How many graphs define each name.
#[derive(Default)]
struct Tally(HashMap<String, usize>);

impl Tally {
    fn get(&self, name: &str) -> usize {
        self.0.get(name).copied().unwrap_or(0)
    }

    fn add<'a>(&mut self, names: impl IntoIterator<Item = &'a String>, step: isize) {
        for name in names {
            let count = self.0.entry(name.clone()).or_default();
            *count = count.saturating_add_signed(step);
        }
    }
}

/// Knows the names in a graph and in all its subgraphs, and makes new ones.
#[derive(Default)]
pub(in crate::onnx) struct Namer {
    all: Tally,
    last_suffix: usize,
}

impl Namer {
    pub fn of(graph: &GraphProto) -> Result<Self> {
        let mut namer = Self::default();
        namer.learn(graph, 0)?;
        Ok(namer)
    }

    fn learn(&mut self, graph: &GraphProto, depth: usize) -> Result<()> {
        check_depth(depth)?;
        self.all.add(&defined(graph)?, 1);
        for node in &graph.node {
            edit_subgraphs(&mut proto::decode(node, "a node")?, |_, inner| {
                self.learn(inner, depth + 1).map(|()| false)
            })?;
        }
        Ok(())
    }

    /// How many graphs define a name.
    pub fn count(&self, name: &str) -> usize {
        self.all.get(name)
    }

    pub fn fresh(&mut self, stem: &str) -> String {
        loop {
            self.last_suffix += 1;
            let name = format!("{stem}_{}", self.last_suffix);
            if self.count(&name) == 0 {
                self.all.add([&name], 1);
                return name;
            }
        }
    }

    /// Renames what a subgraph computes under a name that a graph around it has too. That is legal
    /// only while the outer tensor comes later, and folding makes tensors come earlier.
    pub fn unshadow(&mut self, main: &mut GraphProto) -> Result<()> {
        if self.all.0.values().any(|&count| count > 1) {
            self.unshadow_within(main, &mut Tally::default())?;
        }
        Ok(())
    }

    fn unshadow_within(&mut self, graph: &mut GraphProto, outer: &mut Tally) -> Result<bool> {
        let clashing = computed(graph)?.into_iter().filter(|name| outer.get(name) > 0);
        let renames: Renames = clashing.map(|name| (name.clone(), self.fresh(&name))).collect();
        let renamed = rename(graph, &renames)?;
        let own = defined(graph)?;
        outer.add(&own, 1);
        let changed = each(&mut graph.node, "a node", |node: &mut NodeProto| {
            // A node's own outputs come after its subgraphs in any order.
            let outputs = node.output.clone();
            outer.add(&outputs, -1);
            let changed = edit_subgraphs(node, |_, inner| self.unshadow_within(inner, outer));
            outer.add(&outputs, 1);
            changed
        })?;
        outer.add(&own, -1);
        Ok(renamed || changed)
    }
}

/// Renames tensors wherever a graph and its subgraphs mean them. Tells if any name changed.
pub(in crate::onnx) fn rename(graph: &mut GraphProto, renames: &Renames) -> Result<bool> {
    if renames.is_empty() {
        return Ok(false);
    }
    let apply = |name: &mut String| renames.get(name).map(|new| name.clone_from(new)).is_some();
    let in_tensor = |tensor: &mut TensorProto| Ok(apply(&mut tensor.name));
    let mut changed = false;
    for info in graph.input.iter_mut().chain(&mut graph.output) {
        changed |= apply(&mut info.name);
    }
    for note in &mut graph.quantization_annotation {
        changed |= apply(&mut note.tensor_name);
        note.parameters.iter_mut().for_each(|entry| changed |= apply(&mut entry.value));
    }
    changed |= each(&mut graph.value_info, "a value_info", |info: &mut ValueInfoProto| {
        Ok(apply(&mut info.name))
    })?;
    changed |= each(&mut graph.initializer, "a tensor", in_tensor)?;
    changed |= each(
        &mut graph.sparse_initializer,
        "a sparse tensor",
        |sparse: &mut SparseTensorProto| each([&mut sparse.values], "a tensor", in_tensor),
    )?;
    changed |= each(&mut graph.node, "a node", |node: &mut NodeProto| {
        let mut changed = edit_subgraphs(node, |_, inner| {
            let (hiding, mut visible) = (defined(inner)?, renames.clone());
            visible.retain(|old, _| !hiding.contains(old));
            rename(inner, &visible)
        })?;
        node.input.iter_mut().chain(&mut node.output).for_each(|name| changed |= apply(name));
        Ok(changed)
    })?;
    Ok(changed)
}
