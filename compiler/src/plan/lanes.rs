//! Turning the expression of a `map` into calls on one of the runtime's lanes.

use std::collections::HashMap;

use crate::{
    model::Version,
    typed::{Binary, Binding, Cast, CheckedVersion, Definition, Expr, Form, Kind, Map, Source, Ty},
};

/// A `map` kernel, as the runtime's `MapKernel` has it.
#[derive(Debug)]
pub struct MapPlan {
    /// The elements that it reads.
    pub operands: Vec<Reading>,
    /// The numbers that it reads which are the same for all elements.
    pub uniforms: Vec<Reading>,
    /// The attributes that make up its `params`, by index.
    pub attrs: Vec<usize>,
    /// Whether it is just its one operand.
    pub is_copy: bool,
    /// Computes one element.
    pub body: LaneBlock,
}

/// A variant of the runtime's `Operand` or `Uniform`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// The variant's name.
    pub variant: &'static str,
    /// Its field.
    pub index: usize,
}

/// A number in a lane.
#[derive(Clone, Copy, Debug)]
pub enum LaneValue {
    /// The operand at this index.
    Operand(usize),
    /// The uniform at this index.
    Uniform(usize),
    /// The result of the step with this number.
    Step(usize),
}

/// Numbered steps, and the value that they lead to.
#[derive(Clone, Debug)]
pub struct LaneBlock {
    /// The steps.
    pub steps: Vec<(usize, LaneStep)>,
    /// The value.
    pub value: LaneValue,
}

/// A call on a lane.
#[derive(Clone, Debug)]
pub enum LaneStep {
    /// An integer literal.
    Int(i128),
    /// A float literal.
    Float(f64),
    /// The method with this name.
    Method(&'static str, Vec<LaneValue>),
    /// Rounds by this variant of `Rounding`.
    Round(&'static str, LaneValue),
    /// Combines by this variant of `Bits`.
    Bits(&'static str, [LaneValue; 2]),
    /// Applies this type of `map::function`.
    Real(&'static str, LaneValue),
    /// Runs the first block if the condition holds, and otherwise the second.
    Choose(LaneValue, [LaneBlock; 2]),
    /// Runs a block.
    Block(LaneBlock),
}

impl MapPlan {
    /// Plans the kernel of a version.
    pub fn new(map: &Map, version: &Version, checked: &CheckedVersion) -> Self {
        let definitions = &checked.definitions;
        let (operands, uniforms, attrs, locals, steps, count) = Default::default();
        let mut planner =
            Planner { version, definitions, operands, uniforms, attrs, locals, steps, count };
        let body = planner.block(|this| this.value(&map.expr));
        let Planner { operands, uniforms, attrs, .. } = planner;
        let is_name = matches!(map.expr.kind, Kind::Name(_) | Kind::Builtin(_));
        let is_copy = is_name && operands.len() == 1 && uniforms.is_empty();
        Self { operands, uniforms, attrs, is_copy, body }
    }
}

struct Planner<'a> {
    version: &'a Version,
    definitions: &'a [Definition],
    operands: Vec<Reading>,
    uniforms: Vec<Reading>,
    attrs: Vec<usize>,
    locals: HashMap<usize, LaneValue>,
    steps: Vec<(usize, LaneStep)>,
    count: usize,
}

impl<'a> Planner<'a> {
    fn step(&mut self, step: LaneStep) -> LaneValue {
        self.steps.push((self.count, step));
        self.count += 1;
        LaneValue::Step(self.count - 1)
    }

    fn call(&mut self, method: &'static str, values: impl Into<Vec<LaneValue>>) -> LaneValue {
        self.step(LaneStep::Method(method, values.into()))
    }

    fn block(&mut self, work: impl FnOnce(&mut Self) -> LaneValue) -> LaneBlock {
        let outer = std::mem::take(&mut self.steps);
        let value = work(self);
        LaneBlock { steps: std::mem::replace(&mut self.steps, outer), value }
    }

    fn arm(&mut self, expr: &Expr) -> LaneBlock {
        self.block(|this| this.value(expr))
    }

    fn value(&mut self, expr @ Expr { kind, args, ty, .. }: &Expr) -> LaneValue {
        let step = match *kind {
            Kind::Int(value) => LaneStep::Int(value),
            Kind::Float(value) => LaneStep::Float(value),
            Kind::Bool(value) => LaneStep::Int(value.into()),
            Kind::Local(ref local) => return self.locals[&local.id],
            Kind::Name(_) => return self.read(expr, "Input"),
            Kind::Cast(Cast::Int) if args[0].ty == Ty::Number => {
                LaneStep::Round("Trunc", self.value(&args[0]))
            }
            Kind::Cast(_) => return self.value(&args[0]),
            Kind::Neg => LaneStep::Method("neg", vec![self.value(&args[0])]),
            Kind::Not if *ty == Ty::Bool => LaneStep::Method("not", vec![self.value(&args[0])]),
            Kind::Not => {
                LaneStep::Bits("Xor", [self.value(&args[0]), self.step(LaneStep::Int(-1))])
            }
            Kind::Binary(operator) => return self.binary(operator, &args[0], &args[1]),
            Kind::ElementFunction(function) => {
                let values: Vec<_> = args.iter().map(|arg| self.value(arg)).collect();
                match function.form {
                    Form::Method(_) | Form::Test => LaneStep::Method(function.name, values),
                    Form::Round(how) => LaneStep::Round(how, values[0]),
                    Form::Real(name) => LaneStep::Real(name, values[0]),
                    Form::Clamp => {
                        LaneStep::Method("min", vec![self.call("max", &values[..2]), values[2]])
                    }
                }
            }
            Kind::Builtin(builtin) => return self.method(builtin.name, args),
            Kind::Block(ref bindings) => {
                for (binding, value) in bindings.iter().zip(args) {
                    let value = self.value(value);
                    if let Binding::Name(local) = binding {
                        self.locals.insert(local.id, value);
                    }
                }
                return self.value(&args[bindings.len()]);
            }
            Kind::If => {
                LaneStep::Choose(self.value(&args[0]), [self.arm(&args[1]), self.arm(&args[2])])
            }
            Kind::Match => LaneStep::Block(self.arms(&args[0], &args[1..])),
            _ => unreachable!("{kind:?} is no value of a `map`"),
        };
        self.step(step)
    }

    fn binary(&mut self, operator: Binary, left: &Expr, right: &Expr) -> LaneValue {
        if let Kind::Text(_) = right.written().kind {
            let equal = self.has_value(left, right);
            return if operator == Binary::Eq { equal } else { self.call("not", [equal]) };
        }
        let a = self.value(left);
        if let Binary::And | Binary::Or = operator {
            let decisive = operator == Binary::Or;
            let open = self.arm(right);
            let decided = self.block(|this| this.step(LaneStep::Int(decisive.into())));
            let arms = if decisive { [decided, open] } else { [open, decided] };
            return self.step(LaneStep::Choose(a, arms));
        }
        let b = self.value(right);
        let method = |name, values: [_; 2]| LaneStep::Method(name, values.into());
        let step = match operator {
            Binary::Add => method("add", [a, b]),
            Binary::Sub => method("sub", [a, b]),
            Binary::Mul => method("mul", [a, b]),
            Binary::Div => method("div", [a, b]),
            Binary::Rem => method("rem", [a, b]),
            Binary::Eq => method("eq", [a, b]),
            Binary::Lt => method("lt", [a, b]),
            Binary::Le => method("le", [a, b]),
            Binary::Gt => method("lt", [b, a]),
            Binary::Ge => method("le", [b, a]),
            Binary::Ne => LaneStep::Method("not", vec![self.call("eq", [a, b])]),
            Binary::BitAnd | Binary::And => LaneStep::Bits("And", [a, b]),
            Binary::BitOr | Binary::Or => LaneStep::Bits("Or", [a, b]),
            Binary::BitXor => LaneStep::Bits("Xor", [a, b]),
            Binary::Shl => LaneStep::Bits("Left", [a, b]),
            Binary::Shr => LaneStep::Bits("Right", [a, b]),
        };
        self.step(step)
    }

    fn method(&mut self, name: &str, args: &[Expr]) -> LaneValue {
        let receiver = &args[0];
        match name {
            "sum" => self.read(receiver, "Sum"),
            "min" => self.read(receiver, "Min"),
            "max" => self.read(receiver, "Max"),
            "len" => self.count(receiver),
            "is_some" => self.is_given(receiver),
            "is_none" => {
                let given = self.is_given(receiver);
                self.call("not", [given])
            }
            _ => {
                let choice = LaneStep::Choose(
                    self.is_given(receiver),
                    [self.arm(receiver), self.arm(&args[1])],
                );
                self.step(choice)
            }
        }
    }

    /// The arms of a `match`, of which each is the alternative of the one before it.
    fn arms(&mut self, subject: &Expr, arms: &[Expr]) -> LaneBlock {
        let (values, result) = arms[0].args.split_at(arms[0].args.len() - 1);
        if values.is_empty() || arms.len() == 1 {
            return self.arm(&result[0]);
        }
        let otherwise = self.arms(subject, &arms[1..]);
        self.block(|this| {
            let tests: Vec<_> = values.iter().map(|value| this.has_value(subject, value)).collect();
            let matches = tests[1..].iter().fold(tests[0], |a, &b| this.call("max", [a, b]));
            let then = this.arm(&result[0]);
            this.step(LaneStep::Choose(matches, [then, otherwise]))
        })
    }

    /// Whether an enum has a value. The runtime passes the position of its value.
    fn has_value(&mut self, name: &Expr, value: &Expr) -> LaneValue {
        let (&Source::Attr(index), Kind::Text(wanted)) = (self.source(name), &value.written().kind)
        else {
            unreachable!("a `map` compares strings with enums alone")
        };
        let attr = &self.version.attrs[index];
        let position = attr.allowed_values().position(|value| value == wanted);
        let param = self.param("Param", index);
        let position = self.step(LaneStep::Int(position.map_or(-1, |at| at as i128)));
        let equal = self.call("eq", [param, position]);
        if !attr.may_be_absent() {
            return equal;
        }
        let given = self.is_given(name);
        self.call("min", [given, equal])
    }

    fn source(&self, name: &Expr) -> &'a Source {
        let Kind::Name(index) = name.written().kind else { unreachable!("{name:?} is no name") };
        &self.definitions[index].source
    }

    fn read(&mut self, name: &Expr, variant: &'static str) -> LaneValue {
        match *self.source(name) {
            Source::Input(index) => {
                LaneValue::Operand(place(&mut self.operands, Reading { variant, index }))
            }
            Source::Attr(index) => self.param("Param", index),
            _ => unreachable!("a `map` reads inputs and attributes alone"),
        }
    }

    fn param(&mut self, variant: &'static str, attr: usize) -> LaneValue {
        let index = place(&mut self.attrs, attr);
        LaneValue::Uniform(place(&mut self.uniforms, Reading { variant, index }))
    }

    fn count(&mut self, name: &Expr) -> LaneValue {
        let &Source::Input(index) = self.source(name) else { unreachable!("{name:?} is no input") };
        LaneValue::Uniform(place(&mut self.uniforms, Reading { variant: "Count", index }))
    }

    fn is_given(&mut self, name: &Expr) -> LaneValue {
        if let &Source::Attr(index) = self.source(name) {
            return self.param("HasParam", index);
        }
        let operands = [self.step(LaneStep::Int(0)), self.count(name)];
        self.call("lt", operands)
    }
}

/// The position of an item in a list, to which it is added unless it is there.
fn place<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|other| *other == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
