//! NumPy's `.npy` format, versions 1 to 3, for arrays of numbers, bools and strings.

use bytes::Bytes;

use super::{
    format::{NPY_MAGIC, mismatch},
    malformed,
    tensor::{Endian, from_bytes, to_little_endian},
};
use crate::{DType, Error, ErrorKind, Result, Tensor, kernels::permute};

const CODES: [(&str, DType); 12] = [
    ("b1", DType::Bool),
    ("i1", DType::I8),
    ("i2", DType::I16),
    ("i4", DType::I32),
    ("i8", DType::I64),
    ("u1", DType::U8),
    ("u2", DType::U16),
    ("u4", DType::U32),
    ("u8", DType::U64),
    ("f2", DType::F16),
    ("f4", DType::F32),
    ("f8", DType::F64),
];

pub(super) fn decode(file: &Bytes) -> Result<Tensor> {
    let (header, data) = split(file)?;
    let descr = entry(header, "descr")?;
    let mut shape = shape(entry(header, "shape")?)?;
    match entry(header, "fortran_order")? {
        order if order.starts_with("False") => elements(descr, &shape, data),
        order if order.starts_with("True") => {
            shape.reverse();
            let axes: Vec<_> = (0..shape.len()).rev().collect();
            permute(&elements(descr, &shape, data)?, &axes)
        }
        _ => Err(malformed("`fortran_order` in the .npy header is neither True nor False")),
    }
}

/// The text of the header, and the elements after it.
fn split(file: &Bytes) -> Result<(&str, Bytes)> {
    let truncated = || malformed("the file is truncated inside its .npy header");
    let (start, length) = match file.strip_prefix(NPY_MAGIC) {
        None => return Err(mismatch(file, "NumPy array", "it does not start with \\x93NUMPY")),
        Some(&[1, _, a, b, ..]) => (10, u16::from_le_bytes([a, b]).into()),
        Some(&[2 | 3, _, a, b, c, d, ..]) => (12, u32::from_le_bytes([a, b, c, d]) as usize),
        Some(&[version @ (0 | 4..), ..]) => {
            return Err(Error::unsupported(format!(".npy version {version} is not known")));
        }
        Some(_) => return Err(truncated()),
    };
    let header = file[start..].get(..length).ok_or_else(truncated)?;
    let header = str::from_utf8(header).map_err(|_| malformed("the .npy header is not text"))?;
    Ok((header, file.slice(start + length..)))
}

/// The header from the start of a key's value. It is a Python dict, with its keys in any order.
fn entry<'a>(header: &'a str, key: &str) -> Result<&'a str> {
    let value = header.split_once(key).and_then(|(_, rest)| {
        Some(rest.strip_prefix(['\'', '"'])?.trim_start().strip_prefix(':')?.trim_start())
    });
    value.ok_or_else(|| malformed(format!("the .npy header has no `{key}`")))
}

/// `value` is the header from its `descr` on.
fn elements(value: &str, shape: &[usize], data: Bytes) -> Result<Tensor> {
    let quoted = value.strip_prefix(['\'', '"']).and_then(|rest| rest.split(['\'', '"']).next());
    let descr = quoted.ok_or_else(|| Error::unsupported("an array of records is no tensor"))?;
    let code = descr.strip_prefix(['<', '>', '|', '=']).unwrap_or(descr);
    let endian = match descr.chars().next() {
        Some('<') => Endian::Little,
        Some('>') => Endian::Big,
        _ => Endian::NATIVE,
    };
    if let Some(length @ 1..) = code.strip_prefix('U').and_then(|length| length.parse().ok()) {
        return strings(
            &from_bytes(DType::U32, &[shape, &[length]].concat(), data, endian)?,
            length,
            shape,
        );
    }
    match CODES.iter().find(|(known, _)| *known == code) {
        Some(&(_, dtype)) => from_bytes(dtype, shape, data, endian),
        None => Err(Error::unsupported(format!("no kernel computes on NumPy's type {descr:?}"))),
    }
}

/// Each string is stored as `length` code points, with zeros after its end.
fn strings(points: &Tensor, length: usize, shape: &[usize]) -> Result<Tensor> {
    let string = |points: &[u32]| {
        let padded: String =
            points.iter().map(|&point| char::from_u32(point)).collect::<Option<_>>()?;
        Some(padded.trim_end_matches('\0').to_owned())
    };
    let strings: Option<Vec<_>> = points.as_slice()?.chunks(length).map(string).collect();
    Tensor::from_strings(shape, &strings.ok_or_else(|| malformed("a string is not Unicode"))?)
}

fn shape(value: &str) -> Result<Vec<usize>> {
    let sizes =
        value.strip_prefix('(').and_then(|rest| rest.split_once(')')).and_then(|(sizes, _)| {
            // Python 2 wrote long integers as `3L`.
            let sizes = sizes.trim().split_terminator(',');
            sizes.map(|size| size.trim().trim_end_matches('L').parse().ok()).collect()
        });
    sizes.ok_or_else(|| malformed("`shape` in the .npy header is no tuple of sizes"))
}

/// The header and the elements.
pub(super) fn encode(tensor: &Tensor) -> Result<[Bytes; 2]> {
    let dtype = tensor.dtype();
    if let Ok(strings) = tensor.strings() {
        let length = strings.iter().map(|string| string.chars().count()).fold(1, usize::max);
        let points = Tensor::build(&[strings.len(), length], |out: &mut [u32]| {
            for (out, string) in out.chunks_mut(length).zip(&strings) {
                out.iter_mut().zip(string.chars()).for_each(|(out, letter)| *out = letter.into());
            }
            Ok(())
        })?;
        return Ok([
            header(&format!("<U{length}"), tensor.shape())?.into(),
            to_little_endian(&points),
        ]);
    }
    let Some((code, _)) = CODES.iter().find(|(_, known)| *known == dtype) else {
        return Err(Error::unsupported(format!(".npy has no {dtype} elements; use .pb")));
    };
    let order = if dtype.width() == 1 { '|' } else { '<' };
    Ok([header(&format!("{order}{code}"), tensor.shape())?.into(), to_little_endian(tensor)])
}

fn header(descr: &str, shape: &[usize]) -> Result<Vec<u8>> {
    let sizes: String = shape.iter().map(|size| format!("{size},")).collect();
    let dict = format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': ({sizes})}}");
    // The elements start at a multiple of 64, after the first 10 bytes and a newline.
    let width = (dict.len() + 11).next_multiple_of(64) - 11;
    let length = u16::try_from(width + 1)
        .map_err(|_| Error::new(ErrorKind::Limit, "the tensor has too many axes for .npy"))?;
    Ok([NPY_MAGIC, &[1, 0], &length.to_le_bytes(), format!("{dict:width$}\n").as_bytes()].concat())
}
