//! Lists, ranges, indexing and pairs.

use syn::{Expr as Syntax, ExprArray, ExprIndex, ExprRange, ExprRepeat, ExprTuple, RangeLimits};

use super::{checker::Checker, place::Place};
use crate::typed::{Expr, Kind, Ty};

/// The `list` of `..list`.
pub(super) fn spliced(expr: &Syntax) -> Option<&Syntax> {
    match expr {
        Syntax::Range(ExprRange { start: None, limits: RangeLimits::HalfOpen(_), end, .. }) => {
            end.as_deref()
        }
        _ => None,
    }
}

/// A list as a part of another.
pub(super) fn splice(list: Expr) -> Expr {
    let (ty, span) = (list.ty.clone(), list.span);
    Expr { kind: Kind::Splice, args: vec![list], ty, span }
}

impl Checker<'_, '_> {
    pub(super) fn array(&mut self, array: &ExprArray) -> Option<Expr> {
        let mut item_ty = Ty::Any;
        let parts = array.elems.iter().map(|element| {
            let (part, ty) = match spliced(element) {
                Some(list) => self.list_and_item(list).map(|(list, item)| (splice(list), item))?,
                None => {
                    let item = self.expr(element)?;
                    let ty = item.ty.clone();
                    (item, ty)
                }
            };
            let Some(wider) = item_ty.unify(&ty) else {
                let error =
                    self.error(element, format!("a list of {item_ty} cannot also hold {ty}"));
                if ty == item_ty.clone().list() {
                    error.label("put `..` before it to splice its items");
                }
                return None;
            };
            item_ty = wider;
            Some(part)
        });
        let parts = parts.collect::<Vec<_>>().into_iter().collect::<Option<Vec<_>>>()?;
        Some(self.list(parts, item_ty))
    }

    /// A list of items and splices.
    pub(super) fn list(&self, parts: Vec<Expr>, item: Ty) -> Expr {
        let ty = item.clone().list();
        let parts = parts.into_iter().map(|part| match part.kind {
            Kind::Splice => part.widened(&ty),
            _ => part.widened(&item),
        });
        self.node(Kind::List, Vec::from_iter(parts), ty.clone())
    }

    /// A list, and the type of its items.
    fn list_and_item(&mut self, expr: &Syntax) -> Option<(Expr, Ty)> {
        let list = self.expr(expr)?;
        self.with_item(list, expr)
    }

    fn with_item(&mut self, list: Expr, expr: &Syntax) -> Option<(Expr, Ty)> {
        let Ty::List(item) = &list.ty else {
            self.misuse(expr, &list.ty, format!("expected a list, found {}", list.ty));
            return None;
        };
        let item = Ty::clone(item);
        Some((list, item))
    }

    pub(super) fn repeat(&mut self, repeat: &ExprRepeat) -> Option<Expr> {
        let (item, count) = (self.expr(&repeat.expr), self.size(&repeat.len, &Ty::Int));
        let item = item?;
        let ty = item.ty.clone().list();
        Some(self.node(Kind::Repeat, [item, count?], ty))
    }

    pub(super) fn range(&mut self, range: &ExprRange) -> Option<Expr> {
        let (ends, closed) = self.ends(range)?;
        Some(self.node(Kind::Range { closed }, ends, Ty::Int.list()))
    }

    /// The ends of a range, and whether it includes the second.
    pub(super) fn ends(&mut self, range: &ExprRange) -> Option<([Expr; 2], bool)> {
        let (Some(start), Some(end)) = (&range.start, &range.end) else {
            self.error(range, "a range needs both ends, as in `0..n`")
                .help("`..list` splices a list only between square brackets");
            return None;
        };
        let (start, end) = (self.size(start, &Ty::Int), self.size(end, &Ty::Int));
        Some(([start?, end?], matches!(range.limits, RangeLimits::Closed(_))))
    }

    pub(super) fn index(&mut self, index: &ExprIndex) -> Option<Expr> {
        if let Place::Formula(setting) = self.place {
            return self.index_in_formula(index, setting);
        }
        let list = self.expr(&index.expr);
        self.index_into(list, index)
    }

    /// An item or a slice of a list that has been checked.
    pub(super) fn index_into(&mut self, list: Option<Expr>, index: &ExprIndex) -> Option<Expr> {
        let list = list.and_then(|list| self.with_item(list, &index.expr));
        let Syntax::Range(range) = &*index.index else {
            let (position, (list, item)) = (self.expect(&index.index, &Ty::Int)?, list?);
            return Some(self.node(Kind::Index, [list, position], item));
        };
        if let RangeLimits::Closed(_) = range.limits {
            self.error(&range.limits, "a slice stops before its end").label("write `..`");
            return None;
        }
        let [start, end] = [&range.start, &range.end].map(|bound| match bound {
            Some(bound) => self.expect(bound, &Ty::Int),
            None => Some(self.absent()),
        });
        let (list, _) = list?;
        let ty = list.ty.clone();
        Some(self.node(Kind::Slice, [list, start?, end?], ty))
    }

    pub(super) fn pair(&mut self, tuple: &ExprTuple) -> Option<Expr> {
        let [first, second] = tuple.elems.iter().collect::<Vec<_>>()[..] else {
            self.error(tuple, "only pairs are written in parentheses")
                .label("a list is written `[a, b, c]`");
            return None;
        };
        let (first, second) = (self.expr(first), self.expr(second));
        let (first, second) = (first?, second?);
        let ty = Ty::Pair(first.ty.clone().into(), second.ty.clone().into());
        Some(self.node(Kind::Pair, [first, second], ty))
    }
}
