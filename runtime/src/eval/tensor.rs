//! Tensors as JSON: a type, `{"type": ..., "data": [...]}`, or a plain value.

use serde_json::{Number, Value as Json, json};

use super::malformed;
use crate::{
    DType, Dim, Element, Error, ErrorKind, Result, Tensor, TensorType, Value, ValueKind,
    with_element,
};

/// The most elements of an output that are written. As JSON, each takes 32 bytes of memory.
const MAX_WRITTEN: usize = 1 << 22;

/// Whether this is a number, a bool or lists of those, and so has no type written.
pub(super) fn is_plain(json: &Json) -> bool {
    match json {
        Json::Array(items) => items.iter().all(is_plain),
        other => other.is_boolean() || float(other).is_some(),
    }
}

/// JSON has no numbers that are not finite, so those are strings.
pub(super) fn float(json: &Json) -> Option<f64> {
    match json.as_str() {
        Some(text @ ("nan" | "inf" | "-inf")) => text.parse().ok(),
        _ => json.as_f64(),
    }
}

pub(super) fn written_dtype(json: &Json) -> Option<DType> {
    json.get("type").unwrap_or(json).as_str()?.parse::<TensorType>().ok()?.leaf_dtype()
}

/// Reads the tensor called `name`. A plain value takes an element type from `domain`.
pub(super) fn read(name: &str, json: &Json, domain: &[DType]) -> Result<Value> {
    let value = match json {
        Json::String(text) if domain == [DType::String] && !text.contains('[') => {
            Tensor::from_strings(&[], &[text]).map(Value::from)
        }
        _ if is_plain(json) => plain(json, domain).map(Value::from),
        Json::String(ty) => ty.parse(),
        Json::Object(keys) if keys.keys().all(|key| key == "type" || key == "data") => typed(json),
        _ => {
            Err(malformed(format!("expected a type, {{type, data}} or a plain value, got {json}")))
        }
    };
    value.map_err(|error| Error::new(error.kind(), format!("{name}: {}", error.message())))
}

fn typed(json: &Json) -> Result<Value> {
    let ty: TensorType =
        json["type"].as_str().ok_or_else(|| malformed("a tensor needs `type`"))?.parse()?;
    let Some(data) = json.get("data").filter(|data| !data.is_null()) else { return Ok(ty.into()) };
    if ty.item().is_some() {
        return members(&ty, data);
    }
    let (Some(dtype), Some(shape)) = (ty.dtype(), ty.shape().to_static()) else {
        return Err(malformed(format!("{ty} is not static, so it can have no data")));
    };
    let elements = flattened(data);
    if crate::tensor::element_count(&shape)? != elements.len() {
        return Err(malformed(format!("{} elements do not fill {ty}", elements.len())));
    }
    if !dtype.is_storable() {
        return Ok(ty.into());
    }
    if dtype.is_integer() && elements.iter().any(|element| element.is_string()) {
        let dim = |json: &&Json| {
            json.as_str()
                .map_or_else(|| element::<i64>(json, DType::I64).map(Dim::from), str::parse)
        };
        return Value::with_elements(ty, &elements.iter().map(dim).collect::<Result<Vec<_>>>()?);
    }
    Ok(Value::from(build(dtype, &shape, &elements)?).retyped(ty))
}

/// A sequence or an optional, from a list of its members.
fn members(ty: &TensorType, data: &Json) -> Result<Value> {
    let (item, domain) = (ty.item().unwrap_or(ty), ty.leaf_dtype());
    let listed =
        data.as_array().ok_or_else(|| malformed(format!("the data of {ty} must be a list")))?;
    let member = |json| read("a member", json, domain.as_slice());
    let mut members = listed.iter().map(member).collect::<Result<Vec<_>>>()?;
    let value = match (ty.kind(), members.len()) {
        (Some(ValueKind::Sequence), _) => Value::sequence_like(item, members)?,
        (Some(ValueKind::Optional), 0) => Value::none(item.clone()),
        (Some(ValueKind::Optional), 1) => Value::some(members.remove(0)),
        (_, count) => return Err(malformed(format!("{ty} cannot be given {count} members"))),
    };
    match ty.admits(value.ty()) {
        true => Ok(value),
        false => Err(malformed(format!("the data is {}, and not {ty}", value.ty()))),
    }
}

fn flattened(json: &Json) -> Vec<&Json> {
    json.as_array().map_or_else(|| vec![json], |items| items.iter().flat_map(flattened).collect())
}

fn plain(json: &Json, domain: &[DType]) -> Result<Tensor> {
    let levels = std::iter::successors(json.as_array(), |items| items.first()?.as_array());
    let shape: Vec<_> = levels.map(Vec::len).collect();
    if !has_shape(json, &shape) {
        return Err(malformed(format!("the rows of {json} differ in length")));
    }
    let elements = flattened(json);
    build(plain_dtype(&elements, domain), &shape, &elements)
}

fn has_shape(json: &Json, shape: &[usize]) -> bool {
    match (json.as_array(), shape.split_first()) {
        (Some(items), Some((&len, rest))) => {
            items.len() == len && items.iter().all(|item| has_shape(item, rest))
        }
        (items, rest) => items.is_none() && rest.is_none(),
    }
}

/// The widest integer type for integers, and `f32` for other numbers, as far as `domain` allows.
fn plain_dtype(elements: &[&Json], domain: &[DType]) -> DType {
    use DType::*;
    let preferred: &[DType] = match elements {
        [] => &[I64, I32, I16, I8, U64, U32, U16, U8, F32, F64, F16, Bf16, Bool],
        _ if elements.iter().all(|element| element.is_boolean()) => &[Bool],
        _ if elements.iter().all(|element| integer(element).is_some()) => {
            &[I64, U64, I32, U32, I16, U16, I8, U8, F32, F64, F16, Bf16]
        }
        _ => &[F32, F64, F16, Bf16],
    };
    preferred.iter().copied().find(|dtype| domain.contains(dtype)).unwrap_or(preferred[0])
}

fn integer(json: &Json) -> Option<i128> {
    json.as_number()?.as_i128()
}

fn build(dtype: DType, shape: &[usize], elements: &[&Json]) -> Result<Tensor> {
    if dtype == DType::String {
        let text = |json: &&Json| json.as_str().map_or_else(|| json.to_string(), str::to_owned);
        return Tensor::from_strings(shape, &elements.iter().map(text).collect::<Vec<_>>());
    }
    let wide = if dtype.is_narrow() { DType::F64 } else { dtype };
    let built = with_element!(wide, T => {
        let read = |json: &&Json| element::<T>(json, dtype);
        Tensor::new(shape, elements.iter().map(read).collect::<Result<_>>()?)
    });
    built?.cast(dtype)
}

/// An element of type `dtype`, which `T` can hold.
fn element<T: Element>(json: &Json, dtype: DType) -> Result<T> {
    let element = match dtype.integer_range() {
        None => float(json).map(T::from_f64),
        Some((least, most)) => {
            let flag = json.as_bool().filter(|_| dtype == DType::Bool).map(i128::from);
            let whole =
                json.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i128);
            flag.or(integer(json))
                .or(whole)
                .filter(|int| (least..=most).contains(int))
                .map(T::from_i128)
        }
    };
    element.ok_or_else(|| Error::new(ErrorKind::Type, format!("{json} is no {dtype}")))
}

/// The type, with the data if all of it is known.
pub(super) fn write(value: &Value) -> Result<Json> {
    let ty = value.ty().to_string();
    if let Some(members) = value.members().filter(|_| value.is_complete()) {
        let members = members.iter().map(write).collect::<Result<Vec<_>>>()?;
        return Ok(json!({"type": ty, "data": members}));
    }
    if let Some((keys, values)) = value.entries() {
        let [keys, values] = [keys, values].map(|tensor| write(&tensor.clone().into()));
        return Ok(json!({"type": ty, "data": [keys?, values?]}));
    }
    let Some(tensor) = value.tensor()? else { return Ok(ty.into()) };
    if tensor.len() > MAX_WRITTEN {
        let message = format!("{ty} is too large to write: the limit is {MAX_WRITTEN} elements");
        return Err(Error::new(ErrorKind::Limit, message));
    }
    if let Ok(strings) = tensor.strings() {
        return Ok(json!({"type": ty, "data": strings}));
    }
    let tensor = tensor.widened()?;
    let data: Vec<_> = with_element!(tensor.dtype(), T => {
        tensor.as_slice::<T>().map(|elements| elements.iter().map(|&e| write_element(e)).collect())
    })?;
    Ok(json!({"type": ty, "data": data}))
}

fn write_element<T: Element>(element: T) -> Json {
    let number = match T::DTYPE {
        DType::Bool => return Json::Bool(element.to_i128() != 0),
        // The shortest digits that name this `f32`, not those of the `f64` that equals it.
        DType::F32 => element.to_string().parse().ok().and_then(Number::from_f64),
        dtype if dtype.is_float() => Number::from_f64(element.to_f64()),
        _ => Number::from_i128(element.to_i128()),
    };
    number.map_or_else(|| element.to_f64().to_string().to_lowercase().into(), Json::Number)
}
