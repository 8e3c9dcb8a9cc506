//! Branches on conditions that may be undecided, and the joining of their results.

use super::{Context, Val};
use crate::{Error, ErrorKind, types::Condition};

/// A part of a rule that is evaluated only if needed.
pub type Arm<'f, 'a> = &'f mut dyn FnMut(&mut Context<'a>) -> Val;

impl<'a> Context<'a> {
    /// `if condition { then } else { otherwise }`, and with it `&&`, `||` and `match`.
    pub fn branch<'f>(&mut self, condition: Val, then: Arm<'f, 'a>, otherwise: Arm<'f, 'a>) -> Val {
        match condition.condition().known() {
            Some(true) => then(self),
            Some(false) => otherwise(self),
            None => self.weigh_arms(condition.condition(), then, otherwise),
        }
    }

    #[inline(never)]
    fn weigh_arms<'f>(
        &mut self,
        condition: Condition,
        then: Arm<'f, 'a>,
        otherwise: Arm<'f, 'a>,
    ) -> Val {
        let condition = self.decide(condition);
        match condition.known() {
            Some(true) => return then(self),
            Some(false) => return otherwise(self),
            None if !self.spend(1) => return Val::Unknown,
            None => {}
        }
        let (survivor, arm) =
            match (self.suppose(condition, then), self.suppose(condition.not(), otherwise)) {
                (Ok(a), Ok(b)) => return self.select(condition, a, b),
                (Ok(_), Err(_)) => (condition, then),
                (Err(_), Ok(_)) => (condition.not(), otherwise),
                (Err(a), Err(b)) => {
                    self.error = self.error.take().or(a).or(b);
                    return Val::Unknown;
                }
            };
        // Evaluated again, so that what the surviving arm assumes now holds outside it too.
        self.assume(survivor);
        arm(self)
    }

    /// Evaluates an arm as if a condition held. `Err(None)` says that the condition cannot.
    pub(super) fn suppose(
        &mut self,
        condition: Condition,
        arm: Arm<'_, 'a>,
    ) -> Result<Val, Option<Error>> {
        if self.error.is_some() {
            return Ok(Val::Unknown);
        }
        let (mark, assumed) = (self.facts.mark(), self.assumptions.len());
        let value = self.facts.assume(condition).then(|| arm(self));
        self.facts.rollback(mark);
        // What the arm requires holds in any run that gets through it. What it presumes may not.
        for mut inner in self.assumptions.split_off(assumed).into_iter().filter(|a| !a.required) {
            if !condition.is_opaque() {
                inner.condition = condition.not().or(inner.condition);
            }
            self.assumptions.extend(inner.condition.known().is_none().then_some(inner));
        }
        // Giving up on an arm does not show that it fails.
        let gave_up = [ErrorKind::Limit, ErrorKind::Io, ErrorKind::Unsupported];
        match self.error.take_if(|error| !gave_up.contains(&error.kind())) {
            Some(error) => Err(Some(error)),
            None => value.ok_or(None),
        }
    }

    /// A value that is `a` if the condition holds and `b` if not.
    fn select(&mut self, condition: Condition, a: Val, b: Val) -> Val {
        if let Some((x, y)) = a.as_dim().zip(b.as_dim()).filter(|(x, y)| x != y) {
            return self.facts.select(condition, x, y).into();
        }
        match (a, b) {
            (Val::Bool(_), Val::Bool(_) | Val::Unknown) | (Val::Unknown, Val::Bool(_))
                if a != b =>
            {
                let (x, y) = (a.condition(), b.condition());
                Val::Bool(match (x.known(), y.known()) {
                    (Some(true), _) => condition.or(y),
                    (_, Some(true)) => condition.not().or(x),
                    _ => condition.and(x).or(condition.not().and(y)),
                })
            }
            (Val::List(x), Val::List(y)) if x.len() == y.len() => {
                self.collect(x.len(), |cx, i| cx.select(condition, cx.item(a, i), cx.item(b, i)))
            }
            _ => self.join(a, b),
        }
    }

    /// A value that covers both.
    pub(super) fn join(&mut self, a: Val, b: Val) -> Val {
        match (a, b) {
            _ if a == b => a,
            (Val::Static(_) | Val::Symbolic(_), Val::Static(_) | Val::Symbolic(_)) => {
                a.dim().join(b.dim()).into()
            }
            (Val::List(x), Val::List(y)) if x.len() == y.len() => {
                self.collect(x.len(), |cx, i| cx.join(cx.item(a, i), cx.item(b, i)))
            }
            (Val::List(_) | Val::Open(_), Val::List(_) | Val::Open(_)) => {
                let len = self.len(a).dim().join(self.len(b).dim());
                let item = self.any_item(&[a, b]);
                self.open(len, item)
            }
            (Val::Tensor(x), Val::Tensor(y)) => {
                match self.tensors[x].value.join(&self.tensors[y].value) {
                    both if both == *self.tensors[x].value && both.ty().vagueness() == 0 => a,
                    both => self.made(both),
                }
            }
            _ => Val::Unknown,
        }
    }

    pub fn unwrap_or(&mut self, optional: Val, default: Arm<'_, 'a>) -> Val {
        if optional == Val::Absent { default(self) } else { optional }
    }
}
