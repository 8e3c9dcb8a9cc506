//! The built-ins on lists that exist whole. A chain that ends in one value is a loop instead.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::{
    int,
    stop::{Step, Stop},
};
use crate::ErrorKind;

/// A position of any usual rank needs no allocation.
pub type List<T> = SmallVec<[T; 6]>;

/// The most items of a list that is not looped over at once.
const MAX_ITEMS: usize = 1 << 26;

#[inline]
pub fn push<T>(list: &mut List<T>, item: T) -> Step<()> {
    check_len(list.len())?;
    list.push(item);
    Ok(())
}

#[inline]
pub fn check_len(len: usize) -> Step<()> {
    if len >= MAX_ITEMS {
        return Err(Stop::new(ErrorKind::Limit, format!("a list has over {MAX_ITEMS} items")));
    }
    Ok(())
}

#[inline]
pub fn len<T>(list: &[T]) -> i64 {
    list.len() as i64
}

/// The place that an index means among `len`, counting from the end if it is negative.
#[inline]
fn place(index: i64, len: usize) -> Step<usize> {
    #[cold]
    fn out_of_range(index: i64, len: usize) -> Stop {
        Stop::invalid(format!("index {index} is out of range for a list of {len} items"))
    }
    let place = if index < 0 { index + len as i64 } else { index } as usize;
    if place < len { Ok(place) } else { Err(out_of_range(index, len)) }
}

#[inline]
pub fn index<T: Clone>(list: &[T], index: i64) -> Step<T> {
    Ok(list[place(index, list.len())?].clone())
}

#[inline]
pub fn slice<T>(list: &[T], start: i64, end: i64) -> &[T] {
    let len = list.len() as i64;
    let bound = |at: i64| if at < 0 { (at + len).max(0) } else { at.min(len) } as usize;
    &list[bound(start)..bound(end).max(bound(start))]
}

pub fn rev<T: Clone>(list: &[T]) -> List<T> {
    list.iter().rev().cloned().collect()
}

pub fn zip<A: Clone, B: Clone>(a: &[A], b: &[B]) -> Step<List<(A, B)>> {
    if a.len() != b.len() {
        return Err(Stop::invalid(format!(
            "lists of {} and {} items do not pair up",
            a.len(),
            b.len()
        )));
    }
    Ok(a.iter().cloned().zip(b.iter().cloned()).collect())
}

pub fn contains<T: PartialEq>(list: &[T], item: T) -> bool {
    list.contains(&item)
}

pub fn index_of<T: PartialEq>(list: &[T], item: T) -> Step<i64> {
    let found = list.iter().position(|other| *other == item).map(|at| at as i64);
    found.ok_or_else(|| Stop::invalid("`index_of` finds no such item".into()))
}

#[inline]
pub fn with<T: Clone>(list: &[T], index: i64, item: T) -> Step<List<T>> {
    let mut changed = List::from(list);
    changed[place(index, list.len())?] = item;
    Ok(changed)
}

pub fn with_all<T: Clone>(list: &[T], indices: &[i64], items: &[T]) -> Step<List<T>> {
    let mut changed = List::from(list);
    for (index, item) in zip(indices, items)? {
        changed[place(index, list.len())?] = item;
    }
    Ok(changed)
}

pub fn pick<T: Clone>(list: &[T], indices: &[i64]) -> Step<List<T>> {
    indices.iter().map(|&at| index(list, at)).collect()
}

/// Which of `len` places the indices name.
fn mask(indices: &[i64], len: usize) -> Step<SmallVec<[bool; 16]>> {
    let mut mask = SmallVec::from_elem(false, len);
    for &index in indices {
        if std::mem::replace(&mut mask[int::wrap_axis(index, len as i64)? as usize], true) {
            return Err(Stop::new(
                ErrorKind::Constraint,
                format!("{indices:?} names an axis twice"),
            ));
        }
    }
    Ok(mask)
}

pub fn without<T: Clone>(list: &[T], indices: &[i64]) -> Step<List<T>> {
    let marked = list.iter().zip(mask(indices, list.len())?);
    Ok(marked.filter(|(_, is_named)| !is_named).map(|(item, _)| item.clone()).collect())
}

pub fn insert_at<T: Clone>(list: &[T], indices: &[i64], item: T) -> Step<List<T>> {
    let mut old = list.iter();
    let next = |is_new| if is_new { Some(item.clone()) } else { old.next().cloned() };
    Ok(mask(indices, list.len() + indices.len())?.into_iter().filter_map(next).collect())
}

pub fn wrap_axes(axes: &[i64], rank: i64) -> Step<List<i64>> {
    axes.iter().map(|&axis| int::wrap_axis(axis, rank)).collect()
}

pub fn sorted(list: &[i64]) -> List<i64> {
    let mut sorted = List::from(list);
    sorted.sort_unstable();
    sorted
}

pub fn is_distinct(list: &[i64]) -> bool {
    sorted(list).windows(2).all(|pair| pair[0] != pair[1])
}

pub fn is_permutation(list: &[i64]) -> bool {
    sorted(list).into_iter().eq(0..len(list))
}

pub fn broadcast(a: &[i64], b: &[i64]) -> Step<List<i64>> {
    let rank = a.len().max(b.len());
    let size = |shape: &[i64], axis: usize| {
        (axis + shape.len()).checked_sub(rank).map_or(1, |at| shape[at])
    };
    let joined = (0..rank).map(|axis| match (size(a, axis), size(b, axis)) {
        (1, size) | (size, 1) => Ok(size),
        (size, other) if size == other => Ok(size),
        _ => Err(Stop::new(ErrorKind::Constraint, format!("{a:?} and {b:?} do not broadcast"))),
    });
    joined.collect()
}

/// The position in a tensor of this shape that broadcasting repeats at `position`.
#[inline]
pub fn broadcast_from(position: &[i64], shape: &[i64]) -> List<i64> {
    let own = &position[position.len().saturating_sub(shape.len())..];
    let sizes = &shape[shape.len() - own.len()..];
    own.iter().zip(sizes).map(|(&at, &size)| if size == 1 { 0 } else { at }).collect()
}

/// The number of a position in row-major order.
pub fn ravel(position: &[i64], shape: &[i64]) -> Step<i64> {
    zip(position, shape)?
        .into_iter()
        .try_fold(0, |so_far, (at, size)| int::add(int::mul(so_far, size)?, at))
}

/// The position with this number in row-major order.
pub fn unravel(number: i64, shape: &[i64]) -> Step<List<i64>> {
    let (mut position, mut rest) = (List::from(shape), number);
    for size in position.iter_mut().rev().filter(|size| **size > 0) {
        (*size, rest) = (rest.rem_euclid(*size), rest.div_euclid(*size));
    }
    if rest != 0 || shape.iter().any(|&size| size <= 0) {
        return Err(Stop::invalid(format!("the shape {shape:?} has no position number {number}")));
    }
    Ok(position)
}

/// An order in which NaN comes last.
fn order<T: PartialOrd>(a: &T, b: &T) -> Ordering {
    let is_nan = |x: &T| x.partial_cmp(x).is_none();
    a.partial_cmp(b).unwrap_or_else(|| is_nan(a).cmp(&is_nan(b)))
}

pub fn argsort<T: PartialOrd>(list: &[T]) -> List<i64> {
    let mut places: List<_> = (0..len(list)).collect();
    places.sort_by(|&a, &b| order(&list[a as usize], &list[b as usize]));
    places
}

/// The first place of an item that no other beats. NaN beats every number.
fn best<T: PartialOrd>(list: &[T], beats: fn(&T, &T) -> bool) -> Step<i64> {
    let nan = list.iter().position(|x| x.partial_cmp(x).is_none());
    let better =
        |best: usize, next: usize| if beats(&list[next], &list[best]) { next } else { best };
    let found = nan.or_else(|| (0..list.len()).reduce(better)).map(|at| at as i64);
    found.ok_or_else(|| Stop::invalid("an empty list has no least or greatest item".into()))
}

pub fn argmin<T: PartialOrd>(list: &[T]) -> Step<i64> {
    best(list, T::lt)
}

pub fn argmax<T: PartialOrd>(list: &[T]) -> Step<i64> {
    best(list, T::gt)
}

/// Steps through the positions of a shape in row-major order.
pub struct Positions<'s> {
    shape: &'s [i64],
    position: List<i64>,
    pub(super) left: u64,
}

impl<'s> Positions<'s> {
    #[inline]
    pub(super) fn new(shape: &'s [i64]) -> Self {
        let left =
            shape.iter().fold(1_u64, |count, &size| count.saturating_mul(size.max(0) as u64));
        let mut position = List::from_elem(0, shape.len());
        if let Some(last) = position.last_mut() {
            *last = -1;
        }
        Self { shape, position, left }
    }

    #[inline]
    pub fn advance(&mut self) -> Option<&[i64]> {
        self.left = self.left.checked_sub(1)?;
        let position = &mut self.position[..];
        for axis in (0..position.len()).rev() {
            position[axis] += 1;
            if position[axis] < self.shape[axis] {
                break;
            }
            position[axis] = 0;
        }
        Some(position)
    }
}
