//! What the rules of one dialect share: its functions, and the record of what is used.

use std::{collections::HashSet, rc::Rc};

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{
    checker::{Checker, Rule, Typed},
    scope::Scope,
    ty::Ty,
};
use crate::{
    budget::Budget,
    diagnostic::Diagnostics,
    model::{Dialect, Kernel, Version},
    rules::body::Catalog,
    source::{Node, Span, Text},
    syntax::parse_expr,
};

/// The most functions that may call one another in a row.
const MAX_CALL_DEPTH: usize = 32;

/// How far the check of something named has come.
#[derive(Clone, Debug)]
pub(super) enum Progress {
    Waiting,
    Running,
    /// `None` if an error has been reported.
    Done(Option<Rc<Rule>>),
}

pub(crate) struct Library<'a> {
    pub dialect: &'a Dialect,
    pub catalog: Catalog<'a>,
    pub diagnostics: &'a mut Diagnostics,
    /// The declarations that something refers to. Ops that share a template share these.
    pub(super) used: HashSet<Span>,
    /// How many expressions enclose the current one, counted through `let`s and functions.
    pub(super) depth: usize,
    functions: Vec<Progress>,
    budget: Budget,
}

impl<'a> Library<'a> {
    pub fn new(
        dialect: &'a Dialect,
        catalog: Catalog<'a>,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let functions = vec![Progress::Waiting; dialect.functions.len()];
        let (used, budget) = (HashSet::new(), Budget::RULES);
        Self { dialect, catalog, diagnostics, used, depth: 0, functions, budget }
    }

    /// Counts every rule against the dialect's limit, before any is parsed. Gives `None` past it.
    pub(super) fn spend_on_written_rules(&mut self) -> Option<()> {
        for function in &self.dialect.functions {
            self.spend(function.body.len(), function.name.span)?;
        }
        self.dialect.ops.iter().try_for_each(|op| {
            let lowerings = op.lower.as_ref().map_or(0, Node::size);
            let bytes = op.versions.iter().map(|version| rule_bytes(version) + lowerings);
            self.spend(bytes.sum(), op.name.span)
        })
    }

    pub(super) fn is_past_limit(&self) -> bool {
        self.budget.is_exceeded()
    }

    /// Counts bytes of rules against the dialect's limit. Gives `None` past it.
    pub(super) fn spend(&mut self, bytes: usize, at: Span) -> Option<()> {
        self.budget.spend(bytes, at, self.diagnostics)
    }

    /// Parses a rule, unless the dialect has been refused.
    pub fn parse(&mut self, text: &Text) -> Option<syn::Expr> {
        self.spend(0, text.span)?;
        parse_expr(text, self.diagnostics)
    }

    /// The body of a function, which `caller` names.
    pub(super) fn function(&mut self, index: usize, caller: Span) -> Option<Rc<Rule>> {
        let function = &self.dialect.functions[index];
        match &self.functions[index] {
            Progress::Done(rule) => return rule.clone(),
            Progress::Running => {
                self.diagnostics
                    .error(caller, format!("function `{}` ends up calling itself", function.name))
                    .related(function.name.span, "it is defined here")
                    .help("functions cannot recurse; `fold` and `map` repeat a step");
                return None;
            }
            Progress::Waiting => self.functions[index] = Progress::Running,
        }
        let mut scope = Scope::default();
        let mut checker = Checker::new(self, &mut scope, &function.body);
        for (place, (name, ty)) in function.params.iter().enumerate() {
            let parameter = parameter_name(place);
            checker.bind_local(name, Typed::new(Ty::of_param(*ty), quote!(#parameter)));
        }
        let rule = checker.check(None).filter(|rule| self.is_shallow(rule, &function.name));
        let rule = rule.map(Rc::new);
        self.functions[index] = Progress::Done(rule.clone());
        rule
    }

    fn is_shallow(&mut self, body: &Rule, name: &Text) -> bool {
        if body.uses.call_depth >= MAX_CALL_DEPTH {
            let message = format!("calls from `{name}` go over {MAX_CALL_DEPTH} functions deep");
            self.diagnostics.error(name.span, message);
        }
        body.uses.call_depth < MAX_CALL_DEPTH
    }

    /// Checks every function, and returns the items that define them.
    pub(super) fn define_functions(&mut self) -> TokenStream {
        let mut items = TokenStream::new();
        for (index, function) in self.dialect.functions.iter().enumerate() {
            let Some(rule) = self.function(index, function.name.span) else { continue };
            let (name, Rule { statements, value, .. }) = (self.function_name(index), &*rule);
            let parameters = (0..function.params.len()).map(parameter_name);
            items.extend(quote! {
                fn #name(cx: &mut rt::Context<'_>, #(#parameters: rt::Val),*) -> rt::Val {
                    if !cx.enter_function() {
                        return rt::Val::Unknown;
                    }
                    #statements
                    #value
                }
            });
        }
        items
    }

    pub(super) fn function_name(&self, index: usize) -> Ident {
        // The names of variables end in a digit.
        format_ident!("{}_fn", super::scope::variable(&self.dialect.functions[index].name, index))
    }
}

fn rule_bytes(version: &Version) -> usize {
    let mut texts: Vec<_> = version.lets.iter().map(|binding| &binding.rule).collect();
    for constraint in &version.constraints {
        texts.extend([&constraint.check].into_iter().chain(&constraint.message));
    }
    for output in &version.outputs {
        let each = output.each.as_ref().map(|(_, list)| list);
        texts.extend([&output.ty].into_iter().chain(each).chain(&output.values));
    }
    let kernel = match version.kernel.as_deref() {
        Some(Kernel::Map(expr)) => expr.len(),
        Some(Kernel::Permute { axes, shape }) => axes.len() + shape.as_ref().map_or(0, |s| s.len()),
        Some(Kernel::Body(body)) => body.size(),
        Some(Kernel::View | Kernel::Values | Kernel::Rust) | None => 0,
    };
    kernel + texts.iter().map(|text| text.len()).sum::<usize>()
}

fn parameter_name(place: usize) -> Ident {
    format_ident!("p{place}")
}
