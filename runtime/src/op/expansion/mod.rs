//! Choosing the case of a body that suits an op's inputs, and applying its steps.

mod arguments;
mod sizes;
mod values;

pub(crate) use sizes::Sizes;

use super::{
    AnyOp,
    body::{Case, Local, Operand, Setting},
};
use crate::{Attr, Dim, Error, ErrorKind, Operands, Result, Value, rule::FromVal, types::Facts};

/// The most tensors that one application of a body may make or pass on.
const MAX_WORK: usize = 1 << 18;
/// The most choices, lists and loops that may wait on one another.
const MAX_DEPTH: usize = 128;

/// What a body's steps are applied to: values when it runs or infers, and a graph when it lowers.
pub(crate) trait Target {
    type Tensor: Clone;

    fn constant(&mut self, value: Value) -> Self::Tensor;
    /// A tensor whose elements are not static.
    fn sizes(&mut self, sizes: Sizes<Self::Tensor>) -> Result<Self::Tensor>;
    fn apply(&mut self, op: AnyOp, inputs: Operands<Self::Tensor>) -> Result<Vec<Self::Tensor>>;
    fn value(&self, tensor: &Self::Tensor) -> Value;
    fn facts(&mut self) -> &mut Facts;

    /// A tensor, other than those at hand, and an axis of it that has this size.
    fn axis_of(&self, _: Dim) -> Option<(Self::Tensor, usize)> {
        None
    }
}

/// One application of a body.
pub(crate) struct Expansion<'a, T: Target> {
    op: &'a AnyOp,
    given: &'a Operands<T::Tensor>,
    /// The attributes that stand in for inputs. They may be among those `given` too.
    stand_ins: &'a [(usize, Value)],
    /// What is known of the inputs and the stand-ins.
    inputs: Operands<Value>,
    target: &'a mut T,
    case: &'static Case,
    /// The outputs of each step that has been applied.
    steps: Vec<Option<Vec<T::Tensor>>>,
    loops: Vec<LoopState<T::Tensor>>,
    work: usize,
    depth: usize,
}

#[derive(Clone)]
struct LoopState<V> {
    position: usize,
    so_far: Vec<V>,
    is_done: bool,
}

impl<'a, T: Target> Expansion<'a, T> {
    /// The inputs must have passed the op's rules.
    pub fn new(
        op: &'a AnyOp,
        given: &'a Operands<T::Tensor>,
        stand_ins: &'a [(usize, Value)],
        target: &'a mut T,
    ) -> Self {
        static NONE: Case =
            Case { when: None, arguments: &[], steps: &[], loops: &[], results: &[] };
        let mut inputs = Operands::new();
        for index in 0..op.signature().inputs.len() {
            match stand_ins.iter().find(|(at, _)| *at == index) {
                Some((_, value)) => inputs.push([value.clone()]),
                None => inputs.push(given.group(index).iter().map(|each| target.value(each))),
            }
        }
        let (steps, loops) = Default::default();
        Self { op, given, stand_ins, inputs, target, case: &NONE, steps, loops, work: 0, depth: 0 }
    }

    /// Applies what the first `count` outputs need, of the first case whose guard is proven.
    pub fn apply(mut self, cases: &'static [Case], count: usize) -> Result<Vec<T::Tensor>> {
        self.choose(cases)?;
        let mut tensors = Vec::new();
        let outputs = self.op.signature().outputs.iter().filter(|output| output.present);
        for (&result, output) in self.case.results.iter().zip(outputs).take(count) {
            let members = self.operand(result)?;
            if members.is_empty() && !output.variadic {
                let message = format!("the body gives no `{}` for these arguments", output.name);
                return Err(Error::unsupported(message));
            }
            tensors.extend(members);
        }
        if tensors.len() != count {
            let message = "the body does not give all the outputs that are asked for";
            return Err(Error::unsupported(message));
        }
        Ok(tensors)
    }

    /// The value of one rule of a case, which reads none of its steps.
    pub fn literal(mut self, case: &'static Case, argument: usize) -> Result<Option<Attr>> {
        self.case = case;
        self.attribute(argument)
    }

    fn choose(&mut self, cases: &'static [Case]) -> Result<()> {
        let mut reasons = Vec::new();
        for case in cases {
            self.case = case;
            self.steps = vec![None; case.steps.len()];
            let fresh = LoopState { position: 0, so_far: Vec::new(), is_done: false };
            self.loops = vec![fresh; case.loops.len()];
            // An undecided guard is an error, since a later case may be right only where it is false.
            match case.when {
                Some(guard) if !self.decided::<bool>(guard)? => {
                    reasons.push(format!("`{}` does not hold", case.arguments[guard].text));
                }
                _ => return Ok(()),
            }
        }
        Err(Error::unsupported(reasons.join(", and ")))
    }

    fn decided<V: FromVal>(&mut self, index: usize) -> Result<V> {
        let text = self.case.arguments[index].text;
        let value = self.read(Local::Argument(index), |cx, value, _| V::from_val(cx, value))?;
        value.ok_or_else(|| Error::unsupported(format!("`{text}` cannot be decided")))
    }

    fn operand(&mut self, operand: Operand) -> Result<Vec<T::Tensor>> {
        self.depth += 1;
        if self.depth > MAX_DEPTH || self.work > MAX_WORK {
            let message =
                format!("the body handles over {MAX_WORK} tensors, or nests over {MAX_DEPTH} deep");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        let members = match operand {
            Operand::Input(index) => match self.stand_ins.iter().find(|(at, _)| *at == index) {
                Some((_, value)) => vec![self.target.constant(value.clone())],
                None => self.given.group(index).to_vec(),
            },
            Operand::Attr(index) => {
                let value = self.op.attrs[index].as_ref().and_then(Attr::to_value);
                Vec::from_iter(value.map(|value| self.target.constant(value)))
            }
            Operand::Output(step, index) => {
                self.make(step)?;
                Vec::from_iter(self.steps[step].iter().flatten().nth(index).cloned())
            }
            Operand::Constant(index, dtype) => Vec::from_iter(self.constant(index, dtype)?),
            Operand::Picked(index) => self.picked(index)?,
            Operand::Group(all) => self.group(all)?,
            Operand::Choice(selector, arms) => {
                let arm = arms[self.decided::<usize>(selector)?];
                self.operand(arm)?
            }
            Operand::Loop(index) => self.repeat(index)?,
            Operand::SoFar(index) => self.loops[index].so_far.clone(),
        };
        self.depth -= 1;
        self.work += members.len().max(1);
        Ok(members)
    }

    fn group(&mut self, operands: &[Operand]) -> Result<Vec<T::Tensor>> {
        let mut members = Vec::new();
        for &operand in operands {
            members.extend(self.operand(operand)?);
        }
        Ok(members)
    }

    /// Applies a step after those that it reads, with no recursion along a plain chain of them.
    fn make(&mut self, step: usize) -> Result<()> {
        let mut pending = vec![step];
        while let Some(&step) = pending.last() {
            let mut operands = self.case.steps[step].inputs.iter().copied().flatten();
            let unmade = operands.find_map(|operand| match *operand {
                Operand::Output(earlier, _) if self.steps[earlier].is_none() => Some(earlier),
                _ => None,
            });
            if let Some(earlier) = unmade {
                pending.push(earlier);
                continue;
            }
            if self.steps[step].is_none() {
                self.steps[step] = Some(self.step(step)?);
            }
            pending.pop();
        }
        Ok(())
    }

    fn step(&mut self, index: usize) -> Result<Vec<T::Tensor>> {
        let step = &self.case.steps[index];
        let builder = step.dialect.op(step.op)?.builder();
        let mut builder = builder.version(step.version).with_outputs(step.outputs);
        for &(name, setting) in step.attrs {
            let value = match setting {
                Setting::Argument(index) => self.attribute(index)?,
                Setting::Attr(index) => self.op.attrs[index].clone(),
                Setting::Constant(index, dtype) => {
                    let value = self.attribute(index)?;
                    self.converted(value, index, dtype)?.map(Attr::Tensor)
                }
            };
            if let Some(value) = value {
                builder = builder.attribute(name, value);
            }
        }
        let mut inputs = Operands::new();
        for members in step.inputs {
            inputs.push(self.group(members)?);
        }
        self.target.apply(builder.build()?, inputs)
    }

    fn repeat(&mut self, index: usize) -> Result<Vec<T::Tensor>> {
        let each = &self.case.loops[index];
        if !self.loops[index].is_done {
            let items = self.read(each.over, |cx, list, _| cx.known_items(list))?;
            let unknown = || Error::unsupported("the length of a list in the body is not static");
            self.loops[index].so_far = self.group(each.start.as_slice())?;
            for position in 0..items.ok_or_else(unknown)?.len() {
                self.steps[each.steps.clone()].fill(None);
                self.loops[each.loops.clone()].iter_mut().for_each(|inner| inner.is_done = false);
                self.loops[index].position = position;
                let result = self.operand(each.each)?;
                match each.start {
                    Some(_) => self.loops[index].so_far = result,
                    None => self.loops[index].so_far.extend(result),
                }
            }
            self.loops[index].is_done = true;
        }
        Ok(self.loops[index].so_far.clone())
    }
}
