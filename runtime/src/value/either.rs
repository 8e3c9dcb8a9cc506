//! Values that are one thing or another, by a condition on sizes.
//!
//! Exported models squeeze an axis only if it is 1, and later test the rank to undo that. No type
//! describes what lies between, so such a value keeps both of its sides.

use std::sync::Arc;

use super::{Contents, Value};
use crate::{
    Dim, TensorType,
    types::{Condition, Facts},
};

#[derive(PartialEq)]
pub(super) struct Either {
    condition: Condition,
    sides: [Value; 2],
}

impl Value {
    /// The condition, and the value where that holds and where it does not.
    pub(crate) fn sides(&self) -> Option<(Condition, &[Self; 2])> {
        let Contents::Either(either) = &self.contents else { return None };
        Some((either.condition, &either.sides))
    }

    /// This value, which covers both sides, with those if they say more.
    pub(crate) fn with_sides(self, condition: Condition, sides: [Self; 2]) -> Self {
        let is_exact = |value: &Self| {
            value.whole_numbers().is_some_and(|all| !all.iter().any(|dim| dim.is_anonymous()))
        };
        let says_more = |side: &Self| {
            side.ty.vagueness() < self.ty.vagueness()
                || (side.is_constant() && !self.is_constant())
                || (is_exact(side) && !is_exact(&self))
        };
        let is_open = condition.known().is_none() && !condition.is_opaque();
        if !is_open || self.ty.item().is_some() || !sides.iter().any(says_more) {
            return self;
        }
        // One condition is followed at a time.
        let sides = sides.map(|side| if side.sides().is_some() { side.ty.into() } else { side });
        Self { ty: self.ty, contents: Contents::Either(Arc::new(Either { condition, sides })) }
    }
}

impl Either {
    /// A value of type `ty` with these sides, whose dims are rewritten.
    pub(super) fn mapped(&self, ty: TensorType, rewrite: &mut dyn FnMut(Dim) -> Dim) -> Value {
        let sides = self.sides.each_ref().map(|side| side.map_dims(&mut *rewrite));
        Value::from(ty).with_sides(self.condition.map_dims(rewrite), sides)
    }
}

impl Facts {
    /// A dim that is `x` if the condition holds and `y` if not. It is exact where it amounts to one
    /// of the two, their least or their greatest.
    pub(crate) fn select(&mut self, condition: Condition, x: Dim, y: Dim) -> Dim {
        // An arm may divide by what is 0 in the other.
        if x == y || condition.is_opaque() || !self.is_defined(x) || !self.is_defined(y) {
            return x.join(y);
        }
        let mut order_if = |condition| {
            let mark = self.mark();
            self.assume(condition);
            let proven = |a, b| self.decide(Condition::le(a, b)).known() == Some(true);
            let order = (proven(x, y), proven(y, x));
            self.rollback(mark);
            order
        };
        match (order_if(condition), order_if(condition.not())) {
            ((true, true), _) => y,
            (_, (true, true)) => x,
            ((true, _), (_, true)) => x.min(y),
            ((_, true), (true, _)) => x.max(y),
            _ => x.join(y),
        }
    }
}
