//! A permutation reduced to its fewest axes.

use smallvec::{SmallVec, smallvec};

use crate::{Error, Result};

/// An output axis, with its stride in the input.
pub(super) struct Axis {
    pub len: usize,
    pub from: usize,
}

/// The output's axes, with those of size 1 dropped and those that stay neighbours merged.
pub(super) struct Plan {
    pub axes: SmallVec<[Axis; 8]>,
}

impl Plan {
    pub fn new(shape: &[usize], order: &[usize]) -> Result<Self> {
        let rank = shape.len();
        let mut seen: SmallVec<[bool; 8]> = smallvec![false; rank];
        let is_new = |&axis: &usize| axis < rank && !std::mem::replace(&mut seen[axis], true);
        if order.len() != rank || !order.iter().all(is_new) {
            let message = format!("{order:?} is not a permutation of the axes of shape {shape:?}");
            return Err(Error::invalid(message));
        }
        let mut axes = SmallVec::<[Axis; 8]>::new();
        for &axis in order.iter().filter(|&&axis| shape[axis] > 1 && !shape.contains(&0)) {
            let (len, from) = (shape[axis], shape[axis + 1..].iter().product());
            match axes.last_mut() {
                Some(outer) if outer.from == len * from => {
                    *outer = Axis { len: outer.len * len, from }
                }
                _ => axes.push(Axis { len, from }),
            }
        }
        Ok(Self { axes })
    }

    pub fn is_identity(&self) -> bool {
        self.axes.len() <= 1
    }
}
