//! The types of values that hold other values: sequences, optionals and maps.

use std::fmt;

use super::{Condition, DType, Dim, Shape, TensorType};

/// How deep sequences, optionals and maps may hold one another.
pub(crate) const MAX_HOLDERS: usize = 8;
/// The most members of a sequence that keep types of their own.
pub(crate) const MAX_LISTED: usize = 64;

/// What sort of value a [`TensorType`] describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueKind {
    /// A tensor.
    Tensor,
    /// Any number of members of one element type, in order.
    Sequence,
    /// One member, or none.
    Optional,
    /// Members under keys of this element type.
    Map(DType),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Container {
    pub kind: ValueKind,
    /// True of every member. A `?` in it may differ from one member to the next.
    pub item: TensorType,
    pub len: Dim,
    /// The type of each member, if they are few and not all `item`; otherwise empty.
    pub listed: Box<[TensorType]>,
}

impl TensorType {
    /// A sequence of `len` members, each of type `item`.
    pub fn sequence(item: Self, len: Dim) -> Self {
        Self::holding(ValueKind::Sequence, item, len)
    }

    /// An optional that may hold a value of type `item`.
    pub fn optional(item: Self) -> Self {
        Self::holding(ValueKind::Optional, item, Dim::range(0, 1))
    }

    /// The sort of value. Only `?[*]` has none: it stands for any value at all.
    pub fn kind(&self) -> Option<ValueKind> {
        match self.container() {
            Some(container) => Some(container.kind),
            None if self.dtype().is_none() && self.shape().rank().is_none() => None,
            None => Some(ValueKind::Tensor),
        }
    }

    /// What is true of every member of a sequence, an optional or a map.
    pub fn item(&self) -> Option<&Self> {
        self.container().map(|container| &container.item)
    }

    /// How many members a sequence, an optional or a map has.
    pub fn member_count(&self) -> Option<Dim> {
        self.container().map(|container| container.len)
    }

    /// What is known of the member at this place, which may be more than [`item`](Self::item).
    pub fn member(&self, index: usize) -> Option<&Self> {
        self.container().map(|container| container.listed.get(index).unwrap_or(&container.item))
    }

    /// `?[*]`
    pub(crate) fn unknown() -> Self {
        Self::new(None, Shape::unranked())
    }

    pub(crate) fn holding(kind: ValueKind, item: Self, len: Dim) -> Self {
        Container { kind, item, len: len.as_size(), listed: Box::default() }.into()
    }

    /// A container of exactly these members, which share an element type. `item` serves if there
    /// are none.
    pub(crate) fn listing<'t>(
        kind: ValueKind,
        item: &Self,
        members: impl ExactSizeIterator<Item = &'t Self> + Clone,
    ) -> Self {
        let (len, first) = (members.len(), members.clone().next().unwrap_or(item));
        let cover = |cover: Self, member: &Self| match cover == *member {
            true => cover,
            false => cover.zip(member, &mut Dim::join).or_dtype(cover.leaf_dtype()),
        };
        let dtype = members.clone().find_map(Self::leaf_dtype).or(item.leaf_dtype());
        let item = members.clone().fold(first.clone(), cover).or_dtype(dtype);
        let is_listed = len <= MAX_LISTED && members.clone().any(|member| *member != item);
        let listed = members.take(if is_listed { len } else { 0 }).cloned().collect();
        Container { kind, item, len: Dim::from(len as i64), listed }.into()
    }

    /// The element type of the tensors, however deep they are held.
    pub(crate) fn leaf_dtype(&self) -> Option<DType> {
        self.item().map_or(self.dtype(), Self::leaf_dtype)
    }

    /// The same type, with this element type where its own is unknown.
    pub(crate) fn or_dtype(self, dtype: Option<DType>) -> Self {
        match self.container() {
            _ if dtype.is_none() || self.leaf_dtype().is_some() => self,
            Some(container) => container.rebuilt(container.len, |ty| ty.clone().or_dtype(dtype)),
            None => Self::new(dtype, self.shape().clone()).with_layout(self.layout()),
        }
    }

    /// Whether the rank is unknown, or that of the tensors held.
    #[inline]
    pub(crate) fn is_unranked(&self) -> bool {
        self.shape().rank().is_none()
            && self.container().is_none_or(|held| !held.is_empty() && held.item.is_unranked())
    }

    /// Each dim of a tensor, and each length of what holds tensors.
    pub(crate) fn sizes(&self) -> Vec<Dim> {
        let mut sizes = Vec::new();
        self.map_sizes(&mut |size| {
            sizes.push(size);
            size
        });
        sizes
    }

    /// Rewrites each size: the dims of tensors, and the lengths of what holds them.
    pub(crate) fn map_sizes(&self, rewrite: &mut dyn FnMut(Dim) -> Dim) -> Self {
        match self.container() {
            Some(container) => {
                container.rebuilt(rewrite(container.len), |ty| ty.map_sizes(rewrite))
            }
            None => Self::new(self.dtype(), self.shape().map(|dim| rewrite(dim).as_size()))
                .with_layout(self.layout()),
        }
    }

    /// Combines the sizes of two types pair by pair, and forgets whatever else they differ in.
    pub(crate) fn zip(&self, other: &Self, merge: &mut dyn FnMut(Dim, Dim) -> Dim) -> Self {
        match (self.container(), other.container()) {
            (None, None) => {
                let dims = self.shape().dims().zip(other.shape().dims());
                let shape = dims.filter(|(a, b)| a.len() == b.len()).map(|(a, b)| {
                    Shape::new(a.iter().zip(b).map(|(&a, &b)| merge(a, b).as_size()))
                });
                let dtype = self.dtype().filter(|_| self.dtype() == other.dtype());
                let layout = self.layout().filter(|_| self.layout() == other.layout());
                Self::new(dtype, shape.unwrap_or(Shape::unranked())).with_layout(layout)
            }
            (Some(a), Some(b)) if a.kind == b.kind => a.zip(b, merge),
            _ => Self::unknown(),
        }
    }

    /// How much is left open, as a number that is 0 for an exact type.
    pub(crate) fn vagueness(&self) -> usize {
        const UNKNOWN_RANK: usize = super::MAX_RANK + 1;
        match (self.container(), self.shape().dims()) {
            (Some(container), _) if container.is_empty() => 0,
            (Some(Container { item, len, listed, .. }), _) if listed.is_empty() => {
                item.vagueness() + usize::from(len.is_anonymous())
            }
            (Some(container), _) => container.listed.iter().map(Self::vagueness).sum(),
            (None, Some(dims)) => dims.iter().filter(|dim| dim.is_anonymous()).count(),
            (None, None) => UNKNOWN_RANK,
        }
    }

    /// Whether two types, of which one or both hold other values, may describe one value.
    pub(super) fn admits_members(&self, other: &Self) -> bool {
        let (Some(a), Some(b)) = (self.container(), other.container()) else {
            return self.kind().is_none() || other.kind().is_none();
        };
        let certain = a.len.bounds().0.max(b.len.bounds().0).min(MAX_LISTED as i64) as usize;
        a.kind == b.kind
            && Condition::eq(a.len, b.len).known() != Some(false)
            && self.leaf_dtype().zip(other.leaf_dtype()).is_none_or(|(a, b)| a == b)
            && (0..certain).all(|index| a.member(index).admits(b.member(index)))
    }
}

impl Container {
    fn is_empty(&self) -> bool {
        self.len == Dim::ZERO
    }

    fn member(&self, index: usize) -> &TensorType {
        self.listed.get(index).unwrap_or(&self.item)
    }

    fn rebuilt(&self, len: Dim, mut change: impl FnMut(&TensorType) -> TensorType) -> TensorType {
        if self.listed.is_empty() || len != self.len {
            return TensorType::holding(self.kind, change(&self.item), len);
        }
        let members: Vec<_> = self.listed.iter().map(change).collect();
        TensorType::listing(self.kind, &self.item, members.iter())
    }

    fn zip(&self, other: &Self, merge: &mut dyn FnMut(Dim, Dim) -> Dim) -> TensorType {
        let (len, count) = (merge(self.len, other.len), self.listed.len().max(other.listed.len()));
        if count > 0 && self.len == other.len && len == self.len {
            let members: Vec<_> =
                (0..count).map(|at| self.member(at).zip(other.member(at), merge)).collect();
            return TensorType::listing(self.kind, &TensorType::unknown(), members.iter());
        }
        // What is said of the members of an empty container says nothing.
        let item = match (self.is_empty(), other.is_empty()) {
            (true, false) => other.item.clone(),
            (false, true) => self.item.clone(),
            _ => self.item.zip(&other.item, merge),
        };
        TensorType::holding(self.kind, item, len)
    }
}

impl fmt::Display for Container {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, item, len, listed } = self;
        match kind {
            ValueKind::Map(key) => write!(f, "map<{key},{item}>")?,
            ValueKind::Optional => write!(f, "optional<{item}>")?,
            _ => write!(f, "seq<{item}>")?,
        }
        if !listed.is_empty() {
            let members: Vec<_> = listed.iter().map(TensorType::to_string).collect();
            return write!(f, "({})", members.join(","));
        }
        if *len == kind.any_count() { Ok(()) } else { write!(f, "[{len}]") }
    }
}

impl ValueKind {
    /// The number of members, when nothing is known of it.
    pub(crate) fn any_count(self) -> Dim {
        if self == Self::Optional { Dim::range(0, 1) } else { Dim::unknown() }
    }
}
