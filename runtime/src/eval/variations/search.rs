//! Looking for a variation that goes wrong, and then for a small one that goes wrong alike.

use std::panic::{self, AssertUnwindSafe};

use super::{
    BLURS_PER_ROUND, UNPERTURBED_EVERY, answer, blur, describe, judge, random::Random, retypings,
    shrink, traits, vary,
};
use crate::eval::{Request, written};

/// Each seed has its own stretch of round numbers, which starts with an unperturbed round.
const ROUNDS_PER_SEED: u64 = UNPERTURBED_EVERY << 28;
/// A fault may show in few of the ways to blur a request, so shrinking tries many.
const BLURS_WHEN_SHRINKING: usize = 48;

/// Is told, before each step, what to report if that step never ends.
type Announce<'a> = &'a dyn Fn(Report);
/// Put into words only if it is needed.
pub(in crate::eval) type Report = Box<dyn FnOnce() -> String + Send>;

/// Concrete arguments on which something goes wrong.
#[derive(Clone)]
struct Fault {
    request: Request,
    /// What was left known of them, if the fault is in the inference from that.
    blurred: Option<Request>,
    problem: String,
}

/// Runs the variations of an example, and describes the first that goes wrong.
pub(in crate::eval) fn search(
    example: &Request,
    (rounds, seed): (u64, u32),
    announce: Announce,
) -> Result<(), String> {
    let watch = |request: &Request, blurred: Option<&Request>| {
        let fault = Fault::new(request, blurred, "hangs".into());
        announce(Box::new(move || fault.describe()));
    };
    let all = (0..rounds).try_for_each(|round| {
        let number = (u64::from(seed) * ROUNDS_PER_SEED).wrapping_add(round);
        let (request, mut random) = vary(example, number);
        if try_out(&request, BLURS_PER_ROUND, &mut random, &watch)? && round == 0 {
            for retyped in retypings(&request) {
                try_out(&retyped, 0, &mut random, &watch)?;
            }
        }
        Ok(())
    });
    all.map_err(|fault: Box<Fault>| fault.shrunk(announce).describe_with_example())
}

/// Checks concrete arguments and blurred ones, and says whether the op accepts them.
fn try_out(
    request: &Request,
    blurs: usize,
    random: &mut Random,
    watch: &dyn Fn(&Request, Option<&Request>),
) -> Result<bool, Box<Fault>> {
    watch(request, None);
    let truth = caught(|| answer(request)).map_err(|problem| Fault::new(request, None, problem))?;
    let Some(truth) = truth else { return Ok(false) };
    caught(|| super::rewrite::check(request, request, truth.outputs()))
        .map_err(|problem| Fault::new(request, None, problem))?;
    caught(|| traits::check(request, &truth)).map_err(|found| Fault::new(request, None, found))?;
    let dims = request.inputs.members().iter().filter_map(|input| input.ty().shape().dims());
    // No symbolic size is taken to be this large, so blurred inputs would not stand for it.
    let is_huge = dims.flatten().any(|dim| i128::from(dim.bounds().0) >= crate::types::HUGE);
    for _ in 0..if is_huge { 0 } else { blurs } {
        let blurred = blur::blur(request, random);
        watch(request, Some(&blurred.request));
        caught(|| judge::check(&blurred, &truth))
            .and_then(|()| {
                caught(|| super::rewrite::check(&blurred.request, request, truth.outputs()))
            })
            .map_err(|problem| Fault::new(request, Some(&blurred.request), problem))?;
    }
    Ok(true)
}

fn caught<T>(step: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(step)).unwrap_or(Err("panics".into()))
}

impl Fault {
    fn new(request: &Request, blurred: Option<&Request>, problem: String) -> Box<Self> {
        Box::new(Self { request: request.clone(), blurred: blurred.cloned(), problem })
    }

    /// The problem without its numbers and names, so that shrinking stays with one fault.
    fn kind(&self) -> (bool, Vec<&str>) {
        let words = self.problem.split_whitespace();
        let plain = words.take_while(|word| word.chars().all(|c| c.is_alphabetic() || c == ':'));
        (self.blurred.is_some(), plain.take(3).collect())
    }

    fn shrunk(mut self: Box<Self>, announce: Announce) -> Box<Self> {
        let blurs = if self.blurred.is_some() { BLURS_WHEN_SHRINKING } else { 0 };
        shrink::shrink(&self.request.clone(), &mut |smaller| {
            let best = self.clone();
            announce(Box::new(move || best.describe()));
            let found = try_out(smaller, blurs, &mut Random::new("", 0), &|_, _| {}).err();
            found.filter(|found| found.kind() == self.kind()).map(|found| self = found).is_some()
        });
        self
    }

    fn describe(&self) -> String {
        let shown = describe(self.blurred.as_ref().unwrap_or(&self.request));
        let concretely = self.blurred.as_ref().map(|_| describe(&self.request));
        let concretely = concretely.map(|text| format!("\n  concretely: {text}"));
        let (problem, concretely) = (&self.problem, concretely.unwrap_or_default());
        format!("a variation {problem}\n  variation: {shown}{concretely}")
    }

    fn describe_with_example(&self) -> String {
        // The kernel may be what is wrong, so only the rules are asked what to expect.
        let Request { op, inputs } = &self.request;
        let types = inputs.map(|value| crate::Value::from(value.ty().clone()));
        let infer = |inputs: &crate::Operands<_>| {
            caught(|| op.infer(inputs.each_ref()).map_err(|error| error.to_string()))
        };
        let inferred = infer(inputs).or_else(|_| infer(&types));
        let outputs = inferred.as_ref().map_or(&[][..], |inferred| inferred.outputs());
        let example = written::example(&self.request, outputs);
        format!("{}\n  to keep this case, add it to `examples`:\n{example}", self.describe())
    }
}
