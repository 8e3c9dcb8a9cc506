//! What the loader makes of specs that are right.

use std::fs;

use opspec_compiler::model::{DType, Literal, Op, Version};
use opspec_compiler::{diagnostic::Diagnostics, report::Format};
use opspec_compiler::{load, source::Sources};

use crate::support::Checked;

fn op(spec: &str, common: &str) -> Op {
    Checked::new(&[("a.yaml", spec), ("common.yaml", common)]).dialect().ops.remove(0)
}

fn checks(version: &Version) -> Vec<&str> {
    version.constraints.iter().map(|constraint| constraint.check.as_str()).collect()
}

#[test]
fn versions_change_what_came_before() {
    let spec = "
op: a
summary: A.
since: 2
types: {T: floats}
inputs: {x: 'T[n]', extra: {type: 'T[]', since: 4, until: 6}}
attrs: {mode: {type: enum, values: [p, q], default: p}}
constraints: [{id: size, check: n > 0}, n < 9]
outputs: {y: 'T[n]'}
versions:
  9: {constraints: {remove: size}, attrs: {mode: {default: null}}}
  3:
    note: Wider.
    types: {T: {add: [int32], remove: [f16, bf16]}}
    attrs: {mode: {values: {add: [r], remove: [q]}}}
    constraints: [{id: size, check: n > 1}, n != 5]
";
    let versions = op(spec, "").versions;
    let summary: Vec<_> =
        versions.iter().map(|v| (v.since, v.inputs[1].present, &*v.note)).collect();
    assert_eq!(
        summary,
        [(2, false, ""), (3, false, "Wider."), (4, true, ""), (7, false, ""), (9, false, "")]
    );
    assert_eq!(versions[1].types[0].domain, [DType::I32, DType::F32, DType::F64]);
    let allowed = |v: &Version| v.attrs[0].values.iter().map(|v| v.present).collect::<Vec<_>>();
    assert_eq!(allowed(&versions[0]), [true, true, false]);
    assert_eq!(allowed(&versions[1]), [true, false, true]);
    assert_eq!(checks(&versions[1]), ["n > 1", "n < 9", "n != 5"]);
    assert_eq!(checks(&versions[4]), ["n < 9", "n != 5"]);
    assert_eq!(versions[3].attrs[0].default, Some(Literal::String("p".to_owned())));
    assert_eq!(versions[4].attrs[0].default, None);
}

#[test]
fn an_op_merges_over_its_templates() {
    let common = "
templates:
  history:
    types: {T: f32}
    versions: {3: {types: {T: {add: f64}}}, 8: {types: {T: {add: f16}}}, 9: {}}
  sized:
    template: history
    params: [name, limit, start]
    summary: Costs $5, at most ${limit}th.
    inputs: {$name: 'T[n]'}
    attrs: {k: {type: ints, default: $start}, spare: int}
    constraints: [n <= $limit]
  unary:
    outputs: {y: 'T[n]'}
";
    let spec = "
op: a
since: 5
template: [sized, unary]
with: {name: x, limit: 7, start: [1]}
inputs: {x: {doc: Own.}}
attrs: {spare: null}
constraints: [n > 0]
versions: {8: {types: {T: {add: i8}}}, 9: null}
";
    let op = op(spec, common);
    assert_eq!(op.summary, "Costs $5, at most 7th.");
    let [first, last] = &op.versions[..] else { panic!("{} versions", op.versions.len()) };
    assert_eq!((first.since, &*first.types[0].domain), (5, &[DType::F32, DType::F64][..]));
    assert_eq!(last.types[0].domain, [DType::I8, DType::F16, DType::F32, DType::F64]);
    assert_eq!((&*first.inputs[0].doc, first.inputs[0].patterns[0].as_str()), ("Own.", "T[n]"));
    assert_eq!(first.attrs.len(), 1);
    assert_eq!(first.attrs[0].default, Some(Literal::List(vec![Literal::Int(1)])));
    assert_eq!(checks(first), ["n <= 7", "n > 0"]);
}

#[test]
fn rust_names_avoid_keywords_and_generated_methods() {
    let spec = "
op: LSTM
summary: A.
inputs: {self: 'f32[]', initialH: 'f32[]'}
attrs: {type: int, build: int, mode: {type: enum, values: [SAME_UPPER, 2d, self, '+']}}
outputs: {y: 'f32[]'}
";
    let op = op(spec, "");
    let Version { inputs, attrs, .. } = op.latest();
    let names = (inputs.iter().map(|input| &input.rust_name))
        .chain(attrs.iter().map(|attr| &attr.rust_name))
        .chain(&attrs[2].enum_name)
        .chain(attrs[2].values.iter().map(|value| &value.rust_name));
    assert_eq!(
        names.cloned().collect::<Vec<_>>().join(" "),
        "self_ initial_h r#type build_ mode LstmMode SameUpper V2d Self_ Value3"
    );
}

const CLEAN: &str = "\
op: add
summary: Größe + 大小.
types:
  T: [f16, f32, i64]
inputs:
  a: {type: 'T[n]', doc: A term.}
  b: {type: 'T[n]', doc: The other.}
constraints:
  - check: n > 0 && n < 9
outputs:
  y: T[n]
";

/// What a spec means, without where it was written.
fn meaning(name: &str, bytes: &[u8]) -> impl PartialEq + std::fmt::Debug + use<> {
    let mut op = Checked::new(&[(name, bytes)]).dialect().ops.remove(0);
    let Version { types, inputs, constraints, outputs, .. } = op.versions.remove(0);
    (op.summary, types, inputs, constraints, outputs)
}

#[test]
fn specs_mean_the_same_however_they_are_saved() {
    let marked = format!("\u{feff}{CLEAN}");
    let merged = CLEAN.replace("a: {", "a: &a {").replace("b: {type: 'T[n]',", "b: {<<: *a,");
    let variants = [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into_bytes(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace('\n', "  # A comment.\n\n").into(),
        format!("%YAML 1.2\n---\n{CLEAN}...\n---\n").into(),
        CLEAN.replace("n > 0 && ", ">-\n      n > 0 &&\n      ").into(),
        CLEAN.replace("summary: ", "summary: >\n  ").into(),
        CLEAN.replace("f16, f32, i64", "fp16, float32, int64").into(),
        merged.into(),
    ];
    let clean = meaning("add.yaml", CLEAN.as_bytes());
    for (index, variant) in variants.iter().enumerate() {
        assert_eq!(meaning("add.yaml", variant), clean, "variant {index}");
    }
}

#[test]
fn a_folder_is_searched_for_dialects() {
    let root = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    let load = |folder: &str| {
        let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
        let dialects = load::load(&root.path().join(folder), &[], &mut sources, &mut diagnostics);
        (dialects, diagnostics.render(&sources, Format::Plain))
    };
    write("my ops/dialect.yml", "dialect: mine\nsummary: Mine.");
    write("my ops/größe/basic math/add.YML", CLEAN);
    write("my ops/.add.yaml", "an editor's leftover");
    write("my ops/notes.md", "no spec");
    write("other/dialect.yaml", "dialect: other\nsummary: Empty.");
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", root.path().join("my ops/größe/loop")).unwrap();

    let (dialects, messages) = load("");
    assert_eq!(messages, "");
    let found: Vec<_> = dialects.iter().map(|d| (d.name.as_str(), d.ops.len())).collect();
    assert_eq!(found, [("mine", 1), ("other", 0)]);
    assert_eq!(dialects[0].ops[0].category, "größe/basic math");

    write("stray/add.yaml", CLEAN);
    write("twin/dialect.yaml", "dialect: other\nsummary: Again.");
    for (folder, message) in [
        ("", "this file belongs to no dialect"),
        ("", "the dialect `other` is defined twice"),
        ("stray", "there is no `dialect.yaml`"),
        ("stray/add.yaml", "expected a folder, found a file"),
        ("missing", "cannot read the specs"),
    ] {
        assert!(load(folder).1.contains(message), "{folder}: {}", load(folder).1);
    }
}

#[test]
fn prose_that_looks_like_anchors_is_prose() {
    let spec = "
op: a
summary: 'Takes: &x, &x, *x'
doc: |
  - &x
  - &x
  - *x
inputs: {x: &x 'f32[n]'}
outputs: {y: *x}
";
    let op = op(spec, "");
    assert_eq!((&*op.summary, op.doc.trim()), ("Takes: &x, &x, *x", "- &x\n- &x\n- *x"));
    assert_eq!(op.latest().outputs[0].ty.as_str(), "f32[n]");
}
