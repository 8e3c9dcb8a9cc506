//! Turning the results of rules into an op's outputs.

use smallvec::SmallVec;

use super::{Assumption, Context, FromVal, OP_SCOPE, Val};
use crate::{
    DType, Dim, ErrorKind, Shape, TensorType, Value,
    error::Blame,
    types::{Condition, MAX_RANK, Ratio},
    value::MAX_CARRIED,
};

impl<'a> Context<'a> {
    /// `outputs.len()`
    pub fn output_count(&self) -> Val {
        self.requested_outputs.map_or(Val::from(Dim::range(1, i64::MAX)), Val::count)
    }

    /// Whether the caller asked for another output.
    #[inline]
    pub fn wants_output(&self) -> bool {
        self.error.is_none() && self.requested_outputs.is_none_or(|n| self.outputs.len() < n)
    }

    /// Adds a tensor for the declared output at `index`.
    pub fn output(&mut self, index: usize, dtype: Val, dims: Val) {
        let def = &self.signature.outputs[index];
        let shape = self.output_shape(def.name, dims);
        let layout = def.layout_of.and_then(|input| match self.input(input) {
            Val::Tensor(tensor) => self.tensors[tensor].value.ty().layout(),
            _ => None,
        });
        self.outputs.push(TensorType::new(dtype.as_dtype(), shape).with_layout(layout).into());
    }

    fn output_shape(&mut self, name: &str, dims: Val) -> Shape {
        let items = self.slice_of(dims);
        let count = items.iter().try_fold(1_i64, |count, item| match *item {
            Val::Static(size @ 0..) => count.checked_mul(size.max(1)),
            _ => None,
        });
        match dims {
            Val::List(_) if count.is_some() && items.len() <= MAX_RANK => {
                Shape::new(items.iter().map(|item| item.dim()))
            }
            _ => self.checked_shape(name, dims),
        }
    }

    #[inline(never)]
    fn checked_shape(&mut self, name: &str, dims: Val) -> Shape {
        let rank = self.len(dims).dim().bounds().0;
        if rank > MAX_RANK as i64 {
            self.fail(
                ErrorKind::Limit,
                format!("{name} would have rank {rank}; the limit is {MAX_RANK}"),
            );
        }
        let Some((dims, rank)) = self.known(dims).filter(|_| self.error.is_none()) else {
            return Shape::unranked();
        };
        let mut sizes = SmallVec::<[Dim; 8]>::new();
        for axis in 0..rank {
            let dim = self.item(dims, axis).dim();
            if !self.assume(Condition::le(0.into(), dim)) {
                let message = format!("{name} would have a negative dim: {}", self.show(dims));
                self.fail(ErrorKind::Constraint, message);
                return Shape::unranked();
            }
            sizes.push(self.resolve(dim).as_size());
        }
        self.check_element_count(&sizes);
        Shape::new(sizes)
    }

    /// Calls `member` for each member of a variadic output, with its item of `items`, if given.
    pub fn each_output(&mut self, items: Val, member: &mut dyn FnMut(&mut Self, Val)) {
        let requested = self.requested_outputs.map(|n| n.saturating_sub(self.outputs.len()));
        let len = self.len(items);
        if let Some(count) = requested
            && !self.assume(Condition::eq(len.dim(), Val::count(count).dim()))
        {
            let message =
                format!("the op gives {} outputs, but {count} are asked for", self.show(len));
            self.fail(ErrorKind::Constraint, message);
            return;
        }
        let Some(count) = requested.or(self.known_len(items)) else {
            self.blame = Blame::Ignorance;
            self.fail(ErrorKind::Signature, "the number of outputs must be given".into());
            return;
        };
        let items = self.items_if_len(items, count);
        for index in 0..count {
            member(self, self.item(items, index));
        }
    }

    /// Whether the last output can carry its elements, or they are needed to run.
    pub fn wants_values(&mut self, always: bool) -> bool {
        self.foretelling = !always;
        let len = self.outputs.last().and_then(Value::static_len);
        // A kernel that is about to run knows better: it wraps and rounds as the element type does.
        let carries = |len| len <= MAX_CARRIED && !self.exporting;
        self.error.is_none()
            && len.map_or_else(|| self.may_be_filled(), |len| always || carries(len))
    }

    /// Whether the last output, whose size is not static, can carry a number that fills it.
    fn may_be_filled(&self) -> bool {
        let ty = self.outputs.last().map(Value::ty);
        ty.is_some_and(|ty| ty.dtype() == Some(DType::I64) && ty.shape().rank().is_some())
    }

    /// Sets the elements of the last output. An absent list says nothing.
    pub fn output_values(&mut self, values: Val) {
        if self.foretelling && self.error.take_if(|e| e.kind() == ErrorKind::Overflow).is_some() {
            return;
        }
        if self.outputs.last().is_some_and(|output| output.static_len().is_none()) {
            if let Val::Static(element) = self.any_item(&[values])
                && let Some(output) = self.outputs.last_mut()
            {
                *output = Value::filled(output.ty().clone(), element);
            }
            return;
        }
        let Some((values, len)) = self.known(values) else { return };
        let Some(output) = self.outputs.pop() else { return };
        if output.static_len() != Some(len) {
            self.blame = Blame::Definition;
            self.fail(ErrorKind::Invalid, format!("the spec gives {len} values for {output}"));
            return;
        }
        let items = self.slice_of(values);
        let float = output.ty().dtype().filter(|dtype| dtype.is_float());
        let lost_sign = float.is_some()
            && items.iter().any(|item| item.as_float().is_none())
            && self.may_have_read_minus_zero();
        let floats =
            float.filter(|_| !lost_sign).and_then(|dtype| {
                // Through `f64`, since a ratio holds no NaN or infinity.
                let numbers = items.iter().map(|&item| self.number(item)).collect::<Option<_>>()?;
                output.ty().shape().to_static().and_then(|shape| {
                    crate::Tensor::new::<f64>(&shape, numbers).ok()?.cast(dtype).ok()
                })
            });
        let element = |&item: &Val| match self.ratio(item) {
            _ if self.foretelling && item.as_dim().is_some_and(Dim::may_have_wrapped) => {
                Ratio::UNKNOWN
            }
            ratio => ratio.or_minus_zero(lost_sign || float.is_some() && ratio.may_be_minus_zero()),
        };
        let ty = output.ty().clone();
        self.outputs.push(match floats {
            Some(tensor) => Value::from(tensor).retyped(ty),
            None => Value::carrying(ty, items.iter().map(element).collect()),
        });
    }

    /// A fraction has no sign of zero. Rules read symbolic elements as fractions, and those that
    /// foretell a kernel may turn constants into fractions too.
    fn may_have_read_minus_zero(&self) -> bool {
        let values = self.tensors.iter().map(|argument| &*argument.value);
        let read = values.filter(|v| v.has_contents() && (self.foretelling || !v.is_constant()));
        let mut elements = read.filter_map(|value| value.ratios().ok()?).flatten();
        elements.any(|element| element.is_unknown() || element.may_be_minus_zero())
    }

    /// Whether the kernel may run, so that [`export`](Self::export) is wanted.
    #[inline]
    pub fn wants_exports(&self) -> bool {
        self.exporting && self.error.is_none()
    }

    /// Hands values over to the kernel.
    pub fn export(&mut self, values: &[Val]) {
        self.exports = values.iter().map(|&value| self.settle(value)).collect();
    }

    /// An exported value, if it is fully known.
    pub(crate) fn exported<T: FromVal>(&self, index: usize) -> Option<T> {
        T::from_val(self, *self.exports.get(index)?)
    }

    /// Likewise for one of the last, of which the very last is 1.
    pub(crate) fn exported_from_end<T: FromVal>(&self, place: usize) -> Option<T> {
        self.exported(self.exports.len().checked_sub(place)?)
    }

    /// Applies all that was learned to the outputs, and takes the hidden symbols out again.
    #[inline]
    pub(crate) fn conclude(&mut self) {
        if self.assumptions.is_empty() && !self.has_hidden_symbols {
            return;
        }
        let concluded = |dim| match self.facts.resolve(dim) {
            dim if !dim.mentions_scope(OP_SCOPE) => dim,
            // A `?` stays one, even if it was found not to be 0.
            dim if dim.bounds() == Dim::unknown().bounds() => Dim::unknown(),
            dim => {
                let (low, high) = self.facts.bounds(dim);
                Dim::range(low, high)
            }
        };
        for output in &mut self.outputs {
            *output = output.map_dims(concluded);
        }
    }

    /// Reports conditions under which a kernel's symbolic result is exact.
    pub(crate) fn report_presumed(&mut self, conditions: Vec<Condition>) {
        let presumed = |condition| Assumption { condition, rule: None, required: false };
        self.assumptions.extend(conditions.into_iter().map(presumed));
    }
}
