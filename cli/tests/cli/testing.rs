//! `opspec test`

use crate::scratch::Scratch;

const DOUBLE: &str = r#"op: double
summary: Double each element.
inputs: {x: "f32[..dims]"}
outputs: {y: "f32[..dims]"}
kernel: {map: x * 2}
examples:
  - given: {x: "f32[n]"}
    expect: ["f32[n]"]
  - given: {x: [1, 2]}
    expect: [[2, 4]]
"#;

/// Its body gives the inferred shape only if the last two dims are equal.
const FLIP: &str = r#"op: flip
summary: Swap the last two axes.
inputs: {x: "f32[b, m, n]"}
attrs: {idle: {type: int, default: 0}}
outputs: {y: "f32[b, m, n]"}
kernel:
  body:
    y: loco.tensor_transpose(x, perm = [0, 2, 1])
examples:
  - given: {x: "f32[5,6,6]", idle: 9}
    expect: ["f32[5,6,6]"]
"#;

const SORT: &str = r#"op: sort
summary: Sort a vector.
inputs: {x: "f32[n]"}
outputs: {y: "f32[n]"}
kernel: rust
examples:
  - {given: {x: "f32[n]"}, expect: ["f32[n]"]}
  - {given: {x: "f32[2,2]"}, error: must be}
  - {given: {x: [2, 1]}, expect: [[1, 2]]}
  - {given: {x: [nan]}, error: cannot be ordered}
---
op: sort_twice
summary: Sort a vector twice.
inputs: {x: "f32[n]"}
outputs: {y: "f32[n]"}
kernel: {body: {y: my.sort(my.sort(x))}}
examples:
  - {given: {x: [2, 1]}, expect: [[1, 2]]}
---
op: guess
summary: Give what only Rust knows.
outputs: {y: "f32[?]"}
infer: rust
examples:
  - {given: {}, expect: ["f32[?]"]}
"#;

fn with(specs: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("op-specs/dialect.yaml", "dialect: my\nsummary: Mine.\n");
    scratch.write("op-specs/ops.yaml", specs);
    scratch
}

#[test]
fn right_examples_pass() {
    let ran = with(DOUBLE).opspec(&["test"]);
    assert_eq!(ran.gives(0, "").stdout, "2 examples, 24 rounds each, seed 0\n2 passed, 0 failed\n");
    assert_eq!(ran.stderr, "");
}

#[test]
fn a_wrong_example_is_shown_with_its_line_and_both_results() {
    let ran = with(&DOUBLE.replace("[2, 4]", "[2, 5]")).opspec(&["test"]);
    ran.gives(1, "error: example 2 of `my.double`: output 0 differs at element 1");
    ran.gives(1, "ops.yaml:9:5");
    ran.gives(1, "  expected: {type: \"f32[2]\", data: [2.0, 5.0]}\n       got: {type: \"f32[2]\", data: [2.0, 4.0]}");
    assert!(ran.stdout.ends_with("\n1 passed, 1 failed\n"), "{}", ran.stdout);

    let ran = with(&DOUBLE.replace("expect: [[2, 4]]", "error: too big")).opspec(&["test"]);
    ran.gives(1, "it gives no error").gives(1, "expected: an error with \"too big\"");
    with(&DOUBLE.replace("x * 2", "z")).opspec(&["test"]).gives(1, "named `z`");
}

#[test]
fn a_failing_variation_shrinks_to_an_example_that_fails() {
    let ran = with(FLIP).opspec(&["test"]);
    let (_, case) = ran.gives(1, "a variation fails").stderr.split_once("`examples`:\n").unwrap();
    let is_smallest = ["1,1,2", "1,2,1"].iter().any(|dims| {
        case.starts_with(&format!(
            "  - given: {{x: {{type: \"f32[{dims}]\", data: [0.0, 0.0]}}}}\n"
        ))
    });
    assert!(is_smallest, "{case}");
    let ran = with(&format!("{FLIP}{case}")).opspec(&["test", "--rounds", "0"]);
    ran.gives(1, "example 2 of `my.flip`: it gives an error").gives(1, "1 passed, 1 failed");
}

#[test]
fn a_printed_seed_gives_the_same_run_again() {
    let scratch = with(FLIP);
    let run = |seed: &str| scratch.opspec(&["test", "--rounds", "6", "--seed", seed]);
    let first = run("random");
    let again = run(first.stdout.lines().next().unwrap().rsplit(' ').next().unwrap());
    assert_eq!((first.stdout, first.stderr), (again.stdout, again.stderr));
    let statuses: Vec<_> = (0..8).map(|seed| run(&seed.to_string()).status).collect();
    assert!(statuses.contains(&0) && statuses.contains(&1), "{statuses:?}");
    run("lucky").gives(2, "expected `random`, or 0 to");
}

#[test]
fn what_needs_rust_is_skipped_unless_it_is_known_to_be_wrong() {
    let ran = with(SORT).opspec(&["test"]);
    ran.gives(0, "`cargo test`: my.guess, my.sort, my.sort_twice\n2 passed, 0 failed, 4 skipped\n");
    let ran = with(&SORT.replacen("[[1, 2]]", "[[1, 2, 3]]", 1)).opspec(&["test"]);
    ran.gives(1, "output 0 differs in its type").gives(1, "2 passed, 1 failed, 3 skipped");
}

#[test]
fn a_filter_picks_ops_by_a_part_of_their_names() {
    let scratch = with(&format!("{DOUBLE}---\n{SORT}"));
    scratch.opspec(&["test", "--filter", "DOUB"]).gives(0, "\n2 passed, 0 failed\n");
    scratch
        .opspec(&["test", "-f", "twice", "-f", "my.do"])
        .gives(0, "2 passed, 0 failed, 1 skipped");
    scratch
        .opspec(&["test", "-f", "triple"])
        .gives(1, "no op in op-specs has `triple` in its name");
}
