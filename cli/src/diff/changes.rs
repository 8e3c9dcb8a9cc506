//! The changes to one op, each with the versions that it concerns.

/// One line of the report.
#[derive(PartialEq)]
pub(super) struct Change {
    pub is_breaking: bool,
    pub text: String,
}

impl Change {
    pub fn breaking(text: impl Into<String>) -> Self {
        Self { is_breaking: true, text: text.into() }
    }

    pub fn harmless(text: impl Into<String>) -> Self {
        Self { is_breaking: false, text: text.into() }
    }
}

#[derive(Default)]
pub(super) struct Changes {
    found: Vec<(Change, Vec<u32>)>,
    version: Option<u32>,
    versions_compared: usize,
}

impl Changes {
    pub fn breaking(&mut self, text: impl Into<String>) {
        self.add(Change::breaking(text));
    }

    pub fn harmless(&mut self, text: impl Into<String>) {
        self.add(Change::harmless(text));
    }

    /// Reports a change to a flag, which breaks users if the flag is now `strict`.
    pub fn flag(&mut self, subject: &str, name: &str, (was, is): (bool, bool), strict: bool) {
        if was != is {
            let text = format!("{subject} is {} `{name}`", if is { "now" } else { "no longer" });
            self.add(Change { is_breaking: is == strict, text });
        }
    }

    /// Reports the members that a set has lost and gained.
    pub fn set<T: PartialEq + ToString>(&mut self, subject: &str, was: &[T], is: &[T]) {
        let only = |these: &[T], those: &[T]| {
            let only = these.iter().filter(|member| !those.contains(member));
            Some(Vec::from_iter(only.map(T::to_string)).join(", ")).filter(|all| !all.is_empty())
        };
        if let Some(lost) = only(was, is) {
            self.breaking(format!("{subject} no longer takes {lost}"));
        }
        if let Some(gained) = only(is, was) {
            self.harmless(format!("{subject} also takes {gained}"));
        }
    }

    fn add(&mut self, change: Change) {
        match self.found.iter_mut().find(|(known, _)| *known == change) {
            Some((_, versions)) => versions.extend(self.version.filter(|n| !versions.contains(n))),
            None => self.found.push((change, Vec::from_iter(self.version))),
        }
    }

    pub fn in_version(&mut self, number: u32, compare: impl FnOnce(&mut Self)) {
        self.version = Some(number);
        compare(self);
        self.version = None;
        self.versions_compared += 1;
    }

    /// The changes, with the op's name, and with their versions unless they concern all.
    pub fn of(self, op: &str) -> impl Iterator<Item = Change> {
        self.found.into_iter().map(move |(Change { is_breaking, text }, versions)| {
            let numbers = Vec::from_iter(versions.iter().map(u32::to_string)).join(", ");
            let scope = match versions.len() {
                count if count == 0 || count == self.versions_compared => String::new(),
                1 => format!(" (version {numbers})"),
                _ => format!(" (versions {numbers})"),
            };
            Change { is_breaking, text: format!("{op}: {text}{scope}") }
        })
    }
}
