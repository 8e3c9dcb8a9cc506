//! Tuned kernels of the attentions.

use super::*;
use crate::{
    DType, Outputs, Result, Tensor,
    kernels::nn::{
        attention::{Attender, Stage, append, merge_heads, split_heads},
        linear_attention::Recurrence,
    },
};

impl AttentionKernel for Attention {
    fn compute(
        &self,
        inputs: AttentionInputs<&Tensor>,
        lets: AttentionLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let cached = |past: Option<&Tensor>, new: &Tensor| {
            let new = split_heads(new, lets.k[1] as usize)?;
            past.map_or(Ok(new.clone()), |past| append(past, &new))
        };
        let (k, v) = (cached(inputs.past_key, inputs.k)?, cached(inputs.past_value, inputs.v)?);
        let stages = [Stage::Product, Stage::Capped, Stage::Masked, Stage::Weights];
        let right = if self.is_causal() { 0 } else { self.right_window_size() };
        let attender = Attender {
            scale: self.scale().unwrap_or((lets.q[3].max(1) as f64).sqrt().recip()),
            softcap: self.softcap(),
            mask: inputs.attn_mask,
            mask_broadcasts: lets.mask_broadcasts
                || lets.mask_dims.is_some_and(|dims| dims.is_empty()),
            past: lets.past.unwrap_or(0) as usize,
            lengths: inputs.nonpad_kv_seqlen.map(Tensor::as_slice).transpose()?,
            reach: [self.left_window_size(), right].map(|size| (size >= 0).then_some(size)),
            report: (outputs.len() > 3).then(|| stages[self.qk_matmul_output_mode() as usize]),
            double: self.softmax_precision() == Some(DType::F64),
        };
        let (y, scores) = attender.attend(&split_heads(inputs.q, lets.q[1] as usize)?, &k, &v)?;
        Ok([merge_heads(y, outputs.shape(0)?)?, k, v].into_iter().chain(scores).collect())
    }
}

impl LinearAttentionKernel for LinearAttention {
    fn compute(
        &self,
        inputs: LinearAttentionInputs<&Tensor>,
        lets: LinearAttentionLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let LinearAttentionInputs { query, key, value, past_state, decay, beta: rate } = inputs;
        let start = match past_state {
            Some(past) => past.clone(),
            None => Tensor::build_bytes(query.dtype(), outputs.shape(1)?, |_| Ok(()))?,
        };
        let scale =
            if self.scale() == 0.0 { (lets.key_size as f64).sqrt().recip() } else { self.scale() }
                as f32;
        let heads = lets.output_heads as usize;
        Recurrence { query, key, value, decay, rate, scale, heads }.run(&start, outputs.len() > 2)
    }
}
