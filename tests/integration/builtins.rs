//! Holds the compiler's table of built-ins against the runtime and the manual.

use std::fmt::Write;

use opspec_compiler::rules::BUILTINS;

use crate::generated::assert_current;

opspec::dialect!("./specs/builtins");

/// The spec has a constraint for each built-in, so its example runs them all.
#[test]
fn the_spec_has_the_example_of_each_builtin() {
    let mut checks = String::new();
    for builtin in BUILTINS {
        writeln!(checks, "  - check: {:?}", builtin.example).unwrap();
    }
    assert_current(
        "tests/integration/specs/builtins/every_builtin.yaml",
        "constraints:\n",
        &checks,
    );
}

#[test]
fn no_example_is_left_undecided() {
    let op = EveryBuiltin::builder().build().unwrap();
    assert_eq!(op.validate(EveryBuiltinInputs::new()), Ok(vec![]));
}

#[test]
fn the_manual_lists_each_builtin() {
    let mut rows = String::new();
    for builtin in BUILTINS {
        let [signature, example] =
            [&builtin.signature(), builtin.example].map(|code| code.replace('|', "\\|"));
        writeln!(rows, "| `{signature}` | {} | `{example}` |", builtin.doc).unwrap();
    }
    assert_current("docs/rules.md", "| built-in | gives | example |\n|---|---|---|\n", &rows);
}
