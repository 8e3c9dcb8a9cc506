//! Unary and binary operators, and casts.

use quote::ToTokens;
use syn::{BinOp, Expr, ExprBinary, ExprCast, ExprUnary, Lit, UnOp};

use super::{
    checker::{Checker, Typed},
    ty::Ty,
};

impl Checker<'_, '_> {
    pub(super) fn unary(&mut self, unary: &ExprUnary) -> Option<Typed> {
        match (&unary.op, &*unary.expr) {
            (UnOp::Neg(_), Expr::Lit(number))
                if matches!(number.lit, Lit::Int(_) | Lit::Float(_)) =>
            {
                self.literal(&number.lit, true)
            }
            (UnOp::Neg(_), operand) => {
                let operand = self.number(operand)?;
                let method = if operand.ty == Ty::Float { "float_neg" } else { "neg" };
                Some(self.call(operand.ty.clone(), method, &[&operand]))
            }
            (UnOp::Not(_), operand) => {
                let operand = self.expect(operand, &Ty::Bool)?;
                Some(self.call(Ty::Bool, "not", &[&operand]))
            }
            (other, _) => {
                self.error(other, "rules have no pointers and no power operator")
                    .label("write a square as `x * x`");
                None
            }
        }
    }

    fn number(&mut self, expr: &Expr) -> Option<Typed> {
        let value = self.expr(expr)?;
        if !value.ty.fits(&Ty::Float) {
            self.mismatch(expr, &value.ty, &Ty::Int);
            return None;
        }
        Some(Typed::new(value.ty.settled(), value.atom))
    }

    pub(super) fn binary(&mut self, binary: &ExprBinary) -> Option<Typed> {
        let (method, swapped) = match binary.op {
            BinOp::And(_) => return self.short_circuit(binary, false),
            BinOp::Or(_) => return self.short_circuit(binary, true),
            BinOp::Eq(_) => return self.equality(binary, "eq"),
            BinOp::Ne(_) => return self.equality(binary, "ne"),
            BinOp::Rem(_) => {
                let (a, b) =
                    (self.expect(&binary.left, &Ty::Int), self.expect(&binary.right, &Ty::Int));
                return Some(self.call(Ty::Int, "rem", &[&a?, &b?]));
            }
            BinOp::Add(_) => ("add", false),
            BinOp::Sub(_) => ("sub", false),
            BinOp::Mul(_) => ("mul", false),
            BinOp::Div(_) => ("div", false),
            BinOp::Lt(_) => ("lt", false),
            BinOp::Le(_) => ("le", false),
            BinOp::Gt(_) => ("lt", true),
            BinOp::Ge(_) => ("le", true),
            _ => return self.no_operator(&binary.op),
        };
        let (a, b) = (self.number(&binary.left), self.number(&binary.right));
        let (a, b) = if swapped { (b?, a?) } else { (a?, b?) };
        let ty = a.ty.unify(&b.ty)?;
        let prefix = if ty == Ty::Float { "float_" } else { "" };
        let ty = if matches!(method, "lt" | "le") { Ty::Bool } else { ty };
        Some(self.call(ty, &format!("{prefix}{method}"), &[&a, &b]))
    }

    fn no_operator(&mut self, operator: &BinOp) -> Option<Typed> {
        let message = format!("rules have no operator `{}`", operator.to_token_stream());
        let error = self.error(operator, message);
        match operator {
            BinOp::BitAnd(_) => error.label("did you mean `&&`?"),
            BinOp::BitOr(_) => error.label("did you mean `||`?"),
            _ => error.help("the arithmetic operators are `+ - * / %`"),
        };
        None
    }

    /// `&&` and `||`: a left side that equals `decisive` is the result.
    fn short_circuit(&mut self, binary: &ExprBinary, decisive: bool) -> Option<Typed> {
        let left = self.expect(&binary.left, &Ty::Bool);
        let right = self.deferred(&[], |this| this.expect(&binary.right, &Ty::Bool))?;
        let decided = self.deferred(&[], |_| Some(Typed::bool(decisive)))?;
        let (then, otherwise) = if decisive { (decided, right) } else { (right, decided) };
        Some(self.call(Ty::Bool, "branch", &[&left?, &then, &otherwise]))
    }

    fn equality(&mut self, binary: &ExprBinary, method: &str) -> Option<Typed> {
        let (a, b) = (self.expr(&binary.left), self.expr(&binary.right));
        let (a, b) = (a?, b?);
        self.check_enum_value(&a.ty, &binary.right)?;
        self.check_enum_value(&b.ty, &binary.left)?;
        if !a.ty.unify(&b.ty).is_some_and(|ty| ty.is_plain()) {
            let culprit = if a.ty.is_plain() { &b.ty } else { &a.ty };
            let culprit = if culprit.is_plain() { &Ty::Any } else { culprit };
            return self.misuse(binary, culprit, format!("cannot compare {} with {}", a.ty, b.ty));
        }
        Some(self.call(Ty::Bool, method, &[&a, &b]))
    }

    pub(super) fn cast(&mut self, cast: &ExprCast) -> Option<Typed> {
        let value = self.expr(&cast.expr)?;
        let value = match value.ty {
            Ty::Bool => self.call(Ty::Int, "trunc", &[&value]),
            _ if value.ty.fits(&Ty::Float) => value,
            _ => return self.misuse(&cast.expr, &value.ty, format!("cannot cast {}", value.ty)),
        };
        match cast.ty.to_token_stream().to_string().as_str() {
            "int" | "i64" if value.ty == Ty::Int => Some(value),
            "int" | "i64" => Some(self.call(Ty::Int, "trunc", &[&value])),
            "float" | "f64" => Some(Typed::new(Ty::Float, value.atom)),
            "f32" => Some(self.call(Ty::Float, "single", &[&value])),
            _ => {
                self.error(&cast.ty, "a cast is to `int`, `float` or `f32`");
                None
            }
        }
    }
}
