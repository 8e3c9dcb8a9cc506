//! Going through a list without building it.

use super::{
    code::{Code, Op, Source, Stmt},
    planner::{Planner, is_splice},
};
use crate::typed::{Expr, Kind, Ty};

/// Adds the statements that use one item. It is called once, wherever the loop's body is.
pub(super) type Body<'f, 'e> = &'f mut dyn FnMut(&mut Planner<'e>, Code);

const CHAINED: [&str; 5] = ["positions", "map", "flat_map", "filter", "enumerate"];

impl<'e> Planner<'e> {
    /// Whether a list is cheaper to go through than to build.
    pub(super) fn is_chain(&self, list: &Expr) -> bool {
        match &list.written().kind {
            Kind::Range { .. } | Kind::Repeat => true,
            Kind::Builtin(builtin) => CHAINED.contains(&builtin.runtime),
            Kind::Local(local) => self.deferred.contains_key(&local.id),
            _ => false,
        }
    }

    pub(super) fn each(&mut self, list: &'e Expr, body: Body<'_, 'e>) {
        let (args, Ty::List(item)) = (&list.args[..], &list.ty) else { return };
        match list.kind {
            Kind::Local(ref local) if let Some(&value) = self.deferred.get(&local.id) => {
                self.each(value, body)
            }
            Kind::Splice => self.each(&args[0], body),
            Kind::Widen if matches!(args[0].ty, Ty::List(_)) => {
                self.each(&args[0], &mut |this, each| {
                    let converted = this.convert(each, item);
                    body(this, converted);
                })
            }
            Kind::Block(ref bindings) => {
                let result = self.lets(bindings, args);
                self.each(result, body);
            }
            Kind::Range { closed } => {
                let (start, end) = (self.whole(&args[0]), self.whole(&args[1]));
                let end = if closed { Code::numeric("add", [end, Code::int(1)]) } else { end };
                self.repeat(Source::Range(start, end), Ty::Int, body);
            }
            Kind::Repeat => {
                let value = self.value(&args[0]);
                let (value, count) = (self.kept(value), self.whole(&args[1]));
                self.repeat(Source::Range(Code::int(0), count), Ty::Int, &mut |this, _| {
                    body(this, value.clone())
                });
            }
            Kind::Builtin(builtin) if CHAINED.contains(&builtin.runtime) => {
                self.link(builtin.runtime, args, item, body)
            }
            _ => {
                let list = self.value(list);
                self.each_item(list, body);
            }
        }
    }

    /// One link of a chain, whose items have this type.
    fn link(&mut self, name: &str, args: &'e [Expr], item: &Ty, body: Body<'_, 'e>) {
        match name {
            "positions" => {
                let shape = self.value(&args[0]);
                self.each_position(shape, body);
            }
            "map" => self.each(&args[0], &mut |this, each| {
                let result = this.apply(&args[1], [each]);
                body(this, result);
            }),
            "flat_map" => self.each(&args[0], &mut |this, each| {
                let inner = this.enter(&args[1], [each]);
                this.each(inner, body);
            }),
            "filter" => self.each(&args[0], &mut |this, each| {
                let each = this.kept(each);
                let passes = this.apply(&args[1], [each.clone()]);
                this.only_if(passes, |this| body(this, each));
            }),
            _ => {
                let count = self.declare(Code::int(0));
                self.each(&args[0], &mut |this, each| {
                    let pair = this.kept(Code::new(
                        Op::Pair,
                        [Code::get(count, Ty::Int), each],
                        item.clone(),
                    ));
                    this.count_one(count);
                    body(this, pair);
                });
            }
        }
    }

    pub(super) fn count_one(&mut self, count: usize) {
        self.statements.push(Stmt::Set(
            count,
            Code::numeric("add", [Code::get(count, Ty::Int), Code::int(1)]),
        ));
    }

    pub(super) fn only_if(&mut self, condition: Code, then: impl FnOnce(&mut Self)) {
        let (statements, ()) = self.apart(then);
        self.statements.push(Stmt::If(condition, statements));
    }

    pub(super) fn each_position(&mut self, shape: Code, body: Body<'_, 'e>) {
        let shape = self.kept(shape).borrowed();
        self.repeat(Source::Positions(shape), Ty::Int.list(), body);
    }

    pub(super) fn each_item(&mut self, list: Code, body: Body<'_, 'e>) {
        if let Ty::List(item) = list.ty.clone() {
            self.repeat(Source::Items(list.borrowed()), Ty::clone(&item), body);
        }
    }

    fn repeat(&mut self, source: Source, item: Ty, body: Body<'_, 'e>) {
        let variable = self.variable();
        let (statements, ()) = self.apart(|this| body(this, Code::get(variable, item)));
        self.statements.push(Stmt::For(variable, source, statements));
    }

    /// A list of the items that `fill` pushes.
    pub(super) fn built(&mut self, ty: &Ty, fill: impl FnOnce(&mut Self, Body<'_, 'e>)) -> Code {
        let list = self.declare(Code::new(Op::Items, [], ty.clone()));
        fill(self, &mut |this, item| this.statements.push(Stmt::Push(list, item)));
        Code::get(list, ty.clone())
    }

    pub(super) fn collected(&mut self, chain: &'e Expr) -> Code {
        self.built(&chain.ty, |this, push| this.each(chain, push))
    }

    /// A list of items and splices.
    pub(super) fn joined(&mut self, parts: &'e [Expr], ty: &Ty) -> Code {
        self.built(ty, |this, push| {
            for part in parts {
                if is_splice(part) {
                    this.each(part, push);
                } else {
                    let item = this.value(part);
                    push(this, item);
                }
            }
        })
    }

    /// `start`, combined with each item in turn.
    pub(super) fn folded(
        &mut self,
        list: &'e Expr,
        start: Code,
        mut step: impl FnMut(&mut Self, Code, Code) -> Code,
    ) -> Code {
        let ty = start.ty.clone();
        let result = self.declare(start);
        self.each(list, &mut |this, item| {
            let next = step(this, Code::get(result, ty.clone()), item);
            this.statements.push(Stmt::Set(result, next));
        });
        Code::get(result, ty)
    }

    /// What `found` makes of the first item for which the test gives `wanted`, or else `otherwise`.
    pub(super) fn searched(
        &mut self,
        [list, test]: [&'e Expr; 2],
        wanted: bool,
        otherwise: Code,
        found: impl Fn(&mut Self, Code) -> Code,
    ) -> Code {
        let ty = otherwise.ty.clone();
        let result = self.declare(otherwise);
        let (search, ()) = self.apart(|this| {
            this.each(list, &mut |this, item| {
                let item = this.kept(item);
                let passes = this.apply(test, [item.clone()]);
                this.only_if(if wanted { passes } else { passes.not() }, |this| {
                    let value = found(this, item);
                    this.statements.extend([Stmt::Set(result, value), Stmt::Found(result)]);
                });
            });
        });
        self.statements.push(Stmt::Search(result, search));
        Code::get(result, ty)
    }
}
