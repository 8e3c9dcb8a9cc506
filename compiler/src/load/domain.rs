//! Resolves type domains and the named sets in them.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::names;
use crate::diagnostic::Diagnostics;
use crate::model::{DType, TypeVar};
use crate::source::{Node, Text};

/// The most sets that may be defined through one another.
const MAX_DEPTH: usize = 32;

/// A dialect's named sets.
pub(super) struct TypeSets<'a> {
    written: HashMap<&'a str, &'a (Text, Node)>,
    /// `None` for a set with an error.
    resolved: HashMap<&'a str, Option<TypeVar>>,
    open: Vec<&'a str>,
    used: HashSet<&'a str>,
}

impl<'a> TypeSets<'a> {
    pub fn new(sets: &'a [(Text, Node)]) -> Self {
        let written = sets.iter().map(|set| (set.0.as_str(), set)).collect();
        Self { written, resolved: HashMap::new(), open: vec![], used: HashSet::new() }
    }

    pub fn is_used(&self, name: &str) -> bool {
        self.used.contains(name)
    }

    /// The set that is defined as `name`.
    pub fn set(&mut self, name: &Text, diagnostics: &mut Diagnostics) -> Option<TypeVar> {
        let (defined, node) = *self.written.get(name.as_str())?;
        if let Some(known) = self.resolved.get(name.as_str()) {
            return known.clone();
        }
        if let Some(at) = self.open.iter().position(|open| *open == name.value) {
            let cycle = self.open[at..].join(" -> ");
            diagnostics.error(name.span, format!("type sets form a cycle: {cycle} -> {name}"));
            return None;
        }
        if self.open.len() == MAX_DEPTH {
            diagnostics.error(name.span, format!("type sets may nest at most {MAX_DEPTH} deep"));
            return None;
        }
        self.open.push(defined);
        let set = self.variable(defined, node, diagnostics);
        self.open.pop();
        self.resolved.insert(defined, set.clone());
        set
    }

    /// Resolves a list of types, sets and `{remove: name}` steps.
    pub fn variable(
        &mut self,
        name: &Text,
        node: &Node,
        diagnostics: &mut Diagnostics,
    ) -> Option<TypeVar> {
        let mut is_sound = names::check_identifier(name, diagnostics) && !node.is_broken();
        if DType::parse(name).is_some() || DType::set(name).is_some() {
            diagnostics.error(name.span, format!("`{name}` already names a built-in type or set"));
            return None;
        }
        let (mut domain, mut written) = (BTreeSet::new(), Vec::new());
        for item in node.items().unwrap_or_default() {
            let removed = item.text_of("remove");
            let text = removed.clone().or(item.text());
            let Some((text, members)) =
                text.and_then(|text| self.members(&text, diagnostics).map(|found| (text, found)))
            else {
                is_sound = false;
                continue;
            };
            if removed.is_some() {
                domain.retain(|dtype| !members.contains(dtype));
                written = domain.iter().map(DType::to_string).collect();
            } else if !members.iter().all(|dtype| domain.contains(dtype)) {
                domain.extend(members);
                written.push(DType::parse(&text).map_or(text.value, |dtype| dtype.to_string()));
            }
        }
        if is_sound && domain.is_empty() {
            let last_removed = node.items().and_then(<[_]>::last);
            diagnostics
                .error(
                    last_removed.map_or(name.span, |item| item.span),
                    format!("the domain of `{name}` is empty"),
                )
                .help("list element types or sets, as in `[floats, i32]`");
            return None;
        }
        is_sound.then(|| TypeVar { name: name.clone(), domain: Vec::from_iter(domain), written })
    }

    fn members(&mut self, name: &Text, diagnostics: &mut Diagnostics) -> Option<Vec<DType>> {
        if let Some(members) = DType::parse(name).map(|dtype| vec![dtype]).or(DType::set(name)) {
            return Some(members);
        }
        if let Some((&defined, _)) = self.written.get_key_value(name.as_str()) {
            self.used.insert(defined);
            return self.set(name, diagnostics).map(|set| set.domain);
        }
        let error = diagnostics.error(name.span, format!("unknown element type or set `{name}`"));
        let sets = DType::SETS.into_iter().chain(self.written.keys().copied());
        match DType::guess(name) {
            Some(dtype) if name.value == "float" || name.value == "int" => {
                let set = if dtype.is_integer() { "integers" } else { "floats" };
                error.label(format!("did you mean `{dtype}`, or the set `{set}`?"))
            }
            Some(dtype) => error.label(format!("did you mean `{dtype}`?")),
            None if name.contains([',', ' ', '|']) => {
                error.help("write several as a list, as in `[f16, f32]`")
            }
            None => error.suggest(name, sets.chain(DType::ALL.iter().map(|dtype| dtype.name()))),
        };
        None
    }
}
