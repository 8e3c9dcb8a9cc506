//! A rewrite as the op that it amounts to: its `match` is the kernel, and `replace` a lowering rule.

use super::format::{OP, REPLACEMENT, REWRITE, TEMPLATE};
use crate::diagnostic::Diagnostics;
use crate::source::{Node, Span, Text, Yaml};

/// The type of an output, which the matched ops give.
const ANY: &str = "?[*]";

/// Turns the layers of a rewrite, which are its templates and then itself, into those of an op.
/// It leaves the layers of an op alone.
pub(super) fn as_op(layers: &mut [Node], name: &Text, diagnostics: &mut Diagnostics) -> Option<()> {
    let is_rewrite = layers.last()?.get("rewrite").is_some();
    let (own, what) = if is_rewrite { (&REWRITE, "a rewrite") } else { (&OP, "an op") };
    let keys = layers[..layers.len() - 1].iter().filter_map(Node::entries).flatten();
    let is_foreign = |key: &Text| own.key(key).is_none() && TEMPLATE.key(key).is_some();
    if let Some((key, _)) =
        keys.filter(|(key, _)| **key != "params").find(|(key, _)| is_foreign(key))
    {
        (diagnostics.error(name.span, format!("`{name}` is {what}, so it cannot have `{key}`")))
            .related(key.span, "its template has that here");
        return None;
    } else if !is_rewrite {
        return Some(());
    }
    let [pattern, replacement] = ["match", "replace"].map(|key| {
        let side = take_last(layers, key).filter(|(_, side)| side.value != Yaml::Null);
        if side.is_none() && !layers.iter().any(Node::is_broken) {
            diagnostics.error(name.span, format!("a rewrite needs `{key}`"));
        }
        side
    });
    let ((match_key, pattern), (replace_key, replacement)) = (pattern?, replacement?);
    let last = pattern.entries().and_then(<[_]>::last).map(|(names, _)| names.clone());
    let span = last.as_ref().map_or(name.span, |names| names.span);
    let names = last.as_ref().map_or("y", |names| names.as_str()).split(',').map(str::trim);
    let text = |text: &str| Node::new(Yaml::Str(text.to_owned()), span);
    let output = |name: &str| (Text::new(name.to_owned(), span), map("type", text(ANY), span));
    let outputs: Vec<_> = names.filter(|name| *name != "_").map(output).collect();

    let any = Node::new(Yaml::List(vec![text(ANY); outputs.len()]), span);
    for (key, value) in layers.iter_mut().filter_map(entries).flatten() {
        match key.as_str() {
            "rewrite" => key.value = "op".to_owned(),
            "examples" => expect_anything(value, &any),
            _ => {}
        }
    }
    let key = |name: &str, span| Text::new(name.to_owned(), span);
    entries(layers.last_mut()?)?.extend([
        (key("kernel", match_key.span), map("body", pattern, match_key.span)),
        (key("lower", replace_key.span), map(REPLACEMENT, replacement, replace_key.span)),
        (key("outputs", span), Node::new(Yaml::Map(outputs), span)),
        (key("infer", span), text("body")),
    ]);
    Some(())
}

fn entries(layer: &mut Node) -> Option<&mut Vec<(Text, Node)>> {
    if let Yaml::Map(entries) = &mut layer.value { Some(entries) } else { None }
}

/// Removes a key from all layers, and gives the last of its entries.
fn take_last(layers: &mut [Node], wanted: &str) -> Option<(Text, Node)> {
    let all = layers.iter_mut().filter_map(entries);
    all.flat_map(|entries| entries.extract_if(.., |(key, _)| key.as_str() == wanted)).last()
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
