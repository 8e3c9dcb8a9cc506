//! The parts of a page that show an op's rules and its kernel.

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
            Entry {
                anchor: format!("constraint-{}", constraint.id.unwrap_or(&number)),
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

    /// The functions that the rules call, and those that these call.
    pub(super) fn functions(&self) -> Option<Block> {
        let Version { lets, constraints, outputs, kernel, .. } = self.version;
        let mut rules: Vec<_> = lets.iter().map(|binding| binding.rule).collect();
        rules.extend(constraints.iter().flat_map(|c| [Some(c.check), c.message]).flatten());
        for output in outputs {
            let each = output.each.as_ref().map(|each| each.rule);
            rules.extend([Some(output.ty), each, output.values].into_iter().flatten());
        }
        if let Some(Kernel::Permute { axes, shape }) = kernel {
            rules.extend(shape.iter().chain([axes]));
        }
        let (functions, mut used) = (&self.dialect.functions, HashSet::new());
        while let Some(rule) = rules.pop().filter(|_| !functions.is_empty()) {
            for name in tokens::calls(rule).into_iter().filter(|name| used.insert(*name)) {
                let called = functions.iter().find(|function| function.name.value == name);
                rules.extend(called.map(|function| function.body.as_str()));
            }
        }
        Block::entries(functions.iter().filter(|f| used.contains(f.name.as_str())).map(function))
    }

    pub(super) fn kernel(&self) -> Vec<Block> {
        let first = self.version.inputs.first().map_or("the first input", |input| input.name);
        let (sentence, detail) = match &self.version.kernel {
            None => {
                ("It has no kernel: it validates and infers, but does not run.".to_owned(), None)
            }
            Some(Kernel::View) => {
                (format!("The output shares the buffer of `{first}`, so nothing is copied."), None)
            }
            Some(Kernel::Permute { axes, shape }) => {
                let steps = [("seen as", *shape), ("axes", Some(*axes))].into_iter();
                let steps =
                    steps.filter_map(|(term, code)| Some(rule(unanchored(text(term)), code?)));
                (format!("It reorders the axes of `{first}`."), Block::entries(steps))
            }
            Some(Kernel::Map { expression }) => (
                "Each element of the output is this expression of the broadcast inputs.".to_owned(),
                Some(Block::Code(Language::Notation.code(expression))),
            ),
            Some(Kernel::Body) => ("It runs as other ops.".to_owned(), None),
            Some(Kernel::Values) => ("The shape rule gives the elements too.".to_owned(), None),
            Some(Kernel::Rust) => {
                let stub = format!("{}Kernel", self.page.rust.name);
                (format!("Rust code computes it, through the trait `{stub}`."), None)
            }
        };
        let mut line = Line::new().marked(&sentence);
        if !self.version.moves.is_empty() {
            let moved = self.version.moves.iter().map(|name| code(name));
            line = line.text(" It only moves the elements of ").series(moved).text(".");
        }
        let random = "Equal inputs may give different outputs, so it is never folded.";
        let random = (!self.page.deterministic).then(|| Block::sentence(random));
        [Some(Block::Paragraph(line)), detail, random].into_iter().flatten().collect()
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

fn unanchored(term: Line) -> Entry {
    Entry { term, ..Entry::default() }
}

fn rule(entry: Entry, rule: &str) -> Entry {
    Entry { code: Some(Language::Rule.code(rule)), ..entry }
}

/// A constraint's message, which is no Markdown, with the rules in it as code.
fn message(mut rest: &str) -> Line {
    let mut line = Line::new();
    while let Some(at) = rest.find(['{', '}']) {
        line = prose::with_urls(line, &rest[..at]);
        rest = &rest[at..];
        if rest.starts_with("{{") || rest.starts_with("}}") {
            (line, rest) = (line.text(&rest[..1]), &rest[2..]);
            continue;
        }
        let mut depth = 0;
        let close = rest.find(|character| {
            depth += i32::from(character == '{') - i32::from(character == '}');
            depth <= 0
        });
        let (rule, after) = rest.split_at(close.map_or(rest.len(), |close| close + 1));
        (line, rest) = (line.code(rule), after);
    }
    prose::with_urls(line, rest)
}
