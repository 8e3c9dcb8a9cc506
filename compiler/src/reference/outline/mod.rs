//! The wording and the order of an op's page, which all formats share.

mod examples;
mod facts;
mod kernel;
mod rules;
mod signature;

#[cfg(feature = "tools")]
pub(crate) use {
    rules::{constraint_anchor, function, message_pieces, parameter_type},
    signature::type_variable,
};

use super::document::{Block, Document, Entry, Inline, Language, Line, Target, code, text};
use super::page::{Kernel, Page, Version};
use super::{paths, prose};
use crate::model::Dialect;

/// The page of one version of an op.
pub(super) fn op(dialect: &Dialect, page: &Page<'_>, version: &Version<'_>) -> Document {
    let outline = Outline { dialect, page, version };
    let mut document = Document::new(page.name, prose::line(page.summary));
    document.qualifier = format!("{}.", dialect.name);
    document.lead.extend(outline.notice());
    document.lead.extend(facts::deprecation(&page.naming));
    document.lead.push(outline.signature());
    document.lead.extend(outline.description());
    document.lead.extend(facts::aliases(&page.naming));
    document.section("inputs", "Inputs", outline.inputs());
    document.section("attributes", "Attributes", outline.attrs());
    document.section("outputs", "Outputs", outline.outputs());
    document.section("types", "Element types", outline.types());
    // A formula says what the op is, and so comes before what follows from that.
    let (formula, kernel) = match version.kernel {
        Some(Kernel::Formula { .. } | Kernel::Map { .. }) => (outline.kernel(), vec![]),
        _ => (vec![], outline.kernel()),
    };
    document.section("kernel", "What it computes", formula);
    document.section("examples", "Examples", outline.examples());
    let names = outline.names_in_rules();
    document.section("constraints", "Constraints", outline.constraints());
    let shape_rule = outline.shape_rule().into_iter().chain(outline.absentees(&names));
    document.section("shape-rule", "Shape rule", shape_rule);
    document.section("functions", "Functions", outline.functions(names));
    document.section("kernel", "How it runs", kernel);
    document.section("traits", "Traits and cost", outline.traits_and_cost());
    document.section("lowering", "Lowering", outline.lowering());
    document.section("versions", "Versions", outline.versions());
    if page.older(version).is_none() {
        let code = page.rust.program.as_ref().unwrap_or(&page.rust.usage);
        document.section("rust", "In Rust", [Block::Code(Language::Rust.code(code))]);
    }
    document.section("source", "Source", [outline.source()]);
    document
}

struct Outline<'a> {
    dialect: &'a Dialect,
    page: &'a Page<'a>,
    version: &'a Version<'a>,
}

impl Outline<'_> {
    fn link_to(&self, version: &Version<'_>, label: Line) -> Line {
        let path = paths::op(&self.dialect.name, self.page.name, self.page.older(version));
        Line::new().link(path, "", label)
    }

    /// Warns a reader who is not looking at a current definition.
    fn notice(&self) -> Option<Block> {
        let (until, latest) = (self.version.until?, self.page.latest());
        let line = match self.page.older(self.version) {
            None => text(&format!("This op was removed after version {until}.")),
            Some(since) => {
                let plural = if since == until { "" } else { "s" };
                text(&format!(
                    "This is the definition in version{plural} {}. ",
                    range(self.version)
                ))
                .then(self.link_to(latest, text(&format!("Version {}", latest.since))))
                .text(" has the latest.")
            }
        };
        Some(Block::Quote(vec![Block::Paragraph(line)]))
    }

    /// The op's `doc`, in which the name of another op leads to its page.
    fn description(&self) -> Vec<Block> {
        let mut blocks = prose::blocks(self.version.doc);
        let outputs = self.version.outputs.iter().map(|output| output.name);
        let own = self.version.parameters().chain(outputs).chain([self.page.name]);
        for block in &mut blocks {
            let Block::Paragraph(line) = block else { continue };
            for inline in &mut line.0 {
                if let Inline::Code(name) = inline
                    && own.clone().all(|own| own != name)
                    && self.dialect.ops.iter().any(|op| op.name.value == *name)
                {
                    let path = paths::op(&self.dialect.name, name, None);
                    *inline = Inline::Link(Target::Page(path, String::new()), code(name));
                }
            }
        }
        blocks
    }

    fn versions(&self) -> Option<Block> {
        if let [only] = self.page.versions.as_slice() {
            return Some(Block::sentence(&match only.until {
                Some(until) => format!("Unchanged from version {} to {until}.", only.since),
                None => format!("Unchanged since version {}.", only.since),
            }));
        }
        Block::entries(self.page.versions.iter().rev().map(|version| {
            let mut body = prose::blocks(version.note);
            // A note that says what the comparison found is not worth reading twice.
            let repeats = |change: &Line| {
                let words =
                    change.plain().replace(" the input ", " ").replace(" the attribute ", " ");
                words == version.note.replace('`', "")
            };
            if version.changes.iter().any(repeats) {
                body.clear();
            }
            let changes = version.changes.iter().map(|line| vec![Block::Paragraph(line.clone())]);
            match changes.len() {
                0 if version.since == self.page.since => {
                    // Specs may start later than the op did, and do not say whether they do.
                    let is_first = version.since <= 1;
                    let sentence =
                        if is_first { "The first version." } else { "The earliest covered here." };
                    body.insert(0, Block::sentence(sentence));
                }
                0 if body.is_empty() => body.push(Block::sentence("The definition is the same.")),
                0 | 1 => body.extend(changes.flatten()),
                _ => body.push(Block::List(None, changes.collect())),
            }
            let term = self.link_to(version, text(&range(version)));
            Entry { anchor: format!("version-{}", version.since), term, body, ..Entry::default() }
        }))
    }

    fn source(&self) -> Block {
        let Page { file, templates, .. } = self.page;
        let mut line = text("Defined in ").code(file);
        if !templates.is_empty() {
            let links = templates.iter().map(|name| {
                let anchor = format!("template-{name}");
                Line::new().link(paths::dialect(&self.dialect.name), &anchor, code(name))
            });
            let plural = if templates.len() == 1 { "" } else { "s" };
            line = line.text(&format!(", from the template{plural} ")).series(links);
        }
        Block::Paragraph(line.text("."))
    }
}

/// The versions of the dialect in which a definition is in force.
fn range(version: &Version<'_>) -> String {
    match (version.since, version.until) {
        (since, Some(until)) if until == since => since.to_string(),
        (since, Some(until)) => format!("{since} to {until}"),
        (since, None) => format!("{since} and later"),
    }
}

/// An entry for a name that rules use.
fn named(kind: &str, name: &str) -> Entry {
    Entry { anchor: format!("{kind}-{name}"), term: code(name), ..Entry::default() }
}
