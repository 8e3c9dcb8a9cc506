//! Deciding whether an op's kernel runs, and running it.

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::{
    AnyOp, Effort, Exports, Kernel, KernelCall, Outputs, briefly, def::KernelStub,
    formula::check_brevity,
};
use crate::{
    Attr, Error, ErrorKind, InputDef, Operands, Result, Tensor, TensorType, Value,
    error::Blame,
    kernels::{map::ABSENT, permute},
    rule::Context,
};

/// The most elements of an input or output on which inference runs a kernel.
const MAX_INFERRED: usize = 1024;

impl AnyOp {
    /// The inputs whose elements the kernel reads.
    pub(super) fn read_inputs<'v>(
        &self,
        inputs: &Operands<&'v Value>,
    ) -> impl Iterator<Item = (&'static InputDef, &'v Value)> {
        let only_first = matches!(self.version.kernel, Kernel::View | Kernel::Permute);
        let defs = self.signature().inputs.iter().take(if only_first { 1 } else { usize::MAX });
        let groups = defs.zip(inputs.groups()).filter(|(def, _)| !def.shape_only);
        groups.flat_map(|(def, group)| group.iter().map(move |&value| (def, value)))
    }

    /// Whether enough is known of the inputs that the kernel may be needed.
    #[inline]
    pub(super) fn may_compute(&self, inputs: &Operands<&Value>, effort: Effort) -> bool {
        match self.version.kernel {
            Kernel::Permute => inputs.members().first().is_some_and(|value| value.has_contents()),
            Kernel::Rust(_) | Kernel::Formula(_) => self.can_run(inputs, effort),
            _ => self.version.tuned.is_some() && self.can_run(inputs, effort),
        }
    }

    pub(crate) fn can_run(&self, inputs: &Operands<&Value>, effort: Effort) -> bool {
        let is_inference = effort == Effort::Infer;
        let holds_weights =
            |attr: &_| matches!(attr, Some(Attr::Tensor(t)) if t.is_stored_weight());
        self.read_inputs(inputs).all(|(_, value)| {
            value.is_runnable_constant()
                && (!is_inference || (is_small(value) && !value.is_stored_weight()))
        }) && (!is_inference
            || (self.version.deterministic
                && !self.attrs.iter().any(holds_weights)
                && !self.may_multiply_out(inputs)))
    }

    /// Whether many small inputs may make a huge intermediate, as the operands of an einsum do.
    fn may_multiply_out(&self, inputs: &Operands<&Value>) -> bool {
        let combined = self.read_inputs(inputs).filter(|(def, _)| def.variadic && !def.moved);
        let sizes = combined.filter_map(|(_, value)| value.static_len());
        matches!(self.version.kernel, Kernel::Rust(_))
            && sizes.fold(1, usize::saturating_mul) > MAX_INFERRED.pow(2)
    }

    /// Gives the inferred outputs whatever can be known of their elements.
    #[inline]
    pub(super) fn compute(
        &self,
        inputs: &Operands<&Value>,
        context: &mut Context<'_>,
        effort: Effort,
    ) -> Result<()> {
        let hopeless = !inputs.members().is_empty()
            && !inputs.members().iter().any(|value| value.has_contents())
            && self.read_inputs(inputs).next().is_some();
        if hopeless {
            return Ok(());
        }
        match self.compute_elements(inputs, context, effort) {
            // The types stand without a constant that cannot be loaded.
            Err(error) if error.kind() == ErrorKind::Io && effort == Effort::Infer => Ok(()),
            outcome => outcome,
        }
    }

    fn compute_elements(
        &self,
        inputs: &Operands<&Value>,
        context: &mut Context<'_>,
        effort: Effort,
    ) -> Result<()> {
        if let (Effort::Run, Some(reason)) = (effort, self.version.lack_of_kernel()) {
            return Err(Error::unsupported(reason));
        }
        if effort != Effort::Infer {
            check_brevity(&context.outputs)?;
        }
        if self.run_tuned(inputs, context, effort)? {
            return Ok(());
        }
        match self.version.kernel {
            Kernel::None | Kernel::NotCompiled | Kernel::Values => {}
            Kernel::View => {
                if let (Some(input), Some(output)) =
                    (inputs.group(0).first(), context.outputs.first_mut())
                    && input.has_contents()
                {
                    *output = input.viewed_as(output.ty().clone())?;
                }
            }
            _ if !self.can_run(inputs, effort) => self.carry(inputs, context)?,
            _ if effort == Effort::Infer && !context.outputs.iter().all(is_small) => {}
            _ if effort == Effort::Infer => match briefly(|| self.run_kernel(inputs, context)) {
                Err(error) if error.kind() == ErrorKind::Limit => {}
                outcome => _ = self.conclude_run(outcome, context, effort)?,
            },
            _ => _ = self.conclude_run(self.run_kernel(inputs, context), context, effort)?,
        }
        match context.outputs.iter().find(|value| effort == Effort::Run && !value.is_complete()) {
            Some(value) => Err(Error::unsupported(format!(
                "the kernel cannot compute an output of type {value}"
            ))),
            None => Ok(()),
        }
    }

    /// Runs the tuned kernel, and says whether there is one that took these inputs.
    fn run_tuned(
        &self,
        inputs: &Operands<&Value>,
        context: &mut Context<'_>,
        effort: Effort,
    ) -> Result<bool> {
        let Some(tuned) = self.version.tuned.filter(|_| effort != Effort::EvaluateUntuned) else {
            return Ok(false);
        };
        let mut groups = self.signature().inputs.iter().zip(inputs.groups());
        let is_ready = groups
            .all(|(def, group)| def.shape_only || group.iter().all(|v| v.is_runnable_constant()))
            && self.can_run(inputs, effort)
            && (effort != Effort::Infer || context.outputs.iter().all(is_small));
        if !is_ready {
            return Ok(false);
        }
        self.conclude_run(self.run_stub(tuned, inputs, context), context, Effort::Evaluate)
    }

    /// Makes a kernel's results the outputs. False if it declined, and need not have run.
    fn conclude_run(
        &self,
        outcome: Result<Vec<Tensor>>,
        context: &mut Context<'_>,
        effort: Effort,
    ) -> Result<bool> {
        let is_stub =
            self.version.tuned.is_some() || matches!(self.version.kernel, Kernel::Rust(_));
        match outcome {
            Ok(tensors) => self
                .adopt(tensors, context)
                .map(|()| true)
                .map_err(|error| error.blaming(Blame::Definition)),
            Err(error) if error.kind() == ErrorKind::Unsupported && effort != Effort::Run => {
                Ok(false)
            }
            // The inputs fit the signature, so the stub serves fewer types than its spec has.
            Err(error) if error.kind() == ErrorKind::Type && is_stub => {
                Err(error.blaming(Blame::Definition))
            }
            Err(error) => Err(error),
        }
    }

    fn run_stub(
        &self,
        stub: KernelStub,
        inputs: &Operands<&Value>,
        context: &Context<'_>,
    ) -> Result<Vec<Tensor>> {
        let (inputs, outputs) = (self.tensors(inputs, usize::MAX)?, Outputs::new(&context.outputs));
        stub(&KernelCall {
            op: self,
            inputs: &inputs,
            outputs: &outputs,
            exports: Exports(context),
        })
    }

    /// The elements of the first `read` inputs. The others, and the `shape_only` ones, have none.
    fn tensors<'v>(
        &self,
        inputs: &Operands<&'v Value>,
        read: usize,
    ) -> Result<Operands<&'v Tensor>> {
        static UNREAD: LazyLock<Tensor> = LazyLock::new(|| Tensor::vector(Vec::<f32>::new()));
        let mut tensors = Operands::new();
        for (index, (def, group)) in self.signature().inputs.iter().zip(inputs.groups()).enumerate()
        {
            let mut members = SmallVec::<[&Tensor; 4]>::new();
            for value in group {
                let tensor = if !def.shape_only && index < read { value.tensor()? } else { None };
                members.push(tensor.unwrap_or_else(|| &UNREAD));
            }
            tensors.push(members);
        }
        Ok(tensors)
    }

    pub(super) fn run_kernel(
        &self,
        inputs: &Operands<&Value>,
        context: &mut Context<'_>,
    ) -> Result<Vec<Tensor>> {
        match self.version.kernel {
            Kernel::Body(cases) => self.run_body(cases, inputs, context),
            Kernel::Formula(kernel) => self.run_formula(kernel, inputs, context),
            Kernel::Rust(stub) => self.run_stub(stub, inputs, context),
            Kernel::Map(kernel, params) => {
                let (tensors, outputs) =
                    (self.tensors(inputs, usize::MAX)?, Outputs::new(&context.outputs));
                let defs = self.signature().inputs.iter().enumerate();
                let groups: SmallVec<[_; 4]> = defs
                    .map(|(i, def)| if def.is_mapped() { tensors.group(i) } else { &[] })
                    .collect();
                let (dtype, shape) = (outputs.dtype(0)?, outputs.shape(0)?);
                let params = self.params(params);
                Ok(vec![kernel.run_narrowing(
                    &groups,
                    &params,
                    dtype,
                    shape,
                    self.narrowing(dtype),
                )?])
            }
            _ => {
                let (tensors, outputs) = (self.tensors(inputs, 1)?, Outputs::new(&context.outputs));
                tensors.group(0).iter().map(|input| permuted(input, context, &outputs)).collect()
            }
        }
    }

    /// Makes a kernel's results the outputs, once they prove to have the inferred types.
    fn adopt(&self, tensors: Vec<Tensor>, context: &mut Context<'_>) -> Result<()> {
        if tensors.len() < context.outputs.len() {
            let (given, wanted) = (tensors.len(), context.outputs.len());
            return Err(Error::invalid(format!(
                "the kernel gave {given} outputs, and {wanted} are asked for"
            )));
        }
        for (output, tensor) in context.outputs.iter_mut().zip(tensors) {
            let ty = TensorType::from(&tensor).with_layout(output.ty().layout());
            if !output.ty().admits(&ty) {
                return Err(Error::invalid(format!(
                    "the kernel gave {ty} where {} was inferred",
                    output.ty()
                )));
            }
            *output = Value::from(tensor).retyped(ty);
        }
        Ok(())
    }

    /// The attributes that a `map` reads, as numbers.
    pub(crate) fn params(&self, indices: &[usize]) -> Vec<f64> {
        let number = |&index: &usize| match &self.attrs[index] {
            &Some(Attr::Int(n)) => n as f64,
            &Some(Attr::Float(x)) => x,
            &Some(Attr::Bool(flag)) => flag.into(),
            Some(Attr::String(name)) => {
                let values = self.signature().attrs[index].values;
                values.iter().position(|value| value == name).map_or(ABSENT, |at| at as f64)
            }
            _ => ABSENT,
        };
        indices.iter().map(number).collect()
    }
}

/// Whether a tensor has few elements, or at most few where that depends on data.
fn is_small(value: &Value) -> bool {
    let most = value.ty().shape().dims().and_then(|dims| {
        dims.iter().try_fold(1_i64, |count, dim| count.checked_mul(dim.bounds().1.max(1)))
    });
    most.is_some_and(|most| most <= MAX_INFERRED as i64)
}

fn permuted(input: &Tensor, context: &Context<'_>, outputs: &Outputs) -> Result<Tensor> {
    let shape = outputs.shape(0)?;
    let (Some(view), Some(axes)) = (
        context.exported_from_end::<Option<Vec<usize>>>(2),
        context.exported_from_end::<Vec<usize>>(1),
    ) else {
        return Err(Error::unsupported("the axes are not known"));
    };
    permute(&input.reshape(view.as_deref().unwrap_or(input.shape()))?, &axes)?.reshape(shape)
}
