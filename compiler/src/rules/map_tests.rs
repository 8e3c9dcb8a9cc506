use std::path::Path;

use super::elements::function_names;
use crate::{
    Compilation,
    load::SpecFile,
    plan::MapPlan,
    typed::{Kernel, Map},
};

const SPEC: &str = "
op: sample
summary: An op with everything that an expression can read.
inputs:
  x: f32[*]
  n: i32[*]
  flag: bool[*]
  maybe: {type: 'f32[*]', optional: true}
  many: {type: 'f32[*]', variadic: true}
attrs:
  gain: float
  sizes: ints
  mode: {type: enum, values: [fast, exact]}
outputs:
  y: f32[*]
kernel:
  map: >
    ";

/// The kernel for an expression, or its rendered errors.
fn compiled(expression: &str) -> Result<(Map, MapPlan), String> {
    let files = vec![
        SpecFile::new("dialect.yaml", "dialect: test\nsummary: A test."),
        SpecFile::new("sample.yaml", format!("{SPEC}{expression}")),
    ];
    let compilation = Compilation::of_files(Path::new(""), files);
    if compilation.has_errors() {
        return Err(compilation.report());
    }
    let dialect = &compilation.dialects[0];
    let version = &dialect.ops[0].versions[0];
    let Kernel::Map(map) = &version.kernel else { panic!("no map kernel") };
    Ok((map.clone(), MapPlan::new(map, dialect.model.ops[0].latest(), version)))
}

#[test]
fn lists_what_the_expression_reads() {
    let (_, map) = compiled(r#"if mode == "fast" { many.sum() } else { gain * x * x }"#).unwrap();
    assert_eq!(map.attrs, [2, 0]);
}

#[test]
fn compiles_only_the_loops_that_the_inputs_can_need() {
    let cases = [("x + 1", "f32"), ("n / 2", "i64"), ("n / 2.0", "f64"), ("!flag", "i64")];
    for (expression, expected) in cases {
        let lanes: Vec<_> =
            compiled(expression).unwrap().0.lanes.iter().map(|l| l.name()).collect();
        assert_eq!(lanes, [expected], "{expression}");
    }
}

#[test]
fn each_mistake_has_its_message() {
    let cases = [
        ("x * gian", "did you mean `gain`?"),
        ("x.powf(2)", "it is a function: `pow(x, ..)`"),
        ("ln(x)", "did you mean `log`?"),
        ("min(x)", "`min` takes 2 arguments, found 1"),
        ("x + flag", "expected number, found bool"),
        ("if x { 1 } else { 0 }", "expected bool, found number"),
        ("if flag { x }", "this `if` has no `else`"),
        ("x + maybe", "`maybe` may be absent"),
        ("many + 1", "`many` is a list of tensors"),
        ("x.sum()", "only a variadic input has `sum()`"),
        ("x * sizes", "`sizes` has type `ints`"),
        ("x.shape[0]", "sees one element of each input"),
        ("x & 1", "but an input may hold floats"),
        ("(n >> 1) * 0.5", "this makes the expression compute in floats"),
        (r#"match mode { "fast" => x }"#, r#"has no arm for `"exact"`"#),
        (r#"mode == "fats""#, r#"the enum has no value "fats""#),
        ("x * 2f32", "a number takes no suffix"),
        ("n + 99999999999999999999", "does not fit in 64 bits"),
    ];
    for (expression, expected) in cases {
        let error = compiled(expression).expect_err(expression);
        assert!(error.contains(expected) && error.contains("sample.yaml:18:"), "{error}");
    }
}

#[test]
fn the_manual_names_every_function_and_its_expressions_compile() {
    let manual = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/map.md");
    let manual = std::fs::read_to_string(manual).unwrap();
    for name in function_names() {
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
    let examples: Vec<_> = manual.lines().filter_map(|line| line.strip_prefix("map: ")).collect();
    assert!(!examples.is_empty());
    for example in examples {
        compiled(example).unwrap_or_else(|error| panic!("{error}"));
    }
}
