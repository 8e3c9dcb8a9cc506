//! What the rules of one dialect share: its functions, and the record of what is used.

use std::collections::HashSet;

use super::{catalog::Catalog, progress::Progress};
use crate::{
    budget::Budget,
    diagnostic::Diagnostics,
    model::{Dialect, Kernel, Version},
    source::{Node, Span, Text},
    syntax::parse_expr,
};

pub(super) struct Library<'a> {
    pub dialect: &'a Dialect,
    pub catalog: Catalog<'a>,
    pub diagnostics: &'a mut Diagnostics,
    /// The declarations that something refers to. Ops that share a template share these.
    pub used: HashSet<Span>,
    /// How many expressions enclose the current one, counted through `let`s and functions.
    pub depth: usize,
    pub functions: Vec<Progress>,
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
    pub fn spend_on_written_rules(&mut self) -> Option<()> {
        for function in &self.dialect.functions {
            self.spend(function.body.len(), function.name.span)?;
        }
        self.dialect.ops.iter().try_for_each(|op| {
            let lowerings = op.lower.as_ref().map_or(0, Node::size);
            let bytes = op.versions.iter().map(|version| rule_bytes(version) + lowerings);
            self.spend(bytes.sum(), op.name.span)
        })
    }

    pub fn is_past_limit(&self) -> bool {
        self.budget.is_exceeded()
    }

    /// Counts bytes of rules against the dialect's limit. Gives `None` past it.
    pub fn spend(&mut self, bytes: usize, at: Span) -> Option<()> {
        self.budget.spend(bytes, at, self.diagnostics)
    }

    /// Parses a rule, unless the dialect has been refused.
    pub fn parse(&mut self, text: &Text) -> Option<syn::Expr> {
        self.spend(0, text.span)?;
        parse_expr(text, self.diagnostics)
    }
}

fn rule_bytes(version: &Version) -> usize {
    let mut texts: Vec<_> = version.lets.iter().map(|binding| &binding.rule).collect();
    texts.extend(&version.cost);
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
        Some(Kernel::Formula(tables)) => {
            tables.iter().map(|(key, rule)| key.len() + rule.len()).sum()
        }
        Some(Kernel::Body(body)) => body.size(),
        Some(Kernel::View | Kernel::Values | Kernel::Rust) | None => 0,
    };
    kernel + texts.iter().map(|text| text.len()).sum::<usize>()
}
