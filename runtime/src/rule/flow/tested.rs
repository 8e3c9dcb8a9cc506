//! A loop whose condition is a graph of its own.

use std::sync::Arc;

use crate::{
    Error, ErrorKind, Result, Subgraph, Tensor, Value,
    signature::subgraph::{Mode, Question},
    types::Facts,
};

/// A body and a test of the state, as the body of a counted loop.
#[derive(Debug)]
pub(super) struct Tested {
    pub body: Arc<dyn Subgraph>,
    pub test: Arc<dyn Subgraph>,
}

impl Tested {
    pub fn verdict(&self, state: &[Value], question: &mut Question) -> Result<Value> {
        let results = question.ask(&*self.test, &Vec::from_iter(state))?;
        let [verdict] =
            <[_; 1]>::try_from(results).map_err(|all| miscount("test", 1, all.len()))?;
        Ok(verdict)
    }
}

fn miscount(graph: &str, wanted: usize, found: usize) -> Error {
    Error::new(ErrorKind::Signature, format!("the {graph} gives {found} outputs, and not {wanted}"))
}

impl Subgraph for Tested {
    fn infer(&self, inputs: &[&Value]) -> Result<Vec<Value>> {
        self.answer(inputs, &mut Question::new(Mode::Infer, Facts::default()))
    }

    fn run(&self, inputs: &[&Tensor]) -> Result<Vec<Tensor>> {
        let inputs: Vec<_> = inputs.iter().map(|&tensor| Value::from(tensor.clone())).collect();
        let mut question = Question::new(Mode::Run, Facts::default());
        let results = self.answer(&Vec::from_iter(&inputs), &mut question)?;
        results.into_iter().map(Value::into_tensor).collect()
    }

    /// The first two inputs are the trip's number and the flag, which neither graph takes.
    fn answer(&self, inputs: &[&Value], question: &mut Question) -> Result<Vec<Value>> {
        let state = &inputs[2..];
        let mut next = question.ask(&*self.body, state)?;
        if next.len() != state.len() {
            return Err(miscount("body", state.len(), next.len()));
        }
        next.insert(0, self.verdict(&next, question)?);
        Ok(next)
    }
}
