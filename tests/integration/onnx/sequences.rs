//! Sequences and optionals in types, graphs and files.

use opspec::{
    DType, Tensor, TensorType, Value, ValueKind, dialects,
    onnx::{read_value, write_values},
};

use super::{
    assert_refused, assert_says, load,
    loops::{body, checked_type, holding, nodes, on_vectors},
    run, types, vector,
    wire::*,
};

fn sequence(members: &[&[f32]]) -> Value {
    Value::sequence(DType::F32, members.iter().map(|member| vector(member).into()).collect())
        .unwrap()
}

/// An input whose type is the field `kind` around that of `text`.
fn held_input(kind: u64, name: &str, dim: &str) -> Message {
    let tensor = message().int(1, FLOAT).bytes(2, message().bytes(1, message().bytes(2, dim)));
    let holder = message().bytes(1, message().bytes(1, tensor));
    message().bytes(1, name).bytes(2, message().bytes(kind, holder))
}

#[test]
fn the_notation_parses_back() {
    for text in [
        "seq<f32[n,3]>",
        "seq<f32[?]>[2*k]",
        "seq<f32[2..=5]>(f32[2],f32[5])",
        "optional<seq<i64[]>[0]>[1]",
        "seq<map<string,f32[]>[3]>[n]",
    ] {
        assert_eq!(text.parse::<TensorType>().unwrap().to_string(), text);
    }
    for (text, part) in [
        ("seq<f32[2]", "expected `>`"),
        ("seq<f32[2]>[1,2]", "expected the number of members"),
        ("optional<f32[2]>[2]", "expected the number of members"),
        ("seq<f32[2]>(i64[2])", "a type for each that fits"),
        (&"seq<".repeat(100), "nested over 8 deep"),
    ] {
        assert_says(text.parse::<TensorType>(), part);
    }
    let ty: TensorType = "seq<f32[n]>[2]".parse().unwrap();
    assert_eq!((ty.kind(), ty.dtype()), (Some(ValueKind::Sequence), None));
    let admitted = ["?[*]", "seq<f32[4]>", "f32[2]", "seq<f32[4]>[3]", "seq<i64[4]>", "seq<f32[]>"];
    assert_eq!(
        admitted.map(|other| ty.admits(&other.parse().unwrap())),
        [true, true, false, false, false, false]
    );
}

#[test]
fn a_tensor_op_refuses_a_sequence() {
    let model = on_vectors(&nodes(&["list = SequenceConstruct(x)", "y = Relu(list)"]), &["y"]);
    assert_refused(&model, "got seq<f32[n]>[1]");
    let model = load(&on_vectors(&nodes(&["y = SequenceConstruct(x)"]), &["y"]));
    assert_says(run(&model, &[vector(&[]), vector(&[])]), "is no tensor");
}

#[test]
fn a_sequence_that_a_loop_fills_has_its_length() {
    let lines =
        ["item = SequenceAt(items, i)", "row = Mul(x, item)", "longer = SequenceInsert(rows, row)"];
    let trip = body(&["i", "go", "rows"], &lines, &["go", "longer"]);
    let mut all = nodes(&[
        "items = SplitToSequence(w)",
        "count = SequenceLength(items)",
        "start = SequenceConstruct(x)",
    ]);
    all.push(holding("filled = Loop(count, _, start)", &[("body", trip)]));
    all.extend(nodes(&["y = ConcatFromSequence(filled) axis=1 new_axis=1"]));
    assert_eq!(checked_type(&on_vectors(&all, &["y"])), "f32[n,k+1]");
}

#[test]
fn sizes_pass_through_a_sequence() {
    let lines = [
        "sizes = SequenceConstruct(k, n)",
        "dims = ConcatFromSequence(sizes) axis=0 new_axis=1",
        "y = ConstantOfShape(dims)",
    ];
    assert_eq!(checked_type(&on_vectors(&nodes(&lines), &["y"])), "f32[k,n]");
}

#[test]
fn the_members_of_an_input_may_differ_in_a_named_dim() {
    let each = body(&["member", "extra"], &["joined = Concat(member, extra) axis=0"], &["joined"]);
    let map = holding("y = SequenceMap(list, x)", &[("body", each)]);
    let main = graph(&["x: f32[1]"], &[map], &[], &["y"]).bytes(11, held_input(4, "list", "n"));
    let model = load(&model(main));
    assert_eq!(types(&model)[1..], ["list: seq<f32[?]>", "y: seq<f32[1..]>"]);

    let graph = model.import(&dialects::registry()).unwrap().into_graph();
    let run = |list| graph.run_values(&[vector(&[9.0]).into(), list], |_| {});
    assert_eq!(
        run(sequence(&[&[1.0], &[2.0, 3.0]])).unwrap(),
        [sequence(&[&[1.0, 9.0], &[2.0, 3.0, 9.0]])]
    );
    assert_eq!(run(sequence(&[])).unwrap()[0].members(), Some(vec![]));
    assert_says(run(vector(&[1.0]).into()), "must be seq<f32[?]>");
    assert_says(
        run(Value::sequence(DType::F32, vec![Tensor::scalar(1_f32).into()]).unwrap()),
        "must be seq<f32[?]>",
    );
    assert_says(run("seq<f32[2]>".parse().unwrap()), "is not known");
}

#[test]
fn an_optional_input_is_opened_only_if_it_is_there() {
    let branches = [
        ("then_branch", body(&[], &["given = OptionalGetElement(maybe)"], &["given"])),
        ("else_branch", body(&[], &["other = Identity(x)"], &["other"])),
    ];
    let all = [node("has = OptionalHasElement(maybe)"), holding("y = If(has)", &branches)];
    let model = load(&model(
        graph(&["x: f32[n]"], &all, &[], &["y"]).bytes(11, held_input(9, "maybe", "n")),
    ));
    assert_eq!(types(&model).last().unwrap(), "y: f32[n]");
    let graph = model.import(&dialects::registry()).unwrap().into_graph();
    let [x, given] = [1.0, 2.0].map(|number| Value::from(vector(&[number])));
    for (maybe, expected) in
        [(Value::some(given.clone()), given), (Value::none(x.ty().clone()), x.clone())]
    {
        assert_eq!(graph.run_values(&[x.clone(), maybe], |_| {}).unwrap(), [expected]);
    }
}

#[test]
fn files_hold_each_kind() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("value.pb");
    let list = sequence(&[&[1.0], &[2.0, 3.0]]);
    let map = |keys| Value::map(keys, vector(&[0.5, 0.25])).unwrap();
    let by_name = map(Tensor::from_strings(&[2], &["cat", "dog"]).unwrap());
    let maps = Value::sequence(DType::F32, vec![map(Tensor::vector(vec![3_i64, 7]))]).unwrap();
    for value in [
        Value::some(list.clone()),
        Value::none(list.ty().clone()),
        sequence(&[]),
        by_name,
        maps,
        list,
    ] {
        write_values([(&path, "name", &value)]).unwrap();
        assert_eq!(read_value(&path, value.ty()).unwrap(), ("name".into(), value));
    }
    let members = [floats("", &[1.0]), floats("", &[2.0, 3.0])];
    std::fs::write(&path, message().int(2, 1).each(3, members)).unwrap();
    let read = |ty: &str| read_value(&path, &ty.parse().unwrap());
    assert_eq!(read("seq<f32[?]>").unwrap().1, sequence(&[&[1.0], &[2.0, 3.0]]));
    assert_says(read("optional<f32[?]>"), "it holds 2 values");
    assert_says(read("optional<seq<f32[?]>>"), "holds other members");
    let npy = folder.path().join("value.npy");
    assert_says(write_values([(npy, "", &sequence(&[]))]), "cannot hold seq<f32[*]>[0]");
}
