//! Completion, hover and go-to-definition. The first lists what may stand at the cursor, and the
//! others look in that list for what does.

use std::collections::HashSet;
use std::path::Path;

use serde_json::{Value as Json, json};

use super::analysis::Analysis;
use super::cursor::Cursor;
use super::position::{range_at, range_of};
use super::project::Project;
use super::slot::{Slot, slots};
use super::symbol::{Class, Home, Symbol};
use super::{members, scope};
use crate::model::DType;
use crate::rules::body::BuiltIn;

pub(super) struct Query<'a> {
    path: &'a Path,
    cursor: Cursor<'a>,
    analysis: Option<Analysis<'a>>,
    symbols: Vec<Symbol>,
}

impl<'a> Query<'a> {
    pub fn new(
        project: &Project<'_>,
        path: &'a Path,
        cursor: Cursor<'a>,
        built_in: &'a [BuiltIn],
    ) -> Self {
        let (mut analysis, mut symbols) = (None, Vec::new());
        for slot in slots(path, &cursor) {
            match slot {
                Slot::Keys(record) => {
                    let is_new = |name: &str| {
                        cursor.earlier.iter().all(|key| cursor.text[key.clone()] != *name)
                    };
                    let keys = record.keys().filter(|key| is_new(key.name));
                    symbols.extend(keys.map(|key| Symbol::new(key.name, Class::Key).doc(key.doc)));
                }
                Slot::Choices(names) => {
                    symbols
                        .extend(names.into_iter().map(|name| Symbol::new(name, Class::Constant)));
                }
                slot => {
                    let analysis = analysis
                        .get_or_insert_with(|| Analysis::at(project, path, &cursor, built_in));
                    symbols.extend(declared(&slot, project, analysis, &cursor));
                }
            }
        }
        Self { path, cursor, analysis, symbols }
    }

    pub fn completion(&self) -> Json {
        let Cursor { text, word, at, .. } = &self.cursor;
        let (range, mut seen) = (range_of(text, word.start..*at), HashSet::new());
        let is_being_typed =
            |symbol: &Symbol| matches!(&symbol.home, Some(Home::Here(own)) if own == word);
        let symbols = self.symbols.iter().filter(|symbol| !is_being_typed(symbol));
        let symbols = symbols.filter(|symbol| seen.insert((&symbol.name, symbol.is_callable())));
        let items = symbols.enumerate().map(|(place, symbol)| {
            let needs_colon = symbol.class == Class::Key && !self.cursor.after().starts_with(':');
            let new = format!("{}{}", symbol.name, if needs_colon { ": " } else { "" });
            json!({
                "label": symbol.name,
                "kind": symbol.class as u8,
                "detail": symbol.detail,
                "documentation": markdown(&symbol.doc),
                "sortText": format!("{place:05}"),
                "textEdit": {"range": range, "newText": new},
            })
        });
        items.collect()
    }

    pub fn hover(&self) -> Option<Json> {
        let Symbol { name, detail, doc, .. } = self.symbol()?;
        let heading = if detail.is_empty() { name } else { detail };
        let contents = markdown(&format!("```\n{heading}\n```\n\n{doc}"));
        Some(
            json!({"contents": contents, "range": range_of(self.cursor.text, self.cursor.word.clone())}),
        )
    }

    pub fn definition(&self, uri_of: impl Fn(&Path) -> String) -> Option<Json> {
        let (path, range) = match self.symbol()?.home.as_ref()? {
            Home::Here(bytes) => (self.path, range_of(self.cursor.text, bytes.clone())),
            Home::Span(span) => {
                let place = self.analysis.as_ref()?.sources.locate(*span);
                // What is imported from a built-in dialect is in no file.
                (place.path.is_absolute().then_some(place.path)?, range_at(&place))
            }
        };
        Some(json!({"uri": uri_of(path), "range": range}))
    }

    /// Functions have names of their own, so an input may be called `min`.
    fn symbol(&self) -> Option<&Symbol> {
        let after = self.cursor.after();
        let is_called = after.starts_with('(') || after.starts_with("::");
        let mut named = self.symbols.iter().filter(|symbol| symbol.name == self.cursor.word());
        named.clone().find(|symbol| symbol.is_callable() == is_called).or_else(|| named.next())
    }
}

/// What the specs declare that fits a slot.
fn declared(
    slot: &Slot,
    project: &Project<'_>,
    analysis: &Analysis<'_>,
    cursor: &Cursor<'_>,
) -> Vec<Symbol> {
    let dialects = || {
        let catalog = analysis.catalog();
        let loaded =
            catalog.own.iter().map(|d| Symbol::declared(&d.name, Class::Dialect).doc(&d.summary));
        let names: Vec<&str> = project.dialect_names().chain(catalog.names()).collect();
        loaded.chain(names.into_iter().map(|name| Symbol::new(name, Class::Dialect))).collect()
    };
    let is_body = cursor.path.contains(&"lower")
        || cursor.path.windows(2).any(|keys| keys == ["kernel", "body"]);
    match slot {
        Slot::Keys(_) | Slot::Choices(_) => vec![],
        Slot::Dialects => dialects(),
        Slot::Functions => scope::functions(analysis),
        Slot::Declaration => scope::of_op(analysis, cursor),
        Slot::Types => {
            let own = analysis.dialect().into_iter().flat_map(|dialect| &dialect.type_sets);
            let sets = DType::SETS
                .map(|name| Symbol::new(name, Class::Type).doc("A set of element types."));
            own.map(scope::type_set).chain(sets).chain(scope::dtypes()).collect()
        }
        Slot::Templates => {
            let templates = analysis.dialect().into_iter().flat_map(|dialect| &dialect.templates);
            let symbols = templates.map(|template| {
                let params: Vec<_> = template.params.iter().map(|param| param.as_str()).collect();
                let detail = format!("template {}({})", template.name, params.join(", "));
                Symbol::declared(&template.name, Class::Template).detail(detail)
            });
            symbols.collect()
        }
        Slot::Rule => {
            let mut names = scope::in_rule(analysis, cursor);
            let Some(before) = members::receiver(cursor.before()) else {
                names.extend(if is_body { dialects() } else { vec![] });
                return names;
            };
            members::ops(before, cursor.word(), project, analysis)
                .filter(|_| is_body || cursor.path.contains(&"with"))
                .unwrap_or_else(|| members::of(before, &names, cursor.path.contains(&"formula")))
        }
    }
}

fn markdown(text: &str) -> Json {
    json!({"kind": "markdown", "value": text.trim_end()})
}
