//! Adding the steps of a rule to a graph.

use super::matching::{Literal, Match, Rule, same_attr};
use crate::{
    AnyOp, Dim, Error, Graph, NewNode, Operands, Result, Value, ValueId,
    op::{Expansion, Fed, Sizes, Target},
    types::Facts,
};

pub(super) struct Steps<'a> {
    pub graph: &'a mut Graph,
    /// The name for the new nodes.
    pub name: Option<&'a str>,
    pub allows: &'a dyn Fn(&AnyOp) -> bool,
    /// Whether a step on constants gives a constant.
    pub precomputes: bool,
}

impl Steps<'_> {
    /// What replaces a match, if the rule is proven to apply to it. Otherwise the caller rolls back.
    pub fn replacement(&mut self, rule: &Rule, found: &Match) -> Option<Vec<ValueId>> {
        let Match { op, inputs, literals, .. } = found;
        let graph = &mut *self.graph;
        let inputs = inputs.map(|input| match input {
            &Fed::Given(id) => id,
            Fed::Constant(value) => graph.constant(value.clone()),
        });
        let Graph { values, known, .. } = &mut *graph;
        op.is_proven_for(&inputs.map(|id| &values[id.index()].value), &mut known.facts)
            .then_some(())?;
        for literal in literals {
            let (&Literal::Attr(argument, _) | &Literal::Constant(argument, _)) = literal;
            let written =
                Expansion::new(op, &inputs, &[], self).literal(&rule.pattern[0], argument);
            let is_equal = match (written.ok()?, literal) {
                (written, Literal::Attr(_, actual)) => same_attr(written.as_ref(), actual.as_ref()),
                (written, Literal::Constant(_, actual)) => {
                    let actual = actual.value(&|id| self.graph.stored(id).clone());
                    is_constant_of(&written?.to_value()?, &actual)?
                }
            };
            is_equal.then_some(())?;
        }
        Expansion::new(op, &inputs, &[], self).apply(rule.replacement, found.outputs).ok()
    }
}

/// Whether a constant is what a literal would be in its element type.
fn is_constant_of(literal: &Value, actual: &Value) -> Option<bool> {
    (literal.ty().shape() == actual.ty().shape()).then_some(())?;
    let (literal, actual) = (literal.tensor().ok()??, actual.tensor().ok()??);
    let is_exact = actual.dtype().is_float() || actual.cast(literal.dtype()).ok()? == *literal;
    Some(is_exact && literal.cast(actual.dtype()).ok()? == *actual)
}

impl Target for Steps<'_> {
    type Tensor = ValueId;

    fn constant(&mut self, value: Value) -> ValueId {
        self.graph.constant(value)
    }

    fn sizes(&mut self, sizes: Sizes<ValueId>) -> Result<ValueId> {
        sizes.computed(self)
    }

    fn apply(&mut self, op: AnyOp, inputs: Operands<ValueId>) -> Result<Vec<ValueId>> {
        if self.precomputes
            && let Some(constants) = self.graph.precompute(&op, &inputs, false)?
        {
            return Ok(constants);
        }
        if !(self.allows)(&op) {
            return Err(Error::unsupported(format!("{} is not allowed here", op.name())));
        }
        let mut new = NewNode::new(op, inputs);
        new.0.name = self.name.map(Into::into);
        let id = self.graph.add_node(new)?;
        Ok(self.graph.data(id).outputs.to_vec())
    }

    fn value(&self, &tensor: &ValueId) -> Value {
        self.graph.stored(tensor).clone()
    }

    fn facts(&mut self) -> &mut Facts {
        &mut self.graph.known.facts
    }

    fn axis_of(&self, dim: Dim) -> Option<(ValueId, usize)> {
        self.graph.axis_of(dim)
    }
}

impl Graph {
    /// Makes what a rewrite matches, on these inputs, the outputs of the graph.
    pub(crate) fn add_match(&mut self, rewrite: &AnyOp, inputs: &Operands<ValueId>) -> Result<()> {
        let pattern = rewrite.version_def().body().unwrap_or_default();
        let count = rewrite.signature().outputs.len();
        let mut steps = Steps { graph: self, name: None, allows: &|_| true, precomputes: false };
        let outputs = Expansion::new(rewrite, inputs, &[], &mut steps).apply(pattern, count)?;
        outputs.into_iter().try_for_each(|output| self.output(output))
    }
}
