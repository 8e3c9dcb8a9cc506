//! `opspec lsp`, driven over its streams as an editor would.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value as Json, json};

use crate::scratch::{Scratch, checkout};

const DIALECT: &str = "dialect: toy
summary: Ops for a test.
functions:
  half: {doc: Rounds down., params: {size: int}, body: size / 2}
templates:
  real:
    types: {T: [f32]}
    let: {count: rest.len()}
";

const COPY: &str = "op: copy
summary: Copy a tensor.
inputs: {x: 'f32[*]'}
outputs: {y: 'f32[..x.shape]'}
kernel: {map: x}
";

const FOLD: &str = "op: fold
template: real
summary: Fold.
inputs:
  x: {doc: Größe 𝄞., type: 'T[rows, ..rest]'}
attrs:
  gain: {type: float, optional: true, doc: How much.}
let:
  doubled: rest.map(|size| size * 2)
constraints:
  - check: doubled.len() == count
    message: got {rows}
outputs:
  y: T[half(rows), ..rest]
kernel:
  body:
    kept: toy.copy(x)
    y: tfl.transpose(kept, [0])
";

struct Editor {
    server: Child,
    answers: BufReader<ChildStdout>,
    dir: PathBuf,
    scratch: Scratch,
}

impl Editor {
    fn start() -> Self {
        let scratch = Scratch::new();
        for (name, text) in [("dialect.yaml", DIALECT), ("copy.yaml", COPY), ("fold.yaml", FOLD)] {
            scratch.write(&format!("my spécs/{name}"), text);
        }
        let mut command = Command::new(env!("CARGO_BIN_EXE_opspec"));
        let mut server =
            command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self { server, answers, dir: scratch.dir.join("my spécs"), scratch };
        let answer = editor.request("initialize", json!({"capabilities": {}}));
        assert_eq!(answer["result"]["capabilities"]["hoverProvider"], true);
        editor.notify("initialized", json!({}));
        editor
    }

    fn uri(&self, name: &str) -> String {
        let path = self.dir.join(name).to_str().unwrap().replace('\\', "/");
        format!(
            "file:///{}",
            path.trim_start_matches('/').replace(' ', "%20").replace('é', "%C3%A9")
        )
    }

    fn send(&mut self, message: &Json) {
        let body = message.to_string();
        write!(self.server.stdin.as_ref().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len())
            .unwrap();
    }

    fn notify(&mut self, method: &str, params: Json) {
        self.send(&json!({"jsonrpc": "2.0", "method": method, "params": params}));
    }

    fn receive(&mut self, is_wanted: impl Fn(&Json) -> bool) -> Json {
        loop {
            let mut header = String::new();
            while !header.ends_with("\r\n\r\n") {
                assert_ne!(self.answers.read_line(&mut header).unwrap(), 0, "the server is gone");
            }
            let mut body = vec![0; header.trim().rsplit(' ').next().unwrap().parse().unwrap()];
            self.answers.read_exact(&mut body).unwrap();
            let message = serde_json::from_slice(&body).unwrap();
            if is_wanted(&message) {
                return message;
            }
        }
    }

    fn request(&mut self, method: &str, params: Json) -> Json {
        self.send(&json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}));
        self.receive(|message| message["id"] == 1)
    }

    fn open(&mut self, name: &str, text: &str) {
        let document =
            json!({"uri": self.uri(name), "languageId": "yaml", "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    fn change(&mut self, name: &str, text: &str) {
        let params =
            json!({"textDocument": {"uri": self.uri(name)}, "contentChanges": [{"text": text}]});
        self.notify("textDocument/didChange", params);
    }

    fn diagnostics(&mut self, name: &str) -> Vec<Json> {
        let uri = self.uri(name);
        let published = self.receive(|message| message["params"]["uri"] == uri);
        published["params"]["diagnostics"].as_array().unwrap().clone()
    }

    /// Asks at the `‸` of a text.
    fn ask(&mut self, method: &str, name: &str, marked: &str) -> Json {
        let before = marked.split_once('‸').unwrap().0;
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({"line": before.matches('\n').count(), "character": column});
        self.open(name, &marked.replace('‸', ""));
        let params = json!({"textDocument": {"uri": self.uri(name)}, "position": position});
        self.request(&format!("textDocument/{method}"), params)["result"].take()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        if !std::thread::panicking() && self.server.try_wait().unwrap().is_none() {
            self.request("shutdown", Json::Null);
        }
        drop(self.server.stdin.take());
        self.server.wait().unwrap();
    }
}

/// `text` with the `‸` of `marked` in the first place that matches.
fn mark(text: &str, marked: &str) -> String {
    text.replacen(&marked.replace('‸', ""), marked, 1)
}

fn range(line: usize, start: usize, end: usize) -> Json {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}

#[test]
fn unsaved_text_is_checked_and_a_suggestion_is_a_quick_fix() {
    let mut editor = Editor::start();
    editor.open("fold.yaml", &FOLD.replace("type: 'T[", "tpye: 'T[").replace('\n', "\r\n"));
    let [problem] = editor.diagnostics("fold.yaml").try_into().unwrap();
    assert_eq!(problem["message"], "unknown key `tpye` in an input\ndid you mean `type`?");
    // The clef is one character, two UTF-16 units and four bytes.
    assert_eq!(problem["range"], range(4, 22, 26));

    let uri = editor.uri("fold.yaml");
    let params = json!({"textDocument": {"uri": uri}, "range": range(4, 23, 23), "context": {"diagnostics": []}});
    let actions = editor.request("textDocument/codeAction", params);
    let edits = json!([{"range": range(4, 22, 26), "newText": "type"}]);
    assert_eq!(actions["result"][0]["edit"]["changes"][&uri], edits);

    editor.change("fold.yaml", FOLD);
    assert_eq!(editor.diagnostics("fold.yaml"), [] as [Json; 0]);
}

#[test]
fn the_diagnostics_are_those_of_check() {
    let mut editor = Editor::start();
    let mistakes = [
        ("toy.copy", "toy.cpoy"),
        ("toy.copy(x)", "toy.fold(x)"),
        ("tfl.transpose(kept, [0])", "tfl.transpose(kept, [0], x)"),
        ("half(rows)", "half(rest)"),
        ("let:", "let:\n  idle: 1"),
        ("op: fold", "op: copy"),
        ("got {rows}", "'got"),
    ];
    for (right, wrong) in mistakes {
        let text = FOLD.replace(right, wrong);
        editor.open("fold.yaml", &text);
        let served = editor.diagnostics("fold.yaml");
        let served = served.iter().map(|found| {
            (
                found["message"].as_str().unwrap().lines().next(),
                found["range"]["start"]["line"].as_u64().unwrap() + 1,
            )
        });
        editor.scratch.write("my spécs/fold.yaml", &text);
        let checked: Json = editor
            .scratch
            .opspec(&["check", "my spécs", "--format", "json"])
            .stdout
            .parse()
            .unwrap();
        let checked = checked.as_array().unwrap().iter();
        let checked: Vec<_> = checked
            .map(|found| (found["message"].as_str(), found["line"].as_u64().unwrap()))
            .collect();
        assert!(!checked.is_empty());
        assert_eq!(served.collect::<Vec<_>>(), checked);
    }
}

#[test]
fn an_unsaved_shared_definition_reaches_the_files_that_use_it() {
    let mut editor = Editor::start();
    editor.open("dialect.yaml", &DIALECT.replace("half:", "halve:"));
    assert!(editor.diagnostics("fold.yaml")[0]["message"].as_str().unwrap().contains("`half`"));
    editor.notify(
        "textDocument/didClose",
        json!({"textDocument": {"uri": editor.uri("dialect.yaml")}}),
    );
    assert_eq!(editor.diagnostics("fold.yaml"), [] as [Json; 0]);
}

#[test]
fn a_common_file_is_checked_with_the_ops_that_use_it_through_others() {
    let mut editor = Editor::start();
    let common = "templates:\n  counted:\n    let: {count: rest.len()}\n";
    editor.scratch.write("my spécs/common.yaml", common);
    let dialect = DIALECT.replace("let: {count: rest.len()}", "template: counted");
    editor.scratch.write("my spécs/dialect.yaml", &dialect);
    editor.open("common.yaml", common);
    assert_eq!(editor.diagnostics("common.yaml"), [] as [Json; 0]);
    editor.change("common.yaml", &common.replace("rest", "rets"));
    assert_eq!(editor.diagnostics("common.yaml")[0]["range"], range(2, 17, 21));
}

#[test]
fn what_a_dialect_imports_is_found_and_counts_as_used() {
    let mut editor = Editor::start();
    let exporter =
        "dialect: base\nsummary: Shared.\nfunctions:\n  twice: {params: {a: int}, body: 2 * a}\n";
    editor.scratch.write("base/dialect.yaml", exporter);
    editor.scratch.write("my spécs/dialect.yaml", &format!("{DIALECT}import: [base]\n"));
    let found = editor.ask("definition", "fold.yaml", &FOLD.replace("size * 2", "tw‸ice(size)"));
    assert!(found["uri"].as_str().unwrap().ends_with("/base/dialect.yaml"), "{found}");
    editor.dir = editor.scratch.dir.join("base");
    editor.open("dialect.yaml", exporter);
    assert_eq!(editor.diagnostics("dialect.yaml"), [] as [Json; 0]);
}

#[test]
fn hover_gives_types_and_docs() {
    let mut editor = Editor::start();
    let cases = [
        ("half(ro‸ws)", "rows: int"),
        ("..re‸st]'}", "From the shape of `x: T[rows, ..rest]`."),
        ("ha‸lf(", "half(size: int) -> int\n```\n\nRounds down."),
        ("dou‸bled.len", "doubled: [int]"),
        ("si‸ze * 2", "size: int"),
        ("rest.m‸ap", "[A].map(|A| B) -> [B]"),
        ("ga‸in:", "gain: optional float\n```\n\nAn attribute, `float`.\n\nHow much."),
        ("{ro‸ws}", "rows: int"),
        ("opt‸ional", "The attribute may be absent."),
        ("toy.co‸py", "Copy a tensor."),
        ("tfl.tr‸anspose", "transpose(a: T["),
    ];
    for (place, expected) in cases {
        let hover = editor.ask("hover", "fold.yaml", &mark(FOLD, place));
        assert!(
            hover["contents"]["value"].as_str().is_some_and(|text| text.contains(expected)),
            "{place}: {hover}"
        );
    }
    assert_eq!(editor.ask("hover", "fold.yaml", &mark(FOLD, "Fo‸ld.")), Json::Null);
    let in_template = editor.ask("hover", "dialect.yaml", &mark(DIALECT, "re‸st.len"));
    assert!(in_template["contents"]["value"].as_str().unwrap().contains("rest: [int]"));
}

#[test]
fn names_lead_to_their_definitions() {
    let mut editor = Editor::start();
    let cases = [
        ("half(ro‸ws)", "fold.yaml", range(4, 31, 35)),
        ("doubled‸.len", "fold.yaml", range(8, 2, 9)),
        ("‸size * 2", "fold.yaml", range(8, 21, 25)),
        ("transpose(ke‸pt", "fold.yaml", range(16, 4, 8)),
        ("== co‸unt", "dialect.yaml", range(7, 10, 15)),
        ("ha‸lf(", "dialect.yaml", range(3, 2, 6)),
        ("re‸al", "dialect.yaml", range(5, 2, 6)),
        ("toy.co‸py", "copy.yaml", range(0, 4, 8)),
    ];
    for (place, file, range) in cases {
        let found = editor.ask("definition", "fold.yaml", &mark(FOLD, place));
        assert_eq!(found, json!({"uri": editor.uri(file), "range": range}), "{place}");
    }
}

#[test]
fn completion_works_in_half_typed_text() {
    let mut editor = Editor::start();
    let unfinished = "op: new\ninputs:\n  x: f32[n]\nconstraints:\n  - ‸";
    let cases = [
        (FOLD.replace("kernel:", "exa‸\nkernel:"), "examples", "outputs"),
        (FOLD.replace("    message: got {rows}", "    mes‸"), "message", "rows"),
        (FOLD.replace("doc: How much.}", "def‸"), "default", "variadic"),
        (FOLD.replace("type: float", "type: ‸"), "ints", "rows"),
        (FOLD.replace("template: real", "template: [‸"), "real", "half"),
        (FOLD.replace("T[half(rows), ..rest]", "\"T[ha‸"), "half", "sigmoid"),
        (FOLD.replace("T[half(rows), ..rest]", "T[..‸"), "doubled", "len"),
        (FOLD.replace("doubled.len() == count", "ceil‸"), "ceil_div", "check"),
        (FOLD.replace("doubled.len() == count", "doubled.‸"), "product", "unwrap_or"),
        (FOLD.replace("doubled.len() == count", "gain.‸"), "unwrap_or", "product"),
        (FOLD.replace("doubled.len() == count", "x.‸"), "shape", "len"),
        (FOLD.replace("doubled.len() == count", "x.shape.‸"), "len", "shape"),
        (FOLD.replace("size * 2)", "s‸"), "size", "kept"),
        (FOLD.replace("size * 2)", "size) == s‸"), "rest", "size"),
        (FOLD.replace("toy.copy(x)", "toy.‸"), "copy", "transpose"),
        (FOLD.replace("tfl.transpose(kept, [0])", "tfl.‸"), "transpose", "copy"),
        (COPY.replace("{map: x}", "{map: si‸"), "sigmoid", "wrap_axis"),
        (format!("{COPY}---\n{unfinished}").replace("op: copy", "op: other"), "n", "rows"),
    ];
    for (text, offered, unfit) in cases {
        let items = editor.ask("completion", "fold.yaml", &text.replace("op: copy", "op: other"));
        let labels: Vec<_> =
            items.as_array().unwrap().iter().map(|item| item["label"].as_str().unwrap()).collect();
        assert!(labels.contains(&offered) && !labels.contains(&unfit), "{text}\n{labels:?}");
    }
}

#[test]
fn a_formula_has_names_of_its_own() {
    let mut editor = Editor::start();
    let formula = "  formula:
    top[..at < rest]: (0..rows).map(|i| x[i, ..at]).max()
    y[j, ..at]: exp(x[j, ..at] - top[..at])
";
    let text = format!("{}{formula}", FOLD.split_once("  body:").unwrap().0);
    let hover = editor.ask("hover", "fold.yaml", &mark(&text, "x[j, ..a‸t]"));
    assert!(hover["contents"]["value"].as_str().unwrap().contains("at: [int]"), "{hover}");
    let found = editor.ask("definition", "fold.yaml", &mark(&text, "- t‸op"));
    assert_eq!(found["range"], range(16, 4, 7));
    for (typed, offered) in [("po‸", "positions"), ("x.‸", "get"), ("rest.‸", "argmax"), ("‸", "j")]
    {
        let items = editor.ask("completion", "fold.yaml", &text.replace("top[..at])", typed));
        assert!(items.as_array().unwrap().iter().any(|item| item["label"] == offered), "{typed}");
    }
}

#[test]
fn a_spec_gets_answers_all_the_while_it_is_typed() {
    let mut editor = Editor::start();
    for (at, _) in FOLD.char_indices().step_by(3) {
        let (typed, rest) = FOLD.split_at(at);
        // In turn at the end of the file, and in a line that others follow.
        let later = rest.find('\n').filter(|_| at % 2 == 0).map_or("", |end| &rest[end..]);
        assert!(editor.ask("completion", "fold.yaml", &format!("{typed}‸{later}")).is_array());
    }
    let position = json!({"line": 999, "character": 999});
    let params = json!({"textDocument": {"uri": editor.uri("fold.yaml")}, "position": position});
    assert!(editor.request("textDocument/hover", params).get("error").is_none());
}

#[test]
fn the_built_in_specs_have_no_problems_alone_either() {
    let mut editor = Editor::start();
    editor.dir = checkout().join("op-specs");
    for name in ["onnx/convolution/conv.yaml", "loco/tensor_transpose.yaml"] {
        editor.open(name, &std::fs::read_to_string(editor.dir.join(name)).unwrap());
        assert_eq!(editor.diagnostics(name), [] as [Json; 0]);
    }
}

#[test]
fn the_server_refuses_what_it_does_not_know_and_leaves_in_order() {
    let mut editor = Editor::start();
    assert_eq!(editor.request("textDocument/rename", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.ask("hover", "../other.yaml", "na‸me: [not a spec"), Json::Null);
    assert_eq!(editor.request("shutdown", Json::Null).get("result"), Some(&Json::Null));
    editor.notify("exit", Json::Null);
    assert!(editor.server.wait().unwrap().success());
}
