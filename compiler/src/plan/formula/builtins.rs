//! The code of each built-in and each function of elements.

use super::{
    code::{Code, Op},
    planner::{Planner, binary},
};
use crate::typed::{Binary, Builtin, ElementFunction, Expr, Form, Scheme, Ty};

impl<'e> Planner<'e> {
    pub(super) fn element_function(
        &mut self,
        function: &ElementFunction,
        args: &'e [Expr],
        ty: &Ty,
    ) -> Code {
        let (name, mut values) = (function.name, self.wholes(args));
        let result = match (function.form, &args[0].ty) {
            (Form::Test, _) => Code::call(format!("real::{name}"), values, Ty::Bool),
            (Form::Round(_), Ty::Float) if name == "round" => {
                Code::numeric("round_half_up", values)
            }
            (Form::Round(_), Ty::Int | Ty::Integer) => values.remove(0),
            (Form::Clamp, _) => {
                let high = values.remove(2);
                Code::numeric("min", [Code::numeric("max", values), high])
            }
            _ => Code::numeric(name, values),
        };
        self.convert(result, ty)
    }

    pub(super) fn builtin(&mut self, builtin: &Builtin, call: &'e Expr) -> Code {
        let (args, ty) = (&call.args[..], &call.ty);
        if let Some(function) = ElementFunction::named(builtin.name).filter(|_| !builtin.is_method)
        {
            return self.element_function(function, args, ty);
        }
        match builtin.runtime {
            _ if self.is_chain(call) => self.collected(call),
            _ if matches!(builtin.params[0], Scheme::Optional(_)) => {
                self.on_optional(builtin.runtime, args, ty)
            }
            "presume" | "usually" => self.value(&args[0]),
            "presume_unless" => binary(Binary::Or, self.whole(&args[0]), self.whole(&args[1])),
            name @ ("ceil_div" | "wrap_axis" | "wrap_index" | "below" | "bits" | "unsupported") => {
                Code::call(format!("int::{name}"), self.wholes(args), Ty::Int)
            }
            "len" => self.len(&args[0]),
            "is_empty" => Code::compare(Binary::Eq, self.len(&args[0]), Code::int(0)),
            name @ ("sum" | "product" | "least" | "greatest") => self.reduced(name, &args[0], ty),
            "broadcast_all" => {
                self.folded(&args[0], Code::new(Op::Items, [], ty.clone()), |_, a, b| {
                    Code::call("list::broadcast", [a.borrowed(), b.borrowed()], ty.clone())
                })
            }
            "fold" => {
                let start = self.value(&args[1]);
                self.folded(&args[0], start, |this, so_far, item| {
                    this.apply(&args[2], [so_far, item])
                })
            }
            "all" => self
                .searched([&args[0], &args[1]], false, Code::bool(true), |_, _| Code::bool(false)),
            "any" => self
                .searched([&args[0], &args[1]], true, Code::bool(false), |_, _| Code::bool(true)),
            "find" => {
                let absent = Code::new(Op::Absent, [], ty.clone());
                self.searched([&args[0], &args[1]], true, absent, |this, item| {
                    this.convert(item, ty)
                })
            }
            name if builtin.is_concrete() => {
                let values =
                    self.wholes(args).into_iter().zip(builtin.params).map(|(value, param)| {
                        match param {
                            Scheme::List(_) => value.borrowed(),
                            _ => value,
                        }
                    });
                Code::call(format!("list::{name}"), Vec::from_iter(values), ty.clone())
            }
            _ => Code::new(Op::Never, [], ty.clone()),
        }
    }

    fn len(&mut self, list: &'e Expr) -> Code {
        if self.is_chain(list) {
            return self.folded(list, Code::int(0), |_, count, _| {
                Code::numeric("add", [count, Code::int(1)])
            });
        }
        Code::call("list::len", [self.whole(list).borrowed()], Ty::Int)
    }

    fn reduced(&mut self, name: &str, list: &'e Expr, ty: &Ty) -> Code {
        let (step, real, integer) = match name {
            "sum" => ("add", 0.0, 0),
            "product" => ("mul", 1.0, 1),
            "least" => ("min", f64::INFINITY, i128::MAX),
            _ => ("max", f64::NEG_INFINITY, i128::MIN),
        };
        let start = match ty {
            Ty::Float | Ty::Real => Op::Real(real),
            Ty::Integer => Op::Integer(integer),
            _ if real.is_finite() => Op::Int(integer as i64),
            // No size is infinite, so an empty list is an error.
            _ => {
                let list = self.value(list);
                let list = self.kept(list).borrowed();
                let place = Code::call(format!("list::arg{step}"), [list.clone()], Ty::Int);
                return Code::call("list::index", [list, place], ty.clone());
            }
        };
        self.folded(list, Code::new(start, [], ty.clone()), |_, so_far, item| {
            Code::numeric(step, [so_far, item])
        })
    }

    fn on_optional(&mut self, name: &str, args: &'e [Expr], ty: &Ty) -> Code {
        let optional = self.whole(&args[0]);
        let otherwise = match name {
            "is_none" | "is_none_or" => Code::bool(true),
            "is_some" | "is_some_and" => Code::bool(false),
            "unwrap_or" => self.block(|this| this.apply(&args[1], [])),
            "map_or" => self.whole(&args[1]),
            _ => Code::new(Op::Absent, [], ty.clone()),
        };
        self.if_present(optional, otherwise, |this, value| match name {
            "is_some" | "is_none" => Code::bool(name == "is_some"),
            "unwrap_or" => value,
            _ => this.apply(&args[args.len() - 1], [value]),
        })
    }
}
