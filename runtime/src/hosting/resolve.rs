//! What a spec works out for concrete shapes, as plain values.

use crate::{
    AnyOp, Error, ErrorKind, Op, Operands, Outputs, Result, Value, op::Exports, rule::Question,
};

/// What a kernel needs to know of one application of an op.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Resolved<Lets> {
    /// The dims that the input patterns name, and the spec's `let`s.
    pub lets: Lets,
    /// The element type and the shape of each output.
    pub outputs: Outputs,
}

/// Every generated op struct implements this. Only generated code may, so a release may add to it.
pub trait Resolve: Op {
    /// A struct with a field for each named dim and `let`, such as `host::ConvLets`.
    type Lets;

    #[doc(hidden)]
    fn lets(exports: &Exports<'_, '_>) -> Result<Self::Lets>;

    /// Checks inputs of concrete types, and works out the outputs' shapes, the dims and the `let`s.
    ///
    /// An input needs its elements only if the rules read them, like the `shape` of a reshape.
    fn resolve(&self, inputs: Self::Inputs<&Value>) -> Result<Resolved<Self::Lets>> {
        let mut lets = None;
        let outputs = resolve(self, &inputs.into(), &mut |exports| {
            lets = Some(Self::lets(exports)?);
            Ok(())
        })?;
        Ok(Resolved { lets: lets.expect("rules that succeed have been read"), outputs })
    }
}

fn resolve(
    op: &AnyOp,
    inputs: &Operands<&Value>,
    read: &mut dyn FnMut(&Exports<'_, '_>) -> Result<()>,
) -> Result<Outputs> {
    let mut outputs = Outputs::new(&[]);
    op.ask(inputs, Question::Lets, &mut |inputs, context| {
        let is_open = |value: &&&Value| value.ty().dtype().and(value.static_len()).is_none();
        if let Some(open) = inputs.members().iter().find(is_open) {
            let message = format!("`resolve` takes concrete types, got {}", open.ty());
            return Err(Error::new(ErrorKind::Type, message));
        }
        outputs = Outputs::new(&context.outputs);
        read(&Exports(context))
    })?;
    Ok(outputs)
}
