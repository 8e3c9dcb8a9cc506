//! A loop, and following it one trip at a time.

use crate::{
    DType, Dim, Error, ErrorKind, Result, Shape, Subgraph, Tensor, TensorType, Value,
    signature::subgraph::{ALLOWANCE, Mode, Question, spend},
    types::Condition,
};

/// The most trips that inference follows one by one.
pub(super) const MAX_UNROLLED: i64 = 32;

/// A body that turns one state into the next, and may give further items on each trip.
#[derive(Clone)]
pub(super) struct Loop<'g> {
    pub body: &'g dyn Subgraph,
    /// Whether the body first takes the trip's number and a flag, and first gives whether to go on.
    pub is_counted: bool,
    /// The most trips.
    pub count: Dim,
    /// Whether to make the first trip.
    pub go: Condition,
    pub start: Vec<Value>,
    /// Sequences, of each of which the body takes one member after the state.
    pub lists: Vec<Value>,
}

/// What one trip gives.
pub(super) struct Trip {
    pub go: Condition,
    pub state: Vec<Value>,
    pub items: Vec<Value>,
}

impl Loop<'_> {
    pub fn trip(&self, number: Dim, state: &[Value], question: &mut Question) -> Result<Trip> {
        let scalar = TensorType::new(Some(DType::I64), Shape::new([]));
        let counter = self
            .is_counted
            .then(|| [Value::carrying(scalar, vec![number.into()]), Tensor::scalar(true).into()]);
        let member = |list: &Value| {
            let at = number.as_static().and_then(|number| list.member(number as usize));
            at.unwrap_or_else(|| list.any_member())
        };
        let members: Vec<_> = self.lists.iter().map(member).collect();
        let inputs: Vec<_> = counter.iter().flatten().chain(state).chain(&members).collect();
        let mut results = question.ask(self.body, &inputs)?;

        let least = usize::from(self.is_counted) + state.len();
        if results.len() < least {
            let message =
                format!("the body must give at least {least} outputs, got {}", results.len());
            return Err(Error::new(ErrorKind::Signature, message));
        }
        let items = results.split_off(least);
        let go = if self.is_counted { flag(&results.remove(0))? } else { Condition::TRUE };
        for (before, after) in self.start.iter().map(Value::ty).zip(results.iter().map(Value::ty)) {
            if before.leaf_dtype().zip(after.leaf_dtype()).is_some_and(|(a, b)| a != b) {
                let message = format!("the body turns a carried {before} into {after}");
                return Err(Error::new(ErrorKind::Type, message));
            }
        }
        Ok(Trip { go: question.facts.decide(go), state: results, items })
    }

    /// The last state, then a sequence for each item; nothing if it is not known when the loop ends.
    pub fn unroll(&self, question: &mut Question) -> Result<Option<Vec<Value>>> {
        let computes = matches!(question.mode, Mode::Run | Mode::Evaluate);
        let (mut go, mut state, mut lists) = (self.go, self.start.clone(), Vec::new());
        for number in 0.. {
            match question.facts.decide(Condition::lt(number.into(), self.count).and(go)).known() {
                Some(false) if number == 0 => return self.skip(question).map(Some),
                Some(false) => break,
                // Half of the allowance is kept for the other way to infer a loop.
                Some(true) if computes || (number < MAX_UNROLLED && spend(0) > ALLOWANCE / 2) => {}
                _ => return Ok(None),
            }
            let trip = self.trip(number.into(), &state, question)?;
            lists.resize(trip.items.len(), Vec::new());
            lists.iter_mut().zip(trip.items).for_each(|(list, item)| list.push(item));
            (go, state) = (trip.go, trip.state);
        }
        for list in lists {
            state.push(Value::sequence_like(&TensorType::unknown(), list)?);
        }
        Ok(Some(state))
    }

    /// The results if the body never runs. Each empty sequence has the type that its items would.
    pub fn skip(&self, question: &mut Question) -> Result<Vec<Value>> {
        let mut sketch = Question::new(Mode::Sketch, question.facts.clone());
        let trip = self.trip(Dim::unknown(), &self.start, &mut sketch)?;
        let empty = |item: &Value| TensorType::sequence(item.ty().clone(), 0.into()).into();
        Ok(self.start.iter().cloned().chain(trip.items.iter().map(empty)).collect())
    }
}

pub(super) fn flag(value: &Value) -> Result<Condition> {
    let ty = value.ty();
    if ty.dtype().is_some_and(|dtype| dtype != DType::Bool)
        || ty.item().is_some()
        || value.static_len().is_some_and(|len| len != 1)
    {
        let message = format!("the body's first output must be one bool, got {ty}");
        return Err(Error::new(ErrorKind::Type, message));
    }
    Ok(match value.whole_numbers().as_deref() {
        Some(&[element]) => Condition::ne(element, 0.into()),
        _ => Condition::OPAQUE,
    })
}
