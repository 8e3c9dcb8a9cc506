//! What a graph's types rest on.

use std::fmt;

use super::{Graph, NodeId, infer::is_portable};
use crate::{Assumption, types::Facts};

/// An assumption, and the node that made it. It prints as the assumption alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeAssumption {
    pub(super) node: NodeId,
    pub(super) assumption: Assumption,
}

impl NodeAssumption {
    /// The first node that needed it.
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// What is assumed.
    pub fn assumption(&self) -> &Assumption {
        &self.assumption
    }
}

impl fmt::Display for NodeAssumption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.assumption.fmt(f)
    }
}

impl Graph {
    /// All that inference could not decide and took to hold, in the order of the nodes.
    pub fn assumptions(&self) -> &[NodeAssumption] {
        let known = &self.known;
        if !known.symbols.has_invented() {
            return &known.assumptions;
        }
        let shown = || known.assumptions.iter().map(|&made| self.shown_assumption(made)).collect();
        known.shown_assumptions.get_or_init(shown)
    }

    /// A symbol whose value was found is in no type any more, so it is named by where it stood.
    fn shown_assumption(&self, mut made: NodeAssumption) -> NodeAssumption {
        let mut renamed = |symbol| {
            let is_solved = self.known.facts.resolve(symbol) != symbol;
            is_solved.then(|| self.known.symbols.by_place(symbol, &self.values))?
        };
        let condition = &mut made.assumption.condition;
        let mut is_affected = false;
        condition.visit_symbols(&mut |symbol| is_affected |= renamed(symbol).is_some());
        if is_affected {
            *condition = condition.map_dims(&mut |dim| dim.substitute(&mut renamed).unwrap_or(dim));
        }
        made
    }

    /// What the graph requires of its inputs' dims, such as `seq <= 512`, without the conditions
    /// that follow from others. Like the types, these rest on the [presumptions](Self::presumptions).
    pub fn preconditions(&self) -> Vec<NodeAssumption> {
        let on_inputs = self.assumptions().iter().filter(|made| {
            let Assumption { condition, required, .. } = made.assumption;
            required && is_portable(condition) && self.known.symbols.is_about_inputs(condition)
        });
        strongest(on_inputs)
    }

    /// What the types rest on although a run can succeed without it, such as `batch >= 1`, without
    /// the conditions that follow from others.
    pub fn presumptions(&self) -> Vec<NodeAssumption> {
        // One that follows from a later precondition stays: that may have been derived from it.
        strongest(self.assumptions().iter().filter(|made| !made.assumption.required))
    }
}

/// Drops what follows from later assumptions. None follows from those before it, or it would have
/// been proven.
fn strongest<'g>(
    assumptions: impl DoubleEndedIterator<Item = &'g NodeAssumption>,
) -> Vec<NodeAssumption> {
    let mut later = Facts::default();
    let is_news = |made: &NodeAssumption| {
        let condition = made.assumption.condition;
        let follows = later.decide(condition).known() == Some(true);
        if is_portable(condition) {
            later.assume(condition);
        }
        !follows
    };
    let mut kept: Vec<_> = assumptions.rev().copied().filter(is_news).collect();
    kept.reverse();
    kept
}
