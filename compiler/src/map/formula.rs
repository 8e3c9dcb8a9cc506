//! Checking an expression, and flattening it into calls on a lane.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{BinOp, Expr, Lit, Pat, Stmt, UnOp, ext::IdentExt};

use super::names::Source;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::model::Version;
use crate::source::{Span, Text};
use crate::syntax::span_of;

/// The type of an expression. A lane holds both as numbers.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Bool,
    Number,
}

impl Kind {
    fn described(self) -> &'static str {
        match self {
            Self::Bool => "a bool",
            Self::Number => "a number",
        }
    }
}

/// A variable of the generated function.
#[derive(Clone)]
pub(super) struct Value {
    pub(super) variable: Ident,
    pub(super) kind: Kind,
}

impl ToTokens for Value {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.variable.to_tokens(tokens);
    }
}

/// A block that runs only if it is chosen.
pub(super) struct Arm {
    block: TokenStream,
    kind: Kind,
}

pub(super) struct Formula<'a> {
    text: &'a Text,
    pub(super) version: &'a Version,
    diagnostics: &'a mut Diagnostics,
    statements: TokenStream,
    variables: usize,
    pub(super) locals: Vec<(String, Value)>,
    pub(super) operands: Vec<Source>,
    pub(super) uniforms: Vec<Source>,
    pub(super) attrs: Vec<usize>,
    /// The first part that needs fractions.
    pub(super) fraction: Option<Span>,
    /// The first part that needs integers.
    pub(super) bitwise: Option<Span>,
}

impl<'a> Formula<'a> {
    pub(super) fn new(text: &'a Text, version: &'a Version, sink: &'a mut Diagnostics) -> Self {
        Self {
            text,
            version,
            diagnostics: sink,
            statements: TokenStream::new(),
            variables: 0,
            locals: Vec::new(),
            operands: Vec::new(),
            uniforms: Vec::new(),
            attrs: Vec::new(),
            fraction: None,
            bitwise: None,
        }
    }

    /// The block that computes the whole expression.
    pub(super) fn body(&mut self, expr: &Expr) -> Option<TokenStream> {
        Some(self.arm(|this| this.value(expr))?.block)
    }

    pub(super) fn error(&mut self, at: &dyn ToTokens, message: String) -> &mut Diagnostic {
        self.diagnostics.error(span_of(self.text, at), message)
    }

    pub(super) fn fail<T>(&mut self, at: &dyn ToTokens, message: &str) -> Option<T> {
        self.error(at, message.to_owned());
        None
    }

    pub(super) fn needs_fractions(&mut self, at: &dyn ToTokens) {
        self.fraction.get_or_insert(span_of(self.text, at));
    }

    /// Binds the result of a method of the lane to a new variable.
    pub(super) fn emit(&mut self, kind: Kind, call: TokenStream) -> Value {
        self.enter(Arm { block: quote!(lane.#call), kind })
    }

    /// Runs an arm, whatever the conditions.
    pub(super) fn enter(&mut self, Arm { block, kind }: Arm) -> Value {
        let variable = format_ident!("v{}", self.variables);
        self.variables += 1;
        self.statements.extend(quote!(let #variable = #block;));
        Value { variable, kind }
    }

    pub(super) fn int(&mut self, value: i128) -> Value {
        let value = Literal::i128_unsuffixed(value);
        self.emit(Kind::Number, quote!(int(#value)))
    }

    pub(super) fn bool(&mut self, value: bool) -> Value {
        Value { kind: Kind::Bool, ..self.int(value.into()) }
    }

    pub(super) fn not(&mut self, value: &Value) -> Value {
        self.emit(Kind::Bool, quote!(not(#value)))
    }

    pub(super) fn arm(&mut self, compute: impl FnOnce(&mut Self) -> Option<Value>) -> Option<Arm> {
        let outer = std::mem::take(&mut self.statements);
        let result = compute(self);
        let statements = std::mem::replace(&mut self.statements, outer);
        result.map(|result| Arm { block: quote!({ #statements #result }), kind: result.kind })
    }

    /// `if condition { then } else { otherwise }`, where `at` is the source of the second arm.
    pub(super) fn choose(
        &mut self,
        condition: &Value,
        [then, otherwise]: [Arm; 2],
        at: &dyn ToTokens,
    ) -> Option<Value> {
        self.expect(then.kind, otherwise.kind, at)?;
        let blocks = [then.block, otherwise.block];
        Some(
            self.emit(then.kind, quote!(choose(#condition, #(#[inline(always)] |lane| #blocks),*))),
        )
    }

    fn expect(&mut self, wanted: Kind, found: Kind, at: &dyn ToTokens) -> Option<()> {
        if wanted == found {
            return Some(());
        }
        let message = format!("expected {}, found {}", wanted.described(), found.described());
        self.error(at, message).label(match wanted {
            Kind::Bool => "compare it, as in `x != 0`",
            Kind::Number => "`as int` makes it 0 or 1",
        });
        None
    }

    pub(super) fn typed(&mut self, wanted: Kind, expr: &Expr) -> Option<Value> {
        let value = self.value(expr)?;
        self.expect(wanted, value.kind, expr).map(|()| value)
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Option<Value> {
        match expr {
            Expr::Paren(inner) => self.value(&inner.expr),
            Expr::Lit(literal) => self.literal(&literal.lit),
            Expr::Path(_) => self.name(expr),
            Expr::Unary(unary) => self.unary(unary),
            Expr::Binary(binary) => self.binary(binary),
            Expr::Cast(cast) => self.cast(cast),
            Expr::Call(call) => self.call(call),
            Expr::MethodCall(call) => self.method(call),
            Expr::If(branch) => self.branch(branch),
            Expr::Match(choice) => self.match_enum(choice),
            Expr::Block(block) => self.block(&block.block),
            Expr::Field(_) | Expr::Index(_) => {
                self.fail(expr, "a `map` expression sees one element of each input, not tensors")
            }
            _ => self.fail(expr, "a `map` expression cannot hold this"),
        }
    }

    fn literal(&mut self, literal: &Lit) -> Option<Value> {
        if !literal.suffix().is_empty() {
            return self.fail(literal, "a number takes no suffix; the inputs decide the precision");
        }
        match literal {
            Lit::Bool(value) => Some(self.bool(value.value)),
            Lit::Int(value) => match value.base10_parse::<u64>() {
                Ok(value) => Some(self.int(value.into())),
                Err(_) => self.fail(literal, "this integer does not fit in 64 bits"),
            },
            Lit::Float(value) => match value.base10_parse::<f64>() {
                Ok(value) if value.is_finite() => {
                    self.needs_fractions(literal);
                    Some(self.emit(Kind::Number, quote!(float(#value))))
                }
                _ => self.fail(literal, "this number is too large; infinity is `INFINITY`"),
            },
            _ => self.fail(literal, "expected a number or a bool"),
        }
    }

    fn unary(&mut self, unary: &syn::ExprUnary) -> Option<Value> {
        match unary.op {
            UnOp::Neg(_) => {
                let value = self.typed(Kind::Number, &unary.expr)?;
                Some(self.emit(Kind::Number, quote!(neg(#value))))
            }
            UnOp::Not(_) => {
                let value = self.value(&unary.expr)?;
                if value.kind == Kind::Bool {
                    return Some(self.not(&value));
                }
                let ones = self.int(-1);
                Some(self.bits(quote!(Xor), [value, ones], &unary.op))
            }
            _ => self.fail(&unary.op, "this is no operator here; a power is `pow(a, b)`"),
        }
    }

    fn bits(&mut self, how: TokenStream, [a, b]: [Value; 2], at: &dyn ToTokens) -> Value {
        self.bitwise.get_or_insert(span_of(self.text, at));
        self.emit(Kind::Number, quote!(bits(map::Bits::#how, #a, #b)))
    }

    fn binary(&mut self, binary: &syn::ExprBinary) -> Option<Value> {
        let syn::ExprBinary { left, op, right, .. } = binary;
        if let (BinOp::Eq(_) | BinOp::Ne(_), Expr::Lit(syn::ExprLit { lit: Lit::Str(name), .. })) =
            (op, &**right)
        {
            let equal = self.enum_is(left, name)?;
            return Some(if matches!(op, BinOp::Eq(_)) { equal } else { self.not(&equal) });
        }
        let a = match op {
            BinOp::And(_) | BinOp::Or(_) => self.typed(Kind::Bool, left),
            BinOp::Eq(_) | BinOp::Ne(_) => self.value(left),
            BinOp::BitAnd(_) | BinOp::BitOr(_) | BinOp::BitXor(_) => self.value(left),
            _ => self.typed(Kind::Number, left),
        }?;
        if a.kind == Kind::Bool
            && let BinOp::And(_) | BinOp::BitAnd(_) | BinOp::Or(_) | BinOp::BitOr(_) = op
        {
            let is_and = matches!(op, BinOp::And(_) | BinOp::BitAnd(_));
            let open = self.arm(|this| this.typed(Kind::Bool, right))?;
            let decided = self.arm(|this| Some(this.bool(!is_and)))?;
            return self.choose(&a, if is_and { [open, decided] } else { [decided, open] }, right);
        }
        let b = self.typed(a.kind, right)?;
        Some(match op {
            BinOp::Add(_) => self.emit(Kind::Number, quote!(add(#a, #b))),
            BinOp::Sub(_) => self.emit(Kind::Number, quote!(sub(#a, #b))),
            BinOp::Mul(_) => self.emit(Kind::Number, quote!(mul(#a, #b))),
            BinOp::Div(_) => self.emit(Kind::Number, quote!(div(#a, #b))),
            BinOp::Rem(_) => self.emit(Kind::Number, quote!(rem(#a, #b))),
            BinOp::Eq(_) => self.emit(Kind::Bool, quote!(eq(#a, #b))),
            BinOp::Lt(_) => self.emit(Kind::Bool, quote!(lt(#a, #b))),
            BinOp::Le(_) => self.emit(Kind::Bool, quote!(le(#a, #b))),
            BinOp::Gt(_) => self.emit(Kind::Bool, quote!(lt(#b, #a))),
            BinOp::Ge(_) => self.emit(Kind::Bool, quote!(le(#b, #a))),
            BinOp::BitAnd(_) => self.bits(quote!(And), [a, b], op),
            BinOp::BitOr(_) => self.bits(quote!(Or), [a, b], op),
            BinOp::BitXor(_) if a.kind == Kind::Number => self.bits(quote!(Xor), [a, b], op),
            BinOp::Shl(_) => self.bits(quote!(Left), [a, b], op),
            BinOp::Shr(_) => self.bits(quote!(Right), [a, b], op),
            BinOp::Ne(_) | BinOp::BitXor(_) => {
                let equal = self.emit(Kind::Bool, quote!(eq(#a, #b)));
                self.not(&equal)
            }
            _ => return self.fail(op, "a `map` expression cannot assign"),
        })
    }

    fn cast(&mut self, cast: &syn::ExprCast) -> Option<Value> {
        let value = self.value(&cast.expr)?;
        match cast.ty.to_token_stream().to_string().as_str() {
            "int" if value.kind == Kind::Number => {
                return Some(self.emit(Kind::Number, quote!(round(map::Rounding::Trunc, #value))));
            }
            "int" => {}
            "float" => self.needs_fractions(cast),
            _ => {
                self.error(&cast.ty, "expected `int` or `float`".to_owned())
                    .help("the result is converted to the output's type in any case");
                return None;
            }
        }
        Some(Value { kind: Kind::Number, ..value })
    }

    fn branch(&mut self, branch: &syn::ExprIf) -> Option<Value> {
        let Some((_, otherwise)) = &branch.else_branch else {
            return self.fail(&branch.if_token, "this `if` needs an `else`");
        };
        let condition = self.typed(Kind::Bool, &branch.cond)?;
        let then = self.arm(|this| this.block(&branch.then_branch));
        let arms = [then?, self.arm(|this| this.value(otherwise))?];
        self.choose(&condition, arms, otherwise)
    }

    fn block(&mut self, block: &syn::Block) -> Option<Value> {
        let Some((Stmt::Expr(result, None), lets)) = block.stmts.split_last() else {
            return self.fail(block, "a block ends with its value, and no `;` after it");
        };
        let outer = self.locals.len();
        for statement in lets {
            let Stmt::Local(syn::Local { pat: Pat::Ident(name), init: Some(init), .. }) = statement
            else {
                return self.fail(statement, "expected `let name = value;`");
            };
            let value = self.value(&init.expr)?;
            self.locals.push((name.ident.unraw().to_string(), value));
        }
        let value = self.value(result);
        self.locals.truncate(outer);
        value
    }
}
