//! A rewrite as the op that it amounts to: its `match` is the kernel, and `replace` a lowering rule.

use super::format::REPLACEMENT;
use crate::source::{Node, Span, Text, Yaml};

/// The type of an output, which the matched ops give.
const ANY: &str = "?[*]";

/// Takes a document that conforms to [`REWRITE`](super::format::REWRITE).
pub(super) fn as_op(node: Node) -> Node {
    let steps = node.get("match").and_then(Node::entries);
    let last = steps.and_then(<[_]>::last).map(|(names, _)| names.clone());
    let Yaml::Map(mut entries) = node.value else { return node };
    let has = |wanted: &str| entries.iter().any(|(key, _)| key.as_str() == wanted);
    if !has("match") || !has("replace") {
        return Node::new(Yaml::Invalid, node.span);
    }
    let span = last.as_ref().map_or(node.span, |names| names.span);
    let names = last.as_ref().map_or("y", |names| names.as_str()).split(',').map(str::trim);
    let text = |text: &str| Node::new(Yaml::Str(text.to_owned()), span);
    let output = |name: &str| (Text::new(name.to_owned(), span), map("type", text(ANY), span));
    let outputs: Vec<_> = names.filter(|name| *name != "_").map(output).collect();

    for (key, value) in &mut entries {
        let (name, inner) = match key.as_str() {
            "rewrite" => ("op", None),
            "match" => ("kernel", Some("body")),
            "replace" => ("lower", Some(REPLACEMENT)),
            "examples" => {
                let any = Node::new(Yaml::List(vec![text(ANY); outputs.len()]), span);
                expect_anything(value, &any);
                continue;
            }
            _ => continue,
        };
        key.value = name.to_owned();
        if let Some(inner) = inner {
            *value = map(inner, value.clone(), key.span);
        }
    }
    entries.push((Text::new("outputs".to_owned(), span), Node::new(Yaml::Map(outputs), span)));
    entries.push((Text::new("infer".to_owned(), span), text("body")));
    Node::new(Yaml::Map(entries), node.span)
}

fn map(key: &str, value: Node, span: Span) -> Node {
    Node::new(Yaml::Map(vec![(Text::new(key.to_owned(), span), value)]), span)
}

/// The test of a rewrite compares its two sides, so an example need not say what they give.
fn expect_anything(examples: &mut Node, any: &Node) {
    let Yaml::List(examples) = &mut examples.value else { return };
    for example in examples {
        if example.get("expect").or(example.get("error")).is_none()
            && let Yaml::Map(entries) = &mut example.value
        {
            entries.push((Text::new("expect".to_owned(), any.span), any.clone()));
        }
    }
}
