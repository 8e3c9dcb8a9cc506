//! The parts of a page that say what an op takes and gives.

use super::{Outline, facts, named};
use crate::model::DType;
use crate::reference::document::{
    Block, Code, Entry, Language, Line, Signature, code, on_one_line, text,
};
use crate::reference::page::{Attr, Input, Output, Presence, TypeVar, Version, written};
use crate::reference::prose;

impl Outline<'_> {
    /// `op(inputs) {attributes} -> outputs`
    pub(super) fn signature(&self) -> Block {
        let Version { inputs, attrs, outputs, .. } = self.version;
        let typed = |name: &str, optional: bool, ty: &str, variadic: bool| {
            let ty = ty.lines().map(str::trim).collect::<Vec<_>>().join(" ");
            let (optional, variadic) =
                (if optional { "?" } else { "" }, if variadic { "..." } else { "" });
            format!("{name}{optional}: {ty}{variadic}")
        };
        let inputs = inputs.iter().map(|input| {
            let optional = input.optional || input.or_attr.is_some();
            typed(input.name, optional, &input.patterns.join(" | "), input.variadic)
        });
        let attrs = attrs.iter().map(|attr| match &attr.default {
            Some(default) => format!("{} = {}", attr.name, written(default)),
            None => format!("{}{}", attr.name, if attr.optional { "?" } else { "" }),
        });
        let outputs = outputs.iter().map(|o| typed(o.name, o.optional, o.ty, o.variadic));
        let call = format!("{}(", self.page.name);
        let mut parts = vec![pieces(Language::Notation, &call, inputs, ")")];
        parts.extend((attrs.len() > 0).then(|| pieces(Language::Notation, "{", attrs, "}")));
        parts.push(pieces(Language::Rule, "-> ", outputs, ""));
        Block::Signature(Signature(parts))
    }

    pub(super) fn inputs(&self) -> Option<Block> {
        Block::entries(self.version.inputs.iter().map(|input| {
            let Input { optional, variadic, mixed, constant, shape_only, .. } = *input;
            let mut tags = flags([
                (optional && input.default.is_none(), "optional"),
                (variadic, "variadic"),
                (mixed, "element types may differ"),
                (constant, "constant"),
                (shape_only, "only its shape is read"),
            ]);
            tags.extend(input.default.iter().map(|value| text("default ").code(&written(value))));
            tags.extend(
                (!input.values.is_empty()).then(|| text("one of ").code(&input.values.join(" | "))),
            );
            tags.extend(input.or_attr.map(|attr| text("or the attribute ").code(attr)));
            tags.extend(self.presence(input.presence));
            let code = Some(Language::Notation.code(&input.patterns.join(" | ")));
            Entry { code, tags, body: prose::blocks(input.doc), ..named("input", input.name) }
        }))
    }

    pub(super) fn attrs(&self) -> Option<Block> {
        Block::entries(self.version.attrs.iter().map(|attr| {
            let Attr { ty, values, .. } = attr;
            let mut tags = vec![match &attr.default {
                Some(default) => text("default ").code(&written(default)),
                None => text(if attr.optional { "optional" } else { "required" }),
            }];
            tags.extend(attr.binds.map(|variable| text("sets ").code(variable)));
            tags.extend(self.presence(attr.presence));
            let ty = if values.is_empty() { (*ty).to_owned() } else { values.join(" | ") };
            let code = Some(Language::Plain.code(&ty));
            let mut body = prose::blocks(attr.doc);
            body.extend(facts::aliases(&attr.naming));
            body.extend(facts::deprecation(&attr.naming));
            Entry { code, tags, body, ..named("attr", attr.name) }
        }))
    }

    pub(super) fn outputs(&self) -> Option<Block> {
        Block::entries(self.version.outputs.iter().map(|output| {
            let Output { optional, variadic, .. } = *output;
            let mut tags = flags([(optional, "optional"), (variadic, "variadic")]);
            tags.extend(output.layout_of.map(|input| text("keeps the layout of ").code(input)));
            tags.extend(self.presence(output.presence));
            let code = Some(Language::Rule.code(output.ty));
            Entry { code, tags, body: prose::blocks(output.doc), ..named("output", output.name) }
        }))
    }

    pub(super) fn types(&self) -> Option<Block> {
        Block::entries(self.version.types.iter().map(type_variable))
    }

    /// The tags of a parameter that comes later or goes earlier than its op.
    fn presence(&self, Presence { since, until }: Presence) -> impl Iterator<Item = Line> {
        let since = (since != self.page.since).then(|| format!("since version {since}"));
        let until =
            until.filter(|_| until != self.page.until).map(|n| format!("until version {n}"));
        since.into_iter().chain(until).map(|tag| text(&tag))
    }
}

pub fn type_variable(variable: &TypeVar<'_>) -> Entry {
    let domain = match variable.dtypes.split_first() {
        Some((first, rest)) if variable.dtypes.len() < DType::ALL.len() => {
            rest.iter().fold(code(first), |line, dtype| line.text(" ").code(dtype))
        }
        _ => text("Any element type."),
    };
    Entry { body: vec![Block::Paragraph(domain)], ..named("type", variable.name) }
}

fn flags<const N: usize>(flags: [(bool, &str); N]) -> Vec<Line> {
    flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, tag)| text(tag)).collect()
}

/// The items between `open` and `close`, each with the punctuation that touches it.
fn pieces(
    language: Language,
    open: &str,
    items: impl Iterator<Item = String>,
    close: &str,
) -> Vec<Code> {
    let items: Vec<_> = items.map(|item| on_one_line(&item)).collect();
    let lines = format!("{open}{}{close}", items.join(",\n"));
    lines.lines().map(|piece| language.code(piece)).collect()
}
