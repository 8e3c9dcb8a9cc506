//! Making, measuring, slicing and summing up lists, whose length may be unknown.

use smallvec::SmallVec;

use super::{Context, MAX_LIST, Val};
use crate::{Dim, ErrorKind, types::Condition};

pub(super) type Items = SmallVec<[Val; 8]>;

impl Context<'_> {
    #[inline]
    pub fn list(&mut self, items: &[Val]) -> Val {
        if !self.spend(items.len()) {
            return Val::Unknown;
        }
        let start = self.arena.len();
        self.arena.extend_from_slice(items);
        Val::span(start, items.len())
    }

    /// A list whose items may themselves take room in the arena.
    #[inline]
    pub(super) fn collect(
        &mut self,
        len: usize,
        mut item: impl FnMut(&mut Self, usize) -> Val,
    ) -> Val {
        if !self.spend(len) {
            return Val::Unknown;
        }
        let start = self.arena.len();
        self.arena.extend(std::iter::repeat_n(Val::Unknown, len));
        for index in 0..len {
            self.arena[start + index] = item(self, index);
        }
        Val::span(start, len)
    }

    /// A list of items that take no room in the arena.
    #[inline]
    pub(super) fn collect_plain(&mut self, items: impl ExactSizeIterator<Item = Val>) -> Val {
        let (start, len) = (self.arena.len(), items.len());
        if !self.spend(len) {
            return Val::Unknown;
        }
        self.arena.extend(items);
        Val::span(start, len)
    }

    /// A list of which only the length, and a value that covers every item, are known.
    pub(super) fn open(&mut self, len: Dim, item: Val) -> Val {
        self.arena.extend([Val::from(len.as_size()), item, Val::Absent]);
        self.settle(Val::Open(self.arena.len() - 3))
    }

    /// The same list, with its items if its length has become known.
    #[inline]
    pub(super) fn settle(&mut self, list: Val) -> Val {
        match list {
            Val::Open(_) => self.settle_open(list),
            _ => list,
        }
    }

    #[inline(never)]
    fn settle_open(&mut self, list: Val) -> Val {
        self.known_len(list).map_or(list, |len| self.items_if_len(list, len))
    }

    /// The items that a list has if it is `len` long.
    pub(super) fn items_if_len(&mut self, list: Val, len: usize) -> Val {
        let (item, owner) = match list {
            Val::List(_) => return list,
            Val::Open(at) => (self.arena[at + 1], self.arena[at + 2]),
            _ => (Val::Unknown, Val::Absent),
        };
        self.collect(len, |cx, axis| match owner {
            Val::Tensor(tensor) => Val::from(cx.hidden_dim(tensor, axis, Dim::unknown())),
            _ => item,
        })
    }

    #[inline]
    pub(super) fn known_len(&mut self, list: Val) -> Option<usize> {
        if let Val::List(span) = list {
            return Some(span.len());
        }
        usize::try_from(self.len(list).dim().as_static()?).ok().filter(|&len| len <= MAX_LIST)
    }

    /// The list with its items, and its length, if that is known.
    #[inline]
    pub(super) fn known(&mut self, list: Val) -> Option<(Val, usize)> {
        match self.settle(list) {
            list @ Val::List(span) => Some((list, span.len())),
            _ => None,
        }
    }

    /// The items of a settled list; none if its length is unknown.
    #[inline]
    pub(super) fn slice_of(&self, list: Val) -> &[Val] {
        match list {
            Val::List(span) => &self.arena[span.places()],
            _ => &[],
        }
    }

    /// An item of a settled list, or a member of a pair.
    #[inline]
    pub fn item(&self, list: Val, index: usize) -> Val {
        self.slice_of(list).get(index).copied().unwrap_or(Val::Unknown)
    }

    /// A value that covers every item of these lists.
    pub(super) fn any_item(&mut self, lists: &[Val]) -> Val {
        let mut items = Items::new();
        for &list in lists {
            match list {
                Val::List(_) => items.extend_from_slice(self.slice_of(list)),
                Val::Open(at) => items.push(self.arena[at + 1]),
                _ => return Val::Unknown,
            }
        }
        if !self.spend(items.len()) {
            return Val::Unknown;
        }
        items.into_iter().reduce(|a, b| self.join(a, b)).unwrap_or(Val::Unknown)
    }

    /// A list of the same length and items, in an unknown order.
    pub(super) fn shuffled(&mut self, list: Val) -> Val {
        let (len, item) = (self.len(list), self.any_item(&[list]));
        self.open(len.dim(), item)
    }

    #[inline]
    pub fn len(&mut self, list: Val) -> Val {
        match list {
            Val::List(span) => Val::count(span.len()),
            Val::Open(at) => Val::from(self.resolve(self.arena[at].dim())),
            _ => Val::any_size(),
        }
    }

    pub fn is_empty(&mut self, list: Val) -> Val {
        let len = self.len(list);
        self.eq(len, Val::int(0))
    }

    /// `[item; count]`
    pub fn repeat(&mut self, item: Val, count: Val) -> Val {
        if !self.assume(Condition::le(0.into(), count.dim())) {
            let message = format!("a list cannot have {} items", self.show(count));
            return self.fail(ErrorKind::Invalid, message);
        }
        self.open(count.dim(), item)
    }

    /// `start..end`
    pub fn range(&mut self, start: Val, end: Val) -> Val {
        if let (Val::Static(0), Val::Static(len)) = (start, end)
            && let Ok(len @ 0..=MAX_LIST) = usize::try_from(len)
        {
            return self.collect_plain((0..len).map(Val::count));
        }
        let distance = self.sub(end, start);
        let len = self.max(distance, Val::int(0)).dim();
        match len.as_static().filter(|&len| len <= MAX_LIST as i64) {
            Some(len) => self.collect(len as usize, |cx, i| cx.add(start, Val::count(i))),
            None => {
                let (least, most) = (start.dim().bounds().0, end.dim().bounds().1);
                let last = if most == i64::MAX { most } else { most.saturating_sub(1) };
                self.open(len, Val::from(Dim::range(least, last.max(least))))
            }
        }
    }

    /// The lists one after another, for `[..a, ..b]`.
    pub fn concat(&mut self, lists: &[Val]) -> Val {
        if let &[only] = lists {
            return only;
        }
        if let &[Val::List(a), Val::List(b)] = lists
            && a.len() + b.len() <= MAX_LIST
            && self.spend(a.len() + b.len())
        {
            let start = self.arena.len();
            self.arena.extend_from_within(a.places());
            self.arena.extend_from_within(b.places());
            return Val::span(start, a.len() + b.len());
        }
        let mut items = Items::new();
        for &list in lists {
            let known = self.known(list).filter(|(_, len)| items.len() + len <= MAX_LIST);
            let Some((list, _)) = known else {
                let len = lists.iter().fold(Val::int(0), |sum, &list| {
                    let len = self.len(list);
                    self.add(sum, len)
                });
                let item = self.any_item(lists);
                return self.open(len.dim(), item);
            };
            items.extend_from_slice(self.slice_of(list));
        }
        self.list(&items)
    }

    /// `list[start..end]`; a bound that is left out is absent.
    pub fn slice(&mut self, list: Val, start: Val, end: Val) -> Val {
        let len = self.len(list);
        let start = self.slice_bound(start, len, Val::int(0));
        let end = self.slice_bound(end, len, len);
        let distance = self.sub(end, start);
        let count = self.max(distance, Val::int(0)).dim();
        match (self.settle(list), start.dim().as_static(), count.as_static()) {
            (Val::List(span), Some(skipped), Some(count)) => {
                Val::span(span.start() + skipped as usize, count as usize)
            }
            _ => {
                let item = self.any_item(&[list]);
                self.open(count, item)
            }
        }
    }

    fn slice_bound(&mut self, bound: Val, len: Val, default: Val) -> Val {
        if bound == Val::Absent {
            return default;
        }
        if let (Val::Static(bound), Val::Static(len)) = (bound, len) {
            return Val::int(if bound < 0 { (bound + len).max(0) } else { bound.min(len) });
        }
        let negative = self.lt(bound, Val::int(0));
        let from_start = self.branch(negative, &mut |cx| cx.add(bound, len), &mut |_| bound);
        self.clamp(from_start, Val::int(0), len)
    }

    pub fn rev(&mut self, list: Val) -> Val {
        match self.known(list) {
            // As it came, an empty list may still say what its items would be.
            Some((_, 0)) => list,
            Some((list, len)) => self.collect(len, |cx, i| cx.item(list, len - 1 - i)),
            None => self.shuffled(list),
        }
    }

    /// The items of a list of ints, if all are static.
    pub(super) fn static_ints(&mut self, list: Val) -> Option<SmallVec<[i64; 8]>> {
        let (list, _) = self.known(list)?;
        let mut ints = SmallVec::new();
        for item in self.slice_of(list) {
            ints.push(self.resolve(item.dim()).as_static()?);
        }
        Some(ints)
    }

    pub fn sorted(&mut self, list: Val) -> Val {
        let Some(mut ints) = self.static_ints(list) else { return self.shuffled(list) };
        ints.sort_unstable();
        self.collect(ints.len(), |_, i| Val::int(ints[i]))
    }

    pub fn enumerate(&mut self, list: Val) -> Val {
        if let Val::List(span) = list {
            return self.collect(span.len(), |cx, i| cx.list(&[Val::count(i), cx.item(list, i)]));
        }
        let len = self.len(list);
        let indices = self.range(Val::int(0), len);
        self.zip(indices, list)
    }

    pub fn zip(&mut self, a: Val, b: Val) -> Val {
        let (a_len, b_len) = (self.len(a), self.len(b));
        let same_length = self.equality(a_len, b_len);
        if !self.assume(same_length) {
            let message = format!("{} and {} differ in length", self.show(a), self.show(b));
            return self.fail(ErrorKind::Invalid, message);
        }
        let Some(len) = self.known_len(a).or(self.known_len(b)) else {
            let pair = [self.any_item(&[a]), self.any_item(&[b])];
            let pair = self.list(&pair);
            return self.open(a_len.dim(), pair);
        };
        let (a, b) = (self.items_if_len(a, len), self.items_if_len(b, len));
        self.collect(len, |cx, i| cx.list(&[cx.item(a, i), cx.item(b, i)]))
    }

    /// Combines a list of ints. Of an open list, only that sizes give a size is known.
    #[inline(never)]
    fn reduce(&mut self, list: Val, start: Val, combine: fn(&mut Self, Val, Val) -> Val) -> Val {
        let Some((list, len)) = self.known(list) else {
            let sizes = self.any_item(&[list]).dim().bounds().0 >= 0;
            return if sizes { Val::any_size() } else { Val::Unknown };
        };
        (0..len).fold(start, |so_far, i| combine(self, so_far, self.item(list, i)))
    }

    pub fn sum(&mut self, list: Val) -> Val {
        self.reduce(list, Val::int(0), Self::add)
    }

    pub fn product(&mut self, list: Val) -> Val {
        let product = self.slice_of(list).iter().try_fold(1_i64, |product, item| match *item {
            Val::Static(factor) => product.checked_mul(factor),
            _ => None,
        });
        match (list, product) {
            (Val::List(_), Some(product)) => Val::int(product),
            _ => self.reduce(list, Val::int(1), Self::mul),
        }
    }

    pub fn least(&mut self, list: Val) -> Val {
        let first = self.index(list, Val::int(0));
        self.reduce(list, first, Self::min)
    }

    pub fn greatest(&mut self, list: Val) -> Val {
        let first = self.index(list, Val::int(0));
        self.reduce(list, first, Self::max)
    }

    pub fn contains(&mut self, list: Val, wanted: Val) -> Val {
        self.any(list, &mut |cx, item| cx.eq(item, wanted))
    }

    pub fn index_of(&mut self, list: Val, wanted: Val) -> Val {
        let Some((list, len)) = self.known(list) else { return Val::any_size() };
        for index in 0..len {
            match self.equality(self.item(list, index), wanted).known() {
                Some(true) => return Val::count(index),
                Some(false) => {}
                None => return Val::from(Dim::range(index as i64, len as i64 - 1)),
            }
        }
        let message = format!("{} is not in {}", self.show(wanted), self.show(list));
        self.fail(ErrorKind::Invalid, message)
    }
}
