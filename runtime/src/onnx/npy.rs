//! NumPy's `.npy` format, versions 1 to 3, for arrays of numbers and bools.

use bytes::Bytes;

use super::{
    format::{NPY_MAGIC, mismatch},
    malformed,
    tensor::{Endian, from_bytes},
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
    let (dtype, endian) = element_type(entry(header, "descr")?)?;
    let mut shape = shape(entry(header, "shape")?)?;
    match entry(header, "fortran_order")? {
        order if order.starts_with("False") => from_bytes(dtype, &shape, data, endian),
        order if order.starts_with("True") => {
            shape.reverse();
            let axes: Vec<_> = (0..shape.len()).rev().collect();
            permute(&from_bytes(dtype, &shape, data, endian)?, &axes)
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

fn element_type(value: &str) -> Result<(DType, Endian)> {
    let quoted = value.strip_prefix(['\'', '"']).and_then(|rest| rest.split(['\'', '"']).next());
    let descr = quoted.ok_or_else(|| Error::unsupported("an array of records is no tensor"))?;
    let code = descr.strip_prefix(['<', '>', '|', '=']).unwrap_or(descr);
    let endian = match descr.chars().next() {
        Some('<') => Endian::Little,
        Some('>') => Endian::Big,
        _ => Endian::NATIVE,
    };
    match CODES.iter().find(|(known, _)| *known == code) {
        Some(&(_, dtype)) => Ok((dtype, endian)),
        None => Err(Error::unsupported(format!("no kernel computes on NumPy's type {descr:?}"))),
    }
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

/// What comes before the elements, which are to be little-endian.
pub(super) fn header(tensor: &Tensor) -> Result<Vec<u8>> {
    let dtype = tensor.dtype();
    let Some((code, _)) = CODES.iter().find(|(_, known)| *known == dtype) else {
        return Err(Error::unsupported(format!(".npy has no {dtype} elements; use .pb")));
    };
    let order = if dtype.width() == 1 { '|' } else { '<' };
    let sizes: String = tensor.shape().iter().map(|size| format!("{size},")).collect();
    let dict = format!("{{'descr': '{order}{code}', 'fortran_order': False, 'shape': ({sizes})}}");
    // The elements start at a multiple of 64, after the first 10 bytes and a newline.
    let width = (dict.len() + 11).next_multiple_of(64) - 11;
    let length = u16::try_from(width + 1)
        .map_err(|_| Error::new(ErrorKind::Limit, "the tensor has too many axes for .npy"))?;
    Ok([NPY_MAGIC, &[1, 0], &length.to_le_bytes(), format!("{dict:width$}\n").as_bytes()].concat())
}
