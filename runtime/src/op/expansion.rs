//! Choosing the case of a body that suits an op's inputs, and applying its steps.

use super::{
    AnyOp, Effort,
    body::{Case, ConstantType, Operand, Setting, Step},
};
use crate::{
    Attr, AttrKind, DType, Error, Operands, Result, Tensor, Value, rule::Context,
    signature::FromAttr, types::Facts,
};

/// What a body's steps are applied to: tensors when it runs, and a graph when it lowers.
pub(crate) trait Target {
    type Tensor: Clone;

    fn constant(&mut self, value: Value) -> Self::Tensor;
    fn dtype(&self, tensor: &Self::Tensor) -> Option<DType>;
    fn apply(&mut self, op: AnyOp, inputs: Operands<Self::Tensor>) -> Result<Vec<Self::Tensor>>;
}

/// A case whose guard holds, with the values of its arguments.
pub(crate) struct Expansion<'a> {
    op: &'a AnyOp,
    case: &'static Case,
    arguments: Vec<Option<Attr>>,
    /// The op's outputs, as its own rules infer them.
    pub outputs: Vec<Value>,
}

impl<'a> Expansion<'a> {
    /// Picks the first case whose guard is proven, in a context that the op's rules have run in.
    fn choose(op: &'a AnyOp, cases: &'static [Case], context: &mut Context<'_>) -> Result<Self> {
        let mut reasons = Vec::new();
        for case in cases {
            case.rules.run(context);
            context.status()?;
            let guard = case.when.unwrap_or_default();
            match context.exported::<bool>(0) {
                Some(true) => {
                    let arguments =
                        case.arguments.iter().enumerate().map(|(index, &(kind, rule))| {
                            argument(context, index + 1, kind).ok_or_else(|| {
                                Error::unsupported(format!("`{rule}` is not static"))
                            })
                        });
                    let arguments = arguments.collect::<Result<_>>()?;
                    return Ok(Self { op, case, arguments, outputs: context.outputs.clone() });
                }
                Some(false) => reasons.push(format!("`{guard}` does not hold")),
                // A later case may be right only where this one's guard is false.
                None => return Err(Error::unsupported(format!("`{guard}` cannot be decided"))),
            }
        }
        Err(Error::unsupported(reasons.join(", and ")))
    }

    /// Applies the steps that the op's outputs need, and returns what stands for those.
    pub fn apply<T: Target>(
        &self,
        inputs: &Operands<T::Tensor>,
        target: &mut T,
    ) -> Result<Vec<T::Tensor>> {
        let results = &self.case.results[..self.outputs.len().min(self.case.results.len())];
        let mut made = Made { inputs, steps: Vec::new() };
        for (step, is_needed) in self.case.steps.iter().zip(needed(self.case.steps, results)) {
            let outputs = if is_needed { self.step(step, &made, target)? } else { Vec::new() };
            made.steps.push(outputs);
        }
        let tensors = self.group(results, &made, target)?;
        if tensors.len() != self.outputs.len() {
            return Err(Error::unsupported(
                "the body does not give all the outputs that are asked for",
            ));
        }
        Ok(tensors)
    }

    fn step<T: Target>(
        &self,
        step: &Step,
        made: &Made<'_, T::Tensor>,
        target: &mut T,
    ) -> Result<Vec<T::Tensor>> {
        let ops = step.dialect.ops();
        let found = ops.binary_search_by_key(&step.op, |op| op.name());
        let found =
            found.map_err(|_| Error::unsupported(format!("no op is named `{}`", step.op)))?;
        let mut builder = ops[found].builder().version(step.version).with_outputs(step.outputs);
        for &(name, setting) in step.attrs {
            let value = match setting {
                Setting::Argument(index) => self.arguments[index].clone(),
                Setting::Attr(index) => self.op.attrs[index].clone(),
                Setting::Constant(index, dtype) => {
                    self.constant(index, dtype, made, target)?.map(Attr::Tensor)
                }
            };
            if let Some(value) = value {
                builder = builder.attribute(name, value);
            }
        }
        let mut inputs = Operands::new();
        for members in step.inputs {
            inputs.push(self.group(members, made, target)?);
        }
        target.apply(builder.build()?, inputs)
    }

    fn group<T: Target>(
        &self,
        operands: &[Operand],
        made: &Made<'_, T::Tensor>,
        target: &mut T,
    ) -> Result<Vec<T::Tensor>> {
        let mut members = Vec::new();
        for &operand in operands {
            match operand {
                Operand::Attr(index) => {
                    let value = self.op.attrs[index].as_ref().and_then(Attr::to_value);
                    members.extend(value.map(|value| target.constant(value)));
                }
                Operand::Constant(index, dtype) => {
                    let value = self.constant(index, dtype, made, target)?;
                    members.extend(value.map(|value| target.constant(value)));
                }
                _ => members.extend_from_slice(made.get(operand)),
            }
        }
        Ok(members)
    }

    /// An argument as a tensor, unless it is absent.
    fn constant<T: Target>(
        &self,
        index: usize,
        dtype: ConstantType,
        made: &Made<'_, T::Tensor>,
        target: &T,
    ) -> Result<Option<Value>> {
        let Some(value) = self.arguments[index].as_ref().and_then(Attr::to_value) else {
            return Ok(None);
        };
        let dtype = match dtype {
            ConstantType::Fixed(dtype) => Some(dtype),
            ConstantType::Argument(index) => {
                self.arguments[index].as_ref().and_then(DType::from_attr)
            }
            ConstantType::Like(&other) => {
                made.get(other).first().and_then(|like| target.dtype(like))
            }
        };
        let rule = self.case.arguments[index].1;
        let unknown = || Error::unsupported(format!("the element type for `{rule}` is not known"));
        converted(&value, dtype.ok_or_else(unknown)?).map(Some)
    }

    /// Whether a step or a result reads the op's input at this index.
    pub fn reads(&self, input: usize) -> bool {
        let groups =
            self.case.steps.iter().flat_map(|step| step.inputs).chain([&self.case.results]);
        groups
            .copied()
            .flatten()
            .any(|&operand| matches!(operand, Operand::Input(at) if at == input))
    }
}

/// The tensors that a step may read.
struct Made<'a, V> {
    inputs: &'a Operands<V>,
    steps: Vec<Vec<V>>,
}

impl<V> Made<'_, V> {
    fn get(&self, operand: Operand) -> &[V] {
        match operand {
            Operand::Input(index) => self.inputs.group(index),
            Operand::Output(step, index) => self.steps[step].get(index..=index).unwrap_or_default(),
            Operand::Attr(_) | Operand::Constant(..) => &[],
        }
    }
}

/// For each step, whether one of these results depends on it.
fn needed(steps: &[Step], results: &[Operand]) -> Vec<bool> {
    fn mark(operands: &[Operand], needed: &mut [bool]) {
        for operand in operands {
            if let &Operand::Output(step, _) = operand {
                needed[step] = true;
            }
        }
    }
    let mut needed = vec![false; steps.len()];
    mark(results, &mut needed);
    for (index, step) in steps.iter().enumerate().rev() {
        if needed[index] {
            step.inputs.iter().for_each(|members| mark(members, &mut needed));
        }
    }
    needed
}

/// An exported value that may be absent, if it is fully known.
fn argument(context: &Context<'_>, index: usize, kind: AttrKind) -> Option<Option<Attr>> {
    macro_rules! exported_as {
        ($($kind:ident)*) => {
            match kind {
                $(AttrKind::$kind => context.exported::<Option<_>>(index).map(|v| v.map(Attr::$kind)),)*
                AttrKind::Tensor | AttrKind::Graph => None,
            }
        };
    }
    exported_as!(Int Float Bool String DType Ints Floats Bools Strings DTypes)
}

/// A constant in another element type. Floats may round, but an integer must keep its value.
fn converted(value: &Value, dtype: DType) -> Result<Value> {
    let Some(tensor) = value.tensor()? else { return Ok(value.clone()) };
    let cast = tensor.cast(dtype)?;
    let same_as = |wide| Ok::<_, Error>(cast.cast(wide)? == tensor.cast(wide)?);
    // Both ways, since a negative number comes back from `u64` unchanged.
    let is_exact = dtype.is_float() || same_as(tensor.dtype())? && same_as(DType::F64)?;
    if !is_exact {
        return Err(Error::invalid(format!("{value} does not fit in {dtype}")));
    }
    Ok(cast.into())
}

struct Runner;

impl Target for Runner {
    type Tensor = Value;

    fn constant(&mut self, value: Value) -> Value {
        value
    }

    fn dtype(&self, tensor: &Value) -> Option<DType> {
        tensor.ty().dtype()
    }

    fn apply(&mut self, op: AnyOp, inputs: Operands<Value>) -> Result<Vec<Value>> {
        Ok(op.apply(&inputs.each_ref(), &mut Facts::default(), Effort::Run)?.outputs)
    }
}

impl AnyOp {
    /// Validates the inputs, and picks the case of a lowering rule that suits them in every run.
    pub(crate) fn expand(
        &self,
        cases: &'static [Case],
        given: &Operands<&Value>,
        facts: &mut Facts,
    ) -> Result<Expansion<'_>> {
        let outputs = self.apply(given, facts, Effort::InferCautiously)?.outputs;
        let stand_ins = self.stand_ins(given)?;
        let inputs = self.completed(given, &stand_ins);
        let mut context = Context::new(self.signature(), &self.attrs, self.outputs, facts);
        context.cautious = true;
        context.bind(&inputs, &stand_ins, self.version.pattern_names);
        // Again, for what the constraints teach.
        self.version.rules.run(&mut context);
        context.outputs = outputs;
        Expansion::choose(self, cases, &mut context)
    }

    /// Runs a `body` kernel, in a context that the op's rules have run in.
    pub(super) fn run_body(
        &self,
        cases: &'static [Case],
        inputs: &Operands<&Value>,
        context: &mut Context<'_>,
    ) -> Result<Vec<Tensor>> {
        let inputs = inputs.map(|&value| value.clone());
        let outputs = Expansion::choose(self, cases, context)?.apply(&inputs, &mut Runner)?;
        let unknown = || Error::unsupported("the body needs the elements of a `shape_only` input");
        outputs.iter().map(|value| value.tensor()?.cloned().ok_or_else(unknown)).collect()
    }
}
