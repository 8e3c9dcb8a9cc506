//! Scaled dot-product attention, over blocks of queries.

use std::ops::Range;

use super::{
    float::{Float, checked_index, dims, elements, scratch, sum_of, with_float},
    window::tiles,
};
use crate::{
    DType, Result, Tensor,
    kernels::{
        broadcast::Broadcast,
        math::{Matrix, SHARED_WORK, fold_in_lanes, matmul},
        parallel::for_each,
        permute,
        simd::widest,
    },
};

/// How many queries have their scores in memory at once.
const QUERY_BLOCK: usize = 128;

/// Turns `[batch, length, heads * size]` into `[batch, heads, length, size]`, unless it is that.
pub(crate) fn split_heads(x: &Tensor, heads: usize) -> Result<Tensor> {
    let &[batch, length, hidden] = x.shape() else { return Ok(x.clone()) };
    permute(&x.reshape(&[batch, length, heads, hidden / heads])?, &[0, 2, 1, 3])
}

/// Undoes [`split_heads`], if `shape` has three axes.
pub(crate) fn merge_heads(x: Tensor, shape: &[usize]) -> Result<Tensor> {
    if shape.len() == 3 { permute(&x, &[0, 2, 1, 3])?.reshape(shape) } else { Ok(x) }
}

/// Extends each head of a cache `[batch, heads, length, size]` by new tokens.
pub(crate) fn append(past: &Tensor, new: &Tensor) -> Result<Tensor> {
    let [batch, heads, length, size] = dims(past)?;
    Tensor::build_bytes(past.dtype(), &[batch, heads, length + new.shape()[2], size], |out| {
        let count = (batch * heads).max(1);
        for (head, out) in out.chunks_mut((out.len() / count).max(1)).enumerate() {
            let (start, end) = out.split_at_mut(past.as_bytes().len() / count);
            start.copy_from_slice(&past.as_bytes()[head * start.len()..][..start.len()]);
            end.copy_from_slice(&new.as_bytes()[head * end.len()..][..end.len()]);
        }
        Ok(())
    })
}

/// A point on the way from the product of queries and keys to the weights of the values.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stage {
    Product,
    Capped,
    Masked,
    Weights,
}

/// Everything about an attention but its queries, keys and values.
pub(crate) struct Attender<'a> {
    pub(crate) scale: f64,
    /// If positive, the bound that scores approach through `tanh`.
    pub(crate) softcap: f64,
    /// Which keys take part, or what to add to their scores. It broadcasts to all but the last
    /// axis of the scores.
    pub(crate) mask: Option<&'a Tensor>,
    /// Whether a mask of width 1 holds for all keys. Otherwise keys beyond a mask are hidden.
    pub(crate) mask_broadcasts: bool,
    /// How many keys come before the first query.
    pub(crate) past: usize,
    /// For each batch entry, how many keys are in use. The queries are then the last of those.
    pub(crate) lengths: Option<&'a [i64]>,
    /// How far a query sees to its left and to its right, where that is limited.
    pub(crate) reach: [Option<i64>; 2],
    /// The stage at which to return the scores too.
    pub(crate) report: Option<Stage>,
    /// Whether to compute in `f64` whatever the inputs are.
    pub(crate) double: bool,
}

impl Attender<'_> {
    /// The result, then the scores if they are asked for. All are `[batch, heads, length, size]`.
    pub(crate) fn attend(
        &self,
        q: &Tensor,
        k: &Tensor,
        v: &Tensor,
    ) -> Result<(Tensor, Option<Tensor>)> {
        let widest = if self.double || v.dtype() == DType::F64 { DType::F64 } else { q.dtype() };
        with_float!(widest, T => self.attend_in::<T>(q, k, v))
    }

    /// The keys that a query may see, whatever the mask says.
    fn visible(&self, entry: usize, query: usize, [queries, keys]: [usize; 2]) -> Range<usize> {
        let used = self.lengths.map(|lengths| i128::from(lengths[entry]));
        let at = query as i128 + used.map_or(self.past as i128, |used| used - queries as i128);
        let [left, right] = self.reach.map(|reach| i128::from(reach.unwrap_or(i64::MAX)));
        let end = (at + right + 1).min(used.unwrap_or(i128::MAX)).clamp(0, keys as i128);
        (at - left).clamp(0, end) as usize..end as usize
    }

    fn attend_in<T: Float>(
        &self,
        q: &Tensor,
        k: &Tensor,
        v: &Tensor,
    ) -> Result<(Tensor, Option<Tensor>)> {
        let ([batch, heads, queries, depth], [_, kv_heads, keys, width]) = (dims(q)?, dims(v)?);
        let (shape, scores_shape) = ([batch, heads, queries, width], [batch, heads, queries, keys]);
        for &used in self.lengths.unwrap_or_default() {
            checked_index(used, keys + 1, "nonpad_kv_seqlen")?;
        }
        let dtype = q.dtype();
        let mut out = scratch::<T>(&shape)?;
        let mut report = scratch::<T>(if self.report.is_some() { &scores_shape } else { &[0] })?;
        let has_work = keys > 0 && !(out.is_empty() && report.is_empty());

        let (q, k, v) = (&*elements::<T>(q)?, &*elements::<T>(k)?, &*elements::<T>(v)?);
        let mask = self.mask.map(|mask| Mask::new(mask, &scores_shape)).transpose()?;
        let attend = |(head, out, report): (usize, &mut [T], &mut [T])| {
            let shared = head / (heads / kv_heads) * keys;
            let k = Matrix::new(&k[shared * depth..], keys, depth).transposed();
            let v = Matrix::new(&v[shared * width..], keys, width);
            let mut scores = scratch::<T>(&[queries.min(QUERY_BLOCK), keys])?;
            for block in tiles(queries, QUERY_BLOCK) {
                let q =
                    Matrix::new(&q[(head * queries + block.start) * depth..], block.len(), depth);
                matmul(&mut scores, keys, q, k, T::from_f64(self.scale), T::ZERO)?;
                for (query, scores) in block.clone().zip(scores.chunks_mut(keys)) {
                    let visible = self.visible(head / heads, query, [queries, keys]);
                    let bias = mask.as_ref().map(|mask| mask.row(head * queries + query));
                    let report = report.get_mut(query * keys..(query + 1) * keys);
                    widest(
                        #[inline(always)]
                        || self.weigh(scores, visible, bias, report),
                    );
                }
                let weights = Matrix::new(&scores, block.len(), keys);
                matmul(&mut out[block.start * width..], width, weights, v, T::ONE, T::ZERO)?;
            }
            Ok(())
        };
        let (mut outs, mut reports) =
            (out.chunks_mut((queries * width).max(1)), report.chunks_mut((queries * keys).max(1)));
        let mut jobs = (0..if has_work { batch * heads } else { 0 }).map(|head| {
            (head, outs.next().unwrap_or_default(), reports.next().unwrap_or_default())
        });
        match q.len().saturating_mul(keys) < SHARED_WORK {
            true => jobs.try_for_each(attend)?,
            false => for_each(jobs.collect(), &attend)?,
        }
        let report = self.report.map(|_| Tensor::new(&scores_shape, report)?.cast(dtype));
        Ok((Tensor::new(&shape, out)?.cast(dtype)?, report.transpose()?))
    }

    /// Turns the scores of one query into weights. With every key hidden, they are all zero.
    #[inline(always)]
    fn weigh<T: Float>(
        &self,
        scores: &mut [T],
        mut visible: Range<usize>,
        bias: Option<&[T]>,
        mut report: Option<&mut [T]>,
    ) {
        let mut reached = |stage, scores: &[T]| {
            if let Some(report) = report.as_mut().filter(|_| self.report == Some(stage)) {
                report.copy_from_slice(scores);
            }
        };
        reached(Stage::Product, scores);
        if self.softcap > 0.0 {
            let cap = T::from_f64(self.softcap);
            scores.iter_mut().for_each(|score| *score = cap * (*score / cap).tanh());
        }
        reached(Stage::Capped, scores);
        if let Some(bias) = bias {
            let add = |score: &mut T, bias| {
                *score = if bias == T::NEG_INFINITY { bias } else { *score + bias }
            };
            match *bias {
                [bias] if self.mask_broadcasts => {
                    scores.iter_mut().for_each(|score| add(score, bias))
                }
                _ => {
                    scores.iter_mut().zip(bias).for_each(|(score, &bias)| add(score, bias));
                    visible = visible.start.min(bias.len())..visible.end.min(bias.len());
                }
            }
        }
        scores[..visible.start].fill(T::NEG_INFINITY);
        scores[visible.end..].fill(T::NEG_INFINITY);
        reached(Stage::Masked, scores);
        scores[..visible.start].fill(T::ZERO);
        scores[visible.end..].fill(T::ZERO);
        softmax(&mut scores[visible]);
        reached(Stage::Weights, scores);
    }
}

#[inline(always)]
fn softmax<T: Float>(scores: &mut [T]) {
    if scores.iter().all(|&score| score == T::NEG_INFINITY) {
        return scores.fill(T::ZERO);
    }
    let greatest = fold_in_lanes(scores, T::NEG_INFINITY, T::max);
    for score in &mut *scores {
        *score = (*score - greatest).exp();
    }
    let factor = T::from_f64(sum_of(scores, |x| x).recip());
    scores.iter_mut().for_each(|score| *score *= factor);
}

/// What is added to each row of scores.
struct Mask<T> {
    biases: Vec<T>,
    rows: Broadcast,
    width: usize,
}

impl<T: Float> Mask<T> {
    fn new(mask: &Tensor, scores: &[usize; 4]) -> Result<Self> {
        let (&width, rows) = mask.shape().split_last().unwrap_or((&1, &[]));
        let mut biases = scratch::<T>(mask.shape())?;
        biases.copy_from_slice(&elements(mask)?);
        if mask.dtype() == DType::Bool {
            biases
                .iter_mut()
                .for_each(|x| *x = if *x == T::ONE { T::ZERO } else { T::NEG_INFINITY });
        }
        Ok(Self { biases, rows: Broadcast::new(rows, &scores[..3])?, width })
    }

    fn row(&self, row: usize) -> &[T] {
        &self.biases[self.rows.source(row) * self.width..][..self.width]
    }
}
