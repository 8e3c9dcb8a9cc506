//! The page that explains the others: their notation, and the built-ins of rules.

use crate::reference::document::{Block, Document, Entry, Language, code, text};
use crate::reference::prose;
use crate::typed::{BUILTINS, Builtin, FORMULA_BUILTINS};

pub(super) fn guide() -> Document {
    let summary = text("The notation of signatures, types and rules.");
    let mut document = Document::new("How to read these pages", summary);
    document.section(
        "signatures",
        "Signatures",
        prose::blocks(include_str!("assets/signatures.md")),
    );
    document.section("notation", "Types", prose::blocks(include_str!("assets/types.md")));
    document.section(
        "mathematics",
        "Mathematics",
        prose::blocks(include_str!("assets/mathematics.md")),
    );
    document.section("rules", "Rules", prose::blocks(include_str!("assets/rules.md")));
    let entries = built_ins().enumerate().map(|(index, builtin)| {
        let anchor = anchor(builtin.name, builtin.is_method());
        let is_overload = (built_ins().take(index))
            .any(|other| other.name == builtin.name && other.is_method() == builtin.is_method());
        Entry {
            anchor: if is_overload { String::new() } else { anchor },
            term: code(builtin.name),
            code: Some(Language::Notation.code(&builtin.signature())),
            tags: (index >= BUILTINS.len()).then(|| text("only in formulas")).into_iter().collect(),
            body: vec![Block::Paragraph(prose::line(builtin.doc).text(": ").code(builtin.example))],
        }
    });
    document.section("built-ins", "Built-ins", Block::entries(entries));
    document
}

pub(super) fn built_ins() -> impl Iterator<Item = &'static Builtin> {
    BUILTINS.iter().chain(FORMULA_BUILTINS)
}

pub(super) fn anchor(name: &str, is_method: bool) -> String {
    format!("{}-{name}", if is_method { "method" } else { "function" })
}
