//! Changing concrete arguments a little, or to extremes.

use super::{
    concrete::{constant, filled},
    random::Random,
};
use crate::{
    Attr, AttrKind as Kind, DType, Dim, InputDef, Operands, Shape, Tensor, TensorType, Value,
    eval::Request,
};

/// Makes one change, and sometimes more. A change that does not apply leaves the request alone.
pub fn perturb(request: &mut Request, random: &mut Random) {
    let changes: [fn(&mut Request, &mut Random) -> Option<()>; 10] = [
        attribute,
        attribute,
        attribute,
        elements,
        elements,
        equal_sizes,
        shape,
        element_type,
        presence,
        version,
    ];
    let mut left = random.pick(&[1, 1, 1, 2, 3]);
    for _ in 0..changes.len() {
        left -= usize::from(random.pick(&changes)(request, random).is_some());
        if left == 0 {
            break;
        }
    }
}

fn integer(old: i64, random: &mut Random) -> i64 {
    let near = [
        old.saturating_add(1),
        old.saturating_sub(1),
        old.saturating_neg(),
        old.saturating_mul(2),
        0,
        1,
        -1,
        2,
        3,
        -2,
        7,
    ];
    random_or_extreme(&near, &[i64::MAX, i64::MIN, -i64::MAX, 1 << 31, 1 << 40, -(1 << 40)], random)
}

fn float(old: f64, random: &mut Random) -> f64 {
    let near = [0.0, -old, old * 2.0, old / 2.0, old + 1.0, 0.3, 1.0];
    random_or_extreme(
        &near,
        &[f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e30, -1e30, 1e-30],
        random,
    )
}

fn random_or_extreme<T: Copy>(near: &[T], extreme: &[T], random: &mut Random) -> T {
    if random.one_in(4) { random.pick(extreme) } else { random.pick(near) }
}

/// Changes one item, all of them, or the length.
fn list<T: Copy + Default>(
    old: &[T],
    change: fn(T, &mut Random) -> T,
    random: &mut Random,
) -> Vec<T> {
    let (mut new, at) = (old.to_vec(), random.below(old.len()));
    match (random.below(8), old.get(at)) {
        (0, item) | (_, item @ None) => new.push(change(item.copied().unwrap_or_default(), random)),
        (1, _) => drop(new.remove(at)),
        (2, _) => new.swap(0, at),
        (3, Some(&item)) => new.fill(change(item, random)),
        (_, Some(&item)) => new[at] = change(item, random),
    }
    new
}

fn attribute(request: &mut Request, random: &mut Random) -> Option<()> {
    let defs = request.op.signature().attrs();
    if defs.is_empty() {
        return setting(request, random);
    }
    let def = defs.get(random.below(defs.len()))?;
    let rank =
        request.inputs.members().first().and_then(|value| value.ty().shape().rank()).unwrap_or(1);
    let new = match (request.op.attribute(def.name()), def.kind) {
        (Some(_), _) if random.one_in(10) => None,
        (_, Kind::String) => Some((*def.values.get(random.below(def.values.len()))?).into()),
        (_, Kind::Bool) => Some(random.one_in(2).into()),
        (_, Kind::DType) => Some(random.pick(DType::ALL).into()),
        (Some(&Attr::Int(old)), _) => Some(integer(old, random).into()),
        (Some(&Attr::Float(old)), _) => Some(float(old, random).into()),
        (Some(Attr::Ints(old)), _) => Some(list(old, integer, random).into()),
        (Some(Attr::Floats(old)), _) => Some(list(old, float, random).into()),
        (Some(Attr::Bools(old)), _) => Some(list(old, |flag, _| !flag, random).into()),
        (None, Kind::Int) => Some(integer(1, random).into()),
        (None, Kind::Float) => Some(float(1.0, random).into()),
        (None, Kind::Ints) => {
            // One for each axis, or one or two for each spatial axis.
            let spatial = rank.saturating_sub(2);
            let ones = vec![1; random.pick(&[1, rank, spatial, 2 * spatial])];
            Some(list(&ones, integer, random).into())
        }
        _ => return None,
    };
    request.op.set_attribute(def.name(), new).ok()
}

/// Changes an input that does an attribute's work: one with `values`, or with a default.
fn setting(request: &mut Request, random: &mut Random) -> Option<()> {
    let defs = request.op.signature().inputs();
    let chosen = random.below(defs.len());
    let def = defs.get(chosen).filter(|def| def.is_present())?;
    let new = match def.default_value() {
        _ if !def.values.is_empty() => Attr::from(random.pick(def.values)),
        Some(Attr::Bool(_)) => random.one_in(2).into(),
        Some(Attr::Int(old)) => integer(old, random).into(),
        Some(Attr::Float(old)) => float(old, random).into(),
        _ => return None,
    };
    let complete = request.op.complete_inputs(request.inputs.each_ref()).ok()?;
    let (new, old) = (new.to_value()?, complete.group(chosen).first());
    let new = match old {
        Some(old) if def.values.is_empty() => constant(new.tensor().ok()??, old.ty())?,
        _ => new,
    };
    request.inputs = (0..defs.len()).fold(Operands::new(), |all, index| match index == chosen {
        true => all.with([new.clone()]),
        false => all.with(request.inputs.group(index).iter().cloned()),
    });
    Some(())
}

fn any_input<'a>(request: &'a mut Request, random: &mut Random) -> Option<&'a mut Value> {
    let members = request.inputs.members_mut();
    members.get_mut(random.below(members.len()))
}

fn with_shape(ty: &TensorType, shape: Shape) -> TensorType {
    TensorType::new(ty.dtype(), shape).with_layout(ty.layout())
}

fn elements(request: &mut Request, random: &mut Random) -> Option<()> {
    let value = any_input(request, random)?;
    let old = value.tensor().ok()??;
    let new = match old.dtype().is_float() {
        true => Tensor::vector(list(old.cast(DType::F64).ok()?.as_slice().ok()?, float, random)),
        false => Tensor::vector(list(old.cast(DType::I64).ok()?.as_slice().ok()?, integer, random)),
    };
    let shape = if old.rank() == 1 { new.shape() } else { old.shape() };
    *value = constant(&new, &with_shape(value.ty(), shape.into()))?;
    Some(())
}

fn size(old: Dim, random: &mut Random) -> Dim {
    integer(old.bounds().0, random).saturating_abs().into()
}

/// Changes a size wherever it occurs, which tends to keep the inputs in agreement.
fn equal_sizes(request: &mut Request, random: &mut Random) -> Option<()> {
    let dims = any_input(request, random)?.ty().shape().dims()?;
    let old = *dims.get(random.below(dims.len()))?;
    let new = size(old, random);
    for value in request.inputs.members_mut() {
        let shape = value.ty().shape().map(|dim| if dim == old { new } else { dim });
        if shape != *value.ty().shape() {
            *value = filled(with_shape(value.ty(), shape), random);
        }
    }
    Some(())
}

fn shape(request: &mut Request, random: &mut Random) -> Option<()> {
    let value = any_input(request, random)?;
    let sizes: Vec<_> = value.ty().shape().dims()?.iter().map(|dim| dim.bounds().0).collect();
    let dims = list(&sizes, integer, random).into_iter().map(|size| size.saturating_abs().into());
    *value = filled(with_shape(value.ty(), Shape::new(dims)), random);
    Some(())
}

fn element_type(request: &mut Request, random: &mut Random) -> Option<()> {
    let signature = request.op.signature();
    let chosen = signature.inputs().get(random.below(signature.inputs().len()))?;
    let domain = signature.domain(chosen);
    let dtype = *domain.get(random.below(domain.len()))?;
    *request = with_element_type(request, chosen, dtype);
    Some(())
}

/// The request with this element type for `chosen`, and for the inputs that share its own.
pub fn with_element_type(request: &Request, chosen: &InputDef, dtype: DType) -> Request {
    let retyped = |value: &Value| {
        let ty = TensorType::new(Some(dtype), value.ty().shape().clone());
        value.tensor().ok().flatten().and_then(|tensor| constant(tensor, &ty)).unwrap_or(ty.into())
    };
    let groups = request.op.signature().inputs().iter().zip(request.inputs.groups());
    let inputs = groups.fold(Operands::new(), |all, (def, group)| {
        all.with(group.iter().map(|value| {
            if def.element == chosen.element { retyped(value) } else { value.clone() }
        }))
    });
    Request { op: request.op.clone(), inputs }
}

/// Leaves out an optional input, or changes the number of members of a variadic one.
fn presence(request: &mut Request, random: &mut Random) -> Option<()> {
    let defs = request.op.signature().inputs();
    let chosen = random.below(defs.len());
    let def = defs.get(chosen).filter(|def| def.is_optional() || def.is_variadic())?;
    let old = Some(request.inputs.group(chosen).len()).filter(|&old| old > 0)?;
    let new = if def.is_variadic() && random.one_in(2) { old + 1 } else { old - 1 };
    request.inputs =
        request.inputs.groups().enumerate().fold(Operands::new(), |all, (index, group)| {
            all.with(
                group.iter().cycle().take(if index == chosen { new } else { group.len() }).cloned(),
            )
        });
    Some(())
}

/// Takes another version of the op, or asks for another number of outputs.
fn version(request: &mut Request, random: &mut Random) -> Option<()> {
    let (op, versions) = (&request.op, request.op.def().versions());
    let mut builder = op.def().builder().version(versions[random.below(versions.len())].since());
    if let Some(count) = op.output_count() {
        builder =
            builder.with_outputs(random.pick(&[count, count, count + 1, count.saturating_sub(1)]));
    }
    let changed = op
        .attributes()
        .fold(builder, |builder, (name, attr)| builder.attribute(name, attr.clone()))
        .build()
        .ok()?;
    (changed != request.op).then(|| request.op = changed)
}
