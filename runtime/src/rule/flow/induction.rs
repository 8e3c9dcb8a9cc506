//! Inferring a loop for any number of trips.
//!
//! The first trip is inferred by itself, since it often differs. The second suggests by how much
//! each size grows on a trip. The body is then inferred on the state that this predicts for a trip
//! whose number is a symbol. What does not come out as predicted for the next trip is forgotten,
//! until the rest does. By induction, that rest holds after every trip.

use super::{
    alike,
    trips::{Loop, MAX_UNROLLED, Trip},
};
use crate::{
    Dim, Error, Result, TensorType, Value,
    signature::subgraph::{Mode, Question, first_scope, is_outermost},
    types::{Condition, Facts, HUGE},
};

/// How often a prediction is weakened before all of it is given up.
const MAX_ROUNDS: usize = 12;

/// What holds from the second trip on.
struct Later {
    /// The state that trip `earlier() + 1` starts from.
    state: Vec<Value>,
    /// What that trip gives.
    trip: Trip,
}

/// The number of the trip before the current one.
fn earlier() -> Dim {
    Dim::hidden(first_scope() - 1, "trip", 0, i64::MAX)
}

fn at(dim: Dim, number: Dim) -> Dim {
    let symbol = earlier();
    dim.substitute(&mut |found| (found == symbol).then_some(number)).unwrap_or(Dim::any())
}

fn plus(dim: Dim, number: i64) -> Dim {
    dim.checked_add(number.into()).unwrap_or(Dim::any())
}

/// Combines two states, whose element types [`Loop::trip`] has found to agree.
fn zip(a: &[Value], b: &[Value], mut merge: impl FnMut(Dim, Dim) -> Dim) -> Vec<Value> {
    let both = |(a, b)| alike(a, b, &mut merge).unwrap_or_else(|| TensorType::unknown().into());
    a.iter().zip(b).map(both).collect()
}

impl Loop<'_> {
    /// The last state, then a sequence for each further result of the body.
    pub fn finish(&self, question: &mut Question) -> Result<Vec<Value>> {
        if matches!(question.mode, Mode::Run | Mode::Evaluate) {
            let endless = || Error::unsupported("it is not known when the loop ends");
            return self.unroll(question)?.ok_or_else(endless);
        }
        let is_short = self.count.bounds().1 <= MAX_UNROLLED;
        if is_short && let Some(results) = self.unroll(question)? {
            return Ok(results);
        }
        let (results, trips) = self.induce(question, true)?;
        let may_be_short = trips.is_anonymous() || trips.bounds().1 <= MAX_UNROLLED;
        if !is_short
            && may_be_short
            && let Some(results) = self.unroll(question)?
        {
            return Ok(results);
        }
        if trips.is_anonymous() || trips == self.count {
            return Ok(results);
        }
        // The body's own sizes may depend on where the loop ends.
        Ok(Self { count: trips, go: Condition::TRUE, ..self.clone() }.induce(question, false)?.0)
    }

    /// The results and the number of trips. Unless it `may_stop`, the loop makes all of its count.
    fn induce(&self, question: &mut Question, may_stop: bool) -> Result<(Vec<Value>, Dim)> {
        let starts = question.facts.decide(Condition::lt(0.into(), self.count).and(self.go));
        let first =
            assuming(question, &[Condition::lt(0.into(), self.count), self.go], |question| {
                self.trip(0.into(), &self.start, question)
            });
        let first = match first {
            Some(Ok(first)) => first,
            // A body that cannot run is a fault of the model, unless an op around it may rule it out.
            Some(Err(error))
                if starts == Condition::TRUE || is_outermost() || !error.rules_out_a_run() =>
            {
                return Err(error);
            }
            _ => return Ok((self.skip(question)?, 0.into())),
        };
        let goes_on = [Condition::lt(1.into(), self.count), self.go, first.go];
        let later = assuming(question, &goes_on, |question| {
            let later =
                self.predict(&first, question).map_or_else(|| self.give_up(question), Ok)?;
            let same = |a: Dim, b: Dim| match question.facts.resolve(a) == b {
                true => a,
                false => a.join(b),
            };
            Ok::<_, Error>((zip(&first.items, &later.trip.items, same), later))
        });
        let (items, state, go) = match later.transpose()? {
            Some((items, Later { state, trip })) => (items, state, trip.go),
            None => (first.items, first.state, Condition::FALSE),
        };
        let facts = &mut question.facts;
        let trips = if may_stop { self.trips([self.go, first.go], go, facts) } else { self.count };
        let last = plus(trips, -1);
        let last = if last.is_anonymous() { last.as_size() } else { last };
        let state: Vec<_> = state.iter().map(|value| value.map_dims(|dim| at(dim, last))).collect();
        let mut results = match facts.decide(Condition::lt(0.into(), trips)).known() {
            Some(true) => state,
            _ => zip(&self.start, &state, |start, end| unless_skipped(start, end, trips, facts)),
        };
        let sequence = |item: &Value| TensorType::sequence(item.ty().clone(), trips).into();
        results.extend(items.iter().map(sequence));
        Ok((results, trips))
    }

    fn predict(&self, first: &Trip, question: &mut Question) -> Option<Later> {
        let second = self.trip(1.into(), &first.state, question).ok()?;
        let mut state = zip(&first.state, &second.state, |a, b| {
            let step = b.checked_sub(question.facts.resolve(a));
            let line = step.and_then(|step| a.checked_add(step.checked_mul(earlier())?));
            line.filter(|line| !line.is_anonymous()).unwrap_or(a.join(b))
        });
        let number = plus(earlier(), 1);
        assuming(question, &[Condition::lt(number, self.count)], |question| {
            for _ in 0..MAX_ROUNDS {
                let trip = self.trip(number, &state, question).ok()?;
                let facts = &question.facts;
                let kept = zip(&state, &trip.state, |before, after| {
                    let expected = facts.resolve(at(before, number));
                    let holds = facts.decide(Condition::eq(expected, after)) == Condition::TRUE;
                    if holds && !before.is_anonymous() { before } else { widen(before, after) }
                });
                if kept == state {
                    return Some(Later { state, trip });
                }
                state = kept;
            }
            None
        })?
    }

    fn give_up(&self, question: &mut Question) -> Result<Later> {
        let state: Vec<_> = self.start.iter().map(Value::blurred).collect();
        let trip = self.trip(Dim::unknown(), &state, question)?;
        Ok(Later { state, trip })
    }

    /// The number of trips, given whether the first and second are made, and then each later one.
    fn trips(&self, gates: [Condition; 2], later: Condition, facts: &mut Facts) -> Dim {
        // A count that no loop reaches is how models say that there is none.
        let is_endless = i128::from(self.count.bounds().0) >= HUGE;
        let at_most = |most: Dim| if is_endless { most } else { self.count.min(most) };
        let mut gates = gates.as_slice();
        let mut trips = match (later.known(), later.first_failure(earlier())) {
            (Some(true), _) if !is_endless => self.count,
            (Some(false), _) => at_most(2.into()),
            (_, Some(failure)) => {
                // The first two gates are often the same test, on the states before.
                while let [rest @ .., gate] = gates
                    && let number = Dim::from(rest.len() as i64 - 2)
                    && let test = later.map_dims(&mut |dim| at(dim, number))
                    && implies(rest, test, *gate, facts)
                    && implies(rest, test.not(), gate.not(), facts)
                {
                    gates = rest;
                }
                at_most(plus(failure, 2).max((gates.len() as i64).into()))
            }
            _ => at_most(Dim::range(2, i64::MAX)),
        };
        for (number, gate) in gates.iter().enumerate().rev() {
            let stopped = at_most((number as i64).into());
            let gain = trips
                .checked_sub(stopped)
                .and_then(|gain| gain.checked_mul(gate.indicator().dim()));
            trips = match (gate.known(), gain.and_then(|gain| gain.checked_add(stopped))) {
                (Some(true), _) => trips,
                (Some(false), _) => stopped,
                (None, Some(exact)) if !exact.is_anonymous() => exact,
                _ => trips.join(stopped),
            };
        }
        facts.resolve(trips).as_size()
    }
}

/// Does the work where the conditions hold, unless they cannot.
fn assuming<T>(
    question: &mut Question,
    conditions: &[Condition],
    work: impl FnOnce(&mut Question) -> T,
) -> Option<T> {
    let mark = question.facts.mark();
    let is_possible = conditions.iter().all(|&condition| question.facts.assume(condition));
    let result = is_possible.then(|| work(question));
    question.facts.rollback(mark);
    result
}

/// Whether `premise` proves `claim`, where all of `given` hold.
fn implies(given: &[Condition], premise: Condition, claim: Condition, facts: &mut Facts) -> bool {
    let mark = facts.mark();
    let is_possible = given.iter().chain([&premise]).all(|&condition| facts.assume(condition));
    let follows = !is_possible || facts.decide(claim) == Condition::TRUE;
    facts.rollback(mark);
    follows && !premise.is_opaque()
}

/// A range that covers both. A bound that moves goes far at once, so that this soon comes to rest.
fn widen(before: Dim, after: Dim) -> Dim {
    let ((low, high), (new_low, new_high)) = (before.bounds(), after.bounds());
    let low = [low, 0].into_iter().find(|&bound| bound <= low.min(new_low)).unwrap_or(i64::MIN);
    Dim::range(low, if new_high <= high { high } else { i64::MAX })
}

/// A size that is `start` if there are no trips, and otherwise `end`.
fn unless_skipped(start: Dim, end: Dim, trips: Dim, facts: &mut Facts) -> Dim {
    if start == end || [start, end, trips].iter().any(|dim| dim.is_anonymous()) {
        return start.join(end);
    }
    let mark = facts.mark();
    facts.assume(Condition::eq(trips, 0.into()));
    let error = start.checked_sub(end).map(|error| facts.resolve(error));
    facts.rollback(mark);
    let skipped = Dim::from(1).checked_sub(trips.min(1.into()));
    let exact = error.zip(skipped).and_then(|(a, b)| end.checked_add(a.checked_mul(b)?));
    // The body may divide by what is 0 only when it does not run.
    exact
        .filter(|&exact| !exact.is_anonymous() && facts.is_defined(exact))
        .unwrap_or(start.join(end))
}
