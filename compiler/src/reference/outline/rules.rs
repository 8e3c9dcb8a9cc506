//! The parts of a page that show an op's rules.

use std::collections::{HashSet, VecDeque};

use super::{Outline, named};
use crate::model::{Function, ParamType};
use crate::reference::document::{Block, Entry, Language, Line, Subject, code, text};
use crate::reference::page::{Kernel, Let, Output, Version};
use crate::reference::{prose, tokens};

impl Outline<'_> {
    pub(super) fn constraints(&self) -> Option<Block> {
        Block::entries(self.version.constraints.iter().zip(1..).map(|(constraint, number)| Entry {
            anchor: constraint_anchor(constraint.id, number),
            term: text(&number.to_string()),
            code: Some(Language::Rule.code(constraint.check)),
            tags: constraint.id.map(|id| text("id ").code(id)).into_iter().collect(),
            body: constraint.message.map(message).map(Block::Paragraph).into_iter().collect(),
        }))
    }

    /// The outputs, then the `let`s that lead to them, and apart from those the others.
    pub(super) fn shape_rule(&self) -> Vec<Block> {
        let (mut blocks, mut entries, mut names) = (Vec::new(), Vec::new(), Vec::new());
        if self.version.infers_in_rust() {
            let stub = format!("{}Infer", self.page.rust.name);
            blocks.push(Block::sentence(&format!(
                "Rust code works out the types of the outputs, through the trait `{stub}`."
            )));
        } else if self.version.infer == "body" {
            blocks.push(Block::sentence("The ops of its body give the types of the outputs."));
        } else {
            for output in &self.version.outputs {
                entries.extend(output_rules(output));
                let rules =
                    [Some(output.ty), output.each.as_ref().map(|each| each.rule), output.values];
                names.extend(rules.into_iter().flatten().flat_map(tokens::names));
            }
        }
        let entry = |binding: &Let<'_>| {
            defining(
                named("let", binding.name),
                binding.rule,
                Subject::Let(binding.name.to_owned()),
            )
        };
        let mut others: Vec<_> = self.version.lets.iter().collect();
        let mut names = VecDeque::from(names);
        while let Some(name) = names.pop_front() {
            if let Some(at) = others.iter().position(|binding| (binding.name, false) == name) {
                let binding = others.remove(at);
                names.extend(tokens::names(binding.rule));
                entries.push(entry(binding));
            }
        }
        blocks.extend(Block::entries(entries));
        if !others.is_empty() {
            blocks.push(Block::sentence("The constraints or the kernel also use these."));
        }
        blocks.extend(Block::entries(others.into_iter().map(entry)));
        blocks
    }

    /// The names that this version's rules use, each with whether it is called.
    pub(super) fn names_in_rules(&self) -> Vec<(&str, bool)> {
        let Version { lets, constraints, outputs, kernel, .. } = self.version;
        let mut rules: Vec<_> = lets.iter().map(|binding| binding.rule).collect();
        rules.extend(constraints.iter().map(|constraint| constraint.check));
        let messages = constraints.iter().filter_map(|constraint| constraint.message);
        rules.extend(
            messages.flat_map(message_pieces).filter(|(_, is_rule)| *is_rule).map(|(rule, _)| rule),
        );
        for output in outputs {
            let each = output.each.as_ref().map(|each| each.rule);
            rules.extend([Some(output.ty), each, output.values].into_iter().flatten());
        }
        match kernel {
            Some(Kernel::Permute { axes, shape }) => rules.extend(shape.iter().chain([axes])),
            Some(Kernel::Formula { tensors }) => {
                rules.extend(tensors.iter().flat_map(|tensor| [tensor.key, tensor.expression]));
            }
            Some(Kernel::Body(body)) => rules.push(&body.listing),
            _ => {}
        }
        rules.extend(self.version.cost);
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

fn output_rules(output: &Output<'_>) -> impl Iterator<Item = Entry> {
    let name = output.name;
    let term = unanchored(text("→ ").code(name));
    let mut ty = defining(term, output.ty, Subject::Type(name.to_owned()));
    let each = output.each.as_ref();
    ty.tags.extend(
        each.map(|each| text("one for each ").code(each.name).text(" of ").code(each.rule)),
    );
    let values = output.values.map(|values| {
        let term = unanchored(text("elements of ").code(name));
        defining(term, values, Subject::Values(name.to_owned()))
    });
    [ty].into_iter().chain(values)
}

pub(super) fn defining(entry: Entry, rule: &str, subject: Subject) -> Entry {
    Entry { code: Some(Language::Rule.code(rule).of(subject)), ..entry }
}

pub fn function(function: &Function) -> Entry {
    let params =
        function.params.iter().map(|(name, ty)| format!("{name}: {}", parameter_type(*ty)));
    let params = format!("({})", params.collect::<Vec<_>>().join(", "));
    let mut body = prose::blocks(&function.doc);
    body.push(Block::Code(
        Language::Rule.code(&function.body).of(Subject::Function(function.name.to_string())),
    ));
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

pub fn constraint_anchor(id: Option<&str>, number: usize) -> String {
    // An id may be any text, even the number of another constraint.
    match id.filter(|id| is_anchor(id)) {
        Some(id) => format!("constraint-{id}"),
        None => format!("constraint-{number}"),
    }
}

fn is_anchor(id: &str) -> bool {
    id.starts_with(|c: char| c.is_ascii_alphabetic())
        && id.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
}

/// A constraint's message, which is no Markdown, with the rules in it as code.
fn message(message: &str) -> Line {
    message_pieces(message).into_iter().fold(Line::new(), |line, (piece, is_rule)| {
        if is_rule { line.code(piece) } else { prose::with_urls(line, piece) }
    })
}

/// The parts of a message, each with whether it is a rule in braces.
pub fn message_pieces(mut rest: &str) -> Vec<(&str, bool)> {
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
