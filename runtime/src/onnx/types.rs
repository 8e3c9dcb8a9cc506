//! Types as ONNX writes them.

use bytes::Bytes;

use super::{
    malformed,
    proto::{
        self, DimProto, DimValue, HolderTypeProto, MapTypeProto, TensorProto, TensorTypeProto,
        TypeKind, TypeProto, ValueInfoProto,
    },
};
use crate::{
    DType, Dim, Error, ErrorKind, Result, Shape, TensorType, ValueKind,
    tensor::element_count,
    types::{MAX_HOLDERS, MAX_RANK},
};

/// The element types in the order of their codes, which start at 1.
const DTYPES: [DType; 28] = {
    use DType::*;
    [
        F32, U8, I8, U16, I16, I32, I64, String, Bool, F16, F64, U32, U64, C64, C128, Bf16,
        F8E4M3Fn, F8E4M3Fnuz, F8E5M2, F8E5M2Fnuz, U4, I4, F4E2M1, F8E8M0, U2, I2, F6E2M3, F6E3M2,
    ]
};

pub(super) fn dtype(code: i64) -> Result<DType> {
    let known = usize::try_from(code).ok().and_then(|code| DTYPES.get(code.checked_sub(1)?));
    known
        .copied()
        .ok_or_else(|| Error::unsupported(format!("{code} is the code of no known element type")))
}

pub(super) fn code(dtype: DType) -> i32 {
    DTYPES.iter().position(|&known| known == dtype).map_or(0, |index| index as i32 + 1)
}

pub(super) fn unknown() -> TensorType {
    TensorType::new(None, Shape::unranked())
}

pub(super) fn static_type(dtype: DType, dims: &[i64]) -> Result<TensorType> {
    check_rank(dims.len())?;
    Ok(TensorType::new(Some(dtype), Shape::new(dims.iter().map(|&size| size.into()))))
}

pub(super) fn sizes(dims: &[i64]) -> Result<Vec<usize>> {
    check_rank(dims.len())?;
    let sizes = dims.iter().map(|&dim| usize::try_from(dim).ok()).collect::<Option<_>>();
    sizes.ok_or_else(|| malformed(format!("shape {dims:?} has a negative dim")))
}

/// The bytes that the elements take as raw data. Types narrower than a byte are packed.
pub(super) fn raw_size(tensor: &TensorProto) -> Result<u64> {
    let (dtype, shape) = (dtype(tensor.data_type.into())?, sizes(&tensor.dims)?);
    let bits = element_count(&shape)? as u128 * u128::from(dtype.bits());
    u64::try_from(bits.div_ceil(8)).map_err(|_| {
        Error::new(ErrorKind::Overflow, format!("the size of {dtype}{shape:?} overflows"))
    })
}

pub(super) fn check_rank(rank: usize) -> Result<()> {
    if rank <= MAX_RANK {
        return Ok(());
    }
    Err(Error::new(ErrorKind::Limit, format!("rank {rank} is over the limit of {MAX_RANK}")))
}

/// The type that a model declares.
pub(super) fn declared(info: &ValueInfoProto) -> Result<TensorType> {
    let ty = info.r#type.as_ref().map_or(Ok(unknown()), |ty| read(ty, 0));
    ty.map_err(|error| error.within(format_args!("tensor {:?}", info.name)))
}

/// A type that lies within `depth` others. Of a sparse tensor or an opaque type, nothing is known.
pub(super) fn read(ty: &TypeProto, depth: usize) -> Result<TensorType> {
    let held = |encoded: &Option<Bytes>| match encoded.as_ref().filter(|_| depth < MAX_HOLDERS) {
        Some(encoded) => read(&proto::decode(encoded, "a type")?, depth + 1),
        None => Ok(unknown()),
    };
    let item = |holder| held(&proto::decode::<HolderTypeProto>(holder, "a type")?.elem_type);
    // The members often differ in a dim that has a name.
    let unnamed = |ty: TensorType| {
        ty.map_sizes(&mut |dim| dim.as_static().map_or(Dim::range(0, dim.bounds().1), Dim::from))
    };
    Ok(match &ty.kind {
        Some(TypeKind::Tensor(tensor)) => {
            let dtype = (tensor.elem_type != 0).then(|| dtype(tensor.elem_type.into()));
            let dims = tensor.shape.as_ref().map(|shape| &shape.dim);
            check_rank(dims.map_or(0, Vec::len))?;
            let shape = dims.map(|dims| Shape::new(dims.iter().map(|dim| read_dim(dim))));
            TensorType::new(dtype.transpose()?, shape.unwrap_or(Shape::unranked()))
        }
        Some(TypeKind::Sequence(holder)) => {
            TensorType::sequence(unnamed(item(holder)?), Dim::unknown())
        }
        Some(TypeKind::Optional(holder)) => TensorType::optional(item(holder)?),
        Some(TypeKind::Map(map)) => {
            let MapTypeProto { key_type, value_type } = proto::decode(map, "a type")?;
            let kind = ValueKind::Map(dtype(key_type.into())?);
            TensorType::holding(kind, unnamed(held(&value_type)?), Dim::unknown())
        }
        _ => unknown(),
    })
}

/// The kinds and the element type. Runtimes disagree on the shapes of a sequence's members.
fn outline(ty: &TensorType) -> TypeKind {
    let held =
        |item| Some(proto::encode(&TypeProto { kind: Some(outline(item)), denotation: None }));
    let holder = |item| proto::encode(&HolderTypeProto { elem_type: held(item) });
    match ty.kind().zip(ty.item()) {
        Some((ValueKind::Sequence, item)) => TypeKind::Sequence(holder(item)),
        Some((ValueKind::Map(key), item)) => TypeKind::Map(proto::encode(&MapTypeProto {
            key_type: code(key),
            value_type: held(item),
        })),
        Some((_, item)) => TypeKind::Optional(holder(item)),
        None => {
            let elem_type = ty.dtype().map_or(0, code);
            TypeKind::Tensor(TensorTypeProto { elem_type, shape: None }.into())
        }
    }
}

fn read_dim(dim: &DimProto) -> Dim {
    match &dim.value {
        &Some(DimValue::Size(size @ 0..)) => size.into(),
        // Exporters write these for any unknown size, so two of them need not be equal.
        Some(DimValue::Name(name)) if !matches!(&**name, "" | "?" | "*" | "-1" | "None") => {
            Dim::symbol(name)
        }
        _ => Dim::unknown(),
    }
}

/// Writes what is known of a type over what is declared.
pub(super) fn declare(info: &mut ValueInfoProto, ty: &TensorType) {
    if info.r#type.is_none() && ty.leaf_dtype().is_none() {
        return;
    }
    let kind = &mut info.r#type.get_or_insert_default().kind;
    let TypeKind::Tensor(tensor) = kind.get_or_insert_with(|| outline(ty)) else {
        return;
    };
    tensor.elem_type = ty.dtype().map_or(tensor.elem_type, code);
    let Some(dims) = ty.shape().dims() else { return };
    let declared = &mut tensor.shape.get_or_insert_default().dim;
    if declared.len() != dims.len() {
        *declared = vec![Default::default(); dims.len()];
    }
    // Runtimes take dims of one name to be equal, so a `?` or a range gets none.
    for (declared, &dim) in declared.iter_mut().zip(dims).filter(|(_, dim)| !dim.is_anonymous()) {
        declared.value = Some(match dim.as_static() {
            Some(size) => DimValue::Size(size),
            None => DimValue::Name(dim.symbol_name().unwrap_or_else(|| dim.to_string())),
        });
    }
}

/// Leaves only the element type and the rank.
pub(super) fn forget_sizes(info: &mut ValueInfoProto) {
    if let Some(TypeKind::Tensor(tensor)) = info.r#type.as_mut().and_then(|ty| ty.kind.as_mut())
        && let Some(shape) = &mut tensor.shape
    {
        shape.dim.iter_mut().for_each(|dim| dim.value = None);
    }
}
