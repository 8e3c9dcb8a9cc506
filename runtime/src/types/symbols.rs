//! Making, finding, replacing and evaluating the symbols in dims.

use std::{
    collections::BTreeSet,
    sync::{Mutex, PoisonError},
};

use super::{
    Dim,
    algebra::node::{Choice, Kind, Symbol},
    intern::Held,
};

impl Dim {
    /// A named size, which may be 0.
    pub fn symbol(name: &str) -> Self {
        Self::bounded_symbol(name, 0, i64::MAX)
    }

    /// A named size from `low` to `high`, both included. If they leave one value, this is that number.
    pub fn bounded_symbol(name: &str, low: i64, high: i64) -> Self {
        Self::new_symbol(None, name, low.max(0), high)
    }

    /// A symbol that stands for a `?` or a range until its scope is [erased](Self::erase_hidden).
    /// The lower a scope, the sooner it ends; `u32::MAX` is none.
    pub(crate) fn hidden(scope: u32, label: &str, low: i64, high: i64) -> Self {
        Self::new_symbol(Some(scope), label, low, high)
    }

    fn new_symbol(scope: Option<u32>, name: &str, low: i64, high: i64) -> Self {
        let symbol =
            || Kind::Symbol(Symbol { scope, name: name.into(), bounds: (low, high) }).intern();
        (low < high).then(symbol).flatten().unwrap_or(low.into())
    }

    /// The name, if the whole dim is a symbol. The name is kept for the life of the process, even
    /// within [`Dim::scoped`], where `to_string` is the way to keep nothing.
    pub fn as_symbol(self) -> Option<&'static str> {
        static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
        if let Held::Kept(node) = self.kind()? {
            return node.key.name();
        }
        let name = self.symbol_name()?;
        let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = names.get(name.as_str()).copied().unwrap_or_else(|| name.leak());
        names.insert(kept);
        Some(kept)
    }

    /// As [`as_symbol`](Self::as_symbol), but nothing is kept.
    pub(crate) fn symbol_name(self) -> Option<String> {
        self.kind()?.name().map(str::to_owned)
    }

    /// Whether this is a symbol, hidden or not, with that name.
    pub(super) fn is_called(self, name: &str) -> bool {
        matches!(self.kind().as_deref(), Some(Kind::Symbol(symbol)) if *symbol.name == *name)
    }

    /// The value for the given sizes of symbols. It is `None` for a `?` or a range, if a size is
    /// missing, and on overflow or division by zero.
    pub fn evaluate(self, size_of: &dyn Fn(&str) -> Option<i64>) -> Option<i64> {
        self.evaluate_wide(size_of)?.try_into().ok()
    }

    /// The parts of a canonical form may overflow where the whole does not.
    pub(super) fn evaluate_wide(self, size_of: &dyn Fn(&str) -> Option<i64>) -> Option<i128> {
        let Some(kind) = self.kind() else { return self.as_static().map(i128::from) };
        let kind = &*kind;
        let floor = |a: i128, b: i128| {
            if b < 0 {
                a.checked_neg()?.checked_div_euclid(b.checked_neg()?)
            } else {
                a.checked_div_euclid(b)
            }
        };
        let mut values = kind.children().map(|child| child.evaluate_wide(size_of));
        match kind {
            Kind::Range(..) => None,
            Kind::Symbol(symbol) => size_of(&symbol.name).map(i128::from),
            Kind::Sum(terms, constant) => (values.zip(terms))
                .try_fold(i128::from(*constant), |sum, (value, term)| {
                    sum.checked_add(value?.checked_mul(term.1.into())?)
                }),
            _ => {
                let first = values.next()??;
                values.try_fold(first, |a, b| match kind {
                    Kind::Div(_) => floor(a, b?),
                    Kind::Rem(_) => a.checked_sub(floor(a, b?)?.checked_mul(b?)?),
                    Kind::Choice(Choice::Min, _) => Some(a.min(b?)),
                    Kind::Choice(Choice::Max, _) => Some(a.max(b?)),
                    Kind::Choice(Choice::Broadcast, _) => b.map(|b| if a == 1 { b } else { a }),
                    _ => a.checked_mul(b?),
                })
            }
        }
    }

    /// Calls `visit` with each occurrence of a symbol, hidden ones included.
    pub(crate) fn visit_symbols(self, visit: &mut dyn FnMut(Self)) {
        match self.kind().as_deref() {
            Some(Kind::Symbol(_)) => visit(self),
            Some(kind) => kind.children().for_each(|child| child.visit_symbols(visit)),
            None => {}
        }
    }

    /// Replaces each symbol for which `replacement` gives a dim. It is `None` if the result
    /// overflows or divides by zero.
    pub(crate) fn substitute(
        self,
        replacement: &mut dyn FnMut(Self) -> Option<Self>,
    ) -> Option<Self> {
        match self.kind().as_deref() {
            Some(Kind::Symbol(_)) => Some(replacement(self).unwrap_or(self)),
            _ => self.map_children(&mut |child| child.substitute(replacement)),
        }
    }

    /// Replaces each occurrence of a part.
    pub(super) fn replace(self, part: Self, with: Self) -> Option<Self> {
        match self.symbol_bits() & part.symbol_bits() {
            _ if self == part => Some(with),
            0 => Some(self),
            _ => self.map_children(&mut |child| child.replace(part, with)),
        }
    }

    /// Builds the expression again from changed parts.
    pub(super) fn map_children(self, change: &mut dyn FnMut(Self) -> Option<Self>) -> Option<Self> {
        let Some(kind) = self.kind() else { return Some(self) };
        let kind = &*kind;
        let parts: smallvec::SmallVec<[Self; 4]> =
            kind.children().map(change).collect::<Option<_>>()?;
        if kind.children().eq(parts.iter().copied()) {
            return Some(self);
        }
        if let Kind::Sum(terms, constant) = kind {
            return Self::weighted_sum(
                parts.iter().zip(terms).map(|(&part, term)| (part, term.1)),
                *constant,
            );
        }
        parts[1..].iter().try_fold(parts[0], |a, &b| match kind {
            Kind::Div(_) => a.checked_div(b),
            Kind::Rem(_) => a.checked_rem(b),
            Kind::Choice(Choice::Min, _) => Some(a.min(b)),
            Kind::Choice(Choice::Max, _) => Some(a.max(b)),
            Kind::Choice(Choice::Broadcast, _) => Some(a.broadcast(b)),
            _ => a.checked_mul(b),
        })
    }

    fn weighted_sum(
        terms: impl Iterator<Item = (Self, i64)> + Clone,
        constant: i64,
    ) -> Option<Self> {
        let exact = terms.clone().try_fold(
            super::algebra::poly::Poly::constant(constant.into()),
            |sum, (part, k)| {
                sum.plus_dim(Some(part).filter(|part| !part.is_anonymous())?, k.into())
            },
        );
        let exact =
            exact.and_then(|sum| sum.to_dim()).filter(|sum| sum.size() <= super::dim::MAX_NODES);
        exact.or_else(|| {
            let bounds = terms.fold(Self::from(constant).interval(), |sum, (part, k)| {
                sum.add(part.interval().scale(k.into()))
            });
            bounds.to_bounds().map(|(low, high)| Self::range(low, high))
        })
    }

    /// Whether nothing in the dim is divided by a symbol.
    pub(super) fn has_no_divisor(self) -> bool {
        match self.kind().as_deref() {
            Some(Kind::Div([_, by]) | Kind::Rem([_, by])) if by.as_static().is_none() => false,
            Some(kind) => kind.children().all(Self::has_no_divisor),
            None => true,
        }
    }

    /// A dim that has a value even where this one divides by zero, and the same value elsewhere.
    pub(super) fn made_total(self) -> Option<Self> {
        let dim = self.map_children(&mut Self::made_total)?;
        let safe = |by: Self| (by.bounds().0 >= 0).then(|| by.max(Self::ONE));
        match dim.kind().as_deref() {
            Some(&Kind::Div([a, by])) if by.interval().contains(0) => a.checked_div(safe(by)?),
            Some(&Kind::Rem([a, by])) if by.interval().contains(0) => a.checked_rem(safe(by)?),
            _ => Some(dim),
        }
    }

    /// Whether a hidden symbol of this scope occurs.
    #[inline]
    pub(crate) fn mentions_scope(self, scope: u32) -> bool {
        let least = self.least_scope();
        least == scope || (least < scope && self.has_part_in_scope(scope))
    }

    fn has_part_in_scope(self, scope: u32) -> bool {
        self.kind().is_some_and(|kind| kind.children().any(|child| child.mentions_scope(scope)))
    }

    /// The dim's bounds if it mentions the scope, or else the dim.
    #[inline]
    pub(crate) fn erase_hidden(self, scope: u32) -> Self {
        let (low, high) = self.bounds();
        if self.mentions_scope(scope) { Self::range(low, high) } else { self }
    }
}
