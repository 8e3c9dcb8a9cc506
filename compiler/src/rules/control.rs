//! `if`, `match`, blocks and the patterns that bind local names.

use quote::ToTokens;
use syn::{Arm, Block, Expr, ExprIf, ExprLet, ExprMatch, Pat, Stmt, ext::IdentExt};

use super::{
    checker::{Checker, Typed},
    ty::Ty,
};
use crate::{diagnostic::one_of, model::DType, syntax::MAX_ARMS};

impl Checker<'_, '_> {
    pub(super) fn block(&mut self, block: &Block) -> Option<Typed> {
        let outer = self.locals.len();
        let result = self.statements(block);
        self.locals.truncate(outer);
        result
    }

    fn statements(&mut self, block: &Block) -> Option<Typed> {
        let Some((Stmt::Expr(result, None), lets)) = block.stmts.split_last() else {
            self.error(block, "a block ends with its value, and no `;` after that");
            return None;
        };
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
            self.bind_pattern(pattern, value)?;
        }
        self.expr(result)
    }

    pub(super) fn bind_pattern(&mut self, pattern: &Pat, value: Typed) -> Option<()> {
        match (pattern, &value.ty) {
            (Pat::Wild(_), _) => {}
            (Pat::Ident(name), _) if name.subpat.is_none() => {
                self.bind_local(&name.ident.unraw().to_string(), value);
            }
            (Pat::Tuple(members), Ty::Pair(first, second)) if members.elems.len() == 2 => {
                for (place, (member, ty)) in members.elems.iter().zip([first, second]).enumerate() {
                    let item = self.call(Ty::clone(ty), "item", &[&value, &place]);
                    self.bind_pattern(member, item)?;
                }
            }
            (Pat::Tuple(_), ty) => {
                self.error(pattern, format!("this pattern does not fit {ty}"));
                return None;
            }
            _ => {
                self.error(pattern, "expected a name, `_` or a pair of those");
                return None;
            }
        }
        Some(())
    }

    pub(super) fn if_else(&mut self, branch: &ExprIf) -> Option<Typed> {
        let Some((_, otherwise)) = &branch.else_branch else {
            self.error(&branch.if_token, "this `if` has no `else`, so it may have no value")
                .help("in a constraint, write `!condition || check`");
            return None;
        };
        let (condition, then) = match &*branch.cond {
            Expr::Let(binding) => self.if_present(binding, &branch.then_branch).unzip(),
            condition => (
                self.expect(condition, &Ty::Bool),
                self.deferred(&[], |this| this.block(&branch.then_branch)),
            ),
        };
        let alternative = self.deferred(&[], |this| this.expr(otherwise));
        self.choose(condition?, then?, alternative?, otherwise)
    }

    /// The condition and the first arm of `if let Some(x) = optional`.
    fn if_present(&mut self, binding: &ExprLet, then: &Block) -> Option<(Typed, Typed)> {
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
        let then = self.deferred(&[], |this| {
            this.bind_pattern(pattern, Typed::new(Ty::clone(inner), optional.atom.clone()))?;
            this.block(then)
        })?;
        Some((self.call(Ty::Bool, "is_some", &[&optional]), then))
    }

    fn choose(
        &mut self,
        condition: Typed,
        then: Typed,
        otherwise: Typed,
        node: &dyn ToTokens,
    ) -> Option<Typed> {
        let Some(ty) = then.ty.unify(&otherwise.ty) else {
            self.error(node, format!("one arm gives {}, and another {}", then.ty, otherwise.ty));
            return None;
        };
        Some(self.call(ty, "branch", &[&condition, &then, &otherwise]))
    }

    pub(super) fn match_arms(&mut self, choice: &ExprMatch) -> Option<Typed> {
        let subject = self.expr(&choice.expr)?;
        if !matches!(subject.ty, Ty::Enum(_) | Ty::String | Ty::Int | Ty::DType | Ty::Bool) {
            return self.misuse(
                &choice.expr,
                &subject.ty,
                format!("cannot match on {}", subject.ty),
            );
        }
        if !(1..=MAX_ARMS).contains(&choice.arms.len()) {
            self.error(&choice.match_token, format!("a `match` has 1 to {MAX_ARMS} arms"));
            return None;
        }
        let result = self.arms(&subject, &choice.arms)?;
        self.check_exhaustive(choice, &subject.ty).then_some(result)
    }

    fn arms(&mut self, subject: &Typed, arms: &[Arm]) -> Option<Typed> {
        let (arm, rest) = arms.split_first()?;
        let condition = match (&arm.pat, rest) {
            (Pat::Wild(_), []) => return self.expr(&arm.body),
            (pattern, _) => self.arm_condition(subject, pattern),
        };
        if rest.is_empty() {
            return condition.and(self.expr(&arm.body));
        }
        let then = self.deferred(&[], |this| this.expr(&arm.body));
        let otherwise = self.deferred(&[], |this| this.arms(subject, rest));
        self.choose(condition?, then?, otherwise?, &arm.body)
    }

    fn arm_condition(&mut self, subject: &Typed, pattern: &Pat) -> Option<Typed> {
        let mut values = Vec::new();
        for case in cases(pattern) {
            let value = match case {
                Pat::Lit(literal) => {
                    self.check_enum_value(&subject.ty, &Expr::Lit(literal.clone()))?;
                    Some(self.literal(&literal.lit, false)?)
                }
                Pat::Ident(name) => DType::parse(&name.ident.to_string()).map(Typed::dtype),
                _ => None,
            };
            let Some(value) = value else {
                self.error(
                    case,
                    "expected a string in quotes, a number, an element type or, last, `_`",
                );
                return None;
            };
            if value.ty.unify(&subject.ty).is_none() {
                self.mismatch(case, &value.ty, &subject.ty);
                return None;
            }
            values.push(super::lists::Part::Item(value));
        }
        let values = self.join_parts(Ty::Any, &values);
        Some(self.call(Ty::Bool, "contains", &[&values, subject]))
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
