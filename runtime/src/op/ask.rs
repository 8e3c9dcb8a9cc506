//! Applying an op's rules for something other than its outputs' types.

use super::{AnyOp, Effort, InferCall};
use crate::{
    Dim, Error, Operands, Result, Value,
    rule::{Context, Question},
    types::Facts,
};

/// Reads what the rules left in their context. It gets the inputs with their stand-ins.
type Reader<'a> = dyn FnMut(&Operands<&Value>, &Context<'_>) -> Result<()> + 'a;

impl AnyOp {
    /// The multiply-adds that the op takes on these inputs, if its spec has a `cost` rule.
    pub fn cost<'a>(&self, inputs: impl Into<Operands<&'a Value>>) -> Result<Option<Dim>> {
        self.cost_of(&inputs.into())
    }

    fn cost_of(&self, inputs: &Operands<&Value>) -> Result<Option<Dim>> {
        let mut cost = None;
        self.ask(inputs, Question::Cost, &mut |_, context| {
            cost = context.cost();
            Ok(())
        })?;
        Ok(cost)
    }

    /// Applies the rules, and no kernel, with a question that they answer by their exports.
    pub(crate) fn ask(
        &self,
        given: &Operands<&Value>,
        question: Question,
        read: &mut Reader<'_>,
    ) -> Result<()> {
        let mut apply = |inputs: &Operands<&Value>, stand_ins: &[(usize, Value)]| {
            let mut facts = Facts::default();
            let implied = match self.version.infers_by_body {
                true => self.infer_by_body(inputs, stand_ins, &mut facts, Effort::Infer)?,
                false => None,
            };
            let mut context = Context::new(self.signature(), &self.attrs, self.outputs, &mut facts);
            (context.question, context.exporting) = (question, question != Question::Cost);
            context.bind(inputs, stand_ins, self.version.pattern_names);
            context.status()?;
            self.version.rules.run(&mut context);
            context.status().map_err(|error| match context.question {
                // The arguments are right, and only a `let` that no rule needed fails.
                Question::Answered => Error::unsupported(error.message()),
                _ => error,
            })?;
            if let Some(infer) = self.version.infer {
                context.outputs =
                    self.check_count(infer(&InferCall { op: self, inputs })?, "`infer`")?;
            }
            context.conclude();
            implied.map(|implied| implied.refine(&mut context)).transpose()?;
            read(inputs, &context)
        };
        let answer = self.stand_ins(given).and_then(|stand_ins| match &stand_ins[..] {
            [] => apply(given, &[]),
            all => apply(&self.completed(given, all), all),
        });
        answer.map_err(|error| error.in_op(self.name(), self.describe(given)))
    }
}
