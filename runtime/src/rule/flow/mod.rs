//! Calling subgraphs from rules: once, by a condition, or in a loop.

mod induction;
mod tested;
mod trips;

use std::sync::Arc;

use self::{
    tested::Tested,
    trips::{Loop, flag},
};
use super::{Context, OP_SCOPE, Val};
use crate::{
    Attr, Dim, Error, ErrorKind, Result, Subgraph, Value,
    signature::subgraph::{Mode, Question, rationed},
    types::{Condition, Facts},
};

impl<'a> Context<'a> {
    pub fn call_graph(&mut self, graph: Val, arguments: Val) -> Val {
        let Some((graph, arguments)) = self.graph(graph).zip(self.arguments(arguments)) else {
            return Val::Unknown;
        };
        let arguments: Vec<_> = arguments.iter().collect();
        let results = self.at_best(&mut |_, question| question.ask(graph, &arguments));
        results.map_or(Val::Unknown, |results| self.made_all(results))
    }

    pub fn choose(&mut self, condition: Val, then: Val, otherwise: Val, arguments: Val) -> Val {
        let condition = self.decide(condition.condition());
        if let Some(holds) = condition.known() {
            return self.call_graph(if holds { then } else { otherwise }, arguments);
        }
        let (Some(then), Some(otherwise), Some(arguments)) =
            (self.graph(then), self.graph(otherwise), self.arguments(arguments))
        else {
            return Val::Unknown;
        };
        let (condition, arguments) = (portable(condition), Vec::from_iter(&arguments));
        let mut certain = None;
        let results = self.at_best(&mut |cx, question| {
            let a = ask_if(condition, then, &arguments, question);
            let b = ask_if(condition.not(), otherwise, &arguments, question);
            let (side, results) = match (a, b) {
                (Ok(a), Ok(b)) => return cx.either(condition, &a, &b),
                (Ok(a), Err(error)) if error.rules_out_a_run() => (condition, a),
                (Err(error), Ok(b)) if error.rules_out_a_run() => (condition.not(), b),
                (Err(error), _) | (_, Err(error)) => return Err(error),
            };
            // A branch that fails on what was presumed may yet run.
            if question.mode == Mode::Infer {
                certain = Some(side);
            }
            if certain == Some(side) { Ok(results) } else { Err(cannot_run()) }
        });
        if let Some(side) = certain {
            self.assume(side);
        }
        results.map_or(Val::Unknown, |results| self.made_all(results))
    }

    pub fn repeat_graph(&mut self, body: Val, count: Val, go: Val, state: Val) -> Val {
        let Some((body, start)) = self.graph(body).zip(self.arguments(state)) else {
            return Val::Unknown;
        };
        let count = self.max(count, Val::int(0)).dim();
        let go = portable(self.decide(go.condition()));
        self.iterate(Loop { body, is_counted: true, count, go, start, lists: Vec::new() })
    }

    pub fn repeat_while(&mut self, body: Val, test: Val, state: Val) -> Val {
        let (Some(body), Some(test), Some(start)) =
            (self.shared_graph(body), self.shared_graph(test), self.arguments(state))
        else {
            return Val::Unknown;
        };
        let body = &Tested { body: Arc::clone(body), test: Arc::clone(test) };
        let results = self.at_best(&mut |_, question| {
            let go = flag(&body.verdict(&start, question)?)?;
            let (count, start, lists) = (i64::MAX.into(), start.clone(), Vec::new());
            Loop { body, is_counted: true, count, go: portable(go), start, lists }.finish(question)
        });
        results.map_or(Val::Unknown, |results| self.made_all(results))
    }

    pub fn scan_graph(&mut self, body: Val, state: Val, lists: Val) -> Val {
        let (Some(body), Some(start), Some((lists, len))) =
            (self.graph(body), self.arguments(state), self.known(lists))
        else {
            return Val::Unknown;
        };
        let counts: Vec<_> = (0..len).map(|index| self.len(self.item(lists, index))).collect();
        if counts.is_empty() {
            return self.fail(ErrorKind::Constraint, "there is nothing to scan".into());
        }
        let Some(count) = self.common_size(counts.iter().map(|count| count.dim())) else {
            let counts = self.list(&counts);
            let message =
                format!("what is scanned must have one length, got {}", self.show(counts));
            return self.fail(ErrorKind::Constraint, message);
        };
        let Some(lists) = self.arguments(lists) else { return Val::Unknown };
        self.iterate(Loop { body, is_counted: false, count, go: Condition::TRUE, start, lists })
    }

    /// The last state, and a list of items for each further result of the body.
    fn iterate(&mut self, mut plan: Loop<'_>) -> Val {
        plan.count = self.resolve(plan.count).erase_hidden(OP_SCOPE).as_size();
        let Some(mut state) = self.at_best(&mut |_, question| plan.finish(question)) else {
            return Val::Unknown;
        };
        let mut lists = state.split_off(plan.start.len()).into_iter();
        let lists = self.collect(lists.len(), |cx, _| {
            let sequence = lists.next().map_or(Val::Unknown, |sequence| cx.made(sequence));
            cx.members(sequence)
        });
        let state = self.made_all(state);
        self.list(&[state, lists])
    }

    fn graph(&self, graph: Val) -> Option<&'a dyn Subgraph> {
        self.shared_graph(graph).map(|graph| &**graph)
    }

    fn shared_graph(&self, graph: Val) -> Option<&'a Arc<dyn Subgraph>> {
        let Val::Graph(index) = graph else { return None };
        let Some(Attr::Graph(graph)) = &self.attrs[index] else { return None };
        self.error.is_none().then_some(graph)
    }

    /// The values of a list, without the symbols of this op, which the ops of a subgraph reuse.
    fn arguments(&mut self, list: Val) -> Option<Vec<Value>> {
        let (list, len) = self.known(list)?;
        let argument = |index| {
            let value = self.value_of(self.item(list, index), None);
            value.map_dims(|dim| self.resolve(dim).erase_hidden(OP_SCOPE))
        };
        Some((0..len).map(argument).collect()).filter(|_| self.error.is_none())
    }

    /// Runs the work if that is wanted, and otherwise infers it, presuming only if that gains
    /// something.
    fn at_best(
        &mut self,
        work: &mut dyn FnMut(&mut Self, &mut Question) -> Result<Vec<Value>>,
    ) -> Option<Vec<Value>> {
        let mut attempt = |cx: &mut Self, mode| {
            let mut question = Question::new(mode, cx.outer_facts());
            let results = match mode {
                Mode::Run => work(cx, &mut question),
                _ => rationed(|| work(cx, &mut question)),
            };
            results.map(|results| (results, question.presumed))
        };
        if self.mode == Mode::Run {
            return attempt(self, Mode::Run).map_err(|error| self.raise(error)).ok().map(|r| r.0);
        }
        if self.mode == Mode::Evaluate
            && let Ok((results, _)) = attempt(self, Mode::Evaluate)
        {
            return Some(results);
        }
        let (certain, _) = attempt(self, Mode::Infer).map_err(|error| self.raise(error)).ok()?;
        let vagueness =
            |all: &[Value]| all.iter().map(|value| value.ty().vagueness()).sum::<usize>();
        if !self.cautious
            && vagueness(&certain) > 0
            && let Ok((results, presumed)) = attempt(self, Mode::Presume)
            && vagueness(&results) < vagueness(&certain)
            && presumed.into_iter().all(|condition| self.record(condition, None, false))
        {
            return Some(results);
        }
        Some(certain)
    }

    fn outer_facts(&self) -> Facts {
        let mut facts = self.facts.clone();
        if self.has_hidden_symbols {
            facts.rollback(self.facts_on_entry);
        }
        facts
    }

    /// Values that are `a` if the condition holds and `b` if not.
    fn either(&mut self, condition: Condition, a: &[Value], b: &[Value]) -> Result<Vec<Value>> {
        if a.len() != b.len() {
            let message =
                format!("one branch gives {} outputs, and the other {}", a.len(), b.len());
            return Err(Error::new(ErrorKind::Signature, message));
        }
        let mut select = |x: Dim, y: Dim| {
            let selected = self.facts.select(condition, x, y);
            let blended =
                || y.checked_add(x.checked_sub(y)?.checked_mul(condition.indicator().dim())?);
            let exact = blended().filter(|&dim| !dim.is_anonymous() && self.facts.is_defined(dim));
            exact.filter(|_| selected.is_anonymous()).unwrap_or(selected)
        };
        let either = |(a, b): (&Value, &Value)| match alike(a, b, &mut select) {
            Some(_) if a == b => Ok(a.clone()),
            Some(value) if value.ty().shape().rank().is_some() => Ok(value),
            Some(value) => Ok(value.with_sides(condition, [a.clone(), b.clone()])),
            None => {
                let (a, b) = (a.ty(), b.ty());
                let message = format!("the branches give different element types: {a} and {b}");
                Err(Error::new(ErrorKind::Type, message))
            }
        };
        a.iter().zip(b).map(either).collect()
    }
}

/// Combines two values that must have one element type, unless they do not.
fn alike(a: &Value, b: &Value, merge: &mut dyn FnMut(Dim, Dim) -> Dim) -> Option<Value> {
    let (first, second) = (a.ty().leaf_dtype(), b.ty().leaf_dtype());
    let both = first.zip(second).is_none_or(|(a, b)| a == b).then(|| a.zip(b, merge))?;
    // With an element type, `?[*]` would be a tensor.
    let may_be_other = both.ty().kind().is_none() && a.ty().item().or(b.ty().item()).is_some();
    Some(if may_be_other { both } else { both.or_dtype(first.or(second)) })
}

fn portable(condition: Condition) -> Condition {
    if condition.mentions_scope(OP_SCOPE) { Condition::OPAQUE } else { condition }
}

/// Infers a graph that runs only if the condition holds.
fn ask_if(
    condition: Condition,
    graph: &dyn Subgraph,
    arguments: &[&Value],
    question: &mut Question,
) -> Result<Vec<Value>> {
    let (mark, earlier) = (question.facts.mark(), question.presumed.len());
    if !question.facts.assume(condition) {
        return Err(cannot_run());
    }
    let results = question.ask(graph, arguments);
    question.facts.rollback(mark);
    for presumed in question.presumed[earlier..].iter_mut().filter(|_| !condition.is_opaque()) {
        *presumed = condition.not().or(*presumed);
    }
    results
}

fn cannot_run() -> Error {
    Error::invalid("the branch cannot run")
}
