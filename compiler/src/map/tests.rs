use std::path::Path;

use super::*;
use crate::load::load;
use crate::model::Kernel;
use crate::report::Format;
use crate::source::Sources;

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
fn compiled(expression: &str) -> Result<Map, String> {
    let dir = tempfile::tempdir().unwrap();
    let write = |name: &str, text| std::fs::write(dir.path().join(name), text).unwrap();
    write("dialect.yaml", "dialect: test\nsummary: A test.".to_owned());
    write("sample.yaml", format!("{SPEC}{expression}"));
    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let dialects = load(dir.path(), &mut sources, &mut diagnostics);
    assert!(!diagnostics.has_errors(), "{}", diagnostics.render(&sources, Format::Plain));
    let version = dialects[0].ops[0].latest();
    let Some(Kernel::Map(text)) = version.kernel.as_deref() else { panic!("no map kernel") };
    compile(text, version, &mut diagnostics)
        .ok_or_else(|| diagnostics.render(&sources, Format::Plain))
}

#[test]
fn lists_what_the_expression_reads() {
    let map = compiled(r#"if mode == "fast" { many.sum() } else { gain * x * x }"#).unwrap();
    assert_eq!(map.attrs, [2, 0]);
}

#[test]
fn compiles_only_the_loops_that_the_inputs_can_need() {
    let cases = [("x + 1", "f32"), ("n / 2", "i64"), ("n / 2.0", "f64"), ("!flag", "i64")];
    for (expression, expected) in cases {
        let tokens = compiled(expression).unwrap().to_token_stream().to_string().replace(' ', "");
        let is_compiled =
            |lane: &&str| tokens.contains(&format!("{lane}:::core::option::Option::Some"));
        let lanes: Vec<_> = ["f32", "f64", "i64", "u64"].into_iter().filter(is_compiled).collect();
        assert_eq!(lanes, [expected], "{expression}");
    }
}

#[test]
fn each_mistake_has_its_message() {
    let cases = [
        ("x * gian", "did you mean `gain`?"),
        ("x.powf(2)", "it is a function: `pow(x, ..)`"),
        ("ln(x)", "did you mean `log`?"),
        ("min(x)", "`min` takes 2 arguments, got 1"),
        ("x + flag", "expected a number, found a bool"),
        ("if x { 1 } else { 0 }", "expected a bool, found a number"),
        ("if flag { x }", "this `if` needs an `else`"),
        ("x + maybe", "`maybe` may be absent"),
        ("many + 1", "`many` is a list of tensors"),
        ("x.sum()", "only a variadic input has `sum()`"),
        ("x * sizes", "`sizes` has type `ints`"),
        ("x.shape[0]", "sees one element of each input"),
        ("x & 1", "but an input may hold floats"),
        ("(n >> 1) * 0.5", "this makes the expression compute in floats"),
        (r#"match mode { "fast" => x }"#, "no arm handles `exact`"),
        (r#"mode == "fats""#, "`mode` has no value `fats`"),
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
    for name in calls::function_names() {
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
    let examples: Vec<_> = manual.lines().filter_map(|line| line.strip_prefix("map: ")).collect();
    assert!(!examples.is_empty());
    for example in examples {
        compiled(example).unwrap_or_else(|error| panic!("{error}"));
    }
}
