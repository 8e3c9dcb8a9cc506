//! Checking one rule, and writing it as a straight line of calls on the runtime's `Context`.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::Expr;

use super::{library::Library, scope::Scope, ty::Ty};
use crate::{
    diagnostic::Diagnostic,
    source::{Span, Text},
    syntax::span_of,
};

/// The most expressions that may enclose one another, counted through `let`s and functions.
const MAX_DEPTH: usize = 200;
/// The most parts of a type. Pairs of pairs would otherwise double it with each `let`.
const MAX_TYPE_PARTS: usize = 32;

/// A checked rule. Its code needs `cx`, `rt` and the variables of the names that it uses.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub ty: Ty,
    pub statements: TokenStream,
    pub value: TokenStream,
    pub(super) uses: Uses,
}

/// What a rule depends on.
#[derive(Clone, Debug, Default)]
pub(super) struct Uses {
    /// Entries of the scope.
    pub names: BTreeSet<usize>,
    /// The longest chain of function calls.
    pub call_depth: usize,
    /// Whether it is unknown until the kernel has run.
    pub data: bool,
    /// Whether it wraps an axis, which rejects one that is out of range.
    pub axis: bool,
}

/// A checked expression: a variable or a constant, so that it can be repeated and nested.
#[derive(Clone, Debug)]
pub(super) struct Typed {
    pub ty: Ty,
    pub atom: TokenStream,
}

impl Typed {
    pub fn new(ty: Ty, atom: TokenStream) -> Self {
        Self { ty, atom }
    }

    pub fn int(value: i64) -> Self {
        let literal = proc_macro2::Literal::i64_unsuffixed(value);
        Self::new(Ty::Int, quote!(rt::Val::int(#literal)))
    }

    pub fn bool(value: bool) -> Self {
        Self::new(Ty::Bool, quote!(rt::Val::bool(#value)))
    }

    pub fn absent() -> Self {
        Self::new(Ty::Any.optional(), quote!(rt::Val::Absent))
    }
}

impl ToTokens for Typed {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.atom.to_tokens(tokens);
    }
}

/// Its methods give `None` once an error has been reported.
pub(crate) struct Checker<'c, 'l> {
    pub(super) library: &'c mut Library<'l>,
    pub(super) scope: &'c mut Scope,
    pub(super) text: Text,
    pub(super) locals: Vec<(String, Typed)>,
    pub(super) uses: Uses,
    pub(super) in_constraint: bool,
    statements: TokenStream,
}

impl<'c, 'l> Checker<'c, 'l> {
    pub fn new(library: &'c mut Library<'l>, scope: &'c mut Scope, text: &Text) -> Self {
        let (locals, uses, statements) = Default::default();
        Self { library, scope, text: text.clone(), locals, uses, in_constraint: false, statements }
    }

    /// Checks the whole text, which must have the `wanted` type if there is one.
    pub fn check(mut self, wanted: Option<&Ty>) -> Option<Rule> {
        let tree = self.parse(self.text.clone())?;
        let result = match wanted {
            Some(wanted) => self.expect(&tree, wanted),
            None => self.expr(&tree),
        };
        result.map(|result| self.finish(result))
    }

    /// Parses a part of a spec, and makes it the text that errors point into.
    pub(super) fn parse(&mut self, text: Text) -> Option<Expr> {
        self.text = text;
        self.library.parse(&self.text)
    }

    pub(super) fn finish(self, result: Typed) -> Rule {
        Rule { ty: result.ty, statements: self.statements, value: result.atom, uses: self.uses }
    }

    pub(super) fn bind_local(&mut self, name: &str, value: Typed) {
        self.locals.push((name.to_owned(), value));
    }

    pub(super) fn span(&self, node: &dyn ToTokens) -> Span {
        span_of(&self.text, node)
    }

    pub(super) fn error(
        &mut self,
        node: &dyn ToTokens,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        let span = self.span(node);
        self.library.diagnostics.error(span, message)
    }

    pub(super) fn expr(&mut self, expr: &Expr) -> Option<Typed> {
        if self.library.depth >= MAX_DEPTH {
            self.error(expr, "this rule is nested too deeply, counting the names that it uses")
                .help("define each `let` and function after those that it uses");
            return None;
        }
        self.library.depth += 1;
        let result = self.dispatch(expr);
        self.library.depth -= 1;
        if result.as_ref()?.ty.parts().len() > MAX_TYPE_PARTS {
            self.error(expr, format!("the type of this has over {MAX_TYPE_PARTS} parts"));
            return None;
        }
        result
    }

    fn dispatch(&mut self, expr: &Expr) -> Option<Typed> {
        match expr {
            Expr::Paren(inner) => self.expr(&inner.expr),
            Expr::Lit(literal) => self.literal(&literal.lit, false),
            Expr::Path(path) => self.path(path),
            Expr::Field(field) => self.field(field),
            Expr::Unary(unary) => self.unary(unary),
            Expr::Binary(binary) => self.binary(binary),
            Expr::Cast(cast) => self.cast(cast),
            Expr::Array(array) => self.array(array),
            Expr::Repeat(repeat) => self.repeat(repeat),
            Expr::Range(range) => self.range(range),
            Expr::Index(index) => self.index(index),
            Expr::Tuple(tuple) => self.pair(tuple),
            Expr::Call(call) => self.function_call(call),
            Expr::MethodCall(call) => self.method_call(call),
            Expr::If(branch) => self.if_else(branch),
            Expr::Match(choice) => self.match_arms(choice),
            Expr::Block(block) if block.label.is_none() => self.block(&block.block),
            other => self.unsupported(other),
        }
    }

    fn unsupported(&mut self, expr: &Expr) -> Option<Typed> {
        let fix = match expr {
            Expr::Assign(_) => "write `==` to compare",
            Expr::Closure(_) => {
                "a closure can only be the argument of a method, as in `list.map(|x| x + 1)`"
            }
            Expr::Reference(_) => "leave out the `&`",
            Expr::ForLoop(_) | Expr::While(_) | Expr::Loop(_) => {
                "use `map`, `all` or `fold` on a list"
            }
            Expr::Macro(_) => "a list is written `[a, b]`",
            Expr::Let(_) => "`let` can only be the whole condition, as in `if let Some(x) = x`",
            _ => "rules have arithmetic, lists, `if`, `match` and calls",
        };
        self.error(expr, "this is not part of the rule language").label(fix);
        None
    }

    pub(super) fn expect(&mut self, expr: &Expr, wanted: &Ty) -> Option<Typed> {
        let value = self.expr(expr)?;
        if !value.ty.fits(wanted) {
            self.mismatch(expr, &value.ty, wanted);
            return None;
        }
        Some(value)
    }

    pub(super) fn mismatch(&mut self, node: &dyn ToTokens, found: &Ty, wanted: &Ty) {
        let fix = match (found, wanted) {
            (Ty::Int, Ty::Bool) => Some("compare it, as in `x != 0`"),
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
    pub(super) fn misuse(
        &mut self,
        node: &dyn ToTokens,
        found: &Ty,
        message: String,
    ) -> Option<Typed> {
        let error = self.error(node, message);
        if let Some(fix) = fix_for(found) {
            error.label(fix);
        }
        None
    }

    /// Evaluates code into a new variable.
    pub(super) fn assign(&mut self, ty: Ty, code: TokenStream) -> Typed {
        let variable = self.scope.temporary();
        self.statements.extend(quote!(let #variable = #code;));
        Typed::new(ty, variable.into_token_stream())
    }

    /// Calls a method of the runtime's `Context`.
    pub(super) fn call(&mut self, ty: Ty, method: &str, arguments: &[&dyn ToTokens]) -> Typed {
        let method = format_ident!("{method}");
        self.assign(ty, quote!(cx.#method(#(#arguments),*)))
    }

    /// Code that the runtime evaluates when it chooses to, with a value for each of `parameters`.
    pub(super) fn deferred(
        &mut self,
        parameters: &[Typed],
        body: impl FnOnce(&mut Self) -> Option<Typed>,
    ) -> Option<Typed> {
        let (outer, locals) = (std::mem::take(&mut self.statements), self.locals.len());
        let result = body(self);
        self.locals.truncate(locals);
        let statements = std::mem::replace(&mut self.statements, outer);
        let Typed { ty, atom } = result?;
        Some(Typed::new(ty, quote!(&mut |cx #(, #parameters)*| { #statements #atom })))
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
