mod facts;
mod forms;
mod properties;
mod scopes;

use super::{Condition, Dim};

fn dim(text: &str) -> Dim {
    text.parse().unwrap()
}

/// Reads comparisons joined by `||`, and `a ~ b` for dims that broadcast.
fn condition(text: &str) -> Condition {
    if let Some((a, b)) = text.split_once("||") {
        return condition(a).or(condition(b));
    }
    let operator =
        ["==", "!=", "<=", ">=", "<", "~"].into_iter().find(|op| text.contains(op)).unwrap();
    let (a, b) = text.split_once(operator).map(|(a, b)| (dim(a), dim(b))).unwrap();
    match operator {
        "==" => Condition::eq(a, b),
        "!=" => Condition::ne(a, b),
        "<=" => Condition::le(a, b),
        ">=" => Condition::le(b, a),
        "<" => Condition::lt(a, b),
        _ => Condition::broadcastable(a, b),
    }
}

/// Reports every row whose result is not the expected text.
#[track_caller]
fn check_rows(rows: &[(&str, &str)], result: impl Fn(&str) -> String) {
    let results = rows.iter().map(|&(given, expected)| (given, expected, result(given)));
    let wrong: Vec<_> = results
        .filter(|(_, expected, got)| got != expected)
        .map(|(given, expected, got)| format!("{given}: expected {expected}, got {got}"))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
