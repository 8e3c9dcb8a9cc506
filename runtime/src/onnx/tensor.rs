//! Tensors to and from `TensorProto`.

use std::sync::Arc;

use bytes::Bytes;

use super::{
    external::{Extent, Folder},
    malformed,
    packed::{is_packed, pack, unpack},
    proto::{self, SparseTensorProto, TensorProto},
    types::{self, sizes, static_type},
};
use crate::{
    DType, Element, Error, Result, Tensor, Value, tensor::element_count, value::MAX_CARRIED,
};

/// A constant, and its name. A large or external one is read when its elements are first needed.
pub(super) fn constant(encoded: &Bytes, folder: &Arc<Folder>) -> Result<(String, Value)> {
    let tensor: TensorProto = proto::decode(encoded, "a tensor")?;
    let value = lazy_value(&tensor, encoded, folder).map_err(|error| named(&tensor, error))?;
    Ok((tensor.name, value))
}

fn lazy_value(tensor: &TensorProto, encoded: &Bytes, folder: &Arc<Folder>) -> Result<Value> {
    let (dtype, shape) = (types::dtype(tensor.data_type.into())?, sizes(&tensor.dims)?);
    let count = element_count(&shape)?;
    if tensor.is_external {
        Extent::of(tensor)?;
    } else if dtype.is_runnable() && (count == 0 || stored_bytes(tensor, dtype) > 0) {
        // A model whose weights were stripped has none stored, and can still be inferred.
        check_size(dtype, &shape, stored_bytes(tensor, dtype))?;
        if count <= MAX_CARRIED {
            return elements(tensor, folder).map(Value::from);
        }
    }
    let streams = tensor.is_external && folder.streams && count > MAX_CARRIED;
    let (encoded, folder) = (encoded.clone(), Arc::clone(folder));
    let load = move || decode(&proto::decode(&encoded, "a tensor")?, &folder);
    let ty = static_type(dtype, &tensor.dims)?;
    Ok(if streams { Value::streamed(ty, load) } else { Value::deferred(ty, load) })
}

/// As [`constant`], for a sparse tensor. It is made dense when it is needed.
pub(super) fn sparse_constant(encoded: &Bytes, folder: &Arc<Folder>) -> Result<(String, Value)> {
    let sparse: SparseTensorProto = proto::decode(encoded, "a sparse tensor")?;
    let values: TensorProto = proto::decode(&sparse.values, "a sparse tensor")?;
    let ty = types::dtype(values.data_type.into()).and_then(|dtype| {
        element_count(&sizes(&sparse.dims)?)?;
        static_type(dtype, &sparse.dims)
    });
    let ty = ty.map_err(|error| named(&values, error))?;
    let (name, folder) = (values.name.clone(), Arc::clone(folder));
    let load = move || dense(&sparse, &values, &folder).map_err(|error| named(&values, error));
    Ok((name, Value::deferred(ty, load)))
}

fn dense(sparse: &SparseTensorProto, values: &TensorProto, folder: &Folder) -> Result<Tensor> {
    let (shape, values) = (sizes(&sparse.dims)?, elements(values, folder)?);
    let indices = match &sparse.indices {
        Some(indices) => elements(&proto::decode(indices, "a sparse tensor")?, folder)?,
        None => Tensor::vector(Vec::<i64>::new()),
    };
    // Each value has either one index into the flattened tensor, or one for each axis.
    let flat = [element_count(&shape)?];
    let limits = match *indices.shape() {
        [count] if count == values.len() => &flat[..],
        [count, rank] if count == values.len() && rank == shape.len() => &shape[..],
        _ => {
            let (indices, count) = (indices.shape(), values.len());
            return Err(Error::invalid(format!(
                "indices of shape {indices:?} do not place {count} values"
            )));
        }
    };
    let (indices, width) = (indices.as_slice::<i64>()?, values.dtype().width());
    values.build_like(&shape, |dense| {
        for (at, value) in values.as_bytes().chunks_exact(width).enumerate() {
            let index = &indices[at * limits.len()..][..limits.len()];
            let place = index.iter().zip(limits).try_fold(0, |place, (&index, &limit)| {
                Some(place * limit + usize::try_from(index).ok().filter(|&index| index < limit)?)
            });
            let outside = || Error::invalid(format!("index {index:?} is outside shape {shape:?}"));
            dense[place.ok_or_else(outside)? * width..][..width].copy_from_slice(value);
        }
        Ok(())
    })
}

/// The elements, read now.
pub(super) fn decode(tensor: &TensorProto, folder: &Folder) -> Result<Tensor> {
    elements(tensor, folder).map_err(|error| named(tensor, error))
}

#[cold]
pub(super) fn named(tensor: &TensorProto, error: Error) -> Error {
    match tensor.name.as_str() {
        "" => error,
        name => error.within(format_args!("tensor {name:?}")),
    }
}

fn elements(tensor: &TensorProto, folder: &Folder) -> Result<Tensor> {
    let (dtype, shape) = (types::dtype(tensor.data_type.into())?, sizes(&tensor.dims)?);
    if !dtype.is_storable() {
        return Err(Error::unsupported(format!("no kernel computes on {dtype} elements")));
    }
    if tensor.segment.is_some() {
        return Err(Error::unsupported("it is stored in segments, which are not read"));
    }
    if dtype == DType::String {
        return strings(tensor, &shape);
    }
    if tensor.is_external {
        return from_bytes(dtype, &shape, folder.read(&Extent::of(tensor)?)?, Endian::Little);
    }
    if let Some(raw) = raw_data(tensor) {
        return from_bytes(dtype, &shape, raw.clone(), Endian::Little);
    }
    if dtype.is_narrow() {
        let listed: Bytes = tensor.int32_data.iter().map(|&byte| byte as u8).collect();
        // Only codes of 6 bits are listed one by one, and not packed.
        return match dtype.bits() {
            6 => Tensor::from_shared(dtype, &shape, listed),
            _ => from_bytes(dtype, &shape, listed, Endian::NATIVE),
        };
    }
    check_size(dtype, &shape, stored_bytes(tensor, dtype))?;
    match dtype {
        DType::F32 => Tensor::new(&shape, tensor.float_data.clone()),
        DType::F64 => Tensor::new(&shape, tensor.double_data.clone()),
        DType::I64 => Tensor::new(&shape, tensor.int64_data.clone()),
        DType::U32 | DType::U64 => Tensor::new(&shape, tensor.uint64_data.clone())?.cast(dtype),
        DType::F16 => halves(tensor, &shape, crate::f16::from_bits),
        DType::Bf16 => halves(tensor, &shape, crate::bf16::from_bits),
        _ => Tensor::new(&shape, tensor.int32_data.clone())?.cast(dtype),
    }
}

fn strings(tensor: &TensorProto, shape: &[usize]) -> Result<Tensor> {
    let strings = tensor.string_data.iter().enumerate().map(|(index, bytes)| {
        str::from_utf8(bytes)
            .map_err(|_| Error::unsupported(format!("string {index} is not UTF-8")))
    });
    Tensor::from_strings(shape, &strings.collect::<Result<Vec<_>>>()?)
}

/// 16-bit floats are listed as their bits.
fn halves<T: Element>(
    tensor: &TensorProto,
    shape: &[usize],
    from_bits: fn(u16) -> T,
) -> Result<Tensor> {
    Tensor::new(shape, tensor.int32_data.iter().map(|&bits| from_bits(bits as u16)).collect())
}

fn raw_data(tensor: &TensorProto) -> Option<&Bytes> {
    tensor.raw_data.as_ref().filter(|raw| !raw.is_empty())
}

/// The size in memory of the elements that the message holds, raw or in the list for their type.
fn stored_bytes(tensor: &TensorProto, dtype: DType) -> usize {
    let listed = match dtype {
        DType::F32 => tensor.float_data.len(),
        DType::F64 => tensor.double_data.len(),
        DType::I64 => tensor.int64_data.len(),
        DType::U32 | DType::U64 => tensor.uint64_data.len(),
        _ => tensor.int32_data.len(),
    };
    raw_data(tensor).map_or(listed * dtype.width(), Bytes::len)
}

fn check_size(dtype: DType, shape: &[usize], stored: usize) -> Result<()> {
    let needed = (element_count(shape)? as u128 * u128::from(dtype.bits())).div_ceil(8);
    if needed == stored as u128 {
        return Ok(());
    }
    let message = format!("{dtype}{shape:?} takes {needed} bytes, and the file holds {stored}");
    Err(malformed(message))
}

pub(super) fn encode(name: &str, tensor: &Tensor) -> Result<TensorProto> {
    if types::code(tensor.dtype()) == 0 {
        return Err(Error::unsupported(format!("ONNX has no element type {}", tensor.dtype())));
    }
    let strings = tensor.strings().ok();
    let encoded = |string: &&str| Bytes::copy_from_slice(string.as_bytes());
    Ok(TensorProto {
        dims: tensor.shape().iter().map(|&size| size as i64).collect(),
        data_type: types::code(tensor.dtype()),
        name: name.to_owned(),
        raw_data: strings.is_none().then(|| to_little_endian(tensor)),
        string_data: strings.iter().flatten().map(encoded).collect(),
        ..TensorProto::default()
    })
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Endian {
    Little,
    Big,
}

impl Endian {
    pub const NATIVE: Self = if cfg!(target_endian = "little") { Self::Little } else { Self::Big };
}

/// A tensor over `bytes`, which are shared if they are aligned and in this machine's order.
pub(super) fn from_bytes(
    dtype: DType,
    shape: &[usize],
    bytes: Bytes,
    endian: Endian,
) -> Result<Tensor> {
    types::check_rank(shape.len())?;
    check_size(dtype, shape, bytes.len())?;
    if is_packed(dtype) {
        return unpack(dtype, shape, &bytes);
    }
    let bytes = if endian == Endian::NATIVE { bytes } else { swapped(&bytes, dtype).into() };
    Tensor::from_shared(dtype, shape, bytes)
}

pub(super) fn to_little_endian(tensor: &Tensor) -> Bytes {
    match Endian::NATIVE {
        _ if is_packed(tensor.dtype()) => pack(tensor).into(),
        Endian::Little => tensor.shared_bytes(),
        Endian::Big => swapped(tensor.as_bytes(), tensor.dtype()).into(),
    }
}

fn swapped(bytes: &[u8], dtype: DType) -> Vec<u8> {
    bytes.chunks_exact(dtype.width()).flat_map(|element| element.iter().rev()).copied().collect()
}
