//! Turning an expression into calls.

use std::collections::HashMap;

use super::calls::{Argument, Atom, Block, Statement, Variable};
use crate::typed::{Binary, Binding, Cast, Definition, Expr, Kind, Rule, Source, Ty};

pub(super) struct Flattener<'a> {
    definitions: &'a [Definition],
    /// The calls for each `let`, which are copied to wherever it is evaluated.
    lets: HashMap<usize, Block>,
    /// The values of the current expression's locals.
    pub locals: HashMap<usize, Atom>,
    pub statements: Vec<Statement>,
    temporaries: usize,
}

impl<'a> Flattener<'a> {
    pub fn new(definitions: &'a [Definition]) -> Self {
        let (lets, locals, statements, temporaries) = Default::default();
        let mut this = Self { definitions, lets, locals, statements, temporaries };
        (0..definitions.len()).for_each(|index| this.prepare(index));
        this
    }

    fn prepare(&mut self, index: usize) {
        if let Source::Let(expr) = &self.definitions[index].source
            && !self.lets.contains_key(&index)
        {
            let outer = std::mem::take(&mut self.locals);
            let block = self.block(|this| this.expr(expr));
            self.locals = outer;
            self.temporaries += 1;
            self.lets.insert(index, block);
        }
    }

    /// Gives these definitions their values.
    pub fn evaluate(&mut self, needs: &[usize]) {
        for &index in needs {
            let variable = Variable::Definition(index);
            let (method, at) = match self.definitions[index].source {
                Source::TypeVariable(at) => ("type_variable", at),
                Source::Attr(at) => ("attr", at),
                Source::Input(at) => ("input", at),
                Source::Dim(at) => ("name", at),
                Source::Let(_) => {
                    let Block { statements, value } = &self.lets[&index];
                    self.statements.extend_from_slice(statements);
                    self.statements.push(Statement::Copy(variable, *value));
                    continue;
                }
            };
            self.statements.push(Statement::Call(variable, method, vec![Argument::Index(at)]));
        }
    }

    pub fn rule(&mut self, rule: &Rule) -> Atom {
        self.evaluate(&rule.needs);
        self.expr(&rule.expr)
    }

    /// The statements that `work` adds, kept apart from those so far.
    pub fn apart<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (Vec<Statement>, T) {
        let outer = std::mem::take(&mut self.statements);
        let result = work(self);
        (std::mem::replace(&mut self.statements, outer), result)
    }

    pub fn block(&mut self, work: impl FnOnce(&mut Self) -> Atom) -> Block {
        let (statements, value) = self.apart(work);
        Block { statements, value }
    }

    fn arm(&mut self, work: impl FnOnce(&mut Self) -> Atom) -> Argument {
        Argument::Closure(Vec::new(), self.block(work))
    }

    fn temporary(&mut self) -> Variable {
        self.temporaries += 1;
        Variable::Temporary(self.temporaries)
    }

    pub fn call(&mut self, method: &'static str, arguments: impl Into<Vec<Argument>>) -> Atom {
        let result = self.temporary();
        self.statements.push(Statement::Call(result, method, arguments.into()));
        Atom::Variable(result)
    }

    pub fn apply<const N: usize>(&mut self, method: &'static str, values: [Atom; N]) -> Atom {
        self.call(method, values.map(Argument::Value))
    }

    /// Calls a method on the values of all of `args`.
    fn method(&mut self, method: &'static str, args: &[Expr]) -> Atom {
        let arguments: Vec<_> = args.iter().map(|arg| self.argument(arg)).collect();
        self.call(method, arguments)
    }

    fn argument(&mut self, expr: &Expr) -> Argument {
        let Kind::Closure(bindings) = &expr.kind else { return Argument::Value(self.expr(expr)) };
        let parameters: Vec<_> = bindings.iter().map(|_| self.temporary()).collect();
        let body = self.block(|this| {
            for (binding, &parameter) in bindings.iter().zip(&parameters) {
                this.bind(binding, Atom::Variable(parameter));
            }
            this.expr(&expr.args[0])
        });
        Argument::Closure(parameters, body)
    }

    fn bind(&mut self, binding: &Binding, value: Atom) {
        match binding {
            Binding::Ignore => {}
            Binding::Name(local) => _ = self.locals.insert(local.id, value),
            Binding::Pair(members) => {
                for (place, member) in members.iter().enumerate() {
                    let item = self.call("item", [Argument::Value(value), Argument::Index(place)]);
                    self.bind(member, item);
                }
            }
        }
    }

    pub fn exprs(&mut self, exprs: &[Expr]) -> Vec<Atom> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    pub fn expr(&mut self, Expr { kind, args, ty, .. }: &Expr) -> Atom {
        match *kind {
            Kind::Int(value) => Atom::Int(value as i64),
            Kind::Float(value) => Atom::Float(value),
            Kind::Bool(value) => Atom::Bool(value),
            Kind::Text(ref text) => self.call("text", [Argument::Text(text.clone())]),
            Kind::DType(dtype) => Atom::DType(dtype),
            Kind::Absent => Atom::Absent,
            Kind::Unknown if *ty == Ty::Int => Atom::AnySize,
            Kind::Unknown => Atom::Unknown,
            Kind::Name(index) => {
                self.prepare(index);
                Atom::Variable(Variable::Definition(index))
            }
            Kind::Local(ref local) => self.locals[&local.id],
            Kind::TypeVariable(index) => self.call("type_variable", [Argument::Index(index)]),
            Kind::OutputCount => self.call("output_count", []),
            Kind::Some | Kind::Widen | Kind::Splice => self.expr(&args[0]),
            Kind::Cast(to) => self.cast(&args[0], to),
            Kind::Neg => self.method(if *ty == Ty::Float { "float_neg" } else { "neg" }, args),
            Kind::Not => self.method("not", args),
            Kind::Binary(operator) => self.binary(operator, &args[0], &args[1]),
            Kind::Field(field) => self.method(field.text(), args),
            Kind::List => self.list(args),
            Kind::Repeat => self.method("repeat", args),
            Kind::Range { closed } => {
                let ends = self.ends(args, closed);
                self.apply("range", ends)
            }
            Kind::Between { closed } => {
                let [low, end] = self.ends(args, closed);
                let high = self.apply("sub", [end, Atom::Int(1)]);
                self.apply("between", [low, high])
            }
            Kind::Index => self.method("index", args),
            Kind::Slice => self.method("slice", args),
            Kind::Pair => self.list(args),
            Kind::Member(place) => {
                let pair = self.argument(&args[0]);
                self.call("item", [pair, Argument::Index(place)])
            }
            Kind::Builtin(builtin) => self.method(builtin.runtime, args),
            Kind::Function(index) => {
                let (values, result) = (self.exprs(args), self.temporary());
                self.statements.push(Statement::Function(result, index, values));
                Atom::Variable(result)
            }
            Kind::Block(ref bindings) => {
                for (binding, value) in bindings.iter().zip(args) {
                    let value = self.expr(value);
                    self.bind(binding, value);
                }
                self.expr(&args[bindings.len()])
            }
            Kind::If => {
                let condition = self.argument(&args[0]);
                let then = self.arm(|this| this.expr(&args[1]));
                let otherwise = self.arm(|this| this.expr(&args[2]));
                self.call("branch", [condition, then, otherwise])
            }
            Kind::IfPresent(ref binding) => {
                let optional = self.expr(&args[0]);
                let then = self.arm(|this| {
                    this.bind(binding, optional);
                    this.expr(&args[1])
                });
                let condition = Argument::Value(self.apply("is_some", [optional]));
                let otherwise = self.arm(|this| this.expr(&args[2]));
                self.call("branch", [condition, then, otherwise])
            }
            Kind::Match => {
                let subject = self.expr(&args[0]);
                self.arms(subject, &args[1..])
            }
            _ => unreachable!("{kind:?} is no value of a rule"),
        }
    }

    fn cast(&mut self, operand: &Expr, to: Cast) -> Atom {
        let value = self.expr(operand);
        let truncates = operand.ty == Ty::Bool || to == Cast::Int && operand.ty != Ty::Int;
        let value = if truncates { self.apply("trunc", [value]) } else { value };
        if to == Cast::Single { self.apply("single", [value]) } else { value }
    }

    fn binary(&mut self, operator: Binary, left: &Expr, right: &Expr) -> Atom {
        let a = self.expr(left);
        if let Binary::And | Binary::Or = operator {
            let decisive = operator == Binary::Or;
            let (open, decided) =
                (self.arm(|this| this.expr(right)), self.arm(|_| Atom::Bool(decisive)));
            let (then, otherwise) = if decisive { (decided, open) } else { (open, decided) };
            return self.call("branch", [Argument::Value(a), then, otherwise]);
        }
        let b = self.expr(right);
        let (on_ints, on_floats, operands) = match operator {
            Binary::Add => ("add", "float_add", [a, b]),
            Binary::Sub => ("sub", "float_sub", [a, b]),
            Binary::Mul => ("mul", "float_mul", [a, b]),
            Binary::Div => ("div", "float_div", [a, b]),
            Binary::Rem => ("rem", "rem", [a, b]),
            Binary::Eq => ("eq", "eq", [a, b]),
            Binary::Ne => ("ne", "ne", [a, b]),
            Binary::Lt => ("lt", "float_lt", [a, b]),
            Binary::Le => ("le", "float_le", [a, b]),
            Binary::Gt => ("lt", "float_lt", [b, a]),
            Binary::Ge => ("le", "float_le", [b, a]),
            _ => unreachable!("rules have no `{}`", operator.text()),
        };
        self.apply(if left.ty == Ty::Float { on_floats } else { on_ints }, operands)
    }

    fn list(&mut self, parts: &[Expr]) -> Atom {
        let is_splice = |part: &Expr| matches!(part.kind, Kind::Splice);
        let parts: Vec<_> = parts.iter().map(|part| (is_splice(part), self.expr(part))).collect();
        let runs = parts.chunk_by(|(a, _), (b, _)| !a && !b).map(|run| match run {
            &[(true, list)] => list,
            items => {
                self.call("list", [Argument::Values(items.iter().map(|item| item.1).collect())])
            }
        });
        match runs.collect::<Vec<_>>() {
            lists if lists.len() == 1 => lists[0],
            lists => self.call("concat", [Argument::Values(lists)]),
        }
    }

    /// The first item of a range, and the one after its last.
    fn ends(&mut self, ends: &[Expr], closed: bool) -> [Atom; 2] {
        let (start, end) = (self.expr(&ends[0]), self.expr(&ends[1]));
        [start, if closed { self.apply("add", [end, Atom::Int(1)]) } else { end }]
    }

    fn arms(&mut self, subject: Atom, arms: &[Expr]) -> Atom {
        let (values, result) = arms[0].args.split_at(arms[0].args.len() - 1);
        if values.is_empty() {
            return self.expr(&result[0]);
        }
        let values = self.list(values);
        let condition = Argument::Value(self.apply("contains", [values, subject]));
        if arms.len() == 1 {
            return self.expr(&result[0]);
        }
        let then = self.arm(|this| this.expr(&result[0]));
        let otherwise = self.arm(|this| this.arms(subject, &arms[1..]));
        self.call("branch", [condition, then, otherwise])
    }
}
