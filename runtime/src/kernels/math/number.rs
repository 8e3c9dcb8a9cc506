//! Totals of many numbers.

/// Combines all elements in several independent chains, so that the loop vectorizes. `neutral`
/// must change nothing that it is combined with.
#[inline(always)]
pub(crate) fn fold_in_lanes<T: Copy>(elements: &[T], neutral: T, combine: impl Fn(T, T) -> T) -> T {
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
        // By halves, which vectorizes too.
        for half in [8, 4, 2, 1] {
            for lane in 0..half {
                lanes[lane] = combine(lanes[lane], lanes[lane + half]);
            }
        }
        total = combine(total, lanes[0]);
    }
    total
}
