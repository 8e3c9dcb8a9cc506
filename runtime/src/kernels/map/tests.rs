use super::binary::binary_kernel;
use super::feed::CHUNK;
use super::*;
use crate::types::{Condition, Facts, Ratio};
use crate::{Dim, TensorType, f16};

binary_kernel!(SUB, [f32, f64, i64, u64], |lane, a, b| lane.sub(a, b));
binary_kernel!(MUL, [f32, f64, i64, u64], |lane, a, b| lane.mul(a, b));
binary_kernel!(DIV, [f32, f64, i64, u64], |lane, a, b| lane.div(a, b));
binary_kernel!(REM, [f32, f64, i64, u64], |lane, a, b| lane.rem(a, b));
binary_kernel!(MODULO, [f32, f64, i64, u64], |lane, a, b| lane.modulo(a, b));
binary_kernel!(POW, [f32, f64, i64, u64], |lane, a, b| lane.pow(a, b));
binary_kernel!(LESS, [f32, f64, i64, u64], |lane, a, b| lane.lt(a, b));
binary_kernel!(NEG, [f32, f64, i64, u64], |lane, a, _b| lane.neg(a));
binary_kernel!(ABS, [f32, f64, i64, u64], |lane, a, _b| lane.abs(a));
binary_kernel!(SIGN, [f32, f64, i64, u64], |lane, a, _b| lane.sign(a));
binary_kernel!(FIRST, [f32, f64, i64, u64], |_lane, a, _b| a);
binary_kernel!(FLOOR, [f32, f64, i64, u64], |lane, a, _b| lane.round(Rounding::Floor, a));
binary_kernel!(CEIL, [f32, f64, i64, u64], |lane, a, _b| lane.round(Rounding::Ceil, a));
binary_kernel!(ONE_IF_EQUAL, [f32, f64, i64, u64], |lane, a, b| {
    let equal = lane.eq(a, b);
    lane.choose(equal, |lane| lane.int(1), |_| a)
});

fn run(kernel: &MapKernel, [a, b]: [&Tensor; 2], dtype: DType, shape: &[usize]) -> Result<Tensor> {
    kernel.run(&[&[a], &[b]], &[], dtype, shape)
}

#[test]
fn broadcasts_across_chunks_and_blocks() {
    let shape = [3, 150, 157];
    let count = |shape: [usize; 3]| shape.iter().product::<usize>();
    let ramp = |shape: [usize; 3]| Tensor::new(&shape, (0..count(shape) as i32).collect()).unwrap();
    for own in [[3, 150, 157], [1, 1, 157], [3, 150, 1], [3, 1, 157], [1, 1, 1]] {
        let source = |at: usize| {
            let index = [at / (150 * 157), at / 157 % 150, at % 157];
            index.iter().zip(own).fold(0, |source, (i, size)| source * size + i % size)
        };
        let expected = (0..count(shape)).map(|at| (at - source(at)) as i32).collect();
        let expected = Tensor::new(&shape, expected).unwrap();
        for dtype in [DType::I32, DType::F32] {
            let [a, b, expected] =
                [&ramp(shape), &ramp(own), &expected].map(|t| t.cast(dtype).unwrap());
            assert_eq!(run(&SUB, [&a, &b], dtype, &shape), Ok(expected), "{own:?}");
        }
    }
}

#[test]
fn repeats_a_row_of_any_length() {
    for row in [2, CHUNK - 1, CHUNK, CHUNK + 1, 2 * CHUNK, 2 * CHUNK + 1] {
        for shape in [[2, row], [19, row]] {
            let all = || 0..(shape[0] * row) as i32;
            let a = Tensor::new(&shape, all().map(|at| at as f32).collect()).unwrap();
            let b = Tensor::vector((0..row as i32).collect());
            let expected = Tensor::new(&shape, all().map(|at| at - at % row as i32).collect());
            assert_eq!(run(&SUB, [&a, &b], DType::I32, &shape), expected, "{shape:?}");
        }
    }
}

#[test]
fn an_empty_result_divides_nothing() {
    let (none, zero) = (Tensor::vector(Vec::<i64>::new()), Tensor::scalar(0_i64));
    assert_eq!(run(&DIV, [&none, &zero], DType::I64, &[0]), Ok(none));
    let error = run(&DIV, [&zero, &zero], DType::I64, &[]).unwrap_err();
    assert_eq!(error.message(), "integer division by zero");
}

#[test]
fn the_least_integer_over_minus_one_wraps() {
    let (least, minus_one) = (Tensor::scalar(i64::MIN), Tensor::scalar(-1_i64));
    assert_eq!(run(&DIV, [&least, &minus_one], DType::I64, &[]), Ok(least.clone()));
    assert_eq!(run(&MODULO, [&least, &minus_one], DType::I64, &[]), Ok(Tensor::scalar(0_i64)));
}

#[test]
fn extremes_keep_nan_from_either_side() {
    let (a, b) =
        (Tensor::vector(vec![f16::NAN, f16::ONE]), Tensor::vector(vec![f16::ONE, f16::NAN]));
    for kernel in [&MIN, &MAX] {
        let result = run(kernel, [&a, &b], DType::F16, &[2]).unwrap();
        assert!(result.as_slice::<f16>().unwrap().iter().all(|x| x.is_nan()));
    }
}

fn dim(text: &str) -> Dim {
    format!("i64[{text}]").parse::<TensorType>().unwrap().shape().dims().unwrap()[0]
}

/// A scalar as inference knows it, and as it is for each of [`SIZES`] that runs.
#[derive(Clone)]
struct Traced {
    dtype: DType,
    symbolic: Ratio,
    presumed: Vec<Condition>,
    runs: Vec<Option<Tensor>>,
}

const SIZES: [i64; 12] = [0, 1, 2, 3, 7, 16, 100, 129, 300, 2049, 16_777_217, 2_147_483_649];

impl Traced {
    fn size() -> Self {
        let runs = SIZES.map(|n| Some(Tensor::scalar(n))).into();
        Self { dtype: DType::I64, symbolic: dim("n").into(), presumed: Vec::new(), runs }
    }

    fn constant(value: i64) -> Self {
        let runs = vec![Some(Tensor::scalar(value)); SIZES.len()];
        Self { symbolic: Dim::from(value).into(), runs, ..Self::size() }
    }

    fn fraction(numerator: i64, denominator: i64) -> Self {
        Self::constant(numerator).cast(DType::F32).with(&DIV, denominator)
    }

    fn apply(&self, kernel: &MapKernel, other: &Self, dtype: DType) -> Self {
        let mut presumed = [&self.presumed[..], &other.presumed].concat();
        let [a, b] = [self, other].map(|Self { dtype, symbolic, .. }| {
            [Symbolic { dtype: *dtype, shape: &[], elements: std::slice::from_ref(symbolic) }]
        });
        let carried = kernel.carry(&[&a, &b], &[], dtype, &[], &Facts::default(), &mut presumed);
        let pairs = self.runs.iter().zip(&other.runs);
        let runs = pairs.map(|(a, b)| run(kernel, [a.as_ref()?, b.as_ref()?], dtype, &[]).ok());
        Self { dtype, symbolic: carried.unwrap()[0], presumed, runs: runs.collect() }
    }

    fn with(&self, kernel: &MapKernel, value: i64) -> Self {
        self.apply(kernel, &Self::constant(value).cast(self.dtype), self.dtype)
    }

    fn cast(&self, dtype: DType) -> Self {
        self.apply(&FIRST, self, dtype)
    }

    /// The first size at which a run contradicts what was inferred.
    fn contradiction(&self) -> Option<String> {
        let whole = self.cast(DType::I64);
        let inferred = whole.symbolic.as_dim()?;
        SIZES.iter().zip(&whole.runs).find_map(|(&n, run)| {
            let actual = run.as_ref()?.as_slice::<i64>().unwrap()[0];
            let applies = whole.presumed.iter().all(|c| c.evaluate(&|_| Some(n)) == Some(true));
            let (low, high) = inferred.evaluate(&|_| Some(n)).map_or(inferred.bounds(), |v| (v, v));
            let is_wrong = applies && !(low..=high).contains(&actual);
            is_wrong.then(|| format!("{inferred} is {actual} at n = {n}"))
        })
    }
}

#[test]
fn shape_arithmetic_stays_exact() {
    let n = Traced::size();
    let float = n.cast(DType::F32);
    let cases = [
        (n.with(&ONE_IF_EQUAL, -1), "n"),
        (n.with(&MODULO, 7), "n%7"),
        (n.with(&NEG, 0).with(&DIV, 2).with(&ABS, 0), "n/2"),
        (n.with(&MIN, 512), "min(n,512)"),
        (n.cast(DType::I32).with(&MUL, 4), "4*n"),
        (float.with(&DIV, 3).with(&FLOOR, 0), "n/3"),
        (float.with(&DIV, 7).with(&CEIL, 0).with(&MUL, 7), "7*((n+6)/7)"),
        (float.with(&DIV, 5).with(&ADD, 1).with(&CEIL, 0), "(n+9)/5"),
        (float.apply(&MUL, &Traced::fraction(1, 5), DType::F32).with(&CEIL, 0), "(n+4)/5"),
        (float.apply(&MUL, &Traced::fraction(7, 10), DType::F32), "7*n/10"),
        (float.with(&POW, 2), "n*n"),
        (
            Traced::constant(2).cast(DType::F32).with(&POW, -1).apply(&MUL, &float, DType::F32),
            "n/2",
        ),
    ];
    for (traced, expected) in cases {
        assert_eq!(traced.cast(DType::I64).symbolic, dim(expected).into(), "{expected}");
    }
    let halved = n.with(&SUB, 5).with(&DIV, 2).symbolic.as_dim().unwrap();
    assert_eq!([0, 4, 8].map(|n| halved.evaluate(&|_| Some(n))), [Some(-2), Some(0), Some(1)]);
}

#[test]
fn what_may_wrap_or_round_is_not_claimed() {
    let n = Traced::size();
    assert_eq!(n.cast(DType::U8).symbolic, Dim::range(0, 255).into());
    assert!(n.cast(DType::F16).symbolic.is_unknown());
    assert!(n.with(&ADD, i64::MAX).symbolic.is_unknown());
    assert!(n.cast(DType::F32).with(&DIV, 3).with(&MUL, 3).symbolic.is_unknown());
}

#[test]
fn no_product_with_a_fraction_contradicts_a_run() {
    for (p, q) in (1..=12).flat_map(|p| [3, 7, 10, 100].map(|q| (p, q))) {
        let product =
            Traced::size().cast(DType::F32).apply(&MUL, &Traced::fraction(p, q), DType::F32);
        for rounded in [product.with(&FLOOR, 0), product.with(&SUB, 1).with(&CEIL, 0)] {
            assert_eq!(rounded.contradiction(), None, "{p}/{q}");
        }
    }
}

#[test]
fn no_chain_of_operations_contradicts_a_run() {
    use DType::*;
    let kernels = [
        &ADD,
        &SUB,
        &MUL,
        &DIV,
        &REM,
        &MODULO,
        &MIN,
        &MAX,
        &LESS,
        &NEG,
        &ABS,
        &SIGN,
        &FLOOR,
        &CEIL,
        &ONE_IF_EQUAL,
    ];
    let dtypes = [I64, I64, I32, F32, F32, F64, F16, I8, U8, U32, U64, Bool];
    let mut state = 1_u64;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % limit
    };
    for chain in 0..1500 {
        let mut traced = Traced::size().cast(dtypes[below(6)]);
        for step in 0..5 {
            let kernel = kernels[below(kernels.len())];
            traced = match below(6) {
                0 => traced.cast(dtypes[below(dtypes.len())]),
                1 => traced.apply(
                    kernel,
                    &Traced::size().with(&MIN, 1000).cast(traced.dtype),
                    traced.dtype,
                ),
                _ => traced.with(kernel, below(17) as i64 - 6),
            };
            assert_eq!(traced.contradiction(), None, "chain {chain}, step {step}");
        }
    }
}
