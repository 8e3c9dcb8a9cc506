//! Rewriting: replacing what a rule matches, pass after pass, until no rule applies.

mod matching;
mod steps;

use std::collections::{BTreeMap, HashMap};

use self::{matching::Rule, steps::Steps};
use super::splice::PassedOn;
use crate::{AnyOp, DialectDef, Error, ErrorKind, Graph, Node, NodeId, OpDef, Result};

/// Each pass but the last changes the graph, and rules that end take few.
const MAX_PASSES: usize = 64;
/// How many times as large the rules may make a graph, beyond [`SPARE_NODES`].
const MAX_GROWTH: usize = 64;
const SPARE_NODES: usize = 1024;

type Fired = BTreeMap<&'static str, usize>;

/// Rules, by the name of the last op that they match.
struct Rewriter<'a> {
    rules: HashMap<&'static str, Vec<Rule>>,
    /// Whether a replacement may use an op.
    allows: &'a dyn Fn(&AnyOp) -> bool,
    merges_duplicates: bool,
}

impl Rewriter<'_> {
    /// Returns how often each rule was applied, and how many nodes were merged.
    fn apply(&self, graph: &mut Graph) -> Result<(Fired, usize)> {
        graph.transact(|graph| {
            let (mut total, mut merged) = (Fired::new(), 0);
            // The graph stops growing with the first pass that is over the limit.
            let most = graph.nodes_at_all_depths().saturating_mul(MAX_GROWTH) + SPARE_NODES;
            let mut recent = [Fired::new(), Fired::new()];
            for pass in 0.. {
                if pass == MAX_PASSES || graph.nodes_at_all_depths() > most {
                    return Err(endless(&recent));
                }
                let mut fired = Fired::new();
                if self.merges_duplicates {
                    merged += graph.merge_duplicates()?;
                }
                if !self.pass(graph, &mut fired)? {
                    break;
                }
                for (&rule, &count) in &fired {
                    *total.entry(rule).or_default() += count;
                    // A long cycle shows only over many passes.
                    recent[usize::from(pass >= MAX_PASSES / 2)].insert(rule, count);
                }
            }
            graph.infer_all(false).map(|()| (total, merged))
        })
    }

    /// Tries each node once, under what holds in every run. Tells if anything has changed.
    fn pass(&self, graph: &mut Graph, fired: &mut Fired) -> Result<bool> {
        let (mut passed_on, mut is_changed) = (PassedOn::new(), false);
        graph.sweep();
        let mut uses = graph.live_uses();
        graph.restart_inference(true)?;
        for id in std::mem::take(&mut graph.order) {
            graph.catch_up(id, &passed_on);
            graph.edit_subgraphs(id, &mut |inner| {
                self.pass(inner, fired).inspect(|&inner| is_changed |= inner)
            })?;
            match self.replace(graph, id, &mut uses, &mut passed_on)? {
                Some(rule) => {
                    *fired.entry(rule).or_default() += 1;
                    is_changed = true;
                }
                None => graph.order.push(id),
            }
        }
        graph.redirect_outputs(&passed_on);
        graph.sweep();
        Ok(is_changed)
    }

    /// Applies the first rule whose match ends at this node, and returns its name.
    fn replace(
        &self,
        graph: &mut Graph,
        id: NodeId,
        uses: &mut Vec<u32>,
        passed_on: &mut PassedOn,
    ) -> Result<Option<&'static str>> {
        let Some(rules) = self.rules.get(graph.data(id).operation.name()) else { return Ok(None) };
        for rule in rules {
            for found in rule.matches(graph, id, uses) {
                let (start, data) = (graph.checkpoint(), graph.data(id).clone());
                let name = data.name.as_deref();
                let mut steps = Steps { graph, name, allows: self.allows, precomputes: true };
                let Some(results) = steps.replacement(rule, &found) else {
                    graph.roll_back(start);
                    continue;
                };
                for (&old, &new) in data.outputs.iter().zip(&results) {
                    if let Some(error) = graph.contradiction(graph.stored(old), graph.stored(new)) {
                        return Err(Node { id, data: &data }.blame(error.within(rule.name())));
                    }
                }
                graph.splice(&data.outputs, results, start, passed_on);
                uses.resize(graph.values.len(), 0);
                for &old in &data.outputs {
                    if let Some(new) = passed_on.get(&old) {
                        uses[new.index()] += uses[old.index()];
                    }
                }
                for new in graph.nodes[start.nodes..].iter().flatten() {
                    new.inputs.members().iter().for_each(|used| uses[used.index()] += 1);
                }
                for old in found.nodes.iter().filter_map(|&old| graph.node(old)) {
                    old.uses()
                        .for_each(|used| uses[used.index()] = uses[used.index()].saturating_sub(1));
                }
                graph.take_node(id);
                return Ok(Some(rule.name()));
            }
        }
        Ok(None)
    }
}

fn endless([early, late]: &[Fired; 2]) -> Error {
    let rules: Vec<_> = if late.is_empty() { early } else { late }.keys().copied().collect();
    let message = format!("rewriting does not end: {} keep applying", rules.join(", "));
    Error::new(ErrorKind::Limit, message)
}

impl Graph {
    /// Applies the rewrites of these sets, in subgraphs too, until none applies, and removes what is
    /// then dead. The outputs of a replaced node keep their ids and names, unless a rule only passes
    /// a tensor on.
    ///
    /// It is an error, and nothing changes, if rules undo each other or give a wrong type.
    ///
    /// Returns how often each rule was applied, by a name such as `fuse.gelu`.
    pub fn rewrite(
        &mut self,
        sets: &[&'static DialectDef],
    ) -> Result<BTreeMap<&'static str, usize>> {
        Ok(self.rewrite_by(&Self::rewrites_in(sets)?, &|_| true, false)?.0)
    }

    pub(crate) fn rewrites_in(sets: &[&'static DialectDef]) -> Result<Vec<&'static OpDef>> {
        let of = |set: &'static DialectDef| {
            set.ops.iter().copied().filter(|def| def.replacement().is_some())
        };
        match sets.iter().find(|set| of(set).next().is_none()) {
            Some(set) => Err(Error::invalid(format!("`{}` has no rewrites", set.name))),
            None => Ok(sets.iter().flat_map(|set| of(set)).collect()),
        }
    }

    /// Returns how often each rule was applied, and how many nodes were merged.
    pub(crate) fn rewrite_by(
        &mut self,
        rewrites: &[&'static OpDef],
        allows: &dyn Fn(&AnyOp) -> bool,
        merges_duplicates: bool,
    ) -> Result<(Fired, usize)> {
        let mut rules = HashMap::<_, Vec<_>>::new();
        for rule in rewrites.iter().filter_map(|def| Rule::of(def)) {
            rules.entry(rule.last_op()).or_default().push(rule);
        }
        Rewriter { rules, allows, merges_duplicates }.apply(self)
    }

    fn nodes_at_all_depths(&self) -> usize {
        let attributes = self.nodes().filter_map(Node::op).flat_map(AnyOp::attributes);
        let inner = attributes.filter_map(|(_, attr)| Self::in_attribute(attr));
        self.order.len() + inner.map(Self::nodes_at_all_depths).sum::<usize>()
    }
}
