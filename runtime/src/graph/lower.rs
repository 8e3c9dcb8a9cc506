//! Lowering: replacing nodes by the ops of another dialect, as their specs' rules say.

use std::collections::{BTreeMap, BTreeSet};

use super::{Graph, NewNode, Node, NodeId, RemovedNode, Source, ValueId, edit::splice::PassedOn};
use crate::{
    AnyOp, Dim, Error, ErrorKind, Operands, Result, Value,
    op::{Effort, Expansion, Sizes, Target, body::Case},
    types::{Condition, Facts},
};

/// The most ops that the rules may go through for one node.
const MAX_STEPS: usize = 1 << 14;
/// The most rules that may apply one inside another.
const MAX_DEPTH: usize = 64;

/// What [`Graph::lower`] did.
#[derive(Clone, Debug, Default)]
pub struct Lowering {
    lowered: Vec<RemovedNode>,
    left: Vec<(NodeId, Error)>,
    without_rule: BTreeSet<String>,
    dialect: String,
}

impl Lowering {
    /// The nodes that were replaced.
    pub fn lowered(&self) -> &[RemovedNode] {
        &self.lowered
    }

    /// The nodes that are still outside the dialect, each with the reason. A node in a subgraph has
    /// the id of the outermost node around it.
    pub fn left(&self) -> &[(NodeId, Error)] {
        &self.left
    }

    /// The ops of those nodes that have no lowering rule at all, in order of name.
    pub fn ops_without_rule(&self) -> impl Iterator<Item = &str> {
        self.without_rule.iter().map(String::as_str)
    }

    /// Fails if any node is left, with a line for each op and reason.
    pub fn check_complete(&self) -> Result<()> {
        let mut groups = BTreeMap::new();
        for (_, error) in &self.left {
            let reason = error.message().lines().next().unwrap_or_default();
            let key = (error.op().unwrap_or_default(), reason);
            groups.entry(key).or_insert((error.node().unwrap_or_default(), 0)).1 += 1;
        }
        let lines = groups.iter().map(|((op, reason), &(first, count))| {
            let others = if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
            format!("\n  {} {first:?}{others}: {reason}", op.escape_debug())
        });
        let (dialect, lines) = (&self.dialect, lines.collect::<String>());
        match self.left.len() {
            0 => Ok(()),
            1 => Err(Error::unsupported(format!("1 node cannot be lowered to {dialect}:{lines}"))),
            n => {
                Err(Error::unsupported(format!("{n} nodes cannot be lowered to {dialect}:{lines}")))
            }
        }
    }
}

impl Graph {
    /// Replaces each node by ops of the named dialect, in subgraphs too. It follows lowering rules,
    /// through other dialects if need be, and else an op's `body` kernel. The outputs of a node keep their ids and names, unless a rule only passes a tensor on.
    ///
    /// A node is replaced entirely or left as it is, with the reason in the report. It is an error,
    /// and nothing changes, if rules cycle or give a type that contradicts the node's.
    pub fn lower(&mut self, dialect: &str) -> Result<Lowering> {
        #[cfg(feature = "tracing")]
        let _span = tracing::debug_span!("lower_graph", dialect).entered();
        self.transact(|graph| {
            let mut report = Lowering { dialect: dialect.to_owned(), ..Lowering::default() };
            graph.lower_all(dialect, &mut report)?;
            graph.infer_all(false).map(|()| report)
        })
    }

    /// Leaves inference to the caller.
    fn lower_all(&mut self, dialect: &str, report: &mut Lowering) -> Result<()> {
        let (mut passed_on, was_read) = (PassedOn::new(), self.read_values());
        // As in folding: the new graph must be right in every run in which the old one is.
        self.restart_inference(true)?;
        for id in std::mem::take(&mut self.order) {
            self.catch_up(id, &passed_on);
            let first_left = report.left.len();
            self.edit_subgraphs(id, &mut |inner| {
                let before = report.lowered.len();
                inner.lower_all(dialect, report).map(|()| report.lowered.len() > before)
            })?;
            report.left[first_left..].iter_mut().for_each(|(node, _)| *node = id);
            self.lower_node(id, dialect, &mut passed_on, report)?;
        }
        self.redirect_outputs(&passed_on);
        let is_read = self.read_values();
        for id in (0..is_read.len()).filter(|&id| !is_read[id] && was_read.get(id) != Some(&false))
        {
            if self.values[id].source == Source::Constant {
                self.remove_value(ValueId(id as u32));
            }
        }
        Ok(())
    }

    /// For each value, whether it is an output or any node reads it.
    fn read_values(&self) -> Vec<bool> {
        let mut is_read = vec![false; self.values.len()];
        let read = self.nodes().flat_map(Node::uses).chain(self.outputs.iter().copied());
        read.for_each(|id| is_read[id.index()] = true);
        is_read
    }

    /// Appends a node to the order, or what replaces it.
    fn lower_node(
        &mut self,
        id: NodeId,
        dialect: &str,
        passed_on: &mut PassedOn,
        report: &mut Lowering,
    ) -> Result<()> {
        let data = self.data(id).clone();
        let node = Node { id, data: &data };
        if node.op().is_some_and(|op| op.def().dialect() == dialect) {
            self.order.push(id);
            return Ok(());
        }
        let start = self.checkpoint();
        let mut lowerer =
            Lowerer { graph: self, dialect, node, path: Vec::new(), steps: 0, is_faulty: false };
        let results = match node.op() {
            Some(op) if node.captures().is_empty() => {
                lowerer.apply(op.clone(), data.inputs.clone())
            }
            _ => Err(no_rule(dialect)),
        };
        match results.map_err(|error| node.blame(error)) {
            Err(error) if lowerer.is_faulty => return Err(error),
            Err(error) => {
                if node.op().is_none_or(|op| {
                    op.version_def().lowerings.is_empty() && op.version_def().body().is_none()
                }) {
                    report.without_rule.insert(node.op_name().into());
                }
                report.left.push((id, error));
                self.order.push(id);
            }
            Ok(results) => {
                self.splice(node.outputs(), results, start, passed_on);
                report.lowered.extend(self.take_node(id));
            }
        }
        Ok(())
    }
}

fn no_rule(dialect: &str) -> Error {
    Error::unsupported(format!("no rule lowers the op to {dialect}"))
}

/// The lowering of one node.
struct Lowerer<'a> {
    graph: &'a mut Graph,
    dialect: &'a str,
    node: Node<'a>,
    /// The ops whose rules are being applied, outermost first.
    path: Vec<&'static str>,
    steps: usize,
    /// Whether the failure shows a mistake in the rules, and not a node that they do not cover.
    is_faulty: bool,
}

impl Target for Lowerer<'_> {
    type Tensor = ValueId;

    fn constant(&mut self, value: Value) -> ValueId {
        self.graph.constant(value)
    }

    fn value(&self, &tensor: &ValueId) -> Value {
        self.graph.stored(tensor).clone()
    }

    fn facts(&mut self) -> &mut Facts {
        &mut self.graph.known.facts
    }

    fn sizes(&mut self, sizes: Sizes<ValueId>) -> Result<ValueId> {
        sizes.computed(self)
    }

    fn axis_of(&self, dim: Dim) -> Option<(ValueId, usize)> {
        self.graph.axis_of(dim)
    }

    fn apply(&mut self, op: AnyOp, inputs: Operands<ValueId>) -> Result<Vec<ValueId>> {
        self.steps += 1;
        if self.steps > MAX_STEPS || self.path.len() > MAX_DEPTH {
            let message =
                format!("the rules take over {MAX_STEPS} steps, or nest over {MAX_DEPTH} deep");
            return Err(self.fault(Error::new(ErrorKind::Limit, message)));
        }
        let is_there = op.def().dialect() == self.dialect;
        if !self.path.is_empty()
            && let Some(constants) = self.graph.precompute(&op, &inputs, !is_there)?
        {
            return Ok(constants);
        }
        if is_there {
            let mut new = NewNode::new(op, inputs);
            new.0.name.clone_from(&self.node.data.name);
            let id = self.graph.add_node(new)?;
            return Ok(self.graph.data(id).outputs.to_vec());
        }
        if self.path.contains(&op.name()) {
            let (path, name, dialect) = (self.path.join(" -> "), op.name(), self.dialect);
            let message = format!("the rules cycle without reaching {dialect}: {path} -> {name}");
            return Err(self.fault(Error::invalid(message)));
        }
        self.path.push(op.name());
        let results = self.try_rules(&op, &inputs);
        self.path.pop();
        results.map_err(|error| match error.op() {
            None => error.in_op(op.name(), String::new()),
            Some(_) => error,
        })
    }
}

impl Lowerer<'_> {
    fn fault(&mut self, error: Error) -> Error {
        self.is_faulty = true;
        error
    }

    /// Applies the op's rule for the dialect; without one, the first rule that leads there, or
    /// else its body.
    fn try_rules(&mut self, op: &AnyOp, inputs: &Operands<ValueId>) -> Result<Vec<ValueId>> {
        let rules = op.version_def().lowerings;
        let direct = rules.iter().find(|(dialect, _)| *dialect == self.dialect);
        let mut failure = None;
        let rules =
            direct.map_or(rules, std::slice::from_ref).iter().map(|&(_, cases)| (cases, true));
        let body = op.version_def().body().filter(|_| direct.is_none());
        for (cases, is_rule) in rules.chain(body.map(|cases| (cases, false))) {
            let start = self.graph.checkpoint();
            self.is_faulty = false;
            match self.try_rule(op, cases, inputs) {
                Ok(results) => return Ok(results),
                // A body makes no promise to lead anywhere.
                Err(error) => failure = failure.or(Some((error, self.is_faulty && is_rule))),
            }
            self.graph.roll_back(start);
        }
        let (error, is_faulty) = failure.unwrap_or_else(|| (no_rule(self.dialect), false));
        self.is_faulty = is_faulty;
        Err(error)
    }

    fn try_rule(
        &mut self,
        op: &AnyOp,
        cases: &'static [Case],
        given: &Operands<ValueId>,
    ) -> Result<Vec<ValueId>> {
        let Graph { values, known, .. } = &mut *self.graph;
        let arguments = given.map(|id| &values[id.index()].value);
        let outputs = op.apply(&arguments, &mut known.facts, Effort::InferCautiously)?.outputs;
        let stand_ins = op.stand_ins(&arguments)?;
        drop(arguments);
        let results = Expansion::new(op, given, &stand_ins, self).apply(cases, outputs.len())?;
        for (old, &new) in outputs.iter().zip(&results) {
            self.check_agreement(old, new)?;
        }
        Ok(results)
    }

    fn check_agreement(&mut self, old: &Value, new: ValueId) -> Result<()> {
        let (known, new) = (&self.graph.known, self.graph.stored(new));
        let is_exact = |dim: Dim| known.symbols.is_exact(dim);
        let may_differ = |(&a, &b): (&Dim, &Dim)| {
            let (a, b) = (known.facts.resolve(a), known.facts.resolve(b));
            is_exact(a) && is_exact(b) && known.facts.decide(Condition::eq(a, b)).known().is_none()
        };
        let dims = old.ty().shape().dims().zip(new.ty().shape().dims());
        let contradicts = !known.agrees(old.ty(), new.ty());
        if !contradicts && !dims.is_some_and(|(old, new)| old.iter().zip(new).any(may_differ)) {
            return Ok(());
        }
        self.is_faulty = contradicts;
        Err(self.graph.mismatch(old, new))
    }
}
