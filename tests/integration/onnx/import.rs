//! Reading a model's graph.

use opspec::{
    Tensor, dialects,
    onnx::{ImportOptions, Model},
};

use super::{assert_refused, assert_says, load, run, types, types_with, vector, wire::*};

fn add() -> Message {
    model(graph(&["a: f32[n,1]", "b: f32[n,4]"], &[node("y = Add(a, b)")], &[], &["y"]))
}

fn with_nodes(nodes: &[Message]) -> Message {
    model(graph(&["x: f32[2,3]"], nodes, &[], &["y"]))
}

#[test]
fn symbols_keep_the_names_that_the_model_gives_them() {
    let inputs = ["x: f32[batch,past + 1,?,?,-1]"];
    let model = load(&model(graph(&inputs, &[node("y = Relu(x)")], &[], &["y"])));
    assert_eq!(types(&model)[1], "y: f32[batch,'past + 1',?,?,?]");
}

#[test]
fn files_that_are_no_models_say_what_they_are() {
    let whole = add().0;
    let cases: [(&[u8], &str); 10] = [
        (b"", "it is empty"),
        (&whole[..20], "truncated after 20 bytes"),
        (&whole[..2], "it has no graph"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        (b"\x80\x02\x8a\nl", "a Python pickle"),
        (b"\x02\0\0\0\0\0\0\0{\"a\"", "a safetensors file"),
        (b"\x89PNG\r\n\x1a\n\0\0", "of another format"),
        (b"PK\x03\x04\0\0", "zip archive"),
        (b"ir_version: 8\ngraph {}\n", "it is text"),
        (&floats("t", &[1.0]).0, "of another format"),
    ];
    for (bytes, part) in cases {
        assert_says(Model::from_bytes(bytes.to_vec()), part);
    }
    assert_refused(&message().int(1, 8).bytes(7, graph(&[], &[], &[], &[])), "no opset import");
}

#[test]
fn no_damaged_byte_causes_a_panic() {
    let nodes =
        [node("r = Reshape(x, s)"), node("y = Concat(r, r)").bytes(5, int_attribute("axis", 0))];
    let whole = model(graph(&["x: f32[n,6]"], &nodes, &[int64s("s", &[-1, 3])], &["y"])).0;
    let (registry, mut refused) = (dialects::registry(), 0);
    for (at, byte) in (0..whole.len()).flat_map(|at| [0, 1, 0x7f, 0xff].map(|byte| (at, byte))) {
        let mut damaged = whole.clone();
        damaged[at] = byte;
        let folded = Model::from_bytes(damaged)
            .and_then(|model| model.fold(&registry, &ImportOptions::new()));
        refused += usize::from(folded.is_err());
    }
    assert!(refused > whole.len(), "only {refused} were refused");
}

#[test]
fn faults_in_the_wiring_are_told_apart() {
    let cases = [
        (["y = Relu(t)", "t = Relu(y)"], "node \"t\": the graph has a cycle"),
        (["t = Relu(x)", "y = Relu(y)"], "the graph has a cycle"),
        (
            ["t = Relu(x)", "y = Relu(u)"],
            "it reads \"u\", which no input, initializer or node defines",
        ),
        (["y = Relu(x)", "y = Relu(x)"], "the tensor \"y\" is defined twice"),
        (["t = Relu(x)", "u = Relu(t)"], "nothing defines the output \"y\""),
        (["t = Relu(x)", "y = Relu(x, t)"], "it has 2 inputs, and version 14 takes 1"),
        (["t = Relu(x)", "y = Add(_, t)"], "input `A` is missing"),
        (["t = Relu(x)", "y = Sum(x, _, t)"], "a member of `data_0` is left out"),
        (["t = Relu(x)", "y, z = Relu(t)"], "the number of outputs must be 1, got 2"),
        (
            ["t = Relu(x)", "y = org.other.Op(t)"],
            "no opset is imported for the domain \"org.other\"",
        ),
    ];
    for (nodes, part) in cases {
        assert_refused(&with_nodes(&nodes.map(node)), part);
    }
}

#[test]
fn an_invalid_node_is_named_with_its_inputs() {
    let nodes = [node("y = Reshape(x, s)").bytes(3, "head/reshape")];
    let model = model(graph(&["x: f32[2,3]"], &nodes, &[int64s("s", &[4])], &["y"]));
    assert_refused(
        &model,
        "onnx.Reshape \"head/reshape\": 6 elements do not fill shape [4]\n  data: f32[2,3]",
    );
}

#[test]
fn attributes_are_checked_and_tell_like_nodes_apart() {
    let cast = |text, to| node(text).bytes(5, int_attribute("to", to));
    let model = load(&with_nodes(&[
        cast("t = Cast(x)", 7),
        cast("u = Cast(x)", 10),
        cast("y = Cast(x)", 7),
    ]));
    assert_eq!(types(&model)[1..], ["t: i64[2,3]", "u: f16[2,3]", "y: i64[2,3]"]);
    assert_refused(
        &with_nodes(&[cast("y = Cast(x)", 99)]),
        "to: 99 is the code of no known element type",
    );
    assert_refused(&with_nodes(&[cast("y = Relu(x)", 1)]), "has no attribute `to`");
    let twice = cast("y = Cast(x)", 1).bytes(5, int_attribute("to", 7));
    assert_refused(&with_nodes(&[twice]), "the attribute \"to\" is given twice");
}

#[test]
fn the_highest_import_of_a_domain_picks_the_version() {
    let body =
        graph(&["x: f32[1,3]"], &[node("y = Squeeze(x, axes)")], &[int64s("axes", &[0])], &["y"]);
    let old = message().int(1, 7).bytes(7, body).bytes(8, opset("", 11));
    assert_refused(&old, "version 11 takes 1");
    assert_eq!(types(&load(&old.bytes(8, opset("ai.onnx", 13))))[2], "y: f32[3]");
}

#[test]
fn an_op_named_in_another_style_gets_a_hint() {
    let model = load(&model(graph(&["x: f32[2]"], &[node("y = leaky_relu(x)")], &[], &["y"])));
    assert_says(
        types_with(&model, &ImportOptions::new().strict(true)),
        "onnx.leaky_relu has no spec (there is one for LeakyRelu)",
    );
}

#[test]
#[cfg(feature = "com_microsoft")]
fn the_normalizations_of_onnxruntime_are_found_in_the_default_domain() {
    let nodes =
        [node("t = SimplifiedLayerNormalization(x, s)"), node("y = LayerNormalization(t, s)")];
    let body = graph(&["x: f32[n,4]", "s: f32[4]"], &nodes, &[], &["y"]);
    let old = message().int(1, 10).bytes(7, body).bytes(8, opset("", 14));
    assert_eq!(types(&load(&old))[2..], ["t: f32[n,4]", "y: f32[n,4]"]);
}

#[test]
fn an_op_without_a_spec_is_a_warning_unless_strict() {
    let nodes = [node("t = com.example.Op(x)"), node("u = com.example.Op(x)"), node("y = Relu(x)")];
    let body = graph(&["x: f32[2]"], &nodes, &[], &["y"]).bytes(13, value_info("t: f32[5]"));
    let model = load(&model(body));
    assert_eq!(types(&model)[1..], ["t: ?[*]", "u: ?[*]", "y: f32[2]"]);
    let imported = model.import(&dialects::registry()).unwrap();
    let warning = "com.example.Op has no spec, so the outputs of node \"t\" and 1 more are unknown";
    assert_eq!(imported.warnings().collect::<Vec<_>>(), [warning]);
    assert_says(
        types_with(&model, &ImportOptions::new().strict(true)),
        "node \"t\": com.example.Op has no spec",
    );
    assert_eq!(
        types_with(&model, &ImportOptions::new().trust_declared(true)).unwrap()[1],
        "t: f32[5]"
    );
}

#[test]
fn a_newer_opset_and_a_wrong_declaration_are_warnings() {
    let body = graph(&["x: f32[2]"], &[node("y = Relu(x)")], &[], &["y: f32[3]"]);
    let model = load(&model(body).bytes(8, opset("", 99)));
    let imported = model.import(&dialects::registry()).unwrap();
    let warnings: Vec<_> = imported.warnings().collect();
    assert!(warnings[0].starts_with("opset 99 is newer than the specs"), "{warnings:?}");
    assert_eq!(warnings[1], "output \"y\" is declared as f32[3], but it is f32[2]");
}

#[test]
fn a_given_input_type_replaces_a_symbol_everywhere() {
    let with = |name, ty: &str| {
        types_with(&load(&add()), &ImportOptions::new().input(name, ty.parse().unwrap()))
    };
    assert_eq!(with("a", "f32[8,?]").unwrap(), ["a: f32[8,1]", "b: f32[8,4]", "y: f32[8,4]"]);
    assert_eq!(with("b", "?[rows,cols]").unwrap()[2], "y: f32[rows,cols]");
    assert_eq!(with("a", "f32[1..=8,1]").unwrap()[1], "b: f32[n:1..=8,4]");
    assert_says(with("a", "f32[8]"), "input \"a\" is f32[n,1], so it cannot be f32[8]");
    assert_says(with("a", "i64[8,1]"), "so it cannot be i64[8,1]");
    assert_says(with("c", "f32[8]"), "no input \"c\"; it has [\"a\", \"b\"]");
}

#[test]
fn an_input_with_an_initializer_has_a_default() {
    let body = graph(
        &["x: f32[1]", "w: f32[1]"],
        &[node("y = Add(x, w)")],
        &[floats("w", &[10.0])],
        &["y"],
    );
    let (model, registry) = (load(&model(body)), dialects::registry());
    assert_eq!(run(&model, &[vector(&[1.0])]).unwrap(), [vector(&[11.0])]);
    assert_eq!(model.import(&registry).unwrap().defaulted_inputs().collect::<Vec<_>>(), ["w"]);
    let given =
        model.import_with(&registry, &ImportOptions::new().input("w", "?[*]".parse().unwrap()));
    assert_eq!(
        given.unwrap().graph().run(&[vector(&[1.0]), vector(&[2.0])]).unwrap(),
        [vector(&[3.0])]
    );
}

#[test]
fn left_out_inputs_and_outputs_keep_the_places_of_the_others() {
    let nodes = [node("_, y = Split(c)").bytes(5, int_attribute("num_outputs", 2))];
    let nodes = [[node("c = Clip(x, _, top, _)")], nodes].concat();
    let top = tensor("top", FLOAT, &[]).bytes(9, float_bytes(&[2.0]));
    let model = load(&model(graph(&["x: f32[4]"], &nodes, &[top], &["y"])));
    assert_eq!(run(&model, &[vector(&[0.0, 0.0, -5.0, 5.0])]).unwrap(), [vector(&[-5.0, 2.0])]);
}

#[test]
fn a_huge_declared_tensor_is_inferred_without_being_allocated() {
    let size = 1 << 20;
    let nodes = [node("z = ConstantOfShape(s)"), node("y = Add(z, w)")];
    let constants = [int64s("s", &[size, size]), tensor("w", FLOAT, &[size, size])];
    let model = load(&model(graph(&[], &nodes, &constants, &["y"])));
    assert_eq!(types(&model)[3], "y: f32[1048576,1048576]");
    let stripped = load(&super::wire::model(graph(&[], &[], &constants, &["w"])));
    assert_says::<Vec<Tensor>>(
        run(&stripped, &[]),
        "takes 4398046511104 bytes, and the file holds 0",
    );
}

#[test]
fn a_model_from_before_opset_imports_has_opset_1() {
    let body = graph(&["x: f32[2]"], &[node("y = Identity(x)")], &[], &["y"]);
    assert_eq!(types(&load(&message().int(1, 2).bytes(7, body)))[1], "y: f32[2]");
}

#[test]
fn generators_of_huge_tensors_are_not_run_by_inference() {
    let scalar = |name, value| tensor(name, INT64, &[]).int(7, value);
    let constants =
        [int64s("s", &[1 << 40]), scalar("zero", 0), scalar("one", 1), scalar("end", 1 << 40)];
    let sparse = message().bytes(1, int64s("w", &[1])).bytes(2, int64s("", &[0])).int(3, 1 << 40);
    for text in ["y = Expand(one, s)", "y = Tile(s, s)", "y = Range(zero, end, one)", "y = Neg(w)"]
    {
        let body = graph(&[], &[node(text)], &constants, &["y"]).bytes(15, &sparse);
        assert_eq!(types(&load(&model(body))).last().unwrap(), "y: i64[1099511627776]", "{text}");
    }
}

#[test]
fn small_constants_with_a_huge_product_are_not_multiplied_by_inference() {
    let pair = |at: u8| format!("{}{}", char::from(b'a' + at), char::from(b'A' + at * 7 % 26));
    let terms: Vec<_> = (0..40).map(|at| pair(at % 26)).collect();
    let equation = message().bytes(1, "equation").bytes(4, terms.join(",") + "->").int(20, 3);
    let einsum = node(&format!("y = Einsum({})", ["w"; 40].join(", "))).bytes(5, equation);
    let matrix = tensor("w", FLOAT, &[8, 8]).bytes(9, float_bytes(&[1.0; 64]));
    let model = load(&model(graph(&[], &[einsum], &[matrix], &["y"])));
    let graph = model.import(&dialects::registry()).unwrap().into_graph();
    assert_eq!(graph.value(graph.outputs()[0]).to_string(), "f32[]");
}
