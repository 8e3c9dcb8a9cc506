//! Formulas as loops over machine numbers.

mod builtins;
mod code;
mod loops;
mod planner;

pub use code::{Code, Op, Primitive, Source, Stmt};
use planner::Planner;

use crate::typed::{Binding, CheckedVersion, Expr, Formula, Function, Kind, Table, Ty};

/// The tables of a formula for one kind of number.
#[derive(Debug)]
pub struct Program {
    /// What it takes from the rules.
    pub imports: Vec<Import>,
    /// How to work out each table.
    pub tables: Vec<TablePlan>,
    /// How many variables it has.
    pub variables: usize,
}

/// A value that the rules export, and that is the same for all elements.
#[derive(Debug)]
pub struct Import {
    /// The variable that takes it.
    pub variable: usize,
    /// Its place among the exports.
    pub export: usize,
    /// Its name.
    pub name: String,
    /// Its type.
    pub ty: Ty,
}

/// How to work out a table.
#[derive(Debug)]
pub struct TablePlan {
    /// Its shape, unless that is an output's.
    pub extents: Option<Code>,
    /// The variable that holds the position.
    pub position: usize,
    /// The element there: a float element, or else an integer one.
    pub element: Code,
}

/// A row of the runtime's `FormulaKernel::tables`, with the same fields.
#[derive(Debug)]
#[expect(missing_docs, reason = "the runtime's `TableDef` documents them")]
pub struct TableRow<'a> {
    pub name: &'a str,
    pub output: Option<usize>,
    pub is_variadic: bool,
    pub singles: usize,
    pub has_rest: bool,
    pub is_moved: bool,
    pub is_recurrent: bool,
}

/// A function that formulas call. Its parameters are its first variables.
#[derive(Debug)]
pub struct FunctionPlan {
    /// What it gives.
    pub body: Code,
    /// How many variables it has.
    pub variables: usize,
}

/// What the runtime needs to know of each table.
pub fn table_rows(formula: &Formula) -> impl Iterator<Item = TableRow<'_>> {
    formula.tables.iter().enumerate().map(|(index, table)| {
        let singles = table.axes.iter().filter(|axis| !axis.is_rest).count();
        TableRow {
            name: &table.name,
            output: table.output,
            is_variadic: table.member.is_some(),
            singles,
            has_rest: singles < table.axes.len(),
            is_moved: table.element.ty == Ty::Moved,
            is_recurrent: formula.is_recurrent(index),
        }
    })
}

/// The plan of each function that one of these formulas calls, perhaps through others.
pub fn functions<'a>(
    functions: &[Option<Function>],
    formulas: impl Iterator<Item = &'a Formula>,
) -> Vec<Option<FunctionPlan>> {
    let called = |expr: &Expr| {
        let calls = expr
            .walk()
            .filter_map(|part| if let Kind::Function(at) = part.kind { Some(at) } else { None });
        Vec::from_iter(calls)
    };
    let mut pending: Vec<_> =
        formulas.flat_map(|each| &each.tables).flat_map(Table::exprs).flat_map(called).collect();
    let mut plans: Vec<_> = functions.iter().map(|_| None).collect();
    while let Some(index) = pending.pop() {
        let Some(function) = functions[index].as_ref().filter(|_| plans[index].is_none()) else {
            continue;
        };
        pending.extend(called(&function.body));
        let mut planner = Planner::default();
        for place in 0..function.params.len() {
            let variable = planner.variable();
            planner.locals.insert(place, variable);
        }
        let body = planner.block(|this| this.value(&function.body));
        plans[index] = Some(FunctionPlan { body, variables: planner.variables });
    }
    plans
}

impl Program {
    /// Plans the formula's `tables`, or its `on_integers`.
    pub fn new(tables: &[Table], formula: &Formula, version: &CheckedVersion) -> Self {
        let mut planner = Planner::default();
        let exported = version.exports.as_ref().map_or(0, |exports| exports.expr.args.len());
        let imports =
            (formula.names.iter().zip(exported - formula.names.len()..)).map(|(&index, export)| {
                let (definition, variable) = (&version.definitions[index], planner.variable());
                planner.names.insert(index, variable);
                Import {
                    variable,
                    export,
                    name: definition.name.to_string(),
                    ty: definition.ty.clone(),
                }
            });
        let imports = imports.collect();
        let tables = tables.iter().map(|table| planner.table(table)).collect();
        Self { imports, tables, variables: planner.variables }
    }
}

impl<'e> Planner<'e> {
    fn table(&mut self, table: &'e Table) -> TablePlan {
        self.deferred.clear();
        let extents = table.extents.as_ref().map(|extents| self.block(|this| this.value(extents)));
        self.deferred.clear();
        let position = self.variable();
        let element = self.block(|this| {
            this.bind_position(table, position);
            let element = this.value(&table.element);
            this.convert(element, if table.is_real() { &Ty::Real } else { &Ty::Integer })
        });
        TablePlan { extents, position, element }
    }

    fn bind_position(&mut self, table: &Table, position: usize) {
        let axes = table.axes.iter().map(|axis| (&axis.binding, axis.is_rest));
        let parts: Vec<(&Binding, _)> =
            table.member.iter().map(|member| (member, false)).chain(axes).collect();
        let rest = parts.iter().position(|&(_, is_rest)| is_rest).unwrap_or(parts.len());
        for (place, &(binding, _)) in parts.iter().enumerate() {
            let whole = Code::get(position, Ty::Int.list()).borrowed();
            let from_end = place as i64 - parts.len() as i64;
            let part = if place == rest {
                let end = if from_end == -1 { i64::MAX } else { from_end + 1 };
                Code::call(
                    "list::slice",
                    [whole, Code::int(place as i64), Code::int(end)],
                    Ty::Int.list(),
                )
                .borrowed()
            } else {
                let index = if place < rest { place as i64 } else { from_end };
                Code::call("list::index", [whole, Code::int(index)], Ty::Int)
            };
            self.bind(binding, part);
        }
    }
}
