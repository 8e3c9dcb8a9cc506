//! The names that a rule sees, the innermost first.

use std::ops::Range;

use super::analysis::Analysis;
use super::cursor::Cursor;
use super::position::{range_at, range_of, touch};
use super::project::{is_in_word, words};
use super::repair::UNWRITTEN;
use super::symbol::{Class, Home, Symbol};
use crate::model::{DType, Kernel, TypeVar, Version};
use crate::reference::{parameter_type, rustdoc};
use crate::source::{Span, Text};
use crate::typed::{
    BUILTINS, Builtin, CheckedVersion, ELEMENT_FUNCTIONS, Expr, FORMULA_BUILTINS, Kind, Source, Ty,
};

pub(super) fn in_rule(analysis: &Analysis<'_>, cursor: &Cursor<'_>) -> Vec<Symbol> {
    let is_in = |key| cursor.path.contains(&key);
    let mut symbols = locals(analysis, cursor);
    if let ["functions", name, ..] = cursor.path[..] {
        let functions = analysis.dialect().into_iter().flat_map(|dialect| &dialect.functions);
        for (param, ty) in functions.filter(|f| *f.name == name).flat_map(|f| &f.params) {
            symbols.push(Symbol::declared(param, Class::Variable).typed(Some(&Ty::of_param(*ty))));
        }
    }
    symbols.extend(of_op(analysis, cursor));
    let is_map = is_in("kernel") && is_in("map");
    if is_map || is_in("formula") {
        symbols.extend(["PI", "INFINITY", "NAN"].map(|name| Symbol::new(name, Class::Constant)));
        symbols.extend(ELEMENT_FUNCTIONS.iter().map(|function| {
            let params = vec!["number"; function.arity()].join(", ");
            Symbol::new(function.name, Class::Function)
                .detail(format!("{}({params})", function.name))
        }));
    }
    if is_in("formula") {
        symbols
            .extend(FORMULA_BUILTINS.iter().filter(|builtin| !builtin.is_method()).map(built_in));
        symbols.extend(tensors(analysis, cursor));
    }
    if !is_map {
        symbols.extend(functions(analysis));
        symbols.extend(BUILTINS.iter().filter(|builtin| !builtin.is_method()).map(built_in));
        symbols.extend(dtypes());
    }
    symbols
}

/// The inputs, attributes, dims, `let`s, type variables and outputs.
pub(super) fn of_op(analysis: &Analysis<'_>, cursor: &Cursor<'_>) -> Vec<Symbol> {
    let Some((version, typed)) = analysis.version(cursor) else { return vec![] };
    let definitions = typed.map_or(&[][..], |typed| &typed.definitions);
    // An input and the attribute that stands in for it may have one name.
    let variable = |name: &Text, what: String, doc: &str| {
        let ty =
            definitions.iter().find(|definition| definition.name.span == name.span).map(|d| &d.ty);
        Symbol::declared(name, Class::Variable).typed(ty).doc(format!("{what}\n\n{}", rustdoc(doc)))
    };
    let mut symbols = Vec::new();
    for binding in &version.lets {
        symbols.push(variable(
            &binding.name,
            format!("```\nlet {} = {}\n```", binding.name, binding.rule.trim()),
            "",
        ));
    }
    for input in &version.inputs {
        let patterns: Vec<_> = input.patterns.iter().map(|pattern| pattern.trim()).collect();
        symbols.push(variable(
            &input.name,
            format!("An input, `{}`.", patterns.join("` or `")),
            &input.doc,
        ));
    }
    for attr in &version.attrs {
        let values: Vec<_> = attr.values.iter().map(|value| value.name.as_str()).collect();
        let ty = if values.is_empty() { attr.ty.name().to_owned() } else { values.join("` or `") };
        symbols.push(variable(&attr.name, format!("An attribute, `{ty}`."), &attr.doc));
    }
    for dim in definitions.iter().filter(|definition| matches!(definition.source, Source::Dim(_))) {
        symbols.push(variable(&dim.name, origin_of(&dim.name, version), ""));
    }
    symbols.extend(version.types.iter().map(type_set));
    for output in version.outputs.iter().filter(|output| *output.name != UNWRITTEN) {
        let symbol = Symbol::declared(&output.name, Class::Field)
            .doc(format!("An output.\n\n{}", rustdoc(&output.doc)));
        symbols.push(symbol.detail(format!("{}: {}", output.name, output.ty.trim())));
    }
    symbols
}

/// What the keys of a formula define.
fn tensors(analysis: &Analysis<'_>, cursor: &Cursor<'_>) -> Vec<Symbol> {
    let Some(Kernel::Formula(tables)) =
        analysis.version(cursor).and_then(|(model, _)| model.kernel.as_deref())
    else {
        return vec![];
    };
    let symbols = tables.iter().map(|(key, rule)| {
        let name = key.slice(0..key.len() - key.trim_start_matches(is_in_word).len());
        Symbol::declared(&name, Class::Variable)
            .detail(key.trim())
            .doc(format!("```\n{}\n```", rule.trim()))
    });
    symbols.collect()
}

fn origin_of(dim: &str, version: &Version) -> String {
    let mut patterns =
        version.inputs.iter().flat_map(|input| input.patterns.iter().map(move |p| (input, p)));
    let found = patterns.find(|(_, pattern)| words(pattern).skip(1).any(|word| word == dim));
    found.map_or(String::new(), |(input, pattern)| {
        format!("From the shape of `{}: {}`.", input.name, pattern.trim())
    })
}

pub(super) fn type_set(set: &TypeVar) -> Symbol {
    let members: Vec<_> = set.domain.iter().map(|dtype| dtype.name()).collect();
    Symbol::declared(&set.name, Class::Type).detail(format!(
        "{}: {}",
        set.name,
        members.join(" | ")
    ))
}

pub(super) fn dtypes() -> impl Iterator<Item = Symbol> {
    DType::ALL.iter().map(|dtype| Symbol::new(dtype.name(), Class::Type).doc("An element type."))
}

pub(super) fn functions(analysis: &Analysis<'_>) -> Vec<Symbol> {
    let functions = analysis.dialect().into_iter().flat_map(|dialect| &dialect.functions);
    let symbols = functions.enumerate().map(|(at, function)| {
        let params =
            function.params.iter().map(|(name, ty)| format!("{name}: {}", parameter_type(*ty)));
        let typed = analysis.typed.as_ref().and_then(|typed| typed.functions.get(at)?.as_ref());
        let result = typed.map_or(String::new(), |typed| format!(" -> {}", typed.body.ty));
        Symbol::declared(&function.name, Class::Function)
            .detail(format!("{}({}){result}", function.name, params.collect::<Vec<_>>().join(", ")))
            .doc(format!("{}\n\n```\n{}\n```", rustdoc(&function.doc), function.body.trim()))
    });
    symbols.collect()
}

pub(super) fn built_in(builtin: &Builtin) -> Symbol {
    let class = if builtin.is_method() { Class::Method } else { Class::Function };
    let doc = format!("Gives {}: `{}`", builtin.doc, builtin.example);
    Symbol::new(builtin.name, class).detail(builtin.signature()).doc(doc)
}

/// What the rule binds before the cursor, and the earlier steps of a body. The text gives the
/// names, so that they are known in a rule that is not finished.
fn locals(analysis: &Analysis<'_>, cursor: &Cursor<'_>) -> Vec<Symbol> {
    let mut bound = Vec::new();
    let Cursor { text, path, .. } = cursor;
    if (path.contains(&"kernel") && path.contains(&"body")) || path.contains(&"lower") {
        bound.extend(cursor.earlier.iter().flat_map(|key| names_in(text, key.clone())));
    } else if let [.., "formula", key] = path[..] {
        let start = text[..cursor.start].rfind(key).unwrap_or(0);
        // In `y[i < n]`, only `i` is new.
        let is_index = |name: &Range<usize>| {
            text[..name.start].trim_end_matches([' ', '.']).ends_with(['[', ','])
        };
        bound.extend(names_in(text, start..start + key.len()).filter(is_index));
    }
    bound.extend(bindings(text, cursor.start.min(cursor.word.start)..cursor.word.end));
    let named = bound.into_iter().rev().map(|name| {
        let symbol = Symbol::new(&text[name.clone()], Class::Variable);
        let ty = local_type(analysis, cursor, &name);
        Symbol { home: Some(Home::Here(name)), ..symbol.typed(ty) }
    });
    named.collect()
}

fn names_in(text: &str, within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let starts = text[within.clone()].char_indices().map(move |(at, _)| within.start + at);
    let starts = starts.filter(|&at| {
        text[at..].starts_with(|c: char| c.is_ascii_alphabetic())
            && !text[..at].ends_with(is_in_word)
    });
    starts.map(|at| at..text.len() - text[at..].trim_start_matches(is_in_word).len())
}

/// The names that closures and `let`s bind in this start of a rule, unless their brackets are closed.
fn bindings(text: &str, rule: Range<usize>) -> Vec<Range<usize>> {
    // Each name, and how many brackets were open at the start of its binding.
    let mut bound: Vec<(Range<usize>, usize)> = Vec::new();
    let mut names = names_in(text, rule.clone()).peekable();
    let (mut depth, mut binding) = (0_usize, None);
    for (at, character) in text[rule.clone()].char_indices().map(|(at, c)| (rule.start + at, c)) {
        match (character, names.next_if(|name| name.start == at)) {
            (_, Some(name)) => match &text[name.clone()] {
                "let" => binding = Some(depth),
                "Some" => {}
                _ => bound.extend(binding.map(|depth| (name, depth))),
            },
            ('|' | '=', _) if binding.is_some() => binding = None,
            ('|', _) if text[..at].trim_end().ends_with(['(', ',']) => binding = Some(depth),
            ('(' | '[' | '{', _) => depth += 1,
            (')' | ']' | '}', _) => {
                depth = depth.saturating_sub(1);
                bound.retain(|(_, opened)| *opened <= depth);
            }
            _ => {}
        }
    }
    bound.into_iter().map(|(name, _)| name).collect()
}

/// The type of the local that is bound at these bytes, if a sound rule uses it.
fn local_type<'a>(
    analysis: &'a Analysis<'_>,
    cursor: &Cursor<'_>,
    name: &Range<usize>,
) -> Option<&'a Ty> {
    let typed = analysis.typed.as_ref()?;
    let functions = typed.functions.iter().flatten().map(|function| &function.body);
    let rules = typed.ops.iter().flat_map(|op| &op.versions).flat_map(CheckedVersion::exprs);
    let range = range_of(cursor.text, name.clone());
    let is_here = |span: Span| touch(&range_at(&analysis.sources.locate(span)), &range);
    let is_use = |expr: &&Expr| matches!(&expr.kind, Kind::Local(local) if *local.name == cursor.text[name.clone()] && is_here(local.name.span));
    rules.chain(functions).flat_map(Expr::walk).find(is_use).map(|expr| &expr.ty)
}
