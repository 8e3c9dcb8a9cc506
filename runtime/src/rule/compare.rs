//! Comparisons, and questions about what is known.

use super::{Context, Val};
use crate::{
    error::Blame,
    types::{Condition, Ratio},
};

impl Context<'_> {
    /// Static ints are compared here, so that they do not pay for the general case.
    #[inline(always)]
    fn compare(
        &mut self,
        (a, b): (Val, Val),
        of_static: fn(&i64, &i64) -> bool,
        general: fn(&mut Self, Val, Val) -> Condition,
    ) -> Val {
        match (a, b) {
            (Val::Static(a), Val::Static(b)) => Val::bool(of_static(&a, &b)),
            _ => Val::Bool(general(self, a, b)),
        }
    }

    pub fn lt(&mut self, a: Val, b: Val) -> Val {
        self.compare(
            (a, b),
            i64::lt,
            #[inline(never)]
            |cx, a, b| cx.decide(Condition::lt(a.dim(), b.dim())),
        )
    }

    pub fn le(&mut self, a: Val, b: Val) -> Val {
        self.compare(
            (a, b),
            i64::le,
            #[inline(never)]
            |cx, a, b| cx.decide(Condition::le(a.dim(), b.dim())),
        )
    }

    pub fn eq(&mut self, a: Val, b: Val) -> Val {
        self.compare((a, b), i64::eq, Self::equality)
    }

    pub fn ne(&mut self, a: Val, b: Val) -> Val {
        self.compare((a, b), i64::ne, |cx, a, b| cx.equality(a, b).not())
    }

    #[inline]
    pub fn not(&mut self, a: Val) -> Val {
        Val::Bool(a.condition().not())
    }

    #[inline(never)]
    pub(super) fn equality(&mut self, a: Val, b: Val) -> Condition {
        match (a, b) {
            (Val::Static(_) | Val::Symbolic(_), Val::Static(_) | Val::Symbolic(_)) => {
                self.decide(Condition::eq(a.dim(), b.dim()))
            }
            (Val::Unknown, _) | (_, Val::Unknown) => Condition::OPAQUE,
            (Val::Absent, _) | (_, Val::Absent) => (a == b).into(),
            (Val::Bool(a), Val::Bool(b)) => a.and(b).or(a.not().and(b.not())),
            (Val::Static(_) | Val::Symbolic(_) | Val::Float(_) | Val::Fraction(_), _) => {
                self.compare_floats((a, b), Ratio::eq, f64::eq)
            }
            (Val::List(_) | Val::Open(_), _) => self.list_equality(a, b),
            _ => (a == b).into(),
        }
    }

    fn list_equality(&mut self, a: Val, b: Val) -> Condition {
        if let (Val::List(_), Val::List(_)) = (a, b)
            && self.slice_of(a).iter().all(|item| matches!(item, Val::Static(_)))
            && self.slice_of(a) == self.slice_of(b)
        {
            return Condition::TRUE;
        }
        let (a_len, b_len) = (self.len(a), self.len(b));
        let mut equal = self.equality(a_len, b_len);
        let Some(len) = self.known_len(a).or(self.known_len(b)) else {
            // Any other open list may stand for several, as the one item of an open list does.
            let is_shape = matches!(a, Val::Open(at) if self.arena[at + 2] != Val::Absent);
            return if a == b && is_shape { Condition::TRUE } else { equal.and(Condition::OPAQUE) };
        };
        if equal.known() == Some(false) {
            return equal;
        }
        let (a, b) = (self.items_if_len(a, len), self.items_if_len(b, len));
        for index in 0..len {
            let items_equal = self.equality(self.item(a, index), self.item(b, index));
            equal = equal.and(items_equal);
        }
        equal
    }

    #[inline]
    pub fn is_some(&mut self, optional: Val) -> Val {
        if optional == Val::Unknown { optional } else { Val::bool(optional != Val::Absent) }
    }

    #[inline]
    pub fn is_none(&mut self, optional: Val) -> Val {
        let present = self.is_some(optional);
        self.not(present)
    }

    pub fn is_static(&mut self, value: Val) -> Val {
        let value = self.settle(value);
        let is_static = match value {
            Val::Unknown | Val::Open(_) => false,
            Val::Static(_) | Val::Symbolic(_) | Val::Fraction(_) => self.number(value).is_some(),
            Val::Bool(condition) => condition.known().is_some(),
            Val::Tensor(index) => self.tensors[index].value.is_constant(),
            Val::List(span) => {
                (0..span.len()).all(|i| self.is_static(self.item(value, i)) == Val::bool(true))
            }
            Val::Absent | Val::Float(_) | Val::Text(_) | Val::DType(_) | Val::Graph(_) => true,
        };
        if !is_static {
            self.blame = Blame::Ignorance;
        }
        Val::bool(is_static)
    }

    pub fn bits(&mut self, dtype: Val) -> Val {
        dtype.as_dtype().map_or(Val::Unknown, |dtype| Val::int(dtype.bits().into()))
    }
}
