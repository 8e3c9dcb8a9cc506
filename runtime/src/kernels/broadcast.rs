//! Finding a tensor's elements when it is repeated to fill a larger shape.

use smallvec::SmallVec;

use crate::{Error, Result};

/// Maps positions in a broadcast result to positions in one of its sources.
pub(crate) struct Broadcast {
    /// The size and the source's stride of each axis, innermost first, with neighbours merged
    /// where they can be. Never empty, and the first stride is 0 or 1.
    axes: SmallVec<[(usize, usize); 4]>,
}

/// Positions of a result that take consecutive elements, or one element again and again.
pub(crate) struct Run {
    pub(crate) source: usize,
    pub(crate) len: usize,
    pub(crate) repeats: bool,
}

impl Broadcast {
    /// The element count of `to` must not overflow.
    pub(crate) fn new(from: &[usize], to: &[usize]) -> Result<Self> {
        let fits = |(&from, &to): (&usize, &usize)| from == to || from == 1;
        let surplus = &from[..from.len().saturating_sub(to.len())];
        if !from.iter().rev().zip(to.iter().rev()).all(fits) || surplus.iter().any(|&n| n != 1) {
            return Err(Error::invalid(format!("shape {from:?} does not broadcast to {to:?}")));
        }
        let mut axes = SmallVec::<[(usize, usize); 4]>::new();
        let mut sizes = from.iter().rev();
        let mut step = 1;
        for &size in to.iter().rev() {
            let own = sizes.next().copied().unwrap_or(1);
            let stride = if own == 1 { 0 } else { step };
            step *= own;
            match axes.last_mut() {
                _ if size == 1 => {}
                Some((inner, inner_stride)) if stride == *inner * *inner_stride => *inner *= size,
                _ => axes.push((size, stride)),
            }
        }
        if axes.is_empty() {
            axes.push((1, 1));
        }
        Ok(Self { axes })
    }

    /// Where the result's element `at` comes from.
    pub(crate) fn source(&self, mut at: usize) -> usize {
        let mut source = 0;
        for &(size, stride) in &self.axes {
            source += at % size * stride;
            at /= size;
        }
        source
    }

    /// The source's length, if the result is just the whole source again and again.
    pub(crate) fn period(&self) -> Option<usize> {
        match self.axes[..] {
            [(_, 0)] => Some(1),
            [(len, 1), (_, 0)] => Some(len),
            _ => None,
        }
    }

    /// The longest run that starts at the result's element `at`.
    pub(crate) fn run(&self, at: usize) -> Run {
        let (size, stride) = self.axes[0];
        Run { source: self.source(at), len: size - at % size, repeats: stride == 0 }
    }

    /// Fills `out` with the result's elements from `start` on.
    pub(crate) fn gather<T: Copy>(&self, source: &[T], start: usize, mut out: &mut [T]) {
        let mut at = start;
        while !out.is_empty() {
            let run = self.run(at);
            let (part, rest) = out.split_at_mut(run.len.min(out.len()));
            if run.repeats {
                part.fill(source[run.source]);
            } else {
                part.copy_from_slice(&source[run.source..][..part.len()]);
            }
            at += part.len();
            out = rest;
        }
    }
}
