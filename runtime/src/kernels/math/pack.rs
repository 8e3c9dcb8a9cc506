//! Storing small codes in as few bits as they need.

use super::lines::Lines;
use crate::{DType, Error, Result, Tensor};

/// Each `digits` codes along `axis` make a number in base `radix`, which takes `width` bits.
pub(crate) struct Packing {
    pub(crate) axis: usize,
    pub(crate) radix: u64,
    pub(crate) digits: usize,
    /// Less than 64.
    pub(crate) width: u32,
}

impl Packing {
    /// Packs `u8` codes into words of type `to`, which is `u8` or `u32`.
    pub(crate) fn pack(&self, codes: &Tensor, to: DType, shape: &[usize]) -> Result<Tensor> {
        let (lines, codes) = (Lines::along(codes.shape(), self.axis), codes.as_slice::<u8>()?);
        if let Some(code) = codes.iter().find(|&&code| u64::from(code) >= self.radix) {
            return Err(Error::invalid(format!("code {code} is not below {}", self.radix)));
        }
        let words = Tensor::build(shape, |out: &mut [u32]| {
            for line in 0..lines.count() {
                let mut groups = (0..lines.len).step_by(self.digits).map(|first| {
                    let digits = (first..lines.len.min(first + self.digits)).rev();
                    let digits = digits.map(|index| u64::from(codes[lines.place(line, index)]));
                    digits.fold(0, |number, digit| number * self.radix + digit)
                });
                let mut bits = Bits::default();
                for place in lines.resized(shape[self.axis]).places(line) {
                    out[place] = bits.take(to.bits(), &mut groups, self.width) as u32;
                }
            }
            Ok(())
        });
        words?.cast(to)
    }

    /// The `u8` codes in `words`.
    pub(crate) fn unpack(&self, words: &Tensor, shape: &[usize]) -> Result<Tensor> {
        let (word_bits, words) = (words.dtype().bits(), words.cast(DType::U32)?);
        let (lines, words) = (Lines::along(words.shape(), self.axis), words.as_slice::<u32>()?);
        Tensor::build(shape, |out: &mut [u8]| {
            for line in 0..lines.count() {
                let mut words = lines.places(line).map(|place| u64::from(words[place]));
                let (mut bits, mut number) = (Bits::default(), 0);
                for (index, place) in lines.resized(shape[self.axis]).places(line).enumerate() {
                    if index % self.digits == 0 {
                        number = bits.take(self.width, &mut words, word_bits);
                    }
                    out[place] = (number % self.radix) as u8;
                    number /= self.radix;
                }
            }
            Ok(())
        })
    }
}

/// Cuts a stream of numbers of one width into numbers of another, lowest bits first.
#[derive(Default)]
struct Bits {
    pending: u128,
    count: u32,
}

impl Bits {
    /// The next `wanted` bits. Zeros follow the end of the source.
    fn take(&mut self, wanted: u32, source: &mut impl Iterator<Item = u64>, width: u32) -> u64 {
        while self.count < wanted {
            self.pending |= u128::from(source.next().unwrap_or(0)) << self.count;
            self.count += width;
        }
        let taken = self.pending & ((1 << wanted) - 1);
        self.pending >>= wanted;
        self.count -= wanted;
        taken as u64
    }
}
