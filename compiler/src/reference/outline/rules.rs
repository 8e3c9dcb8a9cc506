//! The parts of a page that show an op's rules.

use std::collections::HashSet;

use super::{Outline, named};
use crate::model::{Function, ParamType};
use crate::reference::document::{Block, Entry, Language, Line, code, text};
use crate::reference::page::{Kernel, Version};
use crate::reference::{prose, tokens};

impl Outline<'_> {
    pub(super) fn constraints(&self) -> Option<Block> {
        Block::entries(self.version.constraints.iter().zip(1..).map(|(constraint, number)| {
            let number = number.to_string();
            // An id may be any text, even the number of another constraint.
            let name = constraint.id.filter(|id| is_anchor(id)).unwrap_or(&number);
            Entry {
                anchor: format!("constraint-{name}"),
                term: text(&number),
                code: Some(Language::Rule.code(constraint.check)),
                tags: constraint.id.map(|id| text("id ").code(id)).into_iter().collect(),
                body: constraint.message.map(message).map(Block::Paragraph).into_iter().collect(),
            }
        }))
    }

    pub(super) fn shape_rule(&self) -> Vec<Block> {
        let Version { lets, outputs, .. } = self.version;
        let mut entries: Vec<_> = lets.iter().map(|l| rule(named("let", l.name), l.rule)).collect();
        let mut blocks = Vec::new();
        if self.version.infers_in_rust() {
            let stub = format!("{}Infer", self.page.rust.name);
            blocks.push(Block::sentence(&format!(
                "Rust code works out the types of the outputs, through the trait `{stub}`."
            )));
        } else {
            for output in outputs {
                let mut entry = rule(unanchored(text("→ ").code(output.name)), output.ty);
                entry.tags.extend(output.each.as_ref().map(|each| {
                    text("one for each ").code(each.name).text(" of ").code(each.rule)
                }));
                entries.push(entry);
                let term = || unanchored(text("elements of ").code(output.name));
                entries.extend(output.values.map(|values| rule(term(), values)));
            }
        }
        blocks.extend(Block::entries(entries));
        blocks
    }

    /// The names that this version's rules use, each with whether it is called.
    pub(super) fn names_in_rules(&self) -> Vec<(&str, bool)> {
        let Version { lets, constraints, outputs, kernel, .. } = self.version;
        let mut rules: Vec<_> = lets.iter().map(|binding| binding.rule).collect();
        rules.extend(constraints.iter().map(|constraint| constraint.check));
        let messages = constraints.iter().filter_map(|constraint| constraint.message);
        rules.extend(
            messages.flat_map(pieces).filter(|(_, is_rule)| *is_rule).map(|(rule, _)| rule),
        );
        for output in outputs {
            let each = output.each.as_ref().map(|each| each.rule);
            rules.extend([Some(output.ty), each, output.values].into_iter().flatten());
        }
        match kernel {
            Some(Kernel::Permute { axes, shape }) => rules.extend(shape.iter().chain([axes])),
            Some(Kernel::Body(body)) => rules.push(&body.listing),
            _ => {}
        }
        rules.extend(self.page.lower.iter().map(|rule| rule.body.listing.as_str()));
        rules.into_iter().flat_map(tokens::names).collect()
    }

    /// Versions share their rules, which may therefore name the parameters of another.
    pub(super) fn absentees(&self, names: &[(&str, bool)]) -> Option<Block> {
        let mut seen: HashSet<_> = self.version.parameters().collect();
        let all = self.page.versions.iter().flat_map(Version::parameters);
        let absent = all.filter(|name| seen.insert(name) && names.contains(&(name, false)));
        let absent: Vec<_> = absent.map(code).collect();
        let ending = match absent.len() {
            0 => return None,
            1 => ". Rules see its default, or else that it is absent.",
            _ => ". Rules see their defaults, or else that they are absent.",
        };
        Some(Block::Paragraph(text("This version lacks ").series(absent).text(ending)))
    }

    /// The functions that are called among `names`, and those that these call.
    pub(super) fn functions<'a>(&'a self, mut names: Vec<(&'a str, bool)>) -> Option<Block> {
        let (functions, mut used) = (&self.dialect.functions, HashSet::new());
        while let Some((name, is_called)) = names.pop() {
            if is_called && used.insert(name) {
                let called = functions.iter().filter(|function| function.name.value == name);
                names.extend(called.flat_map(|function| tokens::names(&function.body)));
            }
        }
        Block::entries(functions.iter().filter(|f| used.contains(f.name.as_str())).map(function))
    }
}

pub fn function(function: &Function) -> Entry {
    let params =
        function.params.iter().map(|(name, ty)| format!("{name}: {}", parameter_type(*ty)));
    let params = format!("({})", params.collect::<Vec<_>>().join(", "));
    let mut body = prose::blocks(&function.doc);
    body.push(Block::Code(Language::Rule.code(&function.body)));
    Entry { code: Some(Language::Notation.code(&params)), body, ..named("fn", &function.name) }
}

pub fn parameter_type(ty: ParamType) -> &'static str {
    match ty {
        ParamType::Attr(ty) => ty.name(),
        ParamType::Tensors => "tensors",
    }
}

pub(super) fn unanchored(term: Line) -> Entry {
    Entry { term, ..Entry::default() }
}

pub(super) fn rule(entry: Entry, rule: &str) -> Entry {
    Entry { code: Some(Language::Rule.code(rule)), ..entry }
}

fn is_anchor(id: &str) -> bool {
    id.starts_with(|c: char| c.is_ascii_alphabetic())
        && id.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
}

/// A constraint's message, which is no Markdown, with the rules in it as code.
fn message(message: &str) -> Line {
    pieces(message).into_iter().fold(Line::new(), |line, (piece, is_rule)| {
        if is_rule { line.code(piece) } else { prose::with_urls(line, piece) }
    })
}

/// The parts of a message, each with whether it is a rule in braces.
fn pieces(mut rest: &str) -> Vec<(&str, bool)> {
    let mut pieces = Vec::new();
    while let Some(at) = rest.find(['{', '}']) {
        if rest[at..].starts_with("{{") || rest[at..].starts_with("}}") {
            pieces.push((&rest[..=at], false));
            rest = &rest[at + 2..];
            continue;
        }
        let mut depth = 0;
        let close = rest[at..].find(|character| {
            depth += i32::from(character == '{') - i32::from(character == '}');
            depth <= 0
        });
        let end = close.map_or(rest.len(), |close| at + close + 1);
        pieces.extend([(&rest[..at], false), (&rest[at..end], true)]);
        rest = &rest[end..];
    }
    pieces.push((rest, false));
    pieces
}
