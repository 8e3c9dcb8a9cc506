//! Type sets, functions and templates from other dialects.

use std::path::Path;

use opspec::Registry;
use opspec_compiler::{Compilation, load::SpecFile};
use serde_json::json;

use crate::support::{evaluate, try_load};

const BASE: &str = "dialect: base
summary: Base.
type_sets: {small: [f16], reals: [small, f32]}
functions:
  twice: {params: {n: int}, body: n * 2}
  grown: {params: {n: int}, body: twice(n) + 1}
templates:
  vector: {types: {T: reals}, inputs: {x: 'T[n]'}, let: {spare: n}}
  growing: {template: vector, outputs: {y: 'T[grown(n)]'}}
";
const GROW: &str = "op: grow\nsummary: Grow.\ntemplate: growing\n";

/// The dialects `base` and `my`, the second with these lines in its `dialect.yaml`.
fn compile(shared: &str, op: &str) -> Compilation {
    let files = [
        SpecFile::new("base/dialect.yaml", BASE),
        SpecFile::new("my/dialect.yaml", format!("dialect: my\nsummary: Mine.\n{shared}")),
        SpecFile::new("my/op.yaml", op),
        SpecFile::new("next/dialect.yaml", "dialect: next\nsummary: Next.\nimport: base"),
        SpecFile::new("next/common.yaml", "functions: {far: {params: {n: int}, body: grown(n)}}"),
    ];
    Compilation::of_files(Path::new(""), files.into())
}

fn output(compilation: &Compilation, x: &str) -> String {
    let loaded = opspec_loader::dialects(compilation, &Registry::new()).unwrap();
    evaluate(&Registry::of(&loaded), json!({"op": "my.grow", "given": {"x": x}})).to_string()
}

#[test]
fn a_template_brings_what_it_names() {
    let compilation = compile("import: base", GROW);
    assert!(output(&compilation, "f16[3]").contains("f16[7]"));
    assert!(output(&compilation, "f64[3]").contains("must be one of f16, f32"));
    let report = compilation.report();
    assert!(report.matches("warning").count() == 1 && report.contains("`far`"), "{report}");
}

#[test]
fn imports_of_an_import_serve_only_its_definitions() {
    let op = |rule| {
        format!("op: grow\nsummary: A.\ninputs: {{x: 'f32[n]'}}\noutputs: {{y: 'f32[{rule}]'}}")
    };
    assert!(output(&compile("import: next", &op("far(n)")), "f32[3]").contains("f32[7]"));
    let report = compile("import: next", &op("twice(n)")).report();
    assert!(report.contains("no function is named `twice`"), "{report}");
}

#[test]
fn an_own_definition_hides_an_imported_one_unless_that_is_needed() {
    let own = "import: base\ntemplates: {growing: {template: vector, outputs: {y: 'T[n]'}}}";
    assert!(output(&compile(own, GROW), "f32[3]").contains("f32[3]"));
    for (own, message) in [
        (
            "functions: {twice: {params: {n: int}, body: n}}",
            "another function `twice` is imported from `base`",
        ),
        ("type_sets: {small: i8}", "another type set `small` is imported from `base`"),
        ("templates: {vector: {category: a}}", "another template `vector` is imported from `base`"),
    ] {
        let report = compile(&format!("import: base\n{own}"), GROW).report();
        assert!(report.matches("error").count() == 1 && report.contains(message), "{report}");
    }
}

#[test]
fn an_unknown_dialect_is_one_error() {
    let report = compile("import: bass", GROW).report();
    assert!(
        report.matches("error").count() == 1 && report.contains("did you mean `base`?"),
        "{report}"
    );
}

#[test]
fn a_built_in_dialect_can_be_imported() {
    let spec = include_str!("../../../tests/integration/specs/importing/pick.yaml");
    let registry = try_load("import: onnx", spec).unwrap();
    let answer =
        evaluate(&registry, json!({"op": "my.pick", "given": {"x": "u8[2,3]", "axis": 2}}));
    assert!(answer["error"].as_str().unwrap().contains("no axis 2"), "{answer}");
}
