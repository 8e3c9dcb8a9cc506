//! Inferring a node once for each side of a condition on which its inputs' ranks depend.

use super::{Node, Slot, ValueId, infer::Knowledge};
use crate::{Assumption, Inference, Result, Value, op::Effort, types::Condition};

impl Knowledge {
    /// As [`apply`](Self::apply), for a node that uses a value with [sides](Value::sides).
    pub fn apply_to_sides(
        &mut self,
        node: Node<'_>,
        values: &[Slot],
        condition: Condition,
    ) -> Result<Inference> {
        let effort = self.effort();
        let mut on_side = |holds: bool, effort| {
            let value = |id: ValueId| {
                let value = &values[id.index()].value;
                let sides = value.sides().filter(|&(own, _)| own == condition);
                sides.map_or(value, |(_, sides)| &sides[usize::from(!holds)])
            };
            let (mark, side) = (self.facts.mark(), if holds { condition } else { condition.not() });
            let result = self.facts.assume(side).then(|| self.apply_with(node, &value, effort));
            self.facts.rollback(mark);
            (side, result)
        };
        let both = [true, false].map(|holds| on_side(holds, Effort::InferCautiously).1);
        let cannot_run = |side: &Option<Result<Inference>>| match side {
            Some(result) => result.as_ref().is_err_and(|error| error.rules_out_a_run()),
            None => true,
        };
        if let [false, true] | [true, false] = both.each_ref().map(cannot_run)
            && let (side, Some(result)) = on_side(cannot_run(&both[1]), effort)
            && let Ok(mut inference) = result
        {
            if self.facts.decide(side).known().is_none() {
                let required = Assumption { condition: side, rule: None, required: true };
                inference.assumptions.insert(0, required);
            }
            return Ok(inference);
        }
        let mut whole = self.apply_with(node, &|id| &values[id.index()].value, effort)?;
        let [Some(Ok(a)), Some(Ok(b))] = both else { return Ok(whole) };
        for (output, (a, b)) in whole.outputs.iter_mut().zip(a.outputs.into_iter().zip(b.outputs)) {
            let merged = a.zip(&b, &mut |x, y| self.facts.select(condition, x, y));
            let (gained, had) = (merged.ty().vagueness(), output.ty().vagueness());
            let is_better = gained < had || (gained == had && merged.is_constant());
            let best = if is_better { merged } else { output.clone() };
            *output = best.with_sides(condition, [a, b]);
        }
        Ok(whole)
    }
}

/// The condition on which the first of a node's uses that has sides depends.
#[inline]
pub(super) fn condition_of(node: Node<'_>, values: &[Slot]) -> Option<Condition> {
    node.uses().find_map(|id| Value::sides(&values[id.index()].value)).map(|sides| sides.0)
}
