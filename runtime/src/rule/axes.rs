//! Positions in lists: indexing, editing by position, permutations and broadcasting.

use super::{Context, Val, lists::Items};
use crate::{ErrorKind, types::Condition};

impl Context<'_> {
    /// The position that `index` means among `len`, counting from the end if it is negative.
    #[inline]
    fn position(&mut self, index: Val, len: Val) -> Option<Val> {
        if let (Some(index), Some(len)) = (index.dim().as_static(), len.dim().as_static()) {
            let position = if index < 0 { index.checked_add(len)? } else { index };
            return (0..len).contains(&position).then(|| Val::int(position));
        }
        self.symbolic_position(index, len)
    }

    fn symbolic_position(&mut self, index: Val, len: Val) -> Option<Val> {
        let lowest = self.neg(len).dim();
        let in_range =
            Condition::le(lowest, index.dim()).and(Condition::lt(index.dim(), len.dim()));
        if !self.assume(in_range) {
            return None;
        }
        let negative = self.lt(index, Val::int(0));
        let position = self.branch(negative, &mut |cx| cx.add(index, len), &mut |_| index);
        let position = self.resolve(position.dim());
        if !position.is_anonymous() {
            return Some(Val::from(position));
        }
        let last = self.sub(len, Val::int(1));
        Some(self.clamp(Val::from(position), Val::int(0), last))
    }

    pub fn wrap_axis(&mut self, axis: Val, rank: Val) -> Val {
        self.position(axis, rank).unwrap_or_else(|| {
            let (axis, rank) = (self.show(axis), self.show(rank));
            self.fail(ErrorKind::Constraint, format!("axis {axis} is out of range for rank {rank}"))
        })
    }

    pub fn wrap_axes(&mut self, axes: Val, rank: Val) -> Val {
        self.map(axes, &mut |cx, axis| cx.wrap_axis(axis, rank))
    }

    /// The least and greatest position that an index may mean.
    #[inline]
    fn locate(&mut self, list: Val, index: Val) -> Option<(usize, usize)> {
        let len = self.len(list);
        let Some(position) = self.position(index, len) else {
            let message =
                format!("index {} is out of range for {}", self.show(index), self.show(list));
            self.fail(ErrorKind::Invalid, message);
            return None;
        };
        let (low, high) = position.dim().bounds();
        Some((low.max(0) as usize, high.max(0) as usize))
    }

    /// `list[index]`
    pub fn index(&mut self, list: Val, index: Val) -> Val {
        if let (Val::List(span), Val::Static(index @ 0..)) = (list, index)
            && index < span.len() as i64
        {
            return self.arena[span.start() + index as usize];
        }
        self.search(list, index)
    }

    /// A value that covers every item which the index may mean.
    #[inline(never)]
    fn search(&mut self, list: Val, index: Val) -> Val {
        let Some((low, high)) = self.locate(list, index) else { return Val::Unknown };
        let Some((list, len)) = self.known(list) else { return self.any_item(&[list]) };
        let candidates = low + 1..len.min(high.saturating_add(1));
        candidates.fold(self.item(list, low), |so_far, i| self.join(so_far, self.item(list, i)))
    }

    pub fn pick(&mut self, list: Val, indices: Val) -> Val {
        let Val::List(span) = indices else {
            return self.map(indices, &mut |cx, index| cx.index(list, index));
        };
        self.collect(span.len(), |cx, i| cx.index(list, cx.arena[span.start() + i]))
    }

    pub fn with(&mut self, list: Val, index: Val, item: Val) -> Val {
        let Some((low, high)) = self.locate(list, index) else { return Val::Unknown };
        let Some((list, len)) = self.known(list) else {
            let items = self.list(&[item]);
            return self.mixed_with(list, items);
        };
        self.collect(len, |cx, i| match cx.item(list, i) {
            old if i < low || i > high => old,
            _ if low == high => item,
            old => cx.join(old, item),
        })
    }

    /// A list as long as `list`, any of whose items may have been replaced by one of `items`.
    fn mixed_with(&mut self, list: Val, items: Val) -> Val {
        let item = self.any_item(&[items]);
        self.map(list, &mut |cx, old| cx.join(old, item))
    }

    pub fn with_all(&mut self, list: Val, indices: Val, items: Val) -> Val {
        let pairs = self.zip(indices, items);
        let Some((pairs, count)) = self.known(pairs) else { return self.mixed_with(list, items) };
        (0..count).fold(list, |list, i| {
            let pair = self.item(pairs, i);
            self.with(list, self.item(pair, 0), self.item(pair, 1))
        })
    }

    /// Which of `len` positions are named by the indices, if that is known. They must be distinct.
    fn mask(&mut self, indices: Val, len: Val) -> Option<smallvec::SmallVec<[bool; 16]>> {
        let positions = self.wrap_axes(indices, len);
        let distinct = self.is_distinct(positions).condition();
        if !self.assume(distinct) {
            self.fail(ErrorKind::Constraint, format!("{} names an axis twice", self.show(indices)));
        }
        let positions = self.static_ints(positions)?;
        let len = self.resolve(len.dim()).as_static().filter(|&n| n <= super::MAX_LIST as i64)?;
        let mut mask = smallvec::smallvec![false; usize::try_from(len).ok()?];
        for position in positions {
            *mask.get_mut(usize::try_from(position).ok()?)? = true;
        }
        Some(mask)
    }

    pub fn without(&mut self, list: Val, indices: Val) -> Val {
        let (len, count) = (self.len(list), self.len(indices));
        if let (Some(mask), Some((list, _))) = (self.mask(indices, len), self.known(list)) {
            let items = self.slice_of(list).iter().zip(mask);
            let kept: Items = items.filter_map(|(&item, gone)| (!gone).then_some(item)).collect();
            return self.list(&kept);
        }
        let (left, item) = (self.sub(len, count), self.any_item(&[list]));
        self.repeat(item, left)
    }

    pub fn insert_at(&mut self, list: Val, indices: Val, item: Val) -> Val {
        let (len, count) = (self.len(list), self.len(indices));
        let total = self.add(len, count);
        if let (Some(mask), Some((list, _))) = (self.mask(indices, total), self.known(list)) {
            let mut next = 0;
            return self.collect(mask.len(), |cx, i| {
                next += usize::from(!mask[i]);
                if mask[i] { item } else { cx.item(list, next - 1) }
            });
        }
        let inserted = self.list(&[item]);
        let item = self.any_item(&[list, inserted]);
        self.open(total.dim(), item)
    }

    pub fn is_distinct(&mut self, list: Val) -> Val {
        if let Some(mut ints) = self.static_ints(list) {
            ints.sort_unstable();
            return Val::bool(ints.windows(2).all(|pair| pair[0] != pair[1]));
        }
        let Some((list, len)) = self.known(list).filter(|&(_, len)| self.spend(len * len)) else {
            return Val::Unknown;
        };
        let pairs = (0..len).flat_map(|i| (0..i).map(move |j| (i, j)));
        Val::Bool(pairs.fold(Condition::TRUE, |distinct, (i, j)| {
            distinct.and(self.equality(self.item(list, i), self.item(list, j)).not())
        }))
    }

    pub fn is_permutation(&mut self, list: Val) -> Val {
        let seen = self.slice_of(list).iter().try_fold(0_u64, |seen, item| match item {
            Val::Static(axis @ 0..63) => Some(seen | 1 << axis),
            _ => None,
        });
        if let (Val::List(span), Some(seen)) = (list, seen) {
            return Val::bool(seen.trailing_ones() as usize == span.len());
        }
        if let Some(mut ints) = self.static_ints(list) {
            ints.sort_unstable();
            return Val::bool(ints.iter().zip(0..).all(|(&int, expected)| int == expected));
        }
        let len = self.len(list).dim();
        let in_range = self.all(list, &mut |_, item| {
            Val::Bool(Condition::le(0.into(), item.dim()).and(Condition::lt(item.dim(), len)))
        });
        Val::Bool(in_range.condition().and(self.is_distinct(list).condition()))
    }

    pub fn broadcast(&mut self, a: Val, b: Val) -> Val {
        let (Some((a, a_len)), Some((b, b_len))) = (self.known(a), self.known(b)) else {
            let (a_len, b_len) = (self.len(a), self.len(b));
            let len = self.max(a_len, b_len);
            return self.open(len.dim(), Val::any_size());
        };
        let len = a_len.max(b_len);
        self.collect(len, |cx, axis| {
            let dim = |list, own: usize| match (axis + own).checked_sub(len) {
                Some(index) => cx.resolve(cx.item(list, index).dim().as_size()),
                None => 1.into(),
            };
            let (x, y) = (dim(a, a_len), dim(b, b_len));
            if !cx.assume(Condition::broadcastable(x, y)) {
                let message = format!("shapes {} and {} do not broadcast", cx.show(a), cx.show(b));
                return cx.fail(ErrorKind::Constraint, message);
            }
            Val::from(cx.resolve(x.broadcast(y)))
        })
    }

    pub fn broadcast_all(&mut self, shapes: Val) -> Val {
        let scalar = self.list(&[]);
        self.fold(shapes, scalar, &mut Self::broadcast)
    }
}
