//! The names that a body gives, and the rules that read them.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Block, Expr, Pat, Stmt, ext::IdentExt};

use super::case::{CaseChecker, Tensors};
use crate::{
    model::AttrType,
    rules::{checker::Checker, lists::spliced, place::Place, progress::Checked},
    source::Text,
    syntax::{extent, name_of, span_of},
    typed::{Kind, Ty, body::Local},
};

/// A name that a step, a `let`, an `if let` or a closure gives.
pub(super) struct Named {
    pub name: Text,
    /// `None` if it has an error.
    pub meaning: Option<Meaning>,
    pub is_used: bool,
    /// An output may have the name of an input, and rules then see the input.
    pub is_seen_by_rules: bool,
}

#[derive(Clone)]
pub(super) enum Meaning {
    Tensors(Tensors),
    Rule(Local, Ty),
}

impl Meaning {
    pub fn into_local(self) -> (Local, Ty) {
        match self {
            Self::Rule(local, ty) => (local, ty),
            Self::Tensors(Tensors { operand, domain, is_list: true, .. }) => {
                (Local::Tensors(operand), Ty::tensor(&domain).list())
            }
            Self::Tensors(Tensors { operand, domain, may_be_absent, .. }) => {
                (Local::Tensor(operand), Ty::tensor(&domain).optional_if(may_be_absent))
            }
        }
    }
}

/// A checked rule within a step.
pub(super) struct Part {
    pub text: Text,
    pub locals: Vec<(usize, Local)>,
    pub checked: Checked,
}

impl Part {
    pub fn ty(&self) -> &Ty {
        &self.checked.expr.ty
    }
}

impl CaseChecker<'_, '_> {
    pub fn find(&self, name: &str) -> Option<usize> {
        self.named.iter().rposition(|named| *named.name == name)
    }

    /// What a name means, if the body gives it.
    pub fn read(&mut self, name: &str) -> Option<Option<Meaning>> {
        let at = self.find(name)?;
        self.named[at].is_used = true;
        Some(self.named[at].meaning.clone())
    }

    /// Checks an expression that is about to get a name.
    pub fn meaning(&mut self, text: &Text, expr: &Expr) -> Option<Meaning> {
        if self.gives_tensors(expr) {
            return self.tensors(text, expr, None).map(Meaning::Tensors);
        }
        let rule = self.rule(text, expr, None)?;
        let ty = rule.ty().settled();
        Some(Meaning::Rule(Local::Argument(self.argument(None, rule)), ty))
    }

    /// Gives the names in a pattern their meanings.
    pub fn bind(&mut self, text: &Text, pattern: &Pat, meaning: Meaning) -> Option<()> {
        match (pattern, meaning) {
            (Pat::Wild(_), _) => {}
            (Pat::Ident(name), meaning) if name.subpat.is_none() => {
                let name = Text::new(name.ident.unraw().to_string(), span_of(text, name));
                self.present.retain(|present| *present != *name);
                let meaning = Some(meaning);
                self.named.push(Named { name, meaning, is_used: false, is_seen_by_rules: true });
            }
            (Pat::Tuple(members), Meaning::Rule(pair, Ty::Pair(first, second)))
                if members.elems.len() == 2 =>
            {
                for (place, ty) in [first, second].iter().enumerate() {
                    let member = Local::Member(Box::new(pair.clone()), place);
                    self.bind(text, &members.elems[place], Meaning::Rule(member, Ty::clone(ty)))?;
                }
            }
            (_, meaning) => {
                let ty = meaning.into_local().1;
                self.error(text, pattern, format!("this pattern does not fit {ty}"));
                return None;
            }
        }
        Some(())
    }

    /// Checks something whose names end with it.
    pub fn enclosed<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let (named, present) = (self.named.len(), self.present.clone());
        let result = check(self);
        self.named.truncate(named);
        self.present = present;
        result
    }

    /// Checks a part of a step as a rule.
    pub fn rule(&mut self, text: &Text, expr: &Expr, wanted: Option<&Ty>) -> Option<Part> {
        let mut words = Vec::new();
        collect_words(expr.to_token_stream(), &mut words);
        let mut mentioned: Vec<_> = words.iter().filter_map(|word| self.find(word)).collect();
        mentioned.retain(|&at| self.named[at].is_seen_by_rules);
        mentioned.sort_unstable();
        mentioned.dedup();

        // A replacement may depend on what is known, since any of its forms is right.
        let place = if self.is_replacement() { Place::Constraint } else { Place::Rule };
        let mut checker = Checker::new(self.library, self.scope, text).at(place);
        let mut locals = Vec::new();
        for &at in &mentioned {
            let Named { name, meaning, .. } = &self.named[at];
            let (local, ty) = meaning.clone()?.into_local();
            locals.push((checker.bind_local(name.clone(), ty).id, local));
        }
        let result = match wanted {
            Some(wanted) => checker.expect(expr, wanted),
            None => checker.expr(expr),
        }?;
        let checked = checker.finish(result);
        locals.retain(|&(id, _)| {
            checked.expr.walk().any(|part| matches!(&part.kind, Kind::Local(l) if l.id == id))
        });
        locals.iter().for_each(|&(id, _)| self.named[mentioned[id]].is_used = true);
        Some(Part { text: text.slice(extent(expr)), locals, checked })
    }

    /// Makes a rule's value an argument of the case, and returns its index.
    pub fn argument(&mut self, ty: Option<AttrType>, rule: Part) -> usize {
        self.arguments.push((ty, rule));
        self.arguments.len() - 1
    }

    /// Whether a rule may be absent, for all that the guard says.
    pub fn may_be_absent(&self, expr: &Expr, rule: &Part) -> bool {
        matches!(rule.ty(), Ty::Optional(_))
            && name_of(expr).is_none_or(|name| !self.present.contains(&name))
    }

    /// Whether an expression calls ops or chooses between tensors, and so is no plain rule.
    pub fn gives_tensors(&self, expr: &Expr) -> bool {
        let gives = |expr: &Expr| self.gives_tensors(expr);
        match expr {
            Expr::Path(_) => name_of(expr).is_some_and(|name| match self.find(&name) {
                Some(at) => !matches!(self.named[at].meaning, Some(Meaning::Rule(..))),
                None => self.own_tensors(&name).is_some(),
            }),
            // An op that is called without its dialect.
            Expr::Call(call)
                if call
                    .args
                    .first()
                    .is_some_and(|first| name_of(first).is_some() && gives(first)) =>
            {
                let is_function = |name: String| {
                    let functions = &self.library.dialect.functions;
                    matches!(&*name, "Some" | "is_static")
                        || functions.iter().any(|f| *f.name == name)
                };
                !name_of(&call.func).is_some_and(is_function)
            }
            Expr::Paren(inner) => gives(&inner.expr),
            Expr::Binary(binary) => gives(&binary.left) || gives(&binary.right),
            Expr::Unary(unary) => gives(&unary.expr),
            Expr::Array(list) => list.elems.iter().any(|each| gives(spliced(each).unwrap_or(each))),
            Expr::Tuple(all) => all.elems.iter().any(gives),
            Expr::Block(block) => self.block_gives(&block.block, &gives),
            Expr::Match(choice) => choice.arms.iter().any(|arm| gives(&arm.body)),
            Expr::If(branch) => {
                let unwraps = |result: &Expr| match &*branch.cond {
                    Expr::Let(binding) => {
                        let (mut bound, name) = (Vec::new(), name_of(result));
                        collect_words(binding.pat.to_token_stream(), &mut bound);
                        match name.is_some_and(|name| bound.contains(&name)) {
                            true => gives(&binding.expr),
                            false => self.calls_ops(result),
                        }
                    }
                    _ => false,
                };
                let is_let = matches!(*branch.cond, Expr::Let(_));
                let then = |result: &Expr| unwraps(result) || !is_let && gives(result);
                self.block_gives(&branch.then_branch, &then)
                    || branch.else_branch.as_ref().is_some_and(|(_, other)| gives(other))
            }
            _ => self.calls_ops(expr),
        }
    }

    fn block_gives(&self, block: &Block, result_gives: &dyn Fn(&Expr) -> bool) -> bool {
        block.stmts.iter().any(|statement| match statement {
            Stmt::Expr(result, _) => result_gives(result),
            other => self.has_call(other.to_token_stream()),
        })
    }

    fn calls_ops(&self, expr: &Expr) -> bool {
        self.as_call(expr).is_some() || self.has_call(expr.to_token_stream())
    }

    /// Whether the tokens hold `DIALECT.OP(..)` or `tensor(..)`.
    fn has_call(&self, tokens: TokenStream) -> bool {
        use TokenTree::{Group, Ident, Punct};
        let tokens: Vec<_> = tokens.into_iter().collect();
        (0..tokens.len()).any(|at| match &tokens[at..] {
            [Group(inner), ..] => self.has_call(inner.stream()),
            [Ident(name), Group(arguments), ..] => {
                name == "tensor" && arguments.delimiter() == proc_macro2::Delimiter::Parenthesis
            }
            [Ident(name), Punct(dot), Ident(_), next, ..] if dot.as_char() == '.' => {
                let is_called = matches!(next, Group(_)) || next.to_string() == ":";
                is_called && self.library.catalog.names().any(|dialect| name.unraw() == dialect)
            }
            _ => false,
        })
    }
}

fn collect_words(tokens: TokenStream, words: &mut Vec<String>) {
    for token in tokens {
        match token {
            TokenTree::Ident(word) => words.push(word.unraw().to_string()),
            TokenTree::Group(inner) => collect_words(inner.stream(), words),
            _ => {}
        }
    }
}
