//! `opspec eval` and `opspec list`.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

/// The exit status, stdout and stderr.
fn opspec(arguments: &[&str], stdin: &str) -> (i32, String, String) {
    let output = cargo_bin_cmd!("opspec").args(arguments).write_stdin(stdin).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn eval_prints_types_data_and_assumptions() {
    let (status, out, _) =
        opspec(&["eval", "mil.pixel_unshuffle", "x=f32[b,3,h,8]", "downscale_factor=2"], "");
    assert_eq!((status, out.as_str()), (0, "y: f32[b,12,h/2,4]\nassuming h % 2 == 0\n"));
    let (_, out, _) =
        opspec(&["eval", "loco.tensor_transpose", "input=i32[2,2]=[1,2,3,4]", "perm=[1,0]"], "");
    assert_eq!(out, "output: i32[2,2] = [1,3,2,4]\n");
}

#[test]
fn a_variadic_input_is_repeated() {
    let references = ["ref_tensors=f32[2,1..=3]", "ref_tensors=bool[3]"];
    let rest = ["x=f32[6]", "begins=[0,0]", "ends=[1,1]", "end_masks=[false,true]"];
    let (_, out, _) = opspec(&[&["eval", "mil.reshape_like"][..], &references, &rest].concat(), "");
    assert_eq!(out, "y: f32[2,3]\n");
}

#[test]
fn bad_arguments_are_status_1_and_bad_usage_2() {
    for (arguments, status, message) in [
        (&["tfl.transpose", "a=f32[2]", "perm=[1]"][..], 1, "axis 1 is out of range for rank 1"),
        (&["tfl.transpose", "b=f32[2]"], 1, "has no input or attribute `b`; it has a, perm"),
        (&["pixelshuffle"], 1, "did you mean mil.pixel_shuffle?"),
        (&["tfl.transpose", "a"], 2, "expected NAME=VALUE, got `a`"),
    ] {
        let (found, out, err) = opspec(&[&["eval"], arguments].concat(), "");
        assert!(
            found == status && out.is_empty() && err.contains(message),
            "{arguments:?}: {found} {err}"
        );
    }
}

#[test]
fn a_batch_answers_every_line() {
    let view =
        |x: Value| json!({"op": "openvino.unsqueeze", "given": {"data": x, "axes": 0}}).to_string();
    let requests = [
        view(json!({"type": "f32[3]", "data": [0.1, "nan", "-inf"]})),
        view(json!({"type": "u64[]", "data": [u64::MAX]})),
        view(json!({"type": "u8[1]", "data": [256]})),
        view(json!({"type": "u8[2]", "data": [1]})),
        json!({"op": "mil.pixel_shuffle", "version": 3}).to_string(),
        "{".into(),
    ];
    let (status, out, _) =
        opspec(&["eval", "--batch"], &format!("\u{feff}{}\r\n\r\n", requests.join("\r\n")));
    let answers: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((status, answers.len()), (0, requests.len()));
    assert_eq!(
        answers[0],
        json!({"outputs": [{"type": "f32[1,3]", "data": [0.1, "nan", "-inf"]}], "assumptions": []})
    );
    assert_eq!(answers[1]["outputs"][0]["data"], json!([u64::MAX]));
    assert_eq!(answers[2]["error"], "openvino.unsqueeze: data: 256 is no u8");
    assert_eq!(answers[3]["unsupported"], "openvino.unsqueeze: data: 1 elements do not fill u8[2]");
    assert_eq!(
        answers[4]["unsupported"],
        "mil.pixel_shuffle starts at version 15, and 3 is asked for"
    );
    assert!(answers[5]["unsupported"].as_str().unwrap().starts_with("request 6 is not JSON"));
}

#[test]
fn a_batch_goes_on_after_a_request_or_an_answer_that_is_too_large() {
    let filled = |size: i64| json!({"op": "onnx.ConstantOfShape", "given": {"input": [size]}});
    let long = "0".repeat(33 << 20);
    let requests = format!("{long}\n{}\n{}\n{}", filled(1 << 60), filled(5 << 20), filled(1));
    let (status, out, _) = opspec(&["eval", "--batch"], &requests);
    let parts = ["over the limit of 32 MiB", "cannot allocate", "too large to write", "f32[1]"];
    assert_eq!((status, out.lines().count()), (0, parts.len()));
    assert!(out.lines().zip(parts).all(|(line, part)| line.contains(part)), "{out}");
}

#[test]
fn list_shows_summaries_and_signatures() {
    assert_eq!(opspec(&["list", "TFL.tr"], "").1, "tfl.transpose  Reorder the axes of a tensor.\n");
    let ops: Value = serde_json::from_str(&opspec(&["list", "mslite", "--json"], "").1).unwrap();
    let version = &ops[0]["versions"][0];
    assert_eq!(version["inputs"][1]["dtypes"], json!(["i8", "i32", "i64", "u32", "f32"]));
    assert_eq!(version["attrs"][1]["default"], "NHWC");
}
