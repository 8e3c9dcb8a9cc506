//! Applying an op's rules to its inputs.

use super::{AnyOp, InferCall};
use crate::{
    Assumption, DType, Error, ErrorKind, InputDef, Operands, Result, Tensor, Value,
    rule::Context,
    signature::{ElementType, subgraph::Mode},
    types::Facts,
};

/// What is known of an op's outputs, and what was assumed to get there.
#[derive(Clone, Debug, PartialEq)]
pub struct Inference {
    pub(crate) outputs: Vec<Value>,
    pub(crate) assumptions: Vec<Assumption>,
}

impl Inference {
    /// The outputs, with the members of a variadic one spelled out.
    pub fn outputs(&self) -> &[Value] {
        &self.outputs
    }

    /// The constraints that could not be decided.
    pub fn assumptions(&self) -> &[Assumption] {
        &self.assumptions
    }

    /// The outputs, by value.
    pub fn into_outputs(self) -> Vec<Value> {
        self.outputs
    }
}

/// How much work an application may spend on the outputs' elements.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effort {
    /// The kernel runs on small tensors only.
    Infer,
    /// As `Infer`, but nothing is presumed: the result is true of every run that succeeds.
    InferCautiously,
    /// The kernel runs if it has the values that it needs.
    Evaluate,
    /// As `Evaluate`, by the YAML even if the op is tuned.
    EvaluateUntuned,
    /// It is an error if the kernel cannot run.
    Run,
}

impl AnyOp {
    /// Checks the inputs against the signature and the constraints, and returns what stays undecided.
    pub fn validate<'a>(&self, inputs: impl Into<Operands<&'a Value>>) -> Result<Vec<Assumption>> {
        self.infer(inputs).map(|inference| inference.assumptions)
    }

    /// Validates, and works out the outputs' types. Small outputs get their elements too, as far as
    /// those follow from the inputs.
    pub fn infer<'a>(&self, inputs: impl Into<Operands<&'a Value>>) -> Result<Inference> {
        self.apply(&inputs.into(), &mut Facts::default(), Effort::Infer)
    }

    /// Infers, and runs the kernel if there is one and the values that it needs are known.
    pub fn evaluate<'a>(&self, inputs: impl Into<Operands<&'a Value>>) -> Result<Inference> {
        self.apply(&inputs.into(), &mut Facts::default(), Effort::Evaluate)
    }

    /// As [`evaluate`](Self::evaluate), by the spec's own kernel even if there is a tuned one.
    #[doc(hidden)]
    pub fn evaluate_untuned<'a>(
        &self,
        inputs: impl Into<Operands<&'a Value>>,
    ) -> Result<Inference> {
        self.apply(&inputs.into(), &mut Facts::default(), Effort::EvaluateUntuned)
    }

    /// Validates, and computes the outputs.
    pub fn run<'a>(&self, inputs: impl Into<Operands<&'a Tensor>>) -> Result<Vec<Tensor>> {
        self.run_operands(&inputs.into())
    }

    pub(super) fn run_operands(&self, inputs: &Operands<&Tensor>) -> Result<Vec<Tensor>> {
        let values = inputs.map(|&tensor| Value::from(tensor.clone()));
        let inference = self.apply(&values.each_ref(), &mut Facts::default(), Effort::Run)?;
        inference.outputs.into_iter().map(Value::into_tensor).collect()
    }

    /// Applies the rules under `facts`, which are left as they were found. An assumption that
    /// mentions [`OP_SCOPE`](crate::rule::OP_SCOPE) means nothing to other ops.
    pub(crate) fn apply(
        &self,
        inputs: &Operands<&Value>,
        facts: &mut Facts,
        effort: Effort,
    ) -> Result<Inference> {
        #[cfg(feature = "tracing")]
        let _span = match effort {
            Effort::Infer | Effort::InferCautiously => {
                tracing::trace_span!("infer", op = self.name()).entered()
            }
            _ => tracing::trace_span!("run", op = self.name()).entered(),
        };
        self.apply_unnamed(inputs, facts, effort)
            .map_err(|error| error.in_op(self.name(), self.describe(inputs)))
    }

    fn apply_unnamed(
        &self,
        given: &Operands<&Value>,
        facts: &mut Facts,
        effort: Effort,
    ) -> Result<Inference> {
        let defs = self.signature().inputs;
        let is_plain = |(index, def): (usize, &InputDef)| {
            def.present && def.or_attr.is_none() && given.group(index).len() == 1
        };
        if given.groups().len() == defs.len() && defs.iter().enumerate().all(is_plain) {
            return self.apply_rules(given, &[], facts, effort);
        }
        let stand_ins = self.stand_ins(given)?;
        if stand_ins.is_empty() {
            return self.apply_rules(given, &[], facts, effort);
        }
        self.apply_rules(&self.completed(given, &stand_ins), &stand_ins, facts, effort)
    }

    pub(super) fn completed<'a>(
        &self,
        given: &'a Operands<&Value>,
        stand_ins: &'a [(usize, Value)],
    ) -> Operands<&'a Value> {
        (0..self.signature().inputs.len()).fold(Operands::new(), |all, index| {
            let stand_in = stand_ins.iter().find(|(at, _)| *at == index).map(|(_, value)| value);
            all.with(given.group(index).iter().copied().chain(stand_in))
        })
    }

    fn apply_rules(
        &self,
        inputs: &Operands<&Value>,
        stand_ins: &[(usize, Value)],
        facts: &mut Facts,
        effort: Effort,
    ) -> Result<Inference> {
        let implied = match self.version.infers_by_body {
            true => self.infer_by_body(inputs, stand_ins, facts, effort)?,
            false => None,
        };
        let mut context = Context::new(self.signature(), &self.attrs, self.outputs, facts);
        context.cautious = effort == Effort::InferCautiously;
        let effort = if context.cautious { Effort::Infer } else { effort };
        context.mode = match effort {
            Effort::Run => Mode::Run,
            Effort::Evaluate | Effort::EvaluateUntuned => Mode::Evaluate,
            Effort::Infer | Effort::InferCautiously => Mode::Infer,
        };
        context.exporting = self.may_compute(inputs, effort);
        context.bind(inputs, stand_ins, self.version.pattern_names);
        context.status()?;
        self.version.rules.run(&mut context);
        if let Err(error) = context.status() {
            if context.cautious || context.assumptions.iter().all(|assumed| assumed.required) {
                return Err(error);
            }
            // The fault may lie with what was presumed, and not with the arguments.
            drop(context);
            return self.apply_rules(inputs, stand_ins, facts, Effort::InferCautiously);
        }
        if let Some(infer) = self.version.infer {
            context.outputs =
                self.check_count(infer(&InferCall { op: self, inputs })?, "`infer`")?;
        }
        context.conclude();
        if let Some(implied) = implied {
            implied.refine(&mut context)?;
        }
        self.compute(inputs, &mut context, effort)?;
        Ok(Inference {
            outputs: std::mem::take(&mut context.outputs),
            assumptions: std::mem::take(&mut context.assumptions),
        })
    }

    /// Drops the outputs that a stub gave beyond those asked for.
    pub(super) fn check_count<T>(&self, mut outputs: Vec<T>, stub: &str) -> Result<Vec<T>> {
        let (given, wanted) = (outputs.len(), self.outputs.unwrap_or(outputs.len()));
        if given < wanted {
            return Err(Error::invalid(format!(
                "{stub} gave {given} outputs, and {wanted} are asked for"
            )));
        }
        outputs.truncate(wanted);
        Ok(outputs)
    }

    /// Checks the size of each group, and returns what stands in for absent inputs.
    pub(crate) fn stand_ins(&self, inputs: &Operands<&Value>) -> Result<Vec<(usize, Value)>> {
        let signature = self.signature();
        let misuse = |message| Err(Error::new(ErrorKind::Signature, message));
        if inputs.groups().skip(signature.inputs.len()).any(|group| !group.is_empty()) {
            let most = signature.inputs.iter().filter(|def| def.present).count();
            return misuse(format!(
                "the op takes at most {most} inputs, got {}",
                inputs.groups().len()
            ));
        }
        let mut stand_ins = Vec::new();
        for (index, def @ InputDef { name, .. }) in signature.inputs.iter().enumerate() {
            let attr =
                def.or_attr.and_then(|at| Some((&signature.attrs[at], self.attrs[at].as_ref()?)));
            match (inputs.group(index).len(), attr) {
                (0, Some((_, attr))) => {
                    let value = attr.to_value().map(|value| self.fitted(value, def, inputs));
                    stand_ins.extend(value.transpose()?.map(|value| (index, value)));
                }
                (0, None)
                    if let Some(default) = def.default_value().and_then(|it| it.to_value()) =>
                {
                    stand_ins.push((index, self.typed_default(default, def, inputs, &stand_ins)?));
                }
                (0, None) if def.present && !def.optional => {
                    return misuse(format!("input `{name}` is missing"));
                }
                (0, None) => {}
                _ if !def.present => {
                    return misuse(format!("version {} has no input `{name}`", self.version()));
                }
                (_, Some((attr, _))) if attr.default.is_none() => {
                    return misuse(format!(
                        "`{name}` is given both as an input and as an attribute"
                    ));
                }
                (count @ 2.., _) if !def.variadic => {
                    return misuse(format!("`{name}` takes one tensor, got {count}"));
                }
                _ => {}
            }
        }
        Ok(stand_ins)
    }

    /// The inputs as rules and kernels see them: with defaults and attributes in place of those
    /// that are left out.
    pub fn complete_inputs<'a>(
        &self,
        inputs: impl Into<Operands<&'a Value>>,
    ) -> Result<Operands<Value>> {
        let inputs = inputs.into();
        Ok(self.completed(&inputs, &self.stand_ins(&inputs)?).map(|&value| value.clone()))
    }

    /// Gives a default the element type that its input shares with others, or else a usual one.
    fn typed_default(
        &self,
        default: Value,
        def: &InputDef,
        given: &Operands<&Value>,
        earlier: &[(usize, Value)],
    ) -> Result<Value> {
        let (signature, Some(tensor)) = (self.signature(), default.tensor()?) else {
            return Ok(default);
        };
        let inputs = signature.inputs.iter().zip(given.groups());
        let peers = (inputs.filter_map(|(other, group)| Some((other, *group.first()?))))
            .chain(earlier.iter().map(|(at, value)| (&signature.inputs[*at], value)))
            .filter(|(other, _)| other.element == def.element && !other.mixed)
            .filter_map(|(_, value)| value.ty().dtype());
        let bound = signature.attrs.iter().zip(self.attrs.iter()).filter_map(|(other, attr)| {
            let binds = other.binds.map(ElementType::Variable) == Some(def.element);
            attr.as_ref().filter(|_| binds)?.bound_dtype()
        });
        let usual: &[_] = match tensor.dtype() {
            DType::I64 => &[DType::I64, DType::I32, DType::F32],
            DType::F64 => &[DType::F32, DType::F64, DType::F16],
            other => &[other],
        };
        let domain = signature.domain(def);
        let mut candidates = peers.chain(bound).chain(usual.iter().chain(&domain).copied());
        match candidates.find(|dtype| domain.contains(dtype)) {
            Some(dtype) if dtype != tensor.dtype() => tensor.cast(dtype).map(Value::from),
            _ => Ok(default),
        }
    }

    /// Gives a float attribute the element type of the input that it stands in for.
    fn fitted(&self, value: Value, def: &InputDef, inputs: &Operands<&Value>) -> Result<Value> {
        let Some(tensor) = value.tensor()?.filter(|tensor| tensor.dtype() == DType::F64) else {
            return Ok(value);
        };
        let dtype = match def.element {
            ElementType::Fixed(dtype) => Some(dtype),
            variable => (self.signature().inputs.iter().zip(inputs.groups()))
                .filter(|(other, _)| other.element == variable)
                .find_map(|(_, group)| group.first()?.ty().dtype()),
        };
        tensor
            .cast(dtype.filter(|dtype| dtype.is_runnable()).unwrap_or(DType::F32))
            .map(Value::from)
    }

    /// The arguments, for the second line of an error.
    #[cold]
    pub(super) fn describe(&self, inputs: &Operands<&Value>) -> String {
        const SHOWN: usize = 16;
        let mut parts = Vec::new();
        for (def, group) in self.signature().inputs.iter().zip(inputs.groups()) {
            let mut members: Vec<_> = group.iter().take(SHOWN).map(|value| value.brief()).collect();
            members.extend((group.len() > SHOWN).then(|| "...".into()));
            match members.join(", ") {
                all if all.is_empty() => {}
                all if def.variadic => parts.push(format!("{}: [{all}]", def.name)),
                all => parts.push(format!("{}: {all}", def.name)),
            }
        }
        parts.extend(self.attributes().map(|(name, attr)| format!("{name}: {attr}")));
        parts.join(", ")
    }
}
