//! Codes of fewer than 8 bits, which files store as one stream of bits, lowest first.

use crate::{DType, Result, Tensor};

/// Whether files store several elements of this type in a byte.
pub(super) fn is_packed(dtype: DType) -> bool {
    (1..8).contains(&dtype.bits())
}

/// `stream` holds all the elements of the shape.
pub(super) fn unpack(dtype: DType, shape: &[usize], stream: &[u8]) -> Result<Tensor> {
    Tensor::build_bytes(dtype, shape, |codes| {
        for (index, code) in codes.iter_mut().enumerate() {
            let start = index * dtype.bits() as usize;
            let pair = [stream[start / 8], stream.get(start / 8 + 1).copied().unwrap_or(0)];
            *code = (u16::from_le_bytes(pair) >> (start % 8)) as u8;
        }
        Ok(())
    })
}

pub(super) fn pack(tensor: &Tensor) -> Vec<u8> {
    let bits = tensor.dtype().bits() as usize;
    let mut stream = vec![0; (tensor.len() * bits).div_ceil(8)];
    for (index, &code) in tensor.as_bytes().iter().enumerate() {
        let pair = (u16::from(code) << (index * bits % 8)).to_le_bytes();
        stream[index * bits / 8..].iter_mut().zip(pair).for_each(|(byte, part)| *byte |= part);
    }
    stream
}
