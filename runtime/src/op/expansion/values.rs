//! Applying a body to values, to run its op or to infer that op's outputs.

use super::{Expansion, Sizes, Target};
use crate::{
    AnyOp, Assumption, Error, ErrorKind, Inference, Operands, Result, Shape, Tensor, TensorType,
    Value,
    error::Blame,
    op::{Effort, Kernel, body::Case},
    rule::{Context, FromVal, OP_SCOPE},
    signature::ElementType,
    types::Facts,
};

/// Applies each step under what those before it assumed.
struct Values<'a> {
    facts: &'a mut Facts,
    effort: Effort,
    assumptions: Vec<Assumption>,
}

impl Values<'_> {
    fn learn(&mut self, assumptions: &[Assumption]) {
        for Assumption { condition, .. } in assumptions {
            if !condition.is_opaque() && !condition.mentions_scope(OP_SCOPE) {
                self.facts.assume(*condition);
            }
        }
    }
}

impl Target for Values<'_> {
    type Tensor = Value;

    fn constant(&mut self, value: Value) -> Value {
        value
    }

    fn sizes(&mut self, sizes: Sizes<Value>) -> Result<Value> {
        if self.effort == Effort::Run { Err(sizes.failure) } else { Ok(sizes.known()) }
    }

    fn apply(&mut self, op: AnyOp, inputs: Operands<Value>) -> Result<Vec<Value>> {
        let Inference { outputs, assumptions } =
            op.apply(&inputs.each_ref(), self.facts, self.effort)?;
        self.learn(&assumptions);
        for mut assumption in assumptions {
            // The step's names for its inputs' dims mean other dims to the op around it.
            if assumption.condition.mentions_scope(OP_SCOPE) {
                assumption.condition = crate::types::Condition::OPAQUE;
                assumption.rule = Some("what a step of the body needs of its inputs");
            }
            self.assumptions.push(assumption);
        }
        Ok(outputs)
    }

    fn value(&self, tensor: &Value) -> Value {
        tensor.clone()
    }

    fn facts(&mut self) -> &mut Facts {
        self.facts
    }
}

impl AnyOp {
    /// Whether the op's own signature and constraints hold for these inputs in every run.
    pub(crate) fn is_proven_for(&self, inputs: &Operands<&Value>, facts: &mut Facts) -> bool {
        // Of alternative patterns, inference asks only that one may fit.
        let is_clear = self.signature().inputs.iter().zip(inputs.groups()).all(|(def, group)| {
            let is_known = |value: &&Value| def.shapes.len() < 2 || value.static_len().is_some();
            group.iter().all(|value| value.ty().dtype().is_some() && is_known(value))
        });
        if !is_clear || !self.stand_ins(inputs).is_ok_and(|all| all.is_empty()) {
            return false;
        }
        let mut context = Context::new(self.signature(), &self.attrs, self.outputs, facts);
        context.cautious = true;
        context.bind(inputs, &[], self.version.pattern_names);
        self.version.rules.run(&mut context);
        context.status().is_ok() && context.assumptions.is_empty()
    }

    /// Runs a `body` kernel, in a context that the op's rules have run in.
    pub(in crate::op) fn run_body(
        &self,
        cases: &'static [Case],
        inputs: &Operands<&Value>,
        context: &mut Context<'_>,
    ) -> Result<Vec<Tensor>> {
        // An input has another element type than its pattern only if an attribute stands in for it.
        let mut stand_ins = Vec::new();
        for (index, def) in self.signature().inputs.iter().enumerate() {
            let (Some(_), &[value]) = (def.or_attr, inputs.group(index)) else { continue };
            let dtype = match def.element {
                ElementType::Fixed(dtype) => Some(dtype),
                ElementType::Variable(at) => {
                    let bound = context.type_variable(at);
                    FromVal::from_val(context, bound)
                }
            };
            stand_ins.extend((dtype != value.ty().dtype()).then(|| (index, value.clone())));
        }
        let (facts, assumptions) = (&mut Facts::default(), Vec::new());
        let (given, target) = (
            inputs.map(|&value| value.clone()),
            &mut Values { facts, effort: Effort::Run, assumptions },
        );
        let outputs =
            Expansion::new(self, &given, &stand_ins, target).apply(cases, context.outputs.len())?;
        let unknown = || Error::unsupported("the body needs the elements of a `shape_only` input");
        outputs.iter().map(|value| value.tensor()?.cloned().ok_or_else(unknown)).collect()
    }

    /// What the steps of the op's body say of its outputs, unless too little is known to apply them.
    pub(in crate::op) fn infer_by_body(
        &self,
        inputs: &Operands<&Value>,
        stand_ins: &[(usize, Value)],
        facts: &mut Facts,
        effort: Effort,
    ) -> Result<Option<Inference>> {
        let Kernel::Body(cases) = self.version.kernel else { return Ok(None) };
        let effort = if effort == Effort::InferCautiously { effort } else { Effort::Infer };
        let mut context = Context::new(self.signature(), &self.attrs, self.outputs, facts);
        context.cautious = effort == Effort::InferCautiously;
        context.bind(inputs, stand_ins, self.version.pattern_names);
        self.version.rules.run(&mut context);
        if context.status().is_err() {
            // The caller applies the same rules, and reports their failure.
            return Ok(None);
        }
        let (count, assumed) = (context.outputs.len(), std::mem::take(&mut context.assumptions));
        drop(context);

        let mark = facts.mark();
        let mut target = Values { facts, effort, assumptions: Vec::new() };
        target.learn(&assumed);
        let given = inputs.map(|&value| value.clone());
        let outputs = Expansion::new(self, &given, stand_ins, &mut target).apply(cases, count);
        let Values { assumptions, .. } = target;
        facts.rollback(mark);
        match outputs {
            Ok(outputs) => Ok(Some(Inference { outputs, assumptions })),
            Err(error) if error.kind() == ErrorKind::Unsupported => Ok(None),
            // The fault may lie with what was presumed, and not with the arguments.
            Err(_) if assumed.iter().chain(&assumptions).any(|each| !each.required) => {
                self.infer_by_body(inputs, stand_ins, facts, Effort::InferCautiously)
            }
            Err(error) => Err(error),
        }
    }
}

impl Inference {
    /// Merges this, which a body implies, with the types that the spec writes for the outputs.
    pub(in crate::op) fn refine(self, context: &mut Context<'_>) -> Result<()> {
        for (output, implied) in context.outputs.iter_mut().zip(self.outputs) {
            let (written, ty) = (output.ty(), implied.ty());
            let mut agrees = written.dtype().zip(ty.dtype()).is_none_or(|(a, b)| a == b);
            let shape = match (written.shape().dims(), ty.shape().dims()) {
                (Some(written), Some(dims)) => {
                    agrees &= written.len() == dims.len();
                    Shape::new(written.iter().zip(dims).map(|(&written, &dim)| {
                        agrees &=
                            written.as_static().zip(dim.as_static()).is_none_or(|(a, b)| a == b);
                        if written.is_anonymous() || dim.as_static().is_some() {
                            dim
                        } else {
                            written
                        }
                    }))
                }
                (Some(_), None) => written.shape().clone(),
                (None, _) => ty.shape().clone(),
            };
            if !agrees {
                let message = format!("the body gives {ty} for an output of type {written}");
                return Err(Error::new(ErrorKind::Type, message).blaming(Blame::Definition));
            }
            let ty = TensorType::new(written.dtype().or(ty.dtype()), shape);
            *output = implied.retyped(ty.with_layout(written.layout()));
        }
        for assumption in self.assumptions {
            if !context.assumptions.contains(&assumption) {
                context.assumptions.push(assumption);
            }
        }
        Ok(())
    }
}
