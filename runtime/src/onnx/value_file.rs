//! Files that hold a sequence, an optional or a map, as ONNX's test data has them.

use std::path::Path;

use bytes::Bytes;
use prost::Message;

use super::{
    disk::{self, Draft},
    external::Folder,
    format::decode_file,
    malformed, proto, read_tensor, save, tensor, tensor_file, types,
};
use crate::{DType, Error, Result, Tensor, TensorType, Value, ValueKind};

/// A `SequenceProto` or an `OptionalProto`, which has the same fields with at most one value.
#[derive(Clone, PartialEq, Message)]
struct MembersProto {
    #[prost(string, tag = "1")]
    name: String,
    #[prost(int32, tag = "2")]
    elem_type: i32,
    #[prost(bytes = "bytes", repeated, tag = "3")]
    tensors: Vec<Bytes>,
    #[prost(bytes = "bytes", repeated, tag = "4")]
    sparse_tensors: Vec<Bytes>,
    #[prost(bytes = "bytes", repeated, tag = "5")]
    sequences: Vec<Bytes>,
    #[prost(bytes = "bytes", repeated, tag = "6")]
    maps: Vec<Bytes>,
    #[prost(bytes = "bytes", repeated, tag = "7")]
    optionals: Vec<Bytes>,
}

#[derive(Clone, PartialEq, Message)]
struct MapProto {
    #[prost(string, tag = "1")]
    name: String,
    #[prost(int32, tag = "2")]
    key_type: i32,
    #[prost(int64, repeated, packed = "false", tag = "3")]
    keys: Vec<i64>,
    #[prost(bytes = "bytes", repeated, tag = "4")]
    string_keys: Vec<Bytes>,
    #[prost(message, optional, tag = "5")]
    values: Option<MembersProto>,
}

/// Reads a value of the kind that `ty` has: a `SequenceProto`, an `OptionalProto`, a `MapProto`,
/// or a tensor as [`read_tensor`] does. These files do not say which they are.
///
/// Returns the value's name, which may be empty, and the value.
pub fn read_value(path: impl AsRef<Path>, ty: &TensorType) -> Result<(String, Value)> {
    let path = path.as_ref();
    if ty.item().is_none() {
        return read_tensor(path).map(|(name, tensor)| (name, tensor.into()));
    }
    let (file, folder) = (disk::read(path)?, Folder::of(path)?);
    decode(&file, ty, &folder).map_err(|error| error.within(path.display()))
}

/// Writes a file that [`read_value`] reads for each path, name and value, all of which must be
/// known. No file is replaced until all are complete.
pub fn write_values<'a>(
    files: impl IntoIterator<Item = (impl AsRef<Path>, &'a str, &'a Value)>,
) -> Result<()> {
    disk::commit(files.into_iter().map(|(path, name, value)| draft(path.as_ref(), name, value)))
}

fn draft(path: &Path, name: &str, value: &Value) -> Result<Draft> {
    if let Some(tensor) = value.tensor()? {
        return tensor_file::draft(path, name, tensor);
    }
    let encoded = match tensor_file::is_npy(path) {
        true => Err(Error::unsupported(format!("a .npy file cannot hold {}", value.ty()))),
        false => encode(name, value),
    };
    let encoded = encoded.map_err(|error| error.within(path.display()))?;
    let mut draft = Draft::new(path)?;
    draft.write(&encoded)?;
    Ok(draft)
}

fn decode(bytes: &Bytes, ty: &TensorType, folder: &Folder) -> Result<(String, Value)> {
    let (Some(kind), Some(item)) = (ty.kind(), ty.item()) else {
        let message: proto::TensorProto = proto::decode(bytes, "a tensor")?;
        return tensor::decode(&message, folder).map(|tensor| (message.name, tensor.into()));
    };
    if let ValueKind::Map(_) = kind {
        return decode_map(decode_file(bytes, "ONNX map", |_| None)?, item, folder);
    }
    let what = if kind == ValueKind::Optional { "ONNX optional" } else { "ONNX sequence" };
    let mut message: MembersProto = decode_file(bytes, what, |_| None)?;
    let encoded = std::mem::take(message.members_mut(item).1);
    let MembersProto { name, tensors, sparse_tensors, sequences, maps, optionals, .. } = message;
    if [tensors, sparse_tensors, sequences, maps, optionals].iter().any(|rest| !rest.is_empty()) {
        return Err(malformed(format!("the file holds other members than those of {ty}")));
    }
    let members = encoded.iter().map(|member| Ok(decode(member, item, folder)?.1));
    let mut members = members.collect::<Result<Vec<_>>>()?;
    let value = match (kind, members.len()) {
        (ValueKind::Optional, 0) => Value::none(item.clone()),
        (ValueKind::Optional, 1) => Value::some(members.remove(0)),
        (ValueKind::Optional, count) => {
            return Err(malformed(format!("the file is no {what}: it holds {count} values")));
        }
        (_, 0) => Value::sequence_like(item, members)?,
        _ => Value::sequence_like(&TensorType::unknown(), members)?,
    };
    Ok((name, value))
}

fn decode_map(message: MapProto, item: &TensorType, folder: &Folder) -> Result<(String, Value)> {
    let keys = match types::dtype(message.key_type.into())? {
        DType::String => {
            let texts = message.string_keys.iter().map(|key| String::from_utf8_lossy(key));
            Tensor::from_strings(&[message.string_keys.len()], &Vec::from_iter(texts))?
        }
        dtype => Tensor::vector(message.keys).cast(dtype)?,
    };
    let scalar =
        |encoded| tensor::decode(&proto::decode(encoded, "a tensor")?, folder)?.reshape(&[1]);
    let values = message.values.unwrap_or_default().tensors;
    let values = values.iter().map(scalar).collect::<Result<Vec<_>>>()?;
    let values = match values.first().map(Tensor::dtype) {
        None => Tensor::vector(Vec::<f32>::new()).cast(item.dtype().unwrap_or(DType::F32))?,
        Some(dtype) if values.iter().all(|value| value.dtype() == dtype) => {
            crate::kernels::join::concat(&Vec::from_iter(&values), 0, &[values.len()])?
        }
        Some(_) => return Err(malformed("the values of a map differ in element type")),
    };
    Ok((message.name, Value::map(keys, values)?))
}

fn encode(name: &str, value: &Value) -> Result<Bytes> {
    if let Some(tensor) = value.tensor()? {
        return save::encode(&tensor::encode(name, tensor)?).map(Bytes::from);
    }
    if let Some((keys, values)) = value.entries() {
        return save::encode(&encode_map(name, keys, values)?).map(Bytes::from);
    }
    let (Some(item), Some(members)) = (value.ty().item(), value.members()) else {
        return Err(Error::invalid(format!("the elements of {} are not known", value.ty())));
    };
    let members = members.iter().map(|member| encode("", member)).collect::<Result<_>>()?;
    let mut message = MembersProto::of(name, item, members);
    // ONNX's readers take an optional to be empty only if it has no code.
    if value.ty().kind() == Some(ValueKind::Optional) && value.ty().member_count() == Some(0.into())
    {
        message.elem_type = 0;
    }
    save::encode(&message).map(Bytes::from)
}

fn encode_map(name: &str, keys: &Tensor, values: &Tensor) -> Result<MapProto> {
    let scalar = |value: &Tensor| Ok(proto::encode(&tensor::encode("", &value.reshape(&[])?)?));
    let scalars = crate::kernels::join::split(values, 0, &vec![1; values.len()])?;
    let scalars = scalars.iter().map(scalar).collect::<Result<_>>()?;
    let values = Some(MembersProto::of("", &TensorType::unknown(), scalars));
    let key_type = types::code(keys.dtype());
    let mut map = MapProto { name: name.into(), key_type, values, ..MapProto::default() };
    match keys.dtype() {
        DType::String => map.string_keys = tensor::encode("", keys)?.string_data,
        _ => map.keys = keys.cast(DType::I64)?.as_slice::<i64>()?.to_vec(),
    }
    Ok(map)
}

impl MembersProto {
    fn of(name: &str, item: &TensorType, members: Vec<Bytes>) -> Self {
        let mut message = Self { name: name.into(), ..Self::default() };
        let (elem_type, field) = message.members_mut(item);
        *field = members;
        Self { elem_type, ..message }
    }

    /// The code for members of this type, and the field that holds them.
    fn members_mut(&mut self, item: &TensorType) -> (i32, &mut Vec<Bytes>) {
        match item.kind() {
            Some(ValueKind::Sequence) => (3, &mut self.sequences),
            Some(ValueKind::Map(_)) => (4, &mut self.maps),
            Some(ValueKind::Optional) => (5, &mut self.optionals),
            _ => (1, &mut self.tensors),
        }
    }
}
