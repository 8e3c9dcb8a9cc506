//! Past each stated limit there is one clear error, and large dialects are within them.

use opspec_compiler::report::Format;

use crate::support::Checked;

const OP: &str = "op: a\nsummary: A.\noutputs: {y: 'f32[]'}\n";

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

#[track_caller]
fn assert_refused(op: &str, common: &str, message: &str) {
    let rendered = Checked::new(&[("a.yaml", op), ("common.yaml", common)]).render(Format::Plain);
    let first = rendered.lines().next().unwrap_or_default();
    assert!(first.starts_with("error: ") && first.contains(message), "{first}");
}

#[track_caller]
fn assert_only_error(files: &[(&str, impl AsRef<[u8]>)], message: &str) {
    let rendered = Checked::new(files).render(Format::Plain);
    let errors: Vec<_> = rendered.lines().filter(|line| line.starts_with("error: ")).collect();
    assert!(matches!(errors[..], [only] if only.contains(message)), "{errors:?}");
}

/// The refusal comes before any rule is checked, so a wrong one in the first op goes unreported.
#[track_caller]
fn assert_refused_first(op: &str, common: &str, message: &str) {
    let wrong = "op: Abs\nsummary: A.\noutputs: {y: 'f32[undefined]'}";
    assert_only_error(&[("0.yaml", wrong), ("a.yaml", op), ("common.yaml", common)], message);
}

fn ops_of_template(count: usize) -> String {
    lines(count, |i| format!("---\n{{op: a{i}, template: t}}"))
}

#[test]
fn file_size() {
    assert_refused(&"#".repeat((1 << 20) + 1), "", "a spec file may have at most 1 MiB");
}

#[test]
fn yaml_nesting() {
    for nest in ["[".repeat(1 << 19), "[".repeat(100) + &"]".repeat(100), "- ".repeat(10_000)] {
        assert_refused(&format!("{OP}lower:\n  {nest}"), "", "nested at most 64 deep");
    }
    for level in ["[a), ", "[']', ", "[ # ]\n  ", "[\"]\n ]\", ", "[\"\\\"]\", "] {
        assert_refused(&format!("{OP}lower: {}", level.repeat(50_000)), "", "at most 64 deep");
    }
    assert_refused(&format!("{OP}lower: &me [*me]"), "", "nested at most 64 deep");
}

#[test]
fn alias_expansion() {
    let doubling = lines(40, |i| format!("  - &a{} [*a{i}, *a{i}]", i + 1));
    assert_refused(&format!("{OP}lower:\n  - &a0 x\n{doubling}"), "", "aliases expand this file");
    let (long, uses) = ("x".repeat(100_000), "*long, ".repeat(10_000));
    assert_refused(&format!("{OP}lower: [&long {long}, {uses}]"), "", "aliases expand this file");
}

#[test]
fn template_chains_and_arguments() {
    let chain = |count, keys: &str| {
        let link = |i| format!("  t{i}: {{template: t{}, {keys}}}", i + 1);
        format!("templates:\n{}  t{count}: {{params: [x], doc: $x}}", lines(count, link))
    };
    let op = format!("{OP}template: t0\nwith: {{x: abcdefgh}}");
    assert_refused(&op, &chain(4_000, "params: []"), "at most 32 templates");
    assert_refused(&op, &chain(30, "params: [x], with: {x: $x$x}"), "by more than 1 MiB");
    assert_refused(&op, &chain(30, "params: [x], with: {x: [$x, $x]}"), "by more than 1 MiB");
}

#[test]
fn type_set_chains() {
    let chain = lines(4_000, |i| format!("  set{i}: [set{}]", i + 1));
    assert_refused(OP, &format!("type_sets:\n{chain}  set4000: f32"), "nest at most 32 deep");
}

#[test]
fn members_and_versions() {
    let attrs = lines(513, |i| format!("  a{i}: int"));
    assert_refused(&format!("{OP}attrs:\n{attrs}"), "", "at most 512 entries");
    let values = lines(513, |i| format!("    v{i},"));
    let mode = format!("attrs:\n  mode: {{type: enum, values: {{add: [\n{values}    ]}}}}");
    assert_refused(&format!("{OP}{mode}"), "", "at most 512 entries");
    assert_refused(&lines(4_097, |i| format!("k{i}: 1")), "", "at most 4096 keys");
    let versions = lines(128, |i| format!("  {}: {{}}", i + 2));
    assert_refused(&format!("{OP}versions:\n{versions}"), "", "at most 128 versions");
}

#[test]
fn rule_length_and_depth() {
    let with_rule = |rule: String| format!("{OP}constraints:\n  - check: '{rule}'");
    assert_refused(&with_rule("true && ".repeat(3_000) + "true"), "", "at most 16384 bytes");
    let arms = format!("match 1 {{ {} _ => ", "0 => true,".repeat(60));
    for rule in [
        "(".repeat(900) + "true" + &")".repeat(900),
        "!".repeat(9_000) + "true",
        arms.repeat(4) + "true" + &"}".repeat(4),
    ] {
        assert_refused(&with_rule(rule), "", "nested too deeply");
    }
}

#[test]
fn chains_of_lets_and_functions_do_not_overflow_the_stack() {
    let lets = lines(500, |i| format!("  a{i}: a{} + 1", i + 1));
    let op = format!("{OP}constraints: [a0 > 0]\nlet:\n{lets}  a500: 1");
    assert_refused(&op, "", "deep");
    let functions = lines(2_000, |i| format!("  g{i}: {{body: g{}() + 1}}", i + 1));
    let common = format!("functions:\n{functions}  g2000: {{body: 1}}");
    assert_refused(&format!("{OP}constraints: ['g0() > 0']"), &common, "deep");
}

#[test]
fn what_templates_and_versions_repeat() {
    let doc = "x".repeat(500_000);
    let common = format!("templates: {{t: {{summary: A., outputs: {{y: 'f32[]'}}, doc: {doc}}}}}");
    assert_refused_first(
        &ops_of_template(4_000),
        &common,
        "ops of a dialect may add up to at most 16",
    );
    let versions = lines(100, |i| format!("  {}: {{}}", i + 2));
    assert_refused_first(&format!("{OP}doc: {doc}\nversions:\n{versions}"), "", "at most 16 MiB");
    let attrs = lines(100, |i| format!("  a{i}: {{type: int, since: {}}}", i + 2));
    assert_refused_first(&format!("{OP}doc: {doc}\nattrs:\n{attrs}"), "", "at most 16 MiB");
}

#[test]
fn what_arguments_and_changes_add() {
    let doc = "x".repeat(500_000);
    let versions = lines(100, |i| format!("  {}: {{}}", i + 3));
    let op = format!("{OP}versions:\n  2: {{let: {{a: {doc}}}}}\n{versions}");
    assert_refused(&op, "", "at most 16 MiB");
    let template = "summary: A., outputs: {y: 'f32[]'}, params: [x], doc: ".to_owned();
    let common = format!("templates: {{t: {{{template}{}}}}}", "$x".repeat(500));
    let ops =
        lines(40, |i| format!("---\n{{op: a{i}, template: t, with: {{x: {}}}}}", &doc[..999]));
    assert_refused(&ops, &common, "at most 16 MiB");
}

#[test]
fn ops_in_a_dialect() {
    assert_refused_first(&ops_of_template(4_096), "", "a dialect may have at most 4096 ops");
}

#[test]
fn files_in_a_dialect() {
    let names: Vec<_> = (0..9).map(|index| format!("{index}.yaml")).collect();
    let unread = "]".repeat(1 << 20);
    let aliases = format!("doc: [&a {}, {}]", "x".repeat(20_000), "*a, ".repeat(50));
    for text in [unread, aliases] {
        let files: Vec<_> = names.iter().map(|name| (name.as_str(), &text)).collect();
        assert_only_error(&files, "the files of a dialect may add up to at most 8 MiB");
    }
}

#[test]
fn rules_that_templates_repeat() {
    let long = format!("1 + {}1 > 0", " ".repeat(16_000));
    for keys in [
        format!("constraints: [{long}]"),
        format!("constraints: [{{check: true, message: {long}}}]"),
        format!("let: {{a: {long}}}"),
        format!("kernel: {{map: {long}}}"),
        format!("lower: {{other: {{y: {long}}}}}"),
    ] {
        let common = format!("templates: {{t: {{summary: A., outputs: {{y: 'f32[]'}}, {keys}}}}}");
        assert_refused_first(&ops_of_template(140), &common, "rules of a dialect may add up to");
    }
}

#[test]
fn values_in_a_message() {
    let op =
        |count| format!("{OP}constraints: [{{check: true, message: '{}'}}]", "{1}".repeat(count));
    assert_eq!(Checked::new(&[("a.yaml", op(64))]).dialect().ops.len(), 1);
    for count in [65, 100_000] {
        assert_only_error(&[("a.yaml", op(count))], "a message may print at most 64 values");
    }
}

#[test]
fn what_messages_repeat() {
    let (long, holes) = (format!("1 + {}1", " ".repeat(16_000)), "{long}".repeat(64));
    let constraints = lines(3, |_| format!("  - {{check: true, message: '{holes}'}}"));
    let op = format!("{OP}let: {{long: {long}}}\nconstraints:\n{constraints}");
    assert_refused(&op, "", "the rules of a dialect may add up to at most 2 MiB");
}

fn many_ops(count: usize, dim: &str) -> Checked {
    let op = |i| {
        format!("---\nop: op{i}\nsummary: An op.\ninputs:\n  x: f32[n]\noutputs:\n  y: f32[{dim}]")
    };
    Checked::new(&[("all.yaml", lines(count, op))])
}

#[test]
fn two_thousand_ops_in_one_file() {
    assert_eq!(many_ops(2_000, "n").dialect().ops.len(), 2_000);
}

#[test]
fn two_thousand_errors_in_one_file() {
    let checked = many_ops(2_000, "m");
    assert!(checked.render(Format::Plain).ends_with("\nand at least 900 more\n"));
    let all: serde_json::Value = serde_json::from_str(&checked.render(Format::Json)).unwrap();
    assert_eq!(all.as_array().unwrap().len(), 1_000);
    assert_eq!((&all[0]["line"], &all[0]["column"]), (&7.into(), &10.into()));
    assert!(many_ops(101, "m").render(Format::Plain).ends_with("\nand 1 more\n"));
}
