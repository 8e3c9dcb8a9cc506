//! Lays an op over its template, and a version over the one before.

use super::format::{self, Form, Record};
use crate::diagnostic::Diagnostics;
use crate::source::{Node, Text, Yaml};

/// The most inputs, attributes, outputs, `let`s, constraints or enum values in an op.
const MAX_MEMBERS: usize = 512;

/// Merges `patch`, which conforms to `record`, into `base`. `versions` and what names the
/// templates are left out.
pub(super) fn merge(base: &mut Node, patch: &Node, record: &Record, diagnostics: &mut Diagnostics) {
    let (Yaml::Map(entries), Some(changes)) = (&mut base.value, patch.entries()) else {
        *base = Node::invalid(patch.span);
        return;
    };
    for (name, change) in changes {
        let form = match name.as_str() {
            "versions" | "template" | "with" | "params" => continue,
            "each" => Form::Any,
            _ => record.key(name).map_or(Form::Any, |key| key.form),
        };
        merge_entry(entries, name, change, form, diagnostics);
    }
}

/// Returns whether there was anything to change.
fn merge_entry(
    entries: &mut Vec<(Text, Node)>,
    name: &Text,
    change: &Node,
    form: Form,
    diagnostics: &mut Diagnostics,
) -> bool {
    let at = entries.iter().position(|(key, _)| key == name);
    match (at, &change.value) {
        (None, Yaml::Null) => return false,
        (Some(at), Yaml::Null) => _ = entries.remove(at),
        (Some(at), _) => merge_value(&mut entries[at].1, change, form, diagnostics),
        (None, _) => {
            let empty = match form {
                Form::Record(_) | Form::Named(_) => Yaml::Map(vec![]),
                _ => Yaml::List(vec![]),
            };
            let mut node = Node::new(empty, change.span);
            merge_value(&mut node, change, form, diagnostics);
            entries.push((name.clone(), node));
        }
    }
    true
}

fn merge_value(base: &mut Node, patch: &Node, form: Form, diagnostics: &mut Diagnostics) {
    let count = match (form, &patch.value) {
        (Form::Any | Form::List(_), _) => 0,
        (Form::Texts | Form::Domain | Form::Constraints, Yaml::Map(_)) => {
            let edits = patch.items_of("add").len() + patch.items_of("remove").len();
            base.items().map_or(0, <[_]>::len) + edits
        }
        (_, Yaml::Map(entries)) => entries.len(),
        (_, Yaml::List(items)) => items.len(),
        _ => 0,
    };
    if count > MAX_MEMBERS {
        diagnostics.error(patch.span, format!("this may have at most {MAX_MEMBERS} entries"));
        *base = Node::invalid(patch.span);
        return;
    }
    match (form, &mut base.value, &patch.value) {
        (_, Yaml::Invalid, _) => {}
        // A formula merges by table. Any other kernel is replaced whole.
        (Form::Kernel, Yaml::Map(old), Yaml::Map(new))
            if [&*old, new]
                .iter()
                .all(|kernel| matches!(&kernel[..], [(kind, _)] if **kind == "formula")) =>
        {
            merge(base, patch, &format::KERNEL, diagnostics)
        }
        (Form::Record(record), ..) => merge(base, patch, record, diagnostics),
        (Form::Named(form), Yaml::Map(entries), Yaml::Map(changes)) => {
            for (name, change) in changes {
                if !merge_entry(entries, name, change, *form, diagnostics) {
                    diagnostics
                        .error(name.span, format!("`{name}` has no value"))
                        .help("if the lines below belong to it, indent them")
                        .help("an empty value removes an inherited entry, but there is none");
                    entries.push((name.clone(), Node::invalid(name.span)));
                }
            }
        }
        (Form::List(_), Yaml::List(items), Yaml::List(more)) => items.extend_from_slice(more),
        (Form::Constraints, Yaml::List(items), Yaml::List(changes)) => {
            merge_constraints(items, changes, diagnostics);
        }
        (Form::Constraints | Form::Texts | Form::Domain, Yaml::List(items), Yaml::Map(_)) => {
            if patch.is_broken() {
                *base = Node::invalid(patch.span);
            } else {
                edit(items, patch, form, diagnostics);
            }
        }
        _ => *base = patch.clone(),
    }
}

fn merge_constraints(items: &mut Vec<Node>, changes: &[Node], diagnostics: &mut Diagnostics) {
    for (index, change) in changes.iter().enumerate() {
        let id = change.text_of("id");
        let has_id = |other: &Node| id.is_some() && other.text_of("id") == id;
        if let (Some(id), Some(first)) = (&id, changes[..index].iter().find(|c| has_id(c))) {
            diagnostics
                .error(id.span, format!("two constraints have the id `{id}`"))
                .related(first.get("id").map_or(first.span, |id| id.span), "first used here");
        }
        let mut constraint = Node::new(Yaml::Map(vec![]), change.span);
        merge(&mut constraint, change, &format::CONSTRAINT, diagnostics);
        match items.iter().position(has_id) {
            Some(at) if change.get("check").is_some_and(|check| check.value == Yaml::Null) => {
                items.remove(at);
            }
            Some(at) => items[at] = constraint,
            None => items.push(constraint),
        }
    }
}

fn edit(items: &mut Vec<Node>, patch: &Node, form: Form, diagnostics: &mut Diagnostics) {
    let name = |item: &Node| item.text().or_else(|| item.text_of("id"));
    for added in patch.items_of("add") {
        if !items.contains(added) || matches!(form, Form::Domain) {
            items.push(added.clone());
        }
    }
    for removed in patch.texts_of("remove") {
        if let Form::Domain = form {
            // It may be a member of a set, so it is taken out when the sets are resolved.
            let key = Text::new("remove".to_owned(), removed.span);
            let value = Node::new(Yaml::Str(removed.value), removed.span);
            items.push(Node::new(Yaml::Map(vec![(key, value)]), removed.span));
        } else if let Some(at) = items.iter().position(|i| name(i).as_ref() == Some(&removed)) {
            items.remove(at);
        } else {
            diagnostics
                .error(removed.span, format!("there is no `{removed}` to remove"))
                .suggest(&removed, items.iter().filter_map(name));
        }
    }
}
