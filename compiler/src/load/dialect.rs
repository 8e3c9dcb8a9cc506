//! Builds a dialect from its files: first what the ops share, then the ops.

use std::collections::HashSet;
use std::path::Path;

use super::conform::Conformer;
use super::domain::TypeSets;
use super::folder::{Role, SpecFile};
use super::names::{self, Namespace};
use super::shared::{Kind, Shared};
use super::template::{self, Templates};
use super::{facts, format, history, op, rewrite};
use crate::budget::{Budget, MAX_OPS};
use crate::diagnostic::Diagnostics;
use crate::model::{AttrType, Dialect, Function, ParamType, Template};
use crate::source::{Node, Sources, Text, Yaml, one_line};

/// A dialect's files, parsed and held against the format.
pub(super) struct Written<'a> {
    pub shared: Shared,
    pub documents: Vec<(&'a Path, Node)>,
}

pub(super) fn read<'a>(
    files: &[&'a SpecFile],
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Option<Written<'a>> {
    let mut shared = Shared::default();
    let mut documents = Vec::new();
    for (path, parsed) in parse(files, sources, diagnostics)? {
        match Role::of(path) {
            Role::Ops if parsed.is_empty() => {
                diagnostics.warning(sources.mention(path), "this file defines no op");
            }
            Role::Dialect if parsed.is_empty() => {
                let span = sources.mention(path);
                diagnostics.error(span, "`dialect.yaml` needs `dialect` and `summary`");
            }
            Role::Ops => {
                let mut conformer = Conformer { diagnostics, has_holes: false };
                let ops = parsed.into_iter().map(|node| match node.get("rewrite") {
                    Some(_) => conformer.record(node, &format::REWRITE),
                    None => conformer.record(node, &format::OP),
                });
                documents.extend(ops.map(|node| (path, node)));
            }
            role => parsed.into_iter().for_each(|node| shared.add(node, role, diagnostics)),
        }
    }
    Some(Written { shared, documents })
}

pub(super) fn build(
    dir: &Path,
    files: &[&SpecFile],
    Written { mut shared, documents }: Written<'_>,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Option<Dialect> {
    let header = shared.header.take()?;
    let name = header.text_of("dialect")?;
    let is_named = check_dialect_name(&name, diagnostics);
    remove_repeats(&mut shared.traits, "trait", diagnostics);
    for kind in Kind::ALL {
        remove_repeats(shared.of_mut(kind), kind.noun(), diagnostics);
    }
    let functions: Vec<_> = shared.functions.iter().map(|f| function(f, diagnostics)).collect();
    let functions = functions.into_iter().collect::<Option<_>>().filter(|_| !shared.has_gaps);

    let mut dialect = Dialect {
        name,
        summary: one_line(&header.prose_of("summary")),
        doc: header.prose_of("doc"),
        dir: dir.to_owned(),
        files: files.iter().map(|file| file.path.clone()).collect(),
        type_sets: vec![],
        traits: shared.traits.iter().map(facts::own_trait).collect(),
        functions: vec![],
        templates: shared.templates.iter().map(describe_template).collect(),
        ops: vec![],
        is_complete: false,
    };
    if let Some(functions) = functions {
        dialect.functions = functions;
        add_ops(&mut dialect, documents, &shared, sources, diagnostics);
        facts::check(&dialect, diagnostics);
    }
    is_named.then_some(dialect)
}

/// The documents of each file. Gives `None` past a limit on the whole dialect.
fn parse<'a>(
    files: &[&'a SpecFile],
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<(&'a Path, Vec<Node>)>> {
    let (mut budget, mut ops) = (Budget::FILES, 0);
    let places: Vec<_> = files.iter().map(|file| sources.mention(&file.path)).collect();
    for (file, &place) in files.iter().zip(&places) {
        budget.spend(file.bytes.len(), place, diagnostics)?;
    }
    let parsed = files.iter().zip(places).map(|(file, place)| {
        let documents = sources.parse(&file.path, &file.bytes, diagnostics);
        let size: usize = documents.iter().map(Node::size).sum();
        budget.spend(size.saturating_sub(file.bytes.len()), place, diagnostics)?;
        if Role::of(&file.path) == Role::Ops {
            ops += documents.len();
        }
        if ops > MAX_OPS {
            diagnostics
                .error(place, format!("a dialect may have at most {MAX_OPS} ops"))
                .help("split the dialect");
            return None;
        }
        Some((file.path.as_path(), documents))
    });
    parsed.collect()
}

/// Whether `name` can be that of a module.
fn check_dialect_name(name: &Text, diagnostics: &mut Diagnostics) -> bool {
    let (snake, errors) = (names::snake(name), diagnostics.errors_raised());
    if names::check_identifier(name, diagnostics) && snake != name.value {
        diagnostics
            .error(name.span, "the name of a dialect is written in snake case")
            .label(format!("write `{snake}`"));
    } else if names::field(name).ends_with('_') {
        diagnostics.error(name.span, format!("a Rust module cannot be named `{name}`"));
    }
    diagnostics.errors_raised() == errors
}

fn remove_repeats(entries: &mut Vec<(Text, Node)>, what: &str, diagnostics: &mut Diagnostics) {
    let mut seen = HashSet::new();
    entries.retain(|(name, node)| {
        if node.value == Yaml::Null {
            diagnostics.error(name.span, format!("the {what} `{name}` is empty"));
        }
        is_first(&mut seen, name, what, diagnostics)
    });
    for (_, node) in entries.iter_mut().filter(|(_, node)| node.value == Yaml::Null) {
        node.value = Yaml::Invalid;
    }
}

pub(super) fn is_first(
    seen: &mut HashSet<Text>,
    name: &Text,
    what: &str,
    diagnostics: &mut Diagnostics,
) -> bool {
    if let Some(first) = seen.get(name) {
        diagnostics
            .error(name.span, format!("the {what} `{name}` is defined twice"))
            .related(first.span, "first defined here");
    }
    seen.insert(name.clone())
}

fn function((name, node): &(Text, Node), diagnostics: &mut Diagnostics) -> Option<Function> {
    if !names::check_identifier(name, diagnostics) || node.is_broken() {
        return None;
    }
    let params = node.entries_of("params").iter().map(|(param, ty)| {
        names::check_identifier(param, diagnostics).then_some(())?;
        let written = ty.text().map(|text| text.value).unwrap_or_default();
        let ty = match AttrType::ALL.iter().find(|known| known.name() == written) {
            Some(&ty) => ParamType::Attr(ty),
            None if written == "tensors" => ParamType::Tensors,
            None => {
                diagnostics.error(param.span, format!("the parameter `{param}` needs a type"));
                return None;
            }
        };
        Some((param.clone(), ty))
    });
    let params = params.collect::<Option<_>>()?;
    let is_formula = node.get("formula").is_some();
    if is_formula == node.get("body").is_some() {
        diagnostics.error(name.span, "a function needs `body`, or else `formula`");
        return None;
    }
    let body = node.text_of(if is_formula { "formula" } else { "body" })?;
    Some(Function { name: name.clone(), doc: node.prose_of("doc"), params, body, is_formula })
}

fn describe_template((name, node): &(Text, Node)) -> Template {
    let parents = node.texts_of("template");
    Template { name: name.clone(), params: node.texts_of("params"), parents }
}

/// Holds the ops against their limit before any is built. What arguments and the changes of
/// versions add to them shows only then.
fn foresee_size(
    documents: &[(&Path, Node)],
    templates: &Templates<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<()> {
    let mut budget = Budget::OPS;
    documents.iter().try_for_each(|(_, op)| {
        let place = op.get("op").or(op.get("rewrite")).map_or(op.span, |name| name.span);
        budget.spend(history::foreseen_size(&templates.as_written(op)), place, diagnostics)
    })
}

fn add_ops(
    dialect: &mut Dialect,
    documents: Vec<(&Path, Node)>,
    shared: &Shared,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) {
    let mut sets = TypeSets::new(&shared.type_sets);
    let mut templates = Templates::new(&shared.templates, diagnostics);
    dialect.type_sets =
        shared.type_sets.iter().filter_map(|s| sets.set(&s.0, diagnostics)).collect();

    if foresee_size(&documents, &templates, diagnostics).is_none() {
        return;
    }
    let (mut seen, mut types) = (HashSet::new(), Namespace::default());
    let (count, mut budget) = (documents.len(), Budget::OPS);
    let ops = documents.into_iter().filter_map(|(file, node)| {
        let name =
            node.text_of("op").or(node.text_of("rewrite")).filter(|_| !budget.is_exceeded())?;
        let is_new = names::check_identifier(&name, diagnostics)
            && is_first(&mut seen, &name, "op", diagnostics);
        let mut layers = templates.layers(&node, sources, diagnostics)?;
        layers.push(node);
        rewrite::as_op(&mut layers, &name, diagnostics)?;
        let op =
            op::build(&name, &layers, (&dialect.dir, file), &mut sets, &mut budget, diagnostics)?;
        (is_new && types.claim_types(&op, diagnostics)).then_some(op)
    });
    dialect.ops = ops.collect();
    if budget.is_exceeded() {
        dialect.ops.clear();
    }
    dialect.ops.sort_by(|a, b| a.name.value.cmp(&b.name.value));
    dialect.is_complete = dialect.ops.len() == count;

    for (name, _) in shared.type_sets.iter().filter(|(name, _)| !sets.is_used(name)) {
        diagnostics.warning(name.span, format!("the type set `{name}` is never used"));
    }
    for (name, node) in &shared.templates {
        if !templates.is_used(name) {
            diagnostics.warning(name.span, format!("the template `{name}` is never used"));
        }
        // A template that names another passes its arguments on.
        let passes_on = node.get("template").is_some();
        for param in node.texts_of("params") {
            if !passes_on && !template::mentions(node, &param) {
                diagnostics.warning(param.span, format!("the parameter `{param}` is never used"));
            }
        }
    }
}
