//! Using more of the processor than the target promises: wider vectors, and prefetches.

#![allow(unsafe_code)]

/// The bytes in a cache line.
pub(crate) const LINE: usize = 64;

/// Runs `work` with AVX2 if the processor has it. That reaches only the code that is inlined, so
/// mark the closure `#[inline(always)]`.
#[inline(always)]
pub(crate) fn vectorized<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if std::is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the processor has AVX2.
        return unsafe { with_avx2(work) };
    }
    work()
}

/// As [`vectorized`], but also compiled for AVX-512: for loops that compute more than they read.
#[inline(always)]
pub(crate) fn widest<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if std::is_x86_feature_detected!("avx512f") {
        #[target_feature(enable = "avx512f")]
        fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the processor has AVX-512.
        return unsafe { with_avx512(work) };
    }
    vectorized(work)
}

/// The cache into which a line is fetched.
pub(crate) enum Level {
    First,
    Second,
}

#[inline(always)]
pub(crate) fn prefetch(address: *const u8, level: Level) {
    cfg_select! {
        target_arch = "x86_64" => {
            use std::arch::x86_64::{_MM_HINT_T0, _MM_HINT_T1, _mm_prefetch};
            // SAFETY: a prefetch is a hint, harmless at any address.
            unsafe {
                match level {
                    Level::First => _mm_prefetch::<_MM_HINT_T0>(address.cast()),
                    Level::Second => _mm_prefetch::<_MM_HINT_T1>(address.cast()),
                }
            }
        }
        _ => { let _ = (address, level); }
    }
}
