//! Holding an op's kernel against the traits that its spec declares.

use crate::{
    Inference, Tensor, Value,
    eval::{Request, compare::difference},
    op::Kernel,
};

/// How many elements of each output are computed again on their own.
const PROBES: usize = 4;

pub fn check(request: &Request, truth: &Inference) -> Result<(), String> {
    let version = request.op.version_def();
    if version.is_commutative() {
        check_swapped(request, truth).map_err(|problem| {
            format!("is not `commutative`: with its inputs swapped, {problem}")
        })?;
    }
    // A map is element-wise by construction.
    if version.is_elementwise() && !matches!(version.kernel, Kernel::Map(..)) {
        check_one_by_one(request, truth)
            .map_or(Ok(()), |problem| Err(format!("is not `elementwise`: {problem}")))?;
    }
    Ok(())
}

fn tensor(value: &Value) -> Option<&Tensor> {
    value.tensor().ok().flatten()
}

fn check_swapped(request: &Request, truth: &Inference) -> Result<(), String> {
    let mut swapped = request.clone();
    let [first, second, ..] = swapped.inputs.members_mut() else { return Ok(()) };
    std::mem::swap(first, second);
    let outputs = match super::answer(&swapped)? {
        Some(inference) => inference.into_outputs(),
        None => return Err("it is rejected".into()),
    };
    let is_deterministic = request.op.version_def().is_deterministic();
    for (index, (output, expected)) in outputs.iter().zip(truth.outputs()).enumerate() {
        let (ty, wanted) = (output.ty(), expected.ty());
        let found = match tensor(output).zip(tensor(expected)) {
            Some((output, expected)) if is_deterministic => difference(output, expected),
            _ => ((ty.dtype(), ty.shape()) != (wanted.dtype(), wanted.shape()))
                .then(|| format!("it is {ty}, not {wanted}")),
        };
        found.map_or(Ok(()), |found| Err(format!("output {index} differs: {found}")))?;
    }
    Ok(())
}

/// Runs the op on the input elements at one position, which must give the output's element there.
fn check_one_by_one(request: &Request, truth: &Inference) -> Option<String> {
    let outputs = truth.outputs().iter().map(tensor).collect::<Option<Vec<_>>>()?;
    let first = outputs.first().filter(|_| request.op.version_def().is_deterministic())?;
    let defs = request.op.signature().inputs().iter().zip(request.inputs.groups());
    let defs = defs.flat_map(|(def, group)| std::iter::repeat_n(def, group.len()));
    let is_read: Vec<_> = defs.map(|def| def.is_mapped()).collect();
    for at in (0..first.len()).rev().step_by(first.len().div_ceil(PROBES).max(1)) {
        let mut single = request.clone();
        let inputs = single.inputs.members_mut().iter_mut().zip(&is_read);
        for (input, _) in inputs.filter(|(_, is_read)| **is_read) {
            let Some(element) = element_at(tensor(input)?, first.shape(), at) else {
                return Some(format!("{} does not broadcast to the output", input.ty()));
            };
            *input = element.ok()?.into();
        }
        let alone = single.evaluate().ok()?;
        for (index, (alone, whole)) in alone.outputs().iter().zip(&outputs).enumerate() {
            let alone = tensor(alone).filter(|alone| alone.len() == 1)?;
            let expected = element_at(whole, first.shape(), at)?.ok()?.reshape(alone.shape());
            if let Some(found) = difference(alone, &expected.ok()?) {
                return Some(format!("from position {at} alone, in output {index} {found}"));
            }
        }
    }
    None
}

/// What `tensor`, broadcast to `shape`, has at a flat position. It keeps its rank.
fn element_at(tensor: &Tensor, shape: &[usize], mut at: usize) -> Option<crate::Result<Tensor>> {
    let (mut offset, mut stride, mut sizes) = (0, 1, shape.iter().rev());
    for &own in tensor.shape().iter().rev() {
        let &size = sizes.next().filter(|&&size| own == size || own == 1)?;
        (offset, stride, at) = (offset + at % size % own * stride, stride * own, at / size);
    }
    Some(crate::with_element!(tensor.dtype(), T => {
        let element = tensor.as_slice::<T>().map(|all| vec![all[offset]]);
        element.and_then(|element| Tensor::new(&vec![1; tensor.rank()], element))
    }))
}
