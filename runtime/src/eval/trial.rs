//! Testing one example of a spec, as a generated test and `opspec test` both do.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use serde_json::Value as Json;

use super::{
    Request,
    example::{self, Missing},
    variations,
};
use crate::OpDef;

/// One application to tensors this small takes milliseconds, so this is no measure of speed.
const HANG: Duration = Duration::from_secs(120);
/// Enough to interpret the deepest rule that the limits allow, in an unoptimized build.
const STACK_BYTES: usize = 64 << 20;

/// Panics unless the op gives what the example expects, and stands up to variations of it. `place`
/// says where the example is.
#[track_caller]
pub fn check_example(def: &'static OpDef, place: &str, example: &str) {
    let verdict = variations::rounds().and_then(|rounds| {
        let example = serde_json::from_str(example).map_err(|error| error.to_string())?;
        Ok(Trial { def, example, rounds, seed: 0, infers_in_rust: false }.run())
    });
    if let Ok(Verdict::Failed(problem)) | Err(problem) = verdict {
        panic!("{place} fails: {problem}");
    }
}

/// An example, and how to test it.
#[derive(Debug)]
pub struct Trial {
    /// The op.
    pub def: &'static OpDef,
    /// A request with its `expect` or `error`.
    pub example: Json,
    /// How many variations to run.
    pub rounds: u64,
    /// Chooses the variations.
    pub seed: u32,
    /// Whether the op was loaded without the stub that gives its output types.
    pub infers_in_rust: bool,
}

/// How a trial ends.
#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    /// All that the example says holds.
    Passed,
    /// Nothing is wrong, but only the op's Rust could confirm the example.
    Skipped,
    /// What is wrong in one line, and the details in further ones.
    Failed(String),
}

impl Trial {
    /// The number of rounds, unless another is asked for.
    pub const ROUNDS: u64 = variations::DEFAULT_ROUNDS;

    /// Runs the example and its variations on a thread, which is given up if it hangs.
    pub fn run(self) -> Verdict {
        let (sender, reports) = mpsc::channel();
        let work = move || {
            let request = Request::new(self.def, &self.example);
            let missing = match &request {
                _ if self.infers_in_rust => Missing::Inference,
                Ok(request) if request.wants_missing_kernel() => Missing::Kernel,
                _ => Missing::Nothing,
            };
            let result = request.clone().and_then(|request| request.evaluate());
            let is_rewrite = self.def.replacement().is_some() && result.is_ok();
            let is_confirmed = is_rewrite && self.example["expect"][0] == "?[*]"
                || example::check(result, &self.example, missing)?;
            if let Ok(request) = request {
                if is_rewrite {
                    variations::rewrite::check_applies(&request)?;
                }
                let announce = |report| drop(sender.send(report));
                variations::search(&request, (self.rounds, self.seed), &announce)?;
            }
            Ok(if is_confirmed { Verdict::Passed } else { Verdict::Skipped })
        };
        let worker = match thread::Builder::new().stack_size(STACK_BYTES).spawn(work) {
            Ok(worker) => worker,
            Err(cause) => return Verdict::Failed(format!("cannot start a thread: {cause}")),
        };
        let mut last = None;
        let outcome = loop {
            match reports.recv_timeout(HANG) {
                Ok(report) => last = Some(report),
                Err(RecvTimeoutError::Timeout) => {
                    break Err(last.map_or("it hangs".into(), |report| report()));
                }
                Err(RecvTimeoutError::Disconnected) => {
                    break worker.join().unwrap_or(Err("it panics".into()));
                }
            }
        };
        outcome.unwrap_or_else(Verdict::Failed)
    }
}
