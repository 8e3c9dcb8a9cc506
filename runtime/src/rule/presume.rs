//! Settling a condition that the op does not require, for the sake of exact shapes.

use super::{Context, Val};
use crate::types::Condition;

/// The greatest size that counts as usual.
pub(super) const USUAL_SIZE: i64 = 4096;

impl Context<'_> {
    pub fn presume(&mut self, holds: Val) -> Val {
        if holds.condition().known().is_some() { holds } else { self.presume_open(holds) }
    }

    #[inline(never)]
    fn presume_open(&mut self, holds: Val) -> Val {
        let holds = self.decide(holds.condition());
        if holds.known().is_some() || holds.is_opaque() || self.cautious {
            Val::Bool(holds)
        } else {
            Val::bool(self.record(holds, None, false))
        }
    }

    pub fn presume_unless(&mut self, excuse: Val, holds: Val) -> Val {
        let excuse = self.decide(excuse.condition());
        if excuse == Condition::TRUE {
            return Val::bool(true);
        }
        Val::Bool(self.presume(holds).condition().or(excuse))
    }

    pub fn usually(&mut self, holds: Val) -> Val {
        let holds = self.decide(holds.condition());
        if holds.known().is_some() {
            return Val::Bool(holds);
        }
        match self.at_usual_sizes(holds) {
            Some(true) => self.presume(Val::Bool(holds)),
            Some(false) => Val::Bool(self.presume(Val::Bool(holds.not())).condition().not()),
            None => Val::Bool(holds),
        }
    }

    fn at_usual_sizes(&mut self, condition: Condition) -> Option<bool> {
        let mark = self.facts.mark();
        condition.visit_symbols(&mut |size| {
            self.facts.assume(Condition::le(1.into(), size));
            self.facts.assume(Condition::le(size, USUAL_SIZE.into()));
        });
        let answer = self.facts.decide(condition).known();
        self.facts.rollback(mark);
        answer
    }
}
