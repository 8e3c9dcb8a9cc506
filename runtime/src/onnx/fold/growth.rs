//! Choosing the constants to store, so that a folded file stays about as small as it was.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap, HashSet},
};

use prost::Message;

use super::prune::{Fate, FileNode, Plan, Pruner, Stored};
use crate::{
    Result,
    onnx::{
        Model,
        proto::{self, GraphProto, TensorProto},
        types::raw_size,
    },
};

/// The most elements of a constant that is a shape, an axis or a scale, and no weight.
pub(super) const SMALL: usize = 32;
/// Growth that is not worth a thought.
const KIB: usize = 1024;
/// The most bytes that the tag and the length of a field take.
const FRAME: usize = 6;
/// Each round looks one step further back along a chain of constants.
const MAX_ROUNDS: usize = 16;

/// How much a file of this size may grow.
pub(super) fn allowance(size: usize) -> usize {
    size / 10 + KIB - FRAME
}

/// The bytes of a model, with the external data of its main graph's initializers.
pub(super) fn file_size(model: &Model) -> Result<usize> {
    model.graph().initializer.iter().try_fold(model.proto.encoded_len(), |size, encoded| {
        Ok(size.saturating_add(external_size(&proto::decode(encoded, "a tensor")?)))
    })
}

fn external_size(tensor: &TensorProto) -> usize {
    let size = raw_size(tensor).ok().filter(|_| tensor.is_external);
    // No file holds more, and sums of these cannot overflow.
    size.map_or(0, |size| size.min(usize::MAX as u64 >> 24) as usize)
}

/// A plan that adds at most `room` bytes, and stores no weight a second time.
pub(super) fn plan_within(pruner: &Pruner<'_>, main: &GraphProto, room: usize) -> Result<Plan> {
    let (parts, mut refused) = (Parts::new(pruner, main)?, HashSet::new());
    for _ in 0..MAX_ROUNDS {
        let plan = pruner.plan(&refused)?;
        let mut groups = parts.groups(pruner, &plan);
        let total = |size: fn(&Group) -> usize| groups.iter().map(size).sum::<usize>();
        let mut excess =
            total(|group| group.added).saturating_sub(total(|group| group.freed) + room);
        groups.sort_by_key(|group| Reverse((group.copies_weights(), group.growth())));
        let count = refused.len();
        for group in groups {
            if group.copies_weights() || excess > 0 && group.growth() > 0 {
                excess = excess.saturating_sub(group.growth());
                refused.extend(group.nodes);
            }
        }
        if refused.len() == count {
            return Ok(plan);
        }
    }
    pruner.plan(&(0..pruner.nodes.len()).collect())
}

/// Nodes and initializers that large constants tie together, so that they are folded or left as one.
#[derive(Default)]
struct Group {
    nodes: Vec<usize>,
    added: usize,
    freed: usize,
    has_weights: bool,
}

impl Group {
    fn growth(&self) -> usize {
        self.added.saturating_sub(self.freed)
    }

    /// As for a transposed weight that is also used as it is, or one that is made wider.
    fn copies_weights(&self) -> bool {
        self.has_weights && self.growth() > KIB
    }
}

/// The nodes of the main graph, and after them its initializers, by their places.
struct Parts {
    sizes: Vec<usize>,
    initializers: Vec<String>,
    /// The part that defines each tensor, other than the small constants.
    sources: HashMap<String, usize>,
}

impl Parts {
    fn new(pruner: &Pruner<'_>, main: &GraphProto) -> Result<Self> {
        let mut sizes = pruner.nodes.iter().map(node_size).collect::<Result<Vec<_>>>()?;
        let (mut initializers, mut sources) = (Vec::new(), HashMap::new());
        for (place, node) in pruner.nodes.iter().enumerate() {
            let is_large = |name: &&String| {
                let len = (pruner.constant)(name).and_then(|value| value.static_len());
                !name.is_empty() && len.is_none_or(|len| len > SMALL)
            };
            sources.extend(
                node.proto.output.iter().filter(is_large).map(|name| (name.clone(), place)),
            );
        }
        for encoded in &main.initializer {
            let tensor: TensorProto = proto::decode(encoded, "a tensor")?;
            if tensor.dims.iter().fold(1, |len: i64, &dim| len.saturating_mul(dim)) > SMALL as i64 {
                sources.insert(tensor.name.clone(), sizes.len());
            }
            sizes.push(encoded.len() + external_size(&tensor));
            initializers.push(tensor.name);
        }
        Ok(Self { sizes, initializers, sources })
    }

    /// Every part is in one group.
    fn groups(&self, pruner: &Pruner<'_>, plan: &Plan) -> Vec<Group> {
        let count = pruner.nodes.len();
        let is_removed = |part: usize| match part.checked_sub(count) {
            None => plan.fates[part] == Fate::Removed,
            Some(place) => !plan.needed.contains(&self.initializers[place]),
        };
        let mut leaders = Leaders((0..self.sizes.len()).collect());
        let mut is_behind_large = vec![false; self.sizes.len()];
        for stored in &plan.stored {
            is_behind_large[stored.node] |= self.sources.contains_key(&stored.tensor.name);
        }
        for (place, node) in pruner.nodes.iter().enumerate().rev() {
            if is_behind_large[place] && is_removed(place) {
                for &source in node.reads.iter().filter_map(|name| self.sources.get(name)) {
                    is_behind_large[source] = true;
                    leaders.join(place, source);
                }
            }
        }

        let mut groups = BTreeMap::<usize, Group>::new();
        for (part, &size) in self.sizes.iter().enumerate() {
            let group = groups.entry(leaders.find(part)).or_default();
            group.has_weights |= size > KIB;
            if is_removed(part) {
                group.freed += size;
                group.nodes.extend((part < count).then_some(part));
            }
        }
        for stored in &plan.stored {
            groups.entry(leaders.find(stored.node)).or_default().added += stored_size(stored);
        }
        groups.into_values().collect()
    }
}

fn node_size(node: &FileNode) -> Result<usize> {
    let held = node.constant_attribute()?.and_then(|attribute| attribute.t);
    let tensor = held.map(|held| proto::decode(&held, "a tensor")).transpose()?;
    Ok(node.encoded.len() + tensor.as_ref().map_or(0, external_size))
}

fn stored_size(Stored { tensor, input, .. }: &Stored) -> usize {
    let input = input.as_ref().map_or(0, |input| FRAME + input.encoded_len());
    FRAME + tensor.encoded_len() + external_size(tensor) + input
}

/// Disjoint sets, as each member's way to the leader of its set.
struct Leaders(Vec<usize>);

impl Leaders {
    fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[b] = a;
    }
}
