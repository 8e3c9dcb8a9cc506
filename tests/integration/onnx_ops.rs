//! What holds for every ONNX op, and the manual's list of them.

use std::{collections::BTreeMap, fmt::Write, path::Path, sync::LazyLock};

use opspec::{
    __private::{ElementType, Request},
    Attr, DType, ErrorKind, Inference, OpDef, Result, Value,
    dialects::onnx::DIALECT,
};
use opspec_compiler::model::{Dialect, Example, Infer, Kernel, Op};
use serde_json::{Map, Value as Json, json};

use crate::generated::assert_current;

static SPECS: LazyLock<Dialect> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("op-specs/onnx");
    opspec_compiler::compile(&folder).dialects.remove(0).model
});

fn definition(name: &str) -> &'static OpDef {
    DIALECT.ops().iter().find(|def| def.name() == name).unwrap()
}

fn has_values(inference: Inference) -> bool {
    inference.outputs().iter().all(Value::is_constant)
}

/// The example in some version of its op, if it runs there.
fn runnable(def: &'static OpDef, example: &Example, version: u32) -> Option<Request> {
    let given: Map<_, _> = example.given.iter().cloned().collect();
    let request = json!({"given": given, "version": version, "outputs": example.outputs});
    Request::new(def, &request).ok().filter(|request| request.evaluate().is_ok_and(has_values))
}

/// Runs an example with another element type for one of its op's type variables.
fn run_as(example: &Request, variable: usize, dtype: DType) -> Result<bool> {
    let (mut request, signature) = (example.clone(), example.op.signature());
    let groups = signature.inputs().iter().zip(example.inputs.groups());
    let defs = groups.flat_map(|(def, group)| std::iter::repeat_n(def, group.len()));
    for (def, value) in defs.zip(request.inputs.members_mut()) {
        if def.element == ElementType::Variable(variable)
            && let Some(tensor) = value.tensor()?
        {
            *value = tensor.cast(dtype)?.into();
        }
    }
    for def in signature.attrs().iter().filter(|def| def.binds == Some(variable)) {
        let retyped = match example.op.attribute(def.name()) {
            Some(Attr::DType(_)) => Attr::DType(dtype),
            Some(Attr::Tensor(value)) => Attr::Tensor(value.tensor()?.unwrap().cast(dtype)?.into()),
            _ => continue,
        };
        request.op.set_attribute(def.name(), Some(retyped))?;
    }
    request.evaluate().map(has_values)
}

#[test]
fn each_kernel_runs_on_each_element_type_that_its_spec_allows() {
    let mut faults = Vec::new();
    // The ops on subgraphs and sequences are run as whole models, by the tests in `onnx`.
    let is_on_tensors = |op: &&Op| !["control", "sequence"].contains(&op.category.as_str());
    for op in SPECS.ops.iter().filter(is_on_tensors) {
        let def = definition(op.name.as_str());
        let mut has_run = false;
        for version in def.versions() {
            let examples: Vec<_> =
                op.examples.iter().filter_map(|it| runnable(def, it, version.since())).collect();
            has_run |= !examples.is_empty();
            for (index, variable) in version.signature().type_variables().iter().enumerate() {
                for dtype in variable.domain().filter(|dtype| dtype.is_storable()) {
                    let results: Vec<_> =
                        examples.iter().map(|example| run_as(example, index, dtype)).collect();
                    // A constraint may rule the type out, as BitCast's does one of another width.
                    let is_ruled_out = results.iter().all(|result| {
                        result.as_ref().is_err_and(|error| error.kind() == ErrorKind::Constraint)
                    });
                    if !is_ruled_out && !results.contains(&Ok(true)) {
                        let (since, name) = (version.since(), variable.name());
                        faults.push(format!("{def:?} {since}, {name} = {dtype}: {results:?}"));
                    }
                }
            }
        }
        if !has_run && def.versions().iter().any(|version| version.has_kernel()) {
            faults.push(format!("{def:?} has no example that runs"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Asserts that each op fails on its arguments, with a message that has the given part.
#[track_caller]
fn assert_all_fail(cases: &[(&str, Json)], part: &str) {
    let outcomes = cases.iter().map(|(name, given)| {
        let request = Request::new(definition(name), &json!({"given": given}));
        (name, request.and_then(|request| request.evaluate()))
    });
    let faults: Vec<_> = outcomes
        .filter(|(_, outcome)| !outcome.as_ref().is_err_and(|error| error.message().contains(part)))
        .collect();
    assert!(faults.is_empty(), "expected {part:?}, got {faults:#?}");
}

#[test]
fn an_index_out_of_range_is_an_error() {
    for index in [2, -3, i64::MAX, i64::MIN] {
        let (data, image) = ([1.0, 2.0], [[[[1.0, 2.0]]]]);
        let cases = [
            ("Gather", json!({"data": data, "indices": [index]})),
            ("GatherElements", json!({"data": data, "indices": [index]})),
            ("GatherND", json!({"data": data, "indices": [index]})),
            ("Scatter", json!({"data": data, "indices": [index], "updates": [0.0]})),
            ("ScatterElements", json!({"data": data, "indices": [index], "updates": [0.0]})),
            ("ScatterND", json!({"data": data, "indices": [index], "updates": 0.0})),
            ("MaxUnpool", json!({"X": [[[1.0]]], "I": [[[index]]], "kernel_shape": [2]})),
            ("NegativeLogLikelihoodLoss", json!({"input": [data], "target": [index]})),
            ("SoftmaxCrossEntropyLoss", json!({"scores": [data], "labels": [index]})),
            ("ReverseSequence", json!({"input": [data], "sequence_lens": [1, index]})),
            ("RoiAlign", json!({"X": image, "rois": [[0, 0, 1, 1]], "batch_indices": [index]})),
            (
                "TensorScatter",
                json!({"past_cache": [data], "update": [[0.0]], "write_indices": [index], "axis": 1}),
            ),
            (
                "RotaryEmbedding",
                json!({"X": image, "cos_cache": [[1]], "sin_cache": [[0]], "position_ids": [[index]]}),
            ),
        ];
        assert_all_fail(&cases, &index.to_string());
    }
}

/// The specs' constraints leave these to the kernels.
#[test]
fn an_index_out_of_range_among_many_is_an_error() {
    let mut indices = vec![0; 100];
    indices[99] = 7;
    let (data, zeros, weights) = ([1.0, 2.0], vec![0.0; 100], [[[1.0]]]);
    let (tuples, steps) = (json!({"type": "i64[100,1]", "data": indices}), [vec![[0.0]; 100]]);
    let cases = [
        ("Gather", json!({"data": data, "indices": indices})),
        ("GatherElements", json!({"data": data, "indices": indices})),
        ("GatherND", json!({"data": data, "indices": tuples})),
        ("ScatterElements", json!({"data": data, "indices": indices, "updates": zeros})),
        ("ScatterND", json!({"data": data, "indices": tuples, "updates": zeros})),
    ];
    assert_all_fail(&cases, "index 7 is out of range for an axis of size 2");
    let cases = [
        ("ReverseSequence", json!({"input": steps, "sequence_lens": indices})),
        ("RNN", json!({"X": steps, "W": weights, "R": weights, "sequence_lens": indices})),
    ];
    assert_all_fail(&cases, "sequence length 7 is");
}

#[test]
fn dividing_an_integer_by_zero_is_an_error() {
    for dtype in DType::ALL.iter().filter(|dtype| dtype.is_runnable() && dtype.is_integer()) {
        let [a, b] =
            [[7, 7], [1, 0]].map(|data| json!({"type": format!("{dtype}[2]"), "data": data}));
        let cases = [
            ("Div", json!({"A": a, "B": b})),
            ("Mod", json!({"A": a, "B": b})),
            ("Mod", json!({"A": a, "B": b, "fmod": true})),
        ];
        assert_all_fail(&cases, "integer division by zero");
    }
}

#[test]
fn a_result_that_no_memory_holds_is_an_error() {
    const HUGE: i64 = 1 << 57;
    let empty = |dims: &str| json!({"type": format!("f32[{dims}]"), "data": []});
    let (line, side) = ([[[1.0]]], 1 << 28);
    let (tall, wide) = (empty(&format!("{side},0")), empty(&format!("0,{side}")));
    let cases = [
        ("ConstantOfShape", json!({"input": [HUGE]})),
        ("Expand", json!({"input": 1.0, "shape": [HUGE]})),
        ("Tile", json!({"input": [1.0], "repeats": [HUGE]})),
        ("Pad", json!({"data": [1.0], "pads": [HUGE, 0], "mode": "wrap"})),
        ("CenterCropPad", json!({"input_data": [1.0], "shape": [HUGE]})),
        ("Range", json!({"start": 0, "limit": HUGE, "delta": 1})),
        ("OneHot", json!({"indices": [0], "depth": HUGE, "values": [0, 1]})),
        ("RandomNormal", json!({"shape": [HUGE]})),
        ("Multinomial", json!({"input": [[0.0]], "sample_size": HUGE})),
        ("HannWindow", json!({"size": HUGE})),
        ("DFT", json!({"input": line, "dft_length": HUGE})),
        ("Resize", json!({"X": [1.0], "sizes": [HUGE]})),
        ("Resize", json!({"X": [1.0], "sizes": [HUGE], "mode": "cubic"})),
        ("Conv", json!({"X": line, "W": line, "pads": [0, HUGE]})),
        ("ConvTranspose", json!({"X": [[[1.0, 2.0]]], "W": line, "strides": [HUGE]})),
        ("AveragePool", json!({"X": line, "kernel_shape": [1], "pads": [0, HUGE]})),
        ("MatMul", json!({"A": tall, "B": wide})),
        ("Einsum", json!({"Inputs": [tall, wide], "equation": "ij,jk"})),
        ("ReduceSum", json!({"data": empty(&format!("{HUGE},0")), "axes": [1]})),
    ];
    assert_all_fail(&cases, "cannot allocate");
}

#[test]
fn the_manual_lists_the_ops() {
    let names = |keep: &dyn Fn(&Op) -> bool| {
        let kept = SPECS.ops.iter().filter(|op| keep(op));
        kept.map(|op| op.name.as_str()).collect::<Vec<_>>().join(", ")
    };
    let has_stub = |op: &Op| op.versions.iter().any(|version| version.infer == Infer::Rust);
    let runs = |op: &Op| definition(op.name.as_str()).versions().iter().all(|it| it.has_kernel());
    let (count, in_yaml) = (SPECS.ops.len(), SPECS.ops.iter().filter(|op| !has_stub(op)).count());
    let in_rust = |op: &Op| {
        op.versions
            .iter()
            .any(|it| it.kernel.as_ref().is_some_and(|kernel| matches!(kernel.value, Kernel::Rust)))
    };
    let defined = SPECS.ops.iter().filter(|op| runs(op) && !in_rust(op)).count();
    assert_eq!(names(&|op| !runs(op)), "", "the manual says that every op runs");
    let versions: usize = SPECS.ops.iter().map(|op| op.versions.len()).sum();
    let mut text = format!(
        "There are {count} ops in {versions} versions. The shape logic of {in_yaml} ({}%) is wholly in YAML,\n\
         and so are the values of {defined} ({}%).\n\n\
         - Shape logic in Rust: {}.\n\
         - [Values in Rust](#values-in-rust): {}.\n\n\
         | folder | ops |\n|---|---|\n",
        100 * in_yaml / count,
        100 * defined / count,
        names(&has_stub),
        names(&in_rust),
    );
    let mut folders = BTreeMap::<_, Vec<_>>::new();
    for op in &SPECS.ops {
        folders.entry(&op.category).or_default().push(op.name.as_str());
    }
    for (folder, ops) in folders {
        writeln!(text, "| `{folder}` | {} |", ops.join(", ")).unwrap();
    }
    assert_current("docs/onnx-ops.md", "## The ops\n\n", &text);
}

#[test]
#[cfg(feature = "ai_onnx_ml")]
fn a_map_becomes_a_row_in_the_order_of_its_keys() {
    use opspec::Tensor;

    let map =
        Value::map(Tensor::vector(vec![3_i64, 1]), Tensor::vector(vec![2.5_f32, -1.0])).unwrap();
    let row = |form: &str, to: &str| {
        let op = opspec::dialects::registry()
            .builder("ai_onnx_ml.CastMap")
            .unwrap()
            .attribute("max_map", 4_i64);
        let op = op.attribute("map_form", form).attribute("cast_to", to).build().unwrap();
        op.evaluate([&map]).unwrap().outputs()[0].tensor().unwrap().unwrap().clone()
    };
    assert_eq!(row("DENSE", "TO_FLOAT"), Tensor::new(&[1, 2], vec![-1.0_f32, 2.5]).unwrap());
    assert_eq!(row("SPARSE", "TO_INT64"), Tensor::new(&[1, 4], vec![0_i64, -1, 0, 2]).unwrap());
}
