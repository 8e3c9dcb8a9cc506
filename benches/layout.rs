//! Benchmarks of the permute kernel beside a plain copy, into a buffer allocated beforehand.
//!
//! With `--serve` it times cases for `peers.py` instead: each line of stdin is a case, as in
//! `layout_cases.txt`, and is answered with the seconds of its best run.
//! With `--threads` it prints from what size a second thread pays.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput};
use opspec::kernels::permute_into;
use opspec::{DType, Element, Tensor, with_element};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// How long a case is repeated for one answer. The peers get the same.
const TURN_SECONDS: f64 = 0.02;

#[derive(Clone, Copy)]
enum Work {
    Copy,
    Permute,
}

/// An input and an output, with the means to fill one from the other.
struct Case {
    bytes: usize,
    run: Box<dyn FnMut(Work) -> opspec::Result<()> + Send>,
}

impl Case {
    fn parse(line: &str) -> Result<Self> {
        let [dtype, shape, axes] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(format!("expected `DTYPE SHAPE AXES`, got {line:?}").into());
        };
        let list = |text: &str| text.split(',').map(|n| Ok(n.parse()?)).collect::<Result<Vec<_>>>();
        let (shape, axes) = (list(shape)?, list(axes)?);
        Ok(with_element!(dtype.parse::<DType>()?, T => Self::new::<T>(&shape, axes))?)
    }

    fn new<T: Element>(shape: &[usize], axes: Vec<usize>) -> opspec::Result<Self> {
        let input = Tensor::build(shape, |elements| {
            elements.iter_mut().zip(0..).for_each(|(x, i)| *x = T::from_i128(i % 251));
            Ok(())
        })?;
        let mut output = input.as_slice::<T>()?.to_vec();
        let bytes = input.as_bytes().len();
        let run = move |work| match work {
            Work::Copy => input.as_slice().map(|all| black_box(&mut output).copy_from_slice(all)),
            Work::Permute => permute_into(&input, &axes, black_box(&mut output)),
        };
        Ok(Self { bytes, run: Box::new(run) })
    }
}

fn serve() -> Result<()> {
    let mut current: Option<(String, Case)> = None;
    for line in std::io::stdin().lines() {
        let line = line?;
        let mut case = match current.take() {
            Some((previous, case)) if previous == line => case,
            _ => Case::parse(&line)?,
        };
        let mut times = Vec::new();
        while times.len() < 2 || times.iter().sum::<f64>() < TURN_SECONDS {
            let start = Instant::now();
            (case.run)(Work::Permute)?;
            times.push(start.elapsed().as_secs_f64());
        }
        println!("{}", times.into_iter().fold(f64::INFINITY, f64::min));
        current = Some((line, case));
    }
    Ok(())
}

/// Moves two halves one after the other, then on two threads. The kernel splits neither by itself.
fn compare_threads() -> Result<()> {
    println!("speed-up of two threads, in median wall time");
    for kibibytes in [512, 1024, 2048, 3072, 4096] {
        let line = format!("f32 {},64,64 0,2,1", kibibytes / 32);
        let (mut first, mut second) = (Case::parse(&line)?, Case::parse(&line)?);
        let (mut first, mut second) =
            (|| (first.run)(Work::Permute), || (second.run)(Work::Permute));
        let mut times = [Vec::new(), Vec::new()];
        for threaded in [false, true].repeat(201) {
            // The pool falls asleep, as it would between calls.
            let pause = Instant::now();
            while pause.elapsed() < Duration::from_millis(1) {}
            let start = Instant::now();
            let (a, b) =
                if threaded { rayon::join(&mut first, &mut second) } else { (first(), second()) };
            times[usize::from(threaded)].push(start.elapsed());
            a.and(b)?;
        }
        let [one, two] = times.map(|mut times| {
            times.sort();
            times[times.len() / 2]
        });
        println!("{kibibytes:6} KiB {:5.2}", one.div_duration_f64(two));
    }
    Ok(())
}

fn main() -> Result<()> {
    if std::env::args().any(|argument| argument == "--threads") {
        return compare_threads();
    }
    if std::env::args().any(|argument| argument == "--serve") {
        return serve();
    }
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for line in include_str!("layout_cases.txt").lines() {
        let mut case = Case::parse(line)?;
        let mut group = criterion.benchmark_group(line);
        group.throughput(Throughput::Bytes(case.bytes as u64));
        for (name, work) in [("copy", Work::Copy), ("permute", Work::Permute)] {
            group.bench_function(name, |bencher| bencher.iter(|| (case.run)(work).unwrap()));
        }
        group.finish();
    }
    criterion.final_summary();
    Ok(())
}
