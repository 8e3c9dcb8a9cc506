//! `Loop`, `Scan` and `If`: what is inferred, against what runs.

use opspec::{Tensor, TensorType, dialects, onnx::Model};

use super::{assert_refused, load, run, types, vector, wire::*};

/// A node with a graph in an attribute.
pub fn holding(call: &str, graphs: &[(&str, Message)]) -> Message {
    let attribute =
        |(name, graph): &(&str, Message)| message().bytes(1, name).bytes(6, graph).int(20, 5);
    node(call).each(5, graphs.iter().map(attribute))
}

/// Nodes from text such as `y = Concat(a, b) axis=0`.
pub fn nodes(lines: &[&str]) -> Vec<Message> {
    let with_attributes = |line: &&str| {
        let (call, attributes) = line.split_at(line.find(')').unwrap() + 1);
        let pairs = attributes.split_whitespace().map(|pair| pair.split_once('=').unwrap());
        node(call).each(5, pairs.map(|(name, value)| int_attribute(name, value.parse().unwrap())))
    };
    lines.iter().map(with_attributes).collect()
}

pub fn body(inputs: &[&str], lines: &[&str], outputs: &[&str]) -> Message {
    graph(inputs, &nodes(lines), &[], outputs)
}

/// A model of `x: f32[n]` and `w: f32[k]`, which also has `k` and some numbers as scalars.
pub fn on_vectors(rest: &[Message], outputs: &[&str]) -> Message {
    let scalar = |name, value| tensor(name, INT64, &[]).int(7, value);
    let numbers = [("zero", 0), ("one", 1), ("two", 2), ("five", 5), ("many", 1 << 40)];
    let mut constants = numbers.map(|(name, value)| scalar(name, value)).to_vec();
    constants.extend([int64s("front", &[0]), int64s("second", &[1]), floats("unit", &[1.0])]);
    let all = [nodes(&["k = Size(w)", "n = Size(x)"]), rest.to_vec()].concat();
    model(graph(&["x: f32[n]", "w: f32[k]"], &all, &constants, outputs))
}

/// The type of `y`, once it has proved true of runs at all small sizes.
#[track_caller]
pub fn checked_type(model: &Message) -> String {
    let model = load(model);
    let ty = types(&model).iter().find_map(|line| Some(line.strip_prefix("y: ")?.to_owned()));
    let ty: TensorType = ty.unwrap().parse().unwrap();
    for (n, k) in (0..4).flat_map(|n| (0..5).map(move |k| (n, k))) {
        let y = run(&model, &[vector(&vec![1.0; n]), vector(&vec![2.0; k])]).unwrap().remove(0);
        let size =
            |name: &str| [("n", n), ("k", k)].iter().find(|s| s.0 == name).map(|s| s.1 as i64);
        let sized = ty.shape().map(|dim| dim.evaluate(&size).map_or(dim, Into::into));
        assert!(TensorType::new(ty.dtype(), sized).admits(&(&y).into()), "{ty} at {n}, {k}: {y:?}");
    }
    ty.to_string()
}

/// `y` is `x` after `count` trips of a body that turns `v` into `next`.
fn carrying(count: &str, lines: &[&str]) -> Message {
    let trip = body(&["i", "go", "v"], lines, &["go", "next"]);
    on_vectors(&[holding(&format!("y = Loop({count}, _, x)"), &[("body", trip)])], &["y"])
}

#[test]
fn a_carried_size_holds_for_every_number_of_trips() {
    let cases = [
        ("k", "next = Add(v, x)", "f32[n]"),
        ("k", "next = Concat(v, unit, unit) axis=0", "f32[2*k+n]"),
        ("k", "next = Concat(v, x) axis=0", "f32[n*(k+1)]"),
        ("n", "next = Identity(unit)", "f32[min(n,1)]"),
        ("k", "next = Concat(v, v) axis=0", "f32[loop_0]"),
        ("five", "next = Concat(v, v) axis=0", "f32[32*n]"),
        ("zero", "next = Unsqueeze(v, front)", "f32[n]"),
        ("k", "next = Unsqueeze(v, front)", "f32[*]"),
    ];
    let found = cases.map(|(count, line, _)| checked_type(&carrying(count, &[line])));
    assert_eq!(found, cases.map(|case| case.2));
}

#[test]
fn a_size_that_only_seems_to_grow_evenly_is_not_taken_to() {
    let by_trip = [
        "size = Unsqueeze(i, front)",
        "part = Expand(unit, size)",
        "next = Concat(v, part) axis=0",
    ];
    assert_eq!(checked_type(&carrying("k", &by_trip)), "f32[loop_0]");
    let capped = [
        "more = Concat(v, unit) axis=0",
        "end = Unsqueeze(five, front)",
        "next = Slice(more, front, end)",
    ];
    assert!(checked_type(&carrying("k", &capped)).starts_with("f32[loop_0"));
}

#[test]
fn a_loop_that_runs_until_a_size_is_reached_has_a_known_count() {
    let lines = ["next = Concat(v, unit) axis=0", "size = Size(next)", "on = Less(size, k)"];
    let trip = body(&["i", "go", "v"], &lines, &["on", "next"]);
    let rest = [node("start = Less(n, k)"), holding("y = Loop(_, start, x)", &[("body", trip)])];
    assert_eq!(checked_type(&on_vectors(&rest, &["y"])), "f32[max(k,n)]");

    let lines = ["next = Add(c, two)", "on = Less(next, k)"];
    let trip = body(&["i", "go", "c"], &lines, &["on", "next", "x"]);
    let rest = [
        node("start = Less(zero, k)"),
        holding("end, y = Loop(_, start, zero)", &[("body", trip)]),
    ];
    assert!(checked_type(&on_vectors(&rest, &["y"])).starts_with("f32[(k+1)/2,"));
}

#[test]
fn a_loop_that_stops_by_its_data_has_an_unknown_count() {
    let lines = ["next = Concat(v, unit) axis=0", "sum = ReduceSum(next)", "on = Less(sum, unit)"];
    let trip = body(&["i", "go", "v"], &lines, &["on", "next"]);
    let model = on_vectors(&[holding("y = Loop(k, _, x)", &[("body", trip)])], &["y"]);
    assert_eq!(checked_type(&model), "f32[loop_0]");
}

#[test]
fn items_are_collected_even_from_no_trips() {
    let trip = body(&["i", "go"], &["item = Gather(w, i)", "row = Mul(x, item)"], &["go", "row"]);
    let model = on_vectors(&[holding("y = Loop(k)", &[("body", trip)])], &["y"]);
    assert_eq!(checked_type(&model), "f32[k,n]");
    let outputs = run(&load(&model), &[vector(&[1.0, 2.0]), vector(&[3.0, 5.0])]).unwrap();
    assert_eq!(outputs, [Tensor::new(&[2, 2], vec![3.0_f32, 6.0, 5.0, 10.0]).unwrap()]);
}

#[test]
fn a_body_may_take_the_number_of_its_trip_as_a_vector() {
    let trip =
        body(&["i: i64[1]", "go: bool[1]"], &["pair = Concat(i, front) axis=0"], &["go", "pair"]);
    let model = on_vectors(&[holding("y = Loop(k)", &[("body", trip)])], &["y"]);
    assert_eq!(checked_type(&model), "i64[k,2]");
}

#[test]
fn a_scan_follows_its_axes_and_directions() {
    let ints = |name, values: &[i64]| message().bytes(1, name).ints(8, values).int(20, 7);
    let step = body(&["sum", "item"], &["next = Add(sum, item)"], &["next", "next"]);
    let scan = holding("last, y = Scan(x, w)", &[("body", step)]).each(
        5,
        [
            int_attribute("num_scan_inputs", 1),
            ints("scan_input_directions", &[1]),
            ints("scan_output_axes", &[-1]),
        ],
    );
    let model = on_vectors(&[scan], &["y", "last"]);
    assert_eq!(checked_type(&model), "f32[n,k]");
    let outputs = run(&load(&model), &[vector(&[0.0, 10.0]), vector(&[1.0, 2.0])]).unwrap();
    let sums = Tensor::new(&[2, 2], vec![2.0_f32, 3.0, 12.0, 13.0]).unwrap();
    assert_eq!(outputs, [sums, vector(&[3.0, 13.0])]);
}

#[test]
fn the_first_scan_takes_a_batch_of_several_lengths() {
    let step = body(&["sum", "item"], &["next = Add(sum, item)"], &["next", "next"]);
    let scan = holding("last, y = Scan(lengths, start, x)", &[("body", step)]);
    let scan = scan.bytes(5, int_attribute("num_scan_inputs", 1));
    let main =
        graph(&["lengths: i64[b]", "start: f32[b]", "x: f32[b,t]"], &[scan], &[], &["y", "last"]);
    let model = load(&message().int(1, 3).bytes(7, main).bytes(8, opset("", 8)));
    let matrix = |values: [f32; 4]| Tensor::new(&[2, 2], values.to_vec()).unwrap();
    let inputs =
        [Tensor::vector(vec![2_i64, 1]), vector(&[0.0, 10.0]), matrix([1.0, 2.0, 3.0, 4.0])];
    assert_eq!(
        run(&model, &inputs).unwrap(),
        [matrix([1.0, 3.0, 13.0, 0.0]), vector(&[3.0, 13.0])]
    );
    assert!(types(&model).contains(&"y: f32[b,t]".to_owned()), "{:?}", types(&model));
}

#[test]
fn a_faulty_body_is_refused() {
    assert_refused(&carrying("k", &["next = Shape(v)"]), "turns a carried f32[n] into i64[1]");
    let looping = |trip| on_vectors(&[holding("y = Loop(k, _, x)", &[("body", trip)])], &["y"]);
    assert_refused(&looping(body(&["i", "go", "v"], &[], &["go"])), "must give at least 2 outputs");
    assert_refused(
        &looping(body(&["i", "go", "v"], &[], &["v", "v"])),
        "must be one bool, got f32[n]",
    );
    assert_refused(&looping(body(&["i", "v"], &[], &["v", "v"])), "takes 2 inputs, got 3");
}

/// The ops that are left after folding.
fn after_folding(model: &Model) -> Vec<String> {
    let mut graph = model.import(&dialects::registry()).unwrap().into_graph();
    graph.fold().unwrap();
    graph.nodes().map(|node| node.op_name().to_owned()).collect()
}

#[test]
fn a_loop_on_constants_folds_unless_it_is_long_large_or_random() {
    let constant = |count: &str, line: &str| {
        let trip = body(&["i", "go", "v"], &[line], &["go", "next"]);
        let looping = holding(&format!("y = Loop({count}, _, unit)"), &[("body", trip)]);
        let sizes = nodes(&["more = Mul(five, five)", "fifty = Add(more, more)"]);
        load(&on_vectors(&[sizes, vec![looping]].concat(), &["y"]))
    };
    assert_eq!(after_folding(&constant("fifty", "next = Add(v, unit)")), [""; 0]);
    for (count, line) in [
        ("_", "next = Concat(v, v) axis=0"),
        ("many", "next = Add(v, unit)"),
        ("two", "next = RandomUniformLike(v)"),
    ] {
        assert_eq!(after_folding(&constant(count, line)), ["onnx.Loop"], "{line}");
    }
}

#[test]
fn loops_in_loops_are_inferred() {
    let mut inner = node("v3 = Concat(v2, unit)").bytes(5, int_attribute("axis", 0));
    for (from, to, own) in [("v1", "v2", "v3"), ("x", "v1", "w1")] {
        let trip = graph(
            &[&format!("i{to}"), &format!("go{to}"), to],
            &[inner],
            &[],
            &[&format!("go{to}"), own],
        );
        let output = if from == "x" { "y" } else { "w1" };
        inner = holding(&format!("{output} = Loop(k, _, {from})"), &[("body", trip)]);
    }
    assert_eq!(checked_type(&on_vectors(&[inner], &["y"])), "f32[k*k+n]");
}

fn branching(output: &str, condition: &str, then: &str, otherwise: &str) -> Message {
    let branch =
        |call: &str| body(&[], &[&format!("{output}_ = {call}")], &[&format!("{output}_")]);
    let branches = [("then_branch", branch(then)), ("else_branch", branch(otherwise))];
    holding(&format!("{output} = If({condition})"), &branches)
}

#[test]
fn a_branch_is_inferred_for_the_sizes_at_which_it_runs() {
    let chosen = |test: &str, then: &str, otherwise: &str| {
        let rest = [node(&format!("test = {test}")), branching("y", "test", then, otherwise)];
        checked_type(&on_vectors(&rest, &["y"]))
    };
    assert_eq!(chosen("Equal(n, one)", "Identity(unit)", "Identity(x)"), "f32[n]");
    assert_eq!(chosen("Less(n, k)", "Identity(w)", "Identity(x)"), "f32[max(k,n)]");
    assert!(!chosen("Less(n, two)", "Identity(w)", "Identity(x)").contains("if_"));
}

#[test]
fn an_axis_that_one_branch_drops_and_another_restores_is_followed() {
    let rest = [
        node("single = Equal(n, one)"),
        branching("squeezed", "single", "Squeeze(x, front)", "Identity(x)"),
        node("bent = Tanh(squeezed)"),
        node("dims = Shape(bent)"),
        node("rank = Size(dims)"),
        node("flat = Equal(rank, zero)"),
        branching("y", "flat", "Unsqueeze(bent, front)", "Identity(bent)"),
    ];
    assert_eq!(checked_type(&on_vectors(&rest, &["y"])), "f32[n]");
}
