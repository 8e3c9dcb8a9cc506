//! The tensors that a step reads: the op's inputs, earlier results, and constants.

use syn::{Expr, ExprCall};

use super::case::{CaseChecker, Tensors};
use crate::{
    model::{AttrType, DType, Version, domain_of, ranks_of},
    source::Text,
    syntax::name_of,
    typed::{
        Ty,
        body::{ConstantType, Operand},
    },
};

impl CaseChecker<'_, '_> {
    /// Checks an expression that stands for tensors. A plain value is a constant, if there is an
    /// input with the `wanted` domain to give it an element type.
    pub fn tensors(
        &mut self,
        text: &Text,
        expr: &Expr,
        wanted: Option<&[DType]>,
    ) -> Option<Tensors> {
        if let Some(call) = self.as_call(expr) {
            return self.call(text, call, 1)?.pop();
        }
        if let Some(name) = name_of(expr) {
            if let Some(named) = self.named.iter_mut().find(|named| *named.name == name) {
                named.is_used = true;
                return named.tensors.clone();
            }
            if let Some(own) = self.own_tensors(&name) {
                return Some(own);
            }
            if self.scope.find(&name).is_none() {
                let inputs = self.version.inputs.iter().map(|input| &input.name);
                let steps = self.named.iter().map(|named| &named.name);
                let known: Vec<_> = inputs.chain(steps).cloned().collect();
                self.error(text, expr, format!("no input or earlier step is named `{name}`"))
                    .suggest(&name, known);
                return None;
            }
        }
        match (expr, wanted) {
            (Expr::Call(call), _) if name_of(&call.func).as_deref() == Some("tensor") => {
                self.typed_constant(text, call)
            }
            (Expr::Call(call), None) => {
                self.error(
                    text,
                    &call.func,
                    "an op is called with its dialect, as in `onnx.Relu(x)`",
                );
                None
            }
            (_, Some(domain)) => self.constant(text, expr, domain, None),
            (_, None) => {
                let message = "expected a call of an op, a tensor's name or `tensor(TYPE, VALUE)`";
                self.error(text, expr, message).help(match expr {
                    Expr::If(_) | Expr::Match(_) => {
                        "to choose between steps, write cases: `{when: RULE, steps: ...}`"
                    }
                    Expr::Binary(_) | Expr::Unary(_) => {
                        "arithmetic on tensors is a call, such as `onnx.Mul(a, b)`; other values \
                         are named in the op's `let`"
                    }
                    _ => "the values of rules are named in the op's `let`",
                });
                None
            }
        }
    }

    /// An input of the op, or a tensor attribute.
    fn own_tensors(&self, name: &str) -> Option<Tensors> {
        let Version { inputs, attrs, .. } = self.version;
        let is_guarded = self.present.iter().any(|present| present == name);
        if let Some(index) = inputs.iter().position(|input| *input.name == name) {
            let input = &inputs[index];
            let is_optional = (input.optional || !input.present) && input.or_attr.is_none();
            let ranks = ranks_of(&input.patterns[0]);
            return Some(Tensors {
                operand: Operand::Input(index),
                domain: domain_of(&input.patterns[0], self.version),
                rank: (input.patterns.len() == 1 && ranks.start() == ranks.end())
                    .then(|| *ranks.end()),
                is_list: input.variadic,
                may_be_absent: is_optional && !input.variadic && !is_guarded,
            });
        }
        let index =
            attrs.iter().position(|attr| *attr.name == name && attr.ty == AttrType::Tensor)?;
        let tensors = Tensors::one(Operand::Attr(index), DType::ALL.to_vec());
        Some(Tensors { may_be_absent: attrs[index].optional && !is_guarded, ..tensors })
    }

    /// `tensor(T, 0.5)`
    fn typed_constant(&mut self, text: &Text, call: &ExprCall) -> Option<Tensors> {
        let [dtype, value] = call.args.iter().collect::<Vec<_>>()[..] else {
            self.error(
                text,
                call,
                "`tensor` takes an element type and a value, as in `tensor(T, 0.5)`",
            );
            return None;
        };
        let rule = self.rule(text, dtype, Some(&Ty::DType))?;
        let domain = domain_of(&name_of(dtype).unwrap_or_default(), self.version);
        let dtype = ConstantType::Argument(self.argument(AttrType::DType, rule));
        self.constant(text, value, &domain, Some(dtype))
    }

    fn constant(
        &mut self,
        text: &Text,
        expr: &Expr,
        allowed: &[DType],
        dtype: Option<ConstantType>,
    ) -> Option<Tensors> {
        let (part, rule) = self.rule(text, expr, None)?;
        let value = rule.expr.ty.present().settled();
        let (item, rank) = if let Ty::List(item) = &value { (&**item, 1) } else { (&value, 0) };
        let (kinds, usual, holds): (_, &[DType], fn(&DType) -> bool) = match item {
            Ty::Int => {
                ([AttrType::Int, AttrType::Ints], &[DType::I64, DType::I32, DType::F32], |d| {
                    *d != DType::Bool
                })
            }
            Ty::Float => ([AttrType::Float, AttrType::Floats], &[DType::F32], |d| {
                *d != DType::Bool && !d.is_integer()
            }),
            Ty::Bool => ([AttrType::Bool, AttrType::Bools], &[], |d| *d == DType::Bool),
            _ => {
                self.error(text, expr, format!("a constant cannot be made of {}", rule.expr.ty))
                    .label("it takes a number, a bool or a list of those");
                return None;
            }
        };
        let domain: Vec<_> = allowed.iter().copied().filter(holds).collect();
        let Some(&usual) = usual.iter().find(|dtype| domain.contains(dtype)).or(domain.first())
        else {
            let allowed = crate::diagnostic::one_of(allowed.iter().map(|dtype| dtype.name()));
            self.error(
                text,
                expr,
                format!("expected elements of type {allowed}, found {}", rule.expr.ty),
            );
            return None;
        };
        let may_be_absent = self.may_be_absent(expr, &rule);
        let argument = self.argument(kinds[rank], (part, rule));
        let operand = Operand::Constant(argument, dtype.unwrap_or(ConstantType::Open(usual)));
        Some(Tensors { operand, domain, rank: Some(rank), is_list: false, may_be_absent })
    }
}
