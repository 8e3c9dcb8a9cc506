//! Subgraphs and model-local functions.

use opspec::{Tensor, dialects};

use super::{assert_refused, load, run, types, vector, wire::*};

pub fn branch(nodes: &[Message], output: &str) -> Message {
    graph(&[], nodes, &[], &[output])
}

pub fn conditional(text: &str, then: Message, otherwise: Message) -> Message {
    let attribute = |name, graph| message().bytes(1, name).bytes(6, graph).int(20, 5);
    node(text)
        .bytes(5, attribute("then_branch", then))
        .bytes(5, attribute("else_branch", otherwise))
}

pub fn function(name: &str, inputs: &[&str], nodes: &[Message], outputs: &[&str]) -> Message {
    let body = message().bytes(1, name).each(4, inputs).each(5, outputs).each(7, nodes);
    body.bytes(9, opset("", 18)).bytes(9, opset("com.example", 1)).bytes(10, "com.example")
}

fn doubled() -> Message {
    branch(&[node("t = Concat(x, x)").bytes(5, int_attribute("axis", 0))], "t")
}

#[test]
fn branches_read_outer_names_and_their_types_are_joined() {
    let inner = conditional("u = If(c)", branch(&[node("t = Neg(r)")], "t"), branch(&[], "x"));
    let nodes = [node("r = Relu(x)"), conditional("y = If(c)", branch(&[inner], "u"), doubled())];
    let model = load(&model(graph(&["c: bool[]", "x: f32[2]"], &nodes, &[], &["y"])));
    assert_eq!(types(&model)[3], "y: f32[if_0:2..=4]");
    let given = |flag| run(&model, &[Tensor::scalar(flag), vector(&[1.0, -2.0])]).unwrap();
    assert_eq!(given(true), [vector(&[-1.0, -0.0])]);
    assert_eq!(given(false), [vector(&[1.0, -2.0, 1.0, -2.0])]);
}

#[test]
fn a_branch_that_cannot_run_need_not_be_valid() {
    let squeezed = || branch(&[node("t = Squeeze(x, zero)")], "t");
    let constants = [int64s("zero", &[0]), int64s("one", &[1])];
    let compare = [node("s = Shape(x)"), node("c = Equal(s, one)")];
    let choice = conditional("y = If(c)", squeezed(), doubled());
    let known = graph(
        &["x: f32[3]"],
        &[&compare[..], std::slice::from_ref(&choice)].concat(),
        &constants,
        &["y"],
    );
    let open = graph(&["x: f32[3]", "c: bool[]"], &[choice], &constants, &["y"]);
    for body in [known, open] {
        assert_eq!(types(&load(&model(body))).last().unwrap(), "y: f32[6]");
    }
    let neither = [conditional("y = If(c)", squeezed(), squeezed())];
    assert_refused(
        &model(graph(&["x: f32[3]", "c: bool[]"], &neither, &constants, &["y"])),
        "onnx.Squeeze \"t\"",
    );
}

#[test]
fn branches_must_agree_in_element_type_and_number() {
    let with = |node| model(graph(&["c: bool[]", "x: f32[2]"], &[node], &[], &["y"]));
    assert_refused(
        &with(conditional("y = If(c)", doubled(), branch(&[], "c"))),
        "different element types",
    );
    assert_refused(
        &with(conditional("y, z = If(c)", doubled(), doubled())),
        "gives 1 outputs, but 2 are asked for",
    );
    assert_refused(&with(conditional("y = If(c)", doubled(), branch(&[], "q"))), "it reads \"q\"");
}

#[test]
fn subgraphs_nest_up_to_the_limit() {
    let nest = |depth| {
        let wrap = |inner, level| {
            branch(
                &[conditional(&format!("v{level} = If(c)"), inner, branch(&[], "x"))],
                &format!("v{level}"),
            )
        };
        model(
            (0..depth)
                .fold(branch(&[], "x"), wrap)
                .each(11, ["c: bool[]", "x: f32[2]"].map(value_info)),
        )
    };
    assert_eq!(
        run(&load(&nest(64)), &[Tensor::scalar(true), vector(&[1.0, 2.0])]).unwrap(),
        [vector(&[1.0, 2.0])]
    );
    assert_refused(&nest(65), "nest over 64 deep");
    assert_refused(&nest(2000), "nest over 64 deep");
}

#[test]
fn functions_take_attributes_defaults_and_overloads() {
    let reference = message().bytes(1, "axis").int(20, 2).bytes(21, "along");
    let twice = function("Twice", &["a"], &[node("b = Concat(a, a)").bytes(5, reference)], &["b"]);
    let outer = function(
        "Outer",
        &["a", "low"],
        &[node("b = Clip(a, low)"), node("c = com.example.Twice(b)")],
        &["c", "a"],
    );
    let nodes = [
        node("p = com.example.Twice(x)").bytes(5, int_attribute("along", 1)),
        node("q, same = com.example.Outer(x)"),
        node("y = com.example.Twice(x)").bytes(8, "shape"),
    ];
    let overload = function("Twice", &["a"], &[node("b = Shape(a)")], &["b"]).bytes(13, "shape");
    let functions = [twice.bytes(11, int_attribute("along", 0)), outer, overload];
    let model = load(&model(graph(&["x: f32[n,3]"], &nodes, &[], &["y"])).each(25, functions));
    assert_eq!(
        types(&model),
        ["x: f32[n,3]", "p: f32[n,6]", "q: f32[2*n,3]", "same: f32[n,3]", "y: i64[2]"]
    );
}

#[test]
fn an_error_in_a_function_names_the_call() {
    let call = node("y = com.example.F(x)").bytes(3, "block");
    let body = function("F", &["a"], &[node("b = Not(a)").bytes(3, "flip")], &["b"]);
    assert_refused(
        &model(graph(&["x: f32[2]"], &[call], &[], &["y"])).bytes(25, body),
        "onnx.Not \"block/flip\"",
    );
}

#[test]
fn functions_may_not_recurse_or_expand_without_end() {
    let main = || model(graph(&["x: f32[2]"], &[node("y = com.example.F0(x)")], &[], &["y"]));
    let calling = |from: usize, to: usize, name: &str| {
        let calls =
            [format!("{name} = com.example.F{to}(a)"), format!("b = com.example.F{to}({name})")];
        function(&format!("F{from}"), &["a"], &calls.map(|call| node(&call)), &["b"])
    };
    assert_refused(
        &main().each(25, [calling(0, 1, "t"), calling(1, 0, "t")]),
        "the function \"F0\" calls itself",
    );
    assert_refused(&main().each(25, (0..100).map(|n| calling(n, n + 1, "t"))), "nest over 64 deep");
    let long_name = "t".repeat(1 << 16);
    assert_refused(
        &main().each(25, (0..30).map(|n| calling(n, n + 1, &long_name))),
        "expand to over 500000 nodes",
    );
}

#[test]
fn a_large_argument_counts_at_each_use() {
    let passing =
        |text: &str| node(text).bytes(5, message().bytes(1, "k").int(20, 3).bytes(21, "k"));
    let functions = (0..12).map(|n| {
        let calls = ["t", "b"].map(|out| passing(&format!("{out} = com.example.F{}(a)", n + 1)));
        function(&format!("F{n}"), &["a"], &calls, &["b"])
    });
    let text = message().bytes(1, "k").bytes(4, vec![b'k'; 1 << 22]).int(20, 3);
    let call = node("y = com.example.F0(x)").bytes(5, text);
    let model = model(graph(&["x: f32[2]"], &[call], &[], &["y"])).each(25, functions);
    assert_refused(&model, "expand to over 500000 nodes");
}

#[test]
fn a_function_has_the_default_domain_of_its_model() {
    let body = message().bytes(1, "F").bytes(4, "a").bytes(5, "b").bytes(7, node("b = Relu(a)"));
    let main = graph(&["x: f32[2]"], &[node("y = com.example.F(x)")], &[], &["y"]);
    assert_eq!(types(&load(&model(main).bytes(25, body.bytes(10, "com.example"))))[1], "y: f32[2]");
}

#[test]
fn a_call_that_passes_a_graph_has_unknown_outputs() {
    let nodes = [conditional("y = com.example.F(x)", doubled(), doubled()), node("z = Relu(x)")];
    let model = model(graph(&["x: f32[2]"], &nodes, &[], &["y"]));
    let model = load(&model.bytes(25, function("F", &["a"], &[], &["a"])));
    assert_eq!(types(&model)[1..], ["y: ?[*]", "z: f32[2]"]);
}

#[test]
fn a_branch_of_ir_version_3_lists_its_initializers_as_inputs() {
    let constant = |value| graph(&["k: f32[1]"], &[], &[floats("k", &[value])], &["k"]);
    let choice = conditional("y = If(c)", constant(1.0), constant(2.0));
    let model = load(&model(graph(&["c: bool[]"], &[choice], &[], &["y"])).int(1, 3));
    assert_eq!(run(&model, &[Tensor::scalar(false)]).unwrap(), [vector(&[2.0])]);
}

#[test]
fn an_inlined_node_counts_for_each_subgraph_around_it() {
    // Nodes without outputs are the cheapest that count.
    let idle = function("Idle", &["a"], &vec![node("_ = Relu(a)"); 10_000], &["a"]);
    let nest = |depth| {
        let wrap = |inner, level| {
            let name = format!("v{level}");
            branch(&[conditional(&format!("{name} = If(c)"), inner, branch(&[], "c"))], &name)
        };
        let body = (0..depth).fold(branch(&[node("t = com.example.Idle(c)")], "t"), wrap);
        model(body.bytes(11, value_info("c: bool[]"))).bytes(25, &idle)
    };
    assert_eq!(types(&load(&nest(1)))[1], "v0: bool[]");
    assert_refused(&nest(60), "expand to over 500000 nodes");
}

#[test]
fn a_newer_opset_is_a_warning_in_a_function_and_in_any_domain() {
    let warnings = |model: &Message| -> Vec<String> {
        load(model).import(&dialects::registry()).unwrap().warnings().map(Into::into).collect()
    };
    let calling = |text| model(graph(&["x: f32[2]"], &[node(text)], &[], &["y"]));
    let body = function("F", &["a"], &[node("b = Relu(a)")], &["b"]).bytes(9, opset("", 99));
    let found = warnings(&calling("y = com.example.F(x)").bytes(25, body));
    assert!(found[0].starts_with("opset 99 is newer than the specs"), "{found:?}");

    let perm = message().bytes(1, "perm").int(8, 0).int(20, 7);
    let nodes = [node("y = loco.tensor_transpose(x)").bytes(5, perm)];
    let at = |version| {
        model(graph(&["x: f32[2]"], &nodes, &[], &["y"])).bytes(8, opset("loco", version))
    };
    assert_eq!(warnings(&at(1)), [""; 0]);
    let expected = "opset 2 of loco is newer than the specs, so ops are read as in opset 1";
    assert_eq!(warnings(&at(2)), [expected]);
}
