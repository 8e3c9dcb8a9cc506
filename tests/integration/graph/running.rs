//! Running graphs, and graphs within them.

use std::sync::Arc;

use opspec::{ErrorKind, Source};

use super::*;

/// The error of a run, which must come before any node has started.
fn refusal(graph: &Graph, inputs: &[Tensor]) -> opspec::Error {
    graph.run_with(inputs, |progress| panic!("{} has started", progress.node)).unwrap_err()
}

#[test]
fn inputs_must_have_their_types() {
    let (mut graph, [_, x]) = with_inputs(["f32[2*n]", "f32[n,1..=4]"]);
    let y = graph.add(op("kit.scale"), [x]).unwrap();
    graph.output(y).unwrap();
    assert_eq!(graph.run(&[counting(&[6]), counting(&[3, 4])]).unwrap()[0].shape(), [3, 4]);
    for (second, message) in [
        (counting(&[2, 4]), "input %x1 must be f32[n,1..=4] with n = 3, got f32[2,4]"),
        (counting(&[3, 5]), "input %x1 must be f32[n,1..=4] with n = 3, got f32[3,5]"),
        (counting(&[3]), "input %x1 must be f32[n,1..=4] with n = 3, got f32[3]"),
        (
            Tensor::new(&[3, 1], vec![0_i8; 3]).unwrap(),
            "input %x1 must be f32[n,1..=4] with n = 3, got i8[3,1]",
        ),
    ] {
        assert_eq!(refusal(&graph, &[counting(&[6]), second]).to_string(), message);
    }
    assert_eq!(refusal(&graph, &[]).to_string(), "the graph takes 2 inputs, got 0");
}

#[test]
fn required_assumptions_are_checked_first() {
    let (mut graph, [x]) = with_inputs(["f32[seq]"]);
    let scaled = graph.add(op("kit.scale"), [x]).unwrap();
    let y = add(&mut graph, NewNode::new(at_most(4), [scaled]).named("positions"));
    graph.output(y).unwrap();
    let error = refusal(&graph, &[counting(&[5])]);
    assert_eq!(error.kind(), ErrorKind::Constraint);
    assert_eq!(error.to_string(), "kit.at_most \"positions\": seq <= 4 must hold, but seq = 5");
}

#[test]
fn an_op_that_cannot_run_is_refused_unless_it_is_dead() {
    let (mut graph, [x]) = with_inputs(["f32[2]"]);
    let scaled = graph.add(op("kit.scale"), [x]).unwrap();
    let inferred = graph.add(op("kit.positives"), [scaled]).unwrap();
    let opaque = add(&mut graph, NewNode::opaque("my.op", [scaled], 1));
    graph.output(scaled).unwrap();
    assert_eq!(graph.run(&[counting(&[2])]).unwrap().len(), 1);
    for (output, message) in [
        (opaque, "my.op \"#2\": the op has no spec, so it cannot run"),
        (inferred, "kit.positives \"#1\": the op has no kernel: it only infers"),
    ] {
        graph.output(output).unwrap();
        assert_eq!(refusal(&graph, &[counting(&[2])]).to_string(), message);
    }
}

#[test]
fn a_tensor_is_freed_after_its_last_use() {
    let (mut graph, [x]) = with_inputs(["f32[2]"]);
    let first = graph.add(op("kit.scale"), [x]).unwrap();
    let last = (0..3).fold(first, |last, _| graph.add(op("kit.add"), [last, last]).unwrap());
    let sum = graph.add(op("kit.add"), [first, last]).unwrap();
    let end = graph.add(op("kit.scale"), [sum]).unwrap();
    graph.output(end).unwrap();
    let mut seen = Vec::new();
    let result =
        graph.run_with(&[counting(&[2])], |now| seen.push((now.done, now.total, now.held)));
    assert_eq!(result.unwrap(), [Tensor::vector(vec![0.0_f32, 36.0])]);
    assert_eq!(seen, [(0, 6, 0), (1, 6, 1), (2, 6, 2), (3, 6, 2), (4, 6, 2), (5, 6, 1)]);
}

fn branch(inner: AnyOp) -> Attr {
    let (mut graph, [x]) = with_inputs(["?[*]"]);
    let y = add(&mut graph, NewNode::new(inner, [x]).named("inner"));
    graph.output(y).unwrap();
    Attr::Graph(Arc::new(graph))
}

fn choose(yes: AnyOp, otherwise: AnyOp) -> AnyOp {
    op_with("kit.choose", [("yes", branch(yes)), ("otherwise", branch(otherwise))])
}

#[test]
fn subgraphs_read_the_values_that_their_node_captures() {
    let (mut graph, [x, condition]) = with_inputs(["f32[?]", "bool[]"]);
    let captured = graph.add(op("kit.scale"), [x]).unwrap();
    let node = NewNode::new(choose(op("kit.scale"), at_most(2)), [condition]);
    let y = add(&mut graph, node.capturing([captured]).named("outer"));
    graph.output(y).unwrap();
    // What a branch requires holds only if it is taken, and the `?` is the same one outside.
    graph.add(op("kit.same_length"), [y, x]).unwrap();
    assert!(graph.assumptions().is_empty());
    graph.fold().unwrap();
    assert!(matches!(graph.source(captured), Source::Node(_)));

    let run = |taken| graph.run(&[counting(&[3]), Tensor::scalar(taken)]);
    assert_eq!(run(true).unwrap(), [Tensor::vector(vec![0.0_f32, 4.0, 8.0])]);
    let error = run(false).unwrap_err().to_string();
    assert!(error.starts_with("kit.choose \"outer\": kit.at_most \"inner\": "), "{error}");
}

#[test]
fn a_subgraph_is_neither_run_by_folding_nor_trusted_to_run() {
    let mut graph = Graph::new();
    let [x, condition] =
        [counting(&[2]), Tensor::scalar(true)].map(|tensor| graph.constant(tensor));
    let node = NewNode::new(choose(op("kit.noise"), op("kit.positives")), [condition]);
    let y = add(&mut graph, node.capturing([x]));
    graph.output(y).unwrap();
    assert!(graph.fold().unwrap().folded().is_empty());
    assert_eq!(
        refusal(&graph, &[]).to_string(),
        "kit.choose \"#0\": kit.positives \"inner\": the op has no kernel: it only infers"
    );
}
