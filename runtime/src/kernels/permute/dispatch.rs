//! Choosing a kernel for a tile and a processor.

#[cfg(target_arch = "aarch64")]
use std::arch::aarch64::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use super::kernel::{Kernel, Vector, blocks, narrow, strips, unit_by_unit};
use super::tile::{Kind, Tile};

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub(super) struct Path(Level);

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Level {
    Portable,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_arch = "x86_64")]
    Sse2,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Path {
    /// Every path that can run here, the slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let levels = [
            (Level::Portable, true),
            #[cfg(target_arch = "aarch64")]
            (Level::Neon, cfg!(all(target_feature = "neon", target_endian = "little"))),
            #[cfg(target_arch = "x86_64")]
            (Level::Sse2, true),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx2, is_x86_feature_detected!("avx2")),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx512, is_x86_feature_detected!("avx512bw")),
        ];
        levels.into_iter().map_while(|(level, present)| present.then_some(Self(level)))
    }

    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self(Level::Portable))
    }

    /// The fastest kernel that suits the tile, and where it is written.
    pub fn kernel(self, tile: &Tile, staged: bool, streaming: bool) -> Kernel {
        match (tile.kind, tile.unit) {
            (Kind::Matrix, unit) => {
                let suit = !staged || streaming && self.stages_in_strips(unit);
                let in_strips = self.in_strips(tile, staged).filter(|_| suit);
                in_strips.or_else(|| self.in_blocks(tile)).unwrap_or(unit_by_unit(unit))
            }
            (_, 1) => self.narrow::<1>(tile),
            (_, 2) => self.narrow::<2>(tile),
            (_, 4) => self.narrow::<4>(tile),
            (_, _) => self.narrow::<8>(tile),
        }
    }

    fn narrow<const W: usize>(self, tile: &Tile) -> Kernel {
        let kernels: [Kernel; 3] = match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 | Level::Avx512 => {
                [narrow_avx2::<W, 2>, narrow_avx2::<W, 3>, narrow_avx2::<W, 4>]
            }
            _ => [narrow::<W, 2>, narrow::<W, 3>, narrow::<W, 4>],
        };
        kernels[tile.rows.len().max(tile.columns.len()) - 2]
    }

    /// Into a stage, blocks measured faster than strips, but for wide elements with AVX-512.
    fn stages_in_strips(self, unit: usize) -> bool {
        cfg_select! {
            target_arch = "x86_64" => { self.0 == Level::Avx512 && unit >= 4 }
            _ => { _ = unit; false }
        }
    }

    /// The kernel with the tallest strips that fit the tile, if any do.
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    fn in_strips(self, tile: &Tile, staged: bool) -> Option<Kernel> {
        let (height, columns) = (tile.unit * tile.rows.len(), tile.columns.len());
        macro_rules! offer {
            ($level:ident, $kernel:ident, $vector:ty) => {
                if self.0 >= Level::$level && height >= size_of::<$vector>() {
                    return match (tile.unit, columns) {
                        (1, 16..) => Some($kernel::<$vector, 1, 16>),
                        (2, 8..) => Some($kernel::<$vector, 2, 8>),
                        (4, 4..) => Some($kernel::<$vector, 4, 4>),
                        (8, 2..) => Some($kernel::<$vector, 8, 2>),
                        _ => None,
                    };
                }
            };
        }
        #[cfg(target_arch = "x86_64")]
        {
            // The wider register measured slower for single bytes, and for four outside a stage.
            if tile.unit > 1 && (tile.unit != 4 || staged) {
                offer!(Avx512, strips_avx512, __m512i);
            }
            offer!(Avx2, strips_avx2, __m256i);
        }
        #[cfg(target_arch = "aarch64")]
        offer!(Neon, strips, uint8x16_t);
        None
    }

    /// The kernel with the largest block that fits the tile, if any does.
    fn in_blocks(self, tile: &Tile) -> Option<Kernel> {
        let shape = (tile.unit, tile.rows.len(), tile.columns.len());
        // Each block is written as: element bytes, rows, columns.
        macro_rules! offer {
            ($level:ident, $kernel:ident, $vector:ty: $(($w:literal, $r:literal, $c:literal))*) => {
                if self.0 >= Level::$level {
                    match shape {
                        $(($w, $r.., $c..) => return Some($kernel::<$vector, $w, $r, $c>),)*
                        _ => {}
                    }
                }
            };
        }
        macro_rules! offer_one_lane {
            ($level:ident, $vector:ty) => {
                offer!($level, blocks, $vector:
                    (1, 16, 16) (1, 8, 8) (1, 4, 16) (1, 16, 4) (1, 4, 4)
                    (2, 8, 8) (2, 4, 4) (4, 4, 4) (8, 2, 2))
            };
        }
        #[cfg(target_arch = "x86_64")]
        {
            offer!(Avx2, blocks_avx2, __m256i: (1, 16, 32) (2, 8, 16) (4, 4, 8) (8, 2, 4));
            offer_one_lane!(Sse2, __m128i);
        }
        #[cfg(target_arch = "aarch64")]
        offer_one_lane!(Neon, uint8x16_t);
        None
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
unsafe fn narrow_avx2<const W: usize, const K: usize>(tile: &Tile, from: *const u8, to: *mut u8) {
    // SAFETY: the same contract.
    unsafe { narrow::<W, K>(tile, from, to) }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
unsafe fn blocks_avx2<V: Vector, const W: usize, const R: usize, const C: usize>(
    tile: &Tile,
    from: *const u8,
    to: *mut u8,
) {
    // SAFETY: the same contract.
    unsafe { blocks::<V, W, R, C>(tile, from, to) }
}

/// Compiles [`strips`] for an instruction set beyond the target's own.
macro_rules! strips_with {
    ($name:ident, $feature:literal) => {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = $feature)]
        unsafe fn $name<V: Vector, const W: usize, const N: usize>(
            tile: &Tile,
            from: *const u8,
            to: *mut u8,
        ) {
            // SAFETY: the same contract.
            unsafe { strips::<V, W, N>(tile, from, to) }
        }
    };
}

strips_with!(strips_avx2, "avx2");
strips_with!(strips_avx512, "avx512bw");

/// Implements [`Vector`] from the low and high zip of 1, 2, 4 and 8 bytes.
macro_rules! vector {
    ($arch:literal, $type:ty: $($width:pat => $low:ident $high:ident),*) => {
        #[cfg(target_arch = $arch)]
        impl Vector for $type {
            #[inline(always)]
            #[allow(clippy::missing_transmute_annotations, clippy::useless_transmute)]
            unsafe fn zip<const W: usize>(self, other: Self) -> [Self; 2] {
                use std::mem::transmute;
                // SAFETY: the caller vouches for the instructions. NEON has a type for each
                // element width, and all of them are plain bits.
                unsafe {
                    match W {
                        $($width => {
                            let (a, b) = (transmute(self), transmute(other));
                            transmute([$low(a, b), $high(a, b)])
                        })*
                    }
                }
            }
        }
    };
}

vector!("x86_64", __m128i:
    1 => _mm_unpacklo_epi8 _mm_unpackhi_epi8, 2 => _mm_unpacklo_epi16 _mm_unpackhi_epi16,
    4 => _mm_unpacklo_epi32 _mm_unpackhi_epi32, _ => _mm_unpacklo_epi64 _mm_unpackhi_epi64);
vector!("x86_64", __m256i:
    1 => _mm256_unpacklo_epi8 _mm256_unpackhi_epi8, 2 => _mm256_unpacklo_epi16 _mm256_unpackhi_epi16,
    4 => _mm256_unpacklo_epi32 _mm256_unpackhi_epi32, _ => _mm256_unpacklo_epi64 _mm256_unpackhi_epi64);
vector!("x86_64", __m512i:
    1 => _mm512_unpacklo_epi8 _mm512_unpackhi_epi8, 2 => _mm512_unpacklo_epi16 _mm512_unpackhi_epi16,
    4 => _mm512_unpacklo_epi32 _mm512_unpackhi_epi32, _ => _mm512_unpacklo_epi64 _mm512_unpackhi_epi64);
vector!("aarch64", uint8x16_t:
    1 => vzip1q_u8 vzip2q_u8, 2 => vzip1q_u16 vzip2q_u16,
    4 => vzip1q_u32 vzip2q_u32, _ => vzip1q_u64 vzip2q_u64);
