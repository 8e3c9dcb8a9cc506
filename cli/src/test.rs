//! `opspec test`

use std::{
    hash::{BuildHasher, RandomState},
    io::Write,
    num::NonZero,
    path::PathBuf,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

use indicatif::{ProgressBar, ProgressStyle};
use opspec::{
    __private::{Trial, Verdict},
    DialectDef, OpDef, Registry,
};
use opspec_compiler::{
    Compilation,
    diagnostic::Diagnostics,
    model::{Example, Infer, Op},
    report::Format,
};

use crate::{Failure, Outcome, check};

/// The most ops that are named as skipped.
const MAX_NAMED: usize = 8;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  opspec test
  opspec test op-specs --filter conv --rounds 500 --seed random")]
pub(crate) struct Args {
    /// A dialect, or a folder of them
    #[arg(default_value = "op-specs")]
    dir: PathBuf,
    /// Test only the ops whose `dialect.op` has this text, in any case; may be repeated
    #[arg(long, short, value_name = "TEXT")]
    filter: Vec<String>,
    /// How many variations of each example to run
    #[arg(long, value_name = "N", default_value_t = Trial::ROUNDS)]
    rounds: u64,
    /// A number that chooses the variations, or `random`; `cargo test` runs those of 0
    #[arg(long, default_value = "0", value_parser = seed)]
    seed: u32,
}

fn seed(text: &str) -> Result<u32, String> {
    match text {
        "random" => Ok(RandomState::new().hash_one(()) as u32),
        _ => text.parse().map_err(|_| format!("expected `random`, or 0 to {}", u32::MAX)),
    }
}

fn has(name: &str, text: &str) -> bool {
    name.to_lowercase().contains(&text.to_lowercase())
}

/// One example of a loaded op.
struct Case<'a> {
    def: &'static OpDef,
    op: &'a Op,
    example: &'a Example,
    /// Counted from 1 within the op.
    number: usize,
}

impl Args {
    pub fn run(self, known: &Registry, out: &mut dyn Write) -> Outcome {
        let built_in = opspec_loader::specs_of(known);
        let compilation = match self.filter.is_empty() {
            true => opspec_compiler::compile_with(&self.dir, &built_in),
            false => Compilation::of_some_ops(&self.dir, &built_in, &|name| self.selects(name)),
        };
        let compilation = check::without_errors(compilation)?;
        let cases = self.cases(&compilation, &opspec_loader::dialects(&compilation, known)?)?;
        let Self { rounds, seed, .. } = self;
        let (examples, rounds) = (check::count(cases.len(), "example"), rounds as usize);
        // The verdict stands even if nobody reads the messages.
        _ = writeln!(out, "{examples}, {} each, seed {seed}", check::count(rounds, "round"));
        _ = out.flush();

        let (mut passed, mut failed, mut skipped) = (0, 0, Vec::new());
        for (case, verdict) in cases.iter().zip(self.verdicts(&cases)) {
            match verdict {
                Verdict::Passed => passed += 1,
                Verdict::Skipped => skipped.push(case.def.full_name()),
                Verdict::Failed(problem) => {
                    failed += 1;
                    case.report(&problem, &compilation);
                }
            }
        }
        let written = out.write_all(summary(passed, failed, skipped).as_bytes());
        if failed > 0 { Err(Failure::Reported) } else { Ok(written?) }
    }

    fn selects(&self, name: &str) -> bool {
        self.filter.is_empty() || self.filter.iter().any(|text| has(name, text))
    }

    fn cases<'a>(
        &self,
        compilation: &'a Compilation,
        loaded: &[&'static DialectDef],
    ) -> Result<Vec<Case<'a>>, Failure> {
        let dialects = compilation.dialects.iter().zip(loaded);
        let mut ops: Vec<_> =
            dialects.flat_map(|(each, defs)| each.model.ops.iter().zip(defs.ops())).collect();
        let is_idle = |text: &&String| !ops.iter().any(|(_, def)| has(def.full_name(), text));
        if let Some(text) = self.filter.iter().find(is_idle) {
            let dir = self.dir.display();
            return Err(Failure::message(format!("no op in {dir} has `{text}` in its name")));
        }
        ops.retain(|(_, def)| self.selects(def.full_name()));
        let cases = ops.into_iter().flat_map(|(op, &def)| {
            op.examples.iter().zip(1..).map(move |(example, number)| Case {
                def,
                op,
                example,
                number,
            })
        });
        Ok(cases.collect())
    }

    /// Runs the cases on all cores, with a progress bar if stderr is a terminal.
    fn verdicts(&self, cases: &[Case<'_>]) -> Vec<Verdict> {
        let style = ProgressStyle::with_template("{bar:24} {pos}/{len} {elapsed} {wide_msg}");
        let progress = ProgressBar::new(cases.len() as u64)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let verdicts: Vec<_> = cases.iter().map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        let work = || {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for index in indices.take_while(|&index| index < cases.len()) {
                progress.set_message(cases[index].def.full_name());
                verdicts[index].get_or_init(|| cases[index].trial(self.rounds, self.seed).run());
                progress.inc(1);
            }
        };
        thread::scope(|scope| {
            for _ in 1..thread::available_parallelism().map_or(1, NonZero::get) {
                // With fewer threads, it only takes longer.
                _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        progress.finish_and_clear();
        verdicts.into_iter().filter_map(OnceLock::into_inner).collect()
    }
}

impl Case<'_> {
    fn trial(&self, rounds: u64, seed: u32) -> Trial {
        let version = self.example.version.and_then(|number| self.op.version(number));
        let infers_in_rust = version.unwrap_or(self.op.latest()).infer == Infer::Rust;
        Trial { def: self.def, example: self.example.to_json(), rounds, seed, infers_in_rust }
    }

    fn report(&self, problem: &str, compilation: &Compilation) {
        let (title, details) = problem.split_once('\n').unwrap_or((problem, ""));
        let (name, number) = (self.def.full_name(), self.number);
        let mut diagnostics = Diagnostics::default();
        diagnostics.error(self.example.span, format!("example {number} of `{name}`: {title}"));
        let place = diagnostics.render(&compilation.sources, Format::Colored);
        _ = writeln!(anstream::stderr(), "{place}{details}\n");
    }
}

fn summary(passed: usize, failed: usize, mut skipped: Vec<&str>) -> String {
    let (counts, count) = (format!("{passed} passed, {failed} failed"), skipped.len());
    if count == 0 {
        return counts + "\n";
    }
    skipped.dedup();
    let more = skipped.len().checked_sub(MAX_NAMED + 1).map(|n| format!(" and {} more", n + 1));
    skipped.truncate(MAX_NAMED);
    let (names, more) = (skipped.join(", "), more.unwrap_or_default());
    format!(
        "Examples that need Rust run under `cargo test`: {names}{more}\n{counts}, {count} skipped\n"
    )
}
