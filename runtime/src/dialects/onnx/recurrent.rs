//! Kernels of the recurrent layers.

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
    ($op:ident, $inputs:ident, $lets:ident, $cell:expr, $names:expr, $initial_c:expr) => {{
        let names = $names.into_iter().cycle().take($lets.functions as usize);
        let layer = Layer {
            cell: $cell,
            input_weights: $inputs.w,
            hidden_weights: $inputs.r,
            biases: $inputs.b,
            activations: activations(names, $op.activation_alpha(), $op.activation_beta())?,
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
        let names = names_or(Some(self.activations()), &[]);
        run_layer!(self, inputs, lets, Cell::Plain, names, None)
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
        let names = names_or(self.activations(), &["Sigmoid", "Tanh"]);
        run_layer!(self, inputs, lets, cell, names, None)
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
        let names = names_or(self.activations(), &["Sigmoid", "Tanh", "Tanh"]);
        run_layer!(self, inputs, lets, cell, names, inputs.initial_c)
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

fn names_or<'a>(given: Option<&'a [String]>, defaults: &[&'a str]) -> Vec<&'a str> {
    given.map_or(defaults.to_vec(), |names| names.iter().map(String::as_str).collect())
}

/// Each function takes the next of `alphas` and of `betas`, if it has that parameter.
fn activations<'a>(
    names: impl Iterator<Item = &'a str>,
    alphas: Option<&[f64]>,
    betas: Option<&[f64]>,
) -> Result<Vec<Activation>> {
    let mut given = [alphas, betas].map(|values| values.unwrap_or_default().iter());
    let mut with = |defaults: &[f64], function| {
        let mut parameters = [0.0; 2];
        for (index, default) in defaults.iter().enumerate() {
            parameters[index] = *given[index].next().unwrap_or(default);
        }
        Activation::Other(function, parameters)
    };
    let activation = |name: &str| {
        Ok(match name.to_ascii_lowercase().as_str() {
            "sigmoid" => Activation::Sigmoid,
            "tanh" => Activation::Tanh,
            "relu" => with(&[], |x, _, _| if x < 0.0 { 0.0 } else { x }),
            "affine" => with(&[1.0, 0.0], |x, a, b| a * x + b),
            "leakyrelu" => with(&[0.01], |x, a, _| if x < 0.0 { a * x } else { x }),
            "thresholdedrelu" => with(&[1.0], |x, a, _| if x < a { 0.0 } else { x }),
            "scaledtanh" => with(&[1.0, 1.0], |x, a, b| a * (b * x).tanh()),
            "hardsigmoid" => with(&[0.2, 0.5], |x, a, b| (a * x + b).clamp(0.0, 1.0)),
            "elu" => with(&[1.0], |x, a, _| if x < 0.0 { a * x.exp_m1() } else { x }),
            "softsign" => with(&[], |x, _, _| x / (1.0 + x.abs())),
            "softplus" => with(&[], |x, _, _| x.max(0.0) + (-x.abs()).exp().ln_1p()),
            _ => return Err(Error::invalid(format!("no activation is named {name:?}"))),
        })
    };
    names.map(activation).collect()
}
