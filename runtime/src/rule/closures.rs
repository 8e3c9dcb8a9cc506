//! The methods that take a closure.

use super::{Context, Val, lists::Items};
use crate::{Dim, types::Condition};

type Closure<'f, 'a> = &'f mut dyn FnMut(&mut Context<'a>, Val) -> Val;

impl<'a> Context<'a> {
    pub fn map(&mut self, list: Val, closure: Closure<'_, 'a>) -> Val {
        match self.settle(list) {
            Val::List(span) => {
                self.collect(span.len(), |cx, i| closure(cx, cx.arena[span.start() + i]))
            }
            _ => self.map_open(list, closure),
        }
    }

    #[inline(never)]
    fn map_open(&mut self, list: Val, closure: Closure<'_, 'a>) -> Val {
        // The list may be empty, so a failure on its items proves nothing.
        let (len, item) = (self.len(list), self.any_item(&[list]));
        let item = self.suppose(Condition::OPAQUE, &mut |cx| closure(cx, item));
        self.open(len.dim(), item.unwrap_or(Val::Unknown))
    }

    pub fn flat_map(&mut self, list: Val, closure: Closure<'_, 'a>) -> Val {
        let lists = self.map(list, closure);
        let Some((lists, _)) = self.known(lists) else { return Val::Unknown };
        let lists = Items::from_slice(self.slice_of(lists));
        self.concat(&lists)
    }

    pub fn filter(&mut self, list: Val, closure: Closure<'_, 'a>) -> Val {
        let Some((list, len)) = self.known(list).filter(|&(_, len)| self.spend(len)) else {
            let (most, item) = (self.len(list), self.any_item(&[list]));
            return self.open(most.dim().join(0.into()), item);
        };
        let (mut kept, mut certain) = (Items::new(), 0);
        for index in 0..len {
            let item = self.item(list, index);
            let keep = closure(self, item).condition().known();
            if keep != Some(false) {
                kept.push(item);
            }
            certain += usize::from(keep == Some(true));
        }
        let candidates = self.list(&kept);
        if certain == kept.len() {
            return candidates;
        }
        let item = self.any_item(&[candidates]);
        self.open(Dim::range(certain as i64, kept.len() as i64), item)
    }

    pub fn all(&mut self, list: Val, closure: Closure<'_, 'a>) -> Val {
        let span = match self.settle(list) {
            Val::List(span) if self.spend(span.len()) => span,
            _ => return self.all_open(list, closure),
        };
        let mut so_far = Val::bool(true);
        for place in span.places() {
            let item = self.arena[place];
            so_far = match so_far.condition().known() {
                Some(true) => closure(self, item),
                _ => self.branch(so_far, &mut |cx| closure(cx, item), &mut |_| Val::bool(false)),
            };
        }
        so_far
    }

    #[inline(never)]
    fn all_open(&mut self, list: Val, closure: Closure<'_, 'a>) -> Val {
        let item = self.any_item(&[list]);
        let holds = self.suppose(Condition::OPAQUE, &mut |cx| closure(cx, item));
        if holds == Ok(Val::bool(true)) { Val::bool(true) } else { Val::Unknown }
    }

    pub fn any(&mut self, list: Val, closure: Closure<'_, 'a>) -> Val {
        let none = self.all(list, &mut |cx, item| {
            let holds = closure(cx, item);
            cx.not(holds)
        });
        self.not(none)
    }

    pub fn fold(
        &mut self,
        list: Val,
        start: Val,
        closure: &mut dyn FnMut(&mut Self, Val, Val) -> Val,
    ) -> Val {
        let Some((list, len)) = self.known(list).filter(|&(_, len)| self.spend(len)) else {
            return Val::Unknown;
        };
        (0..len).fold(start, |so_far, i| closure(self, so_far, self.item(list, i)))
    }

    pub fn map_or(&mut self, optional: Val, default: Val, closure: Closure<'_, 'a>) -> Val {
        let present = self.is_some(optional);
        self.branch(present, &mut |cx| closure(cx, optional), &mut |_| default)
    }

    pub fn map_optional(&mut self, optional: Val, closure: Closure<'_, 'a>) -> Val {
        self.map_or(optional, Val::Absent, closure)
    }

    pub fn is_none_or(&mut self, optional: Val, closure: Closure<'_, 'a>) -> Val {
        self.map_or(optional, Val::bool(true), closure)
    }

    pub fn is_some_and(&mut self, optional: Val, closure: Closure<'_, 'a>) -> Val {
        self.map_or(optional, Val::bool(false), closure)
    }
}
