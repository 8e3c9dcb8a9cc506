//! The parts of a page that say how an op runs, and what it lowers to.

use std::collections::HashSet;

use super::rules::{defining, rule, unanchored};
use super::{Outline, named};
use crate::model::element_of;
use crate::reference::document::{Block, Entry, Language, Line, Subject, code, text};
use crate::reference::page::{Body, Kernel};
use crate::reference::{paths, tokens};
use crate::rules::BUILTINS;

impl Outline<'_> {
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
                Some(Block::Code(Language::Rule.code(expression).of(Subject::Map))),
            ),
            Some(Kernel::Formula { tensors }) => {
                let entries = tensors.iter().map(|tensor| {
                    let name = element_of(tensor.key);
                    let entry = Entry { term: code(tensor.key), ..named("tensor", name) };
                    defining(entry, tensor.expression, Subject::Table(name.to_owned()))
                });
                ("Each element follows from its position.".to_owned(), Block::entries(entries))
            }
            Some(Kernel::Body(body)) => ("It runs as ".to_owned(), Some(listing(body))),
            Some(Kernel::Values) => ("The shape rule gives the elements too.".to_owned(), None),
            Some(Kernel::Rust) => {
                let stub = format!("{}Kernel", self.page.rust.name);
                (format!("Rust code computes it, through the trait `{stub}`."), None)
            }
        };
        let mut line = Line::new().marked(&sentence);
        if let Some(Kernel::Body(body)) = &self.version.kernel {
            line = line.then(self.called_ops(body)).text(".");
        }
        if !self.version.moves.is_empty() {
            let moved = self.version.moves.iter().map(|name| code(name));
            line = line.text(" It only moves the elements of ").series(moved).text(".");
        }
        let stub = &self.page.rust.name;
        let tuned = format!(
            "That is the definition. For speed, Rust code may run in its place, through the trait `{stub}Kernel`."
        );
        let tuned = self.version.tuned.then(|| Block::sentence(&tuned));
        let random = "Equal inputs may give different outputs, so it is never folded.";
        let random = (!self.page.deterministic).then(|| Block::sentence(random));
        [Some(Block::Paragraph(line)), detail, tuned, random].into_iter().flatten().collect()
    }

    pub(super) fn lowering(&self) -> Vec<Block> {
        let rules = self.page.lower.iter().flat_map(|rule| {
            let sentence = text("In ").code(rule.dialect).text(" it becomes ");
            let sentence = sentence.then(self.called_ops(&rule.body)).text(".");
            [Block::Paragraph(sentence), listing(&rule.body)]
        });
        rules.collect()
    }

    fn called_ops(&self, body: &Body) -> Line {
        let mut seen = HashSet::new();
        let mut calls = tokens::qualified_calls(&body.listing);
        calls.retain(|&(owner, name)| {
            !BUILTINS.iter().any(|b| b.is_method() && b.name == name) && seen.insert((owner, name))
        });
        let links = calls.iter().map(|(dialect, op)| {
            Line::new().link(paths::op(dialect, op, None), "", code(&format!("{dialect}.{op}")))
        });
        if calls.is_empty() { text("these steps") } else { Line::new().series(links) }
    }
}

fn listing(body: &Body) -> Block {
    Block::Code(Language::Rule.code(&body.listing))
}
