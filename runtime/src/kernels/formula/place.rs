//! From a position to an offset. A position comes in parts, as it is written: `[..batch, i, j]`.

use super::stop::Stop;

/// The offset of a position, or `None` if that is out of range or has another rank.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn offset(shape: &[i64], parts: &[&[i64]]) -> Option<usize> {
    let (mut offset, mut rest) = (0_i64, shape);
    for part in parts {
        let (sizes, later) = rest.split_at_checked(part.len())?;
        for axis in 0..part.len() {
            if part[axis] as u64 >= sizes[axis] as u64 {
                return None;
            }
            // Only a shape with a later 0 can overflow, and no position is within that.
            offset = offset.wrapping_mul(sizes[axis]).wrapping_add(part[axis]);
        }
        rest = later;
    }
    rest.is_empty().then_some(offset as usize)
}

/// Whether a position has one index for each axis.
#[inline]
pub(super) fn has_rank(shape: &[i64], parts: &[&[i64]]) -> bool {
    parts.iter().map(|part| part.len()).sum::<usize>() == shape.len()
}

#[cold]
pub(super) fn out_of_range(name: &str, shape: &[i64], parts: &[&[i64]]) -> Stop {
    let problem =
        if has_rank(shape, parts) { "is out of range for" } else { "has another rank than" };
    Stop::invalid(format!("the position {name}{:?} {problem} the shape {shape:?}", parts.concat()))
}

/// Writes the ways to read a tensor, given its `dims` and a method that reads at an offset.
macro_rules! readers {
    ($($read:ident $get:ident $at:ident -> $type:ty;)*) => {$(
        #[cfg_attr(not(debug_assertions), inline(always))]
        pub fn $read(&self, parts: &[&[i64]]) -> Step<$type> {
            let shape = self.dims()?;
            match place::offset(shape, parts) {
                Some(offset) => self.$at(offset),
                None => Err(place::out_of_range(&self.name, shape, parts)),
            }
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        pub fn $get(&self, parts: &[&[i64]]) -> Step<Option<$type>> {
            let shape = self.dims()?;
            match place::offset(shape, parts) {
                Some(offset) => self.$at(offset).map(Some),
                None if place::has_rank(shape, parts) => Ok(None),
                None => Err(place::out_of_range(&self.name, shape, parts)),
            }
        }
    )*};
}

pub(super) use readers;
