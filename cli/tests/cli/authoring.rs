//! `check`, `expand`, `new`, `schema` and `completions`.

use serde_json::Value;

use crate::scratch::{Scratch, checkout};

const URL: &str = "https://example.com/opspec.git";

fn dialect() -> Scratch {
    let mut scratch = Scratch::new();
    scratch.opspec(&["new", "dialect", "My Ops", "--git", URL]).gives(0, "`my_ops`");
    scratch.dir.push("My Ops");
    scratch.opspec(&["new", "op", "LeakyRelu"]).gives(0, "leaky_relu.yaml");
    scratch
}

fn edit(scratch: &Scratch, from: &str, to: &str) {
    let file = "op-specs/leaky_relu.yaml";
    scratch.write(file, &scratch.read(file).replacen(from, to, 1));
}

#[test]
fn a_scaffold_checks_cleanly() {
    let scratch = dialect();
    let ran = scratch.opspec(&["check", "--deny-warnings"]);
    assert_eq!(
        ran.gives(0, "").stdout,
        "my_ops: 1 op, 1 example\nNo errors. `opspec test` runs the examples.\n"
    );
    assert_eq!(scratch.opspec(&["check", "--format", "json"]).gives(0, "").stdout, "[]\n");
    assert!(scratch.read("Cargo.toml").contains(&format!("opspec = {{ git = \"{URL}\"")));
    assert!(scratch.read("op-specs/leaky_relu.yaml").contains("$schema=schema.json"));
    assert_eq!(scratch.read("op-specs/schema.json"), scratch.opspec(&["schema"]).stdout);
}

#[test]
fn specs_start_with_no_crate_and_can_get_one_later() {
    let mut scratch = Scratch::new();
    scratch.opspec(&["new", "dialect", "mine"]).gives(0, "`mine`");
    scratch.dir.push("mine");
    assert_eq!(scratch.dir.read_dir().unwrap().count(), 1);
    scratch.opspec(&["new", "op", "first"]).gives(0, "first.yaml");
    scratch.opspec(&["test"]).gives(0, "1 passed, 0 failed");
    scratch.write("op-specs/dialect.yaml", "dialect: mine\nsummary: Edited.\n");
    scratch.opspec(&["new", "dialect", ".", "--git", URL]).gives(0, "Created a crate");
    assert!(scratch.read("src/lib.rs").contains("dialect!(\"op-specs\")"));
    assert!(scratch.read("op-specs/dialect.yaml").contains("Edited."));
}

#[test]
fn errors_go_to_stderr_or_as_json_to_stdout() {
    let scratch = dialect();
    edit(&scratch, "floats", "flots");
    for command in ["check", "expand"] {
        let ran = scratch.opspec(&[command, "op-specs"]);
        ran.gives(1, "leaky_relu.yaml:5:6").gives(1, "^^^^^ did you mean `floats`?");
        assert_eq!(ran.stdout, "");
    }
    let ran = scratch.opspec(&["check", "--format", "json"]);
    let json: Value = serde_json::from_str(&ran.gives(1, "").stdout).unwrap();
    assert_eq!((&json[0]["line"], &json[0]["column"]), (&5.into(), &6.into()));
    assert_eq!(ran.stderr, "");
    scratch.opspec(&["check", "nowhere"]).gives(1, "cannot read the specs");
}

#[test]
fn warnings_fail_only_when_denied() {
    let scratch = dialect();
    edit(&scratch, "outputs:", "let: {idle: 1}\noutputs:");
    scratch.opspec(&["check"]).gives(0, "`idle` is never used");
    scratch.opspec(&["check", "--deny-warnings"]).gives(1, "`--deny-warnings` is set");
}

#[test]
fn new_never_replaces_a_file_or_writes_a_bad_one() {
    let scratch = dialect();
    edit(&scratch, "floats", "f32");
    for (args, status, message) in [
        (&["op", "leaky_relu"][..], 1, "leaky_relu.yaml already exists"),
        (&["op", "leaky_relu_builder"], 1, "both need the Rust name `LeakyReluBuilder`"),
        (&["op", "../up: 1"], 1, "`../up: 1` is not a valid name"),
        (&["op", "relu", "--dir", "src"], 1, "there is no dialect.yaml in src"),
        (&["dialect", ".", "--git", URL], 1, "Cargo.toml already exists"),
        (&["dialect", "3d", "--git", URL], 1, "`3d` is not a valid name"),
        (&["dialect", "opspec", "--git", URL], 1, "a crate cannot be named `opspec`"),
        (&["dialect", "other", "--path", "src"], 1, "not the top folder of an opspec checkout"),
        (&["dialect", "."], 1, "dialect.yaml already exists"),
        (&["dialect", "other", "--path", ".", "--git", URL], 2, "cannot be used with"),
    ] {
        scratch.opspec(&[&["new"], args].concat()).gives(status, message);
    }
    assert!(scratch.read("op-specs/leaky_relu.yaml").contains("T: f32"));
    let count = |folder| scratch.dir.join(folder).read_dir().unwrap().count();
    assert_eq!((count(""), count("op-specs")), (4, 3));

    for name in ["common", "null", "True"] {
        scratch.opspec(&["new", "op", name]).gives(0, "Created");
    }
    scratch.opspec(&["check"]).gives(0, "4 ops");
}

#[test]
fn the_schema_and_the_manual_have_the_same_keys() {
    let schema: Value = serde_json::from_str(&Scratch::new().opspec(&["schema"]).stdout).unwrap();
    let manual = std::fs::read_to_string(checkout().join("docs/spec-format.md")).unwrap();
    let records = schema["definitions"].as_object().unwrap().values();
    let keys: Vec<_> = records.filter_map(|r| r["properties"].as_object()).flatten().collect();
    for (key, property) in &keys {
        assert!(property["description"].is_string(), "{key}");
        let forms = [format!("`{key}`"), format!("{key}:")];
        assert!(forms.iter().any(|form| manual.contains(form)), "the manual lacks `{key}`");
    }
    for table in manual.split("| key | holds |\n|---|---|\n").skip(1) {
        let cells = table.lines().map_while(|row| row.split('|').nth(1));
        for key in cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)) {
            assert!(keys.iter().any(|(known, _)| *known == key), "the schema lacks `{key}`");
        }
    }
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish"] {
        Scratch::new().opspec(&["completions", shell]).gives(0, "deny-warnings");
    }
}

#[test]
fn expanded_code() {
    // The code names its files. A path longer than any line wraps alike on every machine.
    let (scratch, folder) = (Scratch::new(), "long".repeat(25));
    for file in ["dialect.yaml", "pool.yaml"] {
        let spec = std::fs::read_to_string(checkout().join("tests/ui/specs/stubs").join(file));
        scratch.write(&format!("{folder}/{file}"), &spec.unwrap());
    }
    let specs = scratch.dir.join(folder).canonicalize().unwrap();
    let specs = specs.to_str().unwrap();
    let code = scratch.opspec(&["expand", specs]).gives(0, "").stdout.replace(specs, "SPECS");
    insta::assert_snapshot!(code);
}

#[test]
fn a_body_is_checked_against_the_built_in_ops() {
    let scratch = Scratch::new();
    let spec = include_str!("../../../tests/integration/specs/manual/halve_and_flip.yaml");
    scratch.write("op-specs/dialect.yaml", "dialect: mine\nsummary: Ops of my own.\n");
    scratch.write("op-specs/op.yaml", spec);
    scratch.opspec(&["check", "op-specs"]).gives(0, "1 op");
    scratch.opspec(&["new", "op", "another"]).gives(0, "Created");
    scratch.write("op-specs/op.yaml", &spec.replace("equation", "equaton"));
    scratch.opspec(&["check", "op-specs"]).gives(1, "did you mean `equation`?");
}
