//! Lowering and rewriting models, and writing graphs as models.

use std::fs;

use opspec::{
    Graph, Registry, Result, Tensor, TensorType, dialects,
    onnx::{ImportOptions, Model},
};

use crate::onnx::{
    assert_says,
    fold::ops,
    load,
    loops::{body, holding, on_vectors},
    nested::{branch, conditional, function},
    run, vector,
    wire::*,
};

mod specs {
    opspec::dialect!("./../../specs/rewrites");
}

fn registry() -> Registry {
    dialects::registry().merge(specs::registry()).unwrap()
}

fn at_opset(version: i64, graph: Message) -> Model {
    let imports = [opset("", version), opset("com.example", 1)];
    load(&message().int(1, 7).bytes(7, graph).each(8, imports))
}

fn lower(model: &Model) -> Result<Model> {
    Ok(model.lower("onnx", &registry(), &ImportOptions::new())?.model().clone())
}

/// The model after the set `tidy`, how many rules were applied, and the warnings.
fn tidy(model: &Model) -> (Model, usize, String) {
    let done = model.rewrite(&[&specs::tidy::DIALECT], &registry(), &ImportOptions::new()).unwrap();
    (done.model().clone(), done.counts().values().sum(), done.warnings().collect())
}

fn contains(model: &Model, part: impl AsRef<[u8]>) -> bool {
    model.to_bytes().unwrap().windows(part.as_ref().len()).any(|window| window == part.as_ref())
}

fn centering(bias: &[f32]) -> Message {
    graph(&["x: f32[n]"], &[node("y = com.example.Center(x, b)")], &[floats("b", bias)], &["y"])
}

#[test]
fn a_body_is_written_in_the_opset_of_its_model() {
    // `axes` is an attribute in the first, and an input in the second.
    for version in [13, 18] {
        let lowered = lower(&at_opset(version, centering(&[1.0, 2.0]))).unwrap();
        assert!(
            contains(&lowered, opset("", version)) && !contains(&lowered, opset("com.example", 1))
        );
        assert_eq!(run(&lowered, &[vector(&[0.0, 4.0])]).unwrap(), [vector(&[-3.0, 0.0])]);
    }
}

#[test]
fn a_step_on_constants_gives_a_constant_at_any_size() {
    let lowered = lower(&at_opset(18, centering(&[1.0; 5000]))).unwrap();
    assert_eq!(ops(&lowered), ["onnx.ReduceMean", "onnx.Sub", "onnx.Mul", "onnx.Add"]);
    assert!(!contains(&lowered, float_bytes(&[1.0; 2])), "the old bias is not needed");
}

#[test]
fn a_constant_that_overflows_is_an_error() {
    let mut graph = Graph::new();
    let [x, bias] = ["x", "bias"]
        .map(|name| graph.input(name, "f16[2]".parse::<TensorType>().unwrap()).unwrap());
    let center = specs::com_example::Center::builder().gain(1e6).build().unwrap();
    assert_says(graph.add(center, [x, bias]), "1000000 does not fit in f16");
}

#[test]
fn subgraphs_and_functions_are_lowered_too() {
    let then = branch(&[node("t = com.example.Center(x, b)")], "t");
    let nodes = [node("r = com.example.F(x)"), conditional("y = If(c)", then, branch(&[], "r"))];
    let main = graph(&["c: bool[]", "x: f32[2]"], &nodes, &[floats("b", &[1.0, 2.0])], &["y"]);
    let callee = function("F", &["a"], &[node("z = com.example.Center(a, a)")], &["z"]);
    let lowered = lower(&load(&model(main).bytes(25, callee))).unwrap();
    let given = |flag| run(&lowered, &[Tensor::scalar(flag), vector(&[0.0, 4.0])]).unwrap();
    assert_eq!([given(true), given(false)], [[vector(&[-3.0, 0.0])], [vector(&[-2.0, -2.0])]]);
}

#[test]
fn the_nodes_that_are_left_are_listed_by_op() {
    let nodes =
        ["a = com.example.Opaque(x)", "b = com.example.Opaque(a)", "y = com.example.New(b)"];
    let error = lower(&at_opset(18, graph(&["x: f32[2]"], &nodes.map(node), &[], &["y"])));
    insta::assert_snapshot!(error.unwrap_err(), @r#"
    3 nodes cannot be lowered to onnx:
      com.example.New "y": no rule lowers the op to onnx
      com_example.Opaque "a" and 1 more: no rule lowers the op to onnx
    "#);
}

#[test]
fn a_match_is_found_in_either_order_but_not_if_an_inner_value_is_shared() {
    let one = [tensor("one", FLOAT, &[]).bytes(9, float_bytes(&[1.0]))];
    let with = |sum: &str, outputs: &[&str]| {
        let nodes = ["a = Abs(x)", sum, "y = Div(x, s)"].map(node);
        ops(&tidy(&at_opset(18, graph(&["x: f32[n]"], &nodes, &one, outputs))).0).len()
    };
    assert_eq!([with("s = Add(a, one)", &["y"]), with("s = Add(one, a)", &["y"])], [1, 1]);
    assert_eq!([with("s = Add(a, one)", &["y", "a"]), with("s = Add(a, a)", &["y"])], [3, 3]);
}

#[test]
fn a_constraint_must_be_proven_and_an_output_keeps_its_name() {
    let nodes = ["r = Relu(x)", "a = Neg(r)", "y = Neg(a)"].map(node);
    let with = |input| tidy(&at_opset(18, graph(&[input], &nodes, &[], &["y"])));
    assert_eq!(with("x: f32[n]").1, 0);
    let graph = with("x: f32[2]").0.import(&registry()).unwrap().into_graph();
    assert_eq!((graph.nodes().len(), graph.name(graph.outputs()[0])), (1, Some("y")));
}

#[test]
fn the_opset_is_raised_unless_an_op_would_change_its_meaning() {
    let with = |last: Message| {
        let nodes = [node("s = Softplus(x)"), node("t = Tanh(s)"), node("m = Mul(t, x)"), last];
        let model = at_opset(11, graph(&["x: f32[1,2,1]"], &nodes, &[], &["y"]));
        let (rewritten, x) =
            (tidy(&model), [Tensor::new(&[1, 2, 1], vec![0.0_f32, 30.0]).unwrap()]);
        assert_eq!(run(&rewritten.0, &x).unwrap(), run(&model, &x).unwrap());
        rewritten.2
    };
    let axes = message().bytes(1, "axes").ints(8, &[0]).int(20, 7);
    let raised = with(node("y = Squeeze(m)").bytes(5, axes));
    assert_eq!(raised, "the new nodes need opset 18, so it is raised from 11");
    assert!(with(node("y = Softmax(m)")).contains("the op means something else there"));
}

#[test]
fn what_is_not_rewritten_stays_as_the_file_had_it() {
    let folder = tempfile::tempdir().unwrap();
    let location = message().bytes(1, "location").bytes(2, "w.bin");
    let weight = tensor("w", FLOAT, &[2]).bytes(13, location).int(14, 1);
    let custom = node("y = com.example.New(b, _, w)").bytes(5, int_attribute("secret", 7));
    let nodes = [node("a = Neg(x)"), node("b = Neg(a)"), custom.bytes(6, "a note")];
    let file = model(graph(&["x: f32[2]"], &nodes, &[weight], &["y"])).bytes(6, "about");
    fs::write(folder.path().join("m.onnx"), file).unwrap();
    // The weight's file does not exist, so it is not read.
    let rewritten = tidy(&Model::open(folder.path().join("m.onnx")).unwrap());
    let inputs = message().each(1, ["x", "", "w"]);
    for part in [&inputs.0[..], &int_attribute("secret", 7).0, b"a note", b"about", b"w.bin"] {
        assert!(contains(&rewritten.0, part), "{part:?}");
    }
}

#[test]
fn rules_that_undo_each_other_are_named() {
    let model = at_opset(18, graph(&["x: f32[2]"], &[node("y = Add(x, x)")], &[], &["y"]));
    let sets = [&specs::circular::DIALECT, &specs::tidy::DIALECT];
    assert_says(
        model.rewrite(&sets, &registry(), &ImportOptions::new()),
        "rewriting does not end: circular.to_product, circular.to_sum keep applying",
    );
}

#[test]
fn a_graph_of_any_dialects_is_written() {
    let mut graph = Graph::new();
    let x = graph.input("x", "f32[n]".parse::<TensorType>().unwrap()).unwrap();
    let bias = graph.constant(vector(&[1.0, 2.0]));
    let center = specs::com_example::Center::builder().gain(2.0).build().unwrap();
    let y = graph.add(center, [x, bias]).unwrap();
    graph.set_name(y, "x");
    [y, y, x, bias].into_iter().for_each(|output| graph.output(output).unwrap());
    let model = Model::from_graph(&graph, 17).unwrap();
    assert!(contains(&model, opset("com.example", 1)));
    let (read, x) = (model.import(&registry()).unwrap(), [vector(&[0.0, 4.0])]);
    assert_eq!(read.graph().run(&x).unwrap(), graph.run(&x).unwrap());
}

#[test]
fn a_changed_model_declares_the_shapes_of_its_outputs() {
    let lowered = lower(&at_opset(18, centering(&[1.0, 2.0]))).unwrap();
    assert!(contains(&lowered, value_info("y: f32[2]")));
}

#[test]
fn a_rule_counts_on_the_rank_that_a_loop_keeps() {
    let mish = ["soft = Softplus(v)", "gate = Tanh(soft)", "next = Mul(v, gate)"];
    let fired = |last: &str| {
        let inner = body(&["i", "go", "v"], &[&mish[..], &[last]].concat(), &["go", "out"]);
        tidy(&load(&on_vectors(&[holding("y = Loop(k, _, x)", &[("body", inner)])], &["y"]))).1
    };
    assert_eq!(fired("out = Neg(next)"), 1);
    assert_eq!(fired("out = Unsqueeze(next, front)"), 0);
}

#[test]
fn the_length_of_computed_sizes_is_declared() {
    let nodes = ["sizes = Shape(w)", "y = Resize(x, _, _, sizes)"].map(node);
    let model = at_opset(18, graph(&["x: f32[n]", "w: f32[k]"], &nodes, &[], &["y"]));
    assert!(contains(&tidy(&model).0, value_info("sizes: i64[1]")));
}

#[test]
fn the_rank_of_what_a_scan_reads_is_declared() {
    let step = body(&["sum", "item"], &["next = Add(sum, item)"], &["next", "next"]);
    let scan = holding("last, y = Scan(x, items)", &[("body", step)]);
    let nodes = [node("items = Abs(w)"), scan.bytes(5, int_attribute("num_scan_inputs", 1))];
    assert!(contains(&tidy(&load(&on_vectors(&nodes, &["y"]))).0, value_info("items: f32[_]")));
}

#[test]
fn a_prepared_graph_is_folded_and_rewritten_and_runs_many_times() {
    let nodes = ["b = Neg(a)", "p = Neg(x)", "q = Neg(p)", "y = Add(q, b)"].map(node);
    let model = at_opset(18, graph(&["x: f32[2]"], &nodes, &[floats("a", &[1.0, 2.0])], &["y"]));
    let graph = model.import(&registry()).unwrap().into_graph();
    let prepared = graph.prepare(&[&specs::tidy::DIALECT]).unwrap();
    assert_eq!(Vec::from_iter(prepared.graph().nodes().map(|node| node.op_name())), ["onnx.Add"]);
    for x in [5.0, 7.0] {
        assert_eq!(prepared.run(&[vector(&[x, x])]).unwrap(), [vector(&[x - 1.0, x - 2.0])]);
    }
}
