//! The facts about an op that the reference shows. Serialized, they are the JSON format, so a
//! field's name is public: `docs/reference.md` lists them.

mod body;
mod changes;
mod usage;
mod version;

use std::collections::HashSet;

pub(super) use body::Body;
use body::Lowering;
use serde_json::Value as Json;
pub(super) use version::{Attr, Input, Kernel, Let, Naming, Output, Presence, TypeVar, Version};

use crate::model::{self, Dialect, Expect, Op};

#[cfg_attr(feature = "tools", derive(serde::Serialize))]
pub(super) struct Page<'a> {
    pub name: &'a str,
    pub full_name: String,
    #[cfg_attr(feature = "tools", serde(flatten))]
    pub naming: Naming<'a>,
    pub summary: &'a str,
    pub doc: &'a str,
    pub category: &'a str,
    /// The spec's path within the dialect's folder.
    pub file: String,
    /// Those that the op names, and those that they name.
    pub templates: Vec<&'a str>,
    pub since: u32,
    pub until: Option<u32>,
    pub deterministic: bool,
    pub versions: Vec<Version<'a>>,
    pub lower: Vec<Lowering<'a>>,
    pub examples: Vec<Example<'a>>,
    pub rust: Rust<'a>,
}

#[cfg_attr(feature = "tools", derive(serde::Serialize))]
pub(super) struct Example<'a> {
    pub doc: &'a str,
    pub version: Option<u32>,
    pub outputs: Option<usize>,
    #[cfg_attr(feature = "tools", serde(serialize_with = "as_object"))]
    pub given: &'a [(String, Json)],
    pub expect: Option<&'a [Json]>,
    pub error: Option<&'a str>,
}

#[cfg_attr(feature = "tools", derive(serde::Serialize))]
pub(super) struct Rust<'a> {
    /// The name of the struct.
    pub name: &'a str,
    /// Statements that build and apply the op.
    pub usage: String,
    /// The same as a whole program, where the module of the dialect is known.
    pub program: Option<String>,
}

impl<'a> Page<'a> {
    pub fn new(dialect: &'a Dialect, op: &'a Op, module: Option<&str>) -> Self {
        let mut versions: Vec<_> = (0..op.versions.len()).map(|at| Version::new(op, at)).collect();
        for at in 1..versions.len() {
            versions[at].changes = changes::between(&versions[at - 1], &versions[at]);
        }
        let file = op.file.strip_prefix(&dialect.dir).unwrap_or(&op.file);
        let usage = usage::code(op);
        let program = module.map(|module| usage::program(op, &usage, module));
        Self {
            name: &op.name,
            full_name: format!("{}.{}", dialect.name, op.name),
            naming: Naming::new(&op.naming),
            summary: &op.summary,
            doc: &op.doc,
            category: &op.category,
            file: file.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"),
            templates: templates(dialect, op),
            since: op.versions[0].since,
            until: op.until,
            deterministic: op.deterministic,
            versions,
            lower: (crate::rules::body::Body::lowerings(op).into_iter())
                .map(|(dialect, body)| Lowering { dialect, body: Body::new(&body) })
                .collect(),
            examples: op.examples.iter().map(Example::new).collect(),
            rust: Rust { name: &op.rust_name, usage, program },
        }
    }

    pub fn latest(&self) -> &Version<'a> {
        &self.versions[self.versions.len() - 1]
    }

    /// The definition in force at this version of the dialect; with `None`, the latest.
    pub fn version(&self, at: Option<u32>) -> &Version<'a> {
        let found = at.and_then(|at| self.versions.iter().rfind(|version| version.since <= at));
        found.unwrap_or_else(|| self.latest())
    }

    /// What tells the page of `version` from the op's main page, if it is not that page.
    pub fn older(&self, version: &Version<'_>) -> Option<u32> {
        Some(version.since).filter(|since| *since != self.latest().since)
    }
}

impl<'a> Example<'a> {
    fn new(example: &'a model::Example) -> Self {
        let (expect, error) = match &example.expect {
            Expect::Outputs(outputs) => (Some(outputs.as_slice()), None),
            Expect::Error(message) => (None, Some(message.as_str())),
        };
        let model::Example { doc, version, outputs, given, .. } = example;
        Self { doc, version: *version, outputs: *outputs, given, expect, error }
    }
}

/// Those that the op names, and those that they name.
pub(crate) fn templates<'a>(dialect: &'a Dialect, op: &'a Op) -> Vec<&'a str> {
    let mut names: Vec<_> = op.templates.iter().map(|name| name.as_str()).collect();
    let (mut seen, mut at) = (HashSet::new(), 0);
    names.retain(|name| seen.insert(*name));
    while let Some(&name) = names.get(at) {
        let template = dialect.templates.iter().find(|template| template.name.value == name);
        let parents = template.into_iter().flat_map(|template| &template.parents);
        names.extend(parents.map(|name| name.as_str()).filter(|name| seen.insert(*name)));
        at += 1;
    }
    names
}

#[cfg(feature = "tools")]
fn as_object<S: serde::Serializer>(pairs: &[(String, Json)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}

/// A plain value as a spec writes it.
pub(super) fn written(value: &Json) -> String {
    match value {
        Json::String(text) if !text.is_empty() => text.clone(),
        Json::Array(items) => {
            format!("[{}]", items.iter().map(written).collect::<Vec<_>>().join(", "))
        }
        other => other.to_string(),
    }
}

/// The elements of a tensor's data, which may be nested.
pub(super) fn flattened(data: &Json) -> Vec<&Json> {
    data.as_array().map_or_else(|| vec![data], |items| items.iter().flat_map(flattened).collect())
}

/// The shape of a type such as `f32[2,3]`, if each dim is a number.
pub(super) fn static_shape(ty: &str) -> Option<Vec<usize>> {
    let dims = ty.split_once('[')?.1.rsplit_once(']')?.0;
    dims.split(',').map(str::trim).filter(|dim| !dim.is_empty()).map(|d| d.parse().ok()).collect()
}

/// The shape of a plain value, going by its first elements.
pub(super) fn plain_shape(value: &Json) -> Vec<usize> {
    let levels = std::iter::successors(value.as_array(), |items| items.first()?.as_array());
    levels.map(Vec::len).collect()
}

/// Whether this is a number, a bool or lists of those, and so has no type written.
pub(super) fn is_plain(value: &Json) -> bool {
    match value {
        Json::Array(items) => items.iter().all(is_plain),
        Json::String(text) => matches!(text.as_str(), "nan" | "inf" | "-inf"),
        other => other.is_boolean() || other.is_number(),
    }
}
