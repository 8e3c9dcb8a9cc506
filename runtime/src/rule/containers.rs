//! Sequences and optionals in rules, and values that rules make and give as outputs.

use std::{collections::HashMap, ops::Deref, rc::Rc};

use super::{Context, FromVal, Val, tensors::Argument};
use crate::{
    DType, Dim, Error, ErrorKind, Result, Shape, Tensor, TensorType, Value, ValueKind,
    error::Blame,
    signature::{InputDef, kinds},
    types::Condition,
};

/// A value that an op was given, or that its rules made.
#[derive(Clone)]
pub(super) enum Held<'a> {
    Given(&'a Value),
    Made(Rc<Value>),
}

impl<'a> Held<'a> {
    /// The value, unless a rule made it.
    pub fn given(&self) -> Option<&'a Value> {
        if let Self::Given(value) = self { Some(value) } else { None }
    }
}

impl Deref for Held<'_> {
    type Target = Value;

    #[inline]
    fn deref(&self) -> &Value {
        match self {
            Self::Given(value) => value,
            Self::Made(value) => value,
        }
    }
}

impl<'a> Context<'a> {
    /// Brings in a value that may stand for many, such as any member of a sequence. So unlike in
    /// [`admit`](Self::admit), a `?` gets no symbol.
    pub(super) fn hold(&mut self, value: Held<'a>, name: &'static str) -> Val {
        let shape = value.ty().shape().dims().map_or(Val::Unknown, |dims| {
            self.collect(dims.len(), |cx, axis| cx.resolve(dims[axis]).into())
        });
        self.tensors.push(Argument { value, name, member: None, shape });
        Val::Tensor(self.tensors.len() - 1)
    }

    pub(super) fn made(&mut self, value: Value) -> Val {
        self.hold(Held::Made(Rc::new(value)), "a tensor")
    }

    pub(super) fn made_all(&mut self, values: Vec<Value>) -> Val {
        let mut values = values.into_iter();
        self.collect(values.len(), |cx, _| values.next().map_or(Val::Unknown, |v| cx.made(v)))
    }

    pub(super) fn held(&self, value: Val) -> Option<Held<'a>> {
        let Val::Tensor(index) = value else { return None };
        Some(self.tensors[index].value.clone())
    }

    /// A list of `len` items like this one. Even if it is empty, it keeps what they would be.
    pub(super) fn list_of_any(&mut self, len: Dim, item: Value) -> Val {
        let item = self.made(item);
        self.arena.extend([Val::from(len.as_size()), item, Val::Absent]);
        Val::Open(self.arena.len() - 3)
    }

    #[cold]
    pub(super) fn raise(&mut self, error: Error) -> Val {
        self.error.get_or_insert(error);
        Val::Unknown
    }

    /// Checks that an input takes this kind of value.
    #[cold]
    pub(super) fn check_kind(&mut self, def: &InputDef, ty: &TensorType) {
        if def.kinds & kinds::of(ty) == 0 {
            self.fail(ErrorKind::Type, format!("{} must be {}, got {ty}", def.name, def.type_text));
        }
    }

    /// A tensor as it is, and a list as a sequence, whose element type is `dtype` if that is given.
    pub(super) fn value_of(&mut self, value: Val, dtype: Option<DType>) -> Value {
        let any = TensorType::unknown().or_dtype(dtype);
        match value {
            Val::Tensor(index) => Value::clone(&self.tensors[index].value),
            Val::List(span) => {
                let members = (0..span.len()).map(|at| self.value_of(self.item(value, at), None));
                Value::sequence_like(&any, members.collect()).unwrap_or_else(|error| {
                    self.raise(error);
                    TensorType::unknown().into()
                })
            }
            Val::Open(at) => {
                let item = self.value_of(self.arena[at + 1], None).ty().clone().or_dtype(dtype);
                TensorType::sequence(item, self.len(value).dim()).into()
            }
            _ => TensorType::unknown().into(),
        }
    }

    /// Makes a value the last output, whose declared type fills in what is not known of it.
    pub fn output_whole(&mut self, value: Val, kinds: Val) -> Val {
        let (Some(declared), Val::Static(kinds), None) = (self.outputs.pop(), kinds, &self.error)
        else {
            return value;
        };
        let (declared, declared_kinds) = (declared.ty(), kinds as u8);
        let whole = self.value_of(value, declared.dtype());
        let whole = match (whole.ty().kind(), declared_kinds) {
            (None, kinds::TENSOR) => declared.clone().into(),
            (None, kinds::SEQUENCE) => {
                TensorType::sequence(declared.clone(), Dim::unknown()).into()
            }
            (None, _) => whole,
            _ => whole.or_dtype(declared.dtype()),
        };
        let ty = whole.ty();
        if value == Val::Absent
            || (declared_kinds & kinds::of(ty) == 0 && ty.member_count() != Some(0.into()))
            || ty.leaf_dtype().zip(declared.dtype()).is_some_and(|(a, b)| a != b)
            || (declared_kinds == kinds::TENSOR && !declared.admits(ty))
        {
            self.blame = Blame::Definition;
            let message =
                format!("an output would be {}, which its type rules out", self.show(value));
            self.fail(ErrorKind::Type, message);
        }
        self.outputs.push(whole);
        value
    }

    pub fn is_sequence(&mut self, value: Val) -> Val {
        let kind = self.held(value).and_then(|value| value.ty().kind());
        kind.map_or(Val::Unknown, |kind| Val::bool(kind == ValueKind::Sequence))
    }

    pub fn members(&mut self, sequence: Val) -> Val {
        let Some(value) = self.held(sequence) else { return Val::Unknown };
        let ty = value.ty();
        if ty.kind().is_some_and(|kind| kind != ValueKind::Sequence) {
            return self
                .fail(ErrorKind::Type, format!("{ty} is no sequence, so it has no members"));
        }
        if let Some(members) = value.given().and_then(Value::held_members) {
            return self
                .collect(members.len(), |cx, i| cx.hold(Held::Given(&members[i]), "a member"));
        }
        let is_listed = ty.container().is_some_and(|container| !container.listed.is_empty());
        match (is_listed || value.held_members().is_some()).then(|| value.members()).flatten() {
            Some(members) => self.made_all(members),
            None => {
                self.list_of_any(ty.member_count().unwrap_or(Dim::unknown()), value.any_member())
            }
        }
    }

    pub fn map_of(&mut self, keys: Val, values: Val) -> Val {
        let (count, shape) = (self.len(keys), self.shape(values));
        let wanted = self.list(&[count]);
        let fits = self.equality(shape, wanted);
        if !self.assume(fits) {
            let (count, values) = (self.show(count), self.show(values));
            return self
                .fail(ErrorKind::Constraint, format!("{count} keys do not go with {values}"));
        }
        let Some(keys) = self.keys(keys) else { return Val::Unknown };
        let values = self.value_of(values, None);
        let item = TensorType::new(values.ty().dtype(), Shape::new([]));
        let map = match values.tensor() {
            Ok(Some(values)) => Value::map(keys, values.clone()),
            _ => Ok(TensorType::holding(ValueKind::Map(keys.dtype()), item, count.dim()).into()),
        };
        map.map(|map| self.made(map)).unwrap_or_else(|error| self.raise(error))
    }

    pub fn look_up(&mut self, map: Val, keys: Val) -> Val {
        let (map, count) = (self.value_of(map, None), self.len(keys).dim());
        let ty = TensorType::new(map.ty().leaf_dtype(), Shape::new([count]));
        let found = match (map.ty().kind(), self.keys(keys)) {
            (None, _) | (_, None) => Ok(ty.into()),
            (Some(ValueKind::Map(key)), Some(keys)) if keys.dtype() == key || keys.is_empty() => {
                map.entries().map_or(Ok(ty.into()), |(own, values)| find(&keys, own, values))
            }
            (_, Some(keys)) => {
                let message = format!("{} is no map with keys of {}", map.ty(), keys.dtype());
                Err(Error::new(ErrorKind::Type, message))
            }
        };
        found.map(|found| self.made(found)).unwrap_or_else(|error| self.raise(error))
    }

    pub fn integer_keys(&mut self, map: Val) -> Val {
        let map = self.value_of(map, None);
        if map.ty().kind().is_some_and(|kind| kind != ValueKind::Map(DType::I64)) {
            return self.fail(ErrorKind::Type, format!("{} is no map with keys of i64", map.ty()));
        }
        match map.entries().and_then(|(keys, _)| keys.as_slice::<i64>().ok()) {
            Some(keys) => self.collect(keys.len(), |_, at| Val::int(keys[at])),
            None => self.open(map.ty().member_count().unwrap_or(Dim::unknown()), Val::Unknown),
        }
    }

    /// A list of numbers or strings as a vector, if it is known.
    fn keys(&self, keys: Val) -> Option<Tensor> {
        Vec::<i64>::from_val(self, keys).map(Tensor::vector).or_else(|| {
            let texts = Vec::<String>::from_val(self, keys)?;
            Tensor::from_strings(&[texts.len()], &texts).ok()
        })
    }

    pub fn sequence_of(&mut self, members: Val) -> Val {
        let sequence = self.value_of(members, None);
        self.made(sequence)
    }

    pub fn optional_of(&mut self, member: Val) -> Val {
        let member = self.value_of(member, None);
        self.made(Value::some(member))
    }

    pub fn none_like(&mut self, member: Val) -> Val {
        let member = self.value_of(member, None);
        self.made(Value::none(member.ty().clone()))
    }

    pub fn has_element(&mut self, optional: Val) -> Val {
        let Some(value) = self.held(optional) else { return Val::Unknown };
        match (value.ty().kind(), value.ty().member_count()) {
            (None, _) => Val::Unknown,
            (Some(ValueKind::Optional), Some(count)) => self.lt(Val::int(0), count.into()),
            _ => Val::bool(true),
        }
    }

    pub fn element(&mut self, optional: Val) -> Val {
        let is_optional = |value: &Held<'_>| value.ty().kind() == Some(ValueKind::Optional);
        let Some(value) = self.held(optional).filter(is_optional) else { return optional };
        let present = self.has_element(optional);
        if !self.assume(present.condition()) {
            return self.fail(ErrorKind::Constraint, "the optional holds nothing".into());
        }
        self.made(value.any_member())
    }

    /// The size that all of these must be, unless they cannot.
    pub(super) fn common_size(&mut self, mut sizes: impl Iterator<Item = Dim>) -> Option<Dim> {
        let is_vague = |dim: Dim| dim.is_anonymous() || dim.mentions_scope(super::OP_SCOPE);
        let first = sizes.next().unwrap_or(Dim::unknown());
        let common = sizes.try_fold(first, |common, size| {
            let better = if is_vague(common) && !size.is_anonymous() { size } else { common };
            self.assume(Condition::eq(common, size)).then_some(better)
        })?;
        Some(self.resolve(common))
    }
}

/// The value of each wanted key, or zero where there is none.
fn find(wanted: &Tensor, keys: &Tensor, values: &Tensor) -> Result<Value> {
    let places: HashMap<_, _> = keys.element_texts(keys.len()).into_iter().zip(0_i64..).collect();
    let place = |key: String| places.get(&key).copied().unwrap_or(-1);
    let places: Vec<_> = wanted.element_texts(wanted.len()).into_iter().map(place).collect();
    Tensor::gather(values.dtype(), &[values], &places, &[places.len()]).map(Value::from)
}
