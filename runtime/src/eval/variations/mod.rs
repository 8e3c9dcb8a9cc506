//! Seeded variations of an example, which test what the example alone cannot: that inference is
//! sound on partial knowledge, that the kernel agrees with it, and that odd arguments do no harm.

mod blur;
mod concrete;
mod judge;
mod perturb;
mod random;

use std::{
    panic::{self, AssertUnwindSafe},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use random::Random;

use super::{Request, tensor};
use crate::{ErrorKind, Inference, Value, error::Blame};

/// The environment variable that sets the number of rounds.
const ROUNDS_VARIABLE: &str = "OPSPEC_VARIATIONS";
const DEFAULT_ROUNDS: u64 = 24;
/// The first round, and every one at this interval, leaves the example's arguments as they are.
const UNPERTURBED_EVERY: u64 = 6;
const BLURS_PER_ROUND: usize = 3;
/// The most elements of an output for which the kernel is run.
const MAX_OUTPUT: usize = 1 << 12;
/// One application to tensors this small takes milliseconds, so this is no measure of speed.
const HANG: Duration = Duration::from_secs(120);
const UNSERVED_TYPE: &str = "\n  help: the spec allows these types; \
    handle them in the kernel, narrow the spec, or return `Error::unsupported`";

/// Runs the variations of an example, and describes the first that goes wrong.
pub(super) fn check(example: Request) -> Result<(), String> {
    let rounds = match std::env::var(ROUNDS_VARIABLE) {
        Ok(text) => {
            text.parse().map_err(|_| format!("{ROUNDS_VARIABLE} must be a number, got {text:?}"))?
        }
        Err(_) => DEFAULT_ROUNDS,
    };
    let (sender, attempts) = mpsc::channel();
    let worker = thread::spawn(move || {
        let announce = |request: &Request| drop(sender.send(request.clone()));
        let all = || (0..rounds).try_for_each(|round| run_round(&example, round, &announce));
        panic::catch_unwind(AssertUnwindSafe(all)).unwrap_or(Err("panics".into()))
    });
    let mut last = None;
    let outcome = loop {
        match attempts.recv_timeout(HANG) {
            Ok(request) => last = Some(request),
            Err(RecvTimeoutError::Timeout) => break Err("hangs".into()),
            Err(RecvTimeoutError::Disconnected) => break worker.join().unwrap_or(Ok(())),
        }
    };
    let arguments = || last.as_ref().map(describe).unwrap_or_default();
    outcome.map_err(|problem| format!("a variation {problem}\n  variation: {}", arguments()))
}

fn run_round(example: &Request, round: u64, announce: &dyn Fn(&Request)) -> Result<(), String> {
    let mut random = Random::new(&describe(example), round);
    let mut request = concrete::instantiate(example, &mut random);
    if !round.is_multiple_of(UNPERTURBED_EVERY) {
        perturb::perturb(&mut request, &mut random);
    }
    announce(&request);
    let Some(truth) = answer(&request)? else { return Ok(()) };
    if round == 0 {
        try_each_element_type(&request, announce)?;
    }
    let dims = request.inputs.members().iter().filter_map(|input| input.ty().shape().dims());
    // No symbolic size is taken to be this large, so blurred inputs would not stand for it.
    if dims.flatten().any(|dim| i128::from(dim.bounds().0) >= crate::types::HUGE) {
        return Ok(());
    }
    for _ in 0..BLURS_PER_ROUND {
        let blurred = blur::blur(&request, &mut random);
        announce(&blurred.request);
        judge::check(&blurred, &truth)
            .map_err(|problem| format!("{problem}\n  concretely: {}", describe(&request)))?;
    }
    Ok(())
}

/// Chance alone would leave some of the declared types untried.
fn try_each_element_type(request: &Request, announce: &dyn Fn(&Request)) -> Result<(), String> {
    let signature = request.op.signature();
    let mut tried = Vec::new();
    for (input, group) in signature.inputs().iter().zip(request.inputs.groups()) {
        if group.is_empty() || tried.contains(&input.element) {
            continue;
        }
        tried.push(input.element);
        for dtype in signature.domain(input).into_iter().filter(|dtype| dtype.is_runnable()) {
            let retyped = perturb::with_element_type(request, input, dtype);
            announce(&retyped);
            answer(&retyped)?;
        }
    }
    Ok(())
}

/// The outputs for concrete arguments, unless the op may reject them.
fn answer(request: &Request) -> Result<Option<Inference>, String> {
    let is_affordable = |output: &Value| match output.ty().shape().to_static() {
        Some(_) => output.static_len().is_some_and(|len| len <= MAX_OUTPUT),
        None => true,
    };
    let result = request.op.infer(request.inputs.each_ref()).and_then(|inferred| {
        if inferred.outputs().iter().all(is_affordable) { request.evaluate() } else { Ok(inferred) }
    });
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
