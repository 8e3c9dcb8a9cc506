//! What is carried from node to node, and where it is lost.

use opspec::{Dim, Operands};

use super::*;

fn same_length(graph: &mut Graph, x: ValueId, parts: &[ValueId]) -> ValueId {
    let inputs = Operands::new().with([x]).with(parts.iter().copied());
    graph.add(op("kit.same_length"), inputs).unwrap()
}

#[test]
fn axes_that_are_computed_upstream_count_as_known() {
    let (mut graph, [x, other]) = with_inputs(["f32[n,7]", "f32[1]"]);
    let one = graph.add(op("kit.dims"), [other]).unwrap();
    let axes = graph.add(op("kit.add"), [one, one]).unwrap();
    let y = graph.add(op("openvino.unsqueeze"), [x, axes]).unwrap();
    assert_eq!(graph.ty(y), ty("f32[n,7,1]"));
}

#[test]
fn symbolic_values_and_bounds_survive_an_unsqueeze() {
    let (mut graph, [x]) = with_inputs(["f32[batch,2..=8]"]);
    let bounded = Value::with_elements(ty("i64[2]"), &[Dim::range(1, 5), 3.into()]).unwrap();
    let bounded = graph.input("bounded", bounded).unwrap();
    let shape = graph.add(op("kit.dims"), [x]).unwrap();
    let axis = graph.constant(Tensor::scalar(0_i64));
    let values = [shape, bounded].map(|data| {
        let y = graph.add(op("openvino.unsqueeze"), [data, axis]).unwrap();
        graph.value(y).to_string()
    });
    assert_eq!(values, ["i32[1,2] = [batch, 2..=8]", "i64[1,2] = [1..=5, 3]"]);
    let error = graph.run(&[counting(&[1, 2]), Tensor::vector(vec![6_i64, 3])]).unwrap_err();
    assert_eq!(error.message(), "input %bounded must be i64[2] = [1..=5, 3], got i64[2] = [6, 3]");
}

#[test]
fn a_fact_simplifies_types_before_and_after_its_node() {
    let (mut graph, [mask, past, new]) = with_inputs(["f32[total]", "f32[past]", "f32[seq]"]);
    let before = graph.add(op("kit.scale"), [mask]).unwrap();
    let checked = same_length(&mut graph, mask, &[past, new]);
    let after = same_length(&mut graph, before, &[new, past]);
    assert_eq!([before, after].map(|value| graph.ty(value)), [(); 2].map(|()| ty("f32[past+seq]")));
    let [made] = graph.assumptions() else { panic!("{graph}") };
    assert_eq!(graph.node(made.node()).unwrap().outputs(), [checked]);
}

#[test]
fn preconditions_are_the_strongest_conditions_on_the_inputs() {
    let (mut graph, [x]) = with_inputs(["f32[seq]"]);
    let some = graph.add(op("kit.positives"), [x]).unwrap();
    for (value, limit) in [(x, 1024), (x, 512), (x, 700), (some, 3)] {
        graph.add(at_most(limit), [value]).unwrap();
    }
    assert_eq!(texts(graph.assumptions()), ["seq <= 1024", "seq <= 512", "positives_0 <= 3"]);
    assert_eq!(texts(graph.preconditions()), ["seq <= 512"]);
}

#[test]
fn an_unknown_input_dim_cancels_and_prints_as_it_came() {
    let (mut graph, [x, y]) = with_inputs(["f32[?]", "f32[2..=8]"]);
    let scaled = graph.add(op("kit.scale"), [x]).unwrap();
    let same = same_length(&mut graph, scaled, &[x]);
    assert_eq!([same, y].map(|value| graph.ty(value)), [ty("f32[?]"), ty("f32[2..=8]")]);
    assert!(graph.assumptions().is_empty());
    graph.add(at_most(4), [scaled]).unwrap();
    assert_eq!(texts(graph.preconditions()), ["x0.shape[0] <= 4"]);
}

#[test]
fn a_dim_that_depends_on_data_gets_one_name() {
    let (mut graph, [x, taken]) = with_inputs(["f32[seq]", "f32[positives_0]"]);
    let some = graph.add(op("kit.positives"), [x]).unwrap();
    let other = graph.add(op("kit.positives"), [taken]).unwrap();
    let sum = graph.add(op("kit.add"), [some, some]).unwrap();
    assert_eq!(
        texts([sum, other].map(|value| graph.ty(value))),
        ["f32[positives_1]", "f32[positives_2]"]
    );
    let error = graph.input("late", ty("f32[positives_1]")).unwrap_err();
    assert_eq!(error.message(), "`positives_1` already names a dim that depends on data");
    // The input's symbol is the one that stays.
    same_length(&mut graph, some, &[x]);
    assert_eq!([x, sum].map(|value| graph.ty(value)), [ty("f32[seq]"), ty("f32[seq]")]);
}

#[test]
fn a_declared_type_fills_in_what_is_unknown() {
    let (mut graph, [x]) = with_inputs(["f32[n,3]"]);
    let opaque = add(&mut graph, NewNode::opaque("my.op", [x], 1));
    graph.declare(opaque, ty("f32[n,?]")).unwrap();
    let y = add(&mut graph, NewNode::new(transpose(&[1, 0]), [opaque]).named("t"));
    graph.declare(y, ty("f32[5,other]")).unwrap();
    assert_eq!(graph.ty(y), ty("f32[?,n]"));
    let error = graph.declare(y, ty("i8[*]")).unwrap_err();
    assert_eq!(
        error.to_string(),
        "loco.tensor_transpose \"t\": %2 is declared as i8[*], but it is f32[?,n]"
    );
    graph.output(y).unwrap();
    graph.remove_dead().unwrap();
    assert_eq!(graph.ty(y), ty("f32[?,n]"));
}

#[test]
fn why_finds_where_precision_was_lost() {
    let (mut graph, [x, vague, shape]) = with_inputs(["f32[n]", "f32[?]", "i32[1]"]);
    let opaque = add(&mut graph, NewNode::opaque("my.op", [x], 1).named("custom"));
    let some = add(&mut graph, NewNode::new(op("kit.positives"), [x]).named("filter"));
    let by_data = add(&mut graph, NewNode::new(op("tfl.reshape"), [x, shape]).named("by data"));
    let dims = graph.add(op("kit.dims"), [x]).unwrap();
    let blurred = add(&mut graph, NewNode::new(op("kit.blur"), [dims]).named("blur"));
    let twice = graph.add(op("kit.add"), [blurred, blurred]).unwrap();
    let by_blur = add(&mut graph, NewNode::new(op("tfl.reshape"), [x, twice]).named("by blur"));
    let mut explained = Vec::new();
    for (start, lost) in
        [(opaque, opaque), (vague, vague), (some, some), (by_data, by_data), (by_blur, blurred)]
    {
        let end = (0..3).fold(start, |last, _| graph.add(op("kit.scale"), [last]).unwrap());
        let why = graph.why(end).unwrap();
        assert_eq!(why.value(), lost, "{why}");
        assert_eq!(why.node().is_some(), start != vague);
        explained.push(why.to_string());
    }
    assert_eq!(graph.why(dims), None);
    insta::assert_snapshot!(explained.join("\n"), @r#"
    my.op "custom" has no spec, so %3 is ?[*]
    %x1 is given as f32[?]
    kit.positives "filter" gives %4: f32[positives_0], without knowing the elements of %x0
    tfl.reshape "by data" gives %5: f32[reshape_1], without knowing the elements of %x2
    kit.blur "blur" does not work out the elements of %7, so tfl.reshape "by blur" gives %9: f32[reshape_2]
    "#);
}
