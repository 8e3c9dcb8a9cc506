//! Reading attributes, and the properties of tensors.

use super::{Context, MAX_LIST, OP_SCOPE, Val, containers::Held};
use crate::{
    Attr, DType, Dim, Element, ErrorKind, Result, Tensor, Value, types::Condition, with_element,
};

/// A tensor that rules can see.
pub(super) struct Argument<'a> {
    pub value: Held<'a>,
    pub name: &'static str,
    /// Its place in a variadic input.
    pub member: Option<usize>,
    pub shape: Val,
}

impl Argument<'_> {
    pub fn label(&self) -> String {
        self.member.map_or(self.name.into(), |member| format!("{}[{member}]", self.name))
    }
}

impl<'a> Context<'a> {
    /// Brings a tensor in. Each `?` or range becomes a hidden symbol, so that it can cancel.
    pub(super) fn admit(
        &mut self,
        value: &'a Value,
        name: &'static str,
        member: Option<usize>,
    ) -> Val {
        let index = self.tensors.len();
        if let Some(shape) = value.ty().shape().dims().and_then(|dims| self.plain_shape(dims)) {
            self.tensors.push(Argument { value: Held::Given(value), name, member, shape });
            return Val::Tensor(index);
        }
        self.tensors.push(Argument {
            value: Held::Given(value),
            name,
            member,
            shape: Val::Unknown,
        });
        self.tensors[index].shape = match value.ty().shape().dims() {
            Some(dims) => {
                self.check_element_count(dims);
                self.collect(dims.len(), |cx, axis| match dims[axis] {
                    dim if dim.is_anonymous() => Val::from(cx.hidden_dim(index, axis, dim)),
                    dim => Val::from(cx.resolve(dim)),
                })
            }
            None => {
                let rank = self.hidden(index, "rank", Dim::unknown());
                self.arena.extend([Val::from(rank), Val::any_size(), Val::Tensor(index)]);
                Val::Open(self.arena.len() - 3)
            }
        };
        Val::Tensor(index)
    }

    /// The dims as a list, if none needs a symbol or can be simplified, and their product fits.
    #[inline]
    fn plain_shape(&mut self, dims: &[Dim]) -> Option<Val> {
        dims.iter().try_fold(1_i64, |count, &dim| match dim.as_static() {
            None if dim.is_anonymous() || self.facts.concern(dim) => None,
            _ => count.checked_mul(dim.bounds().0.max(1)),
        })?;
        Some(self.collect_plain(dims.iter().map(|&dim| dim.into())))
    }

    #[inline]
    pub(super) fn check_element_count(&mut self, dims: &[Dim]) {
        if dims.iter().try_fold(1_i64, |n, dim| n.checked_mul(dim.bounds().0.max(1))).is_none() {
            self.too_many_elements(dims);
        }
    }

    #[cold]
    fn too_many_elements(&mut self, dims: &[Dim]) {
        let dims: Vec<_> = dims.iter().map(|&dim| self.show(dim.into())).collect();
        let message = format!("the element count of shape [{}] overflows", dims.join(","));
        self.fail(ErrorKind::Overflow, message);
    }

    pub(super) fn hidden_dim(&mut self, tensor: usize, axis: usize, within: Dim) -> Dim {
        self.hidden(tensor, &format!("shape[{axis}]"), within)
    }

    fn hidden(&mut self, tensor: usize, property: &str, within: Dim) -> Dim {
        self.has_hidden_symbols = true;
        let (low, high) = within.as_size().bounds();
        let label = format!("{}.{property}", self.tensors[tensor].label());
        Dim::hidden(OP_SCOPE, &label, low, high)
    }

    pub fn attr(&mut self, index: usize) -> Val {
        let Some(attr) = &self.attrs[index] else { return Val::Absent };
        match attr {
            &Attr::Int(n) => Val::int(n),
            &Attr::Float(x) => Val::float(x),
            &Attr::Bool(flag) => Val::bool(flag),
            Attr::String(text) => self.text(text),
            &Attr::DType(dtype) => Val::dtype(dtype),
            Attr::Ints(all) => self.collect_plain(all.iter().map(|&n| Val::int(n))),
            Attr::Floats(all) => self.collect(all.len(), |_, i| Val::float(all[i])),
            Attr::Bools(all) => self.collect(all.len(), |_, i| Val::bool(all[i])),
            Attr::Strings(all) => self.collect(all.len(), |cx, i| cx.text(&all[i])),
            Attr::DTypes(all) => self.collect(all.len(), |_, i| Val::dtype(all[i])),
            Attr::Tensor(value) => self.admit(value, self.signature.attrs[index].name, None),
            Attr::Graph(_) => Val::Graph(index),
        }
    }

    #[inline]
    fn argument(&self, tensor: Val) -> Option<&Argument<'a>> {
        if let Val::Tensor(index) = tensor { self.tensors.get(index) } else { None }
    }

    #[inline]
    pub fn shape(&mut self, tensor: Val) -> Val {
        self.argument(tensor).map_or(Val::Unknown, |argument| argument.shape)
    }

    pub fn rank(&mut self, tensor: Val) -> Val {
        let shape = self.shape(tensor);
        self.len(shape)
    }

    pub fn size(&mut self, tensor: Val) -> Val {
        let shape = self.shape(tensor);
        self.product(shape)
    }

    pub fn dtype(&mut self, tensor: Val) -> Val {
        let dtype = self.argument(tensor).and_then(|argument| argument.value.ty().leaf_dtype());
        dtype.map_or(Val::Unknown, Val::dtype)
    }

    pub fn value(&mut self, tensor: Val) -> Val {
        let size = self.size(tensor);
        if !self.assume(Condition::eq(size.dim(), 1.into())) {
            let label = self.argument(tensor).map(Argument::label).unwrap_or_default();
            let message = format!("{label} must have one element, got {}", self.show(size));
            return self.fail(ErrorKind::Type, message);
        }
        let values = self.values(tensor);
        self.index(values, Val::int(0))
    }

    pub fn values(&mut self, tensor: Val) -> Val {
        let Some(value) = self.argument(tensor).map(|argument| argument.value.clone()) else {
            return Val::Unknown;
        };
        match self.known_values(&value) {
            Ok(Some(values)) => values,
            Ok(None) => {
                let (len, item) = (self.size(tensor), value.any_element());
                let is_bool = value.ty().dtype() == Some(DType::Bool);
                let item = if is_bool { Val::Unknown } else { self.fraction(item) };
                self.open(len.dim(), item)
            }
            Err(error) => self.fail(error.kind(), error.message().into()),
        }
    }

    fn known_values(&mut self, value: &Value) -> Result<Option<Val>> {
        if !value.has_contents() || value.static_len().is_none_or(|len| len > MAX_LIST) {
            return Ok(None);
        }
        if value.ty().dtype() == Some(DType::String)
            && let Some(text) = self.signature.inputs.iter().find_map(|def| def.chosen(value))
        {
            return Ok(Some(self.collect(1, |cx, _| cx.text(text))));
        }
        if value.is_runnable_constant()
            && value.ty().dtype() != Some(DType::String)
            && let Some(tensor) = value.tensor()?
        {
            let tensor = &tensor.widened()?;
            return with_element!(tensor.dtype(), T => self.constants::<T>(tensor).map(Some));
        }
        let is_bool = value.ty().dtype() == Some(DType::Bool);
        Ok(value.ratios()?.map(|ratios| {
            self.collect(ratios.len(), |cx, i| match cx.fraction(ratios[i]) {
                element if is_bool => cx.ne(element, Val::int(0)),
                element => element,
            })
        }))
    }

    fn constants<T: Element>(&mut self, tensor: &Tensor) -> Result<Val> {
        let elements = tensor.as_slice::<T>()?;
        Ok(self.collect(elements.len(), |cx, i| match (T::DTYPE, elements[i].to_i128()) {
            (DType::Bool, flag) => Val::bool(flag != 0),
            (dtype, _) if dtype.is_float() => Val::float(elements[i].to_f64()),
            (_, int) => i64::try_from(int).map(Val::int).unwrap_or_else(|_| {
                cx.fail(ErrorKind::Overflow, format!("{int} is too large for a shape or an axis"))
            }),
        }))
    }
}
