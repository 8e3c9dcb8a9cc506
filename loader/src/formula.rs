//! Interpreting the plan of a `formula` kernel.

use std::{cell::RefCell, ops::ControlFlow, rc::Rc, sync::OnceLock};

use opspec::kernels::formula::{
    self as fx, Array, Datum, Definition, Element, FormulaKernel, FromDatum, List, Run, Step,
    TableDef, list, never,
};
use opspec_compiler::{
    plan::formula::{self as plan, Op, Source, Stmt, TableRow},
    typed::{Binary, CheckedDialect, CheckedVersion, Formula, Kernel, Table, Ty},
};

use crate::{
    primitives::{Primitive, ints, items, primitive, take},
    statics::{dtype, leak, slice, text},
};

/// The functions that a dialect's formulas call, each with its number of variables.
#[derive(Clone, Copy)]
pub(crate) struct Library(&'static OnceLock<Vec<Option<(Code, usize)>>>);

impl Library {
    pub fn new(dialect: &CheckedDialect) -> Self {
        let versions = dialect.ops.iter().flat_map(|op| &op.versions);
        let formulas = versions.filter_map(|version| match &version.kernel {
            Kernel::Formula(formula) => Some(formula),
            _ => None,
        });
        let (this, plans) =
            (Self(leak(OnceLock::new())), plan::functions(&dialect.functions, formulas));
        let linked = plans
            .iter()
            .map(|plan| plan.as_ref().map(|plan| (this.code(&plan.body), plan.variables)));
        this.0.get_or_init(|| linked.collect());
        this
    }

    pub fn kernel(self, formula: &Formula, version: &CheckedVersion) -> FormulaKernel {
        let table =
            |TableRow { name, output, is_variadic, singles, has_rest, is_moved, is_recurrent }| {
                TableDef {
                    name: text(name),
                    output,
                    is_variadic,
                    singles,
                    has_rest,
                    is_moved,
                    is_recurrent,
                }
            };
        let program = |tables: &[Table]| self.program(plan::Program::new(tables, formula, version));
        FormulaKernel {
            tables: slice(plan::table_rows(formula).map(table)),
            program: program(&formula.tables),
            mixed: slice(formula.mixed.clone()),
            on_integers: formula.on_integers.as_deref().map(program),
            moved: slice(formula.moved.clone()),
        }
    }

    fn program(self, plan: plan::Program) -> fx::Program {
        let import =
            |each: plan::Import| (each.variable, each.export, each.name, Floats::within(&each.ty));
        let imports: Vec<_> = plan.imports.into_iter().map(import).collect();
        let table = |table: &plan::TablePlan| {
            let extents = table.extents.as_ref().map(|extents| self.code(extents));
            (extents, table.position, self.code(&table.element), table.element.ty == Ty::Real)
        };
        let (tables, variables): (Vec<_>, _) =
            (plan.tables.iter().map(table).collect(), plan.variables);
        leak(move |run: &Run<'_>| {
            let frame = &Frame { run, variables: RefCell::new(vec![Datum::Absent; variables]) };
            for (variable, export, name, floats) in &imports {
                frame.set(*variable, floats.applied(run.export(*export, name)?));
            }
            let closures = Vec::from_iter(tables.iter().map(|(extents, position, element, _)| {
                let at = move |at: &[i64]| {
                    frame.set(*position, at.into());
                    frame.value(element)
                };
                let extents = extents.as_ref().map(|extents| move || take(&frame.value(extents)?));
                (extents, move |p: &[i64]| take(&at(p)?), move |p: &[i64]| take(&at(p)?))
            }));
            let definitions =
                closures.iter().zip(&tables).map(|((extents, real, integer), table)| Definition {
                    extents: extents.as_ref().map(|extents| extents as _),
                    element: if table.3 { Element::Real(real) } else { Element::Integer(integer) },
                });
            run.fill(&Vec::from_iter(definitions))
        })
    }

    fn code(self, code: &plan::Code) -> Code {
        let action = match code.op {
            Op::Borrow | Op::Some => return self.code(&code.args[0]),
            Op::Int(value) => Action::Int(value),
            Op::Integer(value) => Action::Integer(value),
            Op::Real(value) => Action::Real(value),
            Op::Bool(value) => Action::Bool(value),
            Op::Text(ref value) => Action::Text(text(value)),
            Op::DType(value) => Action::DType(dtype(value)),
            Op::Absent => Action::Absent,
            Op::Get(variable) => Action::Get(variable),
            Op::OutputCount => Action::OutputCount,
            Op::Never => Action::Never,
            Op::Items | Op::Pair => Action::Items,
            Op::Member(place) => Action::Member(place),
            Op::Not => Action::Not,
            Op::Compare(operator) => Action::Compare(operator),
            Op::Call(ref path) => Action::Call(primitive(&path.0)),
            Op::Function(index) => Action::Function(self, index),
            Op::ReadArray(method) => Action::ReadArray(method),
            Op::ReadTable(method, index) => Action::ReadTable(method, index),
            Op::Block(ref statements) => Action::Block(self.statements(statements)),
            Op::If => Action::If,
            Op::IfPresent(variable) => Action::IfPresent(variable),
        };
        Code { action, args: code.args.iter().map(|arg| self.code(arg)).collect() }
    }

    fn statements(self, statements: &[Stmt]) -> Vec<Statement> {
        let statement = |statement: &Stmt| match statement {
            Stmt::Let(variable, value) | Stmt::Set(variable, value) => {
                Statement::Set(*variable, self.code(value))
            }
            Stmt::Push(variable, item) => Statement::Push(*variable, self.code(item)),
            Stmt::For(variable, source, body) => {
                let source = match source {
                    Source::Range(start, end) => Over::Range(self.code(start), self.code(end)),
                    Source::Positions(shape) => Over::Positions(self.code(shape)),
                    Source::Items(list) => Over::Items(self.code(list)),
                };
                Statement::For(*variable, source, self.statements(body))
            }
            Stmt::If(condition, body) => Statement::If(self.code(condition), self.statements(body)),
            Stmt::Search(_, body) => Statement::Search(self.statements(body)),
            Stmt::Found(_) => Statement::Found,
        };
        statements.iter().map(statement).collect()
    }
}

/// Where a type has floats. The rules may hand over an int in the place of one.
enum Floats {
    Nowhere,
    Here,
    InItems(Box<Floats>),
    InMembers(Box<[Floats; 2]>),
}

impl Floats {
    fn within(ty: &Ty) -> Self {
        match ty.present() {
            Ty::Float => Self::Here,
            Ty::List(item) => Self::InItems(Self::within(item).into()),
            Ty::Pair(first, second) => {
                Self::InMembers([Self::within(first), Self::within(second)].into())
            }
            _ => Self::Nowhere,
        }
    }

    fn applied<'a>(&self, datum: Datum<'a>) -> Datum<'a> {
        let list = |items: &[Datum<'a>], floats: &[Self]| {
            let items = items
                .iter()
                .zip(floats.iter().cycle())
                .map(|(item, floats)| floats.applied(item.clone()));
            Datum::List(Rc::new(items.collect()))
        };
        match (self, &datum) {
            (Self::Here, _) => f64::from_datum(&datum).map_or(datum, Datum::Real),
            (Self::InItems(item), Datum::List(items)) => list(items, std::slice::from_ref(item)),
            (Self::InMembers(members), Datum::List(items)) => list(items, &members[..]),
            _ => datum,
        }
    }
}

/// As [`plan::Code`], with its functions looked up.
pub(crate) struct Code {
    action: Action,
    args: Vec<Code>,
}

enum Action {
    Int(i64),
    Integer(i128),
    Real(f64),
    Bool(bool),
    Text(&'static str),
    DType(opspec::DType),
    Absent,
    Get(usize),
    OutputCount,
    Never,
    Items,
    Member(usize),
    Not,
    Compare(Binary),
    Call(Primitive),
    Function(Library, usize),
    ReadArray(&'static str),
    ReadTable(&'static str, usize),
    Block(Vec<Statement>),
    If,
    IfPresent(usize),
}

enum Statement {
    Set(usize, Code),
    Push(usize, Code),
    For(usize, Over, Vec<Statement>),
    If(Code, Vec<Statement>),
    Search(Vec<Statement>),
    Found,
}

enum Over {
    Range(Code, Code),
    Positions(Code),
    Items(Code),
}

/// The variables of one run of a program or a function.
struct Frame<'r, 'a> {
    run: &'r Run<'a>,
    variables: RefCell<Vec<Datum<'a>>>,
}

impl<'a> Frame<'_, 'a> {
    fn set(&self, variable: usize, value: Datum<'a>) {
        self.variables.borrow_mut()[variable] = value;
    }

    fn values(&self, codes: &[Code]) -> Step<List<Datum<'a>>> {
        codes.iter().map(|code| self.value(code)).collect()
    }

    fn get<T: FromDatum<'a>>(&self, code: &Code) -> Step<T> {
        take(&self.value(code)?)
    }

    fn value(&self, Code { action, args }: &Code) -> Step<Datum<'a>> {
        Ok(match *action {
            Action::Int(value) => value.into(),
            Action::Integer(value) => value.into(),
            Action::Real(value) => value.into(),
            Action::Bool(value) => value.into(),
            Action::Text(value) => value.into(),
            Action::DType(value) => value.into(),
            Action::Absent => Datum::Absent,
            Action::Get(variable) => self.variables.borrow()[variable].clone(),
            Action::OutputCount => self.run.output_count().into(),
            Action::Never => never()?,
            Action::Items => self.values(args)?.into(),
            Action::Member(place) => list::index(items(&self.value(&args[0])?)?, place as i64)?,
            Action::Not => (!self.get::<bool>(&args[0])?).into(),
            Action::Compare(operator) => {
                compare(operator, &self.value(&args[0])?, &self.value(&args[1])?).into()
            }
            Action::Call(primitive) => primitive(&self.values(args)?)?,
            Action::Function(library, index) => {
                let Some((body, count)) = library.0.get().and_then(|all| all[index].as_ref())
                else {
                    return never();
                };
                let mut variables = self.values(args)?.into_vec();
                variables.resize(*count, Datum::Absent);
                self.run.spend(1)?;
                Frame { run: self.run, variables: variables.into() }.value(body)?
            }
            Action::ReadArray(method) => {
                let (array, at) = (self.get::<&Array>(&args[0])?, self.position(&args[1..])?);
                match method {
                    "real" => array.real(&[&at])?.into(),
                    "get_real" => array.get_real(&[&at])?.into(),
                    "integer" => array.integer(&[&at])?.into(),
                    "get_integer" => array.get_integer(&[&at])?.into(),
                    "token" => array.token(&[&at])?.into(),
                    _ => array.get_token(&[&at])?.into(),
                }
            }
            Action::ReadTable(method, index) => {
                let (table, at) = (self.run.table(index), self.position(args)?);
                match method {
                    "real" => table.real(&[&at])?.into(),
                    "get_real" => table.get_real(&[&at])?.into(),
                    "integer" => table.integer(&[&at])?.into(),
                    _ => table.get_integer(&[&at])?.into(),
                }
            }
            Action::Block(ref statements) => {
                _ = self.statements(statements)?;
                self.value(&args[0])?
            }
            Action::If => self.value(&args[if self.get(&args[0])? { 1 } else { 2 }])?,
            Action::IfPresent(variable) => match self.value(&args[0])? {
                Datum::Absent => self.value(&args[2])?,
                value => {
                    self.set(variable, value);
                    self.value(&args[1])?
                }
            },
        })
    }

    fn position(&self, parts: &[Code]) -> Step<List<i64>> {
        let mut position = List::new();
        for part in parts {
            match part.action {
                Action::Items => part
                    .args
                    .iter()
                    .try_for_each(|index| self.get(index).map(|at| position.push(at)))?,
                _ => position.extend(ints(&self.value(part)?)?),
            }
        }
        Ok(position)
    }

    /// Breaks when a search has found what it looks for.
    fn statements(&self, statements: &[Statement]) -> Step<ControlFlow<()>> {
        for statement in statements {
            match statement {
                Statement::Set(variable, value) => self.set(*variable, self.value(value)?),
                Statement::Push(variable, item) => {
                    let item = self.value(item)?;
                    if let Datum::List(items) = &mut self.variables.borrow_mut()[*variable] {
                        list::check_len(items.len())?;
                        Rc::make_mut(items).push(item);
                    }
                }
                Statement::For(variable, over, body)
                    if self.repeat(*variable, over, body)?.is_break() =>
                {
                    return Ok(ControlFlow::Break(()));
                }
                Statement::If(condition, body)
                    if self.get(condition)? && self.statements(body)?.is_break() =>
                {
                    return Ok(ControlFlow::Break(()));
                }
                Statement::Search(body) => _ = self.statements(body)?,
                Statement::Found => return Ok(ControlFlow::Break(())),
                Statement::For(..) | Statement::If(..) => {}
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn repeat(&self, variable: usize, over: &Over, body: &[Statement]) -> Step<ControlFlow<()>> {
        let each = |items: &mut dyn Iterator<Item = Datum<'a>>| {
            for item in items {
                self.set(variable, item);
                if self.statements(body)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        };
        match over {
            Over::Range(start, end) => {
                each(&mut self.run.range(self.get(start)?, self.get(end)?)?.map(Datum::Int))
            }
            Over::Items(list) => {
                each(&mut self.run.items(items(&self.value(list)?)?)?.iter().cloned())
            }
            Over::Positions(shape) => {
                let shape = ints(&self.value(shape)?)?;
                let mut positions = self.run.positions(&shape)?;
                each(&mut std::iter::from_fn(|| positions.advance().map(Datum::from)))
            }
        }
    }
}

fn compare<'a>(operator: Binary, a: &Datum<'a>, b: &Datum<'a>) -> bool {
    match operator {
        Binary::Eq => a == b,
        Binary::Ne => a != b,
        Binary::Lt => a < b,
        Binary::Le => a <= b,
        Binary::Gt => a > b,
        _ => a >= b,
    }
}
