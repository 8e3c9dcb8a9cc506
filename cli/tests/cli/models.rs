//! `infer`, `fold` and `run`.

#[path = "../../../tests/integration/onnx/wire.rs"]
mod wire;

use std::{fs, io, process::Command};

use opspec::{
    Tensor,
    onnx::{read_tensor, write_tensor},
};
use tempfile::TempDir;
use wire::*;

use crate::scratch::checkout;

/// A folder with `m.onnx`, in which commands run.
struct Folder(TempDir);

impl Folder {
    fn with(graph: Message) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("m.onnx"), model(graph)).unwrap();
        Self(folder)
    }

    fn put(&self, file: &str, name: &str, values: &[f32]) {
        write_tensor(self.0.path().join(file), name, &Tensor::vector(values.to_vec())).unwrap();
    }

    fn get(&self, file: &str) -> Vec<f32> {
        read_tensor(self.0.path().join(file)).unwrap().1.as_slice().unwrap().to_vec()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_opspec"));
        command.current_dir(&self.0).args(arguments.split(' '));
        command
    }

    /// Checks the status, and returns stdout and stderr.
    #[track_caller]
    fn opspec(&self, arguments: &str, status: i32) -> (String, String) {
        let done = self.command(arguments).output().unwrap();
        let [stdout, stderr] =
            [done.stdout, done.stderr].map(|text| String::from_utf8(text).unwrap());
        assert_eq!(done.status.code(), Some(status), "{stderr}");
        (stdout, stderr)
    }

    #[track_caller]
    fn fails(&self, arguments: &str, status: i32, part: &str) {
        let (stdout, stderr) = self.opspec(arguments, status);
        assert!(stdout.is_empty() && stderr.contains(part), "{stdout}{stderr}");
    }
}

#[track_caller]
fn assert_in_manual(text: &str) {
    let manual = include_str!("../../../docs/onnx.md");
    assert!(manual.replace('\r', "").contains(&text.replace('\r', "")), "{text}");
}

fn heads() -> Folder {
    let nodes = ["r = Reshape(x, target)", "s = Shape(r)", "y = com.example.Mystery(r)"];
    Folder::with(graph(
        &["x: f32[batch,width]"],
        &nodes.map(node),
        &[int64s("target", &[0, 4, -1])],
        &["y"],
    ))
}

fn difference() -> Folder {
    let nodes = ["k = Neg(w)", "d = Sub(a, b)", "y = Add(d, k)", "unused = Relu(a)"];
    Folder::with(graph(
        &["a: f32[n]", "b: f32[n]"],
        &nodes.map(node),
        &[floats("w", &[1.0])],
        &["y"],
    ))
}

#[test]
fn infer_prints_a_table_with_the_preconditions() {
    let (stdout, stderr) = heads().opspec("infer m.onnx", 0);
    assert_in_manual(&format!("$ opspec infer model.onnx\n{stderr}{stdout}```"));
}

#[test]
fn infer_prints_json_for_given_inputs() {
    let (stdout, _) = heads().opspec("infer m.onnx --json --input x=f32[b:1..=8,12]", 0);
    let tensors = serde_json::json!({
        "x": "f32[b:1..=8,12]", "target": "i64[3]", "r": "f32[b:1..=8,4,3]", "s": "i64[3]", "y": "?[*]",
    });
    let expected = serde_json::json!({"tensors": tensors, "assumptions": []});
    assert_eq!(serde_json::from_str::<serde_json::Value>(&stdout).unwrap(), expected);
}

#[test]
fn infer_explains_and_draws() {
    let folder = heads();
    assert!(
        folder
            .opspec("infer m.onnx --why y", 0)
            .0
            .contains("com.example.Mystery \"y\" has no spec")
    );
    assert!(folder.opspec("infer m.onnx --why r", 0).0.ends_with("the type is exact\n"));
    assert!(folder.opspec("infer m.onnx --dot", 0).0.starts_with("digraph {"));
}

#[test]
fn infer_tells_bad_input_from_wrong_usage() {
    let folder = heads();
    folder.fails("infer absent.onnx", 1, "absent.onnx: ");
    folder.fails("infer m.onnx --strict", 1, "com.example.Mystery has no spec");
    folder.fails("infer m.onnx --why q", 1, "no tensor \"q\"");
    folder.fails("infer m.onnx --input x=f32[2,7] -o out.onnx", 1, "onnx.Reshape \"r\"");
    assert!(!folder.0.path().join("out.onnx").exists());
    folder.fails("infer m.onnx --input x", 2, "expected NAME=TYPE");
    folder.fails("infer m.onnx --json --dot", 2, "cannot be used with");
}

#[test]
fn an_invalid_node_is_shown_with_its_arguments() {
    let softmax = node("y = Softmax(x)").bytes(3, "head").bytes(5, int_attribute("axis", 5));
    let message =
        "onnx.Softmax \"head\": axis 5 is out of range for rank 1\n  input: f32[3], axis: 5";
    Folder::with(graph(&["x: f32[3]"], &[softmax], &[], &["y"])).fails("infer m.onnx", 1, message);
    assert_in_manual(message);
}

#[test]
fn infer_and_fold_may_write_over_their_input() {
    let folder = difference();
    folder.opspec("infer m.onnx --input a=f32[2] -o m.onnx", 0);
    let report =
        "folded 1 node: 1 Neg\nremoved 1 dead node: 1 Relu\nremoved 1 unused initializer\n";
    assert_eq!(folder.opspec("fold m.onnx -o m.onnx", 0).0, report);
    assert_in_manual(report);
    let (json, _) = folder.opspec("infer m.onnx --json", 0);
    assert!(json.contains("\"b\": \"f32[2]\"") && !json.contains("unused"), "{json}");
}

#[test]
fn run_takes_and_gives_both_formats() {
    let folder = difference();
    folder.put("input_0.pb", "", &[10.0, 20.0]);
    folder.put("input_1.pb", "", &[1.0, 2.0]);
    folder.opspec("run m.onnx --inputs . --out out", 0);
    assert_eq!(folder.get("out/output_0.pb"), [8.0, 17.0]);

    folder.put("zeros.npy", "", &[0.0, 0.0]);
    folder.opspec("run m.onnx b=zeros.npy --inputs . --out out --format npy", 0);
    assert_eq!(folder.get("out/output_0.npy"), [9.0, 19.0]);

    folder.put("input_0.pb", "b", &[1.0]);
    folder.put("input_1.pb", "a", &[5.0]);
    assert_eq!(folder.opspec("run m.onnx --inputs .", 0).0, "y: f32[1] [3]\n");
}

#[test]
fn run_remarks_on_a_misnamed_input_and_on_stale_outputs() {
    let folder = difference();
    folder.put("input_0.pb", "images", &[1.0]);
    folder.put("input_1.pb", "", &[1.0]);
    let (_, stderr) = folder.opspec("run m.onnx --inputs .", 0);
    assert!(
        stderr.ends_with("the model has no input \"images\", so this goes to input 0, \"a\"\n"),
        "{stderr}"
    );

    folder.put("input_0.pb", "a", &[1.0]);
    folder.put("output_0.pb", "y", &[1.0]);
    assert_eq!(folder.opspec("run m.onnx --inputs . --out .", 0).1, "");
    folder.put("output_1.pb", "z", &[1.0]);
    let (_, stderr) = folder.opspec("run m.onnx --inputs . --out .", 0);
    assert!(
        stderr.lines().count() == 1 && stderr.ends_with("output_1.pb is not from this run\n"),
        "{stderr}"
    );
}

#[test]
fn flags_ask_for_presumed_types_and_for_all_folding() {
    let nodes = [node("y = Expand(w, s)"), node("z = Relu(x)")];
    let constants = [floats("w", &[1.0]), int64s("s", &[5000]), floats("x", &[0.0; 77])];
    let folder = Folder::with(graph(&["x: f32[n]"], &nodes, &constants, &["y", "z"]));
    let report = |arguments| folder.opspec(arguments, 0).0;
    assert!(report("fold m.onnx -o out.onnx").contains("kept 1 constant node"));
    assert!(report("fold m.onnx -o out.onnx --all").contains("folded 1 node: 1 Expand"));
    for (arguments, z) in [
        ("infer m.onnx -o out.onnx", "z: f32[n]"),
        ("infer m.onnx -o out.onnx --presume", "z: f32[77]"),
    ] {
        report(arguments);
        let (written, z) = (fs::read(folder.0.path().join("out.onnx")).unwrap(), value_info(z).0);
        assert!(written.windows(z.len()).any(|window| window == z), "{arguments}");
    }
    folder.fails("infer m.onnx --presume", 2, "--out");
}

#[cfg(unix)]
#[test]
fn an_interrupted_write_leaves_no_temporary_file() {
    use std::os::unix::process::ExitStatusExt;
    // A hole in a file costs nothing to make, and takes a while to copy.
    const ELEMENTS: i64 = 1 << 30;
    let location = message().bytes(1, "location").bytes(2, "w.bin");
    let weight = tensor("w", FLOAT, &[ELEMENTS]).bytes(13, location).int(14, 1);
    let folder = Folder::with(graph(&[], &[], &[weight], &["w"]));
    fs::File::create(folder.0.path().join("w.bin")).unwrap().set_len(4 * ELEMENTS as u64).unwrap();
    let out = folder.0.path().join("out");
    fs::create_dir(&out).unwrap();
    let files =
        || fs::read_dir(&out).unwrap().map(|entry| entry.unwrap().file_name()).collect::<Vec<_>>();
    let mut child = folder.command("fold m.onnx -o out/m.onnx").spawn().unwrap();
    while files().len() < 2 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let status = child.wait().unwrap();
    // A file system that shares blocks may be done before the signal comes.
    assert!(status.signal() == Some(2) || status.success(), "{status}");
    assert!(files().iter().all(|name| name == "m.onnx" || name == "m.onnx.data"), "{:?}", files());
}

#[test]
fn run_replaces_a_default_only_when_it_is_given() {
    let folder =
        Folder::with(graph(&["w: f32[1]"], &[node("y = Neg(w)")], &[floats("w", &[1.0])], &["y"]));
    folder.put("w.npy", "", &[2.0]);
    assert_eq!(folder.opspec("run m.onnx", 0).0, "y: f32[1] [-1]\n");
    assert_eq!(folder.opspec("run m.onnx w=w.npy", 0).0, "y: f32[1] [-2]\n");
}

#[test]
fn run_names_what_stops_it_and_writes_nothing() {
    let folder = difference();
    folder.put("one.npy", "", &[1.0]);
    folder.put("two.npy", "", &[1.0, 2.0]);
    folder.fails("run m.onnx a=one.npy --out out", 1, "input \"b\" is missing");
    folder.fails("run m.onnx c=one.npy --out out", 1, "no input \"c\"; it has [\"a\", \"b\"]");
    folder.fails("run m.onnx a=one.npy a=two.npy --out out", 1, "input \"a\" is given twice");
    folder.fails(
        "run m.onnx a=one.npy b=two.npy --out out",
        1,
        "must be f32[n] with n = 1, got f32[2]",
    );
    folder.fails("run m.onnx a=m.onnx --out out", 1, "m.onnx: the file is no ONNX tensor");
    assert!(!folder.0.path().join("out").exists());
    heads().fails("run m.onnx", 1, "com.example.Mystery \"y\": the op has no spec");
}

#[test]
fn run_writes_all_outputs_or_none() {
    let to_bf16 = node("y = Cast(w)").bytes(5, int_attribute("to", 16));
    let folder = Folder::with(graph(&[], &[to_bf16], &[floats("w", &[1.0])], &["w", "y"]));
    folder.fails("run m.onnx --out out --format npy", 1, "output_1.npy: .npy has no bf16");
    assert_eq!(fs::read_dir(folder.0.path().join("out")).unwrap().count(), 0);
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let folder = Folder::with(graph(&[], &[node("y = Neg(w)")], &[floats("w", &[1.0])], &["y"]));
    let commands = [
        "infer m.onnx",
        "infer m.onnx --json",
        "infer m.onnx --dot",
        "fold m.onnx -o folded.onnx",
        "run m.onnx --out out",
        "eval onnx.Relu X=f32[2]",
        "list",
        "show onnx.Relu",
        "schema",
        "completions bash",
        "--help",
    ];
    for arguments in commands {
        let (_, writer) = io::pipe().unwrap();
        let done = folder.command(arguments).stdout(writer).output().unwrap();
        assert!(done.status.success() && done.stderr.is_empty(), "{arguments}: {done:?}");
    }
    assert_eq!(folder.get("out/output_0.pb"), [-1.0]);
}

#[test]
fn the_custom_domain_example_infers_and_runs_its_op() {
    assert_in_manual(include_str!("../../examples/custom_domain/main.rs"));
    assert_in_manual(include_str!("../../examples/custom_domain/op-specs/dialect.yaml"));
    assert_in_manual(include_str!("../../examples/custom_domain/op-specs/gate.yaml"));
    let gate = [node("y = com.example.Gate(x, w)")];
    let folder = Folder::with(graph(&["x: f32[n]"], &gate, &[floats("w", &[2.0, 3.0])], &["y"]));
    folder.put("input_0.pb", "", &[1.0, 2.0]);
    let example = |arguments: &str| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([
            "run",
            "--offline",
            "--quiet",
            "--example",
            "custom_domain",
            "--manifest-path",
        ]);
        cargo.arg(checkout().join("Cargo.toml")).arg("--").args(arguments.split(' '));
        let done = cargo.current_dir(&folder.0).output().unwrap();
        assert!(done.status.success(), "{done:?}");
        String::from_utf8(done.stdout).unwrap()
    };
    assert!(example("infer m.onnx --strict --json").contains(r#""y": "f32[2]""#));
    assert_eq!(example("run m.onnx --inputs ."), "y: f32[2] [2, 6]\n");
}

#[test]
fn cost_is_summed_in_terms_of_the_symbols() {
    let nodes = [
        "h = MatMul(x, w)",
        "r = Reshape(h, target)",
        "s = MatMul(r, r)",
        "y = com.example.Mystery(s)",
    ];
    let inputs = ["x: f32[batch,8]", "w: f32[8,4]"];
    let model = graph(&inputs, &nodes.map(node), &[int64s("target", &[0, 2, 2])], &["y"]);
    let (stdout, _) = Folder::with(model).opspec("infer m.onnx --cost", 0);
    let expected = "op           nodes  multiply-adds\n\
                    onnx.MatMul      2  40*batch\n\
                    total            2  40*batch\n\n\
                    24 bytes of weights in 1 constant\n\
                    The total leaves out 1 node of unknown cost, such as ";
    assert!(stdout.starts_with(expected), "{stdout}");
}

#[test]
fn a_model_runs_in_mil_with_narrower_integers() {
    let folder = |offset| {
        let nodes = ["at = Add(ids, offset)", "rows = Gather(table, at)", "y = Relu(rows)"];
        let constants = [int64s("offset", &[offset]), floats("table", &[-1.0, 5.0, 7.0])];
        Folder::with(graph(&["ids: i64[n]"], &nodes.map(node), &constants, &["y", "at"]))
    };
    let run = |folder: &Folder, ids: [i64; 2], status| {
        write_tensor(folder.0.path().join("ids.pb"), "ids", &Tensor::vector(ids.to_vec())).unwrap();
        let (stdout, stderr) = folder.opspec("run m.onnx ids=ids.pb --lower mil", status);
        stdout + &stderr
    };
    assert_eq!(run(&folder(1), [-1, -2], 0), "y: f32[2] [0, 7]\nat: i64[2] [0, -1]\n");
    assert!(run(&folder(1 << 40), [0, 0], 1).contains("[1099511627776] does not fit in i32"));
    assert!(run(&folder(1), [0, 1 << 40], 1).contains("[0, 1099511627776] does not fit in i32"));
}

#[test]
fn a_node_that_cannot_be_lowered_stops_the_run() {
    let folder = Folder::with(graph(&["x: f32[n]"], &[node("y = Unique(x)")], &[], &["y"]));
    folder.put("x.pb", "x", &[1.0]);
    folder.fails("run m.onnx x=x.pb --lower mil", 1, "1 node cannot be lowered to mil");
}

#[test]
fn the_shape_that_misleads_onnxruntime_is_not_written() {
    let nodes = ["a = Neg(x)", "b = ai.onnx.ml.Normalizer(a)", "y = Neg(b)"].map(node);
    let folder = Folder::with(message());
    let written =
        model(graph(&["x: f32[n,2]"], &nodes, &[], &["y"])).bytes(8, opset("ai.onnx.ml", 1));
    fs::write(folder.0.path().join("m.onnx"), written).unwrap();
    folder.opspec("infer m.onnx -o out.onnx", 0);
    let file = fs::read(folder.0.path().join("out.onnx")).unwrap();
    let declares = |text| file.windows(value_info(text).0.len()).any(|it| it == value_info(text).0);
    assert!(declares("a: f32[n,2]") && !declares("b: f32[n,2]"));
}
