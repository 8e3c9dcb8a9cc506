//! Running opspec's kernels on the host's memory.

use smallvec::SmallVec;

use super::{NewTensor, TensorMut, TensorRef, borrowed::lend, new_tensor::Source};
use crate::{
    AnyOp, DType, Error, ErrorKind, Operands, Outputs, Result, Tensor, Value,
    op::Kernel,
    rule::{Context, Question},
};

/// Takes each output in turn, and is told how many there are.
pub(super) type Deliver<'a> = dyn FnMut(NewTensor<'_>, usize) -> Result<()> + 'a;

impl AnyOp {
    /// As [`run`](Self::run), from borrowed inputs into one buffer for each output. The buffers
    /// must have the outputs' types and shapes, which [`infer`](Self::infer) tells beforehand.
    ///
    /// Inputs are not copied. A `map` or `permute` kernel writes straight to the buffer; the
    /// results of other kernels are copied to theirs. After an error, the buffers hold anything.
    ///
    /// A `rust` kernel must keep no clone of an input after it returns, or the process aborts.
    pub fn run_into<'a>(
        &self,
        inputs: impl Into<Operands<TensorRef<'a>>>,
        outputs: &mut [TensorMut<'_>],
    ) -> Result<()> {
        self.run_into_buffers(&inputs.into(), outputs)
    }

    fn run_into_buffers(
        &self,
        inputs: &Operands<TensorRef<'_>>,
        buffers: &mut [TensorMut<'_>],
    ) -> Result<()> {
        let (given, mut buffers) = (buffers.len(), buffers.iter_mut().enumerate());
        self.run_borrowed(inputs, &mut |new, count| match buffers.next() {
            Some((_, buffer))
                if count == given && (buffer.dtype, &*buffer.shape) == (new.dtype, new.shape) =>
            {
                (buffer.fill)(new)
            }
            Some((index, buffer)) if count == given => Err(Error::new(
                ErrorKind::Type,
                format!("output {index} is {new:?}, but its buffer is {buffer:?}"),
            )),
            _ => Err(Error::new(
                ErrorKind::Signature,
                format!("the op gives {count} outputs, but there are buffers for {given}"),
            )),
        })
    }

    pub(super) fn run_borrowed(
        &self,
        inputs: &Operands<TensorRef<'_>>,
        deliver: &mut Deliver<'_>,
    ) -> Result<()> {
        lend(inputs.members(), &mut |tensors| {
            let tensors = inputs.regroup(tensors);
            let mut is_delivered = false;
            let version = self.version_def();
            if version.tuned.is_none()
                && matches!(version.kernel, Kernel::Map(..) | Kernel::Permute)
            {
                let values = tensors.map(|&tensor| Value::from(tensor.clone()));
                self.ask(&values.each_ref(), Question::Kernel, &mut |inputs, context| {
                    let mut all = inputs.members().iter().copied().chain(&context.outputs);
                    is_delivered = all.all(|v| v.ty().dtype().is_some_and(DType::is_runnable));
                    if is_delivered {
                        self.deliver_pending(inputs, context, deliver)
                    } else {
                        Ok(())
                    }
                })?;
            }
            if is_delivered {
                return Ok(());
            }
            let outputs = self.run(tensors)?;
            let delivered =
                outputs.iter().try_for_each(|output| deliver(NewTensor::of(output), outputs.len()));
            delivered.map_err(|error| error.in_op(self.name(), String::new()))
        })
    }

    /// Hands over the one output of a `map` or `permute` kernel, before it is computed.
    fn deliver_pending(
        &self,
        inputs: &Operands<&Value>,
        context: &Context<'_>,
        deliver: &mut Deliver<'_>,
    ) -> Result<()> {
        let unknown = || Error::unsupported("the kernel lacks an input or its axes");
        let tensors = inputs.try_map(|value| value.tensor()?.ok_or_else(unknown))?;
        let outputs = Outputs::new(&context.outputs);
        let (dtype, shape) = (outputs.dtype(0)?, outputs.shape(0)?);
        if let Kernel::Map(kernel, params) = self.version_def().kernel {
            let defs = self.signature().inputs.iter().enumerate();
            let groups: SmallVec<[_; 4]> =
                defs.map(|(i, def)| if def.is_mapped() { tensors.group(i) } else { &[] }).collect();
            let source = Source::Mapped(kernel, &groups, &self.params(params));
            return deliver(NewTensor { dtype, shape, source }, 1);
        }
        let input: &Tensor = tensors.group(0).first().ok_or_else(unknown)?;
        let view = context.exported::<Option<Vec<usize>>>(0).ok_or_else(unknown)?;
        let axes = context.exported::<Vec<usize>>(1).ok_or_else(unknown)?;
        let input = input.reshape(view.as_deref().unwrap_or(input.shape()))?;
        deliver(NewTensor { dtype, shape, source: Source::Permuted(&input, &axes) }, 1)
    }
}
