//! Kernels that read strings.

mod ngrams;

pub(crate) use ngrams::Ngrams;

use regex_lite::Regex;

use super::broadcast::Broadcast;
use crate::{DType, Error, Result, Tensor, tensor::zeroed};

/// Each string of `x` followed by that of `y`, where both are broadcast to `shape`.
pub(crate) fn concat(x: &Tensor, y: &Tensor, shape: &[usize]) -> Result<Tensor> {
    let (from_x, from_y) = (Broadcast::new(x.shape(), shape)?, Broadcast::new(y.shape(), shape)?);
    // A result that no memory holds fails here, with an error.
    let len = Tensor::zeros(DType::String, shape)?.len();
    let (x, y) = (x.strings()?, y.strings()?);
    let joined = (0..len).map(|at| [x[from_x.source(at)], y[from_y.source(at)]].concat());
    Tensor::from_strings(shape, &joined.collect::<Vec<_>>())
}

/// At most `most` parts of a text. An empty delimiter stands for any run of white space.
pub(crate) fn split<'a>(text: &'a str, delimiter: &str, most: usize) -> Vec<&'a str> {
    if !delimiter.is_empty() {
        return text.splitn(most, delimiter).collect();
    }
    let (mut parts, mut rest) = (Vec::new(), text.trim());
    while parts.len() + 1 < most
        && let Some((word, after)) = rest.split_once(char::is_whitespace)
    {
        parts.push(word);
        rest = after.trim_start();
    }
    parts.extend(Some(rest).filter(|rest| !rest.is_empty()));
    parts
}

/// A tensor of shape `[..dims, longest]` with these rows, the shorter ones filled up with `padding`.
pub(crate) fn padded_rows(dims: &[usize], rows: &[Vec<&str>], padding: &str) -> Result<Tensor> {
    let longest = rows.iter().map(Vec::len).max().unwrap_or(0);
    let strings = [vec![padding], rows.concat()].concat();
    let mut positions = zeroed(rows.len().saturating_mul(longest))?;
    let mut next = 1..;
    for (positions, row) in positions.chunks_mut(longest.max(1)).zip(rows) {
        positions[..row.len()].iter_mut().zip(&mut next).for_each(|(slot, at)| *slot = at);
    }
    let source = Tensor::from_strings(&[strings.len()], &strings)?;
    Tensor::gather(DType::String, &[&source], &positions, &[dims, &[longest]].concat())
}

/// Changes each letter that has a single one for its other case.
pub(crate) fn recased<I: ExactSizeIterator<Item = char>>(
    text: &str,
    change: fn(char) -> I,
) -> String {
    let single = |letter| Some(change(letter)).filter(|all| all.len() == 1)?.next();
    text.chars().map(|letter| single(letter).unwrap_or(letter)).collect()
}

/// The compiled pattern, or an error that says what is wrong with it.
pub(crate) fn regex(pattern: &str) -> Result<Regex> {
    Regex::new(pattern)
        .map_err(|cause| Error::invalid(format!("{pattern:?} is no regular expression: {cause}")))
}

/// Whether each string as a whole matches the pattern.
pub(crate) fn full_match(x: &Tensor, pattern: &str) -> Result<Tensor> {
    // Alone, a pattern with unbalanced brackets is found out.
    regex(pattern)?;
    let whole = regex(&format!(r"\A(?:{pattern})\z"))?;
    Tensor::new(x.shape(), x.strings()?.iter().map(|text| whole.is_match(text)).collect())
}
