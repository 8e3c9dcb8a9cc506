//! Recurrent layers: the plain one, GRU and LSTM.

use super::float::{Float, dims, elements, optional, scratch, with_float};
use crate::{
    Error, Result, Tensor,
    kernels::math::{Matrix, matmul},
};

/// A function that a gate applies to each element.
#[derive(Clone, Copy)]
pub(crate) enum Activation {
    Sigmoid,
    Tanh,
    Relu,
}

impl Activation {
    fn apply<T: Float>(self, values: &mut [T], clip: Option<f64>) {
        if let Some(high) = clip.map(T::from_f64) {
            values.iter_mut().for_each(|x| {
                *x = if *x > high {
                    high
                } else if *x < -high {
                    -high
                } else {
                    *x
                }
            });
        }
        let values = values.iter_mut();
        match self {
            Self::Sigmoid => values.for_each(|x| *x = T::ONE / (T::ONE + (-*x).exp())),
            Self::Tanh => values.for_each(|x| *x = x.tanh()),
            Self::Relu => values.filter(|x| **x < T::ZERO).for_each(|x| *x = T::ZERO),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Cell<'a> {
    Plain,
    /// Gates in the order update, reset, candidate.
    Gru {
        /// Whether the reset gate applies after the recurrent weights, not before.
        resets_last: bool,
    },
    /// Gates in the order input, output, forget, candidate.
    Lstm {
        peepholes: Option<&'a Tensor>,
        /// Whether the forget gate is one less the input gate.
        coupled: bool,
    },
}

/// A layer with one or two directions, along which its parameters have their first axis.
pub(crate) struct Layer<'a> {
    pub(crate) cell: Cell<'a>,
    pub(crate) input_weights: &'a Tensor,
    pub(crate) hidden_weights: &'a Tensor,
    /// For the input weights, then for the hidden ones.
    pub(crate) biases: Option<&'a Tensor>,
    /// Those of each direction in turn.
    pub(crate) activations: Vec<Activation>,
    pub(crate) clip: Option<f64>,
    /// Whether the last direction runs from the end of each sequence.
    pub(crate) last_reversed: bool,
}

/// The parameters of one direction.
struct Direction<'a, T> {
    layer: &'a Layer<'a>,
    hidden: usize,
    weights: &'a [T],
    bias: &'a [T],
    peepholes: Option<&'a [T]>,
    activations: &'a [Activation],
}

impl Layer<'_> {
    /// Runs over `x` of shape `[steps, batch, features]`, from hidden and cell states of shape
    /// `[directions, batch, hidden]`. Returns every hidden state, the last one, and the last cell.
    pub(crate) fn run(
        &self,
        x: &Tensor,
        lengths: Option<&Tensor>,
        start: [Option<&Tensor>; 2],
    ) -> Result<[Tensor; 3]> {
        let [steps, ..] = dims::<3>(x)?;
        let lengths = lengths.map(Tensor::as_slice::<i32>).transpose()?;
        let is_bad = |&&length: &&i32| !usize::try_from(length).is_ok_and(|length| length <= steps);
        if let Some(length) = lengths.unwrap_or_default().iter().find(is_bad) {
            return Err(Error::invalid(format!("sequence length {length} is outside 0..={steps}")));
        }
        with_float!(x.dtype(), T => self.run_in::<T>(x, lengths, start))
    }

    fn run_in<T: Float>(
        &self,
        x: &Tensor,
        lengths: Option<&[i32]>,
        start: [Option<&Tensor>; 2],
    ) -> Result<[Tensor; 3]> {
        let ([steps, batch, features], [directions, gates, hidden]) =
            (dims(x)?, dims(self.hidden_weights)?);
        let shape = [steps, directions, batch, hidden];
        let (mut all, mut states) =
            (scratch::<T>(&shape)?, [scratch::<T>(&shape[1..])?, scratch(&shape[1..])?]);
        for (state, start) in states.iter_mut().zip(start) {
            if let Some(start) = start {
                state.copy_from_slice(&elements(start)?);
            }
        }
        let [mut hiddens, mut cells] = states;
        let length = |entry: usize| lengths.map_or(steps, |lengths| lengths[entry] as usize);
        let (inputs, w, r) = (
            &*elements::<T>(x)?,
            &*elements::<T>(self.input_weights)?,
            &*elements::<T>(self.hidden_weights)?,
        );
        let (biases, no_bias) = (optional::<T>(self.biases)?, scratch::<T>(&[2, gates])?);
        let peepholes = optional::<T>(if let Cell::Lstm { peepholes, .. } = self.cell {
            peepholes
        } else {
            None
        })?;

        let size = (batch * hidden).max(1);
        for (index, (h, c)) in hiddens.chunks_mut(size).zip(cells.chunks_mut(size)).enumerate() {
            let biases = biases.as_deref().map_or(&*no_bias, |biases| &biases[index * 2 * gates..]);
            let direction = Direction {
                layer: self,
                hidden,
                weights: &r[index * gates * hidden..],
                bias: &biases[gates..2 * gates],
                peepholes: peepholes.as_deref().map(|all| &all[index * 3 * hidden..][..3 * hidden]),
                activations: &self.activations[index * self.activations.len() / directions..],
            };
            let mut projected = scratch::<T>(&[steps, batch, gates])?;
            projected.chunks_mut(gates).for_each(|row| row.copy_from_slice(&biases[..gates]));
            let w = Matrix::new(&w[index * gates * features..], gates, features).transposed();
            matmul(
                &mut projected,
                gates,
                Matrix::new(inputs, steps * batch, features),
                w,
                T::ONE,
                T::ONE,
            )?;

            let reversed = self.last_reversed && index + 1 == directions;
            let mut recurrent = scratch::<T>(&[batch, gates])?;
            for step in 0..steps {
                direction.project(&mut recurrent, h, 0..gates)?;
                for entry in (0..batch).filter(|&entry| step < length(entry)) {
                    let time = if reversed { length(entry) - 1 - step } else { step };
                    let (h, c) =
                        (&mut h[entry * hidden..][..hidden], &mut c[entry * hidden..][..hidden]);
                    let from_input = &mut projected[(time * batch + entry) * gates..][..gates];
                    direction.advance(
                        from_input,
                        &mut recurrent[entry * gates..][..gates],
                        h,
                        c,
                    )?;
                    all[((time * directions + index) * batch + entry) * hidden..][..hidden]
                        .copy_from_slice(h);
                }
            }
            for entry in (0..batch).filter(|&entry| length(entry) == 0) {
                h[entry * hidden..][..hidden].fill(T::ZERO);
                c[entry * hidden..][..hidden].fill(T::ZERO);
            }
        }
        let finish = |shape, values| Tensor::new(shape, values)?.cast(x.dtype());
        Ok([finish(&shape[..], all)?, finish(&shape[1..], hiddens)?, finish(&shape[1..], cells)?])
    }
}

impl<T: Float> Direction<'_, T> {
    /// Applies some rows of the hidden weights, and their biases, to each state in `h`.
    fn project(&self, out: &mut [T], h: &[T], rows: std::ops::Range<usize>) -> Result<()> {
        out.chunks_mut(rows.len()).for_each(|out| out.copy_from_slice(&self.bias[rows.clone()]));
        let weights =
            Matrix::new(&self.weights[rows.start * self.hidden..], rows.len(), self.hidden);
        let h = Matrix::new(h, h.len() / self.hidden, self.hidden);
        matmul(out, rows.len(), h, weights.transposed(), T::ONE, T::ONE)
    }

    /// Takes one step, given what the input and the hidden state contribute to the gates.
    fn advance(
        &self,
        gates: &mut [T],
        recurrent: &mut [T],
        h: &mut [T],
        c: &mut [T],
    ) -> Result<()> {
        let n = self.hidden;
        let activate =
            |which: usize, values: &mut [T]| self.activations[which].apply(values, self.layer.clip);
        match self.layer.cell {
            Cell::Plain => {
                add(gates, recurrent);
                activate(0, gates);
                h.copy_from_slice(gates);
            }
            Cell::Gru { resets_last } => {
                let ((gates, candidate), (recurrent, recalled)) =
                    (gates.split_at_mut(2 * n), recurrent.split_at_mut(2 * n));
                add(gates, recurrent);
                activate(0, gates);
                let (update, reset) = gates.split_at_mut(n);
                if resets_last {
                    multiply(recalled, reset);
                } else {
                    multiply(reset, h);
                    self.project(recalled, reset, 2 * n..3 * n)?;
                }
                add(candidate, recalled);
                activate(1, candidate);
                (0..n).for_each(|i| h[i] = (T::ONE - update[i]) * candidate[i] + update[i] * h[i]);
            }
            Cell::Lstm { coupled, .. } => {
                add(gates, recurrent);
                let open = |gate: usize, gates: &mut [T], c: &[T]| {
                    if let Some(peepholes) = self.peepholes {
                        (gate * n..).zip(c).for_each(|(i, &c)| gates[i] += peepholes[i] * c);
                    }
                    activate(0, &mut gates[gate * n..][..n]);
                };
                open(0, gates, c);
                open(2, gates, c);
                activate(1, &mut gates[3 * n..]);
                for i in 0..n {
                    let kept = if coupled { T::ONE - gates[i] } else { gates[2 * n + i] };
                    c[i] = kept * c[i] + gates[i] * gates[3 * n + i];
                }
                open(1, gates, c);
                h.copy_from_slice(c);
                self.activations[2].apply(h, None);
                multiply(h, &gates[n..]);
            }
        }
        Ok(())
    }
}

fn add<T: Float>(to: &mut [T], from: &[T]) {
    to.iter_mut().zip(from).for_each(|(to, &x)| *to += x);
}

fn multiply<T: Float>(to: &mut [T], by: &[T]) {
    to.iter_mut().zip(by).for_each(|(to, &x)| *to *= x);
}
