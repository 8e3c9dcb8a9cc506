//! Interpreting the plan of a `map` kernel, on whichever lane the runtime picks.

use std::cell::Cell;

use opspec::kernels::map::{
    Bits, Interpreted, Lane, MapKernel, Operand, Rounding, Uniform, function,
};
use opspec_compiler::plan::{LaneBlock, LaneStep, LaneValue, MapPlan, Reading};

use crate::statics::{leak, slice};

pub(crate) fn kernel(plan: MapPlan, fractional: bool) -> MapKernel {
    let operands = plan.operands.iter().map(|&Reading { variant, index }| match variant {
        "Sum" => Operand::Sum(index),
        "Min" => Operand::Min(index),
        "Max" => Operand::Max(index),
        _ => Operand::Input(index),
    });
    let uniforms = plan.uniforms.iter().map(|&Reading { variant, index }| match variant {
        "HasParam" => Uniform::HasParam(index),
        "Count" => Uniform::Count(index),
        _ => Uniform::Param(index),
    });
    MapKernel {
        operands: slice(operands),
        uniforms: slice(uniforms),
        fractional,
        is_copy: plan.is_copy,
        ..MapKernel::interpreting(leak(Expression(plan.body)))
    }
}

struct Expression(LaneBlock);

impl Interpreted for Expression {
    fn scratch(&self) -> usize {
        // A step is numbered after those within it.
        self.0.steps.last().map_or(0, |(number, _)| number + 1)
    }

    fn apply<L: Lane>(
        &self,
        lane: &mut L,
        operands: &[L::Number],
        uniforms: &[L::Number],
        scratch: &mut [L::Number],
    ) -> L::Number {
        let steps = Cell::from_mut(scratch).as_slice_of_cells();
        Frame { operands, uniforms, steps }.block(lane, &self.0)
    }
}

struct Frame<'a, N> {
    operands: &'a [N],
    uniforms: &'a [N],
    steps: &'a [Cell<N>],
}

impl<N: Copy> Frame<'_, N> {
    fn get(&self, value: LaneValue) -> N {
        match value {
            LaneValue::Operand(index) => self.operands[index],
            LaneValue::Uniform(index) => self.uniforms[index],
            LaneValue::Step(number) => self.steps[number].get(),
        }
    }

    fn block<L: Lane<Number = N>>(&self, lane: &mut L, block: &LaneBlock) -> N {
        for (number, step) in &block.steps {
            self.steps[*number].set(self.step(lane, step));
        }
        self.get(block.value)
    }

    fn step<L: Lane<Number = N>>(&self, lane: &mut L, step: &LaneStep) -> N {
        macro_rules! by_name {
            ($wanted:expr, |$each:ident| $call:expr; $($name:ident)*) => {
                match $wanted {
                    $(stringify!($name) => {
                        macro_rules! $each { ($owner:ident) => { $owner::$name } }
                        $call
                    })*
                    other => unreachable!("the loader lacks `{other}`"),
                }
            };
        }
        match *step {
            LaneStep::Int(value) => lane.int(value),
            LaneStep::Float(value) => lane.float(value),
            LaneStep::Method(name, ref values) => match values[..] {
                [a] => {
                    by_name!(name, |of| of!(L)(lane, self.get(a)); abs is_inf is_nan neg not sign)
                }
                _ => {
                    let (a, b) = (self.get(values[0]), self.get(values[1]));
                    by_name!(name, |of| of!(L)(lane, a, b); add div eq le lt max min modulo mul pow rem sub)
                }
            },
            LaneStep::Round(how, x) => {
                lane.round(by_name!(how, |of| of!(Rounding); Ceil Even Floor Trunc), self.get(x))
            }
            LaneStep::Bits(how, [a, b]) => lane.bits(
                by_name!(how, |of| of!(Bits); And Left Or Right Xor),
                self.get(a),
                self.get(b),
            ),
            LaneStep::Real(name, x) => function::call_named(name, lane, self.get(x)),
            LaneStep::Choose(condition, [ref then, ref otherwise]) => lane.choose(
                self.get(condition),
                |lane| self.block(lane, then),
                |lane| self.block(lane, otherwise),
            ),
            LaneStep::Block(ref inner) => self.block(lane, inner),
        }
    }
}
