//! Attributes as JSON.

use serde_json::{Value as Json, json};

use super::tensor;
use crate::{Attr, AttrDef, AttrKind, DType, Error, ErrorKind, Result};

pub(super) fn read(def: &AttrDef, json: &Json) -> Result<Attr> {
    let attr = match def.kind() {
        AttrKind::Tensor => return tensor::read(def.name(), json, DType::ALL).map(Attr::from),
        AttrKind::Graph => {
            return Err(super::malformed(format!(
                "{} is a graph, which has no JSON form",
                def.name()
            )));
        }
        AttrKind::Int => json.as_i64().map(Attr::from),
        AttrKind::Float => tensor::float(json).map(Attr::from),
        AttrKind::Bool => flag(json).map(Attr::from),
        AttrKind::String if !def.values().is_empty() && !json.is_string() => {
            Some(json.to_string().into())
        }
        AttrKind::String => json.as_str().map(Attr::from),
        AttrKind::DType => dtype(json).map(Attr::from),
        AttrKind::Ints => list(json, Json::as_i64).map(Attr::from),
        AttrKind::Floats => list(json, tensor::float).map(Attr::from),
        AttrKind::Bools => list(json, flag).map(Attr::from),
        AttrKind::Strings => list(json, |item| item.as_str().map(String::from)).map(Attr::from),
        AttrKind::DTypes => list(json, dtype).map(Attr::from),
    };
    attr.ok_or_else(|| {
        Error::new(
            ErrorKind::Signature,
            format!("{} must be of type {}, got {json}", def.name(), def.kind()),
        )
    })
}

/// What [`read`] reads, unless the attribute is a graph.
pub(super) fn write(attr: &Attr) -> Option<Json> {
    let float =
        |x: &f64| if x.is_finite() { json!(x) } else { json!(x.to_string().to_lowercase()) };
    Some(match attr {
        Attr::Int(int) => json!(int),
        Attr::Float(x) => float(x),
        Attr::Bool(flag) => json!(flag),
        Attr::String(text) => json!(text),
        Attr::DType(dtype) => json!(dtype.to_string()),
        Attr::Ints(ints) => json!(ints),
        Attr::Floats(floats) => floats.iter().map(float).collect(),
        Attr::Bools(flags) => json!(flags),
        Attr::Strings(texts) => json!(texts),
        Attr::DTypes(dtypes) => dtypes.iter().map(ToString::to_string).collect(),
        Attr::Tensor(value) => tensor::write(value).ok()?,
        Attr::Graph(_) => return None,
    })
}

fn list<T>(json: &Json, item: impl Fn(&Json) -> Option<T>) -> Option<Vec<T>> {
    json.as_array()?.iter().map(item).collect()
}

fn flag(json: &Json) -> Option<bool> {
    json.as_bool().or(json.as_u64().filter(|&number| number <= 1).map(|number| number == 1))
}

fn dtype(json: &Json) -> Option<DType> {
    json.as_str()?.parse().ok()
}
