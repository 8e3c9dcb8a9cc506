//! Running a `formula` kernel, on elements or on tokens that stand for symbolic ones.

use std::cell::Cell;

use super::{AnyOp, Outputs};
use crate::{
    DType, Dim, Error, ErrorKind, Operands, Result, Tensor, Value,
    kernels::formula::{FormulaKernel, Run},
    rule::Context,
    types::Ratio,
};

thread_local! {
    /// A lower limit on the steps of a formula's loops, where its result is not worth a long wait.
    static PATIENCE: Cell<u64> = const { Cell::new(u64::MAX) };
}

/// The steps that inference and the variations of an example give a formula.
const BRIEF: u64 = 1 << 19;

/// Does some work in which a formula that takes long, or a huge output of any kernel, is an error
/// of the kind `Limit`.
pub(crate) fn briefly<T>(work: impl FnOnce() -> T) -> T {
    let outer = PATIENCE.replace(BRIEF);
    let result = work();
    PATIENCE.set(outer);
    result
}

/// A small op may have huge steps in its body, as when an input has many rows of no elements.
pub(super) fn check_brevity(outputs: &[Value]) -> Result<()> {
    let is_huge = |output: &Value| output.static_len().is_some_and(|len| len as u64 > 8 * BRIEF);
    match PATIENCE.get() == BRIEF && outputs.iter().any(is_huge) {
        true => Err(Error::new(ErrorKind::Limit, "an output is too large for a brief run")),
        false => Ok(()),
    }
}

/// Enough to pair each element with every other many times over, as sorting by counting does.
fn step_limit(inputs: &Operands<&Value>, outputs: &[Value]) -> u64 {
    let sizes = inputs.members().iter().copied().chain(outputs).filter_map(Value::static_len);
    let elements = sizes.fold(0_u64, |sum, len| sum.saturating_add(len as u64));
    elements.saturating_pow(2).saturating_mul(16).saturating_add(1 << 28).min(PATIENCE.get())
}

impl AnyOp {
    /// Runs a formula, in a context that the op's rules have run in.
    pub(super) fn run_formula(
        &self,
        kernel: &FormulaKernel,
        inputs: &Operands<&Value>,
        context: &Context<'_>,
    ) -> Result<Vec<Tensor>> {
        let mut moved = Vec::new();
        for &index in kernel.moved {
            let members = inputs.group(index).iter().filter_map(|value| value.tensor().transpose());
            moved.push(members.map(Result::<&Tensor>::cloned).collect::<Result<_>>()?);
        }
        self.run_moving(kernel, &moved, None, inputs, context)
    }

    /// `moved` has the members of each input that the formula moves, and `dtype` their type if it
    /// is not that of the outputs.
    fn run_moving(
        &self,
        kernel: &FormulaKernel,
        moved: &[Vec<Tensor>],
        dtype: Option<DType>,
        inputs: &Operands<&Value>,
        context: &Context<'_>,
    ) -> Result<Vec<Tensor>> {
        let arrays = context.arrays(&|name, member| {
            let is_named = |&index: &usize| self.signature().inputs[index].name == name;
            moved[kernel.moved.iter().position(is_named)?].get(member)
        })?;
        let outputs = Outputs::new(&context.outputs);
        let types = (0..outputs.len()).map(|index| {
            Ok((dtype.map_or_else(|| outputs.dtype(index), Ok)?, outputs.shape(index).ok()))
        });
        let types = types.collect::<Result<Vec<_>>>()?;

        let mut mixed = kernel.mixed.iter().flat_map(|&index| inputs.group(index));
        let is_whole = mixed
            .all(|value| value.ty().dtype().is_some_and(|d| d.is_integer() || d == DType::Bool));
        let program = kernel.on_integers.filter(|_| is_whole).unwrap_or(kernel.program);
        let steps = step_limit(inputs, &context.outputs);
        Run::new(kernel.tables, &arrays, context.data(&arrays), &types, steps).finish(program)
    }

    /// Gives the outputs the symbolic elements that a formula moves into them.
    pub(super) fn carry_through_formula(
        &self,
        kernel: &FormulaKernel,
        inputs: &Operands<&Value>,
        context: &mut Context<'_>,
    ) -> Result<()> {
        if !kernel
            .moved
            .iter()
            .flat_map(|&index| inputs.group(index))
            .any(|value| value.has_contents())
        {
            return Ok(());
        }
        let (mut table, mut moved) = (vec![Ratio::from(Dim::from(0))], Vec::new());
        for &index in kernel.moved {
            let mut members = Vec::new();
            for value in inputs.group(index) {
                let Some(elements) = value.ratios()? else { return Ok(()) };
                let first = table.len() as i64;
                table.extend(elements);
                members.push(Tensor::vector((first..table.len() as i64).collect()));
            }
            moved.push(members);
        }
        if !self.export_again(context) {
            return Ok(());
        }
        // The formula may need more than is known; then nothing is carried.
        let tokens = briefly(|| self.run_moving(kernel, &moved, Some(DType::I64), inputs, context));
        for (place, (output, tokens)) in
            context.outputs.iter_mut().zip(tokens.unwrap_or_default()).enumerate()
        {
            let def =
                kernel.tables.iter().filter(|def| def.output.is_some_and(|first| first <= place));
            if def.max_by_key(|def| def.output).is_some_and(|def| def.is_moved) {
                let elements = tokens.as_slice::<i64>()?.iter().map(|&token| table[token as usize]);
                *output = Value::carrying(output.ty().clone(), elements.collect());
            }
        }
        Ok(())
    }

    /// Runs the rules once more, for what they export. False if that takes any further assumption.
    fn export_again(&self, context: &mut Context<'_>) -> bool {
        let (outputs, assumed) = (std::mem::take(&mut context.outputs), context.assumptions.len());
        context.exporting = true;
        self.version.rules.run(context);
        context.outputs = outputs;
        context.status().is_ok() & context.assumptions.split_off(assumed).is_empty()
    }
}
