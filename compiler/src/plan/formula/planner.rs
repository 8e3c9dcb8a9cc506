//! Turning an expression into code.

use std::collections::HashMap;

use super::code::{Code, Op, Stmt};
use crate::typed::{Binary, Binding, Cast, Expr, Field, Kind, Ty};

/// The code that a method returns runs after the statements that it adds. So where several values
/// are combined, each is made a [block](Self::block), to keep them in order.
#[derive(Default)]
pub(super) struct Planner<'e> {
    /// The variable of each definition.
    pub names: HashMap<usize, usize>,
    /// The variable of each local.
    pub locals: HashMap<usize, usize>,
    /// The locals that are worked out where they are used, so that their lists are never built.
    pub deferred: HashMap<usize, &'e Expr>,
    pub statements: Vec<Stmt>,
    pub variables: usize,
}

impl<'e> Planner<'e> {
    pub fn variable(&mut self) -> usize {
        self.variables += 1;
        self.variables - 1
    }

    pub fn declare(&mut self, value: Code) -> usize {
        let variable = self.variable();
        self.statements.push(Stmt::Let(variable, value));
        variable
    }

    /// A value that can be repeated at no cost.
    pub fn kept(&mut self, value: Code) -> Code {
        if let Op::Get(_) = value.op {
            return value;
        }
        let ty = value.ty.clone();
        Code::get(self.declare(value), ty)
    }

    /// The statements that `work` adds, kept apart from those so far.
    pub fn apart<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (Vec<Stmt>, T) {
        let outer = std::mem::take(&mut self.statements);
        let result = work(self);
        (std::mem::replace(&mut self.statements, outer), result)
    }

    pub fn block(&mut self, work: impl FnOnce(&mut Self) -> Code) -> Code {
        let (statements, result) = self.apart(work);
        let ty = result.ty.clone();
        if statements.is_empty() { result } else { Code::new(Op::Block(statements), [result], ty) }
    }

    pub fn whole(&mut self, expr: &'e Expr) -> Code {
        self.block(|this| this.value(expr))
    }

    pub fn wholes(&mut self, exprs: &'e [Expr]) -> Vec<Code> {
        exprs.iter().map(|expr| self.whole(expr)).collect()
    }

    pub fn bind(&mut self, binding: &Binding, value: Code) {
        match (binding, value.ty.clone()) {
            (Binding::Name(local), _) => {
                let variable =
                    if let Op::Get(same) = value.op { same } else { self.declare(value) };
                self.locals.insert(local.id, variable);
            }
            (Binding::Pair(members), Ty::Pair(first, second)) => {
                let pair = self.kept(value);
                for (place, (member, ty)) in members.iter().zip([first, second]).enumerate() {
                    self.bind(member, Code::new(Op::Member(place), [pair.clone()], Ty::clone(&ty)));
                }
            }
            _ => {}
        }
    }

    /// The body of a closure, with its parameters bound.
    pub fn enter(&mut self, closure: &'e Expr, values: impl IntoIterator<Item = Code>) -> &'e Expr {
        if let Kind::Closure(bindings) = &closure.kind {
            bindings.iter().zip(values).for_each(|(binding, value)| self.bind(binding, value));
        }
        &closure.args[0]
    }

    pub fn apply(&mut self, closure: &'e Expr, values: impl IntoIterator<Item = Code>) -> Code {
        let body = self.enter(closure, values);
        self.value(body)
    }

    pub fn value(&mut self, expr: &'e Expr) -> Code {
        let Expr { kind, args, ty, .. } = expr;
        let leaf = |op| Code::new(op, [], ty.clone());
        match *kind {
            Kind::Int(value) => Code::int(value as i64),
            Kind::Float(value) => leaf(Op::Real(value)),
            Kind::Bool(value) => leaf(Op::Bool(value)),
            Kind::Text(ref text) => leaf(Op::Text(text.clone())),
            Kind::DType(dtype) => leaf(Op::DType(dtype)),
            Kind::Absent => leaf(Op::Absent),
            Kind::OutputCount => leaf(Op::OutputCount),
            Kind::Name(index) => leaf(Op::Get(self.names[&index])),
            Kind::Local(ref local) => match self.deferred.get(&local.id) {
                Some(&value) => self.value(value),
                None => leaf(Op::Get(self.locals[&local.id])),
            },
            Kind::Splice => self.value(&args[0]),
            Kind::Some | Kind::Widen | Kind::Cast(Cast::Int | Cast::Float) => {
                let value = self.value(&args[0]);
                self.convert(value, ty)
            }
            Kind::Cast(Cast::Single) => {
                let value = self.value(&args[0]);
                Code::numeric("single", [self.convert(value, ty)])
            }
            Kind::Neg => Code::numeric("neg", self.wholes(args)),
            Kind::Not if *ty == Ty::Bool => self.value(&args[0]).not(),
            Kind::Not => Code::numeric("not", self.wholes(args)),
            Kind::Binary(operator) => binary(operator, self.whole(&args[0]), self.whole(&args[1])),
            Kind::Field(field) => self.field(field, &args[0], ty),
            Kind::Read { optional } => self.read(&args[0], &args[1..], ty, optional),
            Kind::List if args.iter().all(|part| !is_splice(part)) => {
                Code::new(Op::Items, self.wholes(args), ty.clone())
            }
            Kind::List => self.joined(args, ty),
            Kind::Repeat | Kind::Range { .. } => self.collected(expr),
            Kind::Index => Code::call(
                "list::index",
                [self.whole(&args[0]).borrowed(), self.whole(&args[1])],
                ty.clone(),
            ),
            Kind::Slice => {
                let list = self.whole(&args[0]).borrowed();
                let [start, end] =
                    [(&args[1], 0), (&args[2], i64::MAX)].map(|(bound, open)| match bound.kind {
                        Kind::Absent => Code::int(open),
                        _ => self.whole(bound),
                    });
                Code::call("list::slice", [list, start, end], ty.clone())
            }
            Kind::Pair => Code::new(Op::Pair, self.wholes(args), ty.clone()),
            Kind::Member(place) => Code::new(Op::Member(place), self.wholes(args), ty.clone()),
            Kind::Builtin(builtin) => self.builtin(builtin, expr),
            Kind::ElementFunction(function) => self.element_function(function, args, ty),
            Kind::Function(index) => {
                let args: Vec<_> = self.wholes(args).into_iter().map(Code::borrowed).collect();
                Code::new(Op::Function(index), args, ty.clone())
            }
            Kind::Block(ref bindings) => {
                let result = self.lets(bindings, args);
                self.value(result)
            }
            Kind::If => Code::new(Op::If, self.wholes(args), ty.clone()),
            Kind::IfPresent(ref binding) => {
                let (optional, otherwise) = (self.whole(&args[0]), self.whole(&args[2]));
                self.if_present(optional, otherwise, |this, value| {
                    this.bind(binding, value);
                    this.value(&args[1])
                })
            }
            Kind::Match => self.arms(&args[0], &args[1..], ty),
            _ => unreachable!("{kind:?} is no value of a formula"),
        }
    }

    /// Binds the `let`s of a block, and gives its result.
    pub fn lets(&mut self, bindings: &[Binding], args: &'e [Expr]) -> &'e Expr {
        for (place, (binding, value)) in bindings.iter().zip(args).enumerate() {
            match binding {
                Binding::Name(local)
                    if self.is_chain(value) && evaluations(local.id, &args[place + 1..]) == 1 =>
                {
                    self.deferred.insert(local.id, value);
                }
                _ => {
                    let value = self.value(value);
                    self.bind(binding, value);
                }
            }
        }
        &args[bindings.len()]
    }

    pub fn if_present(
        &mut self,
        optional: Code,
        otherwise: Code,
        then: impl FnOnce(&mut Self, Code) -> Code,
    ) -> Code {
        let (variable, ty) = (self.variable(), otherwise.ty.clone());
        let value = Code::get(variable, optional.ty.present().clone());
        let then = self.block(|this| {
            let result = then(this, value);
            this.convert(result, &ty)
        });
        Code::new(Op::IfPresent(variable), [optional, then, otherwise], ty)
    }

    fn arms(&mut self, subject: &'e Expr, arms: &'e [Expr], ty: &Ty) -> Code {
        let subject = self.value(subject);
        let subject = self.kept(subject);
        arms.iter().rev().fold(Code::new(Op::Never, [], ty.clone()), |otherwise, arm| {
            let (values, result) = arm.args.split_at(arm.args.len() - 1);
            let tests = values.iter().map(|value| {
                let value = self.whole(value);
                let ty = subject.ty.unify(&value.ty).unwrap_or(Ty::Int);
                Code::compare(
                    Binary::Eq,
                    self.convert(subject.clone(), &ty),
                    self.convert(value, &ty),
                )
            });
            match (tests.reduce(|a, b| binary(Binary::Or, a, b)), self.whole(&result[0])) {
                (Some(matches), then) => Code::choose(matches, then, otherwise),
                (None, always) => always,
            }
        })
    }

    fn field(&mut self, field: Field, tensor: &'e Expr, ty: &Ty) -> Code {
        let tensor = self.value(tensor);
        let tensor = self.kept(tensor);
        let property = |name: &str, ty| Code::call(format!("Array::{name}"), [tensor.clone()], ty);
        match (field, ty) {
            (Field::Value, _) => {
                let position = property("only_position", Ty::Int.list()).borrowed();
                self.element(Err(tensor.clone()), vec![position], ty, false)
            }
            (Field::Values, Ty::List(item)) => self.built(ty, |this, push| {
                this.each_position(property("shape", Ty::Int.list()), &mut |this, position| {
                    let element =
                        this.element(Err(tensor.clone()), vec![position.borrowed()], item, false);
                    push(this, element);
                });
            }),
            _ => property(field.text(), ty.clone()),
        }
    }

    fn read(&mut self, subject: &'e Expr, parts: &'e [Expr], ty: &Ty, optional: bool) -> Code {
        let subject = if let Kind::Table(index) = subject.kind {
            Ok(index)
        } else {
            Err(self.whole(subject))
        };
        let runs = parts.chunk_by(|a, b| !is_splice(a) && !is_splice(b)).map(|run| match run {
            [list] if is_splice(list) => self.whole(list).borrowed(),
            indices => Code::new(Op::Items, self.wholes(indices), Ty::Int.list()).borrowed(),
        });
        let runs = runs.collect();
        self.element(subject, runs, ty, optional)
    }

    /// An element of the table at an index, or else of a tensor.
    fn element(
        &mut self,
        of: Result<usize, Code>,
        mut parts: Vec<Code>,
        ty: &Ty,
        optional: bool,
    ) -> Code {
        let (methods, held) = match (ty.present(), &of) {
            (Ty::Real | Ty::Float, _) => (["real", "get_real"], Ty::Real),
            (Ty::Moved, Err(_)) => (["token", "get_token"], Ty::Moved),
            _ => (["integer", "get_integer"], Ty::Integer),
        };
        let op = match of {
            Ok(table) => Op::ReadTable(methods[usize::from(optional)], table),
            Err(tensor) => {
                parts.insert(0, tensor);
                Op::ReadArray(methods[usize::from(optional)])
            }
        };
        self.convert(Code::new(op, parts, held.optional_if(optional)), ty)
    }

    /// The same value as one of another type. It adds no statements.
    pub fn convert(&mut self, value: Code, to: &Ty) -> Code {
        use Ty::*;
        let call = |path: &str, value| Code::call(path, [value], to.clone());
        match (&value.ty.clone(), to) {
            (from, _) if from.is_held_as(to) => Code { ty: to.clone(), ..value },
            (Any, _) => self.block(|this| {
                this.declare(value);
                Code::new(Op::Never, [], to.clone())
            }),
            (Optional(_), Optional(_)) => {
                self.if_present(value, Code::new(Op::Absent, [], to.clone()), |_, value| value)
            }
            (_, Optional(inner)) => Code::new(Op::Some, [self.convert(value, inner)], to.clone()),
            (List(_), List(item)) => self.block(|this| {
                this.built(to, |this, push| {
                    this.each_item(value, &mut |this, each| {
                        let converted = this.convert(each, item);
                        push(this, converted);
                    });
                })
            }),
            (Pair(a, b), Pair(c, d)) => self.block(|this| {
                let pair = this.kept(value);
                let members = [(0, a, c), (1, b, d)].map(|(place, from, to)| {
                    this.convert(Code::new(Op::Member(place), [pair.clone()], Ty::clone(from)), to)
                });
                Code::new(Op::Pair, members, to.clone())
            }),
            (Bool, _) => self.convert(Code::call("int::of_bool", [value], Int), to),
            (Integer, Bool) => {
                Code::compare(Binary::Ne, value, Code::new(Op::Integer(0), [], Integer))
            }
            (Int, Float | Real) => call("real::of_int", value),
            (Int, _) => call("integer::of_int", value),
            (Integer, Float | Real) => call("real::of_integer", value),
            (Integer, _) => call("int::of_integer", value),
            _ => call("int::of_real", value),
        }
    }
}

pub(super) fn is_splice(part: &Expr) -> bool {
    matches!(part.kind, Kind::Splice)
}

pub(super) fn binary(operator: Binary, a: Code, b: Code) -> Code {
    let name = match operator {
        Binary::And => return Code::choose(a, b, Code::bool(false)),
        Binary::Or => return Code::choose(a, Code::bool(true), b),
        Binary::Add => "add",
        Binary::Sub => "sub",
        Binary::Mul => "mul",
        Binary::Div => "div",
        Binary::Rem => "rem",
        Binary::BitAnd => "and",
        Binary::BitOr => "or",
        Binary::BitXor => "xor",
        Binary::Shl => "shl",
        Binary::Shr => "shr",
        _ => return Code::compare(operator, a, b),
    };
    Code::numeric(name, [a, b])
}

/// How often these expressions evaluate a local, where one in a closure counts as more than once.
fn evaluations(id: usize, exprs: &[Expr]) -> usize {
    let count = |expr: &Expr| match &expr.kind {
        Kind::Local(local) => usize::from(local.id == id),
        Kind::Closure(bindings) if !bindings.is_empty() => 2 * evaluations(id, &expr.args).min(1),
        _ => evaluations(id, &expr.args),
    };
    exprs.iter().map(count).sum()
}
