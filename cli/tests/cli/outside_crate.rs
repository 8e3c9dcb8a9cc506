//! A crate with one dependency, one line of Rust and no build script.

use serde_json::json;

use crate::scratch::{Scratch, checkout};

const DOUBLE: &str = r#"
op: double
summary: Double each element.
inputs: {x: "i32[n]"}
outputs: {y: "i32[n]"}
kernel: {map: x * 2}
examples:
  - given: {x: [1, 2]}
    expect: [{type: "i32[2]", data: [2, 4]}]
"#;

#[test]
fn yaml_alone_gives_tested_ops() {
    let scratch = Scratch::new();
    let manifest = format!(
        "[package]\nname = \"outside\"\nedition = \"2021\"\n\n[dependencies]\n\
         opspec = {{ path = {}, default-features = false }}\n",
        json!(checkout())
    );
    scratch.write("Cargo.toml", &manifest);
    scratch.write("src/lib.rs", "opspec::dialect!(\"op-specs\");\n");
    scratch.write("op-specs/dialect.yaml", "dialect: outside\nsummary: Ops of my own.\n");
    scratch.write("op-specs/double.yaml", DOUBLE);
    let test = || scratch.cargo(&["test", "--lib"]);
    test().gives(0, "double_example_1 ... ok");

    let again = DOUBLE.replace("op: double", "op: again");
    scratch.write("op-specs/more ops/again.yaml", &again);
    test().gives(101, "again.yaml is newer than the build");

    scratch.write("op-specs/double.yaml", &DOUBLE.replace("[2, 4]", "[2, 5]"));
    test().gives(101, "double_example_1 ... FAILED").gives(101, "again_example_1 ... ok");

    // A mistake, and then its correction, are each noticed.
    scratch.write("op-specs/double.yaml", &DOUBLE.replace("x * 2", "z * 2"));
    test().gives(101, "double.yaml:6:15");
    scratch.write("op-specs/double.yaml", DOUBLE);
    test().gives(0, "3 passed");
}

#[test]
fn the_dependency_may_be_renamed_and_lints_forbidden() {
    let scratch = Scratch::new();
    let manifest = format!(
        "[package]\nname = \"renaming\"\nedition = \"2021\"\n\n[dependencies]\n\
         specs = {{ package = \"opspec\", path = {}, default-features = false }}\n",
        json!(checkout())
    );
    scratch.write("Cargo.toml", &manifest);
    let source = "#![forbid(warnings, dead_code, unused_must_use)]\n\
                  mod one { specs::dialect!(\"op-specs/outside\"); }\n\
                  mod all { specs::dialect!(\"op-specs\"); }\n";
    scratch.write("src/lib.rs", source);
    scratch.write("op-specs/outside/dialect.yaml", "dialect: outside\nsummary: Ops of my own.\n");
    scratch.write("op-specs/outside/double.yaml", DOUBLE);
    scratch.cargo(&["test", "--lib"]).gives(0, "4 passed");
}
