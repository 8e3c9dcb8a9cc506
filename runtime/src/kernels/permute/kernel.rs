//! The loops that move one tile, written once for every instruction set.
//!
//! All are [`Kernel`]s, and state what else they need of the tile.

use std::ptr::copy_nonoverlapping;

use super::tile::{Kind, Tile};

/// Moves the tile that starts at the given addresses.
///
/// The caller promises that every unit of the tile lies within the source and the target, that
/// those do not overlap, and that the kernel was chosen for this tile and this processor.
pub(super) type Kernel = unsafe fn(&Tile, *const u8, *mut u8);

/// The bytes in a lane of a vector. Shuffles that stay within lanes are cheap everywhere.
const LANE: usize = 16;

/// A register of one or more lanes, for which any bits are valid.
pub(super) trait Vector: Copy {
    /// Interleaves the `W`-byte elements of each lane: the low halves, then the high halves.
    ///
    /// # Safety
    /// The processor must have the register's instruction set.
    unsafe fn zip<const W: usize>(self, other: Self) -> [Self; 2];
}

/// Transposes in registers, in blocks of `R` rows and `C` columns of `W` bytes.
///
/// The tile must be a matrix of at least one block. `R` is a power of two whose elements fit a
/// lane, and `C` elements fit a `V`.
#[inline(always)]
pub(super) unsafe fn blocks<V: Vector, const W: usize, const R: usize, const C: usize>(
    tile: &Tile,
    from: *const u8,
    to: *mut u8,
) {
    const { assert!(R.is_power_of_two() && R * W <= LANE && C * W <= size_of::<V>()) };
    let (rows, columns) = (&tile.rows[..], &tile.columns[..]);
    for (from, to) in tile.layers(from, to) {
        // The last block of a side steps back to overlap its neighbour, so no edge is left over.
        for row in (0..rows.len().div_ceil(R)).map(|i| (i * R).min(rows.len() - R)) {
            let mut starts = [0; R];
            starts.copy_from_slice(&rows[row..row + R]);
            for column in (0..columns.len().div_ceil(C)).map(|i| (i * C).min(columns.len() - C)) {
                let targets = &columns[column..column + C];
                // SAFETY: the block lies within the tile.
                unsafe {
                    block::<V, W, R, C>(from.add(column * W), &starts, to.add(row * W), targets)
                };
            }
        }
    }
}

#[inline(always)]
unsafe fn block<V: Vector, const W: usize, const R: usize, const C: usize>(
    from: *const u8,
    rows: &[usize; R],
    to: *mut u8,
    columns: &[usize],
) {
    // SAFETY: a vector is plain bits.
    let mut vectors: [V; R] = unsafe { std::mem::zeroed() };
    for i in 0..R {
        // SAFETY: a row of the block is `C * W` bytes, which a vector holds.
        unsafe { copy_nonoverlapping(from.add(rows[i]), (&raw mut vectors[i]).cast(), C * W) };
    }
    // A perfect shuffle rotates the bits of each element's index by one, so log2(R) of them
    // exchange row and column. Each lane is transposed by itself.
    for _ in 0..R.ilog2() {
        let before = vectors;
        for i in 0..R / 2 {
            // SAFETY: the kernel was chosen for this processor.
            [vectors[2 * i], vectors[2 * i + 1]] = unsafe { before[i].zip::<W>(before[i + R / 2]) };
        }
    }
    for (i, &column) in columns[..C].iter().enumerate() {
        let (lane, byte) = (i * W / LANE, i * W % LANE * R);
        let vector = (&raw const vectors[byte / LANE]).cast::<u8>();
        // SAFETY: a column of the block is `R * W` bytes, which lie within one lane.
        unsafe {
            copy_nonoverlapping(vector.add(lane * LANE + byte % LANE), to.add(column), R * W)
        };
    }
}

/// Splits or weaves `K` streams of `W`-byte elements, in loops that the compiler vectorizes.
#[inline(always)]
pub(super) unsafe fn narrow<const W: usize, const K: usize>(
    tile: &Tile,
    from: *const u8,
    to: *mut u8,
) {
    let mut streams = [0; K];
    streams.copy_from_slice(if tile.rows.len() == K { &tile.rows } else { &tile.columns });
    for (from, to) in tile.layers(from, to) {
        // SAFETY: these are the offsets of the tile's units, as `Kind` describes them.
        let copy = |read, write| unsafe { copy_nonoverlapping(from.add(read), to.add(write), W) };
        match tile.kind {
            Kind::Split(rows) => {
                for i in 0..rows {
                    (0..K).for_each(|k| copy((i * K + k) * W, streams[k] + i * W));
                }
            }
            Kind::Weave(columns) => {
                for i in 0..columns {
                    (0..K).for_each(|k| copy(streams[k] + i * W, (i * K + k) * W));
                }
            }
            Kind::Matrix => unreachable!("a matrix has no narrow side"),
        }
    }
}

/// The kernel that moves a matrix one unit at a time.
pub(super) fn unit_by_unit(unit: usize) -> Kernel {
    match unit {
        1 => units::<1, 1>,
        2 => units::<2, 1>,
        3 => units::<2, 2>,
        4 => units::<4, 1>,
        5..8 => units::<4, 2>,
        8 => units::<8, 1>,
        9..16 => units::<8, 2>,
        16 => units::<16, 1>,
        17..=32 => units::<16, 2>,
        33..=64 => units::<32, 2>,
        65..=128 => units::<64, 2>,
        _ => units::<0, 0>,
    }
}

/// Covers each unit with `MOVES` moves of `SIZE` bytes, which may overlap, or with a call of
/// `memcpy` if there are none.
unsafe fn units<const SIZE: usize, const MOVES: usize>(tile: &Tile, from: *const u8, to: *mut u8) {
    let unit = if MOVES == 1 { SIZE } else { tile.unit };
    let (rows, columns) = (&tile.rows[..], &tile.columns[..]);
    for (from, to) in tile.layers(from, to) {
        for (c, &column) in columns.iter().enumerate() {
            for (r, &row) in rows.iter().enumerate() {
                // SAFETY: these are the offsets of a unit, and `SIZE` is at most its size.
                unsafe {
                    let (from, to) = (from.add(row + c * unit), to.add(column + r * unit));
                    copy_nonoverlapping(from, to, if MOVES == 0 { unit } else { SIZE });
                    if MOVES == 2 {
                        copy_nonoverlapping(from.add(unit - SIZE), to.add(unit - SIZE), SIZE);
                    }
                }
            }
        }
    }
}
