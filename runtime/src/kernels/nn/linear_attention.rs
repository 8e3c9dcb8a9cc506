//! Attention that keeps a matrix of associations instead of a cache of keys and values.

use super::float::{dims, elements, optional, scratch};
use crate::{Result, Tensor};

/// Sequences of shape `[batch, length, heads * size]`, and how they update the state.
pub(crate) struct Recurrence<'a> {
    pub(crate) query: &'a Tensor,
    pub(crate) key: &'a Tensor,
    pub(crate) value: &'a Tensor,
    /// The logarithm of what is kept at each step, for each head or each row of its state.
    pub(crate) decay: Option<&'a Tensor>,
    /// The rate at which the state's answer to a key moves to its value, for each head or for all.
    pub(crate) rate: Option<&'a Tensor>,
    pub(crate) scale: f32,
    /// The heads of the result.
    pub(crate) heads: usize,
}

impl Recurrence<'_> {
    /// Advances a state `[batch, heads, key size, value size]`. Returns the answers to the queries,
    /// the last state and, with `trace`, the state after each token.
    pub(crate) fn run(&self, start: &Tensor, trace: bool) -> Result<Vec<Tensor>> {
        let ([batch, heads, depth, width], length) = (dims(start)?, self.query.shape()[1]);
        let (shape, trace_shape) =
            ([batch, length, self.heads * width], [batch, length, heads, depth, width]);
        let (mut out, mut states) = (scratch::<f32>(&shape)?, scratch::<f32>(start.shape())?);
        let mut traced = scratch::<f32>(if trace { &trace_shape } else { &[0] })?;
        states.copy_from_slice(&elements(start)?);

        let [query, key, value] = [self.query, self.key, self.value].map(elements::<f32>);
        let (query, key, value) = (&*query?, &*key?, &*value?);
        let (decay, rate) = (optional::<f32>(self.decay)?, optional::<f32>(self.rate)?);
        let (readers, size) = (self.heads / heads, depth * width);
        // Each sequence has a whole number of its own units for, or shared among, those of `count`.
        let unit = |index: usize, count: usize, own: usize| {
            (index as u128 * own as u128 / count as u128) as usize
        };
        let slots = batch * length * heads;
        for (index, state) in states.chunks_mut(size.max(1)).enumerate() {
            for token in (0..length).map(|step| index / heads * length + step) {
                let slot = token * heads + index % heads;
                let key = &key[unit(slot, slots, key.len() / depth) * depth..][..depth];
                if let Some(decay) = decay.as_deref() {
                    for (row, state) in (slot * depth..).zip(state.chunks_mut(width)) {
                        let kept = decay[unit(row, slots * depth, decay.len())].exp();
                        state.iter_mut().for_each(|x| *x *= kept);
                    }
                }
                let mut update = value[slot * width..][..width].to_vec();
                if let Some(rate) = rate.as_deref() {
                    recall(&mut update, state, key, -1.0);
                    let rate = rate[unit(slot, slots, rate.len())];
                    update.iter_mut().for_each(|x| *x *= rate);
                }
                for (state, key) in state.chunks_mut(width).zip(key) {
                    state.iter_mut().zip(&update).for_each(|(x, update)| *x += key * update);
                }
                for reader in slot * readers..(slot + 1) * readers {
                    let query =
                        &query[unit(reader, slots * readers, query.len() / depth) * depth..];
                    recall(&mut out[reader * width..][..width], state, query, self.scale);
                }
                if trace {
                    traced[slot * size..][..size].copy_from_slice(state);
                }
            }
        }
        let mut results = vec![
            Tensor::new(&shape, out)?.cast(self.query.dtype())?,
            Tensor::new(start.shape(), states)?.cast(start.dtype())?,
        ];
        if trace {
            results.push(Tensor::new(&trace_shape, traced)?.cast(start.dtype())?);
        }
        Ok(results)
    }
}

/// Adds `factor` times the state's answer to a key.
fn recall(out: &mut [f32], state: &[f32], key: &[f32], factor: f32) {
    for (row, key) in state.chunks(out.len()).zip(key) {
        out.iter_mut().zip(row).for_each(|(out, x)| *out += factor * key * x);
    }
}
