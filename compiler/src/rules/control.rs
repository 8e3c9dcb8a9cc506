//! `if`, `match`, blocks and the patterns that bind local names.

use quote::ToTokens;
use syn::{Arm, Block, Expr as Syntax, ExprIf, ExprLet, ExprMatch, Pat, Stmt, ext::IdentExt};

use super::{checker::Checker, place::Place};
use crate::{
    diagnostic::one_of,
    model::DType,
    source::Text,
    syntax::MAX_ARMS,
    typed::{Binding, Expr, Kind, Ty},
};

impl Checker<'_, '_> {
    pub(super) fn block(&mut self, block: &Block) -> Option<Expr> {
        self.enclosed(|this| this.statements(block))
    }

    fn statements(&mut self, block: &Block) -> Option<Expr> {
        let Some((Stmt::Expr(result, None), lets)) = block.stmts.split_last() else {
            self.error(block, "a block ends with its value, and no `;` after that");
            return None;
        };
        let (mut bindings, mut args) = (Vec::new(), Vec::new());
        for statement in lets {
            let binding = match statement {
                Stmt::Local(local) => local.init.as_ref().map(|init| (&local.pat, init)),
                _ => None,
            };
            let Some((pattern, init)) = binding.filter(|(_, init)| init.diverge.is_none()) else {
                self.error(statement, "expected `let name = value;`");
                return None;
            };
            let value = self.expr(&init.expr)?;
            bindings.push(self.bind(pattern, &value.ty)?);
            args.push(value);
        }
        let result = self.expr(result)?;
        if bindings.is_empty() {
            return Some(result);
        }
        let ty = result.ty.clone();
        args.push(result);
        Some(self.node(Kind::Block(bindings), args, ty))
    }

    /// Binds the names in a pattern to a value of this type.
    pub(super) fn bind(&mut self, pattern: &Pat, ty: &Ty) -> Option<Binding> {
        match (pattern, ty) {
            (Pat::Wild(_), _) => Some(Binding::Ignore),
            (Pat::Ident(name), _) if name.subpat.is_none() => {
                let name = Text::new(name.ident.unraw().to_string(), self.span(&name.ident));
                Some(Binding::Name(self.bind_local(name, ty.clone())))
            }
            (Pat::Tuple(members), Ty::Pair(first, second)) if members.elems.len() == 2 => {
                let first = self.bind(&members.elems[0], first)?;
                Some(Binding::Pair(Box::new([first, self.bind(&members.elems[1], second)?])))
            }
            (Pat::Tuple(_), ty) => self.fail(pattern, format!("this pattern does not fit {ty}")),
            _ => self.fail(pattern, "expected a name, `_` or a pair of those"),
        }
    }

    pub(super) fn if_else(&mut self, branch: &ExprIf) -> Option<Expr> {
        let Some((_, otherwise)) = &branch.else_branch else {
            self.error(&branch.if_token, "this `if` has no `else`, so it may have no value")
                .help("in a constraint, write `!condition || check`");
            return None;
        };
        let first = match &*branch.cond {
            Syntax::Let(binding) => self.if_present(binding, &branch.then_branch),
            condition => {
                let condition = self.expect(condition, &Ty::Bool);
                let then = self.block(&branch.then_branch);
                condition.zip(then).map(|(condition, then)| (Kind::If, condition, then))
            }
        };
        let alternative = self.expr(otherwise);
        let ((kind, condition, then), alternative) = (first?, alternative?);
        let ty = self.common_type(&then.ty, &alternative.ty, otherwise)?;
        Some(self.node(kind, [condition, then.widened(&ty), alternative.widened(&ty)], ty))
    }

    /// The optional and the first arm of `if let Some(x) = optional`.
    fn if_present(&mut self, binding: &ExprLet, then: &Block) -> Option<(Kind, Expr, Expr)> {
        let optional = self.expr(&binding.expr)?;
        let pattern = match &*binding.pat {
            Pat::TupleStruct(some) if some.path.is_ident("Some") && some.elems.len() == 1 => {
                &some.elems[0]
            }
            other => {
                self.error(other, "expected `Some(name)`");
                return None;
            }
        };
        let Ty::Optional(inner) = &optional.ty else {
            self.error(&binding.expr, format!("this is {}, which is never absent", optional.ty));
            return None;
        };
        let (bound, then) =
            self.enclosed(|this| Some((this.bind(pattern, inner)?, this.block(then)?)))?;
        Some((Kind::IfPresent(bound), optional, then))
    }

    pub(super) fn common_type(&mut self, a: &Ty, b: &Ty, node: &dyn ToTokens) -> Option<Ty> {
        let common = a.unify(b);
        if common.is_none() {
            let error = self.error(node, format!("one arm gives {a}, and another {b}"));
            if [(a, b), (b, a)]
                .iter()
                .any(|(one, other)| **one == Ty::Bool && other.fits(&Ty::Real))
            {
                error.help("`as int` makes a bool 0 or 1");
            }
        }
        common
    }

    pub(super) fn match_arms(&mut self, choice: &ExprMatch) -> Option<Expr> {
        let subject = match self.place {
            Place::Map(version) => self.enum_attr(&choice.expr, version)?,
            _ => self.subject(&choice.expr)?,
        };
        if !(1..=MAX_ARMS).contains(&choice.arms.len()) {
            self.error(&choice.match_token, format!("a `match` has 1 to {MAX_ARMS} arms"));
            return None;
        }
        let arms = choice
            .arms
            .iter()
            .enumerate()
            .map(|(index, arm)| self.arm(&subject.ty, arm, index + 1 == choice.arms.len()));
        let arms = arms.collect::<Vec<_>>().into_iter().collect::<Option<Vec<_>>>()?;
        let ty = arms.iter().zip(&choice.arms).try_rfold(Ty::Any, |later, (arm, written)| {
            self.common_type(&arm.ty, &later, &written.body)
        })?;
        self.check_exhaustive(choice, &subject.ty).then_some(())?;
        let args = std::iter::once(subject).chain(arms.into_iter().map(|arm| arm.widened(&ty)));
        Some(self.node(Kind::Match, Vec::from_iter(args), ty.clone()))
    }

    fn subject(&mut self, expr: &Syntax) -> Option<Expr> {
        let subject = self.expr(expr)?;
        match subject.ty {
            Ty::Enum(_) | Ty::String | Ty::Int | Ty::DType | Ty::Bool => Some(subject),
            _ => self.misuse(expr, &subject.ty, format!("cannot match on {}", subject.ty)),
        }
    }

    fn arm(&mut self, subject: &Ty, arm: &Arm, is_last: bool) -> Option<Expr> {
        let is_wild = |case: &Pat| matches!(case, Pat::Wild(_));
        let takes_all = is_last && is_wild(&arm.pat)
            || self.is_in_map() && cases(&arm.pat).into_iter().any(is_wild);
        let values = if takes_all { Some(Vec::new()) } else { self.arm_values(subject, &arm.pat) };
        let result = self.expr(&arm.body);
        let (mut args, result) = (values?, result?);
        let (ty, span) = (result.ty.clone(), self.span(&arm.pat).to(result.span));
        args.push(result);
        Some(Expr { kind: Kind::Arm, args, ty, span })
    }

    fn arm_values(&mut self, subject: &Ty, pattern: &Pat) -> Option<Vec<Expr>> {
        let mut values = Vec::new();
        for case in cases(pattern) {
            let value = match case {
                Pat::Lit(literal) => {
                    self.check_enum_value(subject, &Syntax::Lit(literal.clone()))?;
                    Some(self.literal(&literal.lit, false)?)
                }
                Pat::Ident(name) => {
                    DType::parse(&name.ident.to_string()).map(|dtype| self.dtype(dtype))
                }
                _ => None,
            };
            let Some(value) = value else {
                self.error(
                    case,
                    "expected a string in quotes, a number, an element type or, last, `_`",
                );
                return None;
            };
            if value.ty.unify(subject).is_none() {
                self.mismatch(case, &value.ty, subject);
                return None;
            }
            values.push(Expr { span: self.span(case), ..value });
        }
        Some(values)
    }

    fn check_exhaustive(&mut self, choice: &ExprMatch, subject: &Ty) -> bool {
        let written: Vec<_> = (choice.arms.iter().flat_map(|arm| cases(&arm.pat)))
            .map(|case| match case {
                Pat::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) => {
                    format!("{:?}", text.value())
                }
                other => other.to_token_stream().to_string(),
            })
            .collect();
        let mut missing: Vec<_> = match subject {
            Ty::Enum(values) => (values.iter().filter(|value| value.present))
                .map(|value| format!("{:?}", value.name.value))
                .collect(),
            Ty::Bool => vec!["true".into(), "false".into()],
            _ => vec!["_".into()],
        };
        missing.retain(|value| !written.iter().any(|case| case == value || case == "_"));
        if !missing.is_empty() {
            self.error(&choice.expr, format!("this `match` has no arm for {}", one_of(&missing)));
        }
        missing.is_empty()
    }
}

fn cases(pattern: &Pat) -> Vec<&Pat> {
    match pattern {
        Pat::Or(alternatives) => alternatives.cases.iter().collect(),
        single => vec![single],
    }
}
