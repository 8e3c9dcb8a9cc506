//! How long specs take to test and to load with no build, and how fast they then infer.
//!
//! Run `cargo build --release` first, since one figure is that of the command.

use std::{
    error::Error,
    fs,
    hint::black_box,
    path::Path,
    process::{Command, ExitCode},
    time::Instant,
};

use opspec::{__private::Request, Registry, dialects};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TURNS: usize = 15;

/// Five copies of these make the dialect that is tested.
const TWO_OPS: &str = r#"op: gate_N
summary: Scale each channel.
types: {T: floats}
inputs: {x: "T[..batch, c]", factors: "T[c]"}
attrs: {bias: {type: float, default: 0.0}}
outputs: {y: "T[..batch, c]"}
kernel: {map: x * factors + bias}
examples:
  - {given: {x: "f32[n,8]", factors: "f32[8]"}, expect: ["f32[n,8]"]}
  - {given: {x: [[1, 2]], factors: [3, 4], bias: 1}, expect: [[[4, 9]]]}
---
op: window_sum_N
summary: Sum each run of samples.
types: {T: floats}
inputs: {x: "T[..batch, length]"}
attrs: {window: int}
constraints: [window >= 1, length % window == 0]
outputs: {y: "T[..batch, length / window]"}
kernel:
  formula:
    y[..b, i]: (0..window).map(|k| x[..b, i * window + k]).sum()
examples:
  - {given: {x: "f32[n,12]", window: 4}, expect: ["f32[n,3]"]}
  - {given: {x: [1, 2, 3, 4], window: 2}, expect: [[3, 7]]}
"#;

/// The seconds of the fastest turn.
fn least(mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    (0..TURNS).try_fold(f64::INFINITY, |least, _| {
        let start = Instant::now();
        work()?;
        Ok(least.min(start.elapsed().as_secs_f64()))
    })
}

fn testing(checkout: &Path) -> Result<f64> {
    let dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ten_ops");
    fs::create_dir_all(&dir)?;
    fs::write(dir.join("dialect.yaml"), "dialect: ten\nsummary: Ten ops.\n")?;
    for copy in 0..5 {
        fs::write(dir.join(format!("{copy}.yaml")), TWO_OPS.replace("_N", &format!("_{copy}")))?;
    }
    let command = checkout.join("target/release/opspec");
    least(|| {
        let output = Command::new(&command).arg("test").arg(&dir).output();
        let output =
            output.map_err(|cause| format!("cannot run {}: {cause}", command.display()))?;
        match output.stdout.ends_with(b"20 passed, 0 failed\n") {
            true => Ok(()),
            false => Err(String::from_utf8_lossy(&output.stderr).into()),
        }
    })
}

/// The time to infer the ONNX examples with loaded specs, over that with compiled ones. Those
/// that would run Rust are left out, since only one side has it.
fn inference(onnx: &Path) -> Result<f64> {
    let (compiled, loaded) = (dialects::registry(), opspec_loader::load(onnx, &Registry::new())?);
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for op in &opspec_loader::compile(onnx, &Registry::new()).dialects[0].model.ops {
        let name = format!("onnx.{}", op.name);
        for example in op.examples.iter().map(|example| example.to_json()) {
            let [a, b] = [&loaded, &compiled].map(|ops| Request::new(ops.find(&name)?, &example));
            if let (Ok(a), Ok(b), None) = (a, b, example.get("error"))
                && !a.wants_missing_kernel()
                && b.op.version_def().infer.is_none()
            {
                ours.push(a);
                theirs.push(b);
            }
        }
    }
    let time = |requests: &[Request]| {
        least(|| {
            for request in requests.iter().cycle().take(20 * requests.len()) {
                black_box(request.op.infer(request.inputs.each_ref())?);
            }
            Ok(())
        })
    };
    Ok(time(&ours)? / time(&theirs)?)
}

fn main() -> Result<ExitCode> {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let onnx = checkout.join("op-specs/onnx");
    let loading = least(|| Ok(opspec_loader::load(&onnx, &Registry::new()).map(drop)?))?;
    let rows = [
        ("`opspec test` on ten ops, in seconds", testing(&checkout)?, 0.3),
        ("loading op-specs/onnx, in seconds", loading, 0.3),
        ("inference, loaded over compiled", inference(&onnx)?, 4.0),
    ];
    println!("| | measured | target |\n| --- | ---: | ---: |");
    for (what, measured, target) in rows {
        println!("| {what} | {measured:.3} | {target} |");
    }
    let is_met = rows.iter().all(|(_, measured, target)| measured <= target);
    Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
