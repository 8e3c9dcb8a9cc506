//! Finding the nodes that have the shape of a rule's `match`.

use crate::{
    AnyOp, Attr, Graph, NodeId, OpDef, Operands, ValueId,
    op::{
        Fed,
        body::{Case, Operand, Setting},
    },
};

/// The most ways in which one rule is tried at one node.
const MAX_MATCHES: usize = 64;

/// A rewrite: an op whose kernel is what it matches, and whose lowering is what replaces that.
pub(super) struct Rule {
    pub(super) def: &'static OpDef,
    pub(super) pattern: &'static [Case],
    pub(super) replacement: &'static [Case],
    /// The op of each step of the pattern.
    ops: Vec<&'static OpDef>,
    /// The step that gives the outputs.
    last: usize,
}

/// What the pattern writes as a rule, and what the graph has in its place.
#[derive(Clone)]
pub(super) enum Literal {
    Attr(usize, Option<Attr>),
    Constant(usize, Fed<ValueId>),
}

/// Nodes that have the shape of a pattern. Its literals and constraints are yet to be checked.
pub(super) struct Match {
    pub op: AnyOp,
    pub inputs: Operands<Fed<ValueId>>,
    /// How many of the rule's outputs the last node has.
    pub outputs: usize,
    pub nodes: Vec<NodeId>,
    pub literals: Vec<Literal>,
}

/// A match in the making.
#[derive(Clone)]
struct Bound {
    inputs: Vec<Option<Vec<Fed<ValueId>>>>,
    attrs: Vec<Option<Option<Attr>>>,
    nodes: Vec<Option<NodeId>>,
    literals: Vec<Literal>,
    /// The steps that are yet to be held against their nodes.
    pending: Vec<(usize, NodeId)>,
}

impl Rule {
    /// The rule that an op is, if it is one.
    pub fn of(def: &'static OpDef) -> Option<Self> {
        let (replacement, pattern) = (def.replacement()?, def.versions[0].body()?);
        let ops = pattern[0].steps.iter().map(|step| step.dialect.op(step.op).ok());
        let &Operand::Output(last, _) = pattern[0].results.first()? else { return None };
        Some(Self { def, pattern, replacement, ops: ops.collect::<Option<_>>()?, last })
    }

    pub fn name(&self) -> &'static str {
        self.def.full_name()
    }

    pub(super) fn last_op(&self) -> &'static str {
        self.ops[self.last].full_name()
    }

    /// Each way to lay the pattern over the nodes that end at `last`.
    pub(super) fn matches(&self, graph: &Graph, last: NodeId, uses: &[u32]) -> Vec<Match> {
        let signature = &self.def.versions[0].signature;
        let mut open = vec![Bound {
            inputs: vec![None; signature.inputs.len()],
            attrs: vec![None; signature.attrs.len()],
            nodes: vec![None; self.ops.len()],
            literals: Vec::new(),
            pending: vec![(self.last, last)],
        }];
        let mut found = Vec::new();
        while let Some(mut bound) = open.pop().filter(|_| found.len() < MAX_MATCHES) {
            match bound.pending.pop() {
                Some((step, node)) => {
                    open.extend(self.step(graph, bound, step, node).into_iter().flatten())
                }
                None => found.extend(self.complete(graph, bound, last, uses)),
            }
        }
        found
    }

    /// The ways in which a step can be a node: two if its op is commutative, the written one last.
    fn step(
        &self,
        graph: &Graph,
        mut bound: Bound,
        index: usize,
        id: NodeId,
    ) -> Option<Vec<Bound>> {
        if let Some(earlier) = bound.nodes[index].replace(id) {
            return (earlier == id).then(|| vec![bound]);
        }
        let (step, node) = (&self.pattern[0].steps[index], graph.node(id)?);
        let count = node.outputs().len();
        let may_lack = |op: &AnyOp| {
            index == self.last && count < step.outputs && op.is_same_with_more_outputs()
        };
        let op = node.op().filter(|op| count == step.outputs || may_lack(op))?;
        let (op, inputs) =
            op.at_version(step.version, node.inputs(), &|id| graph.stored(id).clone()).ok()?;
        for def in op.signature().attrs.iter().filter(|def| def.present) {
            let actual = op.attribute(def.name).cloned();
            let own = match step.attrs.iter().find(|(name, _)| *name == def.name) {
                None if same_attr(actual.as_ref(), def.default_value().as_ref()) => continue,
                Some(&(_, Setting::Attr(own))) => own,
                Some(&(_, Setting::Argument(argument))) => {
                    let text = self.pattern[0].arguments[argument].text.trim_start_matches("r#");
                    let attrs = self.def.versions[0].signature.attrs;
                    let Some(own) = attrs.iter().position(|own| own.name == text) else {
                        bound.literals.push(Literal::Attr(argument, actual));
                        continue;
                    };
                    own
                }
                _ => return None,
            };
            (*bound.attrs[own].get_or_insert(actual.clone()) == actual).then_some(())?;
        }
        let mut orders = vec![inputs];
        if orders[0].members().len() == 2 && op.version_def().is_commutative() {
            orders.insert(0, orders[0].clone());
            orders[0].members_mut().swap(0, 1);
        }
        let laid = |inputs: Operands<_>| {
            let mut bound = bound.clone();
            for (index, wanted) in step.inputs.iter().enumerate() {
                self.group(graph, &mut bound, wanted, inputs.group(index))?;
            }
            Some(bound)
        };
        Some(orders.into_iter().filter_map(laid).collect())
    }

    fn group(
        &self,
        graph: &Graph,
        bound: &mut Bound,
        wanted: &[Operand],
        actual: &[Fed<ValueId>],
    ) -> Option<()> {
        let inputs = self.def.versions[0].signature.inputs;
        let mut bind = |input: usize, members: &[Fed<ValueId>]| {
            let earlier = bound.inputs[input].get_or_insert_with(|| members.to_vec());
            let same = |(a, b)| is_same(graph, a, b);
            (earlier.len() == members.len() && earlier.iter().zip(members).all(same)).then_some(())
        };
        if let &[Operand::Input(input)] = wanted
            && (inputs[input].variadic || actual.is_empty())
        {
            return bind(input, actual);
        }
        (wanted.len() == actual.len()).then_some(())?;
        for (&operand, member) in wanted.iter().zip(actual) {
            match (operand, member) {
                (Operand::Input(input), _) => bind(input, std::slice::from_ref(member))?,
                (Operand::Constant(argument, _), _) => {
                    member.value(&|id| graph.stored(id).clone()).is_constant().then_some(())?;
                    bound.literals.push(Literal::Constant(argument, member.clone()));
                }
                (Operand::Output(step, place), &Fed::Given(value)) => {
                    let node = graph.producer(value)?;
                    let is_alike =
                        node.op().is_some_and(|op| std::ptr::eq(op.def(), self.ops[step]));
                    (is_alike && node.outputs().get(place) == Some(&value)).then_some(())?;
                    bound.pending.push((step, node.id()));
                }
                _ => return None,
            }
        }
        Some(())
    }

    /// The match, unless a node outside it reads an inner value, which would then be computed twice.
    fn complete(&self, graph: &Graph, bound: Bound, last: NodeId, uses: &[u32]) -> Option<Match> {
        // A rule that only passes a tensor on computes nothing, so the inner nodes may stay.
        let passes_on = self.replacement.iter().all(|case| case.steps.is_empty());
        let ids = bound.nodes.into_iter().flatten();
        let mut ids: Vec<_> = ids.filter(|&id| id == last || !passes_on).collect();
        ids.sort_unstable();
        ids.dedup();
        let nodes = || ids.iter().filter_map(|&id| graph.node(id));
        for &inner in nodes().filter(|node| node.id() != last).flat_map(|node| node.outputs()) {
            let within = nodes().flat_map(|node| node.uses()).filter(|&used| used == inner).count();
            (uses[inner.index()] as usize <= within).then_some(())?;
        }
        let (mut builder, mut inputs) = (self.def.builder(), Operands::new());
        for (def, attr) in self.def.versions[0].signature.attrs.iter().zip(bound.attrs) {
            match attr.flatten() {
                Some(attr) => builder = builder.attribute(def.name, attr),
                None if def.optional => {}
                None => return None,
            }
        }
        bound.inputs.into_iter().for_each(|group| inputs.push(group.unwrap_or_default()));
        let op = builder.build().ok()?;
        let outputs = graph.node(last)?.outputs().len();
        Some(Match { op, inputs, outputs, nodes: ids, literals: bound.literals })
    }
}

/// Whether two inputs are one tensor, or equal constants.
fn is_same(graph: &Graph, a: &Fed<ValueId>, b: &Fed<ValueId>) -> bool {
    let [x, y] = [a, b].map(|input| input.value(&|id| graph.stored(id).clone()));
    let is_small = x.static_len().is_some_and(|len| len <= crate::value::MAX_CARRIED);
    matches!((a, b), (Fed::Given(a), Fed::Given(b)) if a == b)
        || is_small && matches!((x.tensor(), y.tensor()), (Ok(Some(x)), Ok(Some(y))) if x == y)
}

/// Files hold the floats of attributes in single precision.
pub(super) fn same_attr(a: Option<&Attr>, b: Option<&Attr>) -> bool {
    match (a, b) {
        (Some(&Attr::Float(a)), Some(&Attr::Float(b))) => a as f32 == b as f32,
        _ => a == b,
    }
}
