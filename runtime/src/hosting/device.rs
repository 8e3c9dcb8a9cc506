//! Running an op with the host's kernel, on the host's tensors.

use std::{
    ops::Deref,
    sync::{Arc, Mutex},
};

use super::{NewTensor, Resolve, TensorRef, borrowed::lend};
use crate::{
    AnyOp, DType, Error, ErrorKind, Operands, Outputs, Result, TensorType, Value,
    op::Exports,
    rule::{Context, Question},
};

/// How opspec reads and makes a host's tensors, wherever those live.
///
/// A generated `Backend` trait adds a kernel for each op.
pub trait Device {
    /// The host's tensor, or a handle to one.
    type Tensor;

    /// A tensor's element type and shape.
    fn type_of<'t>(&self, tensor: &'t Self::Tensor) -> (DType, &'t [usize]);

    /// A tensor's elements: borrowed if they are in main memory, and otherwise fetched.
    ///
    /// For an op that the host's kernel runs, only the inputs that the spec's rules read are read.
    fn read<'t>(&mut self, tensor: &'t Self::Tensor) -> Result<TensorRef<'t>>;

    /// Makes a tensor. It is an error if the host has no tensors of that type.
    fn create(&mut self, new: NewTensor<'_>) -> Result<Self::Tensor>;

    /// Whether opspec's kernel runs this op where the host's is missing or does not support a case.
    fn falls_back(&self, op: &AnyOp) -> bool {
        _ = op;
        true
    }
}

/// The arguments of a host's kernel, before generated code gives them their types.
pub struct HostCall<'a, 'c, T> {
    /// The validated inputs.
    pub inputs: Operands<&'a T>,
    /// The types of the outputs.
    pub outputs: &'a Outputs,
    exports: Exports<'a, 'c>,
}

impl<T> HostCall<'_, '_, T> {
    /// The op's named dims and `let`s.
    pub fn lets<O: Resolve>(&self, _: &O) -> Result<O::Lets> {
        O::lets(&self.exports)
    }
}

type Tensors<D> = Result<Vec<<D as Device>::Tensor>>;
/// Calls the kernel of an op, which is given as its dialect's enum.
pub(super) type Dispatch<D, O> =
    fn(&mut D, &O, &HostCall<'_, '_, <D as Device>::Tensor>) -> Tensors<D>;

const NO_KERNEL: &str = "the backend has no kernel for the op";

/// What a kernel gives that the host has not written.
pub fn no_kernel() -> Error {
    Error::unsupported(NO_KERNEL)
}

pub(super) fn is_no_kernel(error: &Error) -> bool {
    error.message() == NO_KERNEL
}

/// Runs an op with the host's kernel, or else with opspec's.
pub fn run_on<D: Device, O: Deref<Target = AnyOp>>(
    device: &mut D,
    op: &O,
    inputs: &Operands<&D::Tensor>,
    dispatch: Dispatch<D, O>,
) -> Tensors<D> {
    match run_own(device, op, inputs, dispatch) {
        Err(error) if error.kind() == ErrorKind::Unsupported && device.falls_back(op) => {
            let (inputs, mut outputs) = (inputs.try_map(|&input| device.read(input))?, Vec::new());
            op.run_borrowed(&inputs, &mut |new, _| device.create(new).map(|y| outputs.push(y)))?;
            Ok(outputs)
        }
        outcome => outcome,
    }
}

/// Checks the inputs, calls the host's kernel, and checks the types of its outputs.
pub(super) fn run_own<D: Device, O: Deref<Target = AnyOp>>(
    device: &mut D,
    op: &O,
    inputs: &Operands<&D::Tensor>,
    dispatch: Dispatch<D, O>,
) -> Tensors<D> {
    let mut known = Known::new(inputs.map(|&input| type_of(device, input)));
    loop {
        let mut outputs = Vec::new();
        let wanted = known.ask(op, &mut |values, context| {
            // An attribute that stands in for an input becomes one of the host's tensors.
            let mut stand_ins = Vec::new();
            for (index, group) in values.groups().enumerate() {
                if let ([value], []) = (group, inputs.group(index))
                    && let Some(tensor) = value.tensor()?
                {
                    stand_ins.push((index, device.create(NewTensor::of(tensor))?));
                }
            }
            let inputs = (0..values.groups().len()).fold(Operands::new(), |all, index| {
                let stand_in = stand_ins.iter().find(|(at, _)| *at == index).map(|(_, own)| own);
                all.with(inputs.group(index).iter().copied().chain(stand_in))
            });
            let types = Outputs::new(&context.outputs);
            let call = HostCall { inputs, outputs: &types, exports: Exports(context) };
            outputs = dispatch(device, op, &call)?;
            outputs.truncate(context.outputs.len());
            let given: Vec<_> = outputs.iter().map(|output| type_of(device, output)).collect();
            check_outputs(&given, &context.outputs)
        })?;
        match wanted {
            Some(member) => known.learn(member, device.read(inputs.members()[member])?),
            None => return Ok(outputs),
        }
    }
}

fn type_of<D: Device>(device: &D, tensor: &D::Tensor) -> TensorType {
    let (dtype, shape) = device.type_of(tensor);
    TensorType::new(Some(dtype), shape.into())
}

fn check_outputs(given: &[TensorType], inferred: &[Value]) -> Result<()> {
    let fits = |(ty, value): (&TensorType, &Value)| {
        value.ty().admits(&ty.clone().with_layout(value.ty().layout()))
    };
    if given.len() == inferred.len() && given.iter().zip(inferred).all(fits) {
        return Ok(());
    }
    let given: Vec<_> = given.iter().map(ToString::to_string).collect();
    let inferred: Vec<_> = inferred.iter().map(|value| value.ty().to_string()).collect();
    Err(Error::invalid(format!(
        "the backend gave [{}] where [{}] was inferred",
        given.join(", "),
        inferred.join(", ")
    )))
}

/// The types of some inputs, and the elements of those that the rules have asked for. Fetching
/// elements may be slow, and only applying the rules tells which they read.
struct Known<'t> {
    types: Operands<TensorType>,
    /// For each of `read`, its place among the members of `types`.
    members: Vec<usize>,
    read: Vec<TensorRef<'t>>,
}

impl<'t> Known<'t> {
    fn new(types: Operands<TensorType>) -> Self {
        Self { types, members: Vec::new(), read: Vec::new() }
    }

    fn learn(&mut self, member: usize, elements: TensorRef<'t>) {
        self.members.push(member);
        self.read.push(elements);
    }

    /// Applies the rules and calls `then`, unless they want the elements of the member returned.
    fn ask(
        &self,
        op: &AnyOp,
        then: &mut dyn FnMut(&Operands<&Value>, &Context<'_>) -> Result<()>,
    ) -> Result<Option<usize>> {
        let wanted = Arc::new(Mutex::new(None));
        let peek = || wanted.lock().ok().and_then(|wanted| *wanted);
        let outcome = lend(&self.read, &mut |read| {
            let values = self.types.members().iter().enumerate().map(|(member, ty)| {
                if let Some(at) = self.members.iter().position(|&known| known == member) {
                    return Value::from(read[at].clone());
                }
                let wanted = Arc::clone(&wanted);
                Value::deferred(ty.clone(), move || {
                    _ = wanted.lock().map(|mut wanted| *wanted = Some(member));
                    Err(Error::unsupported("the elements are not read yet"))
                })
            });
            let values: Vec<_> = values.collect();
            op.ask(&self.types.regroup(&values), Question::Lets, &mut |values, context| {
                if peek().is_some() { Ok(()) } else { then(values, context) }
            })
        });
        peek().map_or(outcome.map(|()| None), |member| Ok(Some(member)))
    }
}
