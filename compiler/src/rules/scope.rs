//! The names that the rules of one version of an op see, and when each is evaluated.

use std::{
    collections::{BTreeSet, HashMap},
    rc::Rc,
};

use super::{
    library::Library,
    progress::{Checked, Progress, Uses},
};
use crate::{
    source::{Span, Text},
    typed::{Definition, Rule, Source, Ty},
};

struct Entry {
    name: Text,
    value: Value,
    /// The entry whose name this one took over. A `let` still sees it in its own rule.
    shadows: Option<usize>,
    /// Entries are finished after those that they use, so this orders their evaluation.
    finished: usize,
}

enum Value {
    /// With no type, it was reported as an error.
    Given(Source, Option<Ty>),
    Let(Text, Progress),
}

#[derive(Default)]
pub(super) struct Scope {
    entries: Vec<Entry>,
    by_name: HashMap<String, usize>,
    /// The `let`s being checked, outermost first.
    running: Vec<usize>,
    finished: usize,
}

/// The entries whose values exist at some point of a version's rules.
pub(super) type Evaluated = BTreeSet<usize>;

impl Scope {
    pub fn declare(&mut self, name: &Text, ty: Option<Ty>, source: Source) -> usize {
        self.add(name, Value::Given(source, ty))
    }

    pub fn declare_let(&mut self, name: &Text, rule: &Text) -> usize {
        self.add(name, Value::Let(rule.clone(), Progress::Waiting))
    }

    fn add(&mut self, name: &Text, value: Value) -> usize {
        let index = self.entries.len();
        let shadows = self.by_name.insert(name.value.clone(), index);
        self.entries.push(Entry { name: name.clone(), value, shadows, finished: 0 });
        index
    }

    /// The input, or else the attribute, with this name, even if a `let` has taken it over.
    pub fn find_argument(&self, name: &str) -> Option<(usize, &Source)> {
        let first = self.by_name.get(name).copied();
        std::iter::successors(first, |&index| self.entries[index].shadows).find_map(|index| {
            match &self.entries[index].value {
                Value::Given(source @ (Source::Input(_) | Source::Attr(_)), _) => {
                    Some((index, source))
                }
                _ => None,
            }
        })
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        let index = *self.by_name.get(name)?;
        let outer = self.entries[index].shadows.filter(|_| self.running.last() == Some(&index));
        Some(outer.unwrap_or(index))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().map(String::as_str)
    }

    pub fn has_enum_value(&self, name: &str) -> bool {
        (0..self.entries.len()).filter_map(|index| self.ty(index)).any(|ty| {
            matches!(ty.present(), Ty::Enum(values) if values.iter().any(|value| *value.name == name))
        })
    }

    pub fn name(&self, index: usize) -> &Text {
        &self.entries[index].name
    }

    /// The type of an entry, once that is checked and found sound.
    pub fn ty(&self, index: usize) -> Option<&Ty> {
        match &self.entries[index].value {
            Value::Given(_, ty) => ty.as_ref(),
            Value::Let(..) => self.checked(index).map(|checked| &checked.expr.ty),
        }
    }

    /// Where the value of an entry comes from, unless it is a `let`.
    pub fn source(&self, index: usize) -> Option<&Source> {
        if let Value::Given(source, _) = &self.entries[index].value { Some(source) } else { None }
    }

    /// What a `let` depends on, once it is checked.
    pub fn uses(&self, index: usize) -> Option<&Uses> {
        self.checked(index).map(|checked| &checked.uses)
    }

    fn checked(&self, index: usize) -> Option<&Checked> {
        match &self.entries[index].value {
            Value::Let(_, Progress::Done(checked)) => checked.as_deref(),
            _ => None,
        }
    }

    /// The rule of an entry that is named at `place`, if it is a `let` that has yet to be checked.
    /// The caller checks it, and calls [`finish`](Self::finish).
    pub fn start(&mut self, index: usize, place: Span, library: &mut Library<'_>) -> Option<Text> {
        match &mut self.entries[index].value {
            Value::Let(text, progress @ Progress::Waiting) => {
                *progress = Progress::Running;
                self.running.push(index);
                return Some(text.clone());
            }
            Value::Let(_, Progress::Running) => self.report_cycle(index, place, library),
            _ => {}
        }
        None
    }

    pub fn finish(&mut self, checked: Option<Checked>) {
        let Some(entry) = self.running.pop().map(|index| &mut self.entries[index]) else { return };
        self.finished += 1;
        entry.finished = self.finished;
        if let Value::Let(_, progress) = &mut entry.value {
            *progress = Progress::Done(checked.map(Rc::new));
        }
    }

    fn report_cycle(&self, index: usize, place: Span, library: &mut Library<'_>) {
        let cycle = self.running.iter().skip_while(|&&running| running != index).chain([&index]);
        let cycle: Vec<_> = cycle.map(|&entry| self.name(entry).as_str()).collect();
        let name = self.name(index);
        (library.diagnostics.error(place, format!("`{name}` is defined in terms of itself")))
            .label(cycle.join(" -> "))
            .related(name.span, "it is defined here");
    }

    /// The entries to evaluate for `wanted`, in order, except those already `evaluated`. Past the
    /// limit on rules, which is an error, some are left out.
    pub fn evaluate(
        &self,
        wanted: impl IntoIterator<Item = usize>,
        evaluated: &mut Evaluated,
        library: &mut Library<'_>,
    ) -> Vec<usize> {
        self.missing(wanted, evaluated, |bytes, at| library.spend(bytes, at).is_some())
    }

    /// Likewise, for what the spec did not ask for, and so does not count against its limit.
    pub fn evaluate_free<'a>(
        &self,
        wanted: impl Iterator<Item = &'a usize>,
        evaluated: &Evaluated,
    ) -> Vec<usize> {
        self.missing(wanted.copied(), &mut evaluated.clone(), |_, _| true)
    }

    fn missing(
        &self,
        wanted: impl IntoIterator<Item = usize>,
        evaluated: &mut Evaluated,
        mut spend: impl FnMut(usize, Span) -> bool,
    ) -> Vec<usize> {
        let (mut pending, mut missing) = (Vec::from_iter(wanted), Vec::new());
        while let Some(index) = pending.pop() {
            let Entry { name, value, .. } = &self.entries[index];
            let bytes = if let Value::Let(text, _) = value { text.len() } else { 0 };
            if self.ty(index).is_some() && evaluated.insert(index) && spend(bytes, name.span) {
                pending.extend(self.uses(index).into_iter().flat_map(|uses| &uses.names));
                missing.push(index);
            }
        }
        missing.sort_by_key(|&index| (self.entries[index].finished, index));
        missing
    }

    /// An expression as the next rule to run.
    pub fn schedule(
        &self,
        Checked { expr, uses }: Checked,
        evaluated: &mut Evaluated,
        library: &mut Library<'_>,
    ) -> Rule {
        Rule { needs: self.evaluate(uses.names, evaluated, library), expr }
    }

    /// All entries, unless one has an error.
    pub fn into_definitions(self) -> Option<Vec<Definition>> {
        let definition = |Entry { name, value, .. }| match value {
            Value::Given(source, ty) => Some(Definition { name, ty: ty?, source }),
            Value::Let(_, Progress::Done(checked)) => {
                let expr = Rc::unwrap_or_clone(checked?).expr;
                Some(Definition { name, ty: expr.ty.clone(), source: Source::Let(expr) })
            }
            Value::Let(..) => None,
        };
        self.entries.into_iter().map(definition).collect()
    }
}
