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

#[test]
fn a_rule_matches_the_versions_that_compute_the_same() {
    let op = "op: halve\nsummary: Halve.\ntypes: {T: f32}\ninputs: {x: 'T[..d]'}\noutputs: {y: 'T[..d]'}\n\
              kernel: {map: x / 2}\nversions:\n  2: {kernel: {map: x * 0.5}}\n  3: {types: {T: [f32, f64]}}\n";
    let rule = "rewrite: drop\nsummary: Drop.\ninputs: {x: 'f32[*]'}\nmatch: {y: mine.halve(x)}\nreplace: {y: x}\n";
    let scratch = Scratch::new();
    scratch.write("specs/dialect.yaml", "dialect: mine\nsummary: Ops.\n");
    scratch.write("specs/ops.yaml", &format!("{op}---\n{rule}"));
    let registry =
        opspec_loader::load(scratch.dir.join("specs"), &opspec::Registry::new()).unwrap();
    for (version, fired) in [(1, 0), (2, 1), (3, 1)] {
        let mut graph = opspec::Graph::new();
        let x = graph.input("x", "f32[n]".parse::<opspec::Value>().unwrap()).unwrap();
        let halve = registry.builder("mine.halve").unwrap().version(version).build().unwrap();
        let y = graph.add(halve, [x]).unwrap();
        graph.output(y).unwrap();
        let counts = graph.rewrite(&Vec::from_iter(registry.dialects())).unwrap();
        assert_eq!(counts.len(), fired, "version {version}");
    }
}
