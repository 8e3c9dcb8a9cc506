//! Nodes that are not in the order in which they run.

use opspec::{Tensor, dialects, onnx::ImportOptions};

use super::{
    assert_refused, load,
    nested::{branch, conditional, function},
    run, types, vector,
    wire::*,
};

#[test]
fn nodes_may_come_in_any_order() {
    let texts = ["k = Neg(w)", "a = Add(x, k)", "b = Mul(a, k)", "y = Sub(b, a)"];
    let orders = (0..256).map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3_usize));
    for order in orders.filter(|order| (0..4).all(|place| order.contains(&place))) {
        let nodes = order.map(|place| node(texts[place]));
        let model = load(&model(graph(&["x: f32[1]"], &nodes, &[floats("w", &[2.0])], &["y"])));
        let folded = model.fold(&dialects::registry(), &ImportOptions::new()).unwrap();
        for model in [&model, folded.model()] {
            assert_eq!(run(model, &[vector(&[5.0])]).unwrap(), [vector(&[-9.0])], "{order:?}");
        }
    }
}

#[test]
fn subgraphs_and_functions_are_sorted_and_may_read_later_names() {
    let backwards = function("F", &["a"], &[node("c = Neg(b)"), node("b = Abs(a)")], &["c"]);
    let then = branch(&[node("u = Add(t, t)"), node("t = com.example.F(late)")], "u");
    let nodes = [conditional("y = If(c)", then, branch(&[], "x")), node("late = Add(x, x)")];
    let model = model(graph(&["c: bool[]", "x: f32[1]"], &nodes, &[], &["y"])).bytes(25, backwards);
    let outputs = run(&load(&model), &[Tensor::scalar(true), vector(&[3.0])]);
    assert_eq!(outputs.unwrap(), [vector(&[-12.0])]);
}

#[test]
fn a_cycle_through_a_subgraph_is_refused() {
    let nodes = [conditional("y = If(c)", branch(&[], "t"), branch(&[], "c")), node("t = Not(y)")];
    assert_refused(&model(graph(&["c: bool[]"], &nodes, &[], &["y"])), "the graph has a cycle");
}

#[test]
fn a_long_chain_may_be_backwards() {
    let nodes: Vec<_> = (0..5000).map(|n| node(&format!("v{n} = Neg(v{})", n + 1))).collect();
    let model = load(&model(graph(&["v5000: f32[n]"], &nodes, &[], &["v0"])));
    assert_eq!(types(&model).last().unwrap(), "v0: f32[n]");
}
