//! Tensors of strings.
//!
//! An element is a `u64`: a place in a table that the tensor shares with those made from it. So a
//! kernel moves strings as it moves numbers. The table is sorted, has no repeats and starts with
//! the empty string, so places compare as their strings do, and 0 is the empty string.

use std::{borrow::Cow, sync::Arc};

use super::Tensor;
use crate::{DType, Error, ErrorKind, Result, with_element};

pub(super) type Table = Arc<Vec<Box<str>>>;

fn table_of<'a>(strings: impl Iterator<Item = &'a str>) -> Table {
    let mut all: Vec<_> = strings.chain([""]).collect();
    all.sort_unstable();
    all.dedup();
    Arc::new(all.into_iter().map(Box::from).collect())
}

impl Tensor {
    /// A tensor of the given strings, which must be as many as the shape holds.
    ///
    /// ```
    /// use opspec::{Tensor, kernels::permute};
    ///
    /// let words = Tensor::from_strings(&[2, 2], &["a", "b", "c", "d"])?;
    /// assert_eq!(permute(&words, &[1, 0])?.strings()?, ["a", "c", "b", "d"]);
    /// # Ok::<(), opspec::Error>(())
    /// ```
    pub fn from_strings(shape: &[usize], strings: &[impl AsRef<str>]) -> Result<Self> {
        let strings: Vec<_> = strings.iter().map(AsRef::as_ref).collect();
        Self::in_table(shape, &strings, &table_of(strings.iter().copied()))
    }

    fn in_table(shape: &[usize], strings: &[&str], table: &Table) -> Result<Self> {
        let place = |&string: &&str| table.partition_point(|entry| &**entry < string) as u64;
        let places = Self::new(shape, strings.iter().map(place).collect())?;
        Ok(Self { dtype: DType::String, table: Some(Arc::clone(table)), ..places })
    }

    /// The elements, if they are strings.
    pub fn strings(&self) -> Result<Vec<&str>> {
        let Some(table) = &self.table else {
            let message = format!("expected string elements, got {}", self.dtype);
            return Err(Error::new(ErrorKind::Type, message));
        };
        Ok(self.places().as_slice::<u64>()?.iter().map(|&place| &*table[place as usize]).collect())
    }

    /// For strings, `u64` elements that are ordered as they are. Other tensors stay as they are.
    pub(crate) fn places(&self) -> Self {
        let dtype = if self.table.is_some() { DType::U64 } else { self.dtype };
        Self { dtype, table: None, ..self.clone() }
    }

    /// The tensors, in a form in which equal elements have equal bytes. Only strings may change.
    pub(crate) fn comparable<'a>(tensors: &[&'a Self]) -> Result<Vec<Cow<'a, Self>>> {
        let tables = || tensors.iter().filter_map(|tensor| tensor.table.as_ref());
        if tables().zip(tables().skip(1)).all(|(a, b)| Arc::ptr_eq(a, b)) {
            return Ok(tensors.iter().map(|&tensor| Cow::Borrowed(tensor)).collect());
        }
        let strings: Vec<_> = tensors.iter().map(|tensor| tensor.strings().ok()).collect();
        let table = table_of(strings.iter().flatten().flatten().copied());
        let rewritten = tensors.iter().zip(&strings).map(|(&tensor, strings)| match strings {
            Some(strings) => Self::in_table(&tensor.shape, strings, &table).map(Cow::Owned),
            None => Ok(Cow::Borrowed(tensor)),
        });
        rewritten.collect()
    }

    /// As [`build_bytes`](Self::build_bytes), for elements that come from this tensor, or from
    /// those that are [`comparable`](Self::comparable) with it. It serves every element type.
    pub(crate) fn build_like(
        &self,
        shape: &[usize],
        fill: impl FnOnce(&mut [u8]) -> Result<()>,
    ) -> Result<Self> {
        let stored = if self.table.is_some() { DType::U64 } else { self.dtype };
        let built = Self::build_bytes(stored, shape, fill)?;
        Ok(Self { dtype: self.dtype, table: self.table.clone(), ..built })
    }

    /// A tensor of zeros, or of empty strings.
    #[doc(hidden)]
    pub fn zeros(dtype: DType, shape: &[usize]) -> Result<Self> {
        match dtype {
            DType::String => {
                Self::in_table(&[0], &[], &table_of([].into_iter()))?.build_like(shape, |_| Ok(()))
            }
            _ => Self::build_bytes(dtype, shape, |_| Ok(())),
        }
    }

    /// Each number in decimal. A float has 8 significant digits at most.
    pub(super) fn printed(&self) -> Result<Self> {
        let texts = match self.dtype {
            DType::Bool => self.cast(DType::U8)?.element_texts(usize::MAX),
            dtype if dtype.is_integer() => self.element_texts(usize::MAX),
            _ => self.cast(DType::F64)?.as_slice()?.iter().copied().map(float_text).collect(),
        };
        Self::from_strings(&self.shape, &texts)
    }

    /// The number that each string spells, converted as by `as`.
    pub(super) fn parsed(&self, dtype: DType) -> Result<Self> {
        let strings = self.strings()?;
        with_element!(dtype, T => Self::build(&self.shape, |out: &mut [T]| {
            for (out, text) in out.iter_mut().zip(&strings) {
                *out = match number(text, dtype.is_float())? {
                    Number::Whole(whole) => crate::Element::from_i128(whole),
                    Number::Real(real) => crate::Element::from_f64(real),
                };
            }
            Ok(())
        }))
    }
}

enum Number {
    Whole(i128),
    Real(f64),
}

fn number(text: &str, is_float: bool) -> Result<Number> {
    let whole = text.trim().parse().ok().filter(|_| !is_float).map(Number::Whole);
    (whole.or_else(|| text.trim().parse().ok().map(Number::Real)))
        .ok_or_else(|| Error::invalid(format!("the string {text:?} is no number")))
}

/// As C's `%.8g`, with ONNX's words for what is not finite.
fn float_text(number: f64) -> String {
    let scientific = format!("{number:.7e}");
    let Some((digits, exponent)) = scientific.split_once('e') else {
        return if number.is_nan() { "NaN".into() } else { scientific.to_uppercase() };
    };
    let shortest = |text: &str| text.parse().unwrap_or(number).to_string();
    match exponent.parse().unwrap_or(0) {
        -4..8 => shortest(&scientific),
        exponent => format!("{}e{exponent:+03}", shortest(digits)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_become_strings_and_come_back() -> Result<()> {
        let floats = Tensor::vector(vec![0.1_f32, -2.0, 1e8, 1.5e-5, f32::NEG_INFINITY, f32::NAN]);
        let texts = floats.cast(DType::String)?;
        assert_eq!(texts.strings()?, ["0.1", "-2", "1e+08", "1.5e-05", "-INF", "NaN"]);
        assert_eq!(texts.cast(DType::F32)?, floats);
        let large = Tensor::scalar(u64::MAX);
        assert_eq!(large.cast(DType::String)?.cast(DType::U64)?, large);
        Ok(())
    }

    #[test]
    fn a_string_that_is_no_number_is_named() -> Result<()> {
        let error = Tensor::from_strings(&[2], &[" 1 ", "one"])?.cast(DType::I32).unwrap_err();
        assert_eq!(error.message(), "the string \"one\" is no number");
        Ok(())
    }
}
