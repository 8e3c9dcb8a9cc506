//! Folding a model that has subgraphs.

use opspec::{
    Tensor, dialects,
    onnx::{ImportOptions, Model},
};

use super::{
    fold::{fold, ops},
    load,
    nested::{branch, conditional, function},
    run, types, vector,
    wire::*,
    write::declared,
};

fn flag(name: &str, value: bool) -> Message {
    tensor(name, 9, &[]).bytes(9, [u8::from(value)])
}

fn contains(model: &Model, part: impl AsRef<[u8]>) -> bool {
    model.to_bytes().unwrap().windows(part.as_ref().len()).any(|window| window == part.as_ref())
}

#[test]
fn an_if_with_a_known_condition_gives_way_to_its_live_branch() {
    let then =
        graph(&[], &[node("k = Neg(w)"), node("t = Add(x, k)")], &[floats("w", &[1.0])], &["t"]);
    let choice = conditional("y = If(c)", then, branch(&[node("t = Abs(x)")], "t"));
    for (taken, op, expected) in [(true, "onnx.Add", -4.0), (false, "onnx.Abs", 3.0)] {
        let nodes = std::slice::from_ref(&choice);
        let folded = fold(&model(graph(&["x: f32[n]"], nodes, &[flag("c", taken)], &["y"])));
        assert_eq!((folded.inlined_branches(), ops(folded.model())), (1, vec![op.to_owned()]));
        assert_eq!(run(folded.model(), &[vector(&[-3.0])]).unwrap(), [vector(&[expected])]);
    }
}

#[test]
fn lifted_tensors_and_nodes_take_no_name_twice() {
    let arm = |value| {
        let nodes = [node("t = Add(x, w)").bytes(3, "step"), node("y = Neg(t)")];
        graph(&[], &nodes, &[floats("w", &[value])], &["t", "t", "w", "x", "y"])
    };
    let nodes = [
        conditional("a, b, _, d, e = If(c)", arm(1.0), arm(0.0)),
        conditional("y, _, g, _, _ = If(c)", arm(10.0), arm(0.0)),
        node("t = Sum(a, b, d, e, g, w)").bytes(3, "step"),
    ];
    let constants = [flag("c", true), floats("w", &[100.0])];
    let file = model(graph(&["x: f32[1]"], &nodes, &constants, &["y", "t"]));
    let folded = fold(&file);
    for model in [&load(&file), folded.model()] {
        assert_eq!(run(model, &[vector(&[2.0])]).unwrap(), [vector(&[12.0]), vector(&[115.0])]);
    }
    let imported = folded.model().import(&dialects::registry()).unwrap();
    assert_eq!(imported.graph().nodes().filter(|node| node.name() == Some("step")).count(), 1);
    assert_eq!(folded.inlined_branches(), 2);
}

#[test]
fn a_known_if_is_inlined_within_an_open_one() {
    let inner = conditional(
        "u = If(k)",
        branch(&[node("t = Neg(x)")], "t"),
        branch(&[node("t = Cosh(x)")], "t"),
    );
    let outer = branch(&[node("s = Shape(x)"), node("k = Equal(s, one)"), inner], "u");
    let nodes = [conditional("y = If(c)", outer, branch(&[node("t = Relu(x)")], "t"))];
    let folded =
        fold(&model(graph(&["c: bool[]", "x: f32[1]"], &nodes, &[int64s("one", &[1])], &["y"])));
    assert!(folded.inlined_branches() == 1 && !contains(folded.model(), "Cosh"));
    let results =
        [true, false].map(|c| run(folded.model(), &[Tensor::scalar(c), vector(&[3.0])]).unwrap());
    assert_eq!(results, [[vector(&[-3.0])], [vector(&[3.0])]]);
}

#[test]
fn a_condition_from_a_large_constant_is_known_and_a_presumed_one_is_not() {
    let choice = || {
        conditional(
            "y = If(c)",
            branch(&[node("t = Neg(x)")], "t"),
            branch(&[node("t = Abs(x)")], "t"),
        )
    };
    let nodes = [node("m = ReduceMax(w)"), node("c = Equal(m, m)"), choice()];
    let large = model(graph(&["x: f32[n]"], &nodes, &[floats("w", &[1.0; 2000])], &["y"]));
    assert_eq!(ops(fold(&large).model()), ["onnx.Neg"]);

    let nodes = ["f = Slice(x, zero, one)", "s = Shape(f)", "c = Equal(s, one)"].map(node);
    let constants = [int64s("zero", &[0]), int64s("one", &[1])];
    let open =
        model(graph(&["x: f32[n]"], &[&nodes[..], &[choice()]].concat(), &constants, &["y"]));
    assert_eq!(fold(&open).inlined_branches(), 0);
}

#[test]
fn a_new_constant_shares_no_name_with_a_subgraph() {
    let arm = |text| branch(&[node(text)], "shadow");
    let nodes = [
        conditional("z = If(c)", arm("shadow = Relu(x)"), arm("shadow = Neg(x)")),
        node("shadow = Shape(z)"),
        node("y = Reshape(z, shadow)"),
    ];
    let folded = fold(&model(graph(&["c: bool[]", "x: f32[2]"], &nodes, &[], &["y", "shadow"])));
    assert!(types(folded.model()).contains(&"shadow: i64[1]".to_owned()));
    assert!(!contains(folded.model(), message().bytes(2, "shadow")), "a node still computes it");
    let outputs = run(folded.model(), &[Tensor::scalar(false), vector(&[1.0, 2.0])]).unwrap();
    assert_eq!(outputs[0], vector(&[-1.0, -2.0]));
}

#[test]
fn what_would_show_a_dead_branch_to_be_invalid_is_not_written() {
    let squeezed = branch(&[node("t = Squeeze(a, axis)")], "t");
    let choice = conditional("b = If(go)", squeezed, branch(&[node("t = Neg(a)")], "t"));
    let callee = function("F", &["a", "axis", "go"], &[choice], &["b"]);
    let nodes =
        ["r = Relu(x)", "far = Add(one, one)", "z = com.example.F(r, far, c)", "y = Abs(z)"];
    let constants = [int64s("one", &[1]), flag("c", false)];
    let file = model(graph(&["x: f32[3]"], &nodes.map(node), &constants, &["y"])).bytes(25, callee);
    assert!(ops(fold(&file).model()).contains(&"onnx.Add".to_owned()));
    let model = load(&file);
    let imported = model.import_with(&dialects::registry(), &ImportOptions::new()).unwrap();
    let written = declared(&imported.annotated().unwrap());
    assert!(
        written.contains(&"r: f32[*]".into()) && written.contains(&"y: f32[3]".into()),
        "{written:?}"
    );
}
