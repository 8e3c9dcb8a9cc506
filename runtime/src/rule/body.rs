//! What the rules within a body receive from it, and what it reads of their values.

use super::{Context, Val};
use crate::{Dim, Value};

impl<'a> Context<'a> {
    /// One of the names that the body has handed to this rule.
    pub fn local(&mut self, index: usize) -> Val {
        self.exports[index]
    }

    /// Hands these values to a rule, and returns the one that it exports.
    pub(crate) fn exchange(&mut self, locals: Vec<Val>, rule: impl FnOnce(&mut Self)) -> Val {
        self.exports = locals;
        rule(self);
        self.exports.first().copied().unwrap_or(Val::Unknown)
    }

    /// Brings in the result of a step.
    pub(crate) fn admit_result(&mut self, value: &'a Value) -> Val {
        self.admit(value, "step", Some(self.tensors.len()))
    }

    /// The items of a list or a pair, if it is known how many there are.
    pub(crate) fn known_items(&mut self, list: Val) -> Option<Vec<Val>> {
        self.known(list).map(|(list, _)| self.slice_of(list).to_vec())
    }

    /// The items of a list, or else the value itself.
    fn one_or_all(&mut self, value: Val) -> Option<Vec<Val>> {
        match value {
            Val::List(_) | Val::Open(_) => self.known_items(value),
            one => Some(vec![one]),
        }
    }

    /// The tensors that are a value or are in it, if it is known which they are.
    pub(crate) fn tensors_in(&mut self, value: Val) -> Option<Vec<&'a Value>> {
        let present = self.one_or_all(value)?.into_iter().filter(|&item| item != Val::Absent);
        let tensor =
            |item| if let Val::Tensor(at) = item { self.tensors[at].value.given() } else { None };
        present.map(tensor).collect()
    }

    /// The ints that are a value or are in it.
    pub(crate) fn dims_in(&mut self, value: Val) -> Option<Vec<Dim>> {
        Some(self.one_or_all(value)?.into_iter().map(|item| self.resolve(item.dim())).collect())
    }

    /// Each axis whose size is not static, with that size and its tensor.
    pub(crate) fn dynamic_axes(&mut self) -> Vec<(Dim, &'a Value, usize)> {
        let mut axes = Vec::new();
        for index in 0..self.tensors.len() {
            let Some(value) = self.tensors[index].value.given() else { continue };
            let shape = self.tensors[index].shape;
            let dims = self.dims_in(shape).unwrap_or_default().into_iter().enumerate();
            let dynamic = dims.filter(|(_, dim)| dim.as_static().is_none() && !dim.is_anonymous());
            axes.extend(dynamic.map(|(axis, dim)| (dim, value, axis)));
        }
        axes
    }
}
