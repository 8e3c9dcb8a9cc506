use std::{fs, path::Path};

use opspec::{ErrorKind, Registry, Tensor, dialects};
use serde_json::json;

use crate::support::{evaluate, load, try_load};

#[test]
fn every_built_in_function_is_interpreted() {
    // A request cannot hold a graph.
    let all = opspec_compiler::rules::BUILTINS.iter();
    let checks = all.filter(|it| !it.signature().contains("graph")).map(|it| json!(it.example));
    let spec = json!({"op": "all", "summary": "Uses each.", "inputs": {"x": "i64[2,3]"}, "constraints": Vec::from_iter(checks), "outputs": {"y": "f32[]"}});
    let given = json!({"x": [[1, 2, 3], [4, 5, 6]]});
    assert_eq!(
        evaluate(&load(&spec.to_string()), json!({"op": "my.all", "given": given}))["outputs"],
        json!(["f32[]"])
    );
}

#[test]
fn a_mistake_is_reported_as_check_reports_it() {
    let error = try_load("", "op: a\nsummary: A.\ninputs: {x: 'f32[n]'}\noutputs: {y: 'f32[nn]'}");
    let error = error.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Parse);
    for part in ["no input, attribute or dim is named `nn`", "ops.yaml:4:", "did you mean `n`?"] {
        assert!(error.message().contains(part), "{error}");
    }
}

#[test]
fn an_op_with_a_rust_kernel_infers_and_says_why_it_cannot_run() {
    let registry =
        load("op: a\nsummary: A.\ninputs: {x: 'f32[n]'}\noutputs: {y: 'f32[2*n]'}\nkernel: rust");
    assert_eq!(
        evaluate(&registry, json!({"op": "my.a", "given": {"x": [1.0]}}))["outputs"],
        json!(["f32[2]"])
    );
    let op = registry.builder("my.a").unwrap().build().unwrap();
    let error = op.run([&Tensor::vector(vec![1.0_f32])]).unwrap_err();
    assert_eq!(
        error.message(),
        "the op's kernel is in Rust, so it runs only where its spec is compiled"
    );
}

#[test]
fn an_op_inferred_in_rust_gives_what_its_patterns_say() {
    let registry = load(
        "op: a\nsummary: A.\ntypes: {T: floats}\ninputs: {x: 'T[..b, n]'}\nconstraints: [n > 1]\n\
         outputs: {y: 'T[..b, kept, n + 1]', z: 'i64[..others, n]'}\ninfer: rust",
    );
    let answer = |x| evaluate(&registry, json!({"op": "my.a", "given": {"x": x}}));
    assert_eq!(answer("f16[m,3]")["outputs"], json!(["f16[m,?,4]", "i64[*]"]));
    assert!(answer("f16[m,1]")["error"].as_str().unwrap().contains("`n > 1` does not hold"));
}

#[test]
fn a_body_calls_its_own_ops_and_known_ones() {
    let registry = load(
        "op: twice\nsummary: A.\ninputs: {x: 'f32[n]'}\noutputs: {y: 'f32[n]'}\nkernel: {map: 2 * x}\n---\n\
         op: both\nsummary: B.\ninputs: {x: 'f32[n]'}\noutputs: {y: 'f32[n]'}\n\
         kernel: {body: {y: 'onnx.Add(my.twice(x), 1.0)'}}",
    );
    let answer = evaluate(&registry, json!({"op": "my.both", "given": {"x": [1.0, 4.0]}}));
    assert_eq!(answer["outputs"][0]["data"], json!([3.0, 9.0]));
}

#[test]
fn a_map_tells_enum_values_apart_after_one_is_removed() {
    let registry = load(
        "op: a\nsummary: A.\ninputs: {x: 'f32[n]'}\noutputs: {y: 'f32[n]'}\n\
         attrs: {mode: {type: enum, values: [old, up, down]}}\n\
         kernel: {map: 'match mode { \"up\" => x + 1, \"down\" => x - 1, _ => x }'}\n\
         versions: {2: {attrs: {mode: {values: {remove: [old]}}}}}",
    );
    for (version, mode, expected) in [(1, "up", 6.0), (2, "up", 6.0), (2, "down", 4.0)] {
        let request =
            json!({"op": "my.a", "version": version, "given": {"x": [5.0], "mode": mode}});
        assert_eq!(evaluate(&registry, request)["outputs"][0]["data"], json!([expected]));
    }
}

#[test]
fn a_dialect_replaces_one_of_its_name() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("dialect.yaml"), "dialect: tfl\nsummary: Mine.").unwrap();
    fs::write(dir.path().join("a.yaml"), "op: mine\nsummary: A.\noutputs: {y: 'f32[]'}").unwrap();
    let registry = opspec_loader::load(dir.path(), &dialects::registry()).unwrap();
    let names = registry.ops().filter(|op| op.dialect() == "tfl").map(|op| op.name());
    assert_eq!(Vec::from_iter(names), ["mine"]);
    assert!(registry.get("onnx.Relu").is_some());
}

#[test]
fn a_missing_folder_is_named() {
    let error = opspec_loader::load(Path::new("no/such"), &Registry::new()).unwrap_err();
    assert!(error.message().contains("no/such"), "{error}");
}
