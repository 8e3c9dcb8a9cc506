//! Adding, editing and printing.

use opspec::{ErrorKind, Operands, Source, dialects::mil};

use super::*;

#[test]
fn an_error_names_the_node_and_changes_nothing() {
    let (mut graph, [x]) = with_inputs(["f32[1,3,7,8]"]);
    let downscale_factor = graph.constant(Tensor::scalar(2_u32));
    let before = graph.to_string();
    let op = mil::PixelUnshuffle::builder().build().unwrap();
    let node = NewNode::new(op, mil::PixelUnshuffleInputs::new(x, downscale_factor));
    let error = graph.add_node(node.named("stem/down")).unwrap_err();
    assert_eq!(
        error.to_string(),
        "mil.pixel_unshuffle \"stem/down\": height 7 and width 8 must be multiples of 2\n  \
         x: f32[1,3,7,8], downscale_factor: 2"
    );
    assert_eq!(graph.to_string(), before);
}

#[test]
fn a_value_must_be_part_of_the_graph() {
    let (_, [_, foreign]) = with_inputs(["f32[]", "f32[]"]);
    let mut graph = Graph::new();
    let unused = graph.constant(counting(&[1]));
    let error = graph.add(op("kit.scale"), [foreign]).unwrap_err();
    assert_eq!(error.to_string(), "kit.scale \"#0\": %1 is a value of another graph");
    graph.remove_dead().unwrap();
    assert_eq!(graph.output(unused).unwrap_err().message(), "%0 was removed from the graph");
}

#[test]
fn a_node_is_cloned_onto_as_many_inputs() {
    let (mut graph, [a, b]) = with_inputs(["f32[2,3]", "i8[m,n]"]);
    let node = graph.add_node(NewNode::new(transpose(&[1, 0]), [a])).unwrap();
    let copy = graph.clone_node(node, &[b]).unwrap();
    assert_eq!(graph.ty(graph.node(copy).unwrap().outputs()[0]), ty("i8[n,m]"));
    let error = graph.clone_node(node, &[a, b]).unwrap_err();
    assert_eq!(
        (error.kind(), error.message()),
        (ErrorKind::Signature, "a copy needs 1 inputs, got 2")
    );
}

#[test]
fn replacing_uses_reorders_and_infers_again() {
    let (mut graph, [x, y]) = with_inputs(["f32[?]", "f32[4]"]);
    let user = graph.add(op("kit.scale"), [x]).unwrap();
    graph.output(user).unwrap();
    let later = graph.add(op("kit.add"), [x, y]).unwrap();
    graph.replace_uses([(x, later)]).unwrap();
    assert_eq!(op_names(&graph), ["kit.add", "kit.scale"]);
    assert_eq!(graph.ty(user), ty("f32[4]"));
    let result = graph.run(&[counting(&[1]), counting(&[4])]).unwrap();
    assert_eq!(result, [Tensor::vector(vec![0.0_f32, 2.0, 4.0, 6.0])]);
}

#[test]
fn a_bad_replacement_changes_nothing() {
    let (mut graph, [x, ints]) = with_inputs(["f32[n]", "i32[n]"]);
    let first = graph.add(op("kit.scale"), [x]).unwrap();
    let second = graph.add(op("kit.scale"), [first]).unwrap();
    let other = graph.input("other", ty("f32[m]")).unwrap();
    graph.add(at_most(20), [other]).unwrap();
    let big = graph.constant(counting(&[30]));
    let before = graph.to_string();
    for (pair, message) in [
        ((x, ints), "%x1: i32[n] cannot replace %x0: f32[n]"),
        ((x, second), "the node would depend on itself"),
        ((other, big), "%6: f32[30] cannot replace %other: f32[m]"),
    ] {
        let error = graph.replace_uses([pair]).unwrap_err();
        assert_eq!(error.message(), message);
        assert_eq!(graph.to_string(), before);
    }
}

#[test]
fn dead_nodes_take_their_assumptions_with_them() {
    let (mut graph, [x]) = with_inputs(["f32[n]"]);
    let dead = add(&mut graph, NewNode::new(at_most(8), [x]).named("check"));
    let live = graph.add(op("kit.scale"), [x]).unwrap();
    graph.output(live).unwrap();
    assert_eq!(texts(graph.assumptions()), ["n <= 8"]);
    let removed = graph.remove_dead().unwrap();
    assert_eq!(
        (removed.len(), removed[0].op_name(), removed[0].name()),
        (1, "kit.at_most", Some("check"))
    );
    assert_eq!(graph.source(dead), Source::Removed);
    assert!(graph.assumptions().is_empty());
}

fn printed() -> Graph {
    let (mut graph, [x]) = with_inputs(["f32[n]"]);
    let two = graph.constant(Tensor::vector(vec![1.0_f32, 2.0]));
    let short = add(&mut graph, NewNode::new(at_most(8), [x]).named("say \"hi\""));
    graph.set_name(short, "a b");
    let same = graph.add(op("kit.same_length"), Operands::new().with([short]).with([x])).unwrap();
    let last = add(&mut graph, NewNode::opaque("my.op", [same, two], 1));
    graph.output(last).unwrap();
    graph
}

#[test]
fn a_graph_prints_as_text() {
    insta::assert_snapshot!(printed(), @r##"
    input %x0: f32[n]
    const %1: f32[2] = [1, 2]
    %"a b" = kit.at_most(x: %x0, limit: 8) -> f32[n]  # say \"hi\"
    %3 = kit.same_length(x: %"a b", parts: [%x0]) -> f32[n]
    %4 = my.op(%3, %1) -> ?[*]
    assume n <= 8  # kit.at_most "say \"hi\""
    output %4
    "##);
}

#[test]
fn a_graph_prints_for_graphviz() {
    insta::assert_snapshot!(printed().to_dot(), @r#"
    digraph {
      node [shape=box, style=rounded];
      v0 [shape=ellipse, label="%x0"];
      v1 [shape=note, label="%1"];
      n0 [label="kit.at_most\nsay \"hi\""];
      v0 -> n0 [label="f32[n]"];
      n1 [label="kit.same_length"];
      n0 -> n1 [label="f32[n]"];
      v0 -> n1 [label="f32[n]"];
      n2 [label="my.op"];
      n1 -> n2 [label="f32[n]"];
      v1 -> n2 [label="f32[2] = [1, 2]"];
      out0 [shape=ellipse, peripheries=2, label="%4"];
      n2 -> out0 [label="?[*]"];
    }
    "#);
}
