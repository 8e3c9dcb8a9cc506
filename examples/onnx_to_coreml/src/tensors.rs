//! Types and constants in Core ML's messages.

use anyhow::{Context, Result, bail, ensure};
use opspec::{DType, Tensor, TensorType};

use crate::{proto, weights::Weights};

const MAX_RANK: usize = 5;
/// A constant with fewer elements stays in the program, as coremltools has it.
const MIN_WEIGHT_LEN: usize = 10;

/// The code of an element type in a program, and in the file of weights if it may be there.
fn codes(dtype: Option<DType>) -> Result<(i32, Option<u32>)> {
    Ok(match dtype.context("its element type is not known")? {
        DType::Bool => (1, None),
        DType::String => (2, None),
        DType::F16 => (10, Some(1)),
        DType::F32 => (11, Some(2)),
        DType::I8 => (21, Some(4)),
        DType::I16 => (22, Some(6)),
        DType::I32 => (23, Some(14)),
        DType::U8 => (31, Some(3)),
        DType::U16 => (32, Some(7)),
        DType::U32 => (33, Some(15)),
        other => bail!("{other} cannot be written"),
    })
}

/// The type of a value in a program.
pub fn value_type(ty: &TensorType) -> Result<proto::ValueType> {
    let dims = ty.shape().dims().context("its rank is not known")?;
    ensure!(dims.len() <= MAX_RANK, "it is {ty}, and Core ML takes at most {MAX_RANK} axes");
    let dimensions = dims.iter().map(|dim| {
        let constant = dim.as_static().map(|size| proto::Size { size });
        proto::Dimension { unknown: constant.is_none().then_some(()), constant }
    });
    let (data_type, rank) = (codes(ty.dtype())?.0, dims.len() as i64);
    let tensor = proto::TensorType { data_type, rank, dimensions: dimensions.collect() };
    Ok(proto::ValueType { tensor: Some(tensor) })
}

/// An input or output of the model, as its caller sees it. One whose size depends on data has no shape.
pub fn feature(name: &str, ty: &TensorType) -> Result<proto::Feature> {
    let data_type = match ty.dtype() {
        Some(DType::F16) => 0x1_0010,
        Some(DType::F32) => 0x1_0020,
        Some(DType::I32) => 0x2_0020,
        _ => bail!("{name:?} is {ty}, and a model takes and gives only f16, f32 and i32"),
    };
    let sizes = ty.shape().to_static().unwrap_or_default();
    let array = proto::ArrayType { shape: sizes.iter().map(|&n| n as i64).collect(), data_type };
    Ok(proto::Feature {
        name: name.into(),
        r#type: Some(proto::FeatureType { array: Some(array) }),
    })
}

/// A constant, whose elements go to the file of weights if they are many.
pub fn constant(value: &opspec::Value, weights: &mut Weights) -> Result<proto::Value> {
    let tensor = value.tensor()?.context("its elements are not known")?;
    let mut written = proto::Value { r#type: Some(value_type(value.ty())?), ..Default::default() };
    match codes(Some(tensor.dtype()))?.1 {
        Some(code) if tensor.len() >= MIN_WEIGHT_LEN => {
            written.blob = Some(weights.add(code, tensor.as_bytes())?);
        }
        _ => written.immediate = Some(proto::Immediate { tensor: Some(elements(tensor)?) }),
    }
    Ok(written)
}

fn elements(tensor: &Tensor) -> Result<proto::Elements> {
    let mut all = proto::Elements::default();
    match tensor.dtype() {
        DType::F32 => all.floats = Some(proto::Floats { values: tensor.as_slice()?.to_vec() }),
        DType::Bool => all.bools = Some(proto::Bools { values: tensor.as_slice()?.to_vec() }),
        DType::I16 | DType::U16 | DType::I32 => {
            all.ints = Some(proto::Ints { values: tensor.cast(DType::I32)?.as_slice()?.to_vec() });
        }
        DType::String => {
            let values = tensor.strings()?.into_iter().map(String::from).collect();
            all.strings = Some(proto::Strings { values });
        }
        _ => all.bytes = Some(proto::Bytes { values: tensor.as_bytes().to_vec() }),
    }
    Ok(all)
}
