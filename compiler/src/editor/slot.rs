//! What the format expects at a cursor.

use std::path::Path;

use super::cursor::{Cursor, ITEM};
use crate::load::Role;
use crate::load::format::{self, Form, Record};
use crate::model::AttrType;

/// The keys whose text is no rule, nor the name of anything.
const FREE_TEXT: [&str; 13] = [
    "aliases",
    "category",
    "default",
    "deprecated",
    "dialect",
    "doc",
    "error",
    "expect",
    "id",
    "meta",
    "note",
    "op",
    "summary",
];

pub(super) enum Slot {
    Keys(&'static Record),
    Choices(Vec<&'static str>),
    /// Element types, and sets of them.
    Types,
    Templates,
    /// A key that declares one of the op's names, or gives it a value.
    Declaration,
    /// The name of a function where it is defined.
    Functions,
    Dialects,
    Rule,
}

/// All that may stand at the cursor: a constraint, for one, starts with a key or with its rule.
pub(super) fn slots(file: &Path, cursor: &Cursor<'_>) -> Vec<Slot> {
    let top = match Role::of(file) {
        Role::Dialect => &format::DIALECT,
        Role::Common => &format::COMMON,
        Role::Ops => &format::OP,
    };
    // The last key that the format names, as opposed to the author.
    let (mut form, mut key) = (Form::Record(top), "");
    for &step in &cursor.path {
        form = match (keys_of(form), form) {
            (_, Form::Doc) if step == ITEM => Form::Record(&format::DOC_PART),
            (_, Form::Constraints) if step == ITEM => Form::Record(&format::CONSTRAINT),
            (_, Form::Named(inner) | Form::List(inner)) => *inner,
            (_, Form::Texts | Form::Domain | Form::Any) => form,
            (Some(_), _) if step == ITEM => form,
            (Some(record), _) => {
                let Some(known) = record.key(step) else { return vec![] };
                key = if key == "doc" && step == "text" { key } else { known.name };
                known.form
            }
            (None, _) => form,
        };
    }
    if cursor.is_in_comment() {
        return vec![];
    }
    let is_item = cursor.path.last() == Some(&ITEM) && cursor.earlier.is_empty();
    let mut slots = Vec::new();
    if cursor.is_key {
        slots.extend(match (form, key) {
            (Form::Named(_), "templates") => Some(Slot::Templates),
            (Form::Named(_), "functions") => Some(Slot::Functions),
            (Form::Named(_), "type_sets") => Some(Slot::Types),
            (Form::Named(_), "versions" | "with" | "meta" | "params") => None,
            (Form::Any, "lower") if cursor.path.last() == Some(&"lower") => Some(Slot::Dialects),
            (Form::Named(_), _) | (Form::Any, "body" | "lower" | "formula") => {
                Some(Slot::Declaration)
            }
            _ => keys_of(form)
                .filter(|_| !is_item || matches!(form, Form::Record(_)))
                .map(Slot::Keys),
        });
    }
    if !cursor.is_key || (is_item && !cursor.after().starts_with(':')) {
        if let Form::Record(record) = form
            && let Some(short) = record.shorthand.and_then(|name| record.key(name))
        {
            form = short.form;
        }
        slots.extend(value(form, key, cursor));
    }
    slots
}

fn keys_of(form: Form) -> Option<&'static Record> {
    match form {
        Form::Record(record) => Some(record),
        Form::Kernel => Some(&format::KERNEL),
        Form::Texts | Form::Domain => Some(&format::EDIT),
        _ => None,
    }
}

fn value(form: Form, key: &str, cursor: &Cursor<'_>) -> Option<Slot> {
    let is_in = |name| cursor.path.contains(&name);
    Some(match form {
        Form::Flag => Slot::Choices(vec!["true", "false"]),
        Form::Choice(names) => Slot::Choices(names.to_vec()),
        Form::AttrType => Slot::Choices(AttrType::ALL.iter().map(|ty| ty.name()).collect()),
        Form::ParamType => Slot::Choices(format::param_types()),
        Form::Kernel => Slot::Choices(format::PLAIN_KERNELS.to_vec()),
        Form::Domain => Slot::Types,
        Form::Texts if key == "template" => Slot::Templates,
        Form::Texts if key == "import" => Slot::Dialects,
        _ if FREE_TEXT.contains(&key) || key == "given" || (key == "values" && is_in("attrs")) => {
            return None;
        }
        // A message has rules only between braces.
        _ if key == "message" && cursor.before().rfind('{') <= cursor.before().rfind('}') => {
            return None;
        }
        Form::Text | Form::Texts | Form::Any => Slot::Rule,
        _ => return None,
    })
}
