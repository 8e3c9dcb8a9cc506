//! Tuned kernels of the recurrent layers.

use super::*;
use crate::{
    Error, Outputs, Result, Tensor,
    kernels::{
        nn::recurrent::{Activation, Cell, Layer},
        permute,
    },
};

/// Runs an op that draws on the template `recurrent`.
macro_rules! run_layer {
    ($op:ident, $inputs:ident, $lets:ident, $cell:expr, $initial_c:expr) => {{
        let names = $lets.names.iter().cycle().take($lets.functions as usize);
        let layer = Layer {
            cell: $cell,
            input_weights: $inputs.w,
            hidden_weights: $inputs.r,
            biases: $inputs.b,
            activations: names.map(|name| activation(name)).collect::<Result<_>>()?,
            clip: $op.clip(),
            last_reversed: $op.direction().as_str() != "forward",
        };
        run(&layer, $inputs.x, $inputs.sequence_lens, [$inputs.initial_h, $initial_c], $op.layout())
    }};
}

impl RnnKernel for Rnn {
    fn compute(
        &self,
        inputs: RnnInputs<&Tensor>,
        lets: RnnLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        run_layer!(self, inputs, lets, Cell::Plain, None)
    }
}

impl GruKernel for Gru {
    fn compute(
        &self,
        inputs: GruInputs<&Tensor>,
        lets: GruLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let cell = Cell::Gru { resets_last: self.linear_before_reset() };
        run_layer!(self, inputs, lets, cell, None)
    }
}

impl LstmKernel for Lstm {
    fn compute(
        &self,
        inputs: LstmInputs<&Tensor>,
        lets: LstmLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let cell = Cell::Lstm { peepholes: inputs.p, coupled: self.input_forget() };
        run_layer!(self, inputs, lets, cell, inputs.initial_c)
    }
}

fn run(
    layer: &Layer<'_>,
    x: &Tensor,
    lengths: Option<&Tensor>,
    start: [Option<&Tensor>; 2],
    batch_first: bool,
) -> Result<Vec<Tensor>> {
    if !batch_first {
        return Ok(layer.run(x, lengths, start)?.into());
    }
    let swapped = |tensor: &Tensor| permute(tensor, &[1, 0, 2]);
    let [h, c] = start.map(|state| state.map(swapped).transpose());
    let [all, h, c] = layer.run(&swapped(x)?, lengths, [h?.as_ref(), c?.as_ref()])?;
    Ok(vec![permute(&all, &[2, 0, 1, 3])?, swapped(&h)?, swapped(&c)?])
}

fn activation(name: &str) -> Result<Activation> {
    match name {
        "Sigmoid" | "sigmoid" => Ok(Activation::Sigmoid),
        "Tanh" | "tanh" => Ok(Activation::Tanh),
        "Relu" | "relu" => Ok(Activation::Relu),
        _ => Err(Error::unsupported(format!("{name} is not tuned"))),
    }
}
