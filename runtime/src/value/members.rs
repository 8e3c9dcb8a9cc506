//! Values that hold other values, and what two values have in common.

use std::sync::Arc;

use super::{Contents, Value};
use crate::{
    DType, Dim, Error, ErrorKind, Result, Tensor, TensorType, ValueKind,
    types::{MAX_LISTED, Ratio},
};

impl Value {
    /// A sequence of these members, whose elements must be of type `dtype`.
    ///
    /// ```
    /// use opspec::{DType, Tensor, Value};
    ///
    /// let rows = [vec![1_i32, 2], vec![3]].map(|row| Value::from(Tensor::vector(row)));
    /// let sequence = Value::sequence(DType::I32, rows.to_vec())?;
    /// assert_eq!(sequence.ty().to_string(), "seq<i32[1..=2]>(i32[2],i32[1])");
    /// assert_eq!(sequence.members(), Some(rows.to_vec()));
    /// # Ok::<(), opspec::Error>(())
    /// ```
    pub fn sequence(dtype: DType, members: Vec<Self>) -> Result<Self> {
        Self::sequence_like(&TensorType::unknown().or_dtype(Some(dtype)), members)
    }

    /// An optional that holds this value.
    pub fn some(member: Self) -> Self {
        Self::listing(ValueKind::Optional, &TensorType::unknown(), vec![member])
    }

    /// An optional that holds nothing, where it could hold a value of type `item`.
    pub fn none(item: TensorType) -> Self {
        TensorType::holding(ValueKind::Optional, item, 0.into()).into()
    }

    /// A map from each element of the vector `keys` to that of `values` at the same place.
    pub fn map(keys: Tensor, values: Tensor) -> Result<Self> {
        if keys.rank() != 1 || keys.shape() != values.shape() {
            let [keys, values] = [&keys, &values].map(TensorType::from);
            let message = format!("a map needs two vectors of one length, got {keys} and {values}");
            return Err(Error::invalid(message));
        }
        let item = TensorType::new(Some(values.dtype()), crate::Shape::new([]));
        let ty =
            TensorType::holding(ValueKind::Map(keys.dtype()), item, (keys.len() as i64).into());
        Ok(Self { ty, contents: Contents::Entries(Arc::new((keys, values))) })
    }

    /// What is known of each member of a sequence or an optional, if their number is known. That
    /// of a sequence which is known only by its type may be at most 65,536.
    pub fn members(&self) -> Option<Vec<Self>> {
        const MOST: i64 = 1 << 16;
        if let Some(members) = self.held_members() {
            return Some(members.to_vec());
        }
        let is_map = matches!(self.ty.kind(), Some(ValueKind::Map(_)));
        let count = self.ty.member_count()?.as_static().filter(|&n| n <= MOST && !is_map)?;
        (0..count as usize).map(|index| self.member(index)).collect()
    }

    /// The keys and the values of a map, if they are known.
    pub fn entries(&self) -> Option<(&Tensor, &Tensor)> {
        let Contents::Entries(entries) = &self.contents else { return None };
        Some((&entries.0, &entries.1))
    }

    /// As [`sequence`](Self::sequence). `item` gives the element type, if it has one, and serves
    /// as the members' type if there are none.
    pub(crate) fn sequence_like(item: &TensorType, members: Vec<Self>) -> Result<Self> {
        let mut dtypes = members
            .iter()
            .map(Self::ty)
            .chain(std::iter::once(item))
            .filter_map(|ty| ty.leaf_dtype());
        if let Some(first) = dtypes.next()
            && let Some(other) = dtypes.find(|&dtype| dtype != first)
        {
            let message = format!("a sequence cannot hold both {first} and {other}");
            return Err(Error::new(ErrorKind::Type, message));
        }
        Ok(Self::listing(ValueKind::Sequence, item, members))
    }

    fn listing(kind: ValueKind, item: &TensorType, members: Vec<Self>) -> Self {
        let ty = TensorType::listing(kind, item, members.iter().map(Self::ty));
        let says_more = |member: &Self| {
            member.is_complete()
                || !matches!(member.contents, Contents::Unknown)
                || (members.len() > MAX_LISTED && ty.item() != Some(&member.ty))
        };
        let contents = match members.iter().any(says_more) {
            true => Contents::Members(members.into()),
            false => Contents::Unknown,
        };
        Self { ty, contents }
    }

    /// The members, if more is known of them than the type says.
    pub(crate) fn held_members(&self) -> Option<&[Self]> {
        if let Contents::Members(members) = &self.contents { Some(members) } else { None }
    }

    /// What is known of the member at this place, if there is one.
    pub(crate) fn member(&self, index: usize) -> Option<Self> {
        match self.held_members() {
            Some(members) => members.get(index).cloned(),
            None => self.ty.member(index).cloned().map(Self::from),
        }
    }

    /// What is true of every member.
    pub(crate) fn any_member(&self) -> Self {
        match self.held_members() {
            Some([only]) => only.clone(),
            _ => self.ty.item().cloned().unwrap_or_else(TensorType::unknown).into(),
        }
    }

    /// The fewest elements that its tensors can have in all, counting 1 for each member.
    pub(crate) fn least_elements(&self) -> usize {
        let own = self.ty.shape().dims().unwrap_or_default().iter();
        let own = own.map(|dim| usize::try_from(dim.bounds().0).unwrap_or(0));
        let members = self.held_members().unwrap_or_default().iter().map(Self::least_elements);
        members.fold(own.fold(1, usize::saturating_mul), usize::saturating_add)
    }

    /// Whether all of the value is known, as it is in a run.
    pub(crate) fn is_complete(&self) -> bool {
        match &self.contents {
            Contents::Members(members) => members.iter().all(Self::is_complete),
            Contents::Entries(_) => true,
            _ => self.is_constant() || self.ty.member_count() == Some(0.into()),
        }
    }

    /// As [`map_dims`](Self::map_dims), for a value that holds others.
    pub(super) fn map_members(&self, rewrite: &mut dyn FnMut(Dim) -> Dim) -> Self {
        match (&self.contents, self.ty.container()) {
            (Contents::Members(members), Some(container)) if !self.is_complete() => {
                let members = members.iter().map(|member| member.map_dims(&mut *rewrite));
                Self::listing(container.kind, &container.item, members.collect())
            }
            (Contents::Unknown, _) => self.ty.map_sizes(rewrite).into(),
            _ => self.clone(),
        }
    }

    /// No more than the element type of a tensor, or of the members of a sequence.
    pub(crate) fn blurred(&self) -> Self {
        match (self.ty.kind(), self.ty.item()) {
            (Some(ValueKind::Sequence), Some(item)) => {
                TensorType::sequence(TensorType::unknown().or_dtype(item.dtype()), Dim::unknown())
            }
            _ => TensorType::unknown().or_dtype(self.ty.dtype()),
        }
        .into()
    }

    /// What is true of both.
    pub(crate) fn join(&self, other: &Self) -> Self {
        if self == other { self.clone() } else { self.zip(other, &mut Dim::join) }
    }

    /// Combines the sizes and the whole-number elements of two values pair by pair, and forgets
    /// whatever else they differ in.
    pub(crate) fn zip(&self, other: &Self, merge: &mut dyn FnMut(Dim, Dim) -> Dim) -> Self {
        if self.is_complete() && self == other {
            return self.clone();
        }
        if let (Some(a), Some(b)) = (self.held_members(), other.held_members())
            && let Some(kind) = self.ty.kind().filter(|&kind| other.ty.kind() == Some(kind))
            && a.len() == b.len()
        {
            let members = a.iter().zip(b).map(|(a, b)| a.zip(b, merge)).collect();
            return Self::listing(kind, &TensorType::unknown(), members);
        }
        let ty = self.ty.zip(&other.ty, merge);
        match (&self.contents, &other.contents, self.whole_numbers(), other.whole_numbers()) {
            (_, _, Some(a), Some(b)) if self.ty == other.ty && ty == self.ty => {
                let elements = a.into_iter().zip(b).map(|(a, b)| Ratio::from(merge(a, b)));
                Self::carrying(ty, elements.collect())
            }
            (Contents::Filled(a), Contents::Filled(b), ..) if a == b && ty.dtype().is_some() => {
                Self::filled(ty, *a)
            }
            _ => ty.into(),
        }
    }

    /// The elements of a small tensor of integers or bools, if anything is known of them.
    pub(crate) fn whole_numbers(&self) -> Option<Vec<Dim>> {
        self.ty.dtype()?.integer_range().filter(|_| self.has_contents())?;
        let ratios = self.ratios().ok()??;
        Some(ratios.iter().map(|ratio| ratio.as_dim().unwrap_or(Dim::any())).collect())
    }

    /// The same value, with this element type where its own is unknown.
    pub(crate) fn or_dtype(self, dtype: Option<DType>) -> Self {
        Self { ty: self.ty.or_dtype(dtype), ..self }
    }
}
