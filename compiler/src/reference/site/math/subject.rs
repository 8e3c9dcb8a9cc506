//! Finds the typed form of what a page shows, and sets it.

use std::collections::{HashMap, HashSet};

use super::expr::{Setter, pattern};
use super::layout::{Level, Math};
use super::simplify::Fixed;
use crate::model::Version;
use crate::reference::document::Subject;
use crate::reference::site::links::Links;
use crate::typed::{CheckedDialect, CheckedVersion, Expr, Kernel, Kind, Output, Source, Table};

/// Sets the rules of one page.
pub(in super::super) struct Typesetter<'a> {
    dialect: &'a CheckedDialect,
    version: Option<(&'a Version, &'a CheckedVersion)>,
    fixed: Fixed,
}

impl<'a> Typesetter<'a> {
    pub fn new(
        dialect: &'a CheckedDialect,
        version: Option<(&'a Version, &'a CheckedVersion)>,
    ) -> Self {
        let fixed = version.map(|(model, checked)| Fixed::new(model, checked)).unwrap_or_default();
        Self { dialect, version, fixed }
    }

    /// A line of HTML for the rule, and one for each `let` within it.
    pub fn html(&self, subject: &Subject, links: &Links) -> Option<String> {
        let mut setter = Setter {
            definitions: self.version.map_or(&[], |(_, checked)| &checked.definitions),
            functions: &self.dialect.functions,
            tables: match self.version.map(|(_, checked)| &checked.kernel) {
                Some(Kernel::Formula(formula)) => &formula.tables,
                _ => &[],
            },
            links,
            is_map: matches!(subject, Subject::Map),
            locals: HashMap::new(),
            asides: vec![],
            taken: HashSet::new(),
        };
        let mut html = format!("<div>{}</div>", self.set(subject, &mut setter)?.html());
        for (at, equation) in setter.asides.iter().enumerate() {
            let word = if at == 0 { "where" } else { "and" };
            html += &format!("<div class=\"aside\"><i>{word}</i> {}</div>", equation.html());
        }
        Some(html)
    }

    fn set(&self, subject: &Subject, setter: &mut Setter<'_>) -> Option<Math> {
        let simplified = |expr: &Expr| self.fixed.simplified(expr);
        if let Subject::Function(name) = subject {
            let at = self.dialect.model.functions.iter().position(|f| *f.name == *name)?;
            let params = self.dialect.model.functions[at].params.iter();
            let head =
                Math::upright(name, None).call(params.map(|(name, _)| Math::name(name, None)));
            return setter.equation(head, &simplified(&self.dialect.functions[at].as_ref()?.body));
        }
        let (model, checked) = self.version?;
        let output = |name: &str| -> Option<&Output> {
            checked.outputs.iter().find(|output| *model.outputs[output.index].name == name)
        };
        match (subject, &checked.kernel) {
            (Subject::Let(name), _) => {
                let definition = checked.definitions.iter().rfind(|d| *d.name == *name)?;
                let Source::Let(value) = &definition.source else { return None };
                setter.equation(Math::name(name, None), &simplified(value))
            }
            (Subject::Type(name), _) => {
                let ty = simplified(&output(name)?.ty.expr);
                let (Kind::Pair, [element, dims]) = (&ty.kind, ty.args.as_slice()) else {
                    return None;
                };
                let shape = match dims.kind {
                    Kind::List => setter.set(dims)?,
                    _ => setter.set(dims)?.fenced("[", "]"),
                };
                let ty = Math::row(Level::Atom, [setter.at(element, Level::Atom)?, shape]);
                Some(setter.name(name).infix(":", ty, Level::Words))
            }
            (Subject::Values(name), _) => setter
                .equation(setter.name(name), &simplified(&output(name)?.values.as_ref()?.expr)),
            (Subject::Map, Kernel::Map(map)) => {
                let name = &model.outputs.iter().find(|output| output.present)?.name;
                setter.equation(setter.name(name), &simplified(&map.expr))
            }
            (Subject::Table(name), Kernel::Formula(formula)) => {
                self.table(formula.tables.iter().find(|table| *table.name == *name)?, setter)
            }
            _ => None,
        }
    }

    /// The element at a position, and the bounds of that position where the key gives them.
    fn table(&self, table: &Table, setter: &mut Setter<'_>) -> Option<Math> {
        let indices = table.axes.iter().map(|axis| {
            let dots = axis.is_rest.then(|| Math::sign("…"));
            Math::row(Level::Atom, [pattern(&axis.binding)].into_iter().chain(dots))
        });
        let mut name = setter.name(&table.name);
        if let Some(member) = &table.member {
            name = name.subscript(pattern(member));
        }
        if !table.axes.is_empty() {
            name = name.subscript(Math::series(indices));
        }
        let element = setter.set(&self.fixed.simplified(&table.element))?;
        let (equation, mut bounds) = (name.infix("=", element, Level::Words), Vec::new());
        let extents = table.extents.iter().flat_map(|extents| &extents.args);
        for (at, (axis, extent)) in table.axes.iter().zip(extents).enumerate() {
            let extent = self.fixed.simplified(extent);
            let size = if let Kind::Splice = extent.kind { &extent.args[0] } else { &extent };
            let bound =
                pattern(&axis.binding).infix("<", setter.at(size, Level::Sum)?, Level::Comparison);
            bounds.push(if at == 0 { Math::remark("for ", bound).at(Level::Atom) } else { bound });
        }
        Some(Math::row(Level::Words, [equation, Math::series(bounds)]))
    }
}
