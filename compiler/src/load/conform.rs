//! Holds YAML against the [format](super::format), and spells out its short forms.
//!
//! What does not fit is reported and becomes `Invalid`, so later stages neither check nor report
//! it again. `null` fits anywhere, since it removes a key in a merge.

use super::format::{self, Form, Record};
use super::misplaced;
use crate::diagnostic::{Diagnostics, closest, one_of};
use crate::model::AttrType;
use crate::source::{Node, Text, Yaml};

/// Words from other op-definition languages, and ours for the same thing.
const SYNONYMS: &[(&str, &str)] = &[
    ("name", "op"),
    ("name", "dialect"),
    ("description", "doc"),
    ("attributes", "attrs"),
    ("operands", "inputs"),
    ("results", "outputs"),
    ("tests", "examples"),
    ("expected", "expect"),
    ("inputs", "given"),
    ("msg", "message"),
    ("constant", "const"),
    ("version", "since"),
    ("integer", "int"),
    ("i64", "int"),
    ("int64", "int"),
    ("f32", "float"),
    ("f64", "float"),
    ("double", "float"),
    ("boolean", "bool"),
    ("str", "string"),
    ("list", "ints"),
    ("int[]", "ints"),
    ("list[int]", "ints"),
    ("list(int)", "ints"),
    ("float[]", "floats"),
    ("list[float]", "floats"),
    ("list(float)", "floats"),
];

/// Keys that we lack, a key of the record in which they are tried, and what to write there.
const ADVICE: &[(&[&str], &str, &str)] = &[
    (&["shape", "dtype"], "variadic", "`type` holds both element type and dims, as in `f32[n, c]`"),
    (&["required"], "optional", "what is not `optional` and has no `default` is required"),
    (&["attrs", "attributes"], "given", "`given` holds both inputs and attributes"),
];

fn synonym(word: &str, allowed: &[&str]) -> Option<&'static str> {
    SYNONYMS
        .iter()
        .find(|(theirs, ours)| *theirs == word && allowed.contains(ours))
        .map(|pair| pair.1)
}

pub(super) struct Conformer<'a> {
    pub diagnostics: &'a mut Diagnostics,
    /// Whether this is a template, in which `$name` may stand for anything.
    pub has_holes: bool,
}

impl Conformer<'_> {
    pub fn record(&mut self, node: Node, record: &Record) -> Node {
        let span = node.span;
        let entries = match (node.value, record.shorthand) {
            (Yaml::Map(entries), _) => entries,
            (Yaml::Invalid, _) => return Node::invalid(span),
            (value, Some(key)) => vec![(Text::new(key.to_owned(), span), Node::new(value, span))],
            (value, None) => {
                let wanted = format!("a map with the keys of {}", record.what);
                return self.mismatch(&Node::new(value, span), &wanted);
            }
        };
        let is_written = |name: &str| entries.iter().any(|(key, _)| key.value == name);
        let unwritten: Vec<_> = record.keys().map(|k| k.name).filter(|k| !is_written(k)).collect();
        let mut checked: Vec<(Text, Node)> = Vec::new();
        for (mut name, value) in entries {
            if record.key(&name).is_none() {
                // Going on as if the likely key had been written avoids a second error.
                match self.unknown_key(&name, &value, record, &unwritten) {
                    Some(meant) => name.value = meant.to_owned(),
                    None => {
                        checked.push((name, Node::invalid(value.span)));
                        continue;
                    }
                }
            }
            let form = record.key(&name).map_or(Form::Any, |key| key.form);
            checked.push((name, self.value(value, form)));
        }
        for key in record.keys().filter(|key| key.is_required) {
            let is_given =
                |(name, node): &(Text, Node)| name.value == key.name && node.value != Yaml::Null;
            if !checked.iter().any(is_given) {
                self.diagnostics.error(span, format!("{} needs `{}`", record.what, key.name));
                checked.insert(0, (Text::new(key.name.to_owned(), span), Node::invalid(span)));
            }
        }
        Node::new(Yaml::Map(checked), span)
    }

    fn unknown_key(
        &mut self,
        name: &Text,
        value: &Node,
        record: &Record,
        unwritten: &[&'static str],
    ) -> Option<&'static str> {
        let meant = synonym(name, unwritten).or_else(|| closest(name, unwritten).copied());
        let message = format!("unknown key `{name}` in {}", record.what);
        let error = self.diagnostics.error(name.span, message);
        let advice = (ADVICE.iter())
            .find(|(words, key, _)| words.contains(&name.as_str()) && record.key(key).is_some());
        if let Some(meant) = meant {
            error.label(format!("did you mean `{meant}`?"));
        } else if let Some((.., advice)) = advice {
            error.help(*advice);
        } else if value.value == Yaml::Null {
            error.help("inside `{ }` a comma ends the value, so text with a comma needs quotes");
        } else if format::COMMON.key(name).is_some() {
            error.help(format!("`{name}` belongs at the top of `dialect.yaml` or `common.yaml`"));
        } else if record.shorthand.is_some() && format::OP.key(name).is_some() {
            error.help(format!("`{name}` is a key of the op, so indent it less"));
        } else {
            error.suggest(name, record.keys().map(|key| key.name));
        }
        meant
    }

    fn value(&mut self, node: Node, form: Form) -> Node {
        let is_hole = matches!(&node.value, Yaml::Str(text) if text.starts_with('$'));
        if matches!(node.value, Yaml::Null | Yaml::Invalid) || (self.has_holes && is_hole) {
            return node;
        }
        let span = node.span;
        let value = match (form, node.value) {
            (Form::Any, value) | (Form::Flag, value @ Yaml::Bool(_)) => value,
            (Form::Number, Yaml::Int(n)) if (0..=format::MAX_NUMBER.into()).contains(&n) => {
                Yaml::Int(n)
            }
            (Form::Named(form), Yaml::Map(mut entries)) => {
                if let Form::Record(record @ Record { shorthand: Some(_), .. }) = form {
                    entries = misplaced::regroup_members(entries, record, self.diagnostics);
                }
                let entries = entries.into_iter();
                Yaml::Map(entries.map(|(name, node)| (name, self.value(node, *form))).collect())
            }
            (Form::List(form), Yaml::List(mut items)) => {
                if let Form::Record(record) = form {
                    items = misplaced::regroup_items(items, record, self.diagnostics);
                }
                Yaml::List(items.into_iter().map(|item| self.item(item, *form)).collect())
            }
            (form, value) => return self.other(Node::new(value, span), form),
        };
        Node::new(value, span)
    }

    fn other(&mut self, node: Node, form: Form) -> Node {
        let is_map = node.entries().is_some();
        let is_range = |part: &Node| part.entries().is_some();
        let attr_types = AttrType::ALL.iter().map(|ty| ty.name());
        match form {
            Form::Any => node,
            // `doc: [a, b]` is text that lacks its quotes, and not two parts.
            Form::Doc if node.items().is_some_and(|all| all.iter().any(is_range)) => {
                self.value(node, Form::List(&Form::Record(&format::DOC_PART)))
            }
            Form::Text | Form::Doc => self.text(node),
            Form::Flag => self.mismatch(&node, "`true` or `false`"),
            Form::Number => {
                self.mismatch(&node, &format!("an integer from 0 to {}", format::MAX_NUMBER))
            }
            Form::Named(_) => self.mismatch(&node, "a map of `name: value` entries"),
            Form::List(_) => self.mismatch(&node, "a list"),
            Form::Record(record) => self.record(node, record),
            Form::Choice(names) => self.choice(node, "value", names),
            Form::AttrType => self.choice(node, "attribute type", &attr_types.collect::<Vec<_>>()),
            Form::ParamType => self.choice(node, "parameter type", &format::param_types()),
            Form::Texts | Form::Domain if is_map => self.record(node, &format::EDIT),
            Form::Texts | Form::Domain => {
                let (span, mut items) = (node.span, Vec::new());
                self.flatten(node, &mut items);
                Node::new(Yaml::List(items), span)
            }
            Form::Constraints if node.get("remove").is_some() && node.get("add").is_none() => {
                self.record(node, &format::EDIT)
            }
            Form::Constraints => self.value(node, Form::List(&Form::Record(&format::CONSTRAINT))),
            Form::Kernel if is_map => self.kernel(node),
            Form::Kernel => self.choice(node, "kernel", format::PLAIN_KERNELS),
        }
    }

    fn kernel(&mut self, node: Node) -> Node {
        let node = self.record(node, &format::KERNEL);
        if node.is_broken() || matches!(node.entries(), Some([(_, v)]) if v.value != Yaml::Null) {
            return node;
        }
        let kinds = one_of(format::KERNEL.keys().map(|key| key.name));
        self.diagnostics.error(node.span, format!("a kernel has exactly one of {kinds}"));
        Node::invalid(node.span)
    }

    fn item(&mut self, node: Node, form: Form) -> Node {
        if node.value == Yaml::Null {
            return self.mismatch(&node, "an item");
        }
        self.value(node, form)
    }

    /// A list inside the list, as an alias or a template's argument gives, counts as its items.
    fn flatten(&mut self, node: Node, texts: &mut Vec<Node>) {
        match node.value {
            Yaml::List(items) => items.into_iter().for_each(|item| self.flatten(item, texts)),
            _ => texts.push(self.item(node, Form::Text)),
        }
    }

    fn text(&mut self, node: Node) -> Node {
        if let Yaml::List(_) | Yaml::Map(_) = node.value {
            self.diagnostics
                .error(node.span, format!("expected text, found {}", node.describe()))
                .help("a value that starts with `[` or `{`, or has `: ` in it, needs quotes");
            return Node::invalid(node.span);
        }
        node
    }

    fn choice(&mut self, node: Node, what: &str, names: &[&str]) -> Node {
        let Some(text) = node.text() else { return self.mismatch(&node, &one_of(names)) };
        if names.contains(&text.as_str()) {
            return node;
        }
        let error = self.diagnostics.error(node.span, format!("unknown {what} `{text}`"));
        match synonym(&text, names) {
            Some(meant) => error.label(format!("did you mean `{meant}`?")),
            None if names == format::PLAIN_KERNELS && closest(&text, names).is_none() => {
                error.help(format!("expected {}, or a map such as `{{map: x * 2}}`", one_of(names)))
            }
            None => error.suggest(&text, names),
        };
        Node::invalid(node.span)
    }

    fn mismatch(&mut self, node: &Node, wanted: &str) -> Node {
        let message = format!("expected {wanted}, found {}", node.describe());
        let error = self.diagnostics.error(node.span, message);
        if wanted.starts_with("a map") && node.text().is_some_and(|text| text.contains(':')) {
            error.help("the `:` after a key needs a space after it");
        } else if wanted.starts_with("a map of") && node.items().is_some() {
            error.help("write each entry as `name: value`, with no `-` before it");
        } else if wanted == "a list" {
            error.help("start each item with `- `, or put the items in `[ ]`");
        }
        Node::invalid(node.span)
    }
}
