//! The reference as one JSON file.

use serde::Serialize;

use super::address::Files;
use super::chapter::{Chapter, Volume};
use crate::reference::outline::parameter_type;
use crate::reference::page::{Page, TypeVar};
use crate::source::Text;

/// Rises only when a key goes or changes its meaning.
const FORMAT_VERSION: u32 = 1;

#[derive(Serialize)]
struct Reference<'a> {
    format_version: u32,
    dialects: Vec<DialectEntry<'a>>,
}

#[derive(Serialize)]
struct DialectEntry<'a> {
    name: &'a str,
    summary: &'a str,
    doc: &'a str,
    type_sets: Vec<TypeVar<'a>>,
    functions: Vec<Function<'a>>,
    templates: Vec<Template<'a>>,
    ops: Vec<Page<'a>>,
}

#[derive(Serialize)]
struct Function<'a> {
    name: &'a str,
    doc: &'a str,
    params: Vec<Parameter<'a>>,
    body: &'a str,
}

#[derive(Serialize)]
struct Parameter<'a> {
    name: &'a str,
    #[serde(rename = "type")]
    ty: &'static str,
}

#[derive(Serialize)]
struct Template<'a> {
    name: &'a str,
    params: Vec<&'a str>,
    templates: Vec<&'a str>,
}

/// `reference.json`, which has every version of every op.
pub fn json(volumes: &[Volume<'_>]) -> Result<Files, String> {
    let dialects = Chapter::all(volumes).into_iter().map(entry).collect();
    let reference = Reference { format_version: FORMAT_VERSION, dialects };
    let text = serde_json::to_string_pretty(&reference).map_err(|error| error.to_string())?;
    Ok(Files::from([("reference.json".to_owned(), text + "\n")]))
}

fn entry(Chapter { dialect, mut pages, .. }: Chapter<'_>) -> DialectEntry<'_> {
    let functions = dialect.functions.iter().map(|function| Function {
        name: &function.name,
        doc: &function.doc,
        params: (function.params.iter())
            .map(|(name, ty)| Parameter { name, ty: parameter_type(*ty) })
            .collect(),
        body: function.body.trim(),
    });
    let templates = dialect.templates.iter().map(|template| Template {
        name: &template.name,
        params: names(&template.params),
        templates: names(&template.parents),
    });
    pages.sort_by_key(|page| page.name);
    DialectEntry {
        name: &dialect.name,
        summary: &dialect.summary,
        doc: &dialect.doc,
        type_sets: dialect.type_sets.iter().map(TypeVar::new).collect(),
        functions: functions.collect(),
        templates: templates.collect(),
        ops: pages,
    }
}

fn names(texts: &[Text]) -> Vec<&str> {
    texts.iter().map(|text| text.as_str()).collect()
}
