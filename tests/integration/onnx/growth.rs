//! What folding leaves, so that the file is no worse than it was.

use opspec::{dialects, onnx::ImportOptions};

use super::{
    fold::{fold, ops},
    load, run,
    wire::*,
};

fn matrix(name: &str, side: usize) -> Message {
    let elements: Vec<_> = (0..side * side).map(|n| n as f32).collect();
    tensor(name, FLOAT, &[side as i64; 2]).bytes(9, float_bytes(&elements))
}

/// The ops that are left of a model with no inputs, whose values and size are checked.
#[track_caller]
fn left(file: &Message) -> Vec<String> {
    let folded = fold(file);
    let (before, after) = (file.0.len(), folded.model().to_bytes().unwrap().len());
    assert!(after <= before + before / 10 + 1024, "{before} bytes became {after}");
    assert_eq!(run(folded.model(), &[]).unwrap(), run(&load(file), &[]).unwrap());
    ops(folded.model())
}

fn left_by_all(file: &Message) -> Vec<String> {
    ops(load(file).fold_all(&dialects::registry(), &ImportOptions::new()).unwrap().model())
}

#[test]
fn what_would_swell_the_file_stays_with_its_small_inputs_folded() {
    let nodes = ["s = Add(n, n)", "big = Expand(w, s)", "y = Neg(big)", "z = ReduceSum(big)"];
    let constants = [int64s("n", &[1000]), floats("w", &[1.0])];
    let file = model(graph(&[], &nodes.map(node), &constants, &["y", "z"]));
    assert_eq!(left(&file), ["onnx.Expand", "onnx.Neg"]);
    assert_eq!(fold(&file).too_large(), 2);
    assert_eq!(left_by_all(&file), [""; 0]);
}

#[test]
fn many_small_results_share_one_allowance() {
    let names: Vec<_> = (0..100).map(|n| format!("y{n}")).collect();
    let nodes: Vec<_> = names.iter().map(|name| node(&format!("{name} = Expand(w, s)"))).collect();
    let outputs: Vec<_> = names.iter().map(String::as_str).collect();
    for (size, version) in [(8, 10), (30, 10), (30, 3), (100, 10)] {
        let constants = [int64s("s", &[size]), floats("w", &[1.0])];
        let count = left(&model(graph(&[], &nodes, &constants, &outputs)).int(1, version)).len();
        assert!((1..100).contains(&count), "{count} nodes are left at size {size}");
    }
}

#[test]
fn a_tied_weight_is_stored_once_however_much_room_there_is() {
    let with = |nodes: &[&str], outputs: &[&str]| {
        let nodes: Vec<_> = nodes.iter().map(|text| node(text)).collect();
        let outputs = [outputs, &["rest"]].concat();
        left(&model(graph(&[], &nodes, &[matrix("w", 20), matrix("rest", 200)], &outputs)))
    };
    assert_eq!(with(&["y = Transpose(w)"], &["y"]), [""; 0]);
    assert_eq!(with(&["y = Transpose(w)"], &["y", "w"]), ["onnx.Transpose"]);
    assert_eq!(
        with(&["y = Identity(w)", "z = Neg(w)"], &["y", "z"]),
        ["onnx.Identity", "onnx.Neg"]
    );
}

#[test]
fn the_parts_of_a_weight_replace_it() {
    let nodes = ["a = Slice(w, zero, two)", "b = Slice(w, two, end)"].map(node);
    let constants =
        [matrix("w", 50), int64s("zero", &[0]), int64s("two", &[2]), int64s("end", &[50])];
    assert_eq!(left(&model(graph(&[], &nodes, &constants, &["a", "b"]))), [""; 0]);
}

#[test]
fn quantized_weights_stay_quantized() {
    let nodes = [
        "k = Abs(w)",
        "q = QuantizeLinear(k, step)",
        "d = DequantizeLinear(q, step)",
        "y = Neg(d)",
        "s = Shape(d)",
    ];
    let step = tensor("step", FLOAT, &[]).bytes(9, float_bytes(&[0.5]));
    let file = model(graph(&[], &nodes.map(node), &[floats("w", &[1.0, -2.0]), step], &["y", "s"]));
    assert_eq!(left(&file), ["onnx.QuantizeLinear", "onnx.DequantizeLinear", "onnx.Neg"]);
    assert_eq!(left_by_all(&file), [""; 0]);
}

#[test]
fn fixing_an_input_adds_no_type_for_each_tensor() {
    let nodes: Vec<_> = (0..200).map(|n| node(&format!("v{} = Neg(v{n})", n + 1))).collect();
    let file = model(graph(&["v0: f32[n]"], &nodes, &[], &["v200: f32[n]"]));
    let options = ImportOptions::new().input("v0", "f32[3]".parse().unwrap());
    let folded = load(&file).fold(&dialects::registry(), &options).unwrap();
    assert!(folded.model().to_bytes().unwrap().len() <= file.0.len());
}
