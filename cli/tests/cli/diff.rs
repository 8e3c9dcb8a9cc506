//! `opspec diff`

use crate::scratch::{Ran, Scratch};

const SPECS: &str = r#"dialect: my
summary: Mine.
functions:
  half: {params: {size: int}, body: size / 2}
#: ops
op: pool
summary: Pool.
since: 3
types: {T: [f16, f32], U: [f16, f32]}
inputs:
  x: T[n, c, w]
  scale: {type: "U[c]", optional: true}
attrs:
  stride: {type: int, default: 2}
  mode: {type: enum, values: [max, mean], default: max}
let:
  width: half(w) * stride
constraints:
  - {id: positive, check: stride >= 1 && w >= 2, message: too small}
outputs:
  y: T[n, c, width]
kernel: rust
versions:
  7: {}
---
op: square
summary: Square.
inputs: {x: "f32[..dims]"}
outputs: {y: "f32[..dims.map(|d| d + 0)]"}
kernel: {map: x * x}
---
op: fourth
summary: Square twice.
inputs: {x: "f32[..dims]"}
outputs: {y: "f32[..dims]"}
kernel:
  body: {once: my.square(x), y: my.square(once)}
---
op: reverse
summary: Reverse.
inputs: {x: "f32[len]"}
outputs: {y: "f32[len]"}
kernel:
  formula:
    y[i]: x[len - 1 - i]
"#;

type Edits<'a> = &'a [(&'a str, &'a str)];

fn edited(edits: Edits<'_>) -> Scratch {
    let new = edits.iter().fold(SPECS.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replace(from, to)
    });
    let scratch = Scratch::new();
    for (folder, text) in [("old", SPECS), ("new", &new)] {
        let (header, ops) = text.split_once("#: ops\n").unwrap();
        scratch.write(&format!("{folder}/dialect.yaml"), header);
        scratch.write(&format!("{folder}/ops.yaml"), ops);
    }
    scratch
}

/// Reports every row whose edits do not give the status and the text.
fn expect(status: i32, rows: &[(Edits<'_>, &str)]) {
    let wrong = rows.iter().filter_map(|(edits, text)| {
        let Ran { status: got, stdout, stderr } = edited(edits).opspec(&["diff", "old", "new"]);
        (got != status || !stdout.contains(text)).then(|| format!("{edits:?}:\n{stdout}{stderr}"))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn another_way_to_write_the_same_is_no_change() {
    let same: &[Edits<'_>] = &[
        &[],
        &[("Pool.", "Pool well."), ("too small", "tiny"), ("w) * stride", "w)*(stride)")],
        &[("width", "size"), ("T[n, c, w]", "T[n, c, len]"), ("(w)", "(len)"), ("w >=", "len >=")],
        &[("y[i]", "y[at]"), ("- i]", "- at]")],
        &[("half(w) * stride", "'{ let h = w / 2; h * stride }'")],
        &[("half", "halved"), ("T:", "E:"), ("T[", "E["), ("|d| d", "|e| e")],
        &[("1 && w >= 2, message: too small}", "1}\n  - w >= 2")],
        &[("once: my.square(x), y: my.square(once)", "y: my.square(my.square(x))")],
    ];
    expect(0, &Vec::from_iter(same.iter().map(|edits| (*edits, "0 breaking, 0 harmless"))));
}

#[test]
fn what_only_adds_is_harmless() {
    let used_attr = [
        (
            "  mode:",
            "  keep: {type: bool, default: false}\n  extra: {type: int, optional: true}\n  mode:",
        ),
        ("half(w) * stride", "if keep { w } else { half(w) * stride + extra.unwrap_or(0) }"),
        ("constraints:", "constraints:\n  - extra.is_none_or(|e| e > 0)"),
    ];
    expect(
        0,
        &[
            (&[("T: [f16, f32]", "T: [f16, f32, f64]")], "my.pool: the input `x` also takes f64"),
            (&[("[max, mean]", "[max, mean, sum]")], "`mode` also takes sum"),
            (&used_attr, "the optional attribute `keep` is new"),
            (&[("U[c]", "U[?]")], "`scale` takes more shapes"),
            (&[(" && w >= 2", "")], "a constraint is gone"),
            (&[("7: {}", "7: {}\n  9: {let: {width: w}}")], "version 9 is new"),
            (&[("since: 3", "since: 1")], "version 1 is new"),
            (
                &[("#: ops\n", "#: ops\n{op: a, summary: A., outputs: {y: 'f32[]'}}\n---\n")],
                "my.a: the op is new",
            ),
            (&[("- i]", "- i]\ntuned: rust"), ("since: 3", "since: 2")], "0 breaking, 1 harmless"),
            (&[("kernel: rust", "kernel: view")], "the kernel is now `view`, in place of Rust"),
        ],
    );
}

#[test]
fn what_can_break_a_user_fails_and_names_the_op() {
    let inputs = "  x: T[n, c, w]\n  scale: {type: \"U[c]\", optional: true}\n";
    let swapped = "  scale: {type: \"U[c]\", optional: true}\n  x: T[n, c, w]\n";
    expect(
        1,
        &[
            (
                &[("dialect: my", "dialect: me"), ("my.", "me.")],
                "breaking: my: the dialect is removed",
            ),
            (&[("op: pool", "op: pooled")], "breaking: my.pool: the op is removed or renamed"),
            (&[("scale:", "gain:")], "the input `scale` is removed or renamed"),
            (&[("stride", "step")], "the attribute `stride` is removed or renamed"),
            (&[(inputs, swapped)], "the input `x` moves from place 1 to 2"),
            (&[("T: [f16, f32]", "T: f32")], "the input `x` no longer takes f16"),
            (&[("U[c]", "T[c]")], "`x` and `scale` must now have one element type"),
            (&[("U[c]", "U[n]")], "`scale` may take fewer shapes"),
            (&[(", optional: true", "")], "`scale` is no longer `optional`"),
            (&[("optional: true", "optional: true, const: true")], "`scale` is now `const`"),
            (&[("default: 2", "default: 1")], "`stride` changes its default from 2 to 1"),
            (&[(", default: 2", "")], "`stride` is now required"),
            (&[("  mode:", "  pad: int\n  mode:")], "the attribute `pad` is new, and required"),
            (&[("[max, mean]", "[max]")], "`mode` no longer takes mean"),
            (&[("w >= 2", "w >= 3")], "a constraint is new or changed: `stride >= 1 && w >= 3`"),
            (&[("id: positive, ", "")], "errors no longer name the constraint `positive`"),
            (&[("size / 2", "size / 3")], "my.pool: the type of `y` has another rule"),
            (&[("y: T[n, c,", "y: T[c, n,")], "the type of `y` has another rule"),
            (
                &[("7: {}", "5: {let: {width: w}}\n  7: {let: {width: half(w) * stride}}")],
                "other shapes (version 5)",
            ),
            (&[("since: 3", "since: 4")], "version 3 is removed"),
            (&[("since: 3", "since: 3\nuntil: 9")], "the op now ends with version 9"),
            (&[("kernel: rust\n", "")], "my.pool: the kernel is lost"),
            (&[("len - 1 - i", "i")], "my.reverse: the kernel has another `formula`"),
            (&[("x * x", "x + x")], "my.square: the kernel has another `map`"),
            (
                &[("{map: x * x}", "rust")],
                "the kernel is now `rust`, which cannot be compared with `map`",
            ),
            (
                &[("my.square(once)", "my.square(my.square(once))")],
                "my.fourth: the kernel has another `body`",
            ),
        ],
    );
}

#[test]
fn a_file_lists_the_breaks_that_are_accepted() {
    let scratch = edited(&[("default: 2", "default: 1"), ("x * x", "x + x")]);
    let run = |allowed: &str| {
        scratch.write("allowed.txt", allowed);
        scratch.opspec(&["diff", "old", "new", "--allow", "allowed.txt"])
    };
    run("# A reason.\nmy.square: the kernel\n\n").gives(1, "1 breaking, 1 allowed, 0 harmless");
    let ran = run("\u{feff}my.square:\r\nmy.pool: the attribute `stride`\r\nmy.gone:\r\n");
    ran.gives(0, "allowed: my.pool: ").gives(0, "no breaking change starts with `my.gone:`");
    scratch.opspec(&["diff", "old", "new", "--allow", "none.txt"]).gives(1, "cannot read none.txt");
    scratch.opspec(&["diff", "old", "nowhere"]).gives(1, "cannot read the specs");
}

#[test]
fn a_rename_is_harmless_if_the_old_name_stays_an_alias() {
    let attribute = [("stride", "step"), ("default: 2", "default: 2, aliases: [stride]")];
    expect(
        0,
        &[
            (&[("op: pool", "op: shrink\naliases: [pool]")], "the op is now `shrink`"),
            (&attribute, "the attribute `stride` is now `step`"),
        ],
    );
}
