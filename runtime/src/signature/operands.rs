//! The inputs of an op, without their names.

use smallvec::SmallVec;

/// The inputs of an op as groups, one for each input of its [`Signature`](crate::Signature).
///
/// A group is empty when its input is absent, and may have several members when it is variadic.
/// Groups left off the end are empty. A generated inputs struct converts into this.
///
/// ```
/// use opspec::Operands;
///
/// let operands = Operands::new().with(["x"]).with(None).with(["a", "b"]);
/// assert_eq!(operands.group(2), ["a", "b"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Operands<V> {
    members: SmallVec<[V; 4]>,
    ends: SmallVec<[u32; 4]>,
}

impl<V> Operands<V> {
    /// No inputs.
    pub fn new() -> Self {
        Self { members: SmallVec::new(), ends: SmallVec::new() }
    }

    /// Appends the group of the next input.
    #[must_use]
    #[inline]
    pub fn with(mut self, group: impl IntoIterator<Item = V>) -> Self {
        self.push(group);
        self
    }

    /// Appends the group of the next input.
    #[inline]
    pub fn push(&mut self, group: impl IntoIterator<Item = V>) {
        group.into_iter().for_each(|member| self.members.push(member));
        self.ends.push(self.members.len() as u32);
    }

    /// The members of the input at this index.
    #[inline]
    pub fn group(&self, index: usize) -> &[V] {
        let Some(&end) = self.ends.get(index) else { return &[] };
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.members[start as usize..end as usize]
    }

    /// The groups, in order.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = &[V]> {
        (0..self.ends.len()).map(|index| self.group(index))
    }

    /// The members of all groups, in order.
    pub fn members(&self) -> &[V] {
        &self.members
    }

    /// The members of all groups, to replace in place.
    pub fn members_mut(&mut self) -> &mut [V] {
        &mut self.members
    }

    /// The same groups with each member converted.
    pub fn map<'a, U>(&'a self, convert: impl FnMut(&'a V) -> U) -> Operands<U> {
        Operands { members: self.members.iter().map(convert).collect(), ends: self.ends.clone() }
    }

    /// As [`map`](Self::map), stopping at the first error.
    pub fn try_map<'a, U, E>(
        &'a self,
        convert: impl FnMut(&'a V) -> Result<U, E>,
    ) -> Result<Operands<U>, E> {
        let members = self.members.iter().map(convert).collect::<Result<_, E>>()?;
        Ok(Operands { members, ends: self.ends.clone() })
    }

    /// The same groups, of as many other members.
    pub(crate) fn regroup<'a, U>(&self, members: &'a [U]) -> Operands<&'a U> {
        Operands { members: members.iter().collect(), ends: self.ends.clone() }
    }

    /// The same groups, of references.
    pub fn each_ref(&self) -> Operands<&V> {
        self.map(|member| member)
    }
}

impl<V> Default for Operands<V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<V> FromIterator<V> for Operands<V> {
    /// One member for each input.
    fn from_iter<I: IntoIterator<Item = V>>(members: I) -> Self {
        let mut operands = Self::new();
        members.into_iter().for_each(|member| operands.push([member]));
        operands
    }
}

impl<V, const N: usize> From<[V; N]> for Operands<V> {
    /// One member for each input.
    fn from(members: [V; N]) -> Self {
        members.into_iter().collect()
    }
}
