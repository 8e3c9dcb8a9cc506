//! Each `tests/diagnostics/NAME.yaml` must give the messages in `NAME.stderr`. To write those
//! files anew, set `UPDATE_EXPECTED=1`.
//!
//! In a fixture, a line `#: FILE` starts another file of the dialect.

use std::{env, fs, path::Path};

use opspec_compiler::report::Format;
use serde_json::{Value, json};

use crate::support::Checked;

/// Blank lines stand in for what comes before each file, so that lines count as in the fixture.
fn split<'a>(name: &'a str, fixture: &'a str) -> Vec<(&'a str, String)> {
    let mut files = vec![(name, String::new())];
    for (index, line) in fixture.lines().enumerate() {
        match line.strip_prefix("#: ") {
            Some(name) => files.push((name, "\n".repeat(index + 1))),
            None => files.last_mut().unwrap().1.extend([line, "\n"]),
        }
    }
    files
}

#[test]
fn fixtures_give_their_messages() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/diagnostics");
    let mut failures = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "yaml") {
            continue;
        }
        let name = path.file_name().unwrap().to_str().unwrap();
        let fixture = fs::read_to_string(&path).unwrap();
        let actual = Checked::new(&split(name, &fixture)).render(Format::Plain);
        let expected = path.with_extension("stderr");
        if env::var_os("UPDATE_EXPECTED").is_some() {
            fs::write(&expected, &actual).unwrap();
        }
        let expected = fs::read_to_string(expected).unwrap_or_default().replace("\r\n", "\n");
        if actual.is_empty() || actual != expected {
            failures.push(format!("{name} gave:\n{actual}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

const DUPLICATE: &str = "op: a\nsummary: é\nsummary: é\noutputs: {y: 'f32[]'}\n";

#[test]
fn json_has_every_part_of_a_message() {
    let rendered = Checked::new(&[("a.yaml", DUPLICATE)]).render(Format::Json);
    let expected = json!([{
        "severity": "error",
        "message": "duplicate key `summary`",
        "file": "a.yaml", "line": 3, "column": 1, "end_column": 8,
        "label": null,
        "help": [],
        "related": [
            {"label": "first given here", "file": "a.yaml", "line": 2, "column": 1, "end_column": 8}
        ],
    }]);
    assert_eq!(serde_json::from_str::<Value>(&rendered).unwrap(), expected);
}

#[test]
fn only_the_colored_format_has_escapes() {
    let checked = Checked::new(&[("a.yaml", DUPLICATE)]);
    assert!(checked.render(Format::Colored).contains("\x1b["));
    assert!(!checked.render(Format::Plain).contains('\x1b'));
}

#[test]
fn positions_count_characters_in_any_encoding() {
    let spec = "op: a\r\nsummary: A.\r\noutputs: {y: {doc: größe, type: 'f32[n]'}}\r\n";
    let utf16 = format!("\u{feff}{spec}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [spec.into(), format!("\u{feff}{spec}").into_bytes(), utf16] {
        let rendered = Checked::new(&[("a.yaml", bytes)]).render(Format::Plain);
        assert!(rendered.contains("a.yaml:3:38"), "{rendered}");
    }
}

#[test]
fn other_encodings_are_refused() {
    let latin1 = b"op: a\nsummary: gr\xf6\xdfe\n".to_vec();
    let unmarked = "op: a\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, place) in [(latin1, "a.yaml:2:12"), (unmarked, "a.yaml:1:2")] {
        let rendered = Checked::new(&[("a.yaml", bytes)]).render(Format::Plain);
        assert!(rendered.contains("is not UTF-8") && rendered.contains(place), "{rendered}");
    }
}
