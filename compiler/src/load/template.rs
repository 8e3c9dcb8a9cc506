//! Expands templates into the layers that an op is merged from.

use std::collections::{HashMap, HashSet};

use super::conform::Conformer;
use super::format;
use crate::diagnostic::Diagnostics;
use crate::source::{Node, Sources, Splice, Text, Yaml};

/// The most templates that one op may draw on.
const MAX_TEMPLATES: usize = 32;
/// The most bytes that arguments may add to the templates of one op.
const MAX_EXPANSION: usize = 1 << 20;

type Arguments = HashMap<String, Node>;

/// A dialect's templates.
pub(super) struct Templates<'a> {
    written: HashMap<&'a str, &'a (Text, Node)>,
    used: HashSet<&'a str>,
    /// Those that are part of a cycle, which has been reported.
    cyclic: HashSet<&'a str>,
}

/// The state of expanding one op.
struct Expansion<'a, 'b> {
    templates: &'b mut Templates<'a>,
    sources: &'b mut Sources,
    diagnostics: &'b mut Diagnostics,
    layers: Vec<Node>,
    open: Vec<&'a str>,
    bytes_left: usize,
}

impl<'a> Templates<'a> {
    pub fn new(templates: &'a [(Text, Node)], diagnostics: &mut Diagnostics) -> Self {
        let written = templates.iter().map(|template| (template.0.as_str(), template)).collect();
        let mut this = Self { written, used: HashSet::new(), cyclic: HashSet::new() };
        let mut done = HashSet::new();
        for (name, _) in templates {
            this.find_cycles(name, &mut vec![], &mut done, diagnostics);
        }
        this
    }

    fn find_cycles(
        &mut self,
        name: &Text,
        open: &mut Vec<&'a str>,
        done: &mut HashSet<&'a str>,
        diagnostics: &mut Diagnostics,
    ) {
        let Some(&(defined, template)) = self.written.get(name.as_str()).as_ref() else { return };
        if let Some(at) = open.iter().position(|open| *open == name.value) {
            let cycle = open[at..].join(" -> ");
            diagnostics.error(name.span, format!("templates form a cycle: {cycle} -> {name}"));
            self.cyclic.extend(&open[at..]);
        } else if open.len() <= MAX_TEMPLATES && done.insert(defined) {
            open.push(defined);
            for parent in template.texts_of("template") {
                self.find_cycles(&parent, open, done, diagnostics);
            }
            open.pop();
        }
    }

    pub fn is_used(&self, name: &str) -> bool {
        self.used.contains(name)
    }

    /// `op`, and then the templates that it draws on, with no arguments filled in.
    pub fn as_written<'n>(&'n self, op: &'n Node) -> Vec<&'n Node> {
        let (mut layers, mut next) = (vec![op], 0);
        while let Some(layer) = layers.get(next).filter(|_| layers.len() <= MAX_TEMPLATES) {
            let names = layer.texts_of("template").into_iter().take(MAX_TEMPLATES);
            let sound = names.filter(|name| !self.cyclic.contains(name.as_str()));
            layers.extend(sound.filter_map(|name| Some(&self.written.get(name.as_str())?.1)));
            next += 1;
        }
        layers
    }

    /// The templates of `op` with their arguments filled in, each after those that it names.
    pub fn layers(
        &mut self,
        op: &Node,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<Node>> {
        let (layers, open, bytes_left) = (vec![], vec![], MAX_EXPANSION);
        let mut expansion =
            Expansion { templates: self, sources, diagnostics, layers, open, bytes_left };
        expansion.parents(op, &Arguments::new())?;
        Some(expansion.layers)
    }
}

impl Expansion<'_, '_> {
    /// Adds the templates that `child` names, and returns all of their parameters.
    fn parents(&mut self, child: &Node, inherited: &Arguments) -> Option<Vec<Text>> {
        if ["template", "with"].iter().any(|key| child.get(key).is_some_and(Node::is_broken)) {
            return None;
        }
        let given = child.entries_of("with");
        let mut arguments = inherited.clone();
        arguments.extend(given.iter().map(|(name, node)| (name.value.clone(), node.clone())));
        let mut params = Vec::new();
        for name in child.texts_of("template") {
            params.extend(self.template(&name, &arguments)?);
        }
        for (name, _) in given.iter().filter(|(name, _)| !params.contains(name)) {
            self.diagnostics
                .error(name.span, format!("no template here has a parameter `{name}`"))
                .suggest(name, &params);
        }
        Some(params)
    }

    fn template(&mut self, name: &Text, arguments: &Arguments) -> Option<Vec<Text>> {
        let Some(&(defined, template)) = self.templates.written.get(name.as_str()).as_ref() else {
            self.diagnostics
                .error(name.span, format!("no template is named `{name}`"))
                .suggest(name, self.templates.written.keys());
            return None;
        };
        self.templates.used.insert(defined);
        if self.templates.cyclic.contains(name.as_str()) {
            return None;
        }
        if self.layers.len() + self.open.len() == MAX_TEMPLATES {
            let message = format!("an op may draw on at most {MAX_TEMPLATES} templates");
            self.diagnostics.error(name.span, message);
            return None;
        }
        let mut params = template.texts_of("params");
        let own = self.bind(name, &params, arguments)?;
        let Some(filled) = self.fill(template, &own) else {
            let limit = MAX_EXPANSION >> 20;
            let message = format!("arguments expand `{name}` by more than {limit} MiB");
            self.diagnostics.error(name.span, message);
            return None;
        };
        let layer = Conformer { diagnostics: self.diagnostics, has_holes: false }
            .record(filled, &format::TEMPLATE);
        layer.entries()?;
        self.open.push(defined);
        params.extend(self.parents(&layer, arguments)?);
        self.open.pop();
        self.layers.push(layer);
        Some(params)
    }

    fn bind(&mut self, name: &Text, params: &[Text], arguments: &Arguments) -> Option<Arguments> {
        let bound = params.iter().map(|param| {
            let Some(argument) = arguments.get(param.as_str()) else {
                self.diagnostics
                    .error(name.span, format!("the template `{name}` needs an argument `{param}`"))
                    .help(format!("add `with: {{{param}: ...}}`"));
                return None;
            };
            Some((param.value.clone(), argument.clone()))
        });
        bound.collect()
    }

    /// Replaces each `$name`. Gives `None` past the limit.
    fn fill(&mut self, node: &Node, arguments: &Arguments) -> Option<Node> {
        let value = match &node.value {
            _ if arguments.is_empty() => node.value.clone(),
            Yaml::Str(text) => {
                if let Some(whole) = text.strip_prefix('$').and_then(|name| arguments.get(name)) {
                    self.bytes_left = self.bytes_left.checked_sub(whole.size())?;
                    return Some(whole.clone());
                }
                return self.fill_text(&node.text()?, arguments);
            }
            Yaml::List(items) => {
                Yaml::List(items.iter().map(|i| self.fill(i, arguments)).collect::<Option<_>>()?)
            }
            Yaml::Map(entries) => {
                let filled = entries.iter().map(|(key, node)| {
                    let key = self.fill_text(key, arguments)?.text().unwrap_or_else(|| key.clone());
                    Some((key, self.fill(node, arguments)?))
                });
                Yaml::Map(filled.collect::<Option<_>>()?)
            }
            other => other.clone(),
        };
        Some(Node::new(value, node.span))
    }

    fn fill_text(&mut self, text: &Text, arguments: &Arguments) -> Option<Node> {
        let (mut splice, mut done) = (Splice::default(), 0);
        for (bytes, name) in holes(text) {
            let Some(argument) = arguments.get(name) else { continue };
            let Some(argument) = argument.text() else {
                let message = format!("expected text for `{name}`, found {}", argument.describe());
                self.diagnostics
                    .error(argument.span, message)
                    .related(text.span.slice(bytes), "it becomes a part of this text");
                return Some(Node::invalid(text.span));
            };
            self.bytes_left = self.bytes_left.checked_sub(argument.len())?;
            if bytes.start > done {
                splice.push(&text.slice(done..bytes.start));
            }
            splice.push(&argument);
            done = bytes.end;
        }
        if done == 0 {
            return Some(Node::new(Yaml::Str(text.value.clone()), text.span));
        }
        splice.push(&text.slice(done..text.len()));
        let Text { value, span } = self.sources.finish(splice);
        Some(Node::new(Yaml::Str(value), span))
    }
}

/// The bytes and the name of each `$name` and `${name}`.
fn holes(text: &str) -> impl Iterator<Item = (std::ops::Range<usize>, &str)> {
    text.match_indices('$').filter_map(|(at, _)| {
        let braces = usize::from(text[at + 1..].starts_with('{'));
        let rest = &text[at + 1 + braces..];
        let name = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next()?;
        let is_closed = braces == 0 || rest[name.len()..].starts_with('}');
        is_closed.then_some((at..at + 1 + name.len() + 2 * braces, name))
    })
}

/// Whether `$param` occurs anywhere in `node`.
pub(super) fn mentions(node: &Node, param: &str) -> bool {
    let is_in = |text: &str| holes(text).any(|(_, name)| name == param);
    match &node.value {
        Yaml::Str(text) => is_in(text),
        Yaml::List(items) => items.iter().any(|item| mentions(item, param)),
        Yaml::Map(entries) => entries.iter().any(|(key, node)| is_in(key) || mentions(node, param)),
        _ => false,
    }
}
