//! The wide types in which totals are kept.

use crate::Element;

/// `f64`, or a 64-bit integer that wraps around.
pub(super) trait Wide: Element {
    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn magnitude(self) -> Self;
}

impl Wide for f64 {
    fn plus(self, other: Self) -> Self {
        self + other
    }

    fn times(self, other: Self) -> Self {
        self * other
    }

    fn magnitude(self) -> Self {
        self.abs()
    }
}

macro_rules! wide_integer {
    ($($T:ty),*) => {$(
        impl Wide for $T {
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }

            fn magnitude(self) -> Self {
                self.abs_diff(0) as Self
            }
        }
    )*};
}

wide_integer!(i64, u64);

/// `log(exp(a) + exp(b))`, without overflow.
pub(super) fn log_add_exp(a: f64, b: f64) -> f64 {
    // The difference of equal infinities would be NaN.
    let gap = if a == b { 0.0 } else { (a - b).abs() };
    a.max(b) + (-gap).exp().ln_1p()
}

/// Combines all elements in several independent chains, so that the loop vectorizes. `neutral`
/// must change nothing that it is combined with.
#[inline(always)]
pub(super) fn fold_in_lanes<T: Copy>(elements: &[T], neutral: T, combine: impl Fn(T, T) -> T) -> T {
    const LANES: usize = 16;
    let (chunks, rest) = elements.as_chunks::<LANES>();
    let mut total = rest.iter().fold(neutral, |total, &element| combine(total, element));
    if !chunks.is_empty() {
        let mut lanes = [neutral; LANES];
        for chunk in chunks {
            for (lane, &element) in lanes.iter_mut().zip(chunk) {
                *lane = combine(*lane, element);
            }
        }
        total = lanes.into_iter().fold(total, combine);
    }
    total
}
