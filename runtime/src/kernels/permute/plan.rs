//! A permutation reduced to its fewest axes.

use smallvec::SmallVec;

/// A loop of `len` steps, each `from` bytes on in the source and `to` bytes on in the target.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub len: usize,
    pub from: usize,
    pub to: usize,
}

pub(super) type Axes = SmallVec<[Axis; 8]>;
pub(super) type Offsets = SmallVec<[usize; 16]>;

/// A nest of loops that moves `unit` bytes at each step.
#[derive(Clone)]
pub(super) struct Plan {
    /// The bytes that stay together: an element, or the inner axes if they keep their place.
    pub unit: usize,
    /// In the target's order, innermost first.
    pub axes: Axes,
}

impl Plan {
    /// Drops axes of size 1 and merges those that stay neighbours. `order` must be a permutation.
    pub fn new(shape: &[usize], order: &[usize], width: usize) -> Self {
        let mut plan = Self { unit: width, axes: Axes::new() };
        if shape.contains(&0) {
            return plan;
        }
        let mut to = width;
        for &axis in order.iter().rev().filter(|&&axis| shape[axis] > 1) {
            let len = shape[axis];
            let from = width * shape[axis + 1..].iter().product::<usize>();
            match plan.axes.last_mut() {
                None if from == plan.unit => plan.unit *= len,
                Some(inner) if from == inner.len * inner.from => inner.len *= len,
                _ => plan.axes.push(Axis { len, from, to }),
            }
            to *= len;
        }
        plan
    }

    /// Whether every element stays where it is.
    pub fn is_identity(&self) -> bool {
        self.axes.is_empty()
    }

    /// The number of bytes moved.
    pub fn bytes(&self) -> usize {
        self.unit * self.axes.iter().map(|axis| axis.len).product::<usize>()
    }

    /// Cuts the work in two, if it can be cut, and gives the offsets of the second half.
    #[cfg(feature = "parallel")]
    pub fn halve(&self) -> Option<(Self, Self, (usize, usize))> {
        // Cutting where both strides are long keeps the contiguous runs of both sides whole.
        let cuttable = self.axes.iter().enumerate().filter(|(_, axis)| axis.len > 1);
        let (index, axis) = cuttable.max_by_key(|(_, axis)| axis.len * axis.from.min(axis.to))?;
        let half = axis.len / 2;
        let (mut first, mut second) = (self.clone(), self.clone());
        first.axes[index].len = half;
        second.axes[index].len -= half;
        Some((first, second, (half * axis.from, half * axis.to)))
    }
}

/// The offset of every step of a loop nest given innermost first, by the chosen stride.
pub(super) fn offsets(axes: &[Axis], stride: fn(&Axis) -> usize) -> Offsets {
    let mut offsets = Offsets::from_elem(0, axes.iter().map(|axis| axis.len).product());
    let table = offsets.as_mut_slice();
    let mut filled = 1;
    for axis in axes {
        let stride = stride(axis);
        for index in filled..filled * axis.len {
            table[index] = table[index - filled] + stride;
        }
        filled *= axis.len;
    }
    offsets
}
