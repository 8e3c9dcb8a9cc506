//! Lists, ranges, indexing and pairs.

use quote::{ToTokens, quote};
use syn::{Expr, ExprArray, ExprIndex, ExprRange, ExprRepeat, ExprTuple, RangeLimits};

use super::{
    checker::{Checker, Typed},
    ty::Ty,
};

/// A part of a list that is being written out.
pub(super) enum Part {
    Item(Typed),
    /// `..list`
    Splice(Typed),
}

/// The `list` of `..list`.
pub(super) fn spliced(expr: &Expr) -> Option<&Expr> {
    match expr {
        Expr::Range(ExprRange { start: None, limits: RangeLimits::HalfOpen(_), end, .. }) => {
            end.as_deref()
        }
        _ => None,
    }
}

impl Checker<'_, '_> {
    pub(super) fn array(&mut self, array: &ExprArray) -> Option<Typed> {
        let mut item_ty = Ty::Any;
        let parts = array.elems.iter().map(|element| {
            let (part, ty) = match spliced(element) {
                Some(list) => {
                    self.list_and_item(list).map(|(list, item)| (Part::Splice(list), item))?
                }
                None => self.expr(element).map(|item| (Part::Item(item.clone()), item.ty))?,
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
        Some(self.join_parts(item_ty.list(), &parts))
    }

    pub(super) fn join_parts(&mut self, ty: Ty, parts: &[Part]) -> Typed {
        let mut lists = Vec::new();
        for run in parts.chunk_by(|a, b| matches!((a, b), (Part::Item(_), Part::Item(_)))) {
            let items = run.iter().map(|(Part::Item(value) | Part::Splice(value))| value);
            lists.push(match run {
                [Part::Splice(list)] => list.clone(),
                _ => self.call(Ty::Any, "list", &[&quote!(&[#(#items),*])]),
            });
        }
        match lists.as_slice() {
            [only] => Typed::new(ty, only.atom.clone()),
            _ => self.call(ty, "concat", &[&quote!(&[#(#lists),*])]),
        }
    }

    /// A list, and the type of its items.
    fn list_and_item(&mut self, expr: &Expr) -> Option<(Typed, Ty)> {
        let list = self.expr(expr)?;
        let Ty::List(item) = &list.ty else {
            self.misuse(expr, &list.ty, format!("expected a list, found {}", list.ty));
            return None;
        };
        let item = Ty::clone(item);
        Some((list, item))
    }

    pub(super) fn repeat(&mut self, repeat: &ExprRepeat) -> Option<Typed> {
        let (item, count) = (self.expr(&repeat.expr), self.expect(&repeat.len, &Ty::Int));
        let item = item?;
        Some(self.call(item.ty.clone().list(), "repeat", &[&item, &count?]))
    }

    pub(super) fn range(&mut self, range: &ExprRange) -> Option<Typed> {
        let (start, end) = self.ends(range)?;
        Some(self.call(Ty::Int.list(), "range", &[&start, &end]))
    }

    /// The first item of a range, and the one after its last.
    pub(super) fn ends(&mut self, range: &ExprRange) -> Option<(Typed, Typed)> {
        let (Some(start), Some(end)) = (&range.start, &range.end) else {
            self.error(range, "a range needs both ends, as in `0..n`")
                .help("`..list` splices a list only between square brackets");
            return None;
        };
        let (start, end) = (self.expect(start, &Ty::Int), self.expect(end, &Ty::Int));
        let end = match range.limits {
            RangeLimits::Closed(_) => self.call(Ty::Int, "add", &[&end?, &Typed::int(1)]),
            RangeLimits::HalfOpen(_) => end?,
        };
        Some((start?, end))
    }

    pub(super) fn index(&mut self, index: &ExprIndex) -> Option<Typed> {
        let list = self.list_and_item(&index.expr);
        let Expr::Range(range) = &*index.index else {
            let (position, (list, item)) = (self.expect(&index.index, &Ty::Int)?, list?);
            return Some(self.call(item, "index", &[&list, &position]));
        };
        if let RangeLimits::Closed(_) = range.limits {
            self.error(&range.limits, "a slice stops before its end").label("write `..`");
            return None;
        }
        let [start, end] = [&range.start, &range.end].map(|bound| match bound {
            Some(bound) => self.expect(bound, &Ty::Int),
            None => Some(Typed::absent()),
        });
        let (list, _) = list?;
        Some(self.call(list.ty.clone(), "slice", &[&list, &start?, &end?]))
    }

    pub(super) fn pair(&mut self, tuple: &ExprTuple) -> Option<Typed> {
        let [first, second] = tuple.elems.iter().collect::<Vec<_>>()[..] else {
            self.error(tuple, "only pairs are written in parentheses")
                .label("a list is written `[a, b, c]`");
            return None;
        };
        let (first, second) = (self.expr(first), self.expr(second));
        let (first, second) = (first?, second?);
        let members: &dyn ToTokens = &quote!(&[#first, #second]);
        Some(self.call(Ty::Pair(first.ty.into(), second.ty.into()), "list", &[members]))
    }
}
