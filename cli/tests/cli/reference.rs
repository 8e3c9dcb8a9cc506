//! `opspec doc` and `opspec show`.

use std::{
    collections::{BTreeMap, HashSet},
    fs,
    path::Path,
};

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::{Value as Json, json};

use crate::scratch::{Scratch, checkout};

const AWKWARD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/awkward");

const DIALECT: &str = "
dialect: toy
summary: Ops for a test.
functions:
  half: {doc: Rounds down., params: {size: int}, body: size / 2}
templates:
  real: {types: {T: [f32]}}
";

const FOLD: &str = r#"
op: FoldRows
since: 3
template: real
summary: Fold a vector into two rows.
doc: [See `Same`., {since: 7, text: With `gain` it is scaled.}]
inputs:
  x: {type: "T[n]", doc: The vector.}
attrs:
  order: {type: enum, values: [rows], default: rows}
  legacy: {type: int, optional: true, until: 6}
  gain: {type: float, default: 1, since: 7}
constraints:
  - {id: even, check: n % 2 == 0, message: "{n} is odd"}
outputs:
  y: T[2, half(n)]
kernel: view
lower:
  tfl:
    when: n > 0
    steps: {y: "tfl.reshape(x, [2, -1])"}
versions:
  5: {}
  7:
    note: Follows the paper.
    types: {T: {add: [f16, f64]}}
    attrs: {order: {values: [rows, columns], default: columns}}
    constraints: [{id: even, check: n % 4 == 0}]
examples:
  - given: {x: {type: "f32[4]", data: [1, 2, 3, 10]}}
    expect: [{type: "f32[2,2]", data: [1, 2, 3, 10]}]
  - version: 4
    given: {x: "f32[3]"}
    error: 3 is odd
"#;

const SAME: &str = r#"
op: Same
summary: Copy.
inputs: {x: "f32[n]"}
outputs: {y: "f32[n]"}
kernel: {body: {y: "tfl.transpose(x, [0])"}}
"#;

fn toy() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("op-specs/dialect.yaml", DIALECT);
    scratch.write("op-specs/layout/fold.yaml", FOLD);
    scratch.write("op-specs/same.yaml", SAME);
    scratch
}

/// The files below `dir`, by their paths within it.
fn files(dir: &Path) -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        if path.is_dir() {
            found.extend(
                files(&path).into_iter().map(|(key, text)| (format!("{name}/{key}"), text)),
            );
        } else {
            found.insert(name.to_owned(), fs::read_to_string(&path).unwrap());
        }
    }
    found
}

fn written(specs: &str, format: &str) -> BTreeMap<String, String> {
    let scratch = Scratch::new();
    scratch.opspec(&["doc", specs, "--out", "out", "--format", format]).gives(0, "Wrote");
    files(&scratch.dir.join("out"))
}

/// Each piece of `text` between `open` and the next `close`.
fn between<'a>(text: &'a str, open: &'a str, close: char) -> impl Iterator<Item = &'a str> {
    text.split(open).skip(1).map(move |rest| rest.split(close).next().unwrap())
}

/// The file that a link on the page `from` leads to.
fn resolved(from: &str, link: &str) -> String {
    match (from.split_once('/'), link.strip_prefix("../")) {
        _ if link.is_empty() => from.to_owned(),
        (Some(_), Some(above)) => above.to_owned(),
        (Some((folder, _)), None) => format!("{folder}/{link}"),
        (None, _) => link.to_owned(),
    }
}

fn built_in() -> String {
    checkout().join("op-specs").to_str().unwrap().to_owned()
}

#[test]
fn no_link_of_the_site_is_dead_and_nothing_loads_from_the_network() {
    for site in [written(&built_in(), "html"), written(AWKWARD, "html")] {
        let pages = site.iter().filter(|(name, _)| name.ends_with(".html"));
        let mut anchors = HashSet::new();
        for (name, html) in pages.clone() {
            for id in between(html, " id=\"", '"') {
                assert!(anchors.insert((name.as_str(), id)), "{name} has two of #{id}");
            }
        }
        for (name, html) in pages {
            let links = between(html, " href=\"", '"')
                .filter(|link| !link.starts_with("http") && *link != "data:,");
            for link in links.chain(between(html, " src=\"", '"')) {
                let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
                let file = resolved(name, file);
                let has_anchor = anchor.is_empty() || anchors.contains(&(file.as_str(), anchor));
                assert!(site.contains_key(&file) && has_anchor, "{name} links to {link}");
            }
        }
        assert!(
            between(&site["search-index.js"], "\"path\":\"", '"').all(|p| site.contains_key(p))
        );
        assert!(!site["style.css"].contains("url(") && !site["style.css"].contains("@import"));
        assert!(site.keys().all(|name| *name == name.to_lowercase()));
    }
}

#[test]
fn the_markdown_has_no_dead_link_and_no_html() {
    for book in [written(&built_in(), "markdown"), written(AWKWARD, "markdown")] {
        for (name, text) in book.iter().filter(|(name, _)| name.ends_with(".md")) {
            let is_listed = book["SUMMARY.md"].contains(&format!("({name})"));
            assert!(is_listed || name == "SUMMARY.md", "{name} is unlisted");
            for event in Parser::new_ext(text, Options::ENABLE_TABLES) {
                match event {
                    Event::Start(Tag::Link { dest_url, .. }) if !dest_url.starts_with("http") => {
                        let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
                        let heading = format!("\n## {}\n", anchor.replace('-', " "));
                        let is_alive = book.get(&resolved(name, file)).is_some_and(|page| {
                            anchor.is_empty() || page.to_lowercase().contains(&heading)
                        });
                        assert!(is_alive, "{name} links to {dest_url}");
                    }
                    Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }) => {
                        panic!("{name} has {event:?}")
                    }
                    _ => {}
                }
            }
        }
    }
}

#[test]
fn text_from_a_spec_stays_text() {
    let site = written(AWKWARD, "html");
    let page = &site["aux-ops/index-op.html"];
    assert!(page.contains("&lt;script&gt;alert(1)&lt;/script&gt;") && page.contains("\\u{202e}"));
    assert!(page.contains("<a href=\"con-op.html\"><code>con</code></a>"));
    assert!(page.contains("id=\"fn-double\""), "a function that a function calls is shown");
    for (name, html) in site.iter().filter(|(name, _)| name.ends_with(".html")) {
        let markup =
            ["<script>", "<img", "<iframe", "<i>", "<u>", "<b>up", "<marquee", "<svg onload"];
        for text in markup.into_iter().chain(["=\"javascript:", "\u{202e}", "\x1b", "\r"]) {
            assert!(!html.contains(text), "{name} has {text:?}");
        }
    }

    let page = &written(AWKWARD, "markdown")["aux-ops/index-op.md"];
    assert!(page.contains("a Vec\\<T\\>") && !page.contains("{{#"));

    let shown = Scratch::new().opspec(&["show", "index", AWKWARD]);
    assert!(!shown.gives(0, "\\u{1b}[2J").stdout.contains(['\x1b', '\r', '\u{202e}']));
}

#[test]
fn every_format_tells_the_same_story() {
    let scratch = toy();
    for format in ["html", "markdown", "json"] {
        scratch.opspec(&["doc", "--out", "out", "--format", format]).gives(0, "for 2 ops");
    }
    insta::assert_snapshot!("markdown", scratch.read("out/toy/fold_rows.md"));
    insta::assert_snapshot!("terminal", scratch.opspec(&["show", "fold_rows", "op-specs"]).stdout);
    scratch.opspec(&["expand"]).gives(0, "The default of `order` is now `columns`.");

    assert!(scratch.read("out/toy/fold_rows-v3.md").contains("**`legacy`**"));

    let (latest, old) =
        (scratch.read("out/toy/fold_rows.html"), scratch.read("out/toy/fold_rows-v3.html"));
    assert!(latest.contains("id=\"attr-gain\"") && !latest.contains("id=\"attr-legacy\""));
    assert!(old.contains("id=\"attr-legacy\"") && old.contains("in versions 3 to 4"));
    assert!(latest.contains("it is scaled.") && !old.contains("it is scaled."));
    assert_eq!(latest.matches("<td style=\"--origin:100\">10</td>").count(), 2);
}

#[test]
fn the_json_has_the_keys_that_the_manual_lists() {
    fn keys(json: &Json, found: &mut HashSet<String>) {
        for (key, value) in json.as_object().into_iter().flatten() {
            found.insert(key.clone());
            if key != "given" && key != "expect" {
                keys(value, found);
            }
        }
        json.as_array().into_iter().flatten().for_each(|item| keys(item, found));
    }
    let reference: Json = written(&built_in(), "json")["reference.json"].parse().unwrap();
    let manual = fs::read_to_string(checkout().join("docs/reference.md")).unwrap();
    let mut found = HashSet::new();
    keys(&reference, &mut found);
    for key in found {
        assert!(manual.contains(&format!("`{key}`")), "docs/reference.md lacks `{key}`");
    }

    let scratch = toy();
    scratch.opspec(&["doc", "--out", "out", "--format", "json"]).gives(0, "reference.json");
    let reference: Json = scratch.read("out/reference.json").parse().unwrap();
    insta::assert_snapshot!("json", reference.to_string().replace("},", "},\n"));
    let versions = &reference["dialects"][0]["ops"][0]["versions"];
    assert_eq!(json!([versions[0]["until"], versions[2]["until"]]), json!([4, null]));
}

#[test]
fn a_page_lists_only_its_neighbors_in_a_large_category() {
    let scratch = toy();
    let op = |number| format!("{{op: op{number}, summary: One of many., outputs: {{y: 'f32[]'}}}}");
    scratch.write("op-specs/many/ops.yaml", &Vec::from_iter((100..220).map(op)).join("\n---\n"));
    scratch.opspec(&["doc", "--out", "out"]).gives(0, "for 122 ops");
    let page = scratch.read("out/toy/op160.html");
    let is_listed = |number: u32| page.contains(&format!("op{number}.html"));
    assert_eq!([109, 110, 210, 211].map(is_listed), [false, true, true, false]);
}

#[test]
fn only_generated_files_are_replaced_or_removed() {
    let scratch = toy();
    let doc = |more: &[&str]| scratch.opspec(&[&["doc", "--out", "out"], more].concat());
    doc(&["--check"]).gives(1, "index.html is missing");
    assert!(!scratch.dir.join("out").exists());

    scratch.write("out/toy/notes.html", "mine");
    doc(&[]).gives(0, "Wrote");
    doc(&["--check"]).gives(0, "is up to date");
    let first = files(&scratch.dir.join("out"));

    scratch.write("op-specs/same.yaml", &SAME.replace("Same", "Equal"));
    doc(&["--check"])
        .gives(1, "toy/same.html is no longer generated")
        .gives(1, "index.html differs");
    scratch.write("out/toy/equal.html", "mine too");
    doc(&[]).gives(1, "equal.html is in the way");
    fs::remove_file(scratch.dir.join("out/toy/equal.html")).unwrap();
    scratch.write("op-specs/broken.yaml", "op: broken");
    doc(&[]).gives(1, "`broken` needs");
    assert!(files(&scratch.dir.join("out")) == first, "a failed run changed the folder");

    fs::remove_file(scratch.dir.join("op-specs/broken.yaml")).unwrap();
    doc(&[]).gives(0, "Wrote");
    assert!(!scratch.dir.join("out/toy/same.html").exists());
    assert_eq!(scratch.read("out/toy/notes.html"), "mine");

    scratch.write("op-specs/same.yaml", SAME);
    doc(&[]).gives(0, "Wrote");
    assert!(files(&scratch.dir.join("out")) == first, "the same specs gave other bytes");
}

#[test]
fn nothing_outside_the_folder_is_touched() {
    let scratch = toy();
    scratch.write("elsewhere/keep.txt", "mine");
    scratch.opspec(&["doc", "--out", "elsewhere/keep.txt"]).gives(1, "is not a folder");
    scratch.write("out/.opspec-html", "../elsewhere/keep.txt\n");
    scratch.opspec(&["doc", "--out", "out"]).gives(1, "cannot have written");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../elsewhere", scratch.dir.join("out/old")).unwrap();
        scratch.write("out/.opspec-html", "old/keep.txt\n");
        scratch.opspec(&["doc", "--out", "out"]).gives(1, "old is in the way");
    }
    assert_eq!(scratch.read("elsewhere/keep.txt"), "mine");
}

#[test]
fn show_finds_ops_by_name_and_version() {
    let scratch = toy();
    let show = |args: &[&str]| scratch.opspec(&[&["show"], args].concat());
    show(&["mil.pixel_unshuffle"]).gives(0, "height {h} and width {w} must be multiples of {f}");
    show(&["loco.tensor_transpose"]).gives(0, "output = tfl.transpose(input, perm)");
    show(&["same", "op-specs"]).gives(0, "It runs as tfl.transpose.");
    show(&["PixelUnshuffle"]).gives(0, "mil.pixel_unshuffle\n");
    show(&["softmax"]).gives(0, "onnx.Softmax\n");
    show(&["Attention"]).gives(0, "onnx.Attention\n");
    show(&["transpose"]).gives(1, "may be mindspore.transpose or");
    show(&["mil.pixel_unshufle"]).gives(1, "did you mean mil.pixel_unshuffle?");
    show(&["toy.FoldRows", "op-specs", "--version", "6"]).gives(0, "versions 5 to 6");
    show(&["toy.FoldRows", "op-specs", "--version", "2"]).gives(1, "exists from version 3 on");
    show(&["toy.FoldRows"]).gives(1, "no op is named `toy.FoldRows`");
}

#[test]
fn a_page_gives_other_names_traits_and_cost() {
    let scratch = toy();
    let spec = "
op: scale
summary: Scale.
aliases: [gain]
deprecated: Use `Same`.
inputs: {x: 'f32[n]'}
attrs: {by: {type: float, aliases: [factor], deprecated: true}}
outputs: {y: 'f32[n]'}
kernel: {map: x * by}
cost: half(n)
";
    scratch.write("op-specs/scale.yaml", spec);
    let page = scratch.opspec(&["show", "scale", "op-specs"]).stdout;
    let expected = [
        "Deprecated: Use Same.",
        "Also called gain.",
        "Also called factor.",
        "Deprecated.",
        "elementwise",
        "multiply-adds",
        "Rounds down.",
    ];
    for text in expected {
        assert!(page.contains(text), "{text:?} is not in\n{page}");
    }
}

#[test]
fn an_attribute_that_becomes_an_input_is_one_change() {
    let page = Scratch::new().opspec(&["show", "onnx.ReduceSum"]).stdout;
    assert_eq!(page.matches("axes becomes an input.").count(), 1, "{page}");
    assert!(!page.contains("Adds the input") && !page.contains("Removes the"), "{page}");
}

#[test]
fn a_long_signature_breaks_between_parameters() {
    Scratch::new().opspec(&["show", "con", AWKWARD]).gives(
        0,
        "  con(op: T[*], type: T[*]..., rest?: i32[*]..., mask?: bool[*])
    {build, scale, flag, name, to, table, dims, weights, flags, names, kinds,
      bits}
    -> y: T[..op.shape], z?: T[]\n",
    );
}

/// The text that a browser shows for this markup.
fn shown(html: &str) -> String {
    let text: String =
        html.split('<').map(|piece| piece.split_once('>').map_or(piece, |p| p.1)).collect();
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&amp;", "&")];
    entities.iter().fold(text, |text, (entity, character)| text.replace(entity, character))
}

/// A crate with the awkward dialect, and a test that runs the program on each page of a site.
fn crate_with_usages(doc: &[&str], features: &str) -> Scratch {
    let scratch = Scratch::new();
    let manifest = format!(
        "[package]\nname = \"usages\"\nedition = \"2024\"\n\n[dependencies]\n\
         opspec = {{ path = {}, default-features = false, features = [{features}] }}\n",
        json!(checkout())
    );
    scratch.write("Cargo.toml", &manifest);
    scratch.opspec(&[&["doc", "--out", "out"], doc].concat()).gives(0, "Wrote");
    let mut code = format!("//! Ops.\nopspec::dialect!({AWKWARD:?});\n");
    for (path, html) in files(&scratch.dir.join("out")) {
        let Some((_, snippet)) = html.split_once("<div class=\"snippet\">") else { continue };
        let program = shown(snippet.split_once("</pre>").unwrap().0);
        let name = path.trim_end_matches(".html").replace(['/', '-'], "_");
        code += &format!(
            "#[cfg(test)]\n#[allow(dead_code)]\nmod usage_{name} {{\n{}\n}}\n",
            program.replace("fn main(", "#[test]\nfn main(")
        );
    }
    scratch.write("src/lib.rs", &code);
    scratch
}

#[test]
fn the_rust_on_a_page_runs_and_no_doc_becomes_a_doctest() {
    let scratch = crate_with_usages(&[AWKWARD, "--rust-module", "crate"], "");
    let ran = scratch.cargo(&["test"]);
    ran.gives(0, "usage_aux_ops_con_op::main ... ok").gives(0, "running 0 tests");
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
}

#[test]
#[ignore = "builds the built-in dialects again"]
fn the_rust_on_every_built_in_page_runs() {
    let scratch =
        crate_with_usages(&[&built_in()], r#""default", "ai_onnx_ml", "com_microsoft", "mil_all""#);
    scratch.cargo(&["test", "--lib", "usage_"]).gives(0, "usage_onnx_conv::main ... ok");
}

#[test]
#[ignore = "needs clippy, and checks the runtime again"]
fn generated_docs_pass_rustdoc_and_clippy() {
    let scratch = crate_with_usages(&[AWKWARD, "--rust-module", "crate"], "");
    // Some lints skip what a macro wrote, so its output is checked as source too.
    let expanded = scratch.opspec(&["expand", AWKWARD]).stdout;
    for body in [scratch.read("src/lib.rs"), format!("//! Ops.\n{expanded}")] {
        scratch.write("src/lib.rs", &format!("#![deny(warnings, missing_docs)]\n{body}"));
        scratch.cargo(&["doc", "--no-deps"]).gives(0, "Generated");
        // A builder has a type parameter for each required attribute, and `con` has twelve.
        scratch.cargo(&["clippy", "--", "-Aclippy::type_complexity"]).gives(0, "Finished");
    }
}
