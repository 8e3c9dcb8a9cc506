//! Compiled formulas beside plain loop nests, on one thread. Exits 1 if one takes over three times
//! as long, or allocates for each element.

use std::{hint::black_box, process::ExitCode, time::Instant};

use opspec::{AnyOp, Result, Tensor};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

opspec::dialect!("formulas/op-specs");

#[global_allocator]
static ALLOCATOR: &StatsAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

const MAX_RATIO: f64 = 3.0;
/// Far fewer than any output has elements.
const MAX_ALLOCATIONS: usize = 100;
const TURNS: usize = 9;

fn filled(shape: &[usize]) -> Result<Tensor> {
    Tensor::new(
        shape,
        (0..shape.iter().product()).map(|i: usize| (i * 7 % 11) as f32 - 5.0).collect(),
    )
}

fn mat_mul(a: &[f32], b: &[f32], [m, k, n]: [usize; 3]) -> Vec<f32> {
    let mut y = vec![0.0; m * n];
    for i in 0..m {
        for j in 0..n {
            y[i * n + j] = (0..k).map(|p| a[i * k + p] * b[p * n + j]).sum();
        }
    }
    y
}

fn conv(x: &[f32], filters: &[f32], [m, c, side, k]: [usize; 4]) -> Vec<f32> {
    let (out, mut y) = (side + 3 - k, Vec::new());
    for f in 0..m {
        for (i, j) in (0..out).flat_map(|i| (0..out).map(move |j| (i, j))) {
            let mut sum = 0.0;
            for q in 0..c {
                for u in 0..k {
                    for v in 0..k {
                        let (row, column) = ((i + u).wrapping_sub(1), (j + v).wrapping_sub(1));
                        if row < side && column < side {
                            sum += x[(q * side + row) * side + column]
                                * filters[((f * c + q) * k + u) * k + v];
                        }
                    }
                }
            }
            y.push(sum);
        }
    }
    y
}

fn max_pool(x: &[f32], [c, side, k]: [usize; 3]) -> Vec<f32> {
    let (out, mut y) = ((side - k) / 2 + 1, Vec::new());
    for q in 0..c {
        for (i, j) in (0..out).flat_map(|i| (0..out).map(move |j| (i, j))) {
            let mut most = f32::NEG_INFINITY;
            for u in 0..k {
                for v in 0..k {
                    most = most.max(x[(q * side + 2 * i + u) * side + 2 * j + v]);
                }
            }
            y.push(most);
        }
    }
    y
}

/// Prints a row, and says whether it meets the targets.
fn compare(op: AnyOp, inputs: &[&Tensor], by_hand: impl Fn() -> Vec<f32>) -> Result<bool> {
    let run =
        || op.run(inputs.iter().fold(opspec::Operands::new(), |all, &input| all.with([input])));
    let region = Region::new(ALLOCATOR);
    let result = run()?;
    let allocations = region.change().allocations;
    assert_eq!(result[0].as_slice::<f32>()?, by_hand(), "{op}");

    let mut least = [f64::INFINITY; 2];
    // They take turns, to share any noise.
    for turn in 0..2 * TURNS {
        let start = Instant::now();
        if turn % 2 == 0 {
            drop(black_box(run()?))
        } else {
            drop(black_box(by_hand()))
        }
        least[turn % 2] = least[turn % 2].min(start.elapsed().as_secs_f64() * 1e3);
    }
    let ([formula, hand], name) = (least, op.def().name());
    let ratio = formula / hand;
    println!(
        "{name:14} {formula:7.2} ms, by hand {hand:6.2} ms: {ratio:5.2} times, {allocations} allocations"
    );
    Ok(ratio <= MAX_RATIO && allocations <= MAX_ALLOCATIONS)
}

fn main() -> Result<ExitCode> {
    let (matrix, image, filters) =
        (filled(&[128, 128])?, filled(&[1, 16, 56, 56])?, filled(&[8, 16, 3, 3])?);
    let (a, x, w) = (matrix.as_slice()?, image.as_slice()?, filters.as_slice()?);
    let convolved = || conv(x, w, black_box([8, 16, 56, 3]));
    let met = [
        compare(MatMul::builder().build()?.into(), &[&matrix, &matrix], || {
            mat_mul(a, a, black_box([128; 3]))
        })?,
        compare(Conv::builder().build()?.into(), &[&image, &filters], convolved)?,
        compare(ConvAnyRank::builder().build()?.into(), &[&image, &filters], convolved)?,
        compare(MaxPool::builder().build()?.into(), &[&image], || {
            max_pool(x, black_box([16, 56, 3]))
        })?,
    ];
    Ok(if met.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
