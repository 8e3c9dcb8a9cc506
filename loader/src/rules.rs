//! Interpreting a plan: the calls on the `Context` that the macro would write as Rust.

use std::{cell::Cell, collections::HashMap, ops::ControlFlow, sync::OnceLock};

use opspec::__private::{Context, Val, body::Rules};
use opspec_compiler::{
    plan::{self, Atom, Variable},
    typed::Function,
};

use crate::{
    methods::{Method, method},
    statics::{dtype, leak, slice, text},
};

/// The functions of a dialect, which may call one another and so are filled in after they exist.
#[derive(Clone, Copy)]
pub(crate) struct Functions(&'static OnceLock<Vec<Option<Program>>>);

impl Functions {
    pub fn new(functions: &[Option<Function>]) -> Self {
        let this = Self(leak(OnceLock::new()));
        let program = |function: &Function| {
            let parameters = (0..function.params.len()).map(|at| (Variable::Parameter(at), at));
            Linker { functions: this, slots: parameters.collect() }
                .program(&plan::function(function))
        };
        this.0.get_or_init(|| {
            functions
                .iter()
                .map(|each| each.as_ref().filter(|each| !each.is_formula).map(program))
                .collect()
        });
        this
    }

    /// The rules that run a plan.
    pub fn rules(self, statements: Vec<plan::Statement>) -> Rules {
        let block = plan::Block { statements, value: Atom::Unknown };
        let program = Linker { functions: self, slots: HashMap::new() }.program(&block);
        Rules::Loaded(leak(move |cx: &mut Context<'_>| _ = program.run(cx, [])))
    }

    fn call(self, index: usize, cx: &mut Context<'_>, values: impl Iterator<Item = Val>) -> Val {
        match self.0.get().and_then(|functions| functions[index].as_ref()) {
            Some(program) if cx.enter_function() => program.run(cx, values),
            _ => Val::Unknown,
        }
    }
}

/// A plan with a slot for each variable, and its methods looked up.
struct Program {
    slots: usize,
    body: Block,
}

struct Block {
    statements: Vec<Statement>,
    value: Operand,
}

#[derive(Clone, Copy)]
enum Operand {
    Slot(usize),
    Constant(Atom),
}

enum Argument {
    Value(Operand),
    Values(Vec<Operand>),
    Index(usize),
    Text(&'static str),
    Closure(Vec<usize>, Block),
}

/// As [`plan::Statement`].
enum Statement {
    Copy(usize, Operand),
    Call(usize, Method, Vec<Argument>),
    Function(usize, Functions, usize, Vec<Operand>),
    Check(Operand, &'static str, Option<&'static str>, &'static [&'static str], Vec<Block>),
    Output(usize, Operand, Operand),
    OutputValues(bool, Block),
    EachOutput(Operand, usize, Vec<Statement>),
    IfOutputIsWanted(Vec<Statement>),
    IfExportsAreWanted(Vec<Statement>),
    IfLetsAreWanted(Vec<Statement>),
    IfCostIsWanted(Vec<Statement>),
    Export(Vec<Block>),
}

struct Linker {
    functions: Functions,
    slots: HashMap<Variable, usize>,
}

impl Linker {
    fn program(mut self, block: &plan::Block) -> Program {
        let body = self.block(block);
        Program { slots: self.slots.len(), body }
    }

    fn slot(&mut self, variable: Variable) -> usize {
        let next = self.slots.len();
        *self.slots.entry(variable).or_insert(next)
    }

    fn operand(&mut self, atom: Atom) -> Operand {
        match atom {
            Atom::Variable(variable) => Operand::Slot(self.slot(variable)),
            constant => Operand::Constant(constant),
        }
    }

    fn operands(&mut self, atoms: &[Atom]) -> Vec<Operand> {
        atoms.iter().map(|&atom| self.operand(atom)).collect()
    }

    fn block(&mut self, block: &plan::Block) -> Block {
        Block { statements: self.statements(&block.statements), value: self.operand(block.value) }
    }

    fn blocks(&mut self, blocks: &[plan::Block]) -> Vec<Block> {
        blocks.iter().map(|block| self.block(block)).collect()
    }

    fn argument(&mut self, argument: &plan::Argument) -> Argument {
        match argument {
            &plan::Argument::Value(value) => Argument::Value(self.operand(value)),
            plan::Argument::Values(values) => Argument::Values(self.operands(values)),
            &plan::Argument::Index(index) => Argument::Index(index),
            plan::Argument::Text(string) => Argument::Text(text(string)),
            plan::Argument::Closure(parameters, body) => {
                let slots = parameters.iter().map(|&parameter| self.slot(parameter)).collect();
                Argument::Closure(slots, self.block(body))
            }
        }
    }

    fn statements(&mut self, statements: &[plan::Statement]) -> Vec<Statement> {
        statements.iter().map(|statement| self.statement(statement)).collect()
    }

    fn statement(&mut self, statement: &plan::Statement) -> Statement {
        use plan::Statement as Planned;
        match statement {
            &Planned::Copy(result, value) => {
                Statement::Copy(self.slot(result), self.operand(value))
            }
            Planned::Call(result, name, arguments) => {
                let arguments = arguments.iter().map(|each| self.argument(each)).collect();
                Statement::Call(self.slot(*result), method(name), arguments)
            }
            Planned::Function(result, index, values) => Statement::Function(
                self.slot(*result),
                self.functions,
                *index,
                self.operands(values),
            ),
            Planned::Check { holds, text: written, id, pieces, shown } => {
                let (id, pieces) = (id.as_ref().map(text), slice(pieces.iter().map(text)));
                Statement::Check(
                    self.operand(*holds),
                    text(written),
                    id,
                    pieces,
                    self.blocks(shown),
                )
            }
            &Planned::Output(index, dtype, dims) => {
                Statement::Output(index, self.operand(dtype), self.operand(dims))
            }
            Planned::OutputValues { always, values } => {
                Statement::OutputValues(*always, self.block(values))
            }
            Planned::EachOutput(items, member) => Statement::EachOutput(
                self.operand(*items),
                self.slot(Variable::Item),
                self.statements(member),
            ),
            Planned::IfOutputIsWanted(inner) => Statement::IfOutputIsWanted(self.statements(inner)),
            Planned::IfExportsAreWanted(inner) => {
                Statement::IfExportsAreWanted(self.statements(inner))
            }
            Planned::IfLetsAreWanted(inner) => Statement::IfLetsAreWanted(self.statements(inner)),
            Planned::IfCostIsWanted(inner) => Statement::IfCostIsWanted(self.statements(inner)),
            Planned::Export(values) => {
                Statement::Export(values.iter().map(|&value| self.block(&value.into())).collect())
            }
            Planned::ExportEach(blocks) => Statement::Export(self.blocks(blocks)),
        }
    }
}

impl Program {
    fn run(&self, cx: &mut Context<'_>, parameters: impl IntoIterator<Item = Val>) -> Val {
        let mut slots = Vec::with_capacity(self.slots);
        slots.extend(parameters);
        slots.resize(self.slots, Val::Unknown);
        Frame(Cell::from_mut(&mut slots[..]).as_slice_of_cells()).block(cx, &self.body)
    }
}

/// The variables of one run of a program. Both arms of a branch hold it at once.
#[derive(Clone, Copy)]
struct Frame<'f>(&'f [Cell<Val>]);

impl Frame<'_> {
    fn get(self, operand: &Operand) -> Val {
        match *operand {
            Operand::Slot(slot) => self.0[slot].get(),
            Operand::Constant(Atom::Int(value)) => Val::int(value),
            Operand::Constant(Atom::Float(value)) => Val::float(value),
            Operand::Constant(Atom::Bool(value)) => Val::bool(value),
            Operand::Constant(Atom::DType(value)) => Val::dtype(dtype(value)),
            Operand::Constant(Atom::Absent) => Val::Absent,
            Operand::Constant(Atom::AnySize) => Val::any_size(),
            Operand::Constant(Atom::Unknown | Atom::Variable(_)) => Val::Unknown,
        }
    }

    fn block(self, cx: &mut Context<'_>, block: &Block) -> Val {
        _ = self.statements(cx, &block.statements);
        self.get(&block.value)
    }

    fn statements(self, cx: &mut Context<'_>, statements: &[Statement]) -> ControlFlow<()> {
        statements.iter().try_for_each(|statement| self.statement(cx, statement))
    }

    fn statement(self, cx: &mut Context<'_>, statement: &Statement) -> ControlFlow<()> {
        match statement {
            Statement::Copy(slot, value) => self.0[*slot].set(self.get(value)),
            Statement::Call(slot, method, arguments) => {
                self.0[*slot].set(self.call(cx, *method, arguments))
            }
            Statement::Function(slot, functions, index, values) => {
                self.0[*slot].set(functions.call(
                    *index,
                    cx,
                    values.iter().map(|each| self.get(each)),
                ));
            }
            Statement::Check(holds, text, id, pieces, shown)
                if !cx.check(self.get(holds), text) =>
            {
                let shown =
                    shown.iter().map(|value| cx.for_message(&mut |cx| self.block(cx, value)));
                let shown: Vec<_> = shown.collect();
                cx.reject(*id, pieces, &shown);
                return ControlFlow::Break(());
            }
            Statement::Output(index, dtype, dims) => {
                cx.output(*index, self.get(dtype), self.get(dims))
            }
            Statement::OutputValues(always, values) if cx.wants_values(*always) => {
                let values = self.block(cx, values);
                cx.output_values(values);
            }
            Statement::EachOutput(items, slot, member) => {
                cx.each_output(self.get(items), &mut |cx, item| {
                    self.0[*slot].set(item);
                    _ = self.statements(cx, member);
                })
            }
            Statement::IfOutputIsWanted(inner) if cx.wants_output() => {
                return self.statements(cx, inner);
            }
            Statement::IfExportsAreWanted(inner) if cx.wants_exports() => {
                return self.statements(cx, inner);
            }
            Statement::IfLetsAreWanted(inner) if cx.wants_lets() => {
                return self.statements(cx, inner);
            }
            Statement::IfCostIsWanted(inner) if cx.wants_cost() => {
                return self.statements(cx, inner);
            }
            Statement::Export(values) => {
                let values: Vec<_> = values.iter().map(|value| self.block(cx, value)).collect();
                cx.export(&values);
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn closure(self, cx: &mut Context<'_>, closure: &Argument, values: &[Val]) -> Val {
        let Argument::Closure(slots, body) = closure else { unreachable!("a closure is planned") };
        slots.iter().zip(values).for_each(|(&slot, &value)| self.0[slot].set(value));
        self.block(cx, body)
    }

    fn call(self, cx: &mut Context<'_>, method: Method, arguments: &[Argument]) -> Val {
        use Argument::{Index, Text, Value, Values};
        match (method, arguments) {
            (Method::Unary(call), [Value(a)]) => call(cx, self.get(a)),
            (Method::Binary(call), [Value(a), Value(b)]) => call(cx, self.get(a), self.get(b)),
            (Method::Ternary(call), [Value(a), Value(b), Value(c)]) => {
                call(cx, self.get(a), self.get(b), self.get(c))
            }
            (Method::Quaternary(call), [Value(a), Value(b), Value(c), Value(d)]) => {
                call(cx, self.get(a), self.get(b), self.get(c), self.get(d))
            }
            (Method::OfIndex(call), [Index(index)]) => call(cx, *index),
            (Method::OfValues(call), [Values(values)]) => {
                call(cx, &Vec::from_iter(values.iter().map(|value| self.get(value))))
            }
            (Method::WithClosure(call), [Value(a), closure]) => {
                call(cx, self.get(a), &mut |cx, x| self.closure(cx, closure, &[x]))
            }
            (Method::Branch, [Value(condition), then, otherwise]) => {
                cx.branch(self.get(condition), &mut |cx| self.closure(cx, then, &[]), &mut |cx| {
                    self.closure(cx, otherwise, &[])
                })
            }
            (Method::Fold, [Value(list), Value(start), step]) => {
                cx.fold(self.get(list), self.get(start), &mut |cx, a, x| {
                    self.closure(cx, step, &[a, x])
                })
            }
            (Method::Item, [Value(pair), Index(place)]) => cx.item(self.get(pair), *place),
            (Method::MapOr, [Value(optional), Value(default), closure]) => {
                cx.map_or(self.get(optional), self.get(default), &mut |cx, x| {
                    self.closure(cx, closure, &[x])
                })
            }
            (Method::OutputCount, []) => cx.output_count(),
            (Method::Text, [Text(text)]) => cx.text(text),
            (Method::UnwrapOr, [Value(optional), default]) => {
                cx.unwrap_or(self.get(optional), &mut |cx| self.closure(cx, default, &[]))
            }
            _ => unreachable!("a plan gives each method its arguments"),
        }
    }
}
