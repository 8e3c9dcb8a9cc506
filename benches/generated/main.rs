//! Generated code beside hand-written code that gives the same results, on one thread. Prints the
//! ratios last, and exits 1 if one misses its target.

mod by_hand;

use std::time::{Duration, Instant};
use std::{error::Error, hint::black_box, process::ExitCode};

use criterion::Criterion;
use opspec::{
    AnyOp, Graph, Tensor, TensorType, Value,
    dialects::onnx::{
        Add, Conv, ConvInputs, LeakyRelu, Reshape, ReshapeInputs, Transpose, TransposeInputs,
    },
    hosting::Resolve,
};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const MAX_INFER_RATIO: f64 = 3.0;
const MAX_RESOLVE_RATIO: f64 = 2.0;
const MAX_MAP_RATIO: f64 = 1.2;
/// Each op of a chain still passes over its chunk in the cache.
const MAX_CHAIN_RATIO: f64 = 2.0;
/// A shorter sample says more about the clock than about the code.
const LEAST_SAMPLE: Duration = Duration::from_millis(1);
const TURNS: usize = 6;
const COLUMNS: usize = 384;

struct Row {
    name: String,
    /// The least nanoseconds of the generated code, and of the hand-written.
    times: [f64; 2],
    target: f64,
}

struct Bench {
    criterion: Criterion,
    rows: Vec<Row>,
}

impl Bench {
    fn time<T>(&mut self, name: &str, work: impl Fn() -> T) -> f64 {
        let mut least = f64::NAN;
        self.criterion.bench_function(name, |bencher| {
            bencher.iter_custom(|count| {
                let start = Instant::now();
                (0..count).for_each(|_| _ = black_box(&work()));
                let elapsed = start.elapsed();
                if elapsed >= LEAST_SAMPLE {
                    least = least.min(elapsed.as_nanos() as f64 / count as f64);
                }
                elapsed
            })
        });
        least
    }

    fn compare<A, B>(
        &mut self,
        name: &str,
        target: f64,
        ours: impl Fn() -> A,
        theirs: impl Fn() -> B,
    ) {
        let mut times = [f64::NAN; 2];
        // They take turns, to share any noise.
        for turn in 0..TURNS {
            times[0] = times[0].min(self.time(&format!("{name}/generated/{turn}"), &ours));
            times[1] = times[1].min(self.time(&format!("{name}/by hand/{turn}"), &theirs));
        }
        // Criterion skips what its filter leaves out.
        if !times.iter().any(|time| time.is_nan()) {
            self.rows.push(Row { name: name.into(), times, target });
        }
    }

    fn infer<const N: usize>(
        &mut self,
        op: &AnyOp,
        inputs: [&Value; N],
        by_hand: impl Fn() -> by_hand::Checked<TensorType>,
    ) -> Result {
        let generated = || black_box(op).infer(black_box(inputs));
        assert_eq!(generated()?.outputs()[0].ty(), &by_hand()?);
        self.compare(&format!("infer {}", op.name()), MAX_INFER_RATIO, generated, by_hand);
        Ok(())
    }

    fn resolve<'v, O: Resolve<Inputs<&'v Value>: Clone>>(
        &mut self,
        op: &O,
        inputs: O::Inputs<&'v Value>,
        by_hand: impl Fn() -> by_hand::Checked<TensorType>,
    ) -> Result {
        let generated = || black_box(op).resolve(black_box(inputs.clone()));
        assert_eq!(Some(generated()?.outputs.shape(0)?), by_hand()?.shape().to_static().as_deref());
        self.compare(&format!("resolve {}", op.name()), MAX_RESOLVE_RATIO, generated, by_hand);
        Ok(())
    }

    fn map<const N: usize>(
        &mut self,
        op: &AnyOp,
        inputs: [&Tensor; N],
        by_hand: impl Fn([&[f32]; N]) -> Vec<f32>,
    ) -> Result {
        let slices = inputs.map(|input| input.as_slice().expect("the inputs hold f32"));
        let (generated, by_hand) = (|| op.run(black_box(inputs)), || by_hand(black_box(slices)));
        assert!(generated()?[0].as_slice::<f32>()? == by_hand());
        let types = inputs.map(|input| TensorType::from(input).to_string()).join(" ");
        self.compare(&format!("run {} {types}", op.name()), MAX_MAP_RATIO, generated, by_hand);
        Ok(())
    }
}

fn shape_rules(bench: &mut Bench) -> Result {
    let data: Value = "f32[8,128,12,64]".parse()?;
    let op = Transpose::builder().perm([0, 2, 1, 3]).build()?;
    let perm = op.perm();
    let by_hand = || by_hand::transpose(black_box(data.ty()), black_box(perm));
    bench.infer(&op, [&data], by_hand)?;
    bench.resolve(&op, TransposeInputs::new(&data), by_hand)?;

    let (op, shape) = (Reshape::builder().build()?, Tensor::vector(vec![0_i64, -1, 768]));
    let by_hand = || by_hand::reshape(black_box(data.ty()), black_box(&shape), black_box(false));
    let constant = shape.clone().into();
    bench.infer(&op, [&data, &constant], by_hand)?;
    bench.resolve(&op, ReshapeInputs::new(&data, &constant), by_hand)?;

    let (x, w, b): (Value, Value, Value) =
        ("f32[8,3,224,224]".parse()?, "f32[64,3,7,7]".parse()?, "f32[64]".parse()?);
    let op = Conv::builder().strides([2, 2]).dilations([1, 1]).pads([3; 4]);
    let op = op.kernel_shape([7, 7]).build()?;
    let attrs = by_hand::Conv {
        strides: op.strides(),
        dilations: op.dilations(),
        pads: op.pads(),
        kernel_shape: op.kernel_shape(),
        auto_pad: op.auto_pad().as_str(),
        group: op.group(),
    };
    let by_hand = || {
        let (attrs, x, w, b) = black_box((&attrs, x.ty(), w.ty(), Some(b.ty())));
        by_hand::conv(attrs, x, w, b)
    };
    bench.infer(&op, [&x, &w, &b], by_hand)?;
    bench.resolve(&op, ConvInputs::new(&x, &w).with_b(&b), by_hand)
}

/// Both sides allocate their result.
fn maps(bench: &mut Bench, rows: usize) -> Result {
    let filled = |shape: &[usize], seed: usize| {
        let numbers = (0..shape.iter().product()).map(|at: usize| (at * seed % 251) as f32 - 125.0);
        Tensor::new(shape, numbers.collect())
    };
    let (x, y) = (filled(&[rows, COLUMNS], 97)?, filled(&[rows, COLUMNS], 31)?);
    // Smaller tensors are not chained.
    if rows >= 1024 {
        chain(bench, [&x, &y])?;
    }
    let (leaky, add) = (LeakyRelu::builder().alpha(0.125).build()?, Add::builder().build()?);
    bench.map(&leaky, [&x], |[x]| {
        let alpha = black_box(0.125);
        x.iter().map(|&x| if x < 0.0 { alpha * x } else { x }).collect()
    })?;
    bench.map(&add, [&x, &y], |[x, y]| x.iter().zip(y).map(|(x, y)| x + y).collect())?;
    bench.map(&add, [&x, &filled(&[COLUMNS], 7)?], |[x, bias]| {
        let mut sums = Vec::with_capacity(x.len());
        for row in x.chunks(bias.len()) {
            sums.extend(row.iter().zip(bias).map(|(x, bias)| x + bias));
        }
        sums
    })
}

/// Three ops in a prepared graph, beside one loop.
fn chain(bench: &mut Bench, [x, y]: [&Tensor; 2]) -> Result {
    let (mut graph, ty) = (Graph::new(), TensorType::from(x));
    let (a, b) = (graph.input("x", ty.clone())?, graph.input("y", ty.clone())?);
    let sum = graph.add(Add::builder().build()?, [a, b])?;
    let bent = graph.add(LeakyRelu::builder().alpha(0.125).build()?, [sum])?;
    let result = graph.add(Add::builder().build()?, [bent, a])?;
    graph.output(result)?;
    let (prepared, inputs) = (graph.prepare(&[])?, [x.clone(), y.clone()]);
    let (generated, pairs) =
        (|| prepared.run(&inputs), x.as_slice::<f32>()?.iter().zip(y.as_slice::<f32>()?));
    let by_hand = || {
        let (alpha, pairs) = black_box((0.125, pairs.clone()));
        Vec::from_iter(pairs.map(|(x, y)| x + if x + y < 0.0 { alpha * (x + y) } else { x + y }))
    };
    assert!(generated()?[0].as_slice::<f32>()? == by_hand());
    bench.compare(&format!("run a chain {ty}"), MAX_CHAIN_RATIO, generated, by_hand);
    Ok(())
}

fn main() -> Result<ExitCode> {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    let criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(20))
        .measurement_time(Duration::from_millis(100))
        .nresamples(2000)
        .configure_from_args();
    let mut bench = Bench { criterion, rows: Vec::new() };
    shape_rules(&mut bench)?;
    [128, 1024, 32_768].into_iter().try_for_each(|rows| maps(&mut bench, rows))?;

    println!("| work | generated, ns | by hand, ns | ratio | target |");
    println!("| --- | ---: | ---: | ---: | ---: |");
    let mut missed = false;
    for Row { name, times: [generated, by_hand], target } in bench.rows {
        let ratio = generated / by_hand;
        println!("| {name} | {generated:.0} | {by_hand:.0} | {ratio:.2} | {target} |");
        missed |= ratio > target;
    }
    Ok(ExitCode::from(u8::from(missed)))
}
