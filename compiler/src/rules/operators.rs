//! Unary and binary operators, and casts.

use quote::ToTokens;
use syn::{BinOp, Expr as Syntax, ExprBinary, ExprCast, ExprLit, ExprUnary, Lit, UnOp};

use super::{checker::Checker, place::Place};
use crate::typed::{Binary, Cast, Expr, Kind, Ty};

fn operator(written: &BinOp) -> Option<Binary> {
    macro_rules! same_names {
        ($($name:ident)*) => {
            match written { $(BinOp::$name(_) => Some(Binary::$name),)* _ => None }
        };
    }
    same_names!(Add Sub Mul Div Rem Eq Ne Lt Le Gt Ge And Or BitAnd BitOr BitXor Shl Shr)
}

impl Checker<'_, '_> {
    pub(super) fn unary(&mut self, unary: &ExprUnary) -> Option<Expr> {
        let (kind, operand) = match (&unary.op, &*unary.expr) {
            (
                UnOp::Neg(_),
                Syntax::Lit(ExprLit { lit: lit @ (Lit::Int(_) | Lit::Float(_)), .. }),
            ) if !self.is_in_map() => {
                return self.literal(lit, true);
            }
            (UnOp::Neg(_), operand) => (Kind::Neg, self.number(operand)?),
            (UnOp::Not(_), written) => {
                let operand = self.expr(written)?;
                match operand.ty {
                    Ty::Number | Ty::Integer => (Kind::Not, operand),
                    _ => (Kind::Not, self.require(operand, written, &Ty::Bool)?),
                }
            }
            (other, _) => {
                let fix = if self.is_in_map() { "`pow(a, b)`" } else { "`x * x`" };
                self.error(other, "rules have no pointers and no power operator")
                    .label(format!("write a square as {fix}"));
                return None;
            }
        };
        let ty = operand.ty.clone();
        Some(self.node(kind, [operand], ty))
    }

    pub(super) fn number(&mut self, expr: &Syntax) -> Option<Expr> {
        let value = self.expr(expr)?;
        self.as_number(value, expr)
    }

    fn as_number(&mut self, value: Expr, written: &Syntax) -> Option<Expr> {
        let ty = match value.ty {
            _ if self.is_in_map() => Ty::Number,
            Ty::Float | Ty::Integer | Ty::Real => value.ty.clone(),
            Ty::Optional(_) if self.is_in_formula() => {
                return self.misuse(
                    written,
                    &value.ty,
                    format!("expected a number, found {}", value.ty),
                );
            }
            _ => Ty::Int,
        };
        self.require(value, written, &ty)
    }

    pub(super) fn binary(&mut self, binary: &ExprBinary) -> Option<Expr> {
        let ExprBinary { left, right, .. } = binary;
        let on_elements = self.is_in_map() || self.is_in_formula();
        let (operator, a, b) = match operator(&binary.op) {
            Some(operator @ (Binary::Eq | Binary::Ne)) => return self.equality(binary, operator),
            Some(operator @ (Binary::And | Binary::Or)) => {
                (operator, self.expect(left, &Ty::Bool), self.expect(right, &Ty::Bool))
            }
            Some(Binary::Rem) if !on_elements => {
                (Binary::Rem, self.expect(left, &Ty::Int), self.expect(right, &Ty::Int))
            }
            Some(operator) if !operator.is_bitwise() => {
                (operator, self.number(left), self.number(right))
            }
            Some(operator) if on_elements => {
                let a = self.expr(left)?;
                match on_bools(operator).filter(|_| a.ty == Ty::Bool) {
                    Some(logical) => (logical, Some(a), self.expect(right, &Ty::Bool)),
                    None if self.is_in_formula() => (
                        operator,
                        self.require(a, left, &Ty::Integer),
                        self.expect(right, &Ty::Integer),
                    ),
                    None => (operator, self.as_number(a, left), self.number(right)),
                }
            }
            _ => return self.no_operator(&binary.op),
        };
        let (a, b) = (a?, b?);
        let ty = a.ty.unify(&b.ty)?;
        Some(self.operation(operator, [a, b], ty))
    }

    /// An operator on two values, which both become of type `ty` first.
    fn operation(&self, operator: Binary, operands: [Expr; 2], ty: Ty) -> Expr {
        let operands = operands.map(|operand| operand.widened(&ty));
        self.node(Kind::Binary(operator), operands, if operator.compares() { Ty::Bool } else { ty })
    }

    fn no_operator(&mut self, operator: &BinOp) -> Option<Expr> {
        let message = format!("rules have no operator `{}`", operator.to_token_stream());
        let error = self.error(operator, message);
        match operator {
            BinOp::BitAnd(_) => error.label("did you mean `&&`?"),
            BinOp::BitOr(_) => error.label("did you mean `||`?"),
            _ => error.help("the arithmetic operators are `+ - * / %`"),
        };
        None
    }

    fn equality(&mut self, binary: &ExprBinary, operator: Binary) -> Option<Expr> {
        let (a, b) = match (self.place, &*binary.right) {
            (Place::Map(version), Syntax::Lit(ExprLit { lit: text @ Lit::Str(_), .. })) => {
                (self.enum_attr(&binary.left, version), self.literal(text, false))
            }
            _ => (self.expr(&binary.left), self.expr(&binary.right)),
        };
        let (a, b) = (a?, b?);
        self.check_enum_value(&a.ty, &binary.right)?;
        self.check_enum_value(&b.ty, &binary.left)?;
        let Some(ty) = a.ty.unify(&b.ty).filter(Ty::is_plain) else {
            let culprit = if a.ty.is_plain() { &b.ty } else { &a.ty };
            let culprit = if culprit.is_plain() { &Ty::Any } else { culprit };
            return self.misuse(binary, culprit, format!("cannot compare {} with {}", a.ty, b.ty));
        };
        Some(self.operation(operator, [a, b], ty))
    }

    pub(super) fn cast(&mut self, cast: &ExprCast) -> Option<Expr> {
        let value = self.expr(&cast.expr)?;
        if !matches!(value.ty, Ty::Bool | Ty::Number) && !value.ty.fits(&Ty::Real) {
            return self.misuse(&cast.expr, &value.ty, format!("cannot cast {}", value.ty));
        }
        let float = if value.ty.is_element() { Ty::Real } else { Ty::Float };
        let (to, ty) = match (cast.ty.to_token_stream().to_string().as_str(), self.is_in_map()) {
            ("int", true) => (Cast::Int, Ty::Number),
            ("float", true) => (Cast::Float, Ty::Number),
            (_, true) => {
                self.error(&cast.ty, "expected `int` or `float`")
                    .help("the result is converted to the output's type in any case");
                return None;
            }
            ("int" | "i64", _) => (Cast::Int, Ty::Int),
            ("float" | "f64", _) => (Cast::Float, float),
            ("f32", _) => (Cast::Single, float),
            _ => return self.fail(&cast.ty, "a cast is to `int`, `float` or `f32`"),
        };
        Some(self.node(Kind::Cast(to), [value], ty))
    }
}

/// What an operator on bits means for bools.
fn on_bools(operator: Binary) -> Option<Binary> {
    match operator {
        Binary::BitAnd => Some(Binary::And),
        Binary::BitOr => Some(Binary::Or),
        Binary::BitXor => Some(Binary::Ne),
        _ => None,
    }
}
