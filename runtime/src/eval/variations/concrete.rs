//! Giving an example's inputs static shapes, and elements where they are few.

use std::collections::HashMap;

use super::random::Random;
use crate::{DType, Dim, Shape, Tensor, TensorType, Value, ValueKind, eval::Request};

/// The most elements that are made up for one input.
const MAX_ELEMENTS: usize = 1 << 10;

/// The example with sizes chosen for all that it leaves open. They may break its constraints.
pub fn instantiate(example: &Request, random: &mut Random) -> Request {
    let mut sizes = HashMap::new();
    let mut size_of = |dim: Dim, random: &mut Random| {
        let chosen = dim.substitute(&mut |symbol| {
            Some(*sizes.entry(symbol.as_symbol()).or_insert_with(|| within(symbol, random)))
        });
        within(chosen.unwrap_or(Dim::unknown()), random)
    };
    let signature = example.op.signature();
    let mut inputs = example.inputs.clone();
    let defs = signature.inputs().iter().zip(example.inputs.groups());
    let defs = defs.flat_map(|(def, group)| std::iter::repeat_n(def, group.len()));
    for (def, value) in defs.zip(inputs.members_mut()).filter(|(_, value)| !value.is_complete()) {
        let dtype = signature.domain(def).first().copied();
        *value = instance(value, dtype, &mut size_of, random);
    }
    Request { op: example.op.clone(), inputs }
}

/// One of the values that this describes. `dtype` serves if its element type is unknown.
fn instance(
    value: &Value,
    dtype: Option<DType>,
    size_of: &mut dyn FnMut(Dim, &mut Random) -> Dim,
    random: &mut Random,
) -> Value {
    let ty = value.ty();
    if value.has_contents() {
        return value.map_dims(|dim| size_of(dim, random));
    }
    if let Some((item, count)) = ty.item().zip(ty.member_count()) {
        let count = size_of(count, random).bounds().0.min(MAX_ELEMENTS as i64) as usize;
        let members = (0..count).filter_map(|index| value.member(index));
        let mut members = members.map(|member| instance(&member, dtype, size_of, random));
        return match ty.kind() {
            Some(ValueKind::Optional) => {
                members.next().map_or(Value::none(item.clone()), Value::some)
            }
            Some(ValueKind::Sequence) => {
                Value::sequence_like(item, members.collect()).unwrap_or(value.clone())
            }
            _ => value.clone(),
        };
    }
    let dims =
        ty.shape().dims().map_or_else(|| vec![Dim::unknown(); random.below(5)], <[Dim]>::to_vec);
    let shape = Shape::new(dims.iter().map(|&dim| size_of(dim, random).max(0.into())));
    filled(TensorType::new(ty.dtype().or(dtype), shape).with_layout(ty.layout()), random)
}

/// A small size within the dim's bounds.
fn within(dim: Dim, random: &mut Random) -> Dim {
    let (low, high) = dim.bounds();
    low.max(0).saturating_add(random.pick(&[0, 1, 1, 2, 2, 3, 4, 6, 8])).min(high).into()
}

/// A constant of this type, if it is small enough, with small numbers that may serve as indices.
pub fn filled(ty: TensorType, random: &mut Random) -> Value {
    let value = Value::from(ty);
    let Some(len) = value.static_len().filter(|&len| len <= MAX_ELEMENTS) else { return value };
    let numbers: &[f64] = match value.ty().dtype() {
        Some(dtype) if dtype.is_float() => &[-1.5, 0.0, 0.5, 1.0, 1.0, 2.0, 3.0],
        _ => random.pick(&[&[0.0][..], &[0.0, 1.0], &[1.0, 2.0], &[-1.0, 0.0, 1.0, 2.0, 3.0]]),
    };
    let elements = Tensor::vector((0..len).map(|_| random.pick(numbers)).collect());
    constant(&elements, value.ty()).unwrap_or(value)
}

/// The elements as a constant of this type, if they fill it and it can be held.
pub fn constant(elements: &Tensor, ty: &TensorType) -> Option<Value> {
    let dtype = ty.dtype().filter(|&dtype| DType::is_runnable(dtype))?;
    let tensor = elements.cast(dtype).ok()?.reshape(&ty.shape().to_static()?).ok()?;
    Some(Value::from(tensor).retyped(ty.clone()))
}
