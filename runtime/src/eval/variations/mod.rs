//! Seeded variations of an example, which test what the example alone cannot: that inference is
//! sound on partial knowledge, that the kernel agrees with it, and that odd arguments do no harm.

mod blur;
mod cases;
mod concrete;
mod judge;
mod perturb;
mod random;
pub(super) mod rewrite;
mod search;
mod shrink;
mod traits;
mod tuned;

pub(crate) use cases::{Case, for_each_case};
use random::Random;
pub(super) use search::search;

use super::{Request, tensor};
use crate::{ErrorKind, Inference, Value, error::Blame, op::briefly};

/// The environment variable that sets the number of rounds.
const ROUNDS_VARIABLE: &str = "OPSPEC_VARIATIONS";
pub(super) const DEFAULT_ROUNDS: u64 = 24;
/// The first round, and every one at this interval, leaves the example's arguments as they are.
const UNPERTURBED_EVERY: u64 = 6;
const BLURS_PER_ROUND: usize = 3;
/// The most elements of an output for which the kernel is run.
const MAX_OUTPUT: usize = 1 << 12;
const UNSERVED_TYPE: &str = "\n  help: the spec allows these types; \
    handle them in the kernel, narrow the spec, or return `Error::unsupported`";

/// How many rounds a generated test runs.
pub(super) fn rounds() -> Result<u64, String> {
    match std::env::var(ROUNDS_VARIABLE) {
        Ok(text) => {
            text.parse().map_err(|_| format!("{ROUNDS_VARIABLE} must be a number, got {text:?}"))
        }
        Err(_) => Ok(DEFAULT_ROUNDS),
    }
}

/// The concrete arguments of a round, and the source of that round's further choices.
fn vary(example: &Request, round: u64) -> (Request, Random) {
    let mut random = Random::new(&describe(example), round);
    let mut request = concrete::instantiate(example, &mut random);
    if !round.is_multiple_of(UNPERTURBED_EVERY) {
        perturb::perturb(&mut request, &mut random);
    }
    (request, random)
}

/// The request in each declared element type, some of which chance alone would leave untried.
fn retypings(request: &Request) -> Vec<Request> {
    let signature = request.op.signature();
    let (mut tried, mut all) = (Vec::new(), Vec::new());
    for (input, group) in signature.inputs().iter().zip(request.inputs.groups()) {
        if group.is_empty() || tried.contains(&input.element) {
            continue;
        }
        tried.push(input.element);
        for dtype in signature.domain(input).into_iter().filter(|dtype| dtype.is_runnable()) {
            all.push(perturb::with_element_type(request, input, dtype));
        }
    }
    all
}

impl Request {
    /// The variations of an example, both concrete and blurred, whose outputs are small.
    pub fn variations(&self, rounds: u64) -> Vec<Self> {
        let mut all = Vec::new();
        for round in 0..rounds {
            let (request, mut random) = vary(self, round);
            all.extend(if round == 0 { retypings(&request) } else { Vec::new() });
            all.extend((0..BLURS_PER_ROUND).map(|_| blur::blur(&request, &mut random).request));
            all.push(request);
        }
        all.retain(|request| {
            let inferred = request.op.infer(request.inputs.each_ref());
            inferred.map_or(true, |inferred| inferred.outputs().iter().all(is_affordable))
        });
        all
    }
}

fn is_affordable(output: &Value) -> bool {
    match output.ty().shape().to_static() {
        Some(_) => output.static_len().is_some_and(|len| len <= MAX_OUTPUT),
        None => true,
    }
}

/// The outputs for concrete arguments, unless the op may reject them.
fn answer(request: &Request) -> Result<Option<Inference>, String> {
    let mut result = request.op.infer(request.inputs.each_ref());
    if result.as_ref().is_ok_and(|inferred| inferred.outputs().iter().all(is_affordable)) {
        result = briefly(|| request.evaluate());
        briefly(|| tuned::check(request, &result))?;
    }
    match result {
        Err(error) if error.blame() == Blame::Definition => {
            let hint = if error.kind() == ErrorKind::Type { UNSERVED_TYPE } else { "" };
            Err(format!("fails: {}{hint}", error.message()))
        }
        result => Ok(result.ok().filter(|inference| inference.assumptions().is_empty())),
    }
}

fn describe(request: &Request) -> String {
    let show = |value: &Value| match tensor::write(value) {
        Ok(json) if value.is_constant() && value.static_len() <= Some(32) => {
            format!("{} = {}", value.ty(), json["data"])
        }
        _ => value.to_string(),
    };
    let groups = request.op.signature().inputs().iter().zip(request.inputs.groups());
    let inputs = groups.flat_map(|(def, group)| {
        group.iter().map(move |value| format!(", {}: {}", def.name(), show(value)))
    });
    format!("{}, version {}{}", request.op, request.op.version(), inputs.collect::<String>())
}
