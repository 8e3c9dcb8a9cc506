//! Writing models.

mod transform;

use std::fs;

use opspec::{
    Registry, dialects,
    onnx::{ImportOptions, Model},
};

use super::{
    assert_says, load,
    nested::{branch, conditional, function},
    types_with,
    wire::*,
};

/// The types that a model declares, found by reading it without any specs.
pub fn declared(model: &Model) -> Vec<String> {
    let imported =
        model.import_with(&Registry::new(), &ImportOptions::new().trust_declared(true)).unwrap();
    imported.tensors().map(|(name, ty)| format!("{name}: {ty}")).collect()
}

#[test]
fn a_model_is_written_back_as_it_was_read() {
    let entry = || message().bytes(1, "key").bytes(2, "value");
    let relu =
        node("y = Relu(x)").bytes(6, "doc").bytes(9, entry()).bytes(10, message().bytes(1, "gpus"));
    let sequence =
        message().bytes(1, "s").bytes(2, message().bytes(4, message()).bytes(6, "IMAGE"));
    let body = (message()
        .bytes(1, relu)
        .bytes(2, "g")
        .bytes(5, floats("w", &[1.0]).bytes(16, entry()))
        .bytes(10, "doc"))
    .each(11, [value_info("x: f32[n,0]").bytes(3, "doc").bytes(4, entry()), sequence])
    .bytes(12, value_info("y"))
    .bytes(13, value_info("w: f32[1]"))
    .bytes(14, message().bytes(1, "x").bytes(2, entry()))
    .bytes(15, message().bytes(1, floats("sparse", &[])))
    .bytes(16, entry());
    let file = (message()
        .int(1, 11)
        .bytes(2, "producer")
        .bytes(3, "")
        .bytes(4, "org")
        .int(5, 0)
        .bytes(6, [0xff]))
    .bytes(7, &body)
    .bytes(8, opset("", 18))
    .bytes(14, entry())
    .bytes(20, message().bytes(1, &body).bytes(2, &body).bytes(3, entry()).bytes(4, entry()))
    .bytes(
        25,
        function("F", &["a"], &[], &["a"])
            .bytes(11, int_attribute("k", 0))
            .bytes(12, value_info("a"))
            .bytes(13, "o")
            .bytes(14, entry()),
    )
    .bytes(26, message().bytes(1, "gpus").int(2, 2));
    assert_eq!(load(&file).to_bytes().unwrap(), file.0);
}

#[test]
fn a_newer_ir_version_is_read_but_not_rewritten() {
    let model = load(&model(graph(&["x: f32[2]"], &[], &[], &["x"])).int(1, 15));
    assert_eq!(types_with(&model, &ImportOptions::new()).unwrap(), ["x: f32[2]"]);
    let folder = tempfile::tempdir().unwrap();
    assert_says(model.save(folder.path().join("m.onnx")), "IR version 15");
    assert_says(model.to_bytes(), "IR version 15");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn inferred_types_are_written_over_declared_ones() {
    let concat = |text| node(text).bytes(5, int_attribute("axis", 0));
    let nodes = [
        concat("t = Concat(x, x)"),
        node("u = com.example.Op(t)"),
        node("v = com.example.Op(t)"),
        node("y = Relu(t)"),
    ];
    let body = graph(&["x: f32[n,?,k]"], &nodes, &[], &["y: f32[rows,kept,5]"]);
    let model = load(&model(body.each(13, ["t: i64[9]", "u: f32[7]"].map(value_info))));
    let options = ImportOptions::new().input("x", "f32[?,?,4]".parse().unwrap());
    let annotated =
        model.import_with(&dialects::registry(), &options).unwrap().annotated().unwrap();
    let expected =
        ["x: f32[n,?,4]", "t: f32['2*n',?,4]", "u: f32[7]", "v: ?[*]", "y: f32['2*n',kept,4]"];
    assert_eq!(declared(&annotated), expected);
}

/// What a model declares of its last tensor, as written by default and with presumptions.
fn last_written(file: &Message) -> [String; 2] {
    let model = load(file);
    let imported = model.import(&dialects::registry()).unwrap();
    [imported.annotated(), imported.annotated_presuming()]
        .map(|written| declared(&written.unwrap()).pop().unwrap())
}

#[test]
fn a_presumed_size_is_written_only_on_request() {
    let nodes = ["n = Shape(x)", "last = Sub(n, one)", "y = Slice(x, last, n)"].map(node);
    let file = |output| model(graph(&["x: f32[n]"], &nodes, &[int64s("one", &[1])], &[output]));
    let [certain, presumed] = last_written(&file("y"));
    assert_eq!(presumed, "y: f32[1]");
    assert!(certain.starts_with("y: f32[") && certain != presumed, "{certain}");
}

#[test]
fn a_default_value_decides_no_written_size() {
    let nodes = [node("y = Relu(x)")];
    let file = model(graph(&["x: f32[n]"], &nodes, &[floats("x", &[1.0, 2.0])], &["y"]));
    assert_eq!(last_written(&file), ["y: f32[n]", "y: f32[2]"]);
    assert_eq!(last_written(&file.int(1, 3))[0], "y: f32[2]");

    let nodes = [node("y = Expand(x, s)")];
    let inputs = ["x: f32[1]", "s: i64[1]"];
    let file = model(graph(&inputs, &nodes, &[int64s("s", &[5])], &["y: f32[rows]"]));
    assert_eq!(last_written(&file), ["y: f32[rows]", "y: f32[5]"]);
}

#[test]
fn what_a_dead_node_requires_is_not_written() {
    let nodes = [node("unused = MatMul(x, w)"), node("y = Relu(x)")];
    let file = model(graph(&["x: f32[n]"], &nodes, &[floats("w", &[1.0, 2.0])], &["y"]));
    assert_eq!(last_written(&file), ["y: f32[n]", "y: f32[2]"]);
}

#[test]
fn a_file_is_replaced_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("m.onnx");
    fs::write(&path, model(graph(&["x: f32[2]"], &[node("y = Relu(x)")], &[], &["y"]))).unwrap();
    let permissions = fs::metadata(&path).unwrap().permissions();
    let model = Model::open(&path).unwrap();
    model.import(&dialects::registry()).unwrap().annotated().unwrap().save(&path).unwrap();
    assert_eq!(declared(&Model::open(&path).unwrap())[1], "y: f32[2]");
    assert_eq!(fs::metadata(&path).unwrap().permissions(), permissions);
    assert_says(model.save(folder.path()), "is not a regular file");
    assert_says(model.save(folder.path().join("absent/m.onnx")), "m.onnx: ");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn unknown_fields_are_kept_at_every_level() {
    let marked = |message: Message| message.bytes(900, "vendor").int(901, 7);
    let shape = marked(message().bytes(1, marked(message().int(1, 2))));
    let ty = marked(message().bytes(1, marked(message().int(1, FLOAT).bytes(2, shape))));
    let info = |name| marked(message().bytes(1, name).bytes(2, &ty));
    let nodes = [marked(node("t = Relu(x)")), node("y = Neg(t)")];
    let body = graph(&[], &nodes, &[], &[]).bytes(11, info("x")).bytes(12, info("y"));
    let file = (message().int(1, 10).bytes(7, marked(body.bytes(13, info("t")))))
        .bytes(8, marked(opset("", 18)))
        .bytes(25, marked(function("F", &["a"], &[], &["a"])));
    let (file, registry) = (marked(file), dialects::registry());
    let model = load(&file);
    let annotated = model.import(&registry).unwrap().annotated().unwrap();
    assert_eq!(annotated.to_bytes().unwrap(), file.0);
    let folded = model.fold(&registry, &ImportOptions::new()).unwrap();
    assert_eq!(folded.model().to_bytes().unwrap(), file.0);
}

#[test]
fn changing_a_static_input_size_outdates_the_declared_sizes() {
    let with = |size: &str| {
        let arm = || branch(&[node("t = Neg(x)")], &format!("t: f32[{size}]"));
        let nodes = [conditional("y = If(c)", arm(), arm()), node("u = com.example.Op(x)")];
        let inputs = [&format!("x: f32[{size}]"), "c: bool[]"];
        load(&model(graph(&inputs, &nodes, &[], &["y", &format!("u: f32[{size}]")])))
    };
    let (model, registry) = (with("77"), dialects::registry());
    let options = ImportOptions::new().input("x", "f32[8]".parse().unwrap()).trust_declared(true);
    assert_eq!(types_with(&model, &options).unwrap()[3], "u: ?[*]");
    let annotated = model.import_with(&registry, &options).unwrap().annotated().unwrap();
    let folded = model.fold(&registry, &options).unwrap();
    for written in [&annotated, folded.model()] {
        assert_eq!(declared(written), ["x: f32[8]", "c: bool[]", "y: f32[8]", "u: f32[?]"]);
        let old_size = message().int(1, 77).0;
        assert!(!written.to_bytes().unwrap().windows(2).any(|pair| pair == old_size));
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through() {
    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["m.onnx", "link.onnx"].map(|name| folder.path().join(name));
    fs::write(&file, "old").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    let model = model(graph(&["x: f32[2]"], &[], &[], &["x"]));
    load(&model).save(&link).unwrap();
    assert!(link.is_symlink() && fs::read(&file).unwrap() == model.0);

    fs::remove_file(&file).unwrap();
    load(&model).save(&link).unwrap();
    assert!(link.is_symlink() && fs::read(&file).unwrap() == model.0, "a dangling link");

    fs::remove_file(&file).unwrap();
    std::os::unix::fs::symlink("link.onnx", &file).unwrap();
    assert_says(load(&model).save(&link), "its links lead in a circle");
}
