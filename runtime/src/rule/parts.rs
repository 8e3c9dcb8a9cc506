//! Cutting a tensor into a list of tensors, and putting such a list together.

use super::{Context, FromVal, Val, containers::Held};
use crate::{
    DType, Dim, ErrorKind, Result, Shape, Tensor, TensorType, Value,
    kernels::join,
    signature::subgraph::Mode,
    types::{Condition, MAX_RANK, Ratio},
    value::MAX_CARRIED,
};

/// The most elements that inference moves.
const MAX_INFERRED: usize = 1024;

impl<'a> Context<'a> {
    pub fn split(&mut self, tensor: Val, axis: Val, sizes: Val) -> Val {
        self.cut(tensor, axis, Some(sizes))
    }

    pub fn unstack(&mut self, tensor: Val, axis: Val) -> Val {
        self.cut(tensor, axis, None)
    }

    pub fn concatenate(&mut self, tensors: Val, axis: Val) -> Val {
        self.unite(tensors, axis, false)
    }

    pub fn stack(&mut self, tensors: Val, axis: Val) -> Val {
        self.unite(tensors, axis, true)
    }

    pub fn zeros(&mut self, tensor: Val) -> Val {
        let Some(value) = self.tensor_of(tensor) else { return Val::Unknown };
        let ty = value.ty();
        match ty.dtype().zip(ty.shape().to_static()).filter(|_| self.may_move(&[&*value])) {
            Some((dtype, shape)) if let Ok(zeros) = Tensor::zeros(dtype, &shape) => {
                self.made(zeros.into())
            }
            _ => self.made(ty.clone().into()),
        }
    }

    pub fn cast(&mut self, tensor: Val, dtype: Val) -> Val {
        let Some(value) = self.tensor_of(tensor) else { return Val::Unknown };
        let dtype = DType::from_val(self, dtype);
        let unknown = TensorType::new(dtype, value.ty().shape().clone()).into();
        let cast = match dtype.filter(|dtype| dtype.is_storable() && self.may_move(&[&*value])) {
            Some(dtype) => value.tensor().and_then(|tensor| {
                tensor.map_or(Ok(unknown), |known| known.cast(dtype).map(Value::from))
            }),
            None => Ok(unknown),
        };
        cast.map(|cast| self.made(cast)).unwrap_or_else(|error| self.raise(error))
    }

    /// With no sizes, each part is one position of the axis, which it loses.
    fn cut(&mut self, tensor: Val, axis: Val, sizes: Option<Val>) -> Val {
        let Some(value) = self.tensor_of(tensor) else { return Val::Unknown };
        let (dtype, rank, shape) = (value.ty().dtype(), self.rank(tensor), self.shape(tensor));
        let axis = self.wrap_axis(axis, rank);
        let whole = self.index(shape, axis);
        let count = sizes.map_or(whole, |sizes| self.len(sizes)).dim();
        let (Some(dims), Val::Static(axis)) = (self.dims(tensor), axis) else {
            return self.list_of_any(count, TensorType::new(dtype, Shape::unranked()).into());
        };
        let part = |size: Option<Dim>| {
            let (before, after) = (&dims[..axis as usize], &dims[axis as usize + 1..]);
            let dims =
                before.iter().copied().chain(size.map(Dim::as_size)).chain(after.iter().copied());
            TensorType::new(dtype, Shape::new(dims))
        };
        let sizes: Vec<_> = match sizes.map(|sizes| (self.known(sizes), sizes)) {
            Some((Some((sizes, 1..)), _)) => {
                self.slice_of(sizes).iter().map(|size| Some(size.dim())).collect()
            }
            Some((_, sizes)) => {
                let size = self.any_item(&[sizes]).dim();
                return self.list_of_any(count, part(Some(size)).into());
            }
            None => match count.as_static() {
                Some(len @ 1..) if self.may_move(&[&*value]) && self.spend(len as usize) => {
                    vec![None; len as usize]
                }
                _ => return self.list_of_any(count, part(None).into()),
            },
        };
        let lengths = sizes.iter().map(|size| size.unwrap_or(1.into()));
        let total = lengths.clone().try_fold(Dim::from(0), Dim::checked_add);
        if !lengths.clone().all(|length| self.assume(Condition::le(0.into(), length)))
            || !total.is_some_and(|total| self.assume(Condition::eq(total, whole.dim())))
        {
            let (whole, lengths) = (self.show(whole), Vec::from_iter(lengths));
            let message = format!("an axis of size {whole} does not split into {lengths:?}");
            return self.fail(ErrorKind::Constraint, message);
        }
        let types = sizes.iter().map(|&size| part(size)).collect();
        let lengths: Vec<_> = lengths.filter_map(Dim::as_static).collect();
        let parts = self.moved(&[&*value], types, &|x| join::split(&x[0], axis as usize, &lengths));
        parts.map_or(Val::Unknown, |parts| self.made_all(parts))
    }

    fn unite(&mut self, list: Val, axis: Val, is_new_axis: bool) -> Val {
        let count = self.len(list).dim();
        let (parts, copies) = match list {
            Val::Open(at) if count == 0.into() => (vec![self.arena[at + 1]], count),
            _ if let Some((list, _)) = self.known(list) => (self.slice_of(list).to_vec(), 1.into()),
            _ => (vec![self.any_item(&[list])], count),
        };
        let values: Vec<_> = parts.iter().filter_map(|&part| self.tensor_of(part)).collect();
        let values: Vec<&Value> = values.iter().map(|value| &**value).collect();
        let dtype = self.common_dtype(&values);
        let shapes: Vec<_> = parts.iter().map(|&part| self.dims(part)).collect();
        let Some(shape) = self.united_shape(&shapes, copies, axis, is_new_axis) else {
            return self.made(TensorType::new(dtype, Shape::unranked()).into());
        };
        let (axis, mut shape) = shape;
        if count == 0.into() && self.mode == Mode::Run {
            // No part says what a size that depends on data would have been.
            shape = shape.map(|dim| if dim.is_anonymous() { count } else { dim });
        }
        let ty = TensorType::new(dtype, shape);
        let whole = match ty.shape().to_static() {
            Some(_) if count == 0.into() => Some(vec![Value::carrying(ty, Vec::new())]),
            Some(shape) if copies == 1.into() && values.len() == parts.len() => {
                self.moved(&values, vec![ty], &|parts| {
                    Ok(vec![join::concat(&Vec::from_iter(parts), axis, &shape)?])
                })
            }
            _ => Some(vec![ty.into()]),
        };
        whole.and_then(|mut whole| whole.pop()).map_or(Val::Unknown, |whole| self.made(whole))
    }

    /// The axis, and the shape of the parts joined along it, each of them `copies` times.
    fn united_shape(
        &mut self,
        shapes: &[Option<Vec<Dim>>],
        copies: Dim,
        axis: Val,
        is_new_axis: bool,
    ) -> Option<(usize, Shape)> {
        let ranked = || shapes.iter().flatten();
        let rank = ranked().next()?.len();
        let axis = self.wrap_axis(axis, Val::count(rank + usize::from(is_new_axis)));
        let axis = axis.dim().as_static()? as usize;
        let mut dims = Vec::new();
        for other in (0..rank).filter(|&other| is_new_axis || other != axis) {
            dims.extend(self.common_size(ranked().filter_map(|dims| dims.get(other).copied())));
        }
        if ranked().any(|dims| dims.len() != rank) || dims.len() + usize::from(!is_new_axis) != rank
        {
            let mut shapes: Vec<_> = ranked().map(|dims| Shape::new(dims.clone())).collect();
            shapes.dedup();
            shapes.truncate(8);
            let how = if is_new_axis { "stacked".into() } else { format!("joined on axis {axis}") };
            self.fail(ErrorKind::Constraint, format!("shapes {shapes:?} cannot be {how}"));
            return None;
        }
        if dims.len() == MAX_RANK {
            self.fail(ErrorKind::Limit, format!("the rank would be over the limit of {MAX_RANK}"));
            return None;
        }
        let total = shapes.iter().fold(Val::int(0), |total, dims| {
            let size = dims.as_ref().filter(|_| !is_new_axis).map(|dims| dims[axis]);
            self.add(
                total,
                size.unwrap_or(if is_new_axis { 1.into() } else { Dim::unknown() }).into(),
            )
        });
        dims.insert(axis, self.mul(total, copies.into()).dim().as_size());
        self.check_element_count(&dims);
        Some((axis, Shape::new(dims))).filter(|_| self.error.is_none())
    }

    fn common_dtype(&mut self, values: &[&Value]) -> Option<DType> {
        let mut dtypes = values.iter().filter_map(|value| value.ty().dtype());
        let first = dtypes.next()?;
        if let Some(other) = dtypes.find(|&dtype| dtype != first) {
            self.fail(ErrorKind::Type, format!("tensors of {first} and {other} cannot be joined"));
        }
        Some(first)
    }

    fn tensor_of(&mut self, tensor: Val) -> Option<Held<'a>> {
        let value = self.held(tensor)?;
        if value.ty().item().is_some() {
            self.fail(ErrorKind::Type, format!("expected a tensor, got {}", value.ty()));
        }
        Some(value).filter(|_| self.error.is_none())
    }

    fn dims(&mut self, tensor: Val) -> Option<Vec<Dim>> {
        let shape = self.shape(tensor);
        let (shape, _) = self.known(shape).filter(|_| self.error.is_none())?;
        Some(self.slice_of(shape).iter().map(|dim| dim.dim()).collect())
    }

    /// Whether it is worth looking at the elements.
    fn may_move(&self, values: &[&Value]) -> bool {
        let total = values.iter().try_fold(0, |sum: usize, v| sum.checked_add(v.static_len()?));
        let is_small = total.is_some_and(|total| total <= MAX_INFERRED)
            && !values.iter().any(|value| value.is_stored_weight());
        values.iter().any(|value| value.has_contents())
            && (is_small || matches!(self.mode, Mode::Run | Mode::Evaluate))
    }

    /// Values of these types, with the elements that `kernel` moves there from the inputs.
    fn moved(
        &mut self,
        inputs: &[&Value],
        types: Vec<TensorType>,
        kernel: Move<'_>,
    ) -> Option<Vec<Value>> {
        let shapes: Option<Vec<_>> = types.iter().map(|ty| ty.shape().to_static()).collect();
        let moved = match shapes.filter(|_| self.may_move(inputs) && self.error.is_none()) {
            None => Ok(None),
            Some(shapes) if inputs.iter().all(|input| input.is_runnable_constant()) => {
                move_constants(inputs, &shapes, kernel).map(Some)
            }
            Some(_) => move_symbols(inputs, &types, kernel),
        };
        let moved = moved.map_err(|error| self.raise(error)).ok()?;
        Some(moved.unwrap_or_else(|| types.into_iter().map(Value::from).collect()))
    }
}

type Move<'k> = &'k dyn Fn(&[Tensor]) -> Result<Vec<Tensor>>;

fn move_constants(
    inputs: &[&Value],
    shapes: &[Vec<usize>],
    kernel: Move<'_>,
) -> Result<Vec<Value>> {
    let tensors =
        inputs.iter().filter_map(|input| input.tensor().map(Option::<&_>::cloned).transpose());
    let outputs = kernel(&tensors.collect::<Result<Vec<_>>>()?)?;
    outputs.iter().zip(shapes).map(|(tensor, shape)| Ok(tensor.reshape(shape)?.into())).collect()
}

/// Runs the kernel on the elements' places in a table, and looks its results up again.
fn move_symbols(
    inputs: &[&Value],
    types: &[TensorType],
    kernel: Move<'_>,
) -> Result<Option<Vec<Value>>> {
    let (mut table, mut places) = (Vec::<Ratio>::new(), Vec::new());
    for input in inputs {
        let (Some(shape), Some(elements)) = (input.ty().shape().to_static(), input.ratios()?)
        else {
            return Ok(None);
        };
        let first = table.len() as i64;
        table.extend(elements);
        places.push(Tensor::new(&shape, (first..table.len() as i64).collect())?);
    }
    if table.len() > MAX_CARRIED {
        return Ok(None);
    }
    let look_up = |(places, ty): (&Tensor, &TensorType)| {
        let elements = places.as_slice::<i64>()?.iter().map(|&place| table[place as usize]);
        Ok(Value::carrying(ty.clone(), elements.collect()))
    };
    kernel(&places)?.iter().zip(types).map(look_up).collect::<Result<_>>().map(Some)
}
