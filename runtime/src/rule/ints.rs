//! Integer arithmetic.

use super::{Context, Val};
use crate::{Dim, ErrorKind, types::Condition};

type Arithmetic = fn(Dim, Dim) -> Option<Dim>;

impl Context<'_> {
    /// Static ints are combined here, so that they do not pay for the general case.
    #[inline(always)]
    fn combine(&mut self, a: Val, operator: char, b: Val, by: Arithmetic) -> Val {
        if let (Val::Static(a), Val::Static(b)) = (a, b)
            && let Some(Ok(result)) = by(a.into(), b.into()).map(Dim::split)
        {
            return Val::Static(result);
        }
        self.combine_dims(a, b, &(operator, by))
    }

    #[inline(never)]
    fn combine_dims(&mut self, a: Val, b: Val, &(operator, by): &(char, Arithmetic)) -> Val {
        let result = match operator {
            '/' | '%' if !self.assume(Condition::ne(b.dim(), 0.into())) => {
                let message = format!("{} is divided by zero", self.show(a));
                return self.fail(ErrorKind::Invalid, message);
            }
            '/' | '%' => by(self.resolve(a.dim()), self.resolve(b.dim())),
            _ => by(a.dim(), b.dim()),
        };
        result.map_or_else(|| self.overflow(a, operator, b), Val::from)
    }

    #[cold]
    fn overflow(&mut self, a: Val, operator: char, b: Val) -> Val {
        let message = format!("{} {operator} {} overflows 64 bits", self.show(a), self.show(b));
        self.fail(ErrorKind::Overflow, message)
    }

    pub fn add(&mut self, a: Val, b: Val) -> Val {
        self.combine(a, '+', b, Dim::checked_add)
    }

    pub fn sub(&mut self, a: Val, b: Val) -> Val {
        self.combine(a, '-', b, Dim::checked_sub)
    }

    pub fn mul(&mut self, a: Val, b: Val) -> Val {
        self.combine(a, '*', b, Dim::checked_mul)
    }

    pub fn div(&mut self, a: Val, b: Val) -> Val {
        self.combine(a, '/', b, Dim::checked_div)
    }

    pub fn rem(&mut self, a: Val, b: Val) -> Val {
        self.combine(a, '%', b, Dim::checked_rem)
    }

    pub fn neg(&mut self, a: Val) -> Val {
        self.sub(Val::int(0), a)
    }

    pub fn ceil_div(&mut self, a: Val, b: Val) -> Val {
        let is_static = a.dim().as_static().is_some() && b.dim().as_static().is_some();
        // The usual form reads better in a symbolic dim, but may overflow on a static or huge one.
        let may_overflow = is_static || a.dim().bounds().0.max(b.dim().bounds().0) >= 1 << 62;
        if !may_overflow && self.decide(Condition::lt(0.into(), b.dim())).known() == Some(true) {
            let slack = self.sub(b, Val::int(1));
            let raised = self.add(a, slack);
            return self.div(raised, b);
        }
        let negated = self.neg(a);
        let quotient = self.div(negated, b);
        self.neg(quotient)
    }

    pub fn min(&mut self, a: Val, b: Val) -> Val {
        Val::from(self.resolve(a.dim().min(b.dim())))
    }

    pub fn max(&mut self, a: Val, b: Val) -> Val {
        Val::from(self.resolve(a.dim().max(b.dim())))
    }

    pub fn clamp(&mut self, x: Val, low: Val, high: Val) -> Val {
        let raised = self.max(x, low);
        self.min(raised, high)
    }

    pub fn abs(&mut self, x: Val) -> Val {
        let negated = self.neg(x);
        Val::from(self.max(x, negated).dim().max(0.into()))
    }

    pub fn between(&mut self, low: Val, high: Val) -> Val {
        Val::from(self.resolve(low.dim()).join(self.resolve(high.dim())))
    }
}
