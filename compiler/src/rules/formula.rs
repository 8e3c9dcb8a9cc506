//! `kernel: {formula: ...}`: checking its tables, once for each kind of number that they may hold.

use std::collections::BTreeSet;

use super::{
    checker::Checker,
    key::Key,
    library::Library,
    lists::splice,
    place::{Place, Setting, TableType},
    scope::Scope,
};
use crate::{
    diagnostic::Diagnostics,
    model::{Output, Version, element_of, ranks_of},
    source::{Span, Text},
    typed::{Axis, Binding, Expr, Formula, Kind, Source, Table, Ty},
};

/// The most tables of one formula. Filling them recurses.
const MAX_TABLES: usize = 64;

pub(super) fn check(
    entries: &[(Text, Text)],
    span: Span,
    version: &Version,
    scope: &mut Scope,
    library: &mut Library<'_>,
) -> Option<Formula> {
    let written = read(entries, span, version, scope, library.diagnostics)?;
    let mut checker =
        FormulaChecker { version, written: &written, scope, library, names: BTreeSet::new() };

    let moved = movable_inputs(version);
    let as_moves = (!moved.is_empty()).then(|| checker.quietly(|this| this.tables(&moved, false)));
    let (mut moved, tables) = match as_moves.flatten() {
        Some(tables) => (moved, tables),
        None => (Vec::new(), checker.tables(&[], false)?),
    };
    let names: Vec<_> = checker.names.iter().copied().collect();
    let is_named = |input: &usize| {
        names.iter().any(
            |&name| matches!(checker.scope.source(name), Some(Source::Input(at)) if at == input),
        )
    };
    moved.retain(is_named);
    let is_mixed = |input: &usize| {
        let (input, domain) = (&version.inputs[*input], version.inputs[*input].domain(version));
        !input.shape_only && Setting::is_mixed(&domain)
    };
    let mixed = (0..version.inputs.len()).filter(is_named).filter(is_mixed);
    let mut mixed: Vec<_> = mixed.filter(|input| !moved.contains(input)).collect();
    let on_integers = if mixed.is_empty() { None } else { Some(checker.tables(&moved, true)?) };
    // An input may be named only for its shape, or to be read as floats by a function.
    let on_integers = on_integers.filter(|others| !numbers(others).eq(numbers(&tables)));
    mixed.retain(|_| on_integers.is_some());
    warn_of_unread(&tables, library.diagnostics);
    check_optional_outputs(&tables, &written, library.diagnostics)?;
    Some(Formula { tables, mixed, on_integers, moved, names })
}

/// The type of each part that is no tensor and holds none.
fn numbers(tables: &[Table]) -> impl Iterator<Item = &Ty> {
    let parts = tables.iter().flat_map(Table::exprs).flat_map(Expr::walk);
    parts.map(|part| &part.ty).filter(|ty| ty.is_plain())
}

/// A table as it is written, and the output that it is.
struct Written<'a> {
    key: Key,
    rule: &'a Text,
    output: Option<(usize, &'a Output)>,
}

fn read<'a>(
    entries: &'a [(Text, Text)],
    span: Span,
    version: &'a Version,
    scope: &Scope,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Written<'a>>> {
    if entries.len() > MAX_TABLES {
        diagnostics.error(span, format!("a formula may define at most {MAX_TABLES} tensors"));
        return None;
    }
    let errors = diagnostics.errors_raised();
    let outputs = || version.outputs.iter().filter(|output| output.present).enumerate();
    let mut written = Vec::<Written>::new();
    for (key, rule) in entries {
        let Some(key) = Key::read(key, diagnostics) else { continue };
        let name = &key.name;
        let output = outputs().find(|(_, output)| output.name == *name);
        if let Some(earlier) = written.iter().find(|earlier| earlier.key.name == *name) {
            (diagnostics.error(name.span, format!("`{name}` has two formulas")))
                .related(earlier.key.name.span, "the first is here");
        } else if let Some((_, output)) = output {
            check_output(&key, output, diagnostics);
        } else if version.outputs.iter().any(|absent| absent.name == *name) {
            continue;
        } else if scope.find(name).is_some() {
            (diagnostics.error(name.span, format!("`{name}` is no output, and the name is taken")))
                .help("a formula defines outputs, and tensors with names of their own");
        } else if key.member.is_some() || !key.indices.is_empty() && !key.has_extents() {
            (diagnostics.error(name.span, format!("no output is named `{name}`")))
                .suggest(name, outputs().map(|(_, output)| &output.name))
                .help(format!(
                    "a tensor along the way gives its sizes: `{name}[i < n, ..at < dims]`"
                ));
        }
        for index in key.indices.iter().map(|index| &index.name) {
            if let Some(hidden) = scope.find(index).map(|entry| scope.name(entry)) {
                (diagnostics
                    .warning(index.span, format!("this index hides `{index}` in the formula")))
                .related(hidden.span, "that is declared here");
            }
        }
        written.push(Written { key, rule, output });
    }
    if diagnostics.errors_raised() > errors {
        return None;
    }
    for (_, Output { name, .. }) in outputs() {
        if written.iter().all(|table| table.key.name != *name) {
            (diagnostics.error(span, format!("the output `{name}` has no formula")))
                .related(name.span, "it is declared here")
                .help(format!("add a key such as `{name}[..at]`"));
        }
    }
    (diagnostics.errors_raised() == errors).then_some(written)
}

fn check_output(key: &Key, output: &Output, diagnostics: &mut Diagnostics) {
    let (name, ranks, (singles, has_rest)) = (&key.name, ranks_of(&output.ty), key.rank());
    if key.member.is_some() != output.variadic || output.variadic && key.has_extents() {
        let (kind, fix) = match output.variadic {
            true => ("a list of tensors", "[member][..at]"),
            false => ("one tensor", "[..at]"),
        };
        (diagnostics.error(name.span, format!("`{name}` is {kind}")))
            .label(format!("write `{name}{fix}`"));
    } else if let Some(message) = TableType::misfit(name, &ranks, singles, has_rest) {
        diagnostics.error(name.span, message).related(output.ty.span, "its type is here");
    }
}

/// The inputs that have the element type of the first output.
fn movable_inputs(version: &Version) -> Vec<usize> {
    let first =
        version.outputs.iter().find(|output| output.present).map(|output| element_of(&output.ty));
    let inputs = version.inputs.iter().enumerate();
    let alike =
        inputs.filter(|(_, input)| !input.mixed && Some(element_of(&input.patterns[0])) == first);
    alike.filter(|(_, input)| !input.shape_only).map(|(index, _)| index).collect()
}

struct FormulaChecker<'a, 'l> {
    version: &'a Version,
    written: &'a [Written<'a>],
    scope: &'a mut Scope,
    library: &'a mut Library<'l>,
    names: BTreeSet<usize>,
}

impl FormulaChecker<'_, '_> {
    fn quietly<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let reported = std::mem::take(self.library.diagnostics);
        let result = check(self);
        *self.library.diagnostics = reported;
        result
    }

    /// Checks all tables. One may be read before its type is known, so this repeats until the
    /// types are those that were assumed. They only widen, and each round settles one more.
    fn tables(&mut self, moved: &[usize], on_integers: bool) -> Option<Vec<Table>> {
        let describe = |Written { key, output, .. }: &Written| {
            let (singles, has_rest) = key.rank();
            let ranks = singles..=if has_rest { usize::MAX } else { singles };
            let is_readable = output.is_none_or(|(_, output)| !output.variadic);
            TableType { name: key.name.clone(), ranks, element: Ty::Any, is_readable }
        };
        let tables = self.written.iter().map(describe).collect();
        let mut setting = Setting { version: Some(self.version), moved, on_integers, tables };
        loop {
            let before = setting.tables.clone();
            let Some(tables) = self.quietly(|this| this.round(&mut setting)) else {
                setting.tables = before;
                return self.round(&mut setting).filter(|_| false);
            };
            let is_stale = |expr: &Expr| matches!(expr.kind, Kind::Table(at) if expr.ty != setting.tables[at].element);
            if !tables.iter().flat_map(Table::exprs).flat_map(Expr::walk).any(is_stale) {
                return Some(tables);
            }
            let bytes = self.written.iter().map(|table| table.rule.len()).sum();
            self.library.spend(bytes, self.written[0].key.name.span)?;
        }
    }

    fn round(&mut self, setting: &mut Setting<'_>) -> Option<Vec<Table>> {
        let tables = self.written.iter().enumerate().map(|(index, written)| {
            let table = self.table(written, &setting.tables[index].element, setting)?;
            setting.tables[index].element = table.element.ty.clone();
            Some(table)
        });
        tables.collect::<Vec<_>>().into_iter().collect()
    }

    fn table(&mut self, written: &Written, so_far: &Ty, setting: &Setting<'_>) -> Option<Table> {
        let Written { key, rule, output } = written;
        let extents = (key.has_extents() || output.is_none()).then(|| self.extents(key, setting));

        let mut checker = Checker::new(self.library, self.scope, rule).at(Place::Formula(setting));
        let mut bind = |name: &Text, ty| match name.as_str() {
            "_" => Binding::Ignore,
            _ => Binding::Name(checker.bind_local(name.clone(), ty)),
        };
        let member = key.member.as_ref().map(|name| bind(name, Ty::Int));
        let axes = key.indices.iter().map(|index| Axis {
            binding: bind(&index.name, Ty::Int.list_if(index.is_rest)),
            is_rest: index.is_rest,
        });
        let axes = axes.collect();
        let checked = checker.check(None)?;
        self.names.extend(checked.uses.names);

        let mut element = checked.expr;
        let Some(ty) = element.ty.as_element().and_then(|ty| ty.unify(so_far)) else {
            let message = format!("an element is a number or a bool, found {}", element.ty);
            self.library.diagnostics.error(element.span, message).label(match element.ty {
                Ty::Optional(_) => "give a fallback, as in `.unwrap_or(0)`",
                Ty::Tensor(_) => "name the position, as in `x[i, j]`",
                _ => "combine a list with `sum()`, `max()` or `fold`",
            });
            return None;
        };
        element = element.widened(&ty);
        let first = self.version.outputs.iter().find(|output| output.present);
        let is_retyped =
            output.zip(first).is_some_and(|((_, a), b)| element_of(&a.ty) != element_of(&b.ty));
        if element.walk().any(looks_at_elements) || ty == Ty::Moved && is_retyped {
            return None;
        }
        let extents = match extents {
            Some(extents) => Some(extents?),
            None => None,
        };
        let (name, output) = (key.name.clone(), output.map(|(place, _)| place));
        Some(Table { name, output, member, axes, extents, element })
    }

    fn extents(&mut self, key: &Key, setting: &Setting<'_>) -> Option<Expr> {
        let mut checker =
            Checker::new(self.library, self.scope, &key.name).at(Place::Formula(setting));
        let parts = key.indices.iter().map(|index| {
            let tree = checker.parse(index.extent.clone()?)?;
            let size = checker.size(&tree, &Ty::Int.list_if(index.is_rest))?;
            Some(if index.is_rest { splice(size) } else { size })
        });
        let parts = parts.collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
        let extents = checker.list(parts, Ty::Int);
        self.names.extend(checker.finish(extents.clone()).uses.names);
        Some(extents)
    }
}

/// Whether it compares moved elements, or makes up one other than 0. The formula then computes.
fn looks_at_elements(expr: &Expr) -> bool {
    let holds = |expr: &Expr, wanted: Ty| expr.ty.parts().contains(&&wanted);
    match (&expr.kind, &expr.args[..]) {
        (Kind::Widen, [from]) => {
            holds(expr, Ty::Moved) && holds(from, Ty::Int) && !matches!(from.kind, Kind::Int(0))
        }
        (Kind::Builtin(builtin), [list, _]) => {
            matches!(builtin.name, "contains" | "index_of") && holds(list, Ty::Moved)
        }
        _ => false,
    }
}

/// The rules give no shape to an output that is not asked for, so one that is read needs its own.
fn check_optional_outputs(
    tables: &[Table],
    written: &[Written],
    diagnostics: &mut Diagnostics,
) -> Option<()> {
    for reader in tables {
        for read in reader.exprs().flat_map(Expr::walk) {
            if let Kind::Table(index) = read.kind
                && let Some((place, Output { optional: true, name, .. })) = written[index].output
                && tables[index].extents.is_none()
                && reader.output.is_none_or(|own| own < place)
            {
                let message =
                    format!("`{name}` may not be asked for, so its key must give its sizes");
                (diagnostics.error(tables[index].name.span, message))
                    .label(format!("write `{name}[i < n, ..at < dims]`"))
                    .related(read.span, "it is read here");
                return None;
            }
        }
    }
    Some(())
}

fn warn_of_unread(tables: &[Table], diagnostics: &mut Diagnostics) {
    for (index, table) in tables.iter().enumerate().filter(|(_, table)| table.output.is_none()) {
        let mut exprs = tables.iter().flat_map(Table::exprs).flat_map(Expr::walk);
        if !exprs.any(|expr| matches!(expr.kind, Kind::Table(read) if read == index)) {
            diagnostics.warning(table.name.span, format!("`{}` is never read", table.name));
        }
    }
}
