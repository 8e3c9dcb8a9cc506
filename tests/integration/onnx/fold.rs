//! Folding a model.

use opspec::{
    Tensor, dialects,
    onnx::{Folded, ImportOptions, Model},
};

use super::{
    assert_says, load,
    nested::{branch, conditional, function},
    run, types, vector,
    wire::*,
};

pub fn fold(model: &Message) -> Folded {
    load(model).fold(&dialects::registry(), &ImportOptions::new()).unwrap()
}

pub fn ops(model: &Model) -> Vec<String> {
    let imported = model.import(&dialects::registry()).unwrap();
    imported.graph().nodes().map(|node| node.op_name().to_owned()).collect()
}

fn reshaping(input: &str) -> Message {
    let nodes =
        ["s = Shape(x)", "k = Neg(w)", "r = Reshape(k, s)", "y = Add(x, r)", "unused = Relu(x)"];
    let body = graph(
        &[input],
        &nodes.map(node),
        &[floats("w", &[1.0, 2.0]), floats("spare", &[0.0])],
        &["y"],
    );
    model(body.bytes(13, value_info("k: f32[2]")))
}

#[test]
fn constants_and_static_shapes_become_initializers() {
    let folded = fold(&reshaping("x: f32[2]"));
    assert_eq!(types(folded.model()), ["x: f32[2]", "r: f32[2]", "y: f32[2]"]);
    assert_eq!(run(folded.model(), &[vector(&[5.0, 5.0])]).unwrap(), [vector(&[4.0, 3.0])]);
    assert_eq!(format!("{:?}", folded.folded()), r#"{"Neg": 1, "Reshape": 1, "Shape": 1}"#);
    assert_eq!(format!("{:?}", folded.dead()), r#"{"Relu": 1}"#);
    assert_eq!(folded.unused_initializers(), 2);
}

#[test]
fn a_fixed_input_is_written_into_the_folded_model() {
    let nodes = [node("s = Shape(x)"), node("y = Expand(w, s)")];
    let model = load(&model(graph(&["x: f32[n]"], &nodes, &[floats("w", &[1.0])], &["y: f32[n]"])));
    let fold = |options| model.fold(&dialects::registry(), &options).unwrap();
    assert_eq!(ops(fold(ImportOptions::new()).model()), ["onnx.Shape", "onnx.Expand"]);
    let fixed = fold(ImportOptions::new().input("x", "f32[3]".parse().unwrap()));
    assert_eq!(types(fixed.model()), ["x: f32[3]", "y: f32[3]"]);
    assert!(ops(fixed.model()).is_empty());
}

#[test]
fn a_default_is_no_constant_except_in_ir_version_3() {
    let model = model(graph(&["w: f32[1]"], &[node("y = Neg(w)")], &[floats("w", &[1.0])], &["y"]));
    assert_eq!(ops(fold(&model).model()), ["onnx.Neg"]);
    let old = fold(&model.int(1, 3));
    assert_eq!(types(old.model()), ["y: f32[1]"]);
    let listed = ImportOptions::new().input("y", "?[*]".parse().unwrap());
    assert!(old.model().import_with(&dialects::registry(), &listed).is_ok());
}

#[test]
fn what_subgraphs_and_calls_name_is_kept() {
    let first = function("First", &["a", "b"], &[node("c = Relu(a)")], &["c"]);
    let choice = conditional("y = If(c)", branch(&[], "k"), branch(&[], "called"));
    let nodes = [
        node("k = Neg(w)"),
        node("ignored = Abs(x)"),
        node("called = com.example.First(x, ignored)"),
        choice,
    ];
    let folded = fold(
        &model(graph(&["c: bool[]", "x: f32[1]"], &nodes, &[floats("w", &[1.0])], &["y"]))
            .bytes(25, first),
    );
    let results = [true, false]
        .map(|flag| run(folded.model(), &[Tensor::scalar(flag), vector(&[3.0])]).unwrap());
    assert_eq!(results, [[vector(&[-1.0])], [vector(&[3.0])]]);
    assert_eq!(folded.folded().keys().collect::<Vec<_>>(), ["Neg"]);
}

#[test]
fn constants_that_no_kernel_computes_on_are_moved_or_left() {
    let complex = tensor("", 14, &[1]).bytes(9, [0; 8]);
    let constant =
        node("k = Constant()").bytes(5, message().bytes(1, "value").bytes(5, complex).int(20, 4));
    let folded = fold(&model(graph(&[], &[constant, node("y = Identity(k)")], &[], &["y"])));
    assert_eq!(types(folded.model()), ["k: c64[1]", "y: c64[1]"]);
    assert_eq!(ops(folded.model()), ["onnx.Identity"]);
}

#[test]
fn huge_and_random_results_are_not_folded() {
    let nodes = [node("z = ConstantOfShape(s)"), node("y = RandomUniformLike(w)")];
    let folded = fold(&model(graph(
        &[],
        &nodes,
        &[int64s("s", &[1 << 40]), floats("w", &[0.0])],
        &["z", "y"],
    )));
    assert_eq!(ops(folded.model()), ["onnx.ConstantOfShape", "onnx.RandomUniformLike"]);
    assert_eq!(folded.too_large(), 1);
}

#[test]
fn a_model_that_trains_is_not_folded() {
    let model = load(&reshaping("x: f32[2]").bytes(20, message()));
    assert_says(model.fold(&dialects::registry(), &ImportOptions::new()), "training steps");
}

#[test]
fn a_large_sparse_tensor_stays_sparse() {
    let sparse = message().bytes(1, floats("w", &[1.0])).bytes(2, int64s("", &[0])).int(3, 1 << 40);
    let attribute = message().bytes(1, "sparse_value").int(20, 11).bytes(22, &sparse);
    let nodes =
        [node("k = Constant()").bytes(5, attribute), node("y = Neg(k)"), node("z = Neg(w)")];
    let folded = fold(&model(graph(&[], &nodes, &[], &["y", "z"]).bytes(15, sparse)));
    assert_eq!(ops(folded.model()), ["onnx.Constant", "onnx.Neg", "onnx.Neg"]);
}
