//! Rotary position embeddings.

use super::float::{build, checked_index, elements};
use crate::{Result, Tensor};

/// Rotates pairs of features in each head of `[batch, heads, length, size]` or
/// `[batch, length, heads * size]`.
///
/// The tables have a row for each token, or the rows that `positions` names, and a column for each
/// pair. A pair is two neighbours if `interleaved`, and otherwise one from each half.
pub(crate) fn rotate(
    x: &Tensor,
    [cos, sin]: [&Tensor; 2],
    positions: Option<&Tensor>,
    heads: usize,
    interleaved: bool,
) -> Result<Tensor> {
    let (length, pairs) = (x.shape()[x.rank() - 2], cos.shape()[cos.rank() - 1]);
    // How many tokens the tables or the positions serve: a batch of one serves every entry.
    let tokens = positions.map_or(cos.len() / pairs.max(1), Tensor::len);
    let (rows, packed) = (cos.shape()[0], x.rank() == 3);
    build::<f32>(x.dtype(), x.shape(), |out| {
        out.copy_from_slice(&elements(x)?);
        if pairs == 0 {
            return Ok(());
        }
        let (cos, sin) = (&*elements::<f32>(cos)?, &*elements::<f32>(sin)?);
        let positions = positions.map(Tensor::as_slice::<i64>).transpose()?;
        let size = x.shape()[x.rank() - 1] / if packed { heads } else { 1 };
        for (index, head) in out.chunks_mut(size).enumerate() {
            let token = if packed {
                index / heads
            } else {
                index / (heads * length) * length + index % length
            };
            let row = match positions {
                Some(positions) => checked_index(positions[token % tokens], rows, "position")?,
                None => token % tokens,
            };
            for (pair, (cos, sin)) in
                cos[row * pairs..][..pairs].iter().zip(&sin[row * pairs..]).enumerate()
            {
                let (a, b) =
                    if interleaved { (2 * pair, 2 * pair + 1) } else { (pair, pairs + pair) };
                (head[a], head[b]) = (cos * head[a] - sin * head[b], sin * head[a] + cos * head[b]);
            }
        }
        Ok(())
    })
}
