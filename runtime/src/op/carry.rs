//! Passing elements that are known only as dims through an op's kernel.

use super::{AnyOp, Kernel, Outputs};
use crate::{
    DType, Dim, InputDef, Operands, Result, Tensor, Value,
    kernels::map::{MapKernel, Symbolic},
    rule::Context,
    types::Ratio,
    value::MAX_CARRIED,
};

impl AnyOp {
    /// Gives small outputs the elements that follow from those of the inputs.
    pub(super) fn carry(&self, inputs: &Operands<&Value>, context: &mut Context<'_>) -> Result<()> {
        let carries = |value: &Value| value.static_len().is_some_and(|len| len <= MAX_CARRIED);
        if !context.outputs.iter().all(|output| carries(output) && !output.has_contents())
            || !self
                .read_inputs(inputs)
                .all(|(_, value)| carries(value) && !value.is_stored_weight())
            || !self.version.deterministic
        {
            return Ok(());
        }
        match self.version.kernel {
            Kernel::Map(kernel, params) => self.carry_through_map(kernel, params, inputs, context),
            Kernel::Formula(kernel) if !kernel.moved.is_empty() => {
                self.carry_through_formula(kernel, inputs, context)
            }
            _ => self.carry_as_tokens(inputs, context),
        }
    }

    fn carry_through_map(
        &self,
        kernel: &MapKernel,
        params: &[usize],
        inputs: &Operands<&Value>,
        context: &mut Context<'_>,
    ) -> Result<()> {
        let mut groups = Vec::new();
        for (index, def) in self.signature().inputs.iter().enumerate() {
            let mut members = Vec::new();
            for value in inputs.group(index).iter().filter(|_| def.is_mapped()) {
                let ty = value.ty();
                let (Some(dtype), Some(shape), Some(elements)) =
                    (ty.dtype(), ty.shape().to_static(), value.ratios()?)
                else {
                    return Ok(());
                };
                members.push((dtype, shape, elements));
            }
            groups.push(members);
        }
        let groups: Vec<Vec<_>> = (groups.iter())
            .map(|group| {
                group
                    .iter()
                    .map(|(dtype, shape, elements)| Symbolic { dtype: *dtype, shape, elements })
                    .collect()
            })
            .collect();
        let groups: Vec<_> = groups.iter().map(Vec::as_slice).collect();
        let (outputs, mut presumed) = (Outputs::new(&context.outputs), Vec::new());
        let Ok(dtype) = outputs.dtype(0) else { return Ok(()) };
        let (params, shape) = (self.params(params), outputs.shape(0)?);
        if let Some(elements) =
            kernel.carry(&groups, &params, dtype, shape, context.facts(), &mut presumed)
            && (presumed.is_empty() || !context.cautious)
        {
            context.outputs[0] = Value::carrying(context.outputs[0].ty().clone(), elements);
            context.report_presumed(presumed);
        }
        Ok(())
    }

    /// Runs the kernel on the elements' places in a table, and looks its results up again.
    fn carry_as_tokens(&self, inputs: &Operands<&Value>, context: &mut Context<'_>) -> Result<()> {
        let is_permute = matches!(self.version.kernel, Kernel::Permute);
        let is_moved = |def: &InputDef| def.moved || is_permute;
        if !self.read_inputs(inputs).any(|(def, value)| is_moved(def) && value.has_contents())
            || !self
                .read_inputs(inputs)
                .all(|(def, value)| is_moved(def) || value.is_runnable_constant())
        {
            return Ok(());
        }
        // Token 0 is what a kernel leaves where it writes nothing.
        let mut table = vec![Ratio::from(Dim::from(0))];
        let mut arguments = Operands::new();
        for (def, group) in self
            .signature()
            .inputs
            .iter()
            .zip(inputs.groups())
            .take(if is_permute { 1 } else { usize::MAX })
        {
            let mut members = Vec::new();
            for &value in group {
                members.push(match (value.ty().shape().to_static(), value.ratios()?) {
                    (Some(shape), Some(elements)) if is_moved(def) => {
                        let first = table.len() as i64;
                        table.extend(elements);
                        Tensor::new(&shape, (first..table.len() as i64).collect())?.into()
                    }
                    _ => value.clone(),
                });
            }
            arguments.push(members);
        }
        let moved = if is_permute {
            self.run_kernel(&arguments.each_ref(), context)
                .map(|all| all.into_iter().map(Value::from).collect())
        } else {
            self.moved_tokens(&arguments)
        };
        // The op may not take `i64`, or may look at what it moves; then nothing is carried.
        for (output, tokens) in context.outputs.iter_mut().zip(moved.unwrap_or_default()) {
            let Some(tokens) = tokens.tensor()?.filter(|tokens| tokens.dtype() == DType::I64)
            else {
                continue;
            };
            let elements =
                tokens.as_slice::<i64>()?.iter().map(|&token| table.get(token as usize).copied());
            if let Some(elements) = elements
                .collect::<Option<Vec<_>>>()
                .filter(|all| Some(all.len()) == output.static_len())
            {
                *output = Value::carrying(output.ty().clone(), elements);
            }
        }
        Ok(())
    }

    /// Evaluates the op on complete inputs, among which attributes already stand in.
    fn moved_tokens(&self, arguments: &Operands<Value>) -> Result<Vec<Value>> {
        let mut given = Operands::new();
        for (def, group) in self.signature().inputs.iter().zip(arguments.groups()) {
            let from_attr = !def.present
                || def.or_attr.is_some_and(|at| {
                    self.attrs[at].is_some() && self.signature().attrs[at].default.is_none()
                });
            if from_attr && def.moved && !group.is_empty() {
                return Ok(Vec::new());
            }
            given.push(group.iter().filter(|_| !from_attr));
        }
        self.evaluate(given).map(|inference| inference.outputs)
    }
}
