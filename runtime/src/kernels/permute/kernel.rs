//! The loops that move one tile, written once for every instruction set.
//!
//! All are [`Kernel`]s, and state what else they need of the tile.

use std::ptr::copy_nonoverlapping;

use super::tile::{Kind, Tile};
use crate::kernels::simd::{LINE, Level, prefetch};

/// Moves the tile that starts at the given addresses.
///
/// The caller promises that every unit of the tile lies within the source and the target, that
/// those do not overlap, and that the kernel was chosen for this tile and this processor.
pub(super) type Kernel = unsafe fn(&Tile, *const u8, *mut u8);

/// The bytes in a lane of a vector. Shuffles that stay within lanes are cheap everywhere.
const LANE: usize = 16;

/// The most of each column that a strip writes at a time. Taller bands measured slower.
const BAND_BYTES: usize = 512;
/// The rows of the short block that may end a strip.
const STUB: usize = 4;

/// A register of one or more lanes, for which any bits are valid.
pub(super) trait Vector: Copy {
    /// Interleaves the `W`-byte elements of each lane: the low halves, then the high halves.
    ///
    /// # Safety
    /// The processor must have the register's instruction set.
    unsafe fn zip<const W: usize>(self, other: Self) -> [Self; 2];
}

/// Transposes in registers, in blocks of `R` rows and `C` columns of `W` bytes. It goes along the
/// rows, so each line of the source is read once.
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
    // SAFETY: the kernel was chosen for this processor.
    unsafe { transpose::<V, W, R>(&mut vectors) };
    for (i, &column) in columns[..C].iter().enumerate() {
        let (lane, byte) = (i * W / LANE, i * W % LANE * R);
        let vector = (&raw const vectors[byte / LANE]).cast::<u8>();
        // SAFETY: a column of the block is `R * W` bytes, which lie within one lane.
        unsafe {
            copy_nonoverlapping(vector.add(lane * LANE + byte % LANE), to.add(column), R * W)
        };
    }
}

/// A perfect shuffle rotates the bits of each element's index by one, so log2(`R`) of them exchange
/// row and column. Each lane is transposed by itself.
#[inline(always)]
unsafe fn transpose<V: Vector, const W: usize, const R: usize>(vectors: &mut [V; R]) {
    for _ in 0..R.ilog2() {
        let before = *vectors;
        for i in 0..R / 2 {
            // SAFETY: the kernel was chosen for this processor.
            [vectors[2 * i], vectors[2 * i + 1]] = unsafe { before[i].zip::<W>(before[i + R / 2]) };
        }
    }
}

/// Transposes in registers, in strips of `N` columns that fill a lane. It goes down a band of rows,
/// so the target is written in order and in whole vectors.
///
/// The tile must be a matrix of at least `N` columns and a vector of rows.
#[inline(always)]
pub(super) unsafe fn strips<V: Vector, const W: usize, const N: usize>(
    tile: &Tile,
    from: *const u8,
    to: *mut u8,
) {
    const { assert!(N * W == LANE) };
    let (rows, columns) = (&tile.rows[..], &tile.columns[..]);
    let height = size_of::<V>() / W;
    // Each line of the source serves several strips, so a band's lines must stay in the cache.
    let band = tile.resident_rows.min(BAND_BYTES / W).next_multiple_of(LINE / W);
    // A few rows left over cost less as a short block than as a tall one that steps back.
    let has_stub = N >= STUB && (1..=STUB).contains(&(rows.len() % height));
    let tall_rows = if has_stub { rows.len() / height * height } else { rows.len() };
    let stub = rows.last_chunk::<STUB>().filter(|_| has_stub);
    for (from, to) in tile.layers(from, to) {
        for top in (0..tall_rows).step_by(band) {
            let blocks = band.min(tall_rows - top).div_ceil(height);
            for strip in 0..columns.len().div_ceil(N) {
                let column = (strip * N).min(columns.len() - N);
                let mut targets = [0; N];
                targets.copy_from_slice(&columns[column..column + N]);
                let from = from.wrapping_add(column * W);
                // The strips of a line share the fetching of the next line of each row.
                let share = height / (LINE / LANE);
                let ahead = strip % (LINE / LANE) * share;
                for row in (0..blocks).map(|i| (top + i * height).min(rows.len() - height)) {
                    let starts = &rows[row..][..height];
                    for &start in &starts[ahead..][..share] {
                        prefetch(from.wrapping_add(start + LINE), Level::First);
                    }
                    // SAFETY: the block lies within the tile.
                    unsafe { tall_block::<V, W, N>(from, starts, to.add(row * W), &targets) };
                }
                if let Some(stub) = stub.filter(|_| top + band >= tall_rows) {
                    let to = to.wrapping_add((rows.len() - STUB) * W);
                    // SAFETY: the block lies within the tile, and `STUB` elements fit a lane.
                    unsafe { block::<V, W, STUB, N>(from, stub, to, &targets) };
                }
            }
        }
    }
}

#[inline(always)]
unsafe fn tall_block<V: Vector, const W: usize, const N: usize>(
    from: *const u8,
    rows: &[usize],
    to: *mut u8,
    columns: &[usize; N],
) {
    // SAFETY: a vector is plain bits, a row of the block is a lane, and a column is a vector.
    unsafe {
        let mut vectors: [V; N] = std::mem::zeroed();
        for i in 0..N {
            let mut vector: V = std::mem::zeroed();
            for lane in 0..size_of::<V>() / LANE {
                let place = (&raw mut vector).cast::<u8>().add(lane * LANE);
                copy_nonoverlapping(from.add(rows[lane * N + i]), place, LANE);
            }
            vectors[i] = vector;
        }
        transpose::<V, W, N>(&mut vectors);
        for i in 0..N {
            to.add(columns[i]).cast::<V>().write_unaligned(vectors[i]);
        }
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
