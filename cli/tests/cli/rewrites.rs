//! Rule sets: the built-in ones, the manual's, and wrong ones that their tests must catch.

use crate::scratch::{Scratch, checkout};

#[test]
fn the_built_in_sets_pass_their_tests() {
    let sets = checkout().join("cli/rule-sets");
    Scratch::new().opspec(&["test", sets.to_str().unwrap()]).gives(0, " 0 failed\n");
}

#[test]
fn the_manual_shows_a_rewrite_that_is_tested() {
    let spec = include_str!("../../../tests/integration/specs/rewrites/tidy/softsign.yaml");
    assert!(include_str!("../../../docs/rewrites.md").contains(spec));
}

#[test]
fn a_wrong_rule_fails_its_test() {
    let wrong = "is rewritten wrongly";
    for (rule, given, problem) in [
        // Integers round.
        ("match: {y: 'onnx.Mul(onnx.Div(x, 2), 2)'}\nreplace: {y: x}", "", wrong),
        // Only a permutation that is its own inverse.
        (
            "attrs: {p: ints}\nreplace: {y: x}\n\
             match: {y: 'onnx.Transpose(onnx.Transpose(x, perm = p), perm = p)'}",
            ", p: [0, 2, 1]",
            "a variation",
        ),
        // Only at rank 3.
        (
            "match: {y: onnx.Transpose(x)}\n\
             replace: {y: 'onnx.Transpose(x, perm = (0..x.rank).with_all([0, -1], [x.rank - 1, 0]))'}",
            "",
            "a variation",
        ),
        // Only along the last axis.
        (
            "attrs: {a: int}\nmatch: {y: 'onnx.Softmax(onnx.Neg(x), axis = a)'}\n\
             replace: {y: 'onnx.Softmax(onnx.Mul(x, -1))'}",
            ", a: -1",
            wrong,
        ),
        (
            "match: {y: onnx.Abs(x)}\nreplace: {when: x.rank > 5, steps: {y: x}}",
            "",
            "does not apply",
        ),
    ] {
        let scratch = Scratch::new();
        scratch.write("op-specs/dialect.yaml", "dialect: mine\nsummary: Rules.\n");
        let head = "rewrite: wrong\nsummary: Wrong.\ntypes: {T: [f32, i32]}\ninputs: {x: 'T[*]'}";
        let example = format!("examples:\n  - given: {{x: 'f32[2,3,4]'{given}}}");
        scratch.write("op-specs/rule.yaml", &format!("{head}\n{rule}\n{example}\n"));
        scratch.opspec(&["test", "--rounds", "200"]).gives(1, problem);
    }
}
