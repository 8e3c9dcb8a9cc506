use host::{Resolve, TensorMut, Verdict};
use opspec::Value;
use peak_alloc::PeakAlloc;

use super::*;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

#[test]
fn the_merged_and_reloaded_graph_computes_the_same() -> Result<()> {
    let merged = model()?.without_duplicates();
    let reloaded: Graph = serde_json::from_str(&serde_json::to_string(&merged).unwrap()).unwrap();
    assert_eq!((reloaded.nodes.len(), &reloaded), (4, &merged));
    for graph in [model()?, reloaded] {
        let output = graph.run(Array { shape: vec![4], data: vec![1.0, -2.0, 3.0, 4.0] })?;
        assert_eq!(output.data, [0.0, 4.0, 16.0, 22.0]);
    }
    Ok(())
}

#[test]
fn the_kernels_conform() {
    host::conformance(&mut Cpu).assert_passed();
}

/// As `Cpu`, but a window of even size lies one element too far to the left. The spec's example has
/// an odd one.
struct Planted;

impl Device for Planted {
    type Tensor = Array;

    fn type_of<'t>(&self, array: &'t Array) -> (DType, &'t [usize]) {
        Cpu.type_of(array)
    }

    fn read<'t>(&mut self, array: &'t Array) -> Result<TensorRef<'t>> {
        Cpu.read(array)
    }

    fn create(&mut self, new: NewTensor<'_>) -> Result<Array> {
        Cpu.create(new)
    }
}

impl Backend for Planted {
    fn window_sum(
        &mut self,
        op: &WindowSum,
        inputs: WindowSumInputs<&Array>,
        mut lets: WindowSumLets,
        outputs: &Outputs,
    ) -> Result<Vec<Array>> {
        lets.before = op.window() / 2;
        Cpu.window_sum(op, inputs, lets, outputs)
    }
}

#[test]
fn a_planted_bug_is_caught() {
    let report = host::conformance(&mut Planted);
    let found = report.verdicts().find(|(_, dtype, _)| *dtype == DType::F32);
    let Some(("tiny.window_sum", _, Verdict::Failed(problem))) = found else { panic!("{report}") };
    assert!(problem.starts_with("differs in output 0: element 0 is"), "{problem}");
    assert!(problem.contains("window: 2") || problem.contains("window: 4"), "{problem}");
}

#[test]
fn resolve_gives_plain_values() -> Result<()> {
    let op = WindowSum::builder().window(5).build()?;
    let x: Value = "f32[2,8]".parse()?;
    let resolved = op.resolve(WindowSumInputs::new(&x))?;
    assert_eq!(resolved.outputs.shape(0)?, [2, 8]);
    assert_eq!((resolved.lets.rows, resolved.lets.n, resolved.lets.before), (vec![2], 8, 2));
    Ok(())
}

#[test]
fn an_op_runs_on_slices() -> Result<()> {
    let (a, b, mut y) = ([1.0_f32, 2.0, 3.0, 4.0], [10.0_f32, 20.0], [0.0_f32; 4]);
    let inputs = AddInputs::new(TensorRef::new(&[2, 2], &a)?, TensorRef::new(&[2], &b)?);
    Add::builder().build()?.run_into(inputs, &mut [TensorMut::new(&[2, 2], &mut y)?])?;
    assert_eq!(y, [11.0, 22.0, 13.0, 24.0]);
    Ok(())
}

/// The other tests allocate too, but far less than one of these tensors.
#[test]
fn nothing_is_copied() -> Result<()> {
    const LEN: usize = 1 << 20;
    fn tensors_allocated(work: impl FnOnce() -> Result<()>) -> Result<f64> {
        HEAP.reset_peak_usage();
        let before = HEAP.current_usage();
        work()?;
        Ok((HEAP.peak_usage().saturating_sub(before) as f64 / (4 * LEN) as f64).round())
    }
    let (x, mut y) = (vec![1.0_f32; LEN], vec![0.0_f32; LEN]);
    let (input, add) = (TensorRef::new(&[1024, 1024], &x)?, Add::builder().build()?);
    let outputs = &mut [TensorMut::new(&[1024, 1024], &mut y)?];
    let inputs = AddInputs::new(input.clone(), input.clone());
    assert_eq!(tensors_allocated(|| add.run_into(inputs, outputs))?, 0.0);
    #[cfg(feature = "loco")]
    {
        let op = opspec::dialects::loco::TensorTranspose::builder().perm([1, 0]).build()?;
        assert_eq!(tensors_allocated(|| op.run_into([input], outputs))?, 0.0);
    }

    let (graph, input) =
        (model()?.without_duplicates(), Array { shape: vec![LEN], data: x.clone() });
    assert_eq!(tensors_allocated(|| graph.run(input).map(drop))?, graph.nodes.len() as f64);
    Ok(())
}

#[test]
fn the_manual_quotes_this_code() {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let sources = [include_str!("main.rs"), include_str!("tests.rs")].concat();
    let sources = squeezed(&(sources + include_str!("op-specs/window_sum.yaml")));
    let manual = include_str!("../../docs/host.md");
    let blocks = manual.split("```").skip(1).step_by(2);
    let code = blocks.filter_map(|block| block.strip_prefix("rust").or(block.strip_prefix("yaml")));
    let code: Vec<_> = code.collect();
    assert!(code.len() > 5);
    code.iter().for_each(|block| assert!(sources.contains(&squeezed(block)), "{block}"));
}
