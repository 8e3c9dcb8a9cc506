//! Evaluating the rules within a body, as attributes, constants and tensors.

use std::ptr;

use super::{Expansion, Sizes, Target};
use crate::{
    Attr, AttrKind, DType, Error, Result, Value,
    op::body::{Case, ConstantType, Local, Operand},
    rule::{Context, FromVal, Val},
};

/// The tensors that a rule reads of its body, with what is known of each.
type Held<V> = Vec<(&'static Operand, Vec<(V, Value)>)>;

/// Says which of the target's tensors a value in a rule is. It has none for an attribute.
type Lookup<'f, V> = &'f dyn Fn(&Value) -> Option<V>;

impl<T: Target> Expansion<'_, T> {
    /// Evaluates a name of the body. The target is busy until then, so its tensors are made first.
    pub(super) fn read<R>(
        &mut self,
        local: Local,
        read: impl FnOnce(&mut Context<'_>, Val, Lookup<'_, T::Tensor>) -> R,
    ) -> Result<R> {
        let (mut held, mut arguments) = (Held::new(), Vec::new());
        self.gather(local, &mut held, &mut arguments)?;
        let Self { op, case, given, .. } = *self;
        let inputs = self.inputs.each_ref();
        let mut cx = Context::new(op.signature(), &op.attrs, op.outputs, self.target.facts());
        cx.cautious = true;
        cx.bind(&inputs, self.stand_ins, op.version.pattern_names);
        if !inputs.members().iter().all(|value| value.static_len().is_some()) {
            // Again, for what the constraints teach.
            op.version.rules.run(&mut cx);
        }
        let positions = self.loops.iter().map(|state| state.position).collect();
        let mut names = Names { case, positions, tensors: Vec::new(), arguments: Vec::new() };
        for (operand, members) in &held {
            let members = members.iter().map(|(_, value)| cx.admit_result(value)).collect();
            names.tensors.push((*operand, members));
        }
        // An argument comes after those that it reads.
        arguments.sort_unstable();
        for index in arguments {
            let argument = &case.arguments[index];
            let locals = argument.locals.iter().map(|&each| names.get(each, &mut cx)).collect();
            names.arguments.push((index, cx.exchange(locals, |cx| argument.rules.run(cx))));
            cx.status()?;
        }
        let value = names.get(local, &mut cx);
        let lookup = |value: &Value| {
            let inputs = inputs.groups().zip(given.groups());
            let inputs =
                inputs.flat_map(|(values, tensors)| tensors.iter().zip(values.iter().copied()));
            let steps = held.iter().flat_map(|(_, members)| members).map(|(a, b)| (a, b));
            inputs.chain(steps).find(|(_, known)| ptr::eq(*known, value)).map(|(it, _)| it.clone())
        };
        let result = read(&mut cx, value, &lookup);
        cx.status().map(|()| result)
    }

    /// Makes the tensors, and lists the arguments, that a name depends on.
    fn gather(
        &mut self,
        local: Local,
        held: &mut Held<T::Tensor>,
        arguments: &mut Vec<usize>,
    ) -> Result<()> {
        let mut pending = vec![local];
        while let Some(local) = pending.pop() {
            match local {
                Local::Tensor(operand) | Local::Tensors(operand) => {
                    let members = self.operand(*operand)?.into_iter();
                    let members = members.map(|each| (each.clone(), self.target.value(&each)));
                    held.push((operand, members.collect()));
                }
                Local::Argument(index) if arguments.contains(&index) => {}
                Local::Argument(index) => {
                    arguments.push(index);
                    pending.extend(self.case.arguments[index].locals);
                }
                Local::Item(index) => pending.push(self.case.loops[index].over),
                Local::Member(pair, _) => pending.push(*pair),
            }
        }
        Ok(())
    }

    /// An argument that may be absent, and must be fully known.
    pub(super) fn attribute(&mut self, index: usize) -> Result<Option<Attr>> {
        let kind = self.case.arguments[index].kind;
        let value =
            self.read(Local::Argument(index), |cx, value, _| attribute(cx, value, kind?))?;
        value.ok_or_else(|| self.not_static(index))
    }

    fn not_static(&self, index: usize) -> Error {
        Error::unsupported(format!("`{}` is not static", self.case.arguments[index].text))
    }

    /// The tensors that an argument gives.
    pub(super) fn picked(&mut self, index: usize) -> Result<Vec<T::Tensor>> {
        let picked = self.read(Local::Argument(index), |cx, value, lookup| {
            let found = cx.tensors_in(value)?.into_iter();
            let known = |value| lookup(value).ok_or_else(|| Box::new(Value::clone(value)));
            Some(found.map(known).collect::<Vec<_>>())
        })?;
        let picked = picked.ok_or_else(|| self.not_static(index))?.into_iter();
        Ok(picked.map(|each| each.unwrap_or_else(|value| self.target.constant(*value))).collect())
    }

    /// An argument as a tensor, unless it is absent.
    pub(super) fn constant(&mut self, index: usize, ty: ConstantType) -> Result<Option<T::Tensor>> {
        let (case, kind) = (self.case, self.case.arguments[index].kind);
        let value = self.read(Local::Argument(index), |cx, value, lookup| {
            attribute(cx, value, kind?).map(Ok).or_else(|| {
                matches!(kind?, AttrKind::Int | AttrKind::Ints).then_some(())?;
                let axes = cx.dynamic_axes().into_iter();
                let axes = axes.filter_map(|(dim, value, axis)| Some((dim, lookup(value)?, axis)));
                Some(Err((cx.dims_in(value)?, axes.collect())))
            })
        })?;
        match value.ok_or_else(|| self.not_static(index))? {
            Ok(value) => {
                Ok(self.converted(value, index, ty)?.map(|value| self.target.constant(value)))
            }
            Err((dims, axes)) => {
                let mut dialects = case.steps.iter().map(|step| step.dialect);
                let sizes = Sizes {
                    dims,
                    is_scalar: kind == Some(AttrKind::Int),
                    dtype: self.dtype(index, ty)?,
                    axes,
                    onnx: dialects.find(|each| each.def().is_some_and(|def| def.name == "onnx")),
                    failure: self.not_static(index),
                };
                self.target.sizes(sizes).map(Some)
            }
        }
    }

    fn dtype(&mut self, index: usize, ty: ConstantType) -> Result<DType> {
        let dtype = match ty {
            ConstantType::Fixed(dtype) => Some(dtype),
            ConstantType::Argument(at) => {
                self.read(Local::Argument(at), |cx, value, _| DType::from_val(cx, value))?
            }
            ConstantType::Like(&other) => {
                self.operand(other)?.first().and_then(|like| self.target.value(like).ty().dtype())
            }
        };
        let rule = self.case.arguments[index].text;
        dtype.ok_or_else(|| {
            Error::unsupported(format!("the element type for `{rule}` is not known"))
        })
    }

    /// An argument's value in an element type. It may round to a float, but not overflow.
    pub(super) fn converted(
        &mut self,
        value: Option<Attr>,
        index: usize,
        ty: ConstantType,
    ) -> Result<Option<Value>> {
        let Some(value) = value.as_ref().and_then(Attr::to_value) else { return Ok(None) };
        let dtype = self.dtype(index, ty)?;
        let Some(tensor) = value.tensor()?.filter(|tensor| tensor.dtype() != dtype) else {
            return Ok(Some(value));
        };
        Ok(Some(tensor.cast_checked(dtype)?.into()))
    }
}

/// The values that the names of a body have in one context.
struct Names {
    case: &'static Case,
    positions: Vec<usize>,
    tensors: Vec<(&'static Operand, Vec<Val>)>,
    arguments: Vec<(usize, Val)>,
}

impl Names {
    fn get(&self, local: Local, cx: &mut Context<'_>) -> Val {
        let members = |operand| {
            let found = self.tensors.iter().find(|(known, _)| ptr::eq(*known, operand));
            found.map_or(&[][..], |(_, members)| members)
        };
        let (list, place) = match local {
            Local::Tensor(operand) => {
                return members(operand).first().copied().unwrap_or(Val::Absent);
            }
            Local::Tensors(operand) => return cx.list(members(operand)),
            Local::Argument(index) => {
                let found = self.arguments.iter().find(|(at, _)| *at == index);
                return found.map_or(Val::Unknown, |&(_, value)| value);
            }
            Local::Item(index) => (self.case.loops[index].over, self.positions[index]),
            Local::Member(&pair, place) => (pair, place),
        };
        let list = self.get(list, cx);
        cx.known_items(list).and_then(|items| items.get(place).copied()).unwrap_or(Val::Unknown)
    }
}

/// A value that may be absent, if it is fully known.
fn attribute(cx: &Context<'_>, value: Val, kind: AttrKind) -> Option<Option<Attr>> {
    macro_rules! read_as {
        ($($kind:ident)*) => {
            match kind {
                $(AttrKind::$kind => Option::from_val(cx, value).map(|v| v.map(Attr::$kind)),)*
                _ => None,
            }
        };
    }
    read_as!(Int Float Bool String DType Ints Floats Bools Strings DTypes)
}
