//! Checking one expression, and giving its typed tree.

use quote::ToTokens;
use syn::Expr as Syntax;

use super::{
    library::Library,
    place::Place,
    progress::{Checked, Uses},
    scope::Scope,
};
use crate::{
    diagnostic::Diagnostic,
    source::{Span, Text},
    syntax::{extent, parse_formula, span_of},
    typed::{Expr, Kind, Local, Ty},
};

/// The most expressions that may enclose one another, counted through `let`s and functions.
const MAX_DEPTH: usize = 200;
/// The most parts of a type. Pairs of pairs would otherwise double it with each `let`.
const MAX_TYPE_PARTS: usize = 32;

/// Its methods give `None` once an error has been reported.
pub(super) struct Checker<'c, 'l> {
    pub library: &'c mut Library<'l>,
    pub scope: &'c mut Scope,
    pub place: Place<'c>,
    pub text: Text,
    pub locals: Vec<(Local, Ty)>,
    pub uses: Uses,
    /// The span of the innermost expression that is being checked.
    at: Span,
    bound: usize,
}

impl<'c, 'l> Checker<'c, 'l> {
    pub fn new(library: &'c mut Library<'l>, scope: &'c mut Scope, text: &Text) -> Self {
        let (locals, uses, bound) = Default::default();
        let (text, at) = (text.clone(), text.span);
        Self { library, scope, place: Place::Rule, text, locals, uses, at, bound }
    }

    pub fn at(self, place: Place<'c>) -> Self {
        Self { place, ..self }
    }

    /// Checks the whole text, which must have the `wanted` type if there is one.
    pub fn check(mut self, wanted: Option<&Ty>) -> Option<Checked> {
        let tree = self.parse(self.text.clone())?;
        let result = match wanted {
            Some(wanted) => self.expect(&tree, wanted),
            None => self.expr(&tree),
        };
        result.map(|result| self.finish(result))
    }

    /// Parses a part of a spec, and makes it the text that errors point into.
    pub fn parse(&mut self, text: Text) -> Option<Syntax> {
        self.at = text.span;
        self.text = text;
        if self.is_in_formula() {
            self.library.spend(0, self.at)?;
            return parse_formula(&self.text, self.library.diagnostics);
        }
        self.library.parse(&self.text)
    }

    pub fn finish(self, expr: Expr) -> Checked {
        Checked { expr, uses: self.uses }
    }

    pub fn is_in_map(&self) -> bool {
        matches!(self.place, Place::Map(_))
    }

    pub fn is_in_formula(&self) -> bool {
        matches!(self.place, Place::Formula(_))
    }

    pub fn bind_local(&mut self, name: Text, ty: Ty) -> Local {
        let local = Local { id: self.bound, name };
        self.bound += 1;
        self.locals.push((local.clone(), ty));
        local
    }

    /// Checks something whose locals end with it.
    pub fn enclosed<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.locals.len();
        let result = check(self);
        self.locals.truncate(outer);
        result
    }

    /// Tries a check, and forgets what it reports.
    pub fn quietly<T>(&mut self, check: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let reported = std::mem::take(self.library.diagnostics);
        let result = self.enclosed(check);
        *self.library.diagnostics = reported;
        result
    }

    /// A node for the expression that is being checked.
    pub fn node(&self, kind: Kind, args: impl Into<Vec<Expr>>, ty: Ty) -> Expr {
        Expr { kind, args: args.into(), ty, span: self.at }
    }

    /// The span of the expression that is being checked.
    pub fn here(&self) -> Span {
        self.at
    }

    pub fn span(&self, node: &dyn ToTokens) -> Span {
        span_of(&self.text, node)
    }

    pub fn error(&mut self, node: &dyn ToTokens, message: impl Into<String>) -> &mut Diagnostic {
        let span = self.span(node);
        self.library.diagnostics.error(span, message)
    }

    pub fn fail<T>(&mut self, node: &dyn ToTokens, message: impl Into<String>) -> Option<T> {
        self.error(node, message);
        None
    }

    pub fn expr(&mut self, expr: &Syntax) -> Option<Expr> {
        if self.library.depth >= MAX_DEPTH {
            self.error(expr, "this rule is nested too deeply, counting the names that it uses")
                .help("define each `let` and function after those that it uses");
            return None;
        }
        let outer = std::mem::replace(&mut self.at, self.text.span.slice(extent(expr)));
        self.library.depth += 1;
        let result = self.dispatch(expr);
        self.library.depth -= 1;
        self.at = outer;
        if result.as_ref()?.ty.size() > MAX_TYPE_PARTS {
            return self.fail(expr, format!("the type of this has over {MAX_TYPE_PARTS} parts"));
        }
        result
    }

    fn dispatch(&mut self, expr: &Syntax) -> Option<Expr> {
        match expr {
            Syntax::Paren(inner) => self.expr(&inner.expr),
            Syntax::Lit(syn::ExprLit { lit: syn::Lit::Str(_), .. }) if self.is_in_map() => {
                self.fail(expr, "expected a number or a bool")
            }
            Syntax::Lit(literal) => self.literal(&literal.lit, false),
            Syntax::Path(path) => self.path(path),
            Syntax::Unary(unary) => self.unary(unary),
            Syntax::Binary(binary) => self.binary(binary),
            Syntax::Cast(cast) => self.cast(cast),
            Syntax::Call(call) => self.function_call(call),
            Syntax::MethodCall(call) => self.method_call(call),
            Syntax::If(branch) => self.if_else(branch),
            Syntax::Match(choice) => self.match_arms(choice),
            Syntax::Block(block) if block.label.is_none() => self.block(&block.block),
            Syntax::Field(_) | Syntax::Index(_) if self.is_in_map() => {
                self.error(expr, "a `map` expression sees one element of each input, not tensors")
                    .help("a `formula` kernel sees shapes, and reads any element");
                None
            }
            _ if self.is_in_map() => self.fail(expr, "a `map` expression cannot hold this"),
            Syntax::Field(field) => self.field(field),
            Syntax::Array(array) => self.array(array),
            Syntax::Repeat(repeat) => self.repeat(repeat),
            Syntax::Range(range) => self.range(range),
            Syntax::Index(index) => self.index(index),
            Syntax::Tuple(tuple) => self.pair(tuple),
            other => self.unsupported(other),
        }
    }

    fn unsupported(&mut self, expr: &Syntax) -> Option<Expr> {
        let fix = match expr {
            Syntax::Assign(_) => "write `==` to compare",
            Syntax::Closure(_) => {
                "a closure can only be the argument of a method, as in `list.map(|x| x + 1)`"
            }
            Syntax::Reference(_) => "leave out the `&`",
            Syntax::ForLoop(_) | Syntax::While(_) | Syntax::Loop(_) => {
                "use `map`, `all` or `fold` on a list"
            }
            Syntax::Macro(_) => "a list is written `[a, b]`",
            Syntax::Let(_) => "`let` can only be the whole condition, as in `if let Some(x) = x`",
            _ => "rules have arithmetic, lists, `if`, `match` and calls",
        };
        self.error(expr, "this is not part of the rule language").label(fix);
        None
    }

    pub fn expect(&mut self, expr: &Syntax, wanted: &Ty) -> Option<Expr> {
        let value = self.expr(expr)?;
        self.require(value, expr, wanted)
    }

    /// The value of `expr` as one of the `wanted` type, which it must fit.
    pub fn require(&mut self, value: Expr, expr: &Syntax, wanted: &Ty) -> Option<Expr> {
        if !value.ty.fits(wanted) && !value.ty.as_in_rules().fits(wanted) {
            self.mismatch(expr, &value.ty, wanted);
            return None;
        }
        Some(value.widened(wanted))
    }

    pub fn mismatch(&mut self, node: &dyn ToTokens, found: &Ty, wanted: &Ty) {
        let fix = match (found, wanted) {
            (Ty::Int | Ty::Number | Ty::Integer | Ty::Real, Ty::Bool) => {
                Some("compare it, as in `x != 0`")
            }
            (Ty::Bool, Ty::Number) => Some("`as int` makes it 0 or 1"),
            (Ty::Bool, Ty::Int) if self.is_in_formula() => Some("`as int` makes it 0 or 1"),
            (Ty::Real, Ty::Int) => {
                Some("an element that may be a float is no position; `as int` makes it one")
            }
            (Ty::Tensor(_), Ty::Int) if self.is_in_formula() => {
                Some("name the position, as in `x[i, j]`")
            }
            (Ty::Float, Ty::Int) => Some("round it with `floor`, `ceil` or `as int`"),
            (Ty::List(item), _) if item.fits(wanted) => Some("take one item, as in `list[0]`"),
            (Ty::Tensor(_), Ty::List(_)) => {
                Some("write `.shape` for its dims, or `.values` for its elements")
            }
            _ => fix_for(found),
        };
        let error = self.error(node, format!("expected {wanted}, found {found}"));
        if let Some(fix) = fix {
            error.label(fix);
        }
    }

    /// Reports a value whose type does not allow what is done with it.
    pub fn misuse(&mut self, node: &dyn ToTokens, found: &Ty, message: String) -> Option<Expr> {
        let error = self.error(node, message);
        if let Some(fix) = fix_for(found) {
            error.label(fix);
        }
        None
    }
}

/// How to get at what is in a value that is rarely of use as it is.
fn fix_for(found: &Ty) -> Option<&'static str> {
    match found {
        Ty::Optional(_) => {
            Some("this may be absent: use `unwrap_or`, `map` or `if let Some(x) = ...`")
        }
        Ty::Tensor(_) => {
            Some("a tensor has `.shape`, `.rank`, `.size`, `.dtype`, `.value` and `.values`")
        }
        _ => None,
    }
}
