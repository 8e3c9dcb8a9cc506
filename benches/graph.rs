//! How the time and memory of graph operations grow with the number of nodes.

use std::{hint::black_box, time::Instant};

use opspec::{AnyOp, Graph, Result, Tensor, TensorType, dialects::loco::TensorTranspose};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const SIZES: [usize; 2] = [10_000, 100_000];
const ROUNDS: usize = 15;

/// A chain of transposes that starts at an input of symbolic shape, or at a constant.
fn chain(nodes: usize, is_constant: bool) -> Result<Graph> {
    let op = AnyOp::from(TensorTranspose::builder().perm([0, 2, 3, 1]).build()?);
    let mut graph = Graph::new();
    let mut last = match is_constant {
        true => graph.constant(tensor()?),
        false => graph.input("x", "f32[batch,2,height,width]".parse::<TensorType>()?)?,
    };
    for _ in 0..nodes {
        last = graph.add(op.clone(), [last])?;
    }
    graph.output(last)?;
    Ok(graph)
}

fn tensor() -> Result<Tensor> {
    Tensor::new(&[1, 2, 2, 2], vec![0.0_f32; 8])
}

type Prepare = fn(usize) -> Result<Graph>;
type Work = fn(&mut Graph, usize) -> Result<()>;

/// The time of `work` in milliseconds, and its peak heap in megabytes, the graph included.
fn measure(prepare: Prepare, work: Work, nodes: usize) -> Result<(f64, f64)> {
    let baseline = HEAP.current_usage();
    let mut graph = prepare(nodes)?;
    HEAP.reset_peak_usage();
    let start = Instant::now();
    work(black_box(&mut graph), nodes)?;
    Ok((start.elapsed().as_secs_f64() * 1e3, (HEAP.peak_usage() - baseline) as f64 / 1e6))
}

fn main() -> Result<()> {
    let symbolic: Prepare = |nodes| chain(nodes, false);
    let cases: [(&str, Prepare, Work); 5] = [
        (
            "build and infer",
            |_| Ok(Graph::new()),
            |graph, nodes| chain(nodes, false).map(|built| *graph = built),
        ),
        ("fold", |nodes| chain(nodes, true), |graph, _| graph.fold().map(drop)),
        ("lower", symbolic, |graph, _| graph.lower("tfl").map(drop)),
        ("run", symbolic, |graph, _| graph.run(&[tensor()?]).map(drop)),
        (
            "build, fold and drop",
            |_| Ok(Graph::new()),
            |_, nodes| chain(nodes, true)?.fold().map(drop),
        ),
    ];
    let [few, many] = SIZES;
    println!("| work | ms, {few} nodes | ms, {many} | ratio | MB, {few} | MB, {many} | ratio |");
    println!("|---|---|---|---|---|---|---|");
    for (name, prepare, work) in cases {
        let mut best = [(f64::INFINITY, 0.0); 2];
        for _ in 0..ROUNDS {
            for (best, nodes) in best.iter_mut().zip(SIZES) {
                let (time, heap) = measure(prepare, work, nodes)?;
                *best = (best.0.min(time), heap);
            }
        }
        let [(time, heap), (more_time, more_heap)] = best;
        let (slower, larger) = (more_time / time, more_heap / heap);
        println!(
            "| {name} | {time:.1} | {more_time:.1} | {slower:.1} | {heap:.1} | {more_heap:.1} | {larger:.1} |"
        );
    }
    Ok(())
}
