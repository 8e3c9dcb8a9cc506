//! Finding where inference lost precision.

use std::{collections::HashSet, fmt};

use super::{Graph, Node, NodeId, ValueId, infer::Knowledge};
use crate::{
    Dim, Value,
    op::Effort,
    types::{Facts, outgrows_limit},
    value::MAX_CARRIED,
};

/// The size that each symbol gets, to see whether an op's shapes depend on data.
const TRIAL_SIZE: i64 = 16;
const TOO_LARGE: &str = "would pass the size limit of an expression";

/// Where and why inference lost what it does not know of a type. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Why {
    value: ValueId,
    node: Option<NodeId>,
    explanation: String,
}

impl Why {
    /// The first value that is less precise than what it was computed from.
    pub fn value(&self) -> ValueId {
        self.value
    }

    /// The node that computes that value, unless it is an input or a constant.
    pub fn node(&self) -> Option<NodeId> {
        self.node
    }
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.explanation)
    }
}

impl Graph {
    /// Why a value's type is not exact. It is `None` if the element type is known, and each dim is
    /// an expression over the inputs' named symbols.
    pub fn why(&self, value: ValueId) -> Option<Why> {
        let mut at = self.vague_since(value)?;
        // A later fact may put a later symbol in an earlier type, and so lead in a circle.
        let mut seen = HashSet::new();
        while let Some(node) = self.producer(at).filter(|node| node.op().is_some()) {
            let lacks_dtype = self.stored(at).ty().leaf_dtype().is_none();
            let cause = node.uses().find(|&used| {
                let ty = self.stored(used).ty();
                if lacks_dtype { ty.leaf_dtype().is_none() } else { ty.is_unranked() }
            });
            // An unknown rank often comes from a list of unknown length.
            let is_unranked = self.stored(at).ty().is_unranked();
            let lists = node.uses().filter(|&used| is_unranked && is_index_list(self.stored(used)));
            match cause.or_else(|| lists.filter_map(|list| self.vague_since(list)).next()) {
                Some(earlier) if seen.insert(earlier) => at = earlier,
                _ => return Some(self.why_at(at, node)),
            }
        }
        let (name, ty) = (self.label(at), self.ty(at));
        let explanation = match self.producer(at) {
            Some(node) => format!("{node} has no spec, so {name} is {ty}"),
            None => format!("{name} is given as {ty}"),
        };
        Some(self.blaming(at, explanation))
    }

    /// The value that first had what this one's type leaves open.
    fn vague_since(&self, id: ValueId) -> Option<ValueId> {
        let value = self.known.resolved(self.stored(id));
        if value.ty().leaf_dtype().is_none() || value.ty().vagueness() > 0 {
            return Some(id);
        }
        value.ty().sizes().into_iter().filter_map(|dim| self.known.symbols.origin(dim)).min()
    }

    /// Explains a node that knows its inputs' types, and still not its output's.
    fn why_at(&self, value: ValueId, node: Node<'_>) -> Why {
        let (name, ty) = (self.label(value), self.ty(value));
        if self.outgrows_limit(node) && !self.depends_on_data(node) {
            let explanation = format!("{node} gives {name}: {ty}, since a dim {TOO_LARGE}");
            return self.blaming(value, explanation);
        }
        let unknown = self.lacking_elements(node);
        let list = unknown.clone().find(|&input| is_index_list(self.stored(input)));
        if let Some((lost, at)) = list.and_then(|list| self.elements_lost(list)) {
            let lost_name = self.label(lost);
            let cause = match self.outgrows_limit(at) {
                true => format!("the elements of {lost_name} from {at} {TOO_LARGE}"),
                false => format!("{at} does not work out the elements of {lost_name}"),
            };
            let explanation = format!("{cause}, so {node} gives {name}: {ty}");
            return self.blaming(lost, explanation);
        }
        let explanation = match list.or_else(|| unknown.clone().next()) {
            Some(input) => {
                let input = self.label(input);
                format!("{node} gives {name}: {ty}, without knowing the elements of {input}")
            }
            None => format!("the rules of {node} say no more than {name}: {ty}"),
        };
        self.blaming(value, explanation)
    }

    /// Whether inferring the node again, under what was assumed before it, builds too large an
    /// expression.
    fn outgrows_limit(&self, node: Node<'_>) -> bool {
        let earlier: HashSet<_> = self.order.iter().take_while(|&&id| id != node.id).collect();
        let mut known = Knowledge::default();
        for made in self.known.assumptions.iter().filter(|made| earlier.contains(&made.node)) {
            known.learn(made.node, &[made.assumption]);
        }
        outgrows_limit(|| drop(known.apply(node, &self.values)))
    }

    /// Whether the node would leave a dim open even if no input had a symbol in it.
    fn depends_on_data(&self, node: Node<'_>) -> bool {
        let sized = |dim: Dim| dim.evaluate(&|_| Some(TRIAL_SIZE)).map_or(dim, Dim::from);
        let inputs = node.inputs().map(|&input| self.stored(input).map_dims(sized));
        let trial =
            node.op().map(|op| op.apply(&inputs.each_ref(), &mut Facts::default(), Effort::Infer));
        trial
            .and_then(Result::ok)
            .is_some_and(|trial| trial.outputs.iter().any(|output| output.static_len().is_none()))
    }

    /// The node upstream that had its inputs' elements but lost them. `None` if they are data.
    fn elements_lost(&self, mut value: ValueId) -> Option<(ValueId, Node<'_>)> {
        loop {
            let node = self.producer(value)?;
            match self.lacking_elements(node).next() {
                Some(input) if node.op().is_some() => value = input,
                _ => return Some((value, node)),
            }
            self.stored(value).static_len().filter(|&len| len <= MAX_CARRIED)?;
        }
    }

    /// The inputs whose elements the op may read, and that are not all known.
    fn lacking_elements<'g>(&'g self, node: Node<'g>) -> impl Iterator<Item = ValueId> + Clone {
        let defs = node.op().map_or(&[][..], |op| op.signature().inputs);
        let read = defs.iter().enumerate().filter(|(_, def)| !def.shape_only);
        read.flat_map(move |(index, _)| node.inputs().group(index)).copied().filter(|&input| {
            let value = self.stored(input);
            let has_gaps = |all: Vec<Dim>| all.iter().any(|dim| dim.is_anonymous());
            !value.is_constant()
                && (!value.has_contents() || value.elements().is_some_and(has_gaps))
        })
    }

    fn blaming(&self, value: ValueId, explanation: String) -> Why {
        Why { value, node: self.producer(value).map(Node::id), explanation }
    }
}

/// Whether a tensor could be a shape, or a list of axes.
fn is_index_list(value: &Value) -> bool {
    value.ty().dtype().is_some_and(|dtype| dtype.is_integer())
        && value.ty().shape().rank().is_some_and(|rank| rank <= 1)
}
