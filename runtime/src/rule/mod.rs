//! What generated rules call: each operation of the rule language, lifted to partial knowledge.
//!
//! A rule compiles to a straight line of calls on a [`Context`], with `Copy` handles and a sticky
//! error, which keeps generated code small and quick to build. The compiler has checked the types,
//! so an operand of an unexpected variant can only be [`Val::Unknown`].

#![expect(missing_docs, reason = "the compiler's table of built-ins documents each operation")]

mod arguments;
mod assumption;
mod axes;
mod body;
mod closures;
mod compare;
mod containers;
mod control;
mod floats;
mod flow;
mod handover;
mod ints;
mod lists;
mod outputs;
mod parts;
mod presume;
mod question;
mod tensors;
mod val;
mod wide;

use std::cell::Cell;

pub use assumption::Assumption;
pub(crate) use question::Question;
use smallvec::{SmallVec, smallvec};
pub use val::{FromVal, Val};

use crate::{
    Attr, DType, Dim, Error, ErrorKind, Result, Value,
    error::Blame,
    signature::{Signature, subgraph::Mode},
    types::{Condition, Facts, Mark},
};

/// The scope of the hidden symbols that live for one application of an op's rules.
pub(crate) const OP_SCOPE: u32 = 0;
/// The longest list whose items are kept. A longer one counts as having unknown items.
const MAX_LIST: usize = 1 << 16;
/// The most list items that one application may make or visit.
const MAX_STEPS: usize = 1 << 22;

thread_local! {
    /// The arena of the last application, kept for its capacity.
    static SPARE_ARENA: Cell<Vec<Val>> = const { Cell::new(Vec::new()) };
}

/// One application of an op's rules to its arguments.
pub struct Context<'a> {
    signature: &'static Signature,
    attrs: &'a [Option<Attr>],
    requested_outputs: Option<usize>,
    facts: &'a mut Facts,
    facts_on_entry: Mark,

    /// The items of all lists. It starts with one entry for each input.
    arena: Vec<Val>,
    tensors: SmallVec<[tensors::Argument<'a>; 4]>,
    texts: SmallVec<[&'a str; 4]>,
    type_variables: SmallVec<[Option<DType>; 8]>,
    /// Where in the arena the names that patterns bind start.
    names: usize,
    has_hidden_symbols: bool,
    /// The latest float that stands for a fraction which overflowed, and that fraction.
    wide: Option<Box<(Val, wide::Wide)>>,
    steps: usize,
    error: Option<Error>,
    /// What a failure would be due to.
    blame: Blame,

    pub(crate) assumptions: Vec<Assumption>,
    pub(crate) outputs: Vec<Value>,
    /// Whether the kernel may run, so that the values it needs are wanted.
    pub(crate) exporting: bool,
    /// Whether `presume` leaves its condition undecided.
    pub(crate) cautious: bool,
    /// Whether rules infer what subgraphs and large tensors give, or compute it.
    pub(crate) mode: Mode,
    pub(crate) question: Question,
    exports: Vec<Val>,
    /// Whether the values being worked out only foretell those of a kernel, whose integers wrap.
    foretelling: bool,
}

impl<'a> Context<'a> {
    #[inline]
    pub(crate) fn new(
        signature: &'static Signature,
        attrs: &'a [Option<Attr>],
        requested_outputs: Option<usize>,
        facts: &'a mut Facts,
    ) -> Self {
        Self {
            signature,
            attrs,
            requested_outputs,
            facts_on_entry: facts.mark(),
            facts,
            arena: SPARE_ARENA.take(),
            tensors: SmallVec::new(),
            texts: SmallVec::new(),
            type_variables: smallvec![None; signature.type_variables.len()],
            names: 0,
            has_hidden_symbols: false,
            wide: None,
            steps: 0,
            error: None,
            blame: Blame::Arguments,
            assumptions: Vec::new(),
            outputs: Vec::with_capacity(1),
            exporting: false,
            cautious: false,
            mode: Mode::Infer,
            question: Question::Kernel,
            exports: Vec::new(),
            foretelling: false,
        }
    }

    /// The first failure so far.
    #[inline]
    pub(crate) fn status(&mut self) -> Result<()> {
        self.error.take().map_or(Ok(()), |error| Err(error.blaming(self.blame)))
    }

    pub(crate) fn facts(&self) -> &Facts {
        self.facts
    }

    #[cold]
    fn fail(&mut self, kind: ErrorKind, message: String) -> Val {
        self.error.get_or_insert_with(|| Error::new(kind, message));
        Val::Unknown
    }

    /// Counts work against the limit. False once there is no point in going on.
    #[inline]
    fn spend(&mut self, steps: usize) -> bool {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MAX_STEPS {
            self.give_up();
        }
        self.error.is_none()
    }

    #[cold]
    fn give_up(&mut self) {
        self.fail(ErrorKind::Limit, format!("the rules handle over {MAX_STEPS} list items"));
    }

    /// Counts a call of a dialect's function, since calls can multiply as list items do.
    #[inline]
    pub fn enter_function(&mut self) -> bool {
        self.spend(1)
    }

    #[inline]
    fn resolve(&self, dim: Dim) -> Dim {
        if dim.as_static().is_some() { dim } else { self.facts.resolve(dim) }
    }

    #[inline]
    fn decide(&self, condition: Condition) -> Condition {
        if condition.known().is_some() { condition } else { self.facts.decide(condition) }
    }

    /// Takes a condition to hold from here on. False if it cannot.
    #[inline]
    fn assume(&mut self, condition: Condition) -> bool {
        condition.known().unwrap_or_else(|| self.record(condition, None, true))
    }

    fn record(&mut self, condition: Condition, rule: Option<&'static str>, required: bool) -> bool {
        let condition = self.decide(condition);
        if let Some(known) = condition.known() {
            return known;
        }
        if !self.facts.assume(condition) {
            return false;
        }
        let rule = rule.filter(|_| condition.is_opaque());
        let assumption = Assumption { condition, rule, required };
        if (rule.is_some() || !condition.is_opaque()) && !self.assumptions.contains(&assumption) {
            self.assumptions.push(assumption);
        }
        true
    }

    /// Applies a constraint. False if the rules should [`reject`](Self::reject) the arguments.
    #[inline]
    pub fn check(&mut self, holds: Val, rule: &'static str) -> bool {
        let holds = holds.condition();
        self.error.is_none()
            && holds.known().unwrap_or_else(|| self.record(holds, Some(rule), true))
    }

    /// Fails with a constraint's message, which has a value between each two of its pieces.
    #[cold]
    pub fn reject(&mut self, id: Option<&'static str>, pieces: &[&str], values: &[Val]) {
        let mut message = String::new();
        for (index, piece) in pieces.iter().enumerate() {
            message += piece;
            message.extend(values.get(index).map(|&value| self.show(value)));
        }
        self.error.get_or_insert(Error::new(ErrorKind::Constraint, message).of_constraint(id));
    }

    /// A value for a message, or an unknown if working it out fails.
    #[cold]
    pub fn for_message(&mut self, value: control::Arm<'_, 'a>) -> Val {
        let earlier = self.error.take();
        let value = value(self);
        self.error = earlier;
        value
    }
}

impl Drop for Context<'_> {
    fn drop(&mut self) {
        self.facts.rollback(self.facts_on_entry);
        self.arena.clear();
        SPARE_ARENA.set(std::mem::take(&mut self.arena));
    }
}
