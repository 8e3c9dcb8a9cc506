//! Formulas that are interpreted. `tests/integration/specs/formulas` has those that are compiled too.

use opspec::{Dim, Registry, Tensor, Value};
use opspec_compiler::typed::{BUILTINS, ELEMENT_FUNCTIONS, FORMULA_BUILTINS};
use serde_json::{Value as Json, json};

use crate::support::{evaluate, load, try_load};

const SAMPLE: &str = "op: a
summary: An op with much to read.
types: {T: numbers}
inputs:
  x: T[m, n]
  places: {type: 'i64[?]', optional: true}
  like: {type: 'f32[*]', shape_only: true, optional: true}
attrs: {count: {type: int, default: 0}}
outputs: {y: 'T[m]'}
kernel:
  formula:
";

/// The op with these lines as its formula.
fn sample(lines: &str) -> opspec::Result<Registry> {
    try_load(
        "",
        &(SAMPLE.to_owned()
            + &lines.lines().map(|line| format!("    {line}\n")).collect::<String>()),
    )
}

fn answer(lines: &str, mut given: Json) -> Json {
    given["x"] = json!({"type": "i32[2,2]", "data": [1, 2, 3, -7]});
    evaluate(
        &sample(lines).unwrap_or_else(|error| panic!("{error}")),
        json!({"op": "my.a", "given": given}),
    )
}

#[test]
fn each_mistake_has_its_message_and_place() {
    let cases = [
        ("y[i]: x[i]", "`x` has rank 2, and this has 1 index"),
        ("y[i]: x[i, 0, ..[0], 0]", "`x` has rank 2, and this has at least 3 indices"),
        ("y[i, j]: x[i, j]", "`y` has rank 1, and this has 2 indices"),
        ("y[i]: x[i, j]", "no input, attribute or dim is named `j`"),
        ("z[i < m]: x[i, 0]", "the output `y` has no formula"),
        ("yy[i]: x[i, 0]", "did you mean `y`?"),
        ("y: x[0, 0]", "a formula's key names the position too"),
        ("y[0]: x[0, 0]", "an index in a key is a name"),
        ("y[i]: (0..x[i, 0]).sum()", "an element is used as a size"),
        ("y[i]: positions([x[i, 0]]).len()", "an element is used as a size"),
        ("y[i]: x[i, x[i, 0]]", "an element that may be a float is no position"),
        ("y[i]: x[i, [0]]", "put `..` before a list of indices"),
        ("y[i]: x.get(i, 0)", "give a fallback"),
        ("y[i]: x + 1", "name the position"),
        ("y[i]: x[i, 0].exp()", "`exp(...)` is a function"),
        ("y[i]: x[i, 0] & 1", "expected integer element, found float element"),
        ("y[i]: y.rank", "only the elements of `y` can be read"),
        ("y[i]: between(0, 1)", "a formula must compute its values"),
        ("y[i]: 1\nx[i < m]: 2", "`x` is no output, and the name is taken"),
        ("y[i]: 1\ny[j]: 2", "`y` has two formulas"),
        ("y[i]: t[i, 0]\nt[i < m, j]: 2", "a key gives the size of every index, or of none"),
        ("y[i]: places[i]", "this tensor may be absent"),
        ("y[i]: 2 * x.get(i, 0)", "expected a number, found optional float element"),
        ("y[i]: if i > 0 { true } else { 0.5 }", "`as int` makes a bool 0 or 1"),
        ("y[k][i]: 1", "`y` is one tensor"),
    ];
    for (lines, expected) in cases {
        let error = sample(lines).expect_err(lines).to_string();
        assert!(error.contains(expected) && error.contains("ops.yaml:1"), "{lines}\n{error}");
    }
}

#[test]
fn an_optional_output_that_is_read_gives_its_sizes() {
    let spec = "op: a\nsummary: A.\ninputs: {x: 'f32[n]'}\noutputs: {y: 'f32[n]', sum: {type: 'f32[n]', optional: true}}\n\
                kernel: {formula: {'y[i]': '2 * sum[i]', 'sum[KEY]': 'x[i] + 1'}}";
    let error = try_load("", &spec.replace("KEY", "i")).unwrap_err();
    assert!(error.message().contains("`sum` may not be asked for"), "{error}");
    let answer = evaluate(
        &load(&spec.replace("KEY", "i < n")),
        json!({"op": "my.a", "given": {"x": [2.0]}}),
    );
    assert_eq!(answer["outputs"], json!([{"type": "f32[1]", "data": [6.0]}]));
}

#[test]
fn a_run_that_goes_wrong_says_where() {
    let cases = [
        (
            "y[i]: x[i, i + 1]",
            "my.a: the position x[1, 2] is out of range for the shape [2, 2], in the formula for y[1]",
        ),
        ("y[i]: x[i, -1] + 1", "the position x[0, -1] is out of range"),
        (
            "y[i]: x.get(..[i]).unwrap_or(0)",
            "the position x[0] has another rank than the shape [2, 2]",
        ),
        ("y[i]: x[i, 0] / (x[0, 0] - 1)", "integer division by zero"),
        ("y[i]: y[1 - i] + 1", "y[0] is defined in terms of itself"),
        ("y[i]: t[0]\nt[i < t[0] as int]: 1", "the shape of t depends on its elements"),
        ("y[i]: t[0]\nt[i < count - 1]: 1", "t would have a negative size"),
        ("y[i]: (0..i64::MAX).len()", "too many steps"),
        ("y[i]: x[i, (0.0 / 0.0) as int]", "NaN is used as a position"),
    ];
    for (lines, expected) in cases {
        let answer = answer(lines, json!({}));
        assert!(
            answer["error"].as_str().is_some_and(|error| error.contains(expected)),
            "{lines}\n{answer}"
        );
    }
}

#[test]
fn elements_and_positions_each_keep_their_arithmetic() {
    let cases = [
        ("y[i]: x[i, 1] / 2", [1, -3]),
        ("y[i]: (i - 1) / 2", [-1, 0]),
        ("y[i]: x[i, 1] % 2", [0, -1]),
        ("y[i]: round(x[i, 0] / 2.0)", [0, 2]),
        ("y[i]: round(i + 0.5)", [1, 2]),
        ("y[i]: x[i, 0] + 2147483647", [i32::MIN, i32::MIN + 2]),
        ("y[i]: (0..i).map(|j| x[i, j]).max()", [i32::MIN, 3]),
        ("y[i]: (0..n).fold(0, |a, j| a + x[i, j] / 2.0) * 2", [3, -4]),
        ("y[i]: places.map_or(5, |p| x[p[i], 0])", [3, 1]),
        ("y[i]: (0..count).len()", [70_000, 70_000]),
        ("y[i]: t[0]\nt[k < count]: t.get(k + 1).unwrap_or(0) + 1", [70_000, 70_000]),
    ];
    for (lines, expected) in cases {
        let answer = answer(lines, json!({"places": [1, 0], "count": 70_000}));
        assert_eq!(answer["outputs"][0]["data"], json!(expected), "{lines}\n{answer}");
    }
}

#[test]
fn every_built_in_is_interpreted() {
    let builtins = FORMULA_BUILTINS.iter().chain(BUILTINS);
    let concrete =
        builtins.filter(|builtin| builtin.is_concrete()).map(|builtin| builtin.example.to_owned());
    let functions = ELEMENT_FUNCTIONS.iter().flat_map(|function| {
        let call = move |x| format!("{}({})", function.name, vec![x; function.arity()].join(", "));
        ["1", "1.0", "x[]", "x[] * 1.0"].map(|x| format!("{0} == {0}", call(x)))
    });
    let checks: Vec<_> = concrete.chain(functions).collect();
    let op = |(number, check)| {
        json!({"op": format!("a{number}"), "summary": "A.", "inputs": {"x": "i32[]"}, "outputs": {"y": "bool[]"},
            "kernel": {"formula": {"y[]": check}}})
        .to_string()
    };
    let registry = load(&Vec::from_iter(checks.iter().enumerate().map(op)).join("\n---\n"));
    for (number, check) in checks.iter().enumerate() {
        let answer = evaluate(&registry, json!({"op": format!("my.a{number}"), "given": {"x": 1}}));
        assert_eq!(answer["outputs"][0]["data"], json!([true]), "{check}\n{answer}");
    }
}

#[test]
fn moved_elements_may_be_symbolic_or_of_any_width() {
    let registry = load(
        "op: a\nsummary: A.\ntypes: {T: any}\ninputs: {x: 'T[n]'}\noutputs: {y: 'T[n + 1]'}\n\
         kernel: {formula: {'y[i]': 'x.get(n - 1 - i).unwrap_or(0)'}}",
    );
    let op = registry.builder("my.a").unwrap().build().unwrap();
    let shape = registry.builder("onnx.Shape").unwrap().build().unwrap();
    let shape = shape.infer([&"f32[b,3]".parse::<Value>().unwrap()]).unwrap();
    let elements = op.infer([&shape.outputs()[0]]).unwrap().outputs()[0].elements().unwrap();
    assert_eq!(Vec::from_iter(elements.iter().map(Dim::to_string)), ["3", "b", "0"]);

    let moved = op.run([&Tensor::vector(vec![u64::MAX, 1])]).unwrap();
    assert_eq!(moved[0].as_slice::<u64>().unwrap(), [1, u64::MAX, 0]);
}

#[test]
fn the_manual_lists_the_built_ins_and_its_examples_hold() {
    let manual = std::fs::read_to_string("../docs/formulas.md").unwrap();
    for builtin in FORMULA_BUILTINS {
        let row = [
            format!("`{}`", builtin.signature()),
            builtin.doc.into(),
            format!("`{}`", builtin.example),
        ];
        let row = format!("| {} |", row.map(|cell| cell.replace('|', "\\|")).join(" | "));
        assert!(manual.contains(&row), "{row}");
    }
    let specs: Vec<_> =
        manual.split("```yaml\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(specs.len() > 5);
    crate::support::check_examples(&specs.join("---\n"));
}

#[test]
fn the_formulas_that_are_tested_compiled_hold_when_loaded() {
    crate::support::check_examples_in("../tests/integration/specs/formulas".as_ref());
}
