//! Where the names on a page lead.

use std::collections::{HashMap, HashSet};

use super::guide;
use crate::model::Version;
use crate::typed::{CheckedVersion, DimPattern, Source};

/// The attributes of the link from each name to its definition.
#[derive(Clone)]
pub(super) struct Links {
    values: HashMap<String, String>,
    functions: HashMap<String, String>,
    types: HashSet<String>,
    /// The address of the page of built-ins.
    guide: String,
}

impl Links {
    /// Of a page that has these anchors, and may show a version of an op.
    pub fn new(
        anchors: &HashSet<&str>,
        version: Option<(&Version, &CheckedVersion)>,
        guide: String,
    ) -> Self {
        let named = |kind: &'static str| {
            anchors
                .iter()
                .filter_map(move |anchor| Some((anchor.strip_prefix(kind)?.to_owned(), *anchor)))
        };
        let linked = |kind| named(kind).map(|(name, anchor)| (name, link(&format!("#{anchor}"))));
        // An input may have the name of an output, and rules mean the input.
        let mut values: HashMap<_, _> = linked("tensor-").chain(linked("output-")).collect();
        if let Some((model, checked)) = version {
            for definition in &checked.definitions {
                let name = definition.name.as_str();
                let (kind, owner) = match definition.source {
                    Source::TypeVariable(_) => ("type", name),
                    Source::Attr(_) => ("attr", name),
                    Source::Input(_) => ("input", name),
                    Source::Dim(dim) => ("input", binder(dim, model, checked).unwrap_or_default()),
                    Source::Let(_) => ("let", name),
                };
                let anchor = format!("{kind}-{owner}");
                if anchors.contains(anchor.as_str()) {
                    let title = if owner == name {
                        String::new()
                    } else {
                        format!(" title=\"from the shape of {owner}\"")
                    };
                    values.insert(name.to_owned(), link(&format!("#{anchor}")) + &title);
                }
            }
        }
        let types = named("type-").map(|(name, _)| name).collect();
        Self { values, functions: linked("fn-").collect(), types, guide }
    }

    /// The same for the body of a function, which sees no names of an op.
    pub fn in_function(&self) -> Self {
        let (values, types) = Default::default();
        Self { values, functions: self.functions.clone(), types, guide: self.guide.clone() }
    }

    pub fn of_value(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str)
    }

    pub fn of_function(&self, name: &str) -> Option<&str> {
        self.functions.get(name).map(String::as_str)
    }

    pub fn of_built_in(&self, name: &str, is_method: bool) -> Option<String> {
        let exists = guide::built_ins().any(|b| b.name == name && b.is_method() == is_method);
        exists.then(|| link(&format!("{}#{}", self.guide, guide::anchor(name, is_method))))
    }

    pub fn is_type(&self, name: &str) -> bool {
        self.types.contains(name)
    }
}

/// Tab would stop at every other word, and the sections can be reached without these links.
fn link(address: &str) -> String {
    format!("href=\"{address}\" tabindex=\"-1\"")
}

/// The first input whose pattern has this name.
fn binder<'a>(dim: usize, model: &'a Version, checked: &CheckedVersion) -> Option<&'a str> {
    let binds = |item: &DimPattern| matches!(item, DimPattern::Name(at) | DimPattern::Rest(Some(at)) if *at == dim);
    let mut inputs = model.inputs.iter().zip(&checked.patterns);
    let (input, _) = inputs
        .find(|(input, pattern)| input.present && pattern.shapes.iter().flatten().any(binds))?;
    Some(&input.name)
}
