//! The names that the rules of one version of an op see, and when each is evaluated.

use std::{
    collections::{BTreeSet, HashMap},
    rc::Rc,
};

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{
    checker::{Checker, Rule, Uses},
    library::{Library, Progress},
    ty::Ty,
};
use crate::source::{Span, Text};

struct Entry {
    name: Text,
    /// For a `let`, its rule.
    text: Option<Text>,
    /// The length of that rule.
    bytes: usize,
    /// The entry whose name this one took over. A `let` still sees it in its own rule.
    shadows: Option<usize>,
    progress: Progress,
    /// Entries are finished after those that they use, so this orders their evaluation.
    finished: usize,
}

#[derive(Default)]
pub(crate) struct Scope {
    entries: Vec<Entry>,
    by_name: HashMap<String, usize>,
    /// The `let`s being checked, outermost first.
    running: Vec<usize>,
    counter: usize,
}

/// The entries whose variables exist at some point of the generated code.
pub(crate) type Evaluated = BTreeSet<usize>;

impl Scope {
    /// Adds a name that `read` gives the value of. With no type, it was reported as an error.
    pub(super) fn declare(&mut self, name: &Text, ty: Option<Ty>, read: TokenStream) -> usize {
        let (statements, uses) = (TokenStream::new(), Uses::default());
        let rule = ty.map(|ty| Rc::new(Rule { ty, statements, value: read, uses }));
        self.add(name, None, Progress::Done(rule))
    }

    pub(super) fn declare_let(&mut self, name: &Text, rule: &Text) -> usize {
        self.add(name, Some(rule.clone()), Progress::Waiting)
    }

    fn add(&mut self, name: &Text, text: Option<Text>, progress: Progress) -> usize {
        let index = self.entries.len();
        let shadows = self.by_name.insert(name.value.clone(), index);
        let bytes = text.as_ref().map_or(0, |text| text.len());
        self.entries.push(Entry {
            name: name.clone(),
            text,
            bytes,
            shadows,
            progress,
            finished: 0,
        });
        index
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        let index = *self.by_name.get(name)?;
        let outer = self.entries[index].shadows.filter(|_| self.running.last() == Some(&index));
        Some(outer.unwrap_or(index))
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().map(String::as_str)
    }

    pub(super) fn has_enum_value(&self, name: &str) -> bool {
        self.entries.iter().any(|entry| {
            let Progress::Done(Some(rule)) = &entry.progress else { return false };
            let ty = if let Ty::Optional(inner) = &rule.ty { inner } else { &rule.ty };
            matches!(ty, Ty::Enum(values) if values.iter().any(|value| *value.name == name))
        })
    }

    pub(super) fn name(&self, index: usize) -> &Text {
        &self.entries[index].name
    }

    pub(super) fn wraps_axis(&self, index: usize) -> bool {
        matches!(&self.entries[index].progress, Progress::Done(Some(rule)) if rule.uses.axis)
    }

    /// The rule of an entry, which is named at `place`.
    pub(super) fn rule(
        &mut self,
        index: usize,
        place: Span,
        library: &mut Library<'_>,
    ) -> Option<Rc<Rule>> {
        let entry = &mut self.entries[index];
        let text = match &entry.progress {
            Progress::Done(rule) => return rule.clone(),
            Progress::Running => {
                self.report_cycle(index, place, library);
                return None;
            }
            Progress::Waiting => entry.text.take()?,
        };
        entry.progress = Progress::Running;
        self.running.push(index);
        let rule = Checker::new(library, self, &text).check(None).map(Rc::new);
        self.running.pop();
        self.counter += 1;
        self.entries[index].finished = self.counter;
        self.entries[index].progress = Progress::Done(rule.clone());
        rule
    }

    fn report_cycle(&self, index: usize, place: Span, library: &mut Library<'_>) {
        let cycle = self.running.iter().skip_while(|&&running| running != index).chain([&index]);
        let cycle: Vec<_> = cycle.map(|&entry| self.name(entry).as_str()).collect();
        let name = self.name(index);
        (library.diagnostics.error(place, format!("`{name}` is defined in terms of itself")))
            .label(cycle.join(" -> "))
            .related(name.span, "it is defined here");
    }

    pub(super) fn variable(&self, index: usize) -> Ident {
        variable(self.name(index), index)
    }

    pub(super) fn temporary(&mut self) -> Ident {
        self.counter += 1;
        format_ident!("v{}", self.counter)
    }

    /// The statements that evaluate `wanted` and what they use, except those already `evaluated`.
    /// Past the limit on rules, which is an error, some are left out.
    pub(super) fn evaluate(
        &self,
        wanted: &BTreeSet<usize>,
        evaluated: &mut Evaluated,
        library: &mut Library<'_>,
    ) -> TokenStream {
        let (mut pending, mut missing): (Vec<_>, Vec<_>) =
            (wanted.iter().copied().collect(), vec![]);
        while let Some(index) = pending.pop() {
            if let Progress::Done(Some(rule)) = &self.entries[index].progress
                && evaluated.insert(index)
                && library.spend(self.entries[index].bytes, self.name(index).span).is_some()
            {
                pending.extend(&rule.uses.names);
                missing.push((index, rule));
            }
        }
        missing.sort_by_key(|&(index, _)| (self.entries[index].finished, index));
        let statements = missing.into_iter().map(|(index, rule)| {
            let (variable, Rule { statements, value, .. }) = (self.variable(index), &**rule);
            quote!(#statements let #variable = #value;)
        });
        statements.collect()
    }

    /// The statements of a rule, after those of the names that it uses.
    pub fn statements(
        &self,
        rule: &Rule,
        evaluated: &mut Evaluated,
        library: &mut Library<'_>,
    ) -> TokenStream {
        let mut statements = self.evaluate(&rule.uses.names, evaluated, library);
        statements.extend(rule.statements.clone());
        statements
    }
}

/// An identifier that recalls a name from a spec, and that `index` makes unique.
pub(super) fn variable(name: &str, index: usize) -> Ident {
    let plain: String = name.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '_').collect();
    let plain = plain.trim_start_matches(|c: char| !c.is_ascii_alphabetic()).to_ascii_lowercase();
    format_ident!("{plain}_{index}")
}
