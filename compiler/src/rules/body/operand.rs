//! The tensors that a step reads: the op's inputs, earlier results, and constants.

use syn::{Expr, ExprArray, ExprCall};

use super::{
    case::{CaseChecker, Tensors},
    form::all,
    names::{Meaning, Part},
};
use crate::{
    model::{AttrType, DType, Version, domain_of, ranks_of},
    rules::lists::spliced,
    source::Text,
    syntax::name_of,
    typed::{
        Ty,
        body::{ConstantType, Operand},
    },
};

const NO_TENSOR: &str = "expected a call of an op, a tensor's name or `tensor(TYPE, VALUE)`";

impl CaseChecker<'_, '_> {
    /// Checks an expression that stands for tensors. A plain value is a constant, if there is an
    /// input with the `wanted` domain to give it an element type.
    pub fn tensors(
        &mut self,
        text: &Text,
        expr: &Expr,
        wanted: Option<&[DType]>,
    ) -> Option<Tensors> {
        self.results(text, expr, 1, wanted)?.pop()
    }

    /// As [`tensors`](Self::tensors), for an expression that has `count` results.
    pub fn results(
        &mut self,
        text: &Text,
        expr: &Expr,
        count: usize,
        wanted: Option<&[DType]>,
    ) -> Option<Vec<Tensors>> {
        if let Some(call) = self.as_call(expr) {
            return self.call(text, call, count);
        }
        match expr {
            Expr::Paren(inner) => self.results(text, &inner.expr, count, wanted),
            Expr::Tuple(all_of) if all_of.elems.len() == count && count > 1 => {
                all(all_of.elems.iter().map(|each| self.tensors(text, each, wanted)))
            }
            Expr::If(branch) if self.gives_tensors(expr) => {
                self.if_else(text, branch, count, wanted)
            }
            Expr::Match(choice) if self.gives_tensors(expr) => {
                self.match_arms(text, choice, count, wanted)
            }
            Expr::Block(block) => self.block(text, &block.block, count, wanted),
            _ if count == 1 => self.single(text, expr, wanted).map(|one| vec![one]),
            _ => {
                self.error(text, expr, "only a call of an op has several results")
                    .help(format!("or write {count} tensors, as in `(a, b)`"));
                None
            }
        }
    }

    fn single(&mut self, text: &Text, expr: &Expr, wanted: Option<&[DType]>) -> Option<Tensors> {
        if let Some(name) = name_of(expr) {
            match self.read(&name) {
                Some(Some(Meaning::Tensors(tensors))) => {
                    let may_be_absent = tensors.may_be_absent && !self.present.contains(&name);
                    return Some(Tensors { may_be_absent, ..tensors });
                }
                Some(Some(Meaning::Rule(..))) => return self.computed(text, expr, wanted),
                Some(None) => return None,
                None => {}
            }
            if let Some(own) = self.own_tensors(&name) {
                return Some(own);
            }
            if name == "None" {
                let none = Tensors::one(Operand::Group(Vec::new()), DType::ALL.to_vec());
                return Some(Tensors { may_be_absent: true, ..none });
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
        match expr {
            Expr::Call(call) if name_of(&call.func).as_deref() == Some("tensor") => {
                self.typed_constant(text, call)
            }
            Expr::Call(call) if wanted.is_none() => {
                let message = "an op is called with its dialect, as in `onnx.Relu(x)`";
                self.error(text, &call.func, message);
                None
            }
            _ if !self.gives_tensors(expr) => self.computed(text, expr, wanted),
            Expr::Array(list) => self.group(text, list, wanted),
            Expr::MethodCall(call) => self.repetition(text, call, wanted),
            _ => {
                self.error(text, expr, NO_TENSOR)
                    .help("arithmetic on tensors is a call, such as `onnx.Mul(a, b)`");
                None
            }
        }
    }

    /// A rule that picks tensors, such as `xs[0]`, or that gives a constant.
    fn computed(&mut self, text: &Text, expr: &Expr, wanted: Option<&[DType]>) -> Option<Tensors> {
        let rule = self.rule(text, expr, None)?;
        let is_list = match (rule.ty().present(), wanted) {
            (Ty::Tensor(_), _) => false,
            (Ty::List(item), _) if matches!(item.present(), Ty::Tensor(_)) => true,
            (_, Some(domain)) => return self.constant(text, expr, rule, domain, None),
            (_, None) => {
                self.error(text, expr, NO_TENSOR).label(format!("this is {}", rule.ty()));
                return None;
            }
        };
        let may_be_absent = self.may_be_absent(expr, &rule);
        let picked = Tensors::one(Operand::Picked(self.argument(None, rule)), DType::ALL.to_vec());
        Some(Tensors { is_list, may_be_absent, ..picked })
    }

    /// `[a, b, ..rest]`
    fn group(
        &mut self,
        text: &Text,
        list: &ExprArray,
        wanted: Option<&[DType]>,
    ) -> Option<Tensors> {
        let members = all(list
            .elems
            .iter()
            .map(|member| self.tensors(text, spliced(member).unwrap_or(member), wanted)))?;
        Some(Tensors {
            is_list: true,
            may_be_absent: false,
            ..Tensors::any_of(members, Operand::Group)
        })
    }

    /// An input of the op, or a tensor attribute.
    pub fn own_tensors(&self, name: &str) -> Option<Tensors> {
        let Version { inputs, attrs, .. } = self.version;
        let is_guarded = self.present.iter().any(|present| present == name);
        if let Some(index) = inputs.iter().position(|input| *input.name == name) {
            let input = &inputs[index];
            let is_filled = input.or_attr.is_some() || input.default.is_some();
            let is_optional = (input.optional || !input.present) && !is_filled;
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
        let dtype = ConstantType::Argument(self.argument(Some(AttrType::DType), rule));
        let rule = self.rule(text, value, None)?;
        self.constant(text, value, rule, &domain, Some(dtype))
    }

    fn constant(
        &mut self,
        text: &Text,
        expr: &Expr,
        rule: Part,
        allowed: &[DType],
        dtype: Option<ConstantType>,
    ) -> Option<Tensors> {
        let value = rule.ty().present().settled();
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
            Ty::String | Ty::Enum(_) if dtype.is_some() || allowed == [DType::String] => {
                ([AttrType::String, AttrType::Strings], &[], |d| *d == DType::String)
            }
            _ => {
                self.error(text, expr, format!("a constant cannot be made of {}", rule.ty()))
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
                format!("expected elements of type {allowed}, found {}", rule.ty()),
            );
            return None;
        };
        let may_be_absent = self.may_be_absent(expr, &rule);
        let argument = self.argument(Some(kinds[rank]), rule);
        let operand = Operand::Constant(argument, dtype.unwrap_or(ConstantType::Open(usual)));
        Some(Tensors { operand, domain, rank: Some(rank), is_list: false, may_be_absent })
    }
}
