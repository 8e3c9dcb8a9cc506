//! Saving and loading ops with `serde`, in any of its formats.

use std::collections::BTreeMap;

pub use serde;
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, DeserializeSeed},
    ser,
};

use crate::{
    AnyOp, Attr, DType, DialectDef, Error, OpDef, Operands, Registry, Result, Tensor, TensorType,
    Value,
};

/// Implements `Serialize` and `Deserialize` for generated types that convert from an `AnyOp`.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_serde {
    ($dialect:expr; $($op:ty = $convert:expr,)*) => {
        const _: () = {
            use $crate::__private::serde;
            use ::core::result::Result;
            $(impl serde::Serialize for $op {
                fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    <$crate::AnyOp as serde::Serialize>::serialize(self, to)
                }
            }

            impl<'de> serde::Deserialize<'de> for $op {
                fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    $crate::__private::load_op(from, &$dialect, $convert)
                }
            })*
        };
    };
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Op", deny_unknown_fields)]
struct SavedOp {
    op: String,
    version: u32,
    #[serde(default)]
    outputs: Option<usize>,
    #[serde(default)]
    attrs: BTreeMap<String, SavedAttr>,
}

/// Compact formats save a variant's number, so a new one goes at the end.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SavedAttr {
    Int(i64),
    Float(Float),
    Bool(bool),
    String(String),
    DType(String),
    Ints(Vec<i64>),
    Floats(Vec<Float>),
    Bools(Vec<bool>),
    Strings(Vec<String>),
    DTypes(Vec<String>),
    /// A type in the notation, and the elements if they are known, little-endian.
    Tensor(String, Option<Vec<u8>>),
    /// The same for strings.
    Texts(String, Vec<String>),
}

/// A float that keeps its bits in JSON, which has only finite numbers.
struct Float(f64);

impl Serialize for Float {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            x if x.is_finite() || !to.is_human_readable() => to.serialize_f64(x),
            x if x.is_nan() => to.collect_str(&format_args!("nan:{:x}", x.to_bits())),
            x => to.collect_str(&x),
        }
    }
}

impl<'de> Deserialize<'de> for Float {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected a float")]
        enum Written {
            Number(f64),
            Text(String),
        }
        if !from.is_human_readable() {
            return f64::deserialize(from).map(Self);
        }
        let text = match Written::deserialize(from)? {
            Written::Number(x) => return Ok(Self(x)),
            Written::Text(text) => text,
        };
        let bits = text.strip_prefix("nan:").and_then(|bits| u64::from_str_radix(bits, 16).ok());
        let float = bits.map(f64::from_bits).or_else(|| text.parse().ok());
        float.map(Self).ok_or_else(|| de::Error::custom(format!("{text:?} is no float")))
    }
}

impl SavedAttr {
    fn of(attr: &Attr) -> Result<Self> {
        Ok(match attr.clone() {
            Attr::Int(n) => Self::Int(n),
            Attr::Float(x) => Self::Float(Float(x)),
            Attr::Bool(flag) => Self::Bool(flag),
            Attr::String(text) => Self::String(text),
            Attr::DType(dtype) => Self::DType(dtype.to_string()),
            Attr::Ints(all) => Self::Ints(all),
            Attr::Floats(all) => Self::Floats(all.into_iter().map(Float).collect()),
            Attr::Bools(all) => Self::Bools(all),
            Attr::Strings(all) => Self::Strings(all),
            Attr::DTypes(all) => Self::DTypes(all.iter().map(DType::to_string).collect()),
            Attr::Tensor(value) => match (value.ty().to_string(), value.tensor()?) {
                (ty, Some(tensor)) if tensor.dtype() == DType::String => {
                    Self::Texts(ty, tensor.strings()?.into_iter().map(String::from).collect())
                }
                (ty, Some(t)) => {
                    Self::Tensor(ty, Some(little_endian(t.dtype(), t.as_bytes().into())))
                }
                (ty, None) => Self::Tensor(ty, None),
            },
            Attr::Graph(_) => return Err(Error::unsupported("a graph cannot be saved")),
        })
    }

    fn into_attr(self) -> Result<Attr> {
        Ok(match self {
            Self::Int(n) => n.into(),
            Self::Float(x) => x.0.into(),
            Self::Bool(flag) => flag.into(),
            Self::String(text) => text.into(),
            Self::DType(name) => Attr::DType(name.parse()?),
            Self::Ints(all) => all.into(),
            Self::Floats(all) => Attr::Floats(all.into_iter().map(|x| x.0).collect()),
            Self::Bools(all) => all.into(),
            Self::Strings(all) => all.into(),
            Self::DTypes(all) => {
                Attr::DTypes(all.iter().map(|name| name.parse()).collect::<Result<_>>()?)
            }
            Self::Tensor(ty, None) => Attr::Tensor(ty.parse()?),
            Self::Tensor(ty, Some(bytes)) => constant(&ty, |dtype, shape| {
                Tensor::from_shared(dtype, shape, little_endian(dtype, bytes).into())
            })?,
            Self::Texts(ty, all) => {
                constant(&ty, |dtype, shape| Tensor::from_strings(shape, &all)?.cast(dtype))?
            }
        })
    }
}

fn constant(ty: &str, build: impl FnOnce(DType, &[usize]) -> Result<Tensor>) -> Result<Attr> {
    let ty: TensorType = ty.parse()?;
    let (Some(dtype), Some(shape)) = (ty.dtype(), ty.shape().to_static()) else {
        return Err(Error::invalid(format!("{ty} is not static, so it can have no elements")));
    };
    Ok(Value::from(build(dtype, &shape)?).retyped(ty).into())
}

/// Converts between native and little-endian order, either way.
fn little_endian(dtype: DType, mut bytes: Vec<u8>) -> Vec<u8> {
    if cfg!(target_endian = "big") {
        bytes.chunks_mut(dtype.width().max(1)).for_each(<[u8]>::reverse);
    }
    bytes
}

impl SavedOp {
    fn of(op: &AnyOp) -> Result<Self> {
        let attrs = op.attributes().map(|(name, attr)| Ok((name.to_owned(), SavedAttr::of(attr)?)));
        let attrs = attrs.collect::<Result<_>>().map_err(|e| e.in_op(op.name(), String::new()))?;
        Ok(Self { op: op.name().into(), version: op.version(), outputs: op.output_count(), attrs })
    }

    fn build(self, def: &'static OpDef) -> Result<AnyOp> {
        let mut builder = def.builder().version(self.version);
        if let Some(count) = self.outputs {
            builder = builder.with_outputs(count);
        }
        for (name, attr) in self.attrs {
            let attr = attr.into_attr().map_err(|e| e.in_op(def.full_name(), name.clone()))?;
            builder = builder.attribute(name, attr);
        }
        builder.build()
    }
}

impl Serialize for AnyOp {
    /// The name, the version, the number of outputs and the attributes, defaults included.
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        SavedOp::of(self).map_err(ser::Error::custom)?.serialize(to)
    }
}

impl<'de> DeserializeSeed<'de> for &Registry {
    type Value = AnyOp;

    /// Loads one of the registry's ops, with the checks of its builder.
    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<AnyOp, D::Error> {
        let saved = SavedOp::deserialize(from)?;
        self.find(&saved.op).and_then(|def| saved.build(def)).map_err(de::Error::custom)
    }
}

/// Loads an op of a dialect, as a generated type.
pub fn load_op<'de, D: Deserializer<'de>, T>(
    from: D,
    dialect: &'static DialectDef,
    convert: fn(AnyOp) -> Result<T>,
) -> Result<T, D::Error> {
    build_in(dialect, SavedOp::deserialize(from)?).and_then(convert).map_err(de::Error::custom)
}

fn build_in(dialect: &'static DialectDef, saved: SavedOp) -> Result<AnyOp> {
    let def = match dialect.ops.binary_search_by_key(&&*saved.op, |def| def.full_name()) {
        Ok(index) => dialect.ops[index],
        // An alias, or an error that names similar ops.
        Err(_) => Registry::of(&[dialect]).find(&saved.op)?,
    };
    saved.build(def)
}

impl<V: Serialize> Serialize for Operands<V> {
    /// A list of the groups.
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.groups())
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Operands<V> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(Vec::<Vec<V>>::deserialize(from)?.into_iter().fold(Self::new(), Self::with))
    }
}
