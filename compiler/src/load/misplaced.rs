//! Recognizes lines that are indented wrongly, or have a dash too many, and so are read as
//! something else. Each is an error anyway; here it becomes one error that names the cause.

use super::format::{self, Form, Record};
use crate::diagnostic::Diagnostics;
use crate::model::AttrType;
use crate::source::{Node, Text, Yaml};

/// The inputs, attributes or outputs of an op, with each key that slipped out of one put back.
pub(super) fn regroup_members(
    written: Vec<(Text, Node)>,
    record: &Record,
    diagnostics: &mut Diagnostics,
) -> Vec<(Text, Node)> {
    let mut members: Vec<(Text, Node)> = Vec::new();
    for (name, node) in written {
        if let Some((owner, Node { value: Yaml::Map(keys), .. })) = members.last_mut()
            && record.key(&name).is_some()
            && keys.iter().all(|(key, _)| *key != name)
            && !may_be_member(&node, record)
        {
            diagnostics
                .error(name.span, format!("`{name}` is read as the name of {}", record.what))
                .label(format!("indent it, to make it a key of `{owner}`"));
            keys.push((name, node));
        } else if is_section(&name, &node, record) {
            diagnostics
                .error(name.span, format!("`{name}` is read as the name of {}", record.what))
                .label("indent it less, to make it a key of the op");
            let invalid = Node::invalid(node.span);
            members.push((name, invalid));
        } else {
            members.push((name, node));
        }
    }
    members
}

/// Whether `node` could describe a member, or be short for one's `type`.
fn may_be_member(node: &Node, record: &Record) -> bool {
    let type_form = record.key("type").map(|key| key.form);
    match (&node.value, type_form) {
        (Yaml::Null | Yaml::Invalid | Yaml::Map(_), _) | (Yaml::List(_), Some(Form::Texts)) => true,
        (Yaml::Str(text), _) if text.contains('$') => true,
        (Yaml::Str(text), Some(Form::AttrType)) => AttrType::ALL.iter().any(|ty| ty.name() == text),
        (Yaml::Str(text), _) => text.contains('['),
        _ => false,
    }
}

/// Whether this is a whole section of an op, such as `attrs`, and no member of that name.
fn is_section(name: &str, node: &Node, record: &Record) -> bool {
    let is_foreign = |(key, _): &(Text, Node)| record.key(key).is_none() && !key.contains('$');
    format::OP.key(name).is_some_and(|key| matches!(key.form, Form::Named(_)))
        && node.entries().is_some_and(|keys| !keys.is_empty() && keys.iter().all(is_foreign))
}

/// Constraints or examples, with each item that only completes the one before joined to that.
pub(super) fn regroup_items(
    written: Vec<Node>,
    record: &Record,
    diagnostics: &mut Diagnostics,
) -> Vec<Node> {
    let is_ending = |key: &str| ["message", "expect", "error"].contains(&key);
    let mut items: Vec<Node> = Vec::new();
    for item in written {
        if let Some(Node { value: Yaml::Map(keys), .. }) = items.last_mut()
            && let Some([ending @ (key, _)]) = item.entries()
            && is_ending(key)
            && record.key(key).is_some()
            && !keys.iter().any(|(key, _)| is_ending(key))
        {
            diagnostics
                .error(key.span, format!("this `{key}` is read as {} of its own", record.what))
                .label("put a space in place of the `-` before it");
            keys.push(ending.clone());
        } else {
            items.push(item);
        }
    }
    items
}
